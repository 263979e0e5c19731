//! The pieces other than units: wizards' powers, terrain, templates and lasting effects.

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use super::Id;
use crate::{
    content::{Change, Going, RuleId, Side, Terrain, Until, Wind, is_default},
    geometry::{Point, Shape, Vector},
};

/// Shares its entity and its id with the wizard's [`Unit`](super::Unit).
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wizard {
    pub id: Id,
    pub level: u8,
    /// A key of the scenario's lores.
    pub lore: String,
    pub spells: Vec<RuleId>,
    /// Channelling Points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub efforts: Efforts,
}

/// What a wizard has done this turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Efforts {
    pub steered: bool,
    pub channelled: bool,
    pub attempted: Vec<RuleId>,
    /// The spell being cast has been countered.
    pub foiled: bool,
    /// The table rolls that the current miscast has made.
    pub miscast_rolls: u8,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub id: Id,
    pub terrain: Terrain,
}

/// The ground that a lasting effect covers. It shares that effect's entity and id.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Template {
    pub id: Id,
    pub form: Form,
    pub going: Going,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Disc { centre: Point, diameter: f64 },
    Line { from: Point, to: Point },
}

impl Form {
    const LINE_THICKNESS: f64 = 0.4;

    /// A line of this length through `centre`, square to the way that `across` points.
    pub fn line_across(centre: Vector, across: Vector, length: f64) -> Self {
        let half = across.normalize_or(Vector::Y).perp() * length / 2.0;
        Self::Line { from: (centre - half).into(), to: (centre + half).into() }
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::Disc { centre, diameter } => Shape::disc(centre.vector(), diameter),
            Self::Line { from, to } => {
                Shape::line(from.vector(), to.vector(), Self::LINE_THICKNESS)
            }
        }
    }

    pub fn shifted(self, by: Vector) -> Self {
        let shift = |point: Point| Point::from(point.vector() + by);
        match self {
            Self::Disc { centre, diameter } => Self::Disc { centre: shift(centre), diameter },
            Self::Line { from, to } => Self::Line { from: shift(from), to: shift(to) },
        }
    }
}

/// A spell or miscast that is still at work.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lasting {
    pub id: Id,
    pub source: Source,
    pub on: Bearers,
    pub changes: Vec<Change>,
    pub until: Until,
    /// The player turn in which it began.
    pub since: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bearers {
    Units(Vec<Id>),
    Everyone,
    /// Its template.
    Ground,
}

/// The spell or miscast that an effect comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub rule: RuleId,
    pub name: String,
    pub text: String,
    pub wizard: Id,
    pub side: Side,
    pub wind: Wind,
    /// A miscast has none.
    pub casting: Option<Casting>,
}

/// The terms on which a spell was cast, kept for those who would counter it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Casting {
    pub tier: u8,
    /// The casting number.
    pub value: u8,
    /// All that was added to the dice.
    pub bonus: i16,
}
