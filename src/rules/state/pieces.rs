//! The pieces other than units: wizards' powers, terrain, templates and lasting effects.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Form, Id, Thrown};
use crate::content::{
    Change, Effect, Going, Moment, Muster, RuleId, Side, Terrain, Until, Veil, Wind, is_default,
};
use crate::rules::rule;

/// Shares its entity and its id with the wizard's [`Unit`](super::Unit).
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Wizard {
    pub id: Id,
    /// The bearer of a bound spell who is no wizard has level 0.
    pub level: u8,
    /// A key of the scenario's lores.
    pub lore: String,
    pub spells: Vec<RuleId>,
    /// Channelling Points.
    pub points: u8,
    pub wells: Vec<Well>,
    pub efforts: Efforts,
    /// The spell that must be attempted in every turn, while the wizard is compelled.
    pub compulsion: Option<Formula>,
}

impl Wizard {
    pub fn muster(id: Id, muster: &Muster) -> Option<Self> {
        let (profile, entry) = (&muster.profile, &muster.entry);
        let bears = profile.has_a_bound_spell();
        Some(Self {
            id,
            level: profile.wizard.filter(|_| entry.lore.is_some()).or(bears.then_some(0))?,
            lore: entry.lore.clone().unwrap_or_default(),
            spells: entry.spells.clone(),
            points: 0,
            wells: Vec::new(),
            efforts: Efforts::default(),
            compulsion: None,
        })
    }

    /// An entity as a viewer knows it, with none of its efforts.
    pub fn shown(entity: EntityRef) -> Option<Self> {
        Some(Self { efforts: Efforts::default(), ..entity.get().cloned()? })
    }

    /// The points that it can spend on a spell of these winds.
    pub fn points_for(&self, winds: &[Wind]) -> u8 {
        let wells = self.wells.iter().filter(|well| well.feeds(winds));
        wells.fold(self.points, |sum, well| sum.saturating_add(well.points))
    }
}

/// The points drawn from one nexus, which pay only for spells of its winds (WIND-NEXUS).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Well {
    pub name: String,
    pub winds: Vec<Wind>,
    pub points: u8,
}

impl Well {
    pub fn feeds(&self, winds: &[Wind]) -> bool {
        self.winds.iter().any(|wind| winds.contains(wind))
    }
}

/// A spell in one of its tiers and aspects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Formula {
    pub spell: RuleId,
    pub tier: u8,
    pub aspect: u8,
}

/// What a wizard has done this turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Efforts {
    pub steered: bool,
    pub channelled: bool,
    pub attempted: Vec<RuleId>,
    /// The spell being cast has been countered.
    pub foiled: bool,
    /// The table rolls that the current miscast has made.
    pub miscast_rolls: u8,
    pub lesser_rolls: u8,
    pub summoned: u8,
    /// The target that a counterspell has given the spell being cast.
    pub redirected: Option<Id>,
    /// The wizard who has read a Scroll of Transmogrification against that spell.
    pub hexed_by: Option<Id>,
    /// The printed casting number of the last spell attempted (POOL-A-4).
    pub last_value: u8,
    /// The spells that the army may not repeat (POOL-ET-RECAST).
    pub barred: Vec<RuleId>,
    /// The wizard has no dispel left (CURSE-DISPEL, MAGIC-DISPEL).
    pub dispelled: bool,
    /// Each conveyance that has taken effect, and its target (MAGIC-CONVEYANCE).
    pub conveyed: Vec<(RuleId, Id)>,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub veil: Veil,
}

/// A spell, miscast or ability that is still at work.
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
    /// The effect that caused it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<Id>,
}

impl Lasting {
    /// The units that it names.
    pub fn units(&self) -> &[Id] {
        if let Bearers::Units(units) = &self.on { units } else { &[] }
    }

    /// What it does at a moment.
    pub fn acts_at(&self, moment: Moment) -> impl Iterator<Item = &[Effect]> {
        self.changes.iter().filter_map(move |change| match change {
            Change::On(at, effects) if *at == moment => Some(&effects[..]),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bearers {
    Units(Vec<Id>),
    Everyone,
    /// Every unit within this distance of the wizard, wherever that is.
    Around(f64),
    /// Its template.
    Ground,
}

/// The spell, miscast or ability that an effect comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub rule: RuleId,
    pub name: String,
    pub text: String,
    /// Or the ability's bearer.
    pub wizard: Id,
    pub side: Side,
    pub wind: Wind,
    /// A miscast has none.
    pub casting: Option<Casting>,
}

impl Source {
    pub fn is_an_ability(&self) -> bool {
        self.rule == rule::ABILITY_USE
    }

    /// Whether this is its name, with or without that of the mode or the row that was taken.
    pub fn is_called(&self, name: &str) -> bool {
        let own = &self.name;
        let mut names = own.match_indices(" (").map(|(end, _)| &own[..end]).chain([&own[..]]);
        names.any(|own| own.eq_ignore_ascii_case(name))
    }

    /// It is the same spell, or the same ability.
    pub fn is_like(&self, other: &Self) -> bool {
        self.rule == other.rule && (!self.is_an_ability() || self.name == other.name)
    }

    /// It can take a characteristic to 0 or past 10, as no spell or ability can (WIND-STACK).
    pub fn is_boundless(&self) -> bool {
        self.casting.is_none() && !self.is_an_ability()
    }
}

/// The terms on which a spell was cast, kept for those who would counter it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Casting {
    pub tier: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aspect: u8,
    /// The casting number.
    pub value: u8,
    /// All that was added to the dice.
    pub bonus: i16,
    /// It came from an item, so doubles mean nothing (WIND-BOUND).
    #[serde(default, skip_serializing_if = "is_default")]
    pub bound: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub thrown: Thrown,
    /// The points of Magic Rating that it had to spare (RATE-GROWTH).
    #[serde(default, skip_serializing_if = "is_default")]
    pub growth: u8,
}
