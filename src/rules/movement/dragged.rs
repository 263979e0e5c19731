//! Models that infantry haul (SR-DRAGGED-ALONG).

use crate::{
    content::{Category, Special, Stat},
    rules::{Table, Unit},
};

const ARMS_LENGTH: f64 = 1.0;
const FEWEST_HAULERS: u16 = 10;

impl Table<'_> {
    /// The Movement of the fastest unit that could haul a model from where it stands, or else 0.
    pub(in crate::rules) fn hauled_at(&self, model: &Unit) -> u8 {
        if !(model.profile.rules.contains(&Special::DraggedAlong) && model.is_on_table()) {
            return 0;
        }
        let base = model.footprint();
        let haulers = self.bodies_of(model.side).filter(|unit| {
            unit.id != model.id
                && unit.profile.troop.category() == Category::Infantry
                && !unit.conditions.fleeing
                && self.party(unit).map(|it| it.formation.models).sum::<u16>() >= FEWEST_HAULERS
                && unit.footprint().within(ARMS_LENGTH, &base)
        });
        let paces = haulers.filter_map(|it| self.party(it).map(|it| self.stat(it, Stat::M)).min());
        paces.max().unwrap_or(0)
    }
}
