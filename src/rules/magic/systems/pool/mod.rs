//! Pools of power dice and dispel dice: the systems `sixth`, `eighth`, `end-times` and `hybrid`.

mod advice;
mod edition;
mod miscasts;
pub mod odds;
mod rolls;
mod supply;
mod words;

use edition::Learning;
pub use edition::{Edition, Fall, Limit, Supply};
use serde::{Deserialize, Serialize};
#[cfg(test)]
pub use supply::{blown, capped};

use crate::{
    content::{RuleId, Side, Singular, Spell},
    rules::{
        Answer, Cast, Casting, Gambit, Goal, Id, Legal, Modifier, Play, Reading, Table, Threat,
        Throw, Unit, ensure,
        magic::{
            Occasion, Power, course,
            effects::Origin,
            learning, opposition, power,
            release::Attempt,
            system::{Resolve, System},
        },
    },
};

const TURN: RuleId = RuleId::new("POOL-TURN");
const CAST: RuleId = RuleId::new("POOL-CAST");
const BOUND: RuleId = RuleId::new("POOL-BOUND");
const RECAST: RuleId = RuleId::new("POOL-ET-RECAST");
const GREAT: RuleId = RuleId::new("POOL-ET-GREAT");

/// At their third tier these are the End Times spells.
const GREAT_SPELLS: [&str; 3] = ["BATTLE-BARRIER", "ELEM-SPIRIT", "ILLU-DRAGON"];

/// Each asks for a number of dice, up to `most`, and throws them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Cast { attempt: Box<Attempt>, casting: Casting, modifiers: Vec<Modifier>, most: u8 },
    Dispel { threat: Box<Threat>, side: Side, by: Option<Id>, most: u8 },
}

impl Resolve for Step {
    fn resolve(self, play: &mut Play, answer: Option<Answer>) -> Option<()> {
        let edition = Edition::of(play.magic())?;
        let dice = answer.and_then(|answer| answer.gambit()?.dice());
        match (self, dice) {
            (Step::Cast { attempt, casting, most, .. }, None) => {
                let efforts = course::throws(&attempt.cast, casting, 1..=most);
                course::ask_effort(play, &attempt, edition.rules.cast.clone(), efforts);
            }
            (Step::Cast { attempt, casting, modifiers, .. }, Some(dice)) => {
                edition.cast(play, *attempt, (casting, &modifiers), dice);
            }
            (Step::Dispel { threat, side, by, most }, None) => {
                opposition::ask_for_dice(
                    play,
                    &threat,
                    (side, by),
                    edition.rules.dispel.clone(),
                    1..=most,
                );
            }
            (Step::Dispel { threat, side, by, .. }, Some(dice)) => {
                edition.roll_dispel(play, &threat, (side, by), dice);
            }
        }
        Some(())
    }
}

impl System for Edition {
    fn learn(&self, play: &mut Play, id: Id) {
        let (table, rule) = (play.table(), &self.rules.spells);
        let army = |id| table.any_unit(id).map(|unit| unit.army);
        let fellows = table.wizards.iter().filter(|it| army(it.id) == army(id));
        let taken: Vec<_> = match self.learning {
            Learning::Random => Vec::new(),
            Learning::Unique => fellows.flat_map(|fellow| fellow.spells.clone()).collect(),
            Learning::Everything => {
                let all = table.syllabus(id).into_iter().map(|it| it.id.clone());
                return learning::teach(play, id, rule.clone(), all.collect());
            }
        };
        learning::roll_spells(play, id, rule, &taken, |spell, _| spell);
    }

    fn rolls_for_spells(&self) -> bool {
        self.learning != Learning::Everything
    }

    fn start_turn(&self, play: &mut Play) {
        supply::fill(play, self);
    }

    /// POOL-REMAINS.
    fn open(&self, play: &mut Play, occasion: Occasion, _: Option<Id>) {
        if occasion == Occasion::Conjuration {
            opposition::contest(play, &Side::PLAYERS, |casting| casting.value.into());
        }
    }

    fn end_turn(&self, play: &mut Play) {
        for side in Side::PLAYERS {
            play.set_pool(TURN, side, 0);
        }
    }

    fn check_tier(&self, table: &Table, wizard: Id, spell: &Spell, tier: u8) -> Legal {
        let own = table.wizard(wizard).is_some_and(|wizard| wizard.spells.contains(&spell.id));
        ensure(own || tier == 1, BOUND, "A bound spell has only its first tier")?;
        let able = !self.is_great(&spell.id, tier) || table.level(wizard) >= 3;
        ensure(able, GREAT, "An End Times spell needs a wizard of level 3")
    }

    fn check_spell(&self, table: &Table, unit: &Unit, of: (&Spell, u8), on: Occasion) -> Legal {
        let ((spell, tier), power) = (of, power(table, unit.id, &of.0.id)?);
        let bound = matches!(power, Power::Bound(_));
        ensure(!bound || tier == 1, BOUND, "A bound spell has only its first tier")?;
        let free = bound && self.supply == Supply::Levels;
        ensure(free || table.pool(unit.side) > 0, CAST, "The pool is empty")?;
        let barred = !bound && is_barred(table, unit.side, &spell.id);
        ensure(!barred, RECAST, "The army cannot attempt that spell again this turn")?;
        let immune = on.threat().is_some_and(|it| self.is_great(&it.spell, it.casting.tier));
        ensure(!immune, GREAT, "Nothing stops an End Times spell")
    }

    fn repeats(&self, table: &Table, wizard: Id, spell: &RuleId) -> bool {
        self.learning == Learning::Everything
            && table.any_unit(wizard).is_some_and(|unit| !is_barred(table, unit.side, spell))
    }

    fn terms(&self, table: &Table, cast: &Cast, power: Power, printed: u8) -> (u8, Vec<Modifier>) {
        let resisted = course::resisted(table, cast);
        match power {
            Power::Bound(_) => (printed, vec![resisted]),
            Power::Wizard(level) => {
                let own = Modifier::new(self.bonus(level), "Wizard level", self.rules.cast.clone());
                (
                    printed,
                    [vec![own, resisted], course::charms(table, cast.wizard, Some(cast))].concat(),
                )
            }
        }
    }

    fn efforts(&self, table: &Table, cast: &Cast) -> Vec<Gambit> {
        let Some((casting, _)) = course::casting(table, cast) else { return Vec::new() };
        let pool = table.unit(cast.wizard).map_or(0, |unit| table.pool(unit.side));
        let most = if casting.bound && self.supply == Supply::Levels { 0 } else { pool };
        course::throws(cast, casting, 1..=most.min(self.most_dice(table.level(cast.wizard))))
    }

    fn work_out(
        &self,
        play: &mut Play,
        origin: &Origin,
        effect: &Singular,
        answer: Option<&Answer>,
    ) -> bool {
        match *effect {
            Singular::Drain(amount) => miscasts::drain(play, origin, Some(amount)),
            Singular::EmptyPool => miscasts::drain(play, origin, None),
            Singular::Forget(levels) => miscasts::forget(play, origin, levels),
            Singular::Touching(ref harm) => miscasts::touching(play, origin, harm.clone()),
            Singular::Thrown(ref collision) => miscasts::thrown(play, origin, collision.clone()),
            Singular::Riposte => miscasts::riposte(play, origin, answer.cloned()),
            _ => return false,
        };
        true
    }

    fn attempt(&self, play: &mut Play, attempt: Attempt) {
        self.declare(play, attempt);
    }

    fn dispellers(&self, table: &Table, threat: &Threat, side: Side) -> Vec<Option<Id>> {
        if table.pool(side) == 0 || self.is_great(&threat.spell, threat.casting.tier) {
            return Vec::new();
        }
        // Where level adds nothing, it makes no difference who rolls.
        let wizards = table.steady_wizards(side).filter(|_| self.adds_level);
        let able = wizards.filter(|(unit, _)| course::is_lucid(table, unit));
        able.map(|(unit, _)| Some(unit.id)).chain([None]).collect()
    }

    fn dispel(&self, play: &mut Play, threat: Threat, side: Side, by: Option<Id>) {
        let most = play.table().pool(side).min(self.roll_limit(play, side, &self.rules.dispel));
        play.then(Step::Dispel { threat: Box::new(threat), side, by, most });
    }

    /// POOL-COUNTER.
    fn holds_again(&self, play: &mut Play, throw: Throw, casting: Casting) -> bool {
        let (dice, goal) = (casting.thrown.dice.into(), Goal::AtLeast(casting.value.into()));
        let reaches = |faces: &[u8]| dice == 0 || self.reaches(casting, Fall::of(faces));
        throw.test(play, (dice, Reading::Sum), goal, |roll| reaches(&roll.dice)).succeeded()
    }
}

impl Edition {
    fn is_great(&self, spell: &RuleId, tier: u8) -> bool {
        self.learning == Learning::Everything && tier == 3 && GREAT_SPELLS.contains(&spell.as_str())
    }
}

fn is_barred(table: &Table, side: Side, spell: &RuleId) -> bool {
    let mut barring = table.wizards.iter().filter(|it| it.efforts.barred.contains(spell));
    barring.any(|wizard| table.any_unit(wizard.id).is_some_and(|unit| unit.side == side))
}
