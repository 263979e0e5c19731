//! Casting and dispelling with dice from a pool (POOL-CAST, POOL-DISPEL).

use super::{Edition, Fall, Learning, Limit, Step, Supply};
use crate::{
    content::{Purpose, RuleId, Side},
    probability::MOST_DICE,
    rules::{
        CastOutcome, Casting, Goal, Id, Modifier, Play, Reading, Threat, Throw,
        magic::{course, mishap, opposition, release::Attempt, system::System},
    },
};

const BROKEN: RuleId = RuleId::new("POOL-8-BROKEN");
/// A spell of this value is attempted once a turn (POOL-ET-RECAST).
const MIGHTY: u8 = 15;

impl Edition {
    pub(super) fn declare(&self, play: &mut Play, attempt: Attempt) -> Option<()> {
        let (table, cast) = (play.table(), &attempt.cast);
        let (casting, modifiers) = course::casting(&table, cast)?;
        let (side, most) = (table.unit(cast.wizard)?.side, self.efforts(&table, cast).len() as u8);
        let rule = if casting.bound { &self.rules.bound } else { &self.rules.cast };
        course::announce(play, cast, casting.bound, rule)?;
        if casting.bound && self.supply == Supply::Levels {
            let casting = casting.with_roll(0, i16::from(casting.value) + casting.bonus);
            course::conclude(play, attempt, casting, (CastOutcome::Cast, rule.clone()));
        } else {
            let most = most.min(self.roll_limit(play, side, rule));
            play.then(Step::Cast { attempt: Box::new(attempt), casting, modifiers, most });
        }
        Some(())
    }

    pub(super) fn roll_limit(&self, play: &mut Play, side: Side, rule: &RuleId) -> u8 {
        if self.limit != Limit::Rolled {
            return MOST_DICE;
        }
        let throw = Throw::new(rule.clone(), Purpose::DiceLimit, side);
        throw.basis("The most dice that may be used").roll(play, 1, Reading::Sum).count() as u8
    }

    pub(super) fn cast(
        &self,
        play: &mut Play,
        attempt: Attempt,
        (casting, modifiers): (Casting, &[Modifier]),
        dice: u8,
    ) -> Option<()> {
        let (wizard, spell) = (play.unit(attempt.cast.wizard)?, attempt.cast.spell.clone());
        let rule = if casting.bound { &self.rules.bound } else { &self.rules.cast };
        play.spend_dice(rule.clone(), wizard.side, dice);
        let roll = Throw::by(&wizard, rule.clone(), Purpose::Casting)
            .basis(course::spell_name(&play.table(), &spell))
            .adding(modifiers)
            .test(play, (dice.into(), Reading::Sum), Goal::AtLeast(casting.value.into()), |roll| {
                self.outcome(casting, Fall::of(&roll.dice)).succeeds()
            });
        let fall = Fall::of(&roll.dice);
        let (miscasts, outcome) = (self.miscasts(casting, fall), self.outcome(casting, fall));
        let verdict = match outcome {
            CastOutcome::IrresistibleForce => (outcome, self.rules.force.clone()),
            _ if miscasts => {
                let row = mishap::befall(play, &wizard, self.mishaps);
                (row.spell.after_failure(), self.rules.miscast.clone())
            }
            _ => (outcome, rule.clone()),
        };
        let (fails, casting) = (!verdict.0.succeeds(), casting.with_roll(dice.into(), roll.score));
        course::conclude(play, attempt, casting, verdict);
        if miscasts && outcome.succeeds() {
            play.then(course::Step::Mishap { wizard: wizard.id, table: self.mishaps });
        }
        let once = fails || casting.value >= MIGHTY || self.is_great(&spell, casting.tier);
        if once && self.learning == Learning::Everything && !casting.bound {
            play.note_effort(wizard.id, |efforts| efforts.barred.push(spell.clone()));
        }
        if fails && self.breaks_concentration && !casting.bound {
            mishap::stop(play, &wizard, BROKEN, "Broken Concentration");
        }
        Some(())
    }

    pub(super) fn roll_dispel(
        &self,
        play: &mut Play,
        threat: &Threat,
        (side, by): (Side, Option<Id>),
        dice: u8,
    ) {
        let (rule, total) = (&self.rules.dispel, threat.casting.thrown.total);
        play.spend_dice(rule.clone(), side, dice);
        let table = play.table();
        let level = by.map(|id| self.bonus(table.level(id)));
        let level = level.map(|level| Modifier::new(level, "Wizard level", rule.clone()));
        let roll = opposition::dispelling(&table, threat, (side, by), rule.clone())
            .adding(level.as_slice())
            .test(play, (dice.into(), Reading::Sum), Goal::AtLeast(total), |roll| {
                self.dispels(Fall::of(&roll.dice), roll.bonus, total)
            });
        if roll.succeeded() {
            opposition::foil(play, rule.clone(), threat);
        } else if let Some(wizard) = by.and_then(|id| play.unit(id))
            && self.breaks_concentration
        {
            mishap::stop(play, &wizard, BROKEN, "Broken Concentration");
        }
    }
}
