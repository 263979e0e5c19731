//! Who plays each side.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::Side;

/// A person, or one of the computer's ways of playing.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Player {
    #[default]
    Human,
    /// Any legal answer, with a taste for advancing, charging and casting.
    Random,
    /// Rules of thumb, weighed with exact odds.
    Quick,
    /// Plays the likelier choices out on a copy of the battle.
    Strong,
}

/// Who makes a side's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Seat {
    Taken(Player),
    /// The daemons, played by both players together.
    Shared,
}

/// Red's, Blue's and the daemons'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seats([Seat; 3]);

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Taken(player) => player.fmt(f),
            Self::Shared => f.pad("both"),
        }
    }
}

impl From<Seat> for String {
    fn from(seat: Seat) -> Self {
        seat.to_string()
    }
}

impl TryFrom<String> for Seat {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let all = || Player::iter().map(Self::Taken).chain([Self::Shared]);
        all().find(|seat| seat.to_string().eq_ignore_ascii_case(&name)).ok_or_else(|| {
            let known: Vec<_> = all().map(String::from).collect();
            format!("a seat is one of {}, not {name:?}", known.join(", "))
        })
    }
}

impl Seats {
    /// Red's player takes Blue, and Blue's takes Red.
    pub fn swapped(self) -> Self {
        let [red, blue, neutral] = self.0;
        Self([blue, red, neutral])
    }
}

/// Two people, and the computer for the daemons.
impl Default for Seats {
    fn default() -> Self {
        [Player::Human, Player::Human, Player::Quick].into()
    }
}

impl From<[Player; 3]> for Seats {
    fn from(players: [Player; 3]) -> Self {
        Self(players.map(Seat::Taken))
    }
}

impl Index<Side> for Seats {
    type Output = Seat;

    fn index(&self, side: Side) -> &Seat {
        &self.0[side as usize]
    }
}

impl IndexMut<Side> for Seats {
    fn index_mut(&mut self, side: Side) -> &mut Seat {
        &mut self.0[side as usize]
    }
}
