//! What one kind of model is: its characteristics, equipment and special rules.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::{Figure, MeleeWeapon, MissileWeapon, Special, TroopType, is_default};

/// A characteristic. It displays as its short name.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
pub enum Stat {
    M,
    WS,
    BS,
    S,
    T,
    W,
    I,
    A,
    Ld,
}

impl Stat {
    pub fn name(self) -> &'static str {
        match self {
            Self::M => "Movement",
            Self::WS => "Weapon Skill",
            Self::BS => "Ballistic Skill",
            Self::S => "Strength",
            Self::T => "Toughness",
            Self::W => "Wounds",
            Self::I => "Initiative",
            Self::A => "Attacks",
            Self::Ld => "Leadership",
        }
    }
}

/// A stat line, written `(M, WS, BS, S, T, W, I, A, Ld)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stats(pub [u8; 9]);

impl Index<Stat> for Stats {
    type Output = u8;

    fn index(&self, stat: Stat) -> &u8 {
        &self.0[stat as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "title_case")]
#[allow(clippy::enum_variant_names, reason = "army files and unit cards use these names")]
pub enum Armour {
    #[default]
    Unarmoured,
    LightArmour,
    HeavyArmour,
    FullPlate,
}

/// A people, where a rule tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kin {
    #[default]
    Human,
    Elf,
    Other,
}

/// How a unit's models stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "title_case")]
pub enum Formation {
    #[default]
    CloseOrder,
    OpenOrder,
}

/// A second stat line of a model or unit: a mount's or a champion's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedStats {
    pub name: String,
    pub stats: Stats,
}

/// One kind of model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub troop: TroopType,
    /// Width and depth in millimetres.
    pub base: (u16, u16),
    pub stats: Stats,
    /// For one model.
    pub points: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: bool,
    /// A wizard's level, from 1 to 4.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wizard: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kin: Kin,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Formation,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mount: Option<NamedStats>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub champion: Option<NamedStats>,
    /// Besides the hand weapon that everyone has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: Vec<MeleeWeapon>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub missile: Option<MissileWeapon>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: Armour,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shield: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub barding: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Vec<Special>,
    #[serde(default)]
    pub figure: Figure,
}
