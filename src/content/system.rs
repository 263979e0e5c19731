//! The name of the system of magic that a battle is played under.

use std::{fmt, str::FromStr};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, VariantAccess},
};

use super::{Purpose, RuleId, Spell};

/// A system of magic, as its place in the list. The first is the default. Files spell it as a
/// name, such as `EndTimes`, and it displays and parses as an id, such as `end-times`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct MagicSystem(u8);

/// All that reading and checking a file needs to know of the systems. The list of systems
/// implements it for [`MagicSystem`].
pub trait SystemList {
    /// As files spell them.
    const NAMES: &[&str];

    /// The sides of the largest die that a system rolls.
    fn largest_die_of(system: MagicSystem) -> u8;

    /// Whether a system plays the printed spells, and not the tiers.
    fn prints(system: MagicSystem) -> bool;

    /// The spells that a system adds to those of the lores.
    fn own_spells_of(system: MagicSystem) -> &'static [Spell];
}

impl MagicSystem {
    pub const fn nth(index: u8) -> Self {
        assert!((index as usize) < Self::NAMES.len());
        Self(index)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Of any die that it rolls for a purpose.
    pub fn highest_face(self, purpose: Purpose) -> u8 {
        match purpose {
            Purpose::RandomChoice => u8::MAX,
            Purpose::Direction => 180,
            _ => Self::largest_die_of(self),
        }
    }

    pub fn plays_the_printed(self) -> bool {
        Self::prints(self)
    }

    /// A spell that some system adds to those of the lores.
    pub(super) fn own_spell(id: &RuleId) -> Option<&'static Spell> {
        let systems = <Self as strum::IntoEnumIterator>::iter();
        systems.flat_map(Self::own_spells_of).find(|spell| spell.id == *id)
    }

    fn spelling(self) -> &'static str {
        Self::NAMES[self.index()]
    }
}

impl strum::IntoEnumIterator for MagicSystem {
    type Iterator = std::iter::Map<std::ops::Range<u8>, fn(u8) -> Self>;

    fn iter() -> Self::Iterator {
        (0..Self::NAMES.len() as u8).map(Self)
    }
}

impl fmt::Debug for MagicSystem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.spelling())
    }
}

impl fmt::Display for MagicSystem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut id = String::new();
        for letter in self.spelling().chars() {
            if letter.is_uppercase() && !id.is_empty() {
                id.push('-');
            }
            id.extend(letter.to_lowercase());
        }
        f.pad(&id)
    }
}

impl FromStr for MagicSystem {
    type Err = strum::ParseError;

    fn from_str(id: &str) -> Result<Self, Self::Err> {
        <Self as strum::IntoEnumIterator>::iter()
            .find(|system| system.to_string().eq_ignore_ascii_case(id))
            .ok_or(strum::ParseError::VariantNotFound)
    }
}

impl Serialize for MagicSystem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("MagicSystem", self.0.into(), self.spelling())
    }
}

impl<'de> Deserialize<'de> for MagicSystem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("MagicSystem", Self::NAMES, NameVisitor)
    }
}

/// Reads a system as serde reads a variant of an enum.
struct NameVisitor;

impl<'de> de::Visitor<'de> for NameVisitor {
    type Value = MagicSystem;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a system of magic")
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, data: A) -> Result<MagicSystem, A::Error> {
        let (system, variant) = data.variant_seed(self)?;
        variant.unit_variant().map(|()| system)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<MagicSystem, E> {
        <MagicSystem as strum::IntoEnumIterator>::iter()
            .find(|system| system.spelling() == name)
            .ok_or_else(|| E::unknown_variant(name, MagicSystem::NAMES))
    }
}

impl<'de> de::DeserializeSeed<'de> for NameVisitor {
    type Value = MagicSystem;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<MagicSystem, D::Error> {
        deserializer.deserialize_identifier(self)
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
