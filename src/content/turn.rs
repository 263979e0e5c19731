//! The sides and the parts of a turn.

use serde::{Deserialize, Serialize};

/// An army on the table. Neutral troops are hostile to both players.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
)]
pub enum Side {
    #[default]
    Red,
    Blue,
    Neutral,
}

impl Side {
    pub const PLAYERS: [Self; 2] = [Self::Red, Self::Blue];

    /// The side's own colour. A livery does not show the side, since any army can take either.
    pub fn colour(self) -> super::Colour {
        match self {
            Self::Red => (0xC8, 0x45, 0x2F),
            Self::Blue => (0x2F, 0x7F, 0xC8),
            Self::Neutral => (0xB4, 0x55, 0xC8),
        }
    }

    /// The other player; for the neutral side, the one who follows it.
    pub fn opponent(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue | Self::Neutral => Self::Red,
        }
    }
}

/// A phase, as the top bar names it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Phase {
    #[strum(to_string = "Set-up")]
    SetUp,
    Strategy,
    Winds,
    Movement,
    Shooting,
    Combat,
    #[strum(to_string = "End of turn")]
    End,
}

/// Each step of the game, in order. Those from `StartOfTurn` to `EndOfTurn` repeat.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
)]
#[strum(serialize_all = "title_case")]
pub enum SubPhase {
    #[default]
    Muster,
    SpellGeneration,
    Deployment,
    #[strum(to_string = "Start of Turn")]
    StartOfTurn,
    Winds,
    Command,
    Conjuration,
    Rally,
    DeclareCharges,
    ChargeMoves,
    CompulsoryMoves,
    RemainingMoves,
    Shooting,
    Combat,
    #[strum(to_string = "End of Turn")]
    EndOfTurn,
}

impl SubPhase {
    pub fn phase(self) -> Phase {
        match self {
            Self::Muster | Self::SpellGeneration | Self::Deployment => Phase::SetUp,
            Self::StartOfTurn | Self::Command | Self::Conjuration | Self::Rally => Phase::Strategy,
            Self::Winds => Phase::Winds,
            Self::DeclareCharges
            | Self::ChargeMoves
            | Self::CompulsoryMoves
            | Self::RemainingMoves => Phase::Movement,
            Self::Shooting => Phase::Shooting,
            Self::Combat => Phase::Combat,
            Self::EndOfTurn => Phase::End,
        }
    }
}
