//! Troop types and what each brings (TYPE-TABLE).

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "title_case")]
pub enum TroopType {
    #[default]
    RegularInfantry,
    HeavyInfantry,
    LightCavalry,
    HeavyCavalry,
}

/// The broad kinds of troop, within which characters hide among troopers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Infantry,
    Cavalry,
}

impl TroopType {
    pub fn category(self) -> Category {
        match self {
            Self::RegularInfantry | Self::HeavyInfantry => Category::Infantry,
            Self::LightCavalry | Self::HeavyCavalry => Category::Cavalry,
        }
    }

    /// The models that a rank needs to count for rank bonus.
    pub fn full_rank(self) -> u16 {
        match self {
            Self::RegularInfantry | Self::LightCavalry => 5,
            Self::HeavyInfantry | Self::HeavyCavalry => 4,
        }
    }

    pub fn most_rank_bonus(self) -> u16 {
        match self.category() {
            Category::Infantry => 2,
            Category::Cavalry => 1,
        }
    }

    /// The unit strength of one model.
    pub fn strength(self) -> u16 {
        match self.category() {
            Category::Infantry => 1,
            Category::Cavalry => 2,
        }
    }

    /// Whether it has Press of Battle, Massed Infantry and Parry.
    pub fn is_line_infantry(self) -> bool {
        matches!(self, Self::RegularInfantry | Self::HeavyInfantry)
    }
}
