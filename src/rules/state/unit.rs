//! A regiment or a character.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Conditions, Deeds, Id};
use crate::{
    content::{FormationKind, Muster, Officer, Profile, Side, TroopType, is_default},
    geometry::{Face, Point, Pose},
};

#[derive(Component, Clone, Debug, PartialEq)]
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
    pub hurt: u8,
    pub champion_hurt: u8,
    /// The wounds that a war machine has lost, apart from its crew.
    pub dented: u8,
    pub formation: FormationKind,
    /// Skirmishers that have ranked up to fight.
    pub closed_up: bool,
    pub lodging: Option<Lodging>,
    /// The wizard whose mirror image it is.
    pub image_of: Option<Id>,
    pub battle_standard: bool,
    pub general: bool,
    pub command: Vec<Officer>,
    pub fleeing: bool,
    /// The unit that this character has joined.
    pub host: Option<Id>,
    pub guests: Vec<Guest>,
    pub contacts: Vec<Contact>,
    pub deeds: Deeds,
    pub conditions: Conditions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    Undeployed,
    OnTable,
    /// It left the table, and will return where it left.
    InReserve,
    /// It deploys after everything else.
    Scouting,
    InAmbush,
    /// It enters at an edge of its player's choice.
    Arriving,
    /// A wizard for whom mirror images stand.
    Mirrored,
    Gone(Fate),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Slain,
    RunDown,
    FledTheField,
    /// Removed as a casualty by magic.
    Taken,
    /// A mirror image that was not the real one.
    Vanished,
    /// By the referee.
    Removed,
    /// There was nowhere to deploy it.
    NoRoom,
}

/// A character in the ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guest {
    pub id: Id,
    pub base: (u16, u16),
    /// The side of the unit on which it stands.
    pub station: Face,
    /// The place that it has chosen in the front rank, in files to the right of the middle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub file: Option<i16>,
}

impl Guest {
    pub fn of(character: &Unit) -> Self {
        Self { id: character.id, base: character.profile.base, station: Face::Front, file: None }
    }
}

/// The building that a unit holds, whose walls are its footprint (TERR-BUILDING).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lodging {
    pub building: Id,
    pub size: Point,
}

/// An enemy that a unit is engaged with, and which of the unit's own sides it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    pub enemy: Id,
    pub face: Face,
}

impl Unit {
    pub fn muster(id: Id, side: Side, muster: &Muster) -> Self {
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
            champion_hurt: 0,
            dented: 0,
            formation: muster.profile.formation,
            closed_up: false,
            lodging: None,
            image_of: None,
            battle_standard: entry.battle_standard,
            general: entry.general,
            command: entry.command.clone(),
            fleeing: false,
            host: None,
            guests: Vec::new(),
            contacts: Vec::new(),
            deeds: Deeds::default(),
            conditions: Conditions::default(),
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

    /// The first enemy that it engaged, of those that it is fighting.
    pub fn foe(&self) -> Option<Id> {
        self.contacts.first().map(|contact| contact.enemy)
    }

    /// A character on its own.
    pub fn is_lone(&self) -> bool {
        self.profile.character && self.host.is_none()
    }

    /// FORM-SKIRMISH, CHAR-LONE.
    pub fn skirmishes(&self) -> bool {
        let lone = self.is_lone() && self.profile.troop.is_infantry_or_cavalry();
        (lone || self.formation == FormationKind::Skirmish) && self.lodging.is_none()
    }

    /// It moves in any direction: a skirmisher, or a character stepping out of a unit.
    pub fn roams(&self) -> bool {
        self.skirmishes() || self.host.is_some()
    }

    /// The formations that it can reform into.
    pub fn other_formations(&self) -> impl Iterator<Item = FormationKind> {
        let known =
            std::iter::once(&self.profile.formation).chain(&self.profile.formations).copied();
        known.filter(|&it| it != self.formation && !self.profile.character)
    }

    pub fn has_flanks(&self) -> bool {
        !self.skirmishes() && self.lodging.is_none()
    }

    pub fn is_war_machine(&self) -> bool {
        self.profile.troop == TroopType::WarMachine
    }

    /// Its name is that of one model, not of several.
    pub fn is_singular(&self) -> bool {
        self.mustered == 1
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

    /// The unit as it stands to fight (FORM-SKIRMISH-FIGHT).
    pub fn ranked_up(&self) -> Self {
        Self { closed_up: self.formation == FormationKind::Skirmish, ..self.clone() }
    }

    /// The unit as it stood with more models.
    pub fn with_models(&self, models: u16) -> Self {
        Self { models, ..self.clone() }
    }

    /// Skirmishers have nothing to reform, unless they know another formation.
    pub fn can_reform(&self) -> bool {
        self.has_flanks() || (self.lodging.is_none() && self.other_formations().next().is_some())
    }

    /// The unit as it would stand once a character had joined.
    pub fn joined_by(&self, character: &Self) -> Self {
        let mut joined = self.clone();
        joined.guests.push(Guest::of(character));
        joined
    }
}
