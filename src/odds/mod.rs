//! Exact chances, worked out with the functions that the battle itself uses.

mod ability;
mod exchange;
mod losses;
mod magic;
mod matchup;
#[cfg(test)]
mod tests;
mod wounds;

pub use ability::*;
pub use magic::*;
pub use matchup::*;
pub use wounds::*;

use crate::content::Reroll;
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

pub fn charge(roll: ChargeRoll, distance: f64) -> f64 {
    let (dice, reading) = roll.dice();
    let needed = ChargeRoll::needed(distance) - i16::from(roll.movement) - roll.bonus;
    if roll.again != Some(Reroll::Ones) {
        return chance(dice, |dice| reading.read(dice) >= needed);
    }
    // Each die is paired with the one that would replace its 1.
    chance(dice * 2, |pairs| {
        let kept = pairs.chunks(2).map(|pair| if pair[0] == 1 { pair[1] } else { pair[0] });
        reading.read(&kept.collect::<Vec<_>>()) >= needed
    })
}

/// The same against a target that first flees straight away, with so many dice.
pub fn overtake(roll: ChargeRoll, distance: f64, dice: u16) -> f64 {
    let Some(left) = dice.checked_sub(1) else { return charge(roll, distance) };
    (1..=6).map(|pips| overtake(roll, distance + f64::from(pips), left)).sum::<f64>() / 6.0
}
