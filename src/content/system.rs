//! The systems of magic that a battle can be played under.

use serde::{Deserialize, Serialize};

use super::{Purpose, RuleId, spell_rating};

/// A system of magic. It displays as its id.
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
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum MagicSystem {
    #[default]
    Winds,
    Book,
    Sixth,
    Eighth,
    EndTimes,
    Hybrid,
    Miracles,
    Rating,
    Curse,
}

impl MagicSystem {
    pub fn name(self) -> &'static str {
        match self {
            Self::Winds => "The Winds of Magic",
            Self::Book => "By the book",
            Self::Sixth => "Dice pools: sixth",
            Self::Eighth => "Dice pools: eighth",
            Self::EndTimes => "Dice pools: End Times",
            Self::Hybrid => "Dice pools: hybrid",
            Self::Miracles => "Mana weaving",
            Self::Rating => "Magic Rating",
            Self::Curse => "Tzeentch's Curse",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Winds => {
                "Wizards steer and channel the Winds, and cast each spell at one of three tiers."
            }
            Self::Book => "The base game's own: 2D6 to cast, 2D6 to dispel, and a fated dispel.",
            Self::Sixth => {
                "Wizards' levels fill pools of power and dispel dice; double 1 miscasts."
            }
            Self::Eighth => "2D6 fill the pools; a double 6 is irresistible, and miscasts.",
            Self::EndTimes => {
                "4D6 fill the pools, a D6 limits each roll, and spells can be recast."
            }
            Self::Hybrid => "The pools of the sixth, with levels added and the eighth's miscasts.",
            Self::Miracles => {
                "Spells are woven from a shared pool over turns; loose mana lashes back."
            }
            Self::Rating => {
                "A D100 test of skill, with six ways to reach beyond a caster's rating."
            }
            Self::Curse => {
                "A D10 for each rank; matching dice bring the Curse, and gods are jealous."
            }
        }
    }

    /// Where the manual sums it up.
    pub fn rule(self) -> RuleId {
        match self {
            Self::Winds => RuleId::new("WIND-ROLL"),
            Self::Book => RuleId::new("MAGIC-CAST"),
            Self::Sixth => RuleId::new("POOL-6-CAST"),
            Self::Eighth => RuleId::new("POOL-8-CAST"),
            Self::EndTimes => RuleId::new("POOL-ET-LIMIT"),
            Self::Hybrid => RuleId::new("POOL-H-CAST"),
            Self::Miracles => RuleId::new("MIR-WEAVE"),
            Self::Rating => RuleId::new("RATE-TEST"),
            Self::Curse => RuleId::new("CURSE-ROLL"),
        }
    }

    /// What it asks of a wizard for a spell with this printed casting number: a total, a cost in
    /// mana or a Magic Rating.
    pub fn demand(self, printed: u8) -> u8 {
        match self {
            Self::Winds | Self::Sixth | Self::Eighth | Self::EndTimes | Self::Hybrid => printed,
            Self::Book => printed.saturating_sub(1),
            Self::Miracles => printed.saturating_sub(5).max(1),
            Self::Rating => spell_rating(printed),
            Self::Curse => printed.saturating_mul(2).saturating_sub(7),
        }
    }

    /// Of any die that it rolls for a purpose.
    pub fn highest_face(self, purpose: Purpose) -> u8 {
        match (purpose, self) {
            (Purpose::RandomChoice, _) => u8::MAX,
            (Purpose::Direction, _) => 180,
            (_, Self::Rating | Self::Curse) => 100,
            _ => 6,
        }
    }

    /// A demand as its players would say it, such as "9+" or "4 mana".
    pub fn price(self, printed: u8) -> String {
        let demand = self.demand(printed);
        match self {
            Self::Miracles => format!("{demand} mana"),
            Self::Rating => format!("MR {demand}"),
            _ => format!("{demand}+"),
        }
    }
}

/// What the place and the season do to casting under Tzeentch's Curse (CURSE-VARIABLE).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Omens {
    /// Added to every casting roll.
    pub modifier: i8,
    /// Replaces it within 3" of the feature of each name.
    pub places: Vec<(String, i8)>,
    pub full_morrslieb: bool,
}
