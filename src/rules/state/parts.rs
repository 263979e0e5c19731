//! The components that a unit is made of, apart from its conditions and its deeds.

use std::sync::Arc;

use bevy_ecs::{prelude::*, query::QueryData};

use super::{Conditions, Contact, Deeds, Guest, Id, Lodging, Unit, Whereabouts};
use crate::{
    content::{FormationKind, Officer, Profile, ProfileKinds, Side},
    geometry::Pose,
};

/// What it is and whose, which never changes.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(immutable)]
pub struct Identity {
    pub name: Arc<str>,
    pub profile: Arc<Profile>,
    /// Its profile's, found once.
    pub kinds: ProfileKinds,
    /// Whose army list it is on.
    pub army: Side,
    /// The side it fights for. Units of any other are its enemies.
    pub side: Side,
    /// Who makes its choices.
    pub player: Side,
    pub points: u32,
    /// How many models it began with.
    pub mustered: u16,
    pub general: bool,
    pub battle_standard: bool,
    /// The wizard whose mirror image it is.
    pub image_of: Option<Id>,
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub pose: Pose,
    pub whereabouts: Whereabouts,
    pub lodging: Option<Lodging>,
}

/// Its models, and how they stand.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Formation {
    pub kind: FormationKind,
    /// Characters that have joined it are not counted.
    pub models: u16,
    pub files: u16,
    /// Skirmishers that have ranked up to fight.
    pub closed_up: bool,
    pub spacing: Spacing,
    pub command: Vec<Officer>,
}

/// How skirmishers stand when they have not ranked up (FORM-SKIRMISH).
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    strum::Display,
    strum::EnumIter,
)]
pub enum Spacing {
    Huddled,
    #[default]
    Loose,
    /// As far apart as they may be.
    Wide,
    /// Wide, with every other rank in the gaps of the one before.
    Staggered,
}

/// The unit that a character has joined, or the characters that have joined a unit.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Company {
    pub host: Option<Id>,
    pub guests: Vec<Guest>,
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Engagement {
    pub contacts: Vec<Contact>,
}

/// The wounds that its living models have lost.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Wounds {
    /// One of its troopers'.
    pub hurt: u8,
    pub champion_hurt: u8,
    /// A war machine's, apart from its crew.
    pub dented: u8,
}

impl Placement {
    pub fn on_table(pose: Pose) -> Self {
        Self { pose, whereabouts: Whereabouts::OnTable, lodging: None }
    }

    pub fn undeployed(pose: Pose) -> Self {
        Self { pose, whereabouts: Whereabouts::Undeployed, lodging: None }
    }
}

/// A component of a unit that can change.
pub trait Part: Component + Clone {
    fn of_copy(unit: &mut Unit) -> &mut Self;
    fn of_entity<'w>(unit: PartsItem<'w, '_>) -> Mut<'w, Self>;
}

macro_rules! parts {
    ($($field:ident: $part:ty,)*) => {
        #[derive(QueryData)]
        #[query_data(mutable)]
        pub struct Parts {
            $($field: &'static mut $part,)*
        }

        $(impl Part for $part {
            fn of_copy(unit: &mut Unit) -> &mut Self {
                &mut unit.$field
            }

            fn of_entity<'w>(unit: PartsItem<'w, '_>) -> Mut<'w, Self> {
                unit.$field
            }
        })*
    };
}

parts! {
    placement: Placement,
    formation: Formation,
    company: Company,
    engagement: Engagement,
    wounds: Wounds,
    conditions: Conditions,
    deeds: Deeds,
}
