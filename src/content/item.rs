//! Magic items.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Abilities, Change, MeleeWeapon, RuleId, Special, Weapon, is_default};

/// The items and the abilities that any army can take, by id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemList {
    #[serde(deserialize_with = "super::version::<{ super::VERSION }, _>")]
    pub version: u32,
    #[serde(default)]
    pub items: BTreeMap<String, Item>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Abilities,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    pub kind: ItemKind,
    #[serde(default)]
    pub points: u16,
    /// What it does, for the unit card. Without it, its `changes` are put into words.
    #[serde(default)]
    pub text: String,
    /// These are at work on its bearer; a banner's, on the whole unit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum ItemKind {
    /// Its bearer always fights with it.
    Weapon(MagicWeapon),
    /// Its shots are magical.
    Missile(Box<Weapon>),
    Armour,
    Talisman,
    Enchanted,
    Arcane,
    /// For a standard bearer or the battle standard bearer.
    Banner,
    Bound(BoundSpell),
    /// Of Transmogrification (SR-TRANSMOGRIFY).
    Scroll,
}

/// A common weapon, and what the enchantment adds to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MagicWeapon {
    pub like: MeleeWeapon,
    pub strength: u8,
    pub ap: i8,
    pub rules: Vec<Special>,
    /// In any other turn its bearer fights with a common weapon.
    #[serde(skip_serializing_if = "is_default")]
    pub needs_a_charge: bool,
}

/// WIND-BOUND.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoundSpell {
    /// A built-in lore's id.
    pub lore: String,
    pub spell: RuleId,
    /// Its Power Level. With none, Channelling Points may be spent on it.
    #[serde(default)]
    pub power: Option<u8>,
}

impl Item {
    pub fn weapon(&self) -> Option<&MagicWeapon> {
        if let ItemKind::Weapon(weapon) = &self.kind { Some(weapon) } else { None }
    }

    pub fn missile(&self) -> Option<&Weapon> {
        if let ItemKind::Missile(weapon) = &self.kind { Some(weapon) } else { None }
    }

    pub fn bound_spell(&self) -> Option<&BoundSpell> {
        if let ItemKind::Bound(bound) = &self.kind { Some(bound) } else { None }
    }
}
