//! What the player should be told of an import.

use std::collections::BTreeSet;

use super::{Import, ImportedUnit};
use crate::content::{Note, Profile, warnings};

/// A note, with the units that have it.
type Shared<'a> = (Note, Vec<&'a str>);

impl Import {
    pub fn headline(&self) -> String {
        let models: u32 = self.units.iter().map(|unit| u32::from(unit.models)).sum();
        let (name, points, units) = (&self.force.name, self.force.points(), self.units.len());
        format!("{name}: {points} points, {units} units, {models} models")
    }

    /// All that the player should know, under headings. None is empty.
    pub fn summary(&self) -> Vec<(&'static str, Vec<String>)> {
        let named = |(note, units): &Shared| format!("{} ({})", note.name, units.join(", "));
        let explained = |it: &Shared| format!("{}: {}", named(it), it.0.text);
        let reminders =
            self.notes(|it| it.all_reminders().collect(), |one, other| one.name == other.name);
        let mut sections = vec![
            ("The totals differ", self.discrepancy.iter().cloned().collect()),
            ("Stand-ins, which you can change", self.stand_ins().iter().map(explained).collect()),
            (
                "Not automated, or only in part, and kept on the units' cards as reminders",
                reminders.iter().map(named).collect(),
            ),
            ("Composition warnings, which do not stop it from playing", warnings(&self.force)),
            ("About the list", self.remarks.clone()),
        ];
        sections.retain(|(_, items)| !items.is_empty());
        sections
    }

    /// Each rule or item, or part of one, that is not automated.
    pub fn reminders(&self) -> Vec<Shared<'_>> {
        self.notes(|profile| profile.all_reminders().collect(), Note::eq)
    }

    /// The names of those of one unit of the list, without its detachments'.
    pub fn reminders_of(&self, unit: &ImportedUnit) -> BTreeSet<String> {
        let fielded = self.force.units[unit.places.clone()].iter();
        fielded.flat_map(|it| it.profile.all_reminders()).map(|note| note.name).collect()
    }

    /// Each thing that was guessed or replaced.
    pub fn stand_ins(&self) -> Vec<Shared<'_>> {
        self.notes(|profile| profile.stand_ins.clone(), Note::eq)
    }

    fn notes(
        &self,
        of: fn(&Profile) -> Vec<Note>,
        same: fn(&Note, &Note) -> bool,
    ) -> Vec<Shared<'_>> {
        let mut notes: Vec<Shared> = Vec::new();
        for unit in &self.force.units {
            for note in of(&unit.profile) {
                match notes.iter_mut().find(|(other, _)| same(&note, other)) {
                    Some((_, units)) if units.contains(&unit.name()) => {}
                    Some((_, units)) => units.push(unit.name()),
                    None => notes.push((note, vec![unit.name()])),
                }
            }
        }
        notes
    }
}
