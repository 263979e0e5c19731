//! The casting roll (WIND-ROLL, WIND-MISHAP, WIND-FORCE).

use super::{Step, channel, compulsion};
use crate::{
    content::{HouseRule, Purpose, Rolling, SpellKind},
    rules::{
        Cast, CastOutcome, Casting, Deed, Goal, Modifier, Play, Reading, Table, Threat, Throw,
        What,
        magic::{
            Power, course,
            effects::Reach,
            lasting, power,
            release::{Attempt, RolledCast},
        },
        rule,
    },
};

/// All that is added to a casting roll.
pub fn casting_modifiers(table: &Table, cast: &Cast) -> Vec<Modifier> {
    let Some(unit) = table.unit(cast.wizard) else { return Vec::new() };
    let points = Modifier::new(cast.points, "Channelling Points", rule::WIND_ROLL);
    let mut modifiers = match power(table, cast.wizard, &cast.spell) {
        Ok(Power::Bound(level)) => {
            vec![Modifier::new(level.unwrap_or(0), "Power Level", rule::WIND_BOUND), points]
        }
        _ => {
            let level = table.wizard(unit.id).map_or(0, |wizard| wizard.level);
            let others = course::charms(table, cast.wizard, Some(cast));
            [vec![Modifier::new(level, "Wizard level", rule::WIND_ROLL), points], others].concat()
        }
    };
    modifiers.push(course::resisted(table, cast));
    modifiers.retain(|modifier| modifier.value != 0);
    modifiers
}

/// The terms on which a cast would be rolled now.
pub fn casting(table: &Table, cast: &Cast) -> Option<Casting> {
    Some(Casting {
        tier: cast.tier,
        aspect: cast.aspect,
        value: course::casting_number(table, cast)?,
        bonus: Modifier::sum(&casting_modifiers(table, cast)),
        bound: matches!(power(table, cast.wizard, &cast.spell), Ok(Power::Bound(_))),
        ..Casting::default()
    })
}

pub(super) fn roll(play: &mut Play, throw: Throw, casting: Casting) -> CastOutcome {
    measure(play, throw, casting).0
}

/// The same, with what the roll had to spare.
fn measure(play: &mut Play, throw: Throw, casting: Casting) -> (CastOutcome, u8) {
    let goal = Goal::AtLeast(casting.value.into());
    let roll = throw.test(play, (2, Reading::Sum), goal, |it| casting.outcome(&it.dice).succeeds());
    (casting.outcome(&roll.dice), casting.spare(roll.score))
}

pub(super) fn attempt(play: &mut Play, cast: Cast, against: Option<Threat>) {
    let Some(wizard) = play.unit(cast.wizard) else { return };
    let own = matches!(power(&play.table(), wizard.id, &cast.spell), Ok(Power::Wizard(_)));
    if own && compulsion::succumbs(play, &wizard) {
        let player = play.status().opponent(wizard.side);
        play.then(Step::Tempt(Box::new(Attempt { cast, against, player })));
    } else {
        Attempt { cast, against, player: wizard.player }.declare(play);
    }
}

impl Attempt {
    pub(super) fn declare(self, play: &mut Play) {
        let (scenario, cast, table) = (play.scenario(), &self.cast, play.table());
        let Some((unit, spell)) = play.unit(cast.wizard).zip(scenario.spell(&cast.spell)) else {
            return;
        };
        let Some((tier, casting)) = spell.tier(cast.tier).zip(casting(&table, cast)) else {
            return;
        };
        let (wizard, modifiers) = (unit.id, casting_modifiers(&table, cast));
        play.note_effort(wizard, |efforts| efforts.attempted.push(spell.id.clone()));
        course::spend_binding(play, &unit, spell, casting.bound);
        if let Some(target) = cast.aim.unit().filter(|_| spell.kind == SpellKind::Conveyance) {
            play.note(target, |deeds| deeds.mark(Deed::Conveyed));
        }
        let rule = match &self.against {
            Some(_) => rule::WIND_COUNTER,
            None if casting.bound => rule::WIND_BOUND,
            None => rule::WIND_DECLARE,
        };
        play.emit(rule, What::CastDeclared(cast.clone()));
        lasting::end_for_recasting(play, cast);
        channel::spend(play, wizard, cast.points, spell.winds(cast.aspect));
        let throw = Throw::by(&unit, rule::WIND_ROLL, Purpose::Casting)
            .basis(format!("{}, tier {}", spell.name, cast.tier));
        let throw = throw.adding(&modifiers);
        let first = measure(play, throw.clone(), casting);
        let has_failed = first.0 == CastOutcome::Failed && !casting.bound;
        let again = has_failed.then(|| play.resort(&unit, Rolling::Casting)).flatten();
        let (outcome, spare) =
            again.map_or(first, |rule| measure(play, throw.again(rule), casting));
        let (rule, miscasts) = match outcome {
            CastOutcome::Mishap => (rule::WIND_MISHAP, true),
            CastOutcome::IrresistibleForce => {
                (rule::WIND_FORCE, !scenario.plays(HouseRule::SafeForce))
            }
            CastOutcome::Cast | CastOutcome::Failed => (rule::WIND_ROLL, false),
        };
        play.emit(rule, What::CastDecided { wizard, spell: spell.id.clone(), outcome });
        if miscasts {
            play.then(course::Step::Blunder { wizard, reach: Reach::of(spell, tier) });
        }
        if outcome == CastOutcome::Cast && self.against.is_none() {
            let (spell, aim) = (spell.id.clone(), cast.aim.clone());
            play.then(Step::Threaten(Box::new(Threat {
                wizard,
                spell,
                aim,
                casting,
                in_play: None,
            })));
        }
        let newest = play.status().next_id;
        play.then(course::Step::Release(Box::new(RolledCast {
            attempt: self,
            casting,
            outcome,
            spare,
            newest,
        })));
    }
}
