//! Computer players. They see what a person sees, and answer through the same door.

mod quick;
mod random;
mod strong;

use serde::{Deserialize, Serialize};
pub use strong::{Advice, Weighing, advise};

pub use crate::content::Player;
use crate::rules::{Answer, Battle, magic::system::advice::MISCAST_COST};

/// How much a computer player fears a miscast.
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
pub enum Caution {
    Timid,
    #[default]
    Careful,
    Bold,
    Reckless,
}

impl Caution {
    /// The share of a wizard's worth that a miscast is reckoned to cost.
    fn miscast_cost(self) -> f64 {
        match self {
            Self::Timid => 1.0,
            Self::Careful => MISCAST_COST,
            Self::Bold => 0.1,
            Self::Reckless => 0.0,
        }
    }
}

impl Player {
    pub fn computers() -> impl Iterator<Item = Self> {
        <Self as strum::IntoEnumIterator>::iter().filter(|&player| player != Self::Human)
    }

    /// With the usual caution.
    pub fn choose(self, battle: &Battle, seed: u64) -> Option<Answer> {
        self.choose_with(Caution::default(), battle, seed)
    }

    /// A legal answer, or nothing for a person or a finished battle. It depends on the table and
    /// `seed` alone, never on the coming dice.
    pub fn choose_with(self, caution: Caution, battle: &Battle, seed: u64) -> Option<Answer> {
        let prompt = battle.prompt()?;
        match self {
            Self::Human => None,
            Self::Random => random::choose(battle, prompt, seed),
            Self::Quick => quick::choose(battle, prompt, caution),
            Self::Strong => advise(battle, caution, seed).map(|advice| advice.answer),
        }
    }
}

/// The seed for a choice, after so many answers. No two choices of nearby battles share one.
pub fn choice_seed(battle_seed: u64, answers: usize) -> u64 {
    battle_seed ^ (answers as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
