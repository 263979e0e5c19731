//! A regiment or a character.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Deeds, Id, Temper};
use crate::{
    content::{Muster, Officer, Profile, Side, is_default},
    geometry::{Face, Pose},
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub id: Id,
    pub name: Arc<str>,
    pub profile: Arc<Profile>,
    /// Whose army list it is on.
    pub army: Side,
    /// The side it fights for. Units of any other are its enemies.
    pub side: Side,
    /// Who makes its choices.
    pub player: Side,
    pub points: u32,
    /// How many models it began with.
    pub mustered: u16,
    /// Characters that have joined it are not counted.
    pub models: u16,
    pub files: u16,
    pub pose: Pose,
    pub whereabouts: Whereabouts,
    /// The wounds that one of its models has lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hurt: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub general: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Vec<Officer>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fleeing: bool,
    /// The unit that this character has joined.
    #[serde(default, skip_serializing_if = "is_default")]
    pub host: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub guests: Vec<Guest>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub contacts: Vec<Contact>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deeds: Deeds,
    #[serde(default, skip_serializing_if = "is_default")]
    pub temper: Temper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    Undeployed,
    OnTable,
    /// It pursued off the table, and will return where it left.
    InReserve,
    Gone(Fate),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Slain,
    RunDown,
    FledTheField,
    /// Removed as a casualty by magic.
    Taken,
}

/// A character in the ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guest {
    pub id: Id,
    pub base: (u16, u16),
}

/// An enemy that a unit is engaged with, and which of the unit's own sides it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    pub enemy: Id,
    pub face: Face,
}

impl Unit {
    pub(super) fn muster(id: Id, side: Side, muster: &Muster) -> Self {
        let entry = &muster.entry;
        Self {
            id,
            name: muster.name().into(),
            profile: muster.profile.clone(),
            army: side,
            side,
            player: side,
            points: muster.points(),
            mustered: entry.models,
            models: entry.models,
            files: entry.files.min(entry.models),
            pose: Pose::default(),
            whereabouts: Whereabouts::Undeployed,
            hurt: 0,
            general: entry.general,
            command: entry.command.clone(),
            fleeing: false,
            host: None,
            guests: Vec::new(),
            contacts: Vec::new(),
            deeds: Deeds::default(),
            temper: Temper::default(),
        }
    }

    pub fn is_on_table(&self) -> bool {
        self.whereabouts == Whereabouts::OnTable && self.models > 0
    }

    pub fn is_gone(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::Gone(_)) || self.models == 0
    }

    pub fn is_enemy_of(&self, other: &Self) -> bool {
        self.side != other.side
    }

    pub fn is_engaged(&self) -> bool {
        !self.contacts.is_empty()
    }

    /// A character on its own, which skirmishes (CHAR-LONE).
    pub fn is_lone(&self) -> bool {
        self.profile.character && self.host.is_none()
    }

    /// The command group that is left. The last listed here is the first to fall.
    pub fn officers(&self) -> impl Iterator<Item = Officer> {
        let by_rank = [Officer::Champion, Officer::Standard, Officer::Musician].into_iter();
        by_rank.filter(|officer| self.command.contains(officer)).take(self.models.into())
    }

    pub fn has_officer(&self, officer: Officer) -> bool {
        self.officers().any(|held| held == officer)
    }

    /// The unit and the characters in it.
    pub fn party(&self) -> impl Iterator<Item = Id> {
        std::iter::once(self.id).chain(self.guests.iter().map(|guest| guest.id))
    }

    /// The unit as it stood with more models.
    pub fn with_models(&self, models: u16) -> Self {
        Self { models, ..self.clone() }
    }

    /// The unit as it would stand once a character had joined.
    pub fn joined_by(&self, character: &Self) -> Self {
        let mut joined = self.clone();
        joined.guests.push(Guest { id: character.id, base: character.profile.base });
        joined
    }
}
