//! Troop types and what each brings (TYPE-TABLE).

use serde::{Deserialize, Serialize};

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
)]
#[strum(serialize_all = "title_case")]
pub enum TroopType {
    #[default]
    RegularInfantry,
    HeavyInfantry,
    MonstrousInfantry,
    Swarm,
    LightCavalry,
    HeavyCavalry,
    MonstrousCavalry,
    WarBeast,
    LightChariot,
    HeavyChariot,
    MonstrousCreature,
    Behemoth,
    WarMachine,
}

/// The broad kinds of troop, within which characters hide among troopers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Category {
    Infantry,
    Cavalry,
    Chariot,
    Monster,
    WarMachine,
}

impl TroopType {
    pub fn category(self) -> Category {
        use TroopType::*;
        match self {
            RegularInfantry | HeavyInfantry | MonstrousInfantry | Swarm => Category::Infantry,
            LightCavalry | HeavyCavalry | MonstrousCavalry | WarBeast => Category::Cavalry,
            LightChariot | HeavyChariot => Category::Chariot,
            MonstrousCreature | Behemoth => Category::Monster,
            WarMachine => Category::WarMachine,
        }
    }

    /// The models that a rank needs to count for rank bonus, and the greatest bonus.
    pub fn ranks(self) -> Option<(u16, u16)> {
        use TroopType::*;
        match self {
            RegularInfantry => Some((5, 2)),
            HeavyInfantry => Some((4, 2)),
            MonstrousInfantry => Some((3, 2)),
            LightCavalry | WarBeast => Some((5, 1)),
            HeavyCavalry => Some((4, 1)),
            MonstrousCavalry | LightChariot => Some((3, 1)),
            Swarm | HeavyChariot | MonstrousCreature | Behemoth | WarMachine => None,
        }
    }

    /// Width and depth in millimetres.
    pub fn usual_base(self) -> (u16, u16) {
        use TroopType::*;
        match self {
            RegularInfantry => (25, 25),
            HeavyInfantry => (30, 30),
            MonstrousInfantry | Swarm => (40, 40),
            LightCavalry | HeavyCavalry => (30, 60),
            MonstrousCavalry | WarMachine => (50, 75),
            WarBeast => (25, 50),
            LightChariot | HeavyChariot | MonstrousCreature => (50, 100),
            Behemoth => (60, 100),
        }
    }

    /// The unit strength of one model, unless that is its starting Wounds.
    pub fn strength(self) -> Option<u16> {
        use TroopType::*;
        match self {
            RegularInfantry | HeavyInfantry | WarBeast => Some(1),
            LightCavalry | HeavyCavalry => Some(2),
            MonstrousInfantry | Swarm | MonstrousCavalry | LightChariot => Some(3),
            HeavyChariot => Some(5),
            MonstrousCreature | Behemoth | WarMachine => None,
        }
    }

    /// Whether it has Press of Battle, Massed Infantry and Parry.
    pub fn is_line_infantry(self) -> bool {
        matches!(self, Self::RegularInfantry | Self::HeavyInfantry)
    }

    pub fn is_infantry_or_cavalry(self) -> bool {
        matches!(self.category(), Category::Infantry | Category::Cavalry)
    }

    /// TYPE-CHARIOT.
    pub fn is_chariot(self) -> bool {
        self.category() == Category::Chariot
    }

    /// It has a stat line for its body, besides its crew's.
    pub fn has_a_machine(self) -> bool {
        self.is_chariot() || self == Self::WarMachine
    }

    /// TYPE-CLUMSY.
    pub fn is_clumsy(self) -> bool {
        matches!(self, Self::MonstrousInfantry | Self::MonstrousCavalry)
    }

    /// TYPE-UNDISCIPLINED.
    pub fn is_undisciplined(self) -> bool {
        matches!(self, Self::Swarm | Self::WarBeast)
    }

    /// TYPE-LUMBERING.
    pub fn is_lumbering(self) -> bool {
        matches!(self, Self::HeavyChariot | Self::MonstrousCreature | Self::Behemoth)
    }
}
