//! A read-only view of the battle. The rules, previews, odds and computer players all ask their
//! questions of it, so they cannot disagree.

mod clash;
mod conditions;
mod detachment;
mod ground;
mod influence;
mod nerve;
mod search;
mod sight;
mod stats;
mod troops;
mod weapons;

pub use clash::*;
pub use conditions::Subject;
pub use ground::*;
pub use nerve::*;
pub use search::{Cause, Influence, NearMiss, Spend};
pub use sight::*;

use super::{Feature, Id, Lasting, Legal, Status, Template, Unit, Wizard, refusal, rule};
use crate::{
    content::{Allowed, Officer, Scenario, Side},
    geometry::{Pose, Shape, Vector},
};

/// Each list is in the order of its ids.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub scenario: &'a Scenario,
    pub status: &'a Status,
    /// The undeployed and the dead too.
    pub units: &'a [Unit],
    pub wizards: &'a [Wizard],
    pub features: &'a [Feature],
    pub templates: &'a [Template],
    pub lastings: &'a [Lasting],
    pub lens: Lens<'a>,
}

impl<'a> Table<'a> {
    pub fn any_unit(&self, id: Id) -> Option<&'a Unit> {
        // The armies' own units are numbered from 0, and so need no search.
        let mustered = self.units.get(usize::from(id.0)).filter(|unit| unit.id == id);
        let search = || self.units.binary_search_by_key(&id, |unit| unit.id).ok();
        mustered.or_else(|| search().map(|nth| &self.units[nth]))
    }

    /// A unit that is on the table.
    pub fn unit(&self, id: Id) -> Option<&'a Unit> {
        self.any_unit(id).filter(|unit| unit.is_on_table())
    }

    /// A unit that an answer names.
    pub fn named(&self, id: Id) -> Legal<&'a Unit> {
        self.unit(id).ok_or(refusal(rule::TURN_SEQ, "That unit is not on the table"))
    }

    pub fn name(&self, id: Id) -> &'a str {
        self.any_unit(id).map_or("A unit", |unit| &unit.name)
    }

    pub fn wizard(&self, id: Id) -> Option<&'a Wizard> {
        self.wizards.iter().find(|wizard| wizard.id == id)
    }

    /// A wizard and their mirror images.
    pub fn selves(&self, id: Id) -> Vec<Id> {
        let real = self.any_unit(id).and_then(|unit| unit.image_of).unwrap_or(id);
        self.ids(|unit| unit.id == real || unit.image_of == Some(real))
    }

    /// A wizard on the table, or else one of their mirror images.
    pub fn presence(&self, id: Id) -> Option<&'a Unit> {
        self.unit(id).or_else(|| self.selves(id).into_iter().find_map(|id| self.unit(id)))
    }

    pub fn feature(&self, id: Id) -> Option<&'a Feature> {
        self.features.iter().find(|feature| feature.id == id)
    }

    /// A character's name, or that of a regiment's champion.
    pub fn hero_name(&self, id: Id) -> String {
        match self.any_unit(id).filter(|unit| !unit.profile.character) {
            Some(unit) => {
                let is_led = unit.formation.command.contains(&Officer::Champion)
                    || !self.can(unit, Allowed::Challenge);
                let title = unit.profile.champion.as_ref().map_or("Champion", |it| &it.name);
                let title = if is_led { title } else { "One" };
                format!("{title} of {}", unit.name)
            }
            None => self.name(id).to_owned(),
        }
    }

    pub fn lasting(&self, id: Id) -> Option<&'a Lasting> {
        self.lastings.iter().find(|lasting| lasting.id == id)
    }

    pub fn template(&self, id: Id) -> Option<&'a Template> {
        self.templates.iter().find(|template| template.id == id)
    }

    pub fn ids(&self, wanted: impl Fn(&Unit) -> bool) -> Vec<Id> {
        self.units.iter().filter(|unit| wanted(unit)).map(|unit| unit.id).collect()
    }

    /// What takes up room on the table: every unit but the characters within others.
    pub fn bodies(&self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.units.iter().filter(|unit| unit.is_on_table() && unit.company.host.is_none())
    }

    pub fn bodies_of(&self, side: Side) -> impl Iterator<Item = &'a Unit> + Clone {
        self.bodies().filter(move |unit| unit.side == side)
    }

    pub fn enemies_of(&self, side: Side) -> impl Iterator<Item = &'a Unit> + Clone {
        self.bodies().filter(move |unit| unit.side != side)
    }

    /// The unit that a character has joined; any other unit is its own.
    pub fn body<'u>(&self, unit: &'u Unit) -> &'u Unit
    where
        'a: 'u,
    {
        unit.company.host.and_then(|host| self.any_unit(host)).unwrap_or(unit)
    }

    /// A unit and its living characters.
    pub fn party<'u>(&self, unit: &'u Unit) -> impl Iterator<Item = &'u Unit> + Clone
    where
        'a: 'u,
    {
        std::iter::once(unit)
            .chain(unit.company.guests.iter().filter_map(|guest| self.unit(guest.id)))
    }

    /// The same, less any characters who have retired and so lend nothing.
    pub fn lenders<'u>(&self, unit: &'u Unit) -> impl Iterator<Item = &'u Unit> + Clone
    where
        'a: 'u,
    {
        self.party(unit).filter(|member| self.lends(member))
    }

    /// Whether others have the good of its Leadership and its rules.
    pub fn lends(&self, unit: &Unit) -> bool {
        !self.is_retired(unit)
            || (unit.conditions.retired && self.plainly().can(unit, Allowed::LendFromTheRear))
    }

    /// A character at the rear of its unit, who has refused a challenge or for whom there is no
    /// room further forward (CHAR-RETIRED).
    pub fn is_retired(&self, character: &Unit) -> bool {
        character.company.host.is_some()
            && (character.conditions.hides_from.is_some()
                || character.conditions.retired
                || self.body(character).crowds_out(character.id))
    }

    pub fn nearest<'u>(unit: &Unit, others: impl Iterator<Item = &'u Unit>) -> Option<&'u Unit> {
        let footprint = unit.footprint();
        let gaps = others.map(|other| (footprint.gap(&other.footprint()), other));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
    }

    /// The playing surface.
    pub fn bounds(&self) -> Shape {
        Shape::rounded(Pose::default(), Vector::from(self.scenario.terms.table), 0.0)
    }
}
