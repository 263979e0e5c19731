//! The ghost: where the selected unit would stand, and the handles and keys that move it.

use super::InputState;
use crate::{
    geometry::{Facing, Pose, Shape, Vector},
    rules::{
        Answer, Battle, Id, Spacing, Unit,
        movement::{Mover, Route},
        referee::Act,
    },
};

pub struct Ghost {
    /// As it would stand.
    pub unit: Unit,
    pub route: Option<Route>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nudge {
    /// In inches; backwards if negative.
    Ahead(f64),
    /// In inches to the right.
    Aside(f64),
    /// In degrees to the right.
    Wheel(f64),
    /// In quarter turns to the right.
    Turn(i8),
    Files(i16),
    Reform,
    /// To the widest front that makes a marching column.
    Column,
    Spread(Spacing),
}

impl Ghost {
    pub fn standing(unit: &Unit, pose: Pose, files: u16) -> Self {
        let unit = unit.afield().with(|it| (it.placement.pose, it.formation.files) = (pose, files));
        Self { unit, route: None }
    }

    pub fn footprint(&self) -> Shape {
        self.unit.footprint()
    }

    /// Just off the left and right front corners.
    pub fn handles(&self) -> [Vector; 2] {
        let out = self.unit.size().x / 2.0 + 0.4;
        [-out, out].map(|x| self.unit.placement.pose.spot(Vector::new(x, 0.4)))
    }

    pub(super) fn front_from_centre(&self) -> Vector {
        self.unit.placement.pose.at.vector() - self.unit.centre()
    }

    /// Its pose and files after a nudge, were nothing in the way.
    pub(super) fn nudged(&self, nudge: Nudge) -> (Pose, u16) {
        let (unit, files) = (&self.unit, self.unit.frontage());
        match nudge {
            Nudge::Ahead(inches) => (unit.placement.pose.advanced(inches), files),
            Nudge::Aside(inches) => {
                (unit.placement.pose.shifted(unit.placement.pose.facing.right() * inches), files)
            }
            Nudge::Wheel(degrees) => (unit.pivoted(degrees), files),
            Nudge::Turn(quarters) => (unit.pivoted(f64::from(quarters) * 90.0), files),
            Nudge::Files(by) => {
                (unit.placement.pose, files.saturating_add_signed(by).clamp(1, unit.slots()))
            }
            Nudge::Reform | Nudge::Spread(_) => (unit.placement.pose, files),
            Nudge::Column => (unit.placement.pose, (unit.slots() - 1).isqrt().max(1)),
        }
    }
}

impl InputState {
    /// With no draft, a unit that can move is its own ghost.
    pub fn ghost(&self, battle: &Battle) -> Option<Ghost> {
        self.ghost_of(battle, self.draft.as_ref())
    }

    pub(super) fn ghost_of(&self, battle: &Battle, draft: Option<&Answer>) -> Option<Ghost> {
        let (table, ask) = (battle.table(), &battle.prompt()?.ask);
        let afield = |id: &Id| table.unit(*id).filter(|unit| unit.placement.lodging.is_none());
        let itself = |unit: &Unit| Ghost::standing(unit, unit.placement.pose, unit.frontage());
        match draft {
            Some(
                &(Answer::Deploy { unit, pose, files }
                | Answer::Referee(Act::Place { unit, pose, files })),
            ) => Some(Ghost::standing(table.any_unit(unit)?, pose, files)),
            Some(Answer::Referee(Act::Add { side, muster, pose })) => {
                let unit = Unit::muster(Id(table.status.next_id), *side, muster);
                Some(Ghost::standing(&unit, *pose, unit.formation.files))
            }
            Some(Answer::Move { unit, legs }) => {
                match Mover::new(&table, table.unit(*unit)?, ask.pace()?).route(legs) {
                    Ok(route) => {
                        let ghost = Ghost::standing(table.unit(*unit)?, route.end(), route.files);
                        Some(Ghost { unit: route.formed(&ghost.unit), route: Some(route) })
                    }
                    Err(_) => afield(unit).map(itself),
                }
            }
            Some(_) => None,
            None if self.refereeing => afield(&self.selected?).map(itself),
            None => {
                let mover =
                    self.selected.filter(|id| ask.pace().is_some() && ask.units().contains(id));
                afield(&mover?).map(itself)
            }
        }
    }

    /// It is set down anywhere, instead of being moved there.
    pub fn is_placing(&self) -> bool {
        self.refereeing || matches!(self.draft, Some(Answer::Deploy { .. }))
    }

    /// Brings the middle of the ghost's front edge as near to a spot as the rules allow.
    pub(super) fn move_ghost(&mut self, battle: &Battle, to: Vector) {
        match self.ghost(battle) {
            Some(Ghost { unit, .. }) if self.is_placing() => {
                self.set_down(
                    battle,
                    &unit,
                    Pose::new(to, unit.placement.pose.facing),
                    unit.formation.files,
                );
            }
            Some(ghost) => self.move_towards(battle, &ghost, to),
            None => {}
        }
    }

    /// Wheels the ghost that `before` left, so that one front corner follows the pointer.
    pub(super) fn wheel_by_corner(
        &mut self,
        battle: &Battle,
        before: Option<Answer>,
        side: f64,
        spot: Vector,
    ) {
        let Some(ghost) = self.ghost_of(battle, before.as_ref()) else { return };
        self.draft = before;
        let [left, right] = ghost.handles();
        let (held, other) = if side < 0.0 { (left, right) } else { (right, left) };
        let spins = self.is_placing() || self.is_reforming(battle) || ghost.unit.roams();
        let pivot = if spins { ghost.unit.centre() } else { other };
        let degrees = Facing::along(held - pivot).turn_to(Facing::along(spot - pivot));
        self.nudge(battle, Nudge::Wheel(degrees.round()));
    }

    pub fn nudge(&mut self, battle: &Battle, nudge: Nudge) {
        match self.ghost(battle) {
            _ if !self.group.is_empty() => self.nudge_the_group(battle, nudge),
            None if self.draft.as_ref().and_then(Answer::charge).is_some() => {
                self.nudge_charge(battle, nudge)
            }
            Some(ghost) if self.is_placing() => {
                let (pose, files) = ghost.nudged(nudge);
                self.set_down(battle, &ghost.unit, pose, files);
            }
            Some(ghost) => {
                self.manoeuvre(battle, &ghost, nudge);
                self.lay_by_hand();
            }
            None if self.refereeing => self.nudge_feature(battle, nudge),
            None => self.nudge_template(battle, nudge),
        }
    }
}
