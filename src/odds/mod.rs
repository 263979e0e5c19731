//! Exact chances, worked out with the functions that the battle itself uses.

mod magic;
mod wounds;

pub use magic::*;
pub use wounds::*;

use crate::rules::{Nerve, Reading, Retreat, charge::ChargeRoll, combat::break_outcome};

/// The chance that a few D6 pass a test, by trying every throw.
pub fn chance(dice: u16, passes: impl Fn(&[u8]) -> bool) -> f64 {
    let throws = 6_u32.pow(dice.into());
    let mut faces = vec![0; dice.into()];
    let passed = (0..throws).filter(|throw| {
        faces
            .iter_mut()
            .zip(0..)
            .for_each(|(face, die)| *face = (throw / 6_u32.pow(die) % 6) as u8 + 1);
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

pub fn charge(roll: ChargeRoll, distance: f64) -> f64 {
    let (dice, reading) = roll.dice();
    chance(dice, |dice| {
        reading.read(dice) + i16::from(roll.movement) >= ChargeRoll::needed(distance)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leadership(leadership: u8) -> Nerve {
        Nerve { leadership, ..Nerve::default() }
    }

    #[track_caller]
    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
    }

    /// WIND-ROLL, WIND-MISHAP, WIND-FORCE.
    #[test]
    fn casting_matches_the_reference_odds() {
        for (bonus, value, in_36) in [(2, 9, 21.0), (5, 13, 15.0), (1, 15, 1.0), (9, 7, 35.0)] {
            let gamble = cast_roll(bonus, value, false);
            assert_near(gamble.success, in_36 / 36.0);
            assert_near(gamble.miscast, 2.0 / 36.0);
        }
    }

    /// WIND-CHANNEL, WIND-CONTROL.
    #[test]
    fn channelling_matches_the_reference_odds() {
        assert_near(channel(&leadership(7), 1, 3, 3).miscast, 0.277_126);
        assert_near(channel(&leadership(8), 4, 9, 9).miscast, 0.097_819);
    }

    /// CHARGE-ROLL.
    #[test]
    fn a_charge_takes_the_higher_die_or_on_rough_ground_the_lower() {
        let open = ChargeRoll { movement: 4, rough: false, swift: false, rolled: false };
        assert_near(charge(open, 9.5), 11.0 / 36.0);
        assert_near(charge(ChargeRoll { rough: true, ..open }, 9.5), 1.0 / 36.0);
        assert_near(charge(open, 5.0), 1.0);
    }

    /// DMG-ORDER, SR-ARMOUR-BANE.
    #[test]
    fn armour_bane_counts_only_on_a_six() {
        use crate::{
            content::{Harm, Special},
            rules::damage::Defence,
        };
        let harm = Harm { strength: 3, ap: 0, rules: vec![Special::ArmourBane(2)] };
        // Two faces wound against a 5+ save, and the 6 against none.
        assert_near(unsaved(&Defence::plain(&harm, 3, 5)), 2.0 / 6.0 * 4.0 / 6.0 + 1.0 / 6.0);
    }
}
