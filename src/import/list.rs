//! What a list says, whatever its format.

use super::stat_line::StatLine;
use crate::content::{Section, TroopType};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
pub enum Format {
    #[default]
    #[strum(to_string = "Old World Builder JSON")]
    BuilderJson,
    #[strum(to_string = "Old World Builder's text")]
    BuilderText,
    #[strum(to_string = "New Recruit's text")]
    RosterText,
    #[strum(to_string = "Battle Builder's text")]
    BattleBuilderText,
    #[strum(to_string = "tournament text")]
    TournamentText,
    #[strum(to_string = "New Recruit JSON")]
    RosterJson,
    #[strum(to_string = "a BattleScribe roster")]
    RosterXml,
}

impl Format {
    /// Nothing marks which of a unit's options is its mount, its lore or its champion.
    pub(super) fn is_text(self) -> bool {
        !self.is_a_roster() && self != Self::BuilderJson
    }

    /// It has each unit whole, with its own stat lines.
    pub(super) fn is_a_roster(self) -> bool {
        matches!(self, Self::RosterJson | Self::RosterXml)
    }

    pub(super) fn is_the_builders(self) -> bool {
        matches!(self, Self::BuilderJson | Self::BuilderText)
    }

    pub(super) fn omits_standard_gear(self) -> bool {
        self.is_text() && self != Self::BuilderText
    }
}

#[derive(Debug, Default)]
pub struct List {
    pub format: Format,
    pub name: String,
    /// With the name of any variant of it, after a comma.
    pub faction: String,
    /// It is not in English.
    pub is_foreign: bool,
    pub limit: Option<u32>,
    /// What the list says that it spends.
    pub total: Option<u32>,
    pub units: Vec<ListedUnit>,
    /// What the player should know of how it was read.
    pub remarks: Vec<String>,
}

/// A unit, a detachment or a mount.
#[derive(Clone, Debug, Default)]
pub struct ListedUnit {
    /// The catalogue's, which may have a `{tag}`.
    pub name: String,
    /// The player's.
    pub nickname: Option<String>,
    /// Its own, if it is an ally.
    pub faction: Option<String>,
    pub section: Option<Section>,
    /// None if the list does not say.
    pub character: Option<bool>,
    /// None if the list gives no count, as for a single model.
    pub models: Option<u32>,
    /// Without its detachments, where the list prices those apart.
    pub points: u32,
    pub troop: Option<TroopType>,
    pub base: Option<(u16, u16)>,
    pub lines: Vec<StatLine>,
    pub choices: Vec<Choice>,
    /// Its level as a wizard, unless a choice gives another.
    pub level: u8,
    pub mount: Option<Box<Self>>,
    pub detachments: Vec<Self>,
}

/// Something that a unit has.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub name: String,
    pub role: Role,
    /// What the list says that it does.
    pub text: String,
    /// How many there are, or how many models have it.
    pub count: Option<u32>,
    pub parts: Vec<Self>,
}

/// Where a list puts a choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Equipment or an upgrade; in a text list, anything but a special rule.
    #[default]
    Option,
    Rule,
    Command,
    Item,
    Lore,
    Note,
    /// Some of the unit's models, whose parts are what they have.
    Models,
    /// A crew or a beast, which shares a base with those.
    Aboard,
    /// The name of a detachment, whose parts are its rules.
    Detached,
}

impl Choice {
    pub fn new(role: Role, name: &str) -> Self {
        Self { name: name.to_owned(), role, ..Self::default() }
    }

    pub fn option(name: &str) -> Self {
        Self::new(Role::Option, name)
    }

    /// Itself and all its parts, however deep.
    pub fn with_parts(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts.iter().flat_map(Self::with_parts)).collect()
    }
}

impl ListedUnit {
    pub fn size(&self) -> u32 {
        self.models.unwrap_or(1).max(1)
    }

    pub fn every_choice(&self) -> impl Iterator<Item = &Choice> {
        self.choices.iter().flat_map(Choice::with_parts)
    }
}
