//! The referee's clicks and drags, which can pick up any unit, feature or template.

use super::{Drag, InputState, Nudge, character_at};
use crate::{
    geometry::{Shape, Vector},
    rules::{Answer, Battle, Id, Table, referee::Act},
};

impl InputState {
    pub fn is_refereeing(&self) -> bool {
        self.refereeing
    }

    pub fn toggle_refereeing(&mut self) {
        self.refereeing ^= true;
        self.clear();
    }

    pub fn act(&self) -> Option<&Act> {
        if let Some(Answer::Referee(act)) = &self.draft { Some(act) } else { None }
    }

    /// Moves the drafted piece to a bare spot, or else selects the piece there.
    pub(super) fn click_as_referee(&mut self, battle: &Battle, spot: Vector) {
        let table = battle.table();
        match (self.hovered, self.ghost(battle)) {
            (Some(unit), _) => {
                let character =
                    character_at(&table, unit, spot).filter(|_| self.selected == Some(unit));
                self.select(battle, character.unwrap_or(unit));
            }
            (None, Some(ghost)) if self.draft.is_some() => {
                self.move_ghost(battle, spot + ghost.front_from_centre())
            }
            _ if self.shift_piece(spot) => {}
            _ => (self.selected, self.draft) = (ground_piece(&table, spot), None),
        }
    }

    pub(super) fn grab_as_referee(&mut self, battle: &Battle, spot: Vector) -> Option<Drag> {
        let table = battle.table();
        if let Some(Act::Terrain { terrain, .. }) = self.act().filter(|_| self.hovered.is_none())
            && terrain.shape().gap_to(spot) < 0.3
        {
            return Some(Drag::Aim(terrain.at.vector() - spot));
        }
        let id = self.hovered.or(ground_piece(&table, spot))?;
        self.select(battle, id);
        if let Some(unit) = table.unit(id) {
            self.draft = Some(Answer::Referee(Act::Place {
                unit: id,
                pose: unit.placement.pose,
                files: unit.frontage(),
            }));
            return Some(Drag::Body(unit.placement.pose.at.vector() - spot));
        }
        self.lift(&table).map(|centre| Drag::Aim(centre - spot))
    }

    /// Drafts the selected feature or template where it stands, and returns its centre.
    fn lift(&mut self, table: &Table) -> Option<Vector> {
        let id = self.selected?;
        let (act, centre) = match table.feature(id) {
            Some(feature) => (
                Act::Terrain { replaces: Some(id), terrain: feature.terrain.clone() },
                feature.terrain.at.vector(),
            ),
            None => {
                let centre = table.template(id)?.form.centre();
                (Act::MoveTemplate { effect: id, to: centre.into() }, centre)
            }
        };
        self.draft = Some(Answer::Referee(act));
        Some(centre)
    }

    /// Returns whether the draft is a feature or a template.
    pub(super) fn shift_piece(&mut self, spot: Vector) -> bool {
        match &mut self.draft {
            Some(Answer::Referee(Act::Terrain { terrain, .. })) => terrain.at = spot.into(),
            Some(Answer::Referee(Act::MoveTemplate { to, .. })) => *to = spot.into(),
            _ => return false,
        }
        true
    }

    pub(super) fn nudge_feature(&mut self, battle: &Battle, nudge: Nudge) {
        if self.draft.is_none() {
            self.lift(&battle.table());
        }
        let Some(Answer::Referee(Act::Terrain { terrain, .. })) = &mut self.draft else { return };
        match nudge {
            Nudge::Wheel(degrees) => terrain.facing = terrain.facing.turned(degrees),
            Nudge::Ahead(inches) => {
                terrain.at = (terrain.at.vector() + terrain.facing.forward() * inches).into()
            }
            _ => {}
        }
    }
}

/// The template at a spot, or else the smallest feature there.
fn ground_piece(table: &Table, spot: Vector) -> Option<Id> {
    let pointer = Shape::disc(spot, 0.6);
    let template = table.templates.iter().find(|it| it.form.touches(&pointer)).map(|it| it.id);
    let features = table.features.iter().filter(|it| it.terrain.shape().touches(&pointer));
    let smallest = features.min_by_key(|it| (it.terrain.size.0 * it.terrain.size.1) as u32);
    template.or(smallest.map(|it| it.id))
}
