//! Abilities: special rules written as data, in the vocabulary that items and spells share.

mod allowed;
mod binding;
mod condition;
mod kinds;
mod pruning;
mod rolling;
mod trigger;
mod universal;
mod wording;

use std::{fmt, sync::Arc};

pub use allowed::Allowed;
pub use binding::{Binding, Loan, Pick, Picking};
pub use condition::*;
pub use kinds::{Kinds, ProfileKinds};
pub use pruning::Names;
pub use rolling::*;
use serde::{Deserialize, Deserializer, Serialize, de};
pub use trigger::*;
pub use wording::sentences;

use super::{Change, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    /// Flavour. What it does is put into words from `does`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// What it adds to the cost of a whole unit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: u16,
    pub does: Vec<Change>,
}

/// An ability as a profile lists it. Mustering writes out those that are only named.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Borne {
    Named(String),
    Written(Arc<Ability>),
}

impl Borne {
    pub fn written(&self) -> Option<&Ability> {
        if let Self::Written(ability) = self { Some(ability) } else { None }
    }
}

impl From<Ability> for Borne {
    fn from(ability: Ability) -> Self {
        Self::Written(Arc::new(ability))
    }
}

/// A derived `untagged` would lose the place and the cause of a mistake within the ability.
impl<'de> Deserialize<'de> for Borne {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Borne;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an ability's id in quotes, or `(name: ..., does: [...])`")
            }

            fn visit_str<E>(self, id: &str) -> Result<Borne, E> {
                Ok(Borne::Named(id.to_owned()))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, fields: A) -> Result<Borne, A::Error> {
                Ability::deserialize(de::value::MapAccessDeserializer::new(fields)).map(Borne::from)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

/// The units that a bearer's ability reaches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum Scope {
    /// The bearer, the unit that it has joined, and the characters in that.
    Unit,
    /// Its own unit is among them.
    Friends(Radius),
    Enemies(Radius),
    Everyone(Radius),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum Radius {
    /// In base contact.
    Touching,
    Within(f64),
    /// The same, but a character in a unit is measured to by itself.
    ModelWithin(f64),
    CommandRange,
    Anywhere,
}

/// What `Cannot` forbids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Forbidden {
    /// As a charge reaction.
    Flee,
    StandAndShoot,
    CounterCharge,
    /// Or overrun.
    Pursue,
    Restrain,
    IssueChallenge,
    RefuseChallenge,
    HeedGeneral,
    HeedBattleStandard,
    LendLeadership,
    /// It may still lend it to others, as their general.
    LeadItsUnit,
    /// Difficult terrain is dangerous to it.
    KeepFooting,
    ClaimRanks,
    /// It must issue a challenge if it can.
    KeepSilent,
    /// By enemy shots and spells.
    BeTargeted,
}

/// The penalties to shooting that `Ignores` lifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Penalty {
    LongRange,
    Cover,
    Moving,
    StandAndShoot,
    MultipleShots,
    Skirmishers,
}
