//! Which kind of die a roll is shown with.

use super::Solid;
use crate::rules::{Reading, Roll};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Marking {
    #[default]
    Pips,
    /// 2, 4, 6, 8, 10 and a misfire.
    Artillery,
    /// Two Hits, each with a small arrow, and four arrows.
    Scatter,
    Ten,
    Twelve,
    /// The first of a percentile pair: 10 to 90, and 00 on its tenth face.
    Tens,
    /// The second: 1 to 9, and 0.
    Units,
    /// No die has the sides that the roll needs, so it is a numbered tile, drawn from a bag.
    Lot(u8),
}

impl Marking {
    pub fn of(roll: &Roll, face: u8) -> Self {
        match roll.reading {
            Reading::Artillery => Self::Artillery,
            Reading::Scatter | Reading::Arrow => Self::Scatter,
            _ if roll.sides == 10 => Self::Ten,
            _ if roll.sides == 12 => Self::Twelve,
            _ if roll.sides != 6 => Self::Lot(face),
            _ => Self::Pips,
        }
    }

    pub fn solid(self) -> Solid {
        match self {
            Self::Ten | Self::Tens | Self::Units => Solid::D10,
            Self::Twelve => Solid::D12,
            _ => Solid::D6,
        }
    }
}
