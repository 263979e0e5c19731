//! The tie between a regiment and its detachments (SR-REGIMENTAL-UNIT, SR-DETACHMENT).

use super::Table;
use crate::{
    content::{Side, Special},
    geometry::Shape,
    rules::Unit,
};

/// A detachment within this many inches of its regiment is at its side.
const CLOSE: f64 = 3.0;

impl<'a> Table<'a> {
    /// The regiment that its army list makes it a detachment of, on the table or not.
    pub fn regiment_of(&self, unit: &Unit) -> Option<&'a Unit> {
        let name = self.regiment_named_by(unit)?;
        let regiment = self.units.iter().find(|it| it.army == unit.army && *it.name == *name);
        regiment.filter(|it| it.side == unit.side && self.regiment_named_by(it).is_none())
    }

    fn regiment_named_by(&self, unit: &Unit) -> Option<&'a str> {
        // Ids count through the red list, and then the blue.
        let first = if unit.army == Side::Blue { self.scenario.red.units.len() } else { 0 };
        let nth = usize::from(unit.id.0).checked_sub(first)?;
        self.scenario.force(unit.army)?.units.get(nth)?.entry.detachment_of.as_deref()
    }

    /// On the table or not.
    pub fn detachments_of(&self, regiment: &Unit) -> impl Iterator<Item = &'a Unit> + use<'a> {
        let (table, id) = (*self, regiment.id);
        self.units.iter().filter(move |unit| table.regiment_of(unit).is_some_and(|it| it.id == id))
    }

    /// A detachment's regiment, while the two stand close together.
    pub fn regiment_beside(&self, unit: &Unit) -> Option<&'a Unit> {
        self.regiment_of(unit).filter(|it| unit.is_on_table() && it.has_beside(&unit.footprint()))
    }

    /// Those whose Leadership a detachment may use: its regiment, and the characters in that.
    pub(super) fn regimental_leaders(&self, unit: &Unit) -> impl Iterator<Item = &Unit> {
        let regiment = self.regiment_beside(unit).filter(|it| !it.conditions.fleeing);
        regiment.into_iter().flat_map(|regiment| self.lenders(regiment))
    }

    /// The rules that a detachment has from its regiment.
    pub(super) fn conferred(&self, unit: &Unit) -> Vec<Special> {
        let Some(regiment) = self.regiment_beside(unit).filter(|_| !self.lens.plain) else {
            return Vec::new();
        };
        let rules = regiment.profile.rules.iter().copied();
        rules.filter(|&rule| is_shared(rule) && self.has(regiment, rule)).collect()
    }

    pub(super) fn is_conferred(&self, unit: &Unit, rule: Special) -> bool {
        is_shared(rule) && self.conferred(unit).contains(&rule)
    }
}

fn is_shared(rule: Special) -> bool {
    use Special::{Frenzy, Hates, Hatred, ImmuneToPsychology, Stubborn};
    matches!(rule, Frenzy | Hatred | Hates(_) | ImmuneToPsychology | Stubborn)
}

impl Unit {
    /// Whether a detachment on this ground would be at its side.
    pub fn has_beside(&self, tray: &Shape) -> bool {
        self.is_on_table() && self.footprint().within(CLOSE, tray)
    }
}
