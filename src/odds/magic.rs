//! The chances of steering, channelling, casting and countering. Each system of magic works out
//! those of its own rolls.

use super::{Spread, nerve, on_a_die};
pub use crate::rules::magic::system::odds::{Gamble, cast, gambit, second_roll_fails};
use crate::rules::{
    Casting, Nerve, Table, Unit,
    magic::{
        channelling::{self, Control},
        system::odds::on_two_dice,
    },
};

/// A wizard's own roll of 2D6, before any counter. `safe_force` spares a double 6 its miscast.
pub fn cast_roll(bonus: i16, value: u8, safe_force: bool) -> Gamble {
    on_two_dice(Casting { value, bonus, ..Casting::default() }, safe_force)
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
    reach(&channelling::nerve(table, wizard), channelling::control(table, wizard, amount))
}

/// The successes of a wizard who steers.
pub fn steering(level: u8) -> Spread {
    Spread::of(level.into(), on_a_die(Some(channelling::STEERS_ON)))
}
