//! Exact chances, worked out with the functions that the battle itself uses.

mod exchange;
mod losses;
mod magic;
mod matchup;
mod spread;
pub mod systems;
#[cfg(test)]
mod tests;
mod wounds;

pub use magic::*;
pub use matchup::*;
pub use spread::Spread;
pub use wounds::*;

use crate::rules::{Nerve, Reading, Retreat, charge::ChargeRoll, combat::break_outcome};

/// The chance that a few D6 pass a test, by trying every throw.
pub fn chance(dice: u16, passes: impl Fn(&[u8]) -> bool) -> f64 {
    let throws = 6_u32.pow(dice.into());
    let mut faces = vec![6; dice.into()];
    let passed = (0..throws).filter(|_| {
        // As an odometer turns: a die that goes back to 1 moves the next one on.
        for face in &mut faces {
            *face = *face % 6 + 1;
            if *face > 1 {
                break;
            }
        }
        passes(&faces)
    });
    passed.count() as f64 / f64::from(throws)
}

/// The chance of passing a Leadership test.
pub fn nerve(nerve: &Nerve) -> f64 {
    let once = chance(2, |dice| nerve.passes(Reading::Sum.read(dice)));
    if nerve.reroll.is_some() { once * (2.0 - once) } else { once }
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
        rolled: false,
    }
}

pub fn charge(roll: ChargeRoll, distance: f64) -> f64 {
    let (dice, reading) = roll.dice();
    chance(dice, |dice| {
        reading.read(dice) + i16::from(roll.movement) >= ChargeRoll::needed(distance)
    })
}

/// The same against a target that first flees straight away, with so many dice.
pub fn overtake(roll: ChargeRoll, distance: f64, dice: u16) -> f64 {
    let Some(left) = dice.checked_sub(1) else { return charge(roll, distance) };
    (1..=6).map(|pips| overtake(roll, distance + f64::from(pips), left)).sum::<f64>() / 6.0
}

/// A chance to one decimal place, which is 0% or 100% only if it is certain.
pub fn percentage(chance: f64) -> String {
    match chance * 100.0 {
        ..1e-10 => "0%".to_owned(),
        ..0.05 => "<0.1%".to_owned(),
        share if share < 99.95 => format!("{share:.1}%"),
        share if share < 100.0 - 1e-10 => ">99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}
