//! The arithmetic of dice, which knows nothing of a battle.

pub mod spread;

use std::sync::LazyLock;

pub use spread::Spread;

use crate::content::DiceExpr;

/// No roll takes more dice than this, however deep the pool.
pub const MOST_DICE: u8 = 30;

pub static D6: LazyLock<Totals> = LazyLock::new(|| Totals::new(6));
pub static D10: LazyLock<Totals> = LazyLock::new(|| Totals::new(10));

/// For each number of one kind of dice, the spread of their total.
pub struct Totals(Vec<Spread>);

impl Totals {
    fn new(sides: u8) -> Self {
        let die = Spread::of_roll(DiceExpr { count: 1, sides, bonus: 0 });
        let sums = std::iter::successors(Some(Spread::of(0, 0.0)), |sum| Some(sum.plus(&die)));
        Self(sums.take(usize::from(MOST_DICE) + 1).collect())
    }

    /// The chance that so many dice come to this total or more.
    pub fn at_least(&self, dice: u8, total: i16) -> f64 {
        self.0[usize::from(dice.min(MOST_DICE))].at_least(total.max(0) as usize)
    }
}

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

/// A chance as a whole percentage, which is never rounded to certainty unless it is certain.
pub fn percent(chance: f64) -> String {
    let sure = !(1e-9..=1.0 - 1e-9).contains(&chance);
    format!("{:.0}%", if sure { chance.abs() * 100.0 } else { (chance * 100.0).clamp(1.0, 99.0) })
}

/// A risk, which is often under 1%. An empty sum of chances is -0.0, hence `abs`.
pub fn fine_percent(chance: f64) -> String {
    format!("{:.1}%", chance.abs() * 100.0)
}
