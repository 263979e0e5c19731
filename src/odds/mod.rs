//! Exact chances, worked out with the functions that the battle itself uses.

mod ability;
mod charging;
mod exchange;
mod fight;
mod losses;
mod magic;
mod matchup;
#[cfg(test)]
mod previews;
#[cfg(test)]
mod tests;
mod wounds;

pub use ability::*;
pub use charging::*;
pub use fight::*;
pub use magic::*;
pub use matchup::*;
pub use wounds::*;

use crate::probability::spread;
pub use crate::probability::{Spread, chance, percentage};
use crate::rules::{Nerve, Reading, Retreat, charge::ChargeRoll, combat::break_outcome};

/// The chance of passing a Leadership test.
pub fn nerve(nerve: &Nerve) -> f64 {
    nerve.chance()
}

/// The chance that a break test has this outcome.
pub fn break_test(outcome: Retreat, leadership: i16, margin: i16, outnumbered: bool) -> f64 {
    chance(2, |dice| {
        break_outcome(Reading::Sum.read(dice), leadership, margin, outnumbered) == outcome
    })
}

/// The charge roll of a unit with this Movement, which `rough` ground slows.
pub fn charge_roll(movement: u8, rough: bool, swift: bool) -> ChargeRoll {
    ChargeRoll {
        movement: movement.saturating_sub(rough.into()).max(1),
        rough,
        swift,
        ..ChargeRoll::default()
    }
}

/// The chance that a charge's roll covers a distance.
pub fn charge(roll: ChargeRoll, distance: f64) -> f64 {
    roll.chance(distance)
}

/// The same against a target that first flees straight away, with so many dice.
pub fn overtake(roll: ChargeRoll, distance: f64, dice: u16) -> f64 {
    let Some(left) = dice.checked_sub(1) else { return charge(roll, distance) };
    (1..=6).map(|pips| overtake(roll, distance + f64::from(pips), left)).sum::<f64>() / 6.0
}
