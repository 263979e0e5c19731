//! Mana weaving: spells are woven from a side's pool, over as many turns as they take.

mod advice;
mod backlash;
mod blessings;
mod hubris;
mod illusions;
mod mirrors;
pub mod odds;
mod rank;
mod resistance;
mod unbinding;
mod weaving;
mod words;

pub use rank::Rank;
#[cfg(test)]
pub use rank::will;
pub use resistance::disjunction;
use serde::{Deserialize, Serialize};
pub use unbinding::Knot;

use crate::{
    content::{
        Change, DiceExpr, Effect, LJOSALFAR, Purpose, RuleId, Singular, Spell, SpellKind, Until,
        ljosalfar,
    },
    geometry::Shape,
    rules::{
        Aim, Answer, Cast, Deed, Gambit, Id, Legal, Modifier, Play, Table, Throw, Unit, ensure,
        magic::{
            Occasion, Power, course,
            effects::Origin,
            held, learning, mishap, power,
            release::Attempt,
            system::{Resolve, System},
        },
        refusal,
    },
};

const CIRCLES: RuleId = RuleId::new("MIR-CIRCLES");
const FEY: RuleId = RuleId::new("MIR-FEY");
const RANGE: RuleId = RuleId::new("MIR-RANGE");
const CHANNEL: RuleId = RuleId::new("MIR-CHANNEL");
const WEAVE: RuleId = RuleId::new("MIR-WEAVE");
const PARTIAL: RuleId = RuleId::new("MIR-PARTIAL");
const ONE: RuleId = RuleId::new("MIR-ONE");
const BOUND: RuleId = RuleId::new("MIR-BOUND");

pub struct Miracles;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Weave(Box<Attempt>),
    /// A half-woven spell is taken up again.
    Resume(Id),
    /// With the knots that have been tried this turn.
    Unbind(Vec<Id>),
    Unpick {
        wizard: Id,
        knot: Id,
    },
    Backlash {
        wizard: Id,
        failed: u8,
    },
    Glamour {
        effect: Id,
        freely: bool,
    },
    Mists(Box<illusions::Banks>),
}

impl Resolve for Step {
    fn resolve(self, play: &mut Play, answer: Option<Answer>) -> Option<()> {
        match self {
            Step::Weave(attempt) => weaving::begin(play, *attempt, answer),
            Step::Resume(wizard) => weaving::resume(play, wizard, answer),
            Step::Unbind(tried) => unbinding::offer(play, tried, answer),
            Step::Unpick { wizard, knot } => unbinding::unpick(play, wizard, knot, answer),
            Step::Backlash { wizard, failed } => backlash::suffer(play, wizard, failed),
            Step::Glamour { effect, freely } => illusions::glamour(play, effect, freely, answer),
            Step::Mists(banks) => banks.lay(play, answer),
        }
    }
}

impl System for Miracles {
    fn own_spells(&self) -> &'static [Spell] {
        ljosalfar()
    }

    fn demand(&self, printed: u8) -> u8 {
        printed.saturating_sub(5).max(1)
    }

    fn learn(&self, play: &mut Play, id: Id) {
        let table = play.table();
        let lores = table.scenario.lores.values().flat_map(|lore| lore.all());
        let known = ljosalfar().iter().chain(lores);
        let known = known.filter(|spell| check_circle(&table, id, spell, 1).is_ok());
        let (known, fey) = (known.map(|spell| spell.id.clone()).collect(), table.caster(id).fey);
        learning::teach(play, id, CIRCLES, known);
        if let Some(unit) = play.any_unit(id).filter(|_| fey) {
            let text = "D3 more mana dice, but -1 Toughness against attacks that are not magical.";
            let terms = (vec![Change::IronSickness], Until::EndOfGame);
            mishap::afflict(play, &unit, (FEY, "Fey blood", text), terms);
        }
    }

    fn rolls_for_spells(&self) -> bool {
        false
    }

    fn start_turn(&self, play: &mut Play) {
        held::lapse(play, &PARTIAL, false);
        let (side, mut dice) = (play.active(), 0_u8);
        for wizard in play.steady_wizards(side) {
            let table = play.table();
            let (rank, fey) = (Rank::of(&table, wizard.id), table.caster(wizard.id).fey);
            let throw = Throw::by(&wizard, FEY, Purpose::PowerDice).basis("Fey blood");
            let extra = if fey { throw.total(play, DiceExpr::d3(0)) as u8 } else { 0 };
            dice = dice.saturating_add(rank.map_or(0, Rank::mana_dice) + extra);
        }
        play.set_pool(CHANNEL, side, dice);
    }

    fn open(&self, play: &mut Play, occasion: Occasion, wizard: Option<Id>) {
        held::lapse(play, &PARTIAL, false);
        if occasion == Occasion::Conjuration {
            play.then(Step::Unbind(Vec::new()));
        }
        resume(play, occasion, wizard, false);
    }

    fn declare_charges(&self, play: &mut Play) {
        hubris::charge(play);
    }

    fn charges_moved(&self, play: &mut Play) {
        illusions::after_charges(play);
        hubris::march(play);
    }

    fn end_of_moves(&self, play: &mut Play) {
        resume(play, Occasion::Moves, None, true);
    }

    fn end_turn(&self, play: &mut Play) {
        held::lapse(play, &PARTIAL, true);
        let running = play
            .table()
            .bodies()
            .filter(|it| it.conditions.fleeing && it.deeds.has(Deed::Fled))
            .cloned()
            .collect::<Vec<_>>();
        for unit in running {
            blessings::stress(play, &unit, 1);
        }
        play.set_pool(CHANNEL, play.active(), 0);
    }

    fn combat_lost(&self, play: &mut Play, unit: &Unit) {
        blessings::stress(play, unit, 1);
    }

    fn eludes(&self, play: &mut Play, unit: &Unit) -> bool {
        mirrors::misleads(play, unit)
    }

    fn blasted(&self, play: &mut Play, unit: &Unit) {
        mirrors::shatter(play, unit);
    }

    fn settle(&self, play: &mut Play) {
        mirrors::unmask(play);
        resistance::test_newcomers(play);
    }

    fn resists(&self, play: &mut Play, origin: &Origin, unit: &Unit) -> bool {
        resistance::resists(play, origin, unit).unwrap_or(false)
    }

    fn work_out(
        &self,
        play: &mut Play,
        origin: &Origin,
        effect: &Singular,
        answer: Option<&Answer>,
    ) -> bool {
        match *effect {
            Singular::Soothe => blessings::soothe(play, origin),
            Singular::Vitality => blessings::vitality(play, origin),
            Singular::Immortality => blessings::immortality(play, origin, answer.cloned()),
            Singular::Mirrors => mirrors::conjure(play, origin),
            Singular::Mists => illusions::mists(play, origin),
            Singular::Hubris => hubris::choose(play, origin, answer.cloned()),
            Singular::Vainglory(stress) => hubris::tempt(play, origin, stress, answer.cloned()),
            Singular::Sleep => hubris::sleep(play, origin),
            Singular::Lash => backlash::lash(play, origin),
            Singular::Defect => backlash::defect(play, origin),
            Singular::Rift => backlash::rift(play, origin),
            Singular::RiftDrifts => backlash::drift(play, origin),
            _ => return false,
        };
        true
    }

    fn check_tier(&self, table: &Table, wizard: Id, spell: &Spell, tier: u8) -> Legal {
        match power(table, wizard, &spell.id) {
            Ok(Power::Bound(_)) if spell.kind != SpellKind::Counterspell => Ok(()),
            _ => check_circle(table, wizard, spell, tier),
        }
    }

    fn check_spell(&self, table: &Table, unit: &Unit, spell: (&Spell, u8), _: Occasion) -> Legal {
        let Power::Wizard(_) = power(table, unit.id, &spell.0.id)? else { return Ok(()) };
        ensure(table.held(unit.id).is_none(), ONE, "The caster has a spell half woven")?;
        ensure(table.pool(unit.side) > 0, WEAVE, "The pool is empty")
    }

    fn check_aim(&self, table: &Table, cast: &Cast) -> Legal {
        let Some(spell) = ljosalfar().iter().find(|spell| spell.id == cast.spell) else {
            return Ok(());
        };
        let (wizard, tier) = (table.named(cast.wizard)?, &spell.tiers[0]);
        let mark = match &cast.aim {
            Aim::Unit(id) => table.named(*id)?.footprint(),
            Aim::Template(form) => Shape::disc(form.centre(), 0.0),
        };
        let own_range = tier.range.inches() == Some(12.0);
        ensure(
            own_range || reaches(table, wizard, &mark),
            RANGE,
            "That is beyond the caster's Reach",
        )?;
        let (target, lacking) = (cast.aim.unit().and_then(|id| table.unit(id)), |reason| {
            Err(refusal(spell.id.clone(), reason))
        });
        match (&tier.effects[0], target) {
            (Effect::Modify { .. }, _) if table.body(wizard).is_engaged() => {
                lacking("The caster's unit is in combat")
            }
            (Effect::Singular(Singular::Immortality), Some(unit))
                if blessings::mortals(table, unit, &spell.id).is_empty() =>
            {
                lacking("It holds no hero who is still mortal")
            }
            _ => Ok(()),
        }
    }

    /// Magic Resistance adds to the cost.
    fn terms(&self, table: &Table, cast: &Cast, power: Power, printed: u8) -> (u8, Vec<Modifier>) {
        match power {
            Power::Bound(level) => (printed, course::bound_modifiers(table, cast, level, BOUND)),
            Power::Wizard(_) => {
                let resistance = course::resisted(table, cast).value.unsigned_abs() as u8;
                (self.demand(printed).saturating_add(resistance), Vec::new())
            }
        }
    }

    fn efforts(&self, table: &Table, cast: &Cast) -> Vec<Gambit> {
        let Some((casting, _)) = course::casting(table, cast) else { return Vec::new() };
        let weaver = table.unit(cast.wizard).filter(|_| !casting.bound);
        course::throws(cast, casting, 1..=weaver.map_or(0, |unit| table.pool(unit.side)))
    }

    fn attempt(&self, play: &mut Play, attempt: Attempt) {
        if let Some(attempt) = course::unless_bound(play, attempt, BOUND) {
            play.then(Step::Weave(Box::new(attempt)));
        }
    }
}

fn resume(play: &mut Play, occasion: Occasion, only: Option<Id>, late: bool) {
    for wizard in held::due(&play.table(), occasion, only, late) {
        play.then(Step::Resume(wizard));
    }
}

fn reaches(table: &Table, wizard: &Unit, mark: &Shape) -> bool {
    Rank::of(table, wizard.id).is_some_and(|rank| wizard.footprint().within(rank.reach(), mark))
}

/// MIR-BORROW.
fn circle(printed: u8) -> u8 {
    match printed {
        ..=8 => 1,
        9 | 10 => 2,
        11..=13 => 3,
        _ => 4,
    }
}

fn check_circle(table: &Table, id: Id, spell: &Spell, tier: u8) -> Legal {
    // Armies that give one lore by different paths have it under a key each.
    let is_open = table.syllabus(id).iter().any(|it| it.id == spell.id);
    let own = table.wizard(id).map(|it| &it.lore).filter(|_| is_open);
    let mut lores = table.scenario.lores.iter();
    let other = || lores.find(|(_, lore)| lore.all().any(|it| it.id == spell.id)).map(|it| it.0);
    let list = own.or_else(other).map_or(LJOSALFAR, |key| key);
    let borrowed = spell.kind != SpellKind::Counterspell && (list != LJOSALFAR || tier == 1);
    ensure(borrowed, RuleId::new("MIR-BORROW"), "Weavers have no such spell")?;
    let circles = table
        .wizard(id)
        .zip(Rank::of(table, id))
        .map_or(0, |(wizard, rank)| table.caster(id).circles_of(list, &wizard.lore, rank.circles));
    let within = spell.tier(tier).is_some_and(|tier| circle(tier.value) <= circles);
    ensure(within, CIRCLES, "It lies in a circle that the caster lacks")
}
