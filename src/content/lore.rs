//! Lores and their spells.

use serde::{Deserialize, Serialize};

use super::{Effect, RuleId, is_default};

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
    strum::EnumIter,
)]
pub enum Wind {
    Aqshy,
    Shyish,
    Ghur,
    Chamon,
    Hysh,
    Ulgu,
    Ghyran,
    Azyr,
    Dhar,
    Qhaysh,
    #[default]
    Chaos,
    Waaagh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "title_case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum SpellKind {
    Enchantment,
    Hex,
    Conveyance,
    MagicMissile,
    Formulation,
    Assailment,
    Counterspell,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum Range {
    /// The spell targets its wizard.
    Caster,
    Combat,
    Inches(f64),
    /// It has no one target, and works within this distance of its wizard.
    Around(f64),
    /// At any distance. It is aimed at a unit if its effects fall on a `Target`.
    WholeTable,
}

impl Range {
    /// Whether the spell is aimed at its own wizard.
    pub fn is_targetless(self) -> bool {
        matches!(self, Self::Caster | Self::Around(_) | Self::WholeTable)
    }

    pub fn inches(self) -> Option<f64> {
        match self {
            Self::Inches(inches) | Self::Around(inches) => Some(inches),
            Self::WholeTable => Some(2.0 * super::check::MOST_INCHES),
            Self::Caster | Self::Combat => None,
        }
    }
}

/// Something that a spell's target must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Requirement {
    HasMoved,
    HasNotMoved,
    NotFleeing,
    /// Or is one.
    HasACharacter,
    /// Lifts the usual limit: the spell may be cast into combat, or from it.
    EngagedOrNot,
}

/// A spell at one of its three levels of difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// The casting number.
    pub value: u8,
    pub range: Range,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Vec<Requirement>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub id: RuleId,
    pub name: String,
    pub kind: SpellKind,
    /// The first gives the spell its colour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub winds: Vec<Wind>,
    /// The forms that its caster chooses from, if it has several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aspects: Vec<Aspect>,
    pub tiers: [Tier; 3],
}

/// One form of a spell, such as the element of a spirit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aspect {
    pub id: RuleId,
    pub name: String,
    pub winds: Vec<Wind>,
    pub text: String,
}

impl Spell {
    /// Tiers are numbered from 1.
    pub fn tier(&self, number: u8) -> Option<&Tier> {
        self.tiers.get(usize::from(number).checked_sub(1)?)
    }

    pub fn winds(&self, aspect: u8) -> &[Wind] {
        self.aspects.get(usize::from(aspect)).map_or(&self.winds, |aspect| &aspect.winds)
    }

    pub fn wind(&self, aspect: u8) -> Wind {
        self.winds(aspect).first().copied().unwrap_or_default()
    }

    /// The winds of all its aspects.
    pub fn every_wind(&self) -> impl Iterator<Item = Wind> {
        self.winds.iter().chain(self.aspects.iter().flat_map(|aspect| &aspect.winds)).copied()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lore {
    #[serde(deserialize_with = "super::version::<{ super::VERSION }, _>")]
    pub version: u32,
    pub name: String,
    pub signature: Spell,
    /// The results of a D6, in order.
    pub spells: [Spell; 6],
}

impl Lore {
    pub fn all(&self) -> impl Iterator<Item = &Spell> {
        std::iter::once(&self.signature).chain(&self.spells)
    }
}
