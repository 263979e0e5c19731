//! Tzeentch's Curse: a D10 for each rank, where matching dice bring Chaos and a 1 a god's anger.

mod advice;
mod circle;
pub mod manifest;
pub mod odds;
mod spell;
pub mod toll;
mod words;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{
    content::{Change, Kin, Mishaps, RuleId, Side, Singular, Spell, SpellFate, Stat},
    rules::{
        Aim, Answer, Cast, Casting, Count, Formula, Gambit, Goal, Id, Legal, Modifier, Play,
        Reading, Roll, Table, Threat, Throw, Unit, ensure,
        magic::{
            Occasion, Power, course,
            effects::Origin,
            held,
            nexus::{Nexus, nexi_near},
            opposition, power,
            release::Attempt,
            system::{Resolve, System},
        },
    },
};

const TYPE: RuleId = RuleId::new("CURSE-TYPE");
const ROLL: RuleId = RuleId::new("CURSE-ROLL");
const DISPEL: RuleId = RuleId::new("CURSE-DISPEL");
const COUNTER: RuleId = RuleId::new("CURSE-COUNTER");
const VARIABLE: RuleId = RuleId::new("CURSE-VARIABLE");
const DEVOTION: RuleId = RuleId::new("CURSE-WRATH-16");

const SIDES: u8 = 10;
const GOLD_PER_LEVEL: u8 = 20;

pub struct Curse;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Roll(Box<Attempt>),
    /// A protective circle lets one die be rolled again.
    Mend(Box<spell::Rolled>),
    /// After any Wrath has been suffered.
    Judge(Box<spell::Rolled>, SpellFate),
    /// Asks how many dice, and throws them.
    Dispel(Box<Threat>, Id),
    Resume(Id),
    DrawCircle(Id),
}

impl Resolve for Step {
    fn resolve(self, play: &mut Play, answer: Option<Answer>) -> Option<()> {
        match self {
            Step::Roll(attempt) => spell::roll(play, *attempt, answer),
            Step::Mend(rolled) => circle::mend(play, *rolled, answer),
            Step::Judge(rolled, sequel) => rolled.judge(play, sequel),
            Step::Dispel(threat, wizard) => spell::dispel(play, &threat, wizard, answer),
            Step::Resume(wizard) => spell::resume(play, wizard),
            Step::DrawCircle(wizard) => circle::draw(play, wizard, answer),
        }
    }
}

/// The tables that a roll's dice lead to (CURSE-MATCH, CURSE-DIVINE).
pub fn mishap_tables(dice: &[u8], divine: bool) -> Vec<Mishaps> {
    if divine {
        return Vec::from_iter(dice.contains(&1).then_some(Mishaps::Wrath));
    }
    let groups = (1..=SIDES).map(|face| dice.iter().filter(|&&die| die == face).count());
    let tables = groups.filter_map(|alike| match alike {
        0 | 1 => None,
        2 => Some(Mishaps::Minor),
        3 => Some(Mishaps::Major),
        _ => Some(Mishaps::Catastrophic),
    });
    tables.collect()
}

pub fn casting_modifier(leadership: u8) -> i16 {
    i16::from(leadership) - 5
}

/// All that a caster adds to a roll, for a spell or a dispel.
pub fn modifiers(table: &Table, wizard: &Unit, cast: Option<&Cast>) -> Vec<Modifier> {
    let omens = &table.scenario.terms.omens;
    let near = omens.places.iter().find(|(name, _)| {
        let mut features = table.features.iter().map(|feature| &feature.terrain);
        let base = wizard.footprint();
        features.any(|it| it.name == *name && it.shape().within(Nexus::REACH, &base))
    });
    let (place, by) = near.map_or(("The omens", omens.modifier), |(name, by)| (&name[..], *by));
    let own = casting_modifier(wizard.profile.stats[Stat::Ld]);
    let mut modifiers = vec![Modifier::new(own, "Casting modifier", ROLL)];
    modifiers.extend(course::charms(table, wizard.id, cast));
    modifiers.extend((by != 0).then(|| Modifier::new(by, place, VARIABLE)));
    modifiers
}

/// How many dice a caster may throw to cast a spell, or to dispel it (CURSE-VARIABLE).
pub fn dice(table: &Table, wizard: &Unit, formula: &Formula) -> RangeInclusive<u8> {
    let spell = table.scenario.spell(&formula.spell);
    let wanted = spell.map_or(&[][..], |spell| spell.winds(formula.aspect));
    let feeds = |nexus: &Nexus| wanted.iter().any(|wind| nexus.winds.contains(wind));
    let nexus = nexi_near(table, wizard).iter().any(feeds);
    let level = table.level(wizard.id);
    level..=level + u8::from(nexus) + u8::from(table.scenario.terms.omens.full_morrslieb)
}

fn throw_dice(play: &mut Play, throw: Throw, dice: u8, needs: i16) -> Roll {
    let goal = Goal::AtLeast(needs);
    throw.sides(SIDES).test(play, (dice.into(), Reading::Sum), goal, |roll| roll.score >= needs)
}

fn check_voice(table: &Table, wizard: &Unit) -> Legal {
    ensure(wizard.profile.kin != Kin::Dwarf, TYPE, "Dwarfs have no magic")?;
    let silenced = table.is_under(wizard, &Change::Silenced);
    ensure(!silenced, RuleId::new("CURSE-MAJOR-11"), "The caster has no voice")?;
    ensure(table.held(wizard.id).is_none(), DEVOTION, "The caster is still at prayer")
}

impl System for Curse {
    fn uses_nexi(&self) -> bool {
        true
    }

    fn largest_die(&self) -> u8 {
        100
    }

    fn demand(&self, printed: u8) -> u8 {
        printed.saturating_mul(2).saturating_sub(7)
    }

    fn learn(&self, play: &mut Play, id: Id) {
        let (table, Some(wizard)) = (play.table(), play.wizard(id)) else { return };
        let caster = table.caster(id);
        let gold = if caster.divine { 0 } else { GOLD_PER_LEVEL * wizard.level };
        play.set_count(id, Count::FatePoints, caster.fate_points);
        play.set_count(id, Count::Gold, gold);
        if wizard.spells.is_empty() {
            play.then(course::Step::Generate(id));
        }
    }

    /// A wound disturbs a caster until the enemy's next turn begins.
    fn start_turn(&self, play: &mut Play) {
        held::lapse(play, &DEVOTION, false);
        let (table, side) = (play.table(), play.active());
        for wizard in table.ids(|it| it.side != side && table.count(it.id, Count::Disturbed) > 0) {
            play.set_count(wizard, Count::Disturbed, 0);
        }
    }

    fn open(&self, play: &mut Play, occasion: Occasion, wizard: Option<Id>) {
        if occasion == Occasion::Conjuration {
            opposition::contest(play, &[play.active().opponent()], |casting| casting.thrown.total);
        }
        resume(play, occasion, wizard, false);
    }

    fn declare_charges(&self, play: &mut Play) {
        manifest::hunt(play);
    }

    fn end_of_moves(&self, play: &mut Play) {
        resume(play, Occasion::Moves, None, true);
    }

    fn end_turn(&self, play: &mut Play) {
        held::lapse(play, &DEVOTION, true);
        circle::forfeit(play);
        for wizard in play.steady_wizards(play.active()) {
            play.then(Step::DrawCircle(wizard.id));
        }
    }

    fn wound_lost(&self, play: &mut Play, unit: &Unit) {
        let table = play.table();
        let casters = unit.party().filter(|&id| table.level(id) > 0).collect::<Vec<_>>();
        for wizard in casters {
            play.set_count(wizard, Count::Disturbed, 1);
        }
    }

    fn check_tier(&self, table: &Table, wizard: Id, _: &Spell, tier: u8) -> Legal {
        ensure(tier < 3 || !table.caster(wizard).divine, TYPE, "A priest has no third tier")
    }

    fn check_spell(&self, table: &Table, unit: &Unit, spell: (&Spell, u8), _: Occasion) -> Legal {
        let Power::Wizard(_) = power(table, unit.id, &spell.0.id)? else { return Ok(()) };
        check_voice(table, unit)
    }

    fn terms(&self, table: &Table, cast: &Cast, power: Power, printed: u8) -> (u8, Vec<Modifier>) {
        match power {
            Power::Bound(level) => (printed, course::bound_modifiers(table, cast, level, COUNTER)),
            Power::Wizard(_) => {
                let own = table.unit(cast.wizard).map(|unit| modifiers(table, unit, Some(cast)));
                let all = own.into_iter().flatten().chain([course::resisted(table, cast)]);
                (self.demand(printed), all.collect())
            }
        }
    }

    fn efforts(&self, table: &Table, cast: &Cast) -> Vec<Gambit> {
        let own = course::casting(table, cast).filter(|(casting, _)| !casting.bound);
        let Some((unit, (casting, _))) = table.unit(cast.wizard).zip(own) else {
            return Vec::new();
        };
        course::throws(cast, casting, dice(table, unit, &cast.formula()))
    }

    fn work_out(
        &self,
        play: &mut Play,
        origin: &Origin,
        effect: &Singular,
        answer: Option<&Answer>,
    ) -> bool {
        match *effect {
            Singular::Harm(dice) => {
                origin.wizard(play).and_then(|wizard| toll::roll_harm(play, origin, &wizard, dice))
            }
            Singular::Insanity(dice) => toll::roll_insanity(play, origin, dice),
            Singular::Rune => toll::rune(play, origin),
            Singular::Enfeeble(by) => toll::enfeeble(play, origin, by),
            Singular::ForTurns(dice, ref changes) => {
                toll::for_turns(play, origin, dice, changes.clone())
            }
            Singular::CountDown => toll::count_down(play, origin),
            Singular::Void => toll::void(play, origin),
            Singular::Spook => manifest::spook(play, origin),
            Singular::WildMagic => manifest::wild_magic(play, origin),
            Singular::Fiends(fiend) => manifest::fiends(play, origin, fiend),
            Singular::Puppet => manifest::puppet(play, origin, answer.cloned()),
            Singular::Escalate(table) => manifest::escalate(play, origin, table),
            Singular::Inflict(table) => manifest::inflict(play, origin, table),
            _ => return false,
        };
        true
    }

    fn attempt(&self, play: &mut Play, attempt: Attempt) {
        if let Some(attempt) = course::unless_bound(play, attempt, COUNTER) {
            play.then(Step::Roll(Box::new(attempt)));
        }
    }

    fn dispellers(&self, table: &Table, threat: &Threat, side: Side) -> Vec<Option<Id>> {
        let sees = |wizard: &Unit| {
            let sees_unit = |id| {
                table.unit(id).is_some_and(|it| table.check_sees(wizard, table.body(it)).is_ok())
            };
            match &threat.aim {
                _ if threat.in_play.is_none() => sees_unit(threat.wizard),
                Aim::Unit(bearer) => *bearer == table.body(wizard).id || sees_unit(*bearer),
                Aim::Template(form) => form.shapes().iter().any(|it| table.faces(wizard, it)),
            }
        };
        let able = table.steady_wizards(side).filter(|(unit, wizard)| {
            !wizard.efforts.dispelled
                && !table.body(unit).is_engaged()
                && course::is_lucid(table, unit)
                && check_voice(table, unit).is_ok()
                && sees(unit)
        });
        able.map(|(unit, _)| Some(unit.id)).collect()
    }

    fn dispel(&self, play: &mut Play, threat: Threat, _: Side, by: Option<Id>) {
        if let Some(wizard) = by {
            play.then(Step::Dispel(Box::new(threat), wizard));
        }
    }

    fn holds_again(&self, play: &mut Play, throw: Throw, casting: Casting) -> bool {
        match casting.thrown.dice {
            0 => true,
            _ if casting.bound => course::reaches_on_two_dice(play, throw, casting).succeeded(),
            dice => throw_dice(play, throw, dice, casting.value.into()).succeeded(),
        }
    }
}

fn resume(play: &mut Play, occasion: Occasion, only: Option<Id>, late: bool) {
    for wizard in held::due(&play.table(), occasion, only, late) {
        play.then(Step::Resume(wizard));
    }
}
