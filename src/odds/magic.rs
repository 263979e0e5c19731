//! The chances of steering, channelling, casting and countering.

use super::{Spread, chance, nerve, on_a_die};
use crate::{
    content::{HouseRule, MagicSystem},
    rules::{
        Cast, CastOutcome, Casting, Nerve, Table, Threat, Unit,
        magic::winds::{self, Control},
    },
};

/// The chances of an attempt at magic.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gamble {
    pub success: f64,
    pub miscast: f64,
}

pub(super) fn gamble(casting: Casting, safe_force: bool) -> Gamble {
    let miscasts = |dice: &[u8]| match casting.outcome(dice) {
        CastOutcome::Mishap => true,
        CastOutcome::IrresistibleForce => !safe_force,
        CastOutcome::Cast | CastOutcome::Failed => false,
    };
    Gamble {
        success: chance(2, |dice| casting.outcome(dice).succeeds()),
        miscast: chance(2, miscasts),
    }
}

/// A wizard's own roll, before any counter. `safe_force` spares a double 6 its miscast.
pub fn cast_roll(bonus: i16, value: u8, safe_force: bool) -> Gamble {
    gamble(Casting { value, bonus, ..Casting::default() }, safe_force)
}

/// Before any counter. Where its player has yet to say how hard to try, the best chance.
pub fn cast(table: &Table, cast: &Cast) -> Gamble {
    if table.scenario.terms.magic != MagicSystem::Winds {
        return super::systems::cast(table, cast).unwrap_or_default();
    }
    let safe_force = table.scenario.plays(HouseRule::SafeForce);
    winds::casting(table, cast).map(|casting| gamble(casting, safe_force)).unwrap_or_default()
}

/// The chance that a spell fails when it is made to roll again.
pub fn dispel(threat: &Threat) -> f64 {
    1.0 - gamble(threat.casting, false).success
}

/// A Leadership test to channel, and the roll that follows if it fails.
pub fn reach(test: &Nerve, control: Control) -> Gamble {
    let (success, counting) =
        (nerve(test), Spread::of(control.dice, f64::from(control.up_to) / 6.0));
    Gamble { success, miscast: (1.0 - success) * counting.at_least(control.level.into()) }
}

/// For a wizard whom no house rule or witchlight affects.
pub fn channel(test: &Nerve, level: u8, winds: u8, amount: u8) -> Gamble {
    reach(test, Control { dice: u16::from(amount) + u16::from(winds), up_to: 1, level })
}

/// For a wizard on the table.
pub fn channelling(table: &Table, wizard: &Unit, amount: u8) -> Gamble {
    reach(&winds::channelling_nerve(table, wizard), winds::control(table, wizard, amount))
}

/// The successes of a wizard who steers.
pub fn steering(level: u8) -> Spread {
    Spread::of(level.into(), on_a_die(Some(winds::STEERS_ON)))
}
