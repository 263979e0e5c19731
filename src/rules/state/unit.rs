//! A regiment or a character.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Company, Conditions, Deeds, Engagement, Formation, Id, Identity, Placement, Wounds};
use crate::{
    content::{Crew, FormationKind, Muster, NamedStats, Officer, Side, TroopType, is_default},
    geometry::{Face, Point, Pose},
};

/// All of a unit's components: what is spawned, and what a [`Table`](crate::rules::Table) lends. A
/// changed copy asks how things would be if the unit stood elsewhere.
#[derive(Bundle, Clone, Debug, PartialEq)]
pub struct Unit {
    pub id: Id,
    pub identity: Identity,
    pub placement: Placement,
    pub formation: Formation,
    pub company: Company,
    pub engagement: Engagement,
    pub wounds: Wounds,
    pub conditions: Conditions,
    pub deeds: Deeds,
}

impl Deref for Unit {
    type Target = Identity;

    fn deref(&self) -> &Identity {
        &self.identity
    }
}

impl DerefMut for Unit {
    fn deref_mut(&mut self) -> &mut Identity {
        &mut self.identity
    }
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
            identity: Identity {
                name: muster.name().into(),
                profile: muster.profile.clone(),
                kinds: muster.profile.kinds(),
                army: side,
                side,
                player: side,
                points: muster.points(),
                mustered: entry.models,
                general: entry.general,
                battle_standard: entry.battle_standard,
                image_of: None,
            },
            placement: Placement::undeployed(Pose::default()),
            formation: Formation {
                kind: muster.profile.formation,
                models: entry.models,
                files: entry.files.min(entry.models),
                closed_up: false,
                spacing: Default::default(),
                command: entry.command.clone(),
            },
            company: Company::default(),
            engagement: Engagement::default(),
            wounds: Wounds::default(),
            conditions: Conditions::default(),
            deeds: Deeds::default(),
        }
    }

    /// An entity as a viewer knows it, with none of its deeds.
    pub fn shown(entity: EntityRef) -> Option<Self> {
        Some(Self {
            id: *entity.get()?,
            identity: entity.get().cloned()?,
            placement: *entity.get()?,
            formation: entity.get().cloned()?,
            company: entity.get().cloned()?,
            engagement: entity.get().cloned()?,
            wounds: *entity.get()?,
            conditions: *entity.get()?,
            deeds: Deeds::default(),
        })
    }

    pub fn is_on_table(&self) -> bool {
        self.placement.whereabouts == Whereabouts::OnTable && self.formation.models > 0
    }

    pub fn is_gone(&self) -> bool {
        matches!(self.placement.whereabouts, Whereabouts::Gone(_)) || self.formation.models == 0
    }

    pub fn is_enemy_of(&self, other: &Self) -> bool {
        self.side != other.side
    }

    pub fn is_engaged(&self) -> bool {
        !self.engagement.contacts.is_empty()
    }

    /// The first enemy that it engaged, of those that it is fighting.
    pub fn foe(&self) -> Option<Id> {
        self.engagement.contacts.first().map(|contact| contact.enemy)
    }

    /// A character on its own.
    pub fn is_lone(&self) -> bool {
        self.profile.character && self.company.host.is_none()
    }

    /// FORM-SKIRMISH, CHAR-LONE.
    pub fn skirmishes(&self) -> bool {
        let lone = self.is_lone() && self.profile.troop.is_infantry_or_cavalry();
        (lone || self.formation.kind == FormationKind::Skirmish) && self.placement.lodging.is_none()
    }

    /// It moves in any direction: a skirmisher, or a character stepping out of a unit.
    pub fn roams(&self) -> bool {
        self.skirmishes() || self.company.host.is_some()
    }

    /// The formations that it can reform into.
    pub fn other_formations(&self) -> impl Iterator<Item = FormationKind> {
        let known =
            std::iter::once(&self.profile.formation).chain(&self.profile.formations).copied();
        known.filter(|&it| it != self.formation.kind && !self.profile.character)
    }

    pub fn has_flanks(&self) -> bool {
        !self.skirmishes() && self.placement.lodging.is_none()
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
        by_rank
            .filter(|&officer| {
                self.formation.command.contains(&officer)
                    || (officer == Officer::Champion && self.conditions.stand_in)
            })
            .take(self.formation.models.into())
    }

    pub fn has_officer(&self, officer: Officer) -> bool {
        self.officers().any(|held| held == officer)
    }

    /// Its champion's own line, unless a trooper stands in that place.
    pub fn champion(&self) -> Option<&NamedStats> {
        self.profile.champion.as_ref().filter(|_| !self.conditions.stand_in)
    }

    /// Its handlers who are still alive.
    pub fn handlers(&self) -> u8 {
        self.profile
            .handlers
            .as_ref()
            .map_or(0, |it| it.models.saturating_sub(self.conditions.lost_handlers))
    }

    /// Each kind of its mixed models, and how many are left. They fall in proportion.
    pub fn mixed(&self) -> impl Iterator<Item = (&Crew, u16)> {
        let (left, all) = (self.formation.models.min(self.mustered), self.mustered.max(1));
        self.profile
            .mixed
            .iter()
            .map(move |kind| (kind, (u16::from(kind.models) * left + all / 2) / all))
    }

    /// The unit and the characters in it.
    pub fn party(&self) -> impl Iterator<Item = Id> {
        std::iter::once(self.id).chain(self.company.guests.iter().map(|guest| guest.id))
    }

    /// A copy, with a change.
    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut copy = self.clone();
        change(&mut copy);
        copy
    }

    /// The unit as it would stand there.
    pub fn with_pose(&self, pose: Pose) -> Self {
        self.with(|unit| unit.placement.pose = pose)
    }

    /// The unit as it stands outside any building.
    pub fn afield(&self) -> Self {
        self.with(|unit| unit.placement.lodging = None)
    }

    pub fn with_files(&self, files: u16) -> Self {
        self.with(|unit| unit.formation.files = files)
    }

    /// The unit as it stood with more models.
    pub fn with_models(&self, models: u16) -> Self {
        self.with(|unit| unit.formation.models = models)
    }

    /// The unit as it stands to fight (FORM-SKIRMISH-FIGHT).
    pub fn ranked_up(&self) -> Self {
        self.with(|unit| unit.formation.closed_up = self.formation.kind == FormationKind::Skirmish)
    }

    /// Skirmishers have nothing to reform, unless they know another formation.
    pub fn can_reform(&self) -> bool {
        self.has_flanks()
            || (self.placement.lodging.is_none() && self.other_formations().next().is_some())
    }

    /// The unit as it would stand once a character had joined.
    pub fn joined_by(&self, character: &Self) -> Self {
        let mut joined = self.clone();
        joined.company.guests.push(Guest::of(character));
        joined
    }
}
