//! Books of profiles, and the armies picked from them.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Ability, Caster, Item, Livery, Mount, Profile, RuleId, is_default};
use crate::geometry::Pose;

/// What each member of a command group costs.
const COMMAND_POINTS: u32 = 6;
const BATTLE_STANDARD_POINTS: u32 = 25;

/// By their ids.
pub type Abilities = BTreeMap<String, Arc<Ability>>;

/// The profiles that a people can field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Book {
    #[serde(deserialize_with = "super::version::<{ super::VERSION }, _>")]
    pub version: u32,
    pub name: String,
    pub livery: Livery,
    pub profiles: BTreeMap<String, Arc<Profile>>,
    /// What its characters can ride.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mounts: BTreeMap<String, Mount>,
    /// Its own magic items, besides the common ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: BTreeMap<String, Item>,
    /// Those that its profiles, its mounts and its armies can name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Abilities,
}

/// An army list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    #[serde(deserialize_with = "super::version::<{ super::VERSION }, _>")]
    pub version: u32,
    pub name: String,
    /// A built-in book's id, or a path from this file's folder.
    #[serde(default, skip_serializing_if = "is_default")]
    pub book: Option<String>,
    /// Those whose items and abilities it can name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub factions: Vec<String>,
    /// Replaces the book's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub livery: Option<Livery>,
    /// The points agreed for the battle (ARMY-PERCENT).
    #[serde(default, skip_serializing_if = "is_default")]
    pub limit: Option<u32>,
    pub units: Vec<Entry>,
    /// Its own, besides or instead of its book's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub profiles: BTreeMap<String, Arc<Profile>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Abilities,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
pub enum Officer {
    Champion,
    Standard,
    Musician,
}

/// One unit or character of an army list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// A key of the book's profiles.
    pub profile: String,
    /// By default, the profile's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default = "one")]
    pub models: u16,
    /// What the whole unit costs, if not the sum of its parts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Option<u32>,
    /// The frontage it deploys with.
    #[serde(default = "five")]
    pub files: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Vec<Officer>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub general: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub battle_standard: bool,
    /// The name of the regiment that it is a detachment of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub detachment_of: Option<String>,
    /// A key of the book's mounts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mount: Option<String>,
    /// Keys of the book's items, or of the common ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<String>,
    /// Keys of the army's abilities, the book's or the common ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<String>,
    /// A wizard's lore: a built-in id, or a path from this file's folder.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lore: Option<String>,
    /// Another that some of its spells are rolled on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_lore: Option<SecondLore>,
    /// Spells that a wizard knows instead of generating them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<RuleId>,
    /// What it is under the systems of magic other than the Winds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caster: Caster,
}

/// WIND-TWO-LORES.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecondLore {
    pub lore: String,
    /// How many of the wizard's spells come from it.
    pub spells: u8,
}

impl Entry {
    pub const MOST_POINTS: u32 = 30_000;
}

fn one() -> u16 {
    1
}

fn five() -> u16 {
    5
}

/// Where a scenario's ready deployment puts a unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Post {
    At(Pose),
    /// A character in the unit of this name.
    With(String),
    /// Ambushers, who wait off the table.
    InAmbush,
}

/// An entry with its profile looked up, and its mount and items added to that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Muster {
    pub entry: Entry,
    pub profile: Arc<Profile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub post: Option<Post>,
}

impl Muster {
    pub fn name(&self) -> &str {
        self.entry.name.as_ref().unwrap_or(&self.profile.name)
    }

    pub fn points(&self) -> u32 {
        self.entry.points.unwrap_or_else(|| self.sum_of_parts())
    }

    pub fn sum_of_parts(&self) -> u32 {
        u32::from(self.profile.points) * u32::from(self.entry.models)
            + COMMAND_POINTS * self.entry.command.len() as u32
            + BATTLE_STANDARD_POINTS * u32::from(self.entry.battle_standard)
            + self.profile.items.iter().map(|item| u32::from(item.points)).sum::<u32>()
            + self.profile.abilities().map(|ability| u32::from(ability.points)).sum::<u32>()
    }
}

/// An army with everything that it refers to looked up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    pub name: String,
    pub livery: Livery,
    #[serde(default, skip_serializing_if = "is_default")]
    pub limit: Option<u32>,
    pub units: Vec<Muster>,
}

impl Force {
    pub fn points(&self) -> u32 {
        self.units.iter().map(Muster::points).sum()
    }
}
