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

/// A re-roll of a charge that falls short is counted on, unless it is a single use.
pub fn charge(roll: ChargeRoll, distance: f64) -> f64 {
    let needed = ChargeRoll::needed(distance) - i16::from(roll.movement) - roll.bonus;
    let (dice, reading) = roll.dice();
    if dice == 0 {
        return f64::from(needed <= 0);
    }
    let faces = [1_i16, 2, 3, 4, 5, 6].map(|face| match (roll.again, face) {
        (Some(Reroll::Ones), 1) => (face, 1.0 / 36.0),
        (Some(Reroll::Ones), _) => (face, 7.0 / 36.0),
        _ => (face, 1.0 / 6.0),
    });
    let of_the_pair = |needed: i16| {
        let passes: f64 = faces.iter().filter(|it| it.0 >= needed).map(|it| it.1).sum();
        let once =
            if reading == Reading::Lower { passes * passes } else { passes * (2.0 - passes) };
        if roll.again == Some(Reroll::Misses) { once * (2.0 - once) } else { once }
    };
    let of_the_dice = |needed: i16| match roll.swift {
        true => faces.iter().map(|&(face, chance)| chance * of_the_pair(needed - face)).sum(),
        false => of_the_pair(needed),
    };
    let chance = match roll.surge {
        Some(surge) => {
            let inches = Spread::of_roll(surge);
            inches
                .chances()
                .iter()
                .zip(0..)
                .map(|(chance, more)| chance * of_the_dice(needed - more))
                .sum()
        }
        None => of_the_dice(needed),
    };
    // Sixths do not add up to exactly 1.
    if chance > 1.0 - 1e-12 { 1.0 } else { chance }
}

/// The same against a target that first flees straight away, with so many dice.
pub fn overtake(roll: ChargeRoll, distance: f64, dice: u16) -> f64 {
    let Some(left) = dice.checked_sub(1) else { return charge(roll, distance) };
    (1..=6).map(|pips| overtake(roll, distance + f64::from(pips), left)).sum::<f64>() / 6.0
}
