//! Selecting several units, and moving them as a line.

use super::{Drag, InputState, Nudge, moving::DETENT};
use crate::{
    geometry::{Facing, Vector},
    rules::{
        Ask, Battle, Id, Unit,
        movement::{Dressing, Line, Pace},
    },
};

/// A drag within this many degrees of straight ahead, or straight back, is taken to be straight.
const STRAIGHT: f64 = 12.0;

impl InputState {
    /// The units that can be selected together now.
    pub fn groupable(&self, battle: &Battle) -> Vec<Id> {
        let table = battle.table();
        let is_afield = |id: &Id| {
            table
                .unit(*id)
                .is_some_and(|it| it.company.host.is_none() && it.placement.lodging.is_none())
        };
        match (&self.arrangement, battle.prompt().map(|prompt| &prompt.ask)) {
            _ if self.refereeing => Vec::new(),
            (Some(arrangement), _) => arrangement.bodies(),
            (_, Some(Ask::Move { units, .. })) => units.iter().copied().filter(is_afield).collect(),
            _ => Vec::new(),
        }
    }

    /// Those of them that are `wanted`. One alone is selected as usual.
    pub fn select_all(&mut self, battle: &Battle, wanted: impl Fn(&Unit) -> bool) {
        let table = self.arrangement.as_ref().map_or(battle.table(), |it| it.table(battle));
        let mut ids = self.groupable(battle);
        ids.retain(|&id| table.unit(id).is_some_and(&wanted));
        match ids[..] {
            [one] => self.select(battle, one),
            _ if self.groupable(battle).is_empty() => {}
            _ => {
                self.drop_draft();
                (self.selected, self.group) = (None, ids);
            }
        }
    }

    pub(super) fn toggle(&mut self, battle: &Battle, unit: Id) {
        let held: Vec<_> = self.group.iter().copied().chain(self.selected).collect();
        self.select_all(battle, |it| held.contains(&it.id) != (it.id == unit));
    }

    pub fn is_boxing(&self) -> bool {
        matches!(self.dragging, Some(Drag::Box))
    }

    pub fn begin_a_box(&mut self) {
        self.dragging = Some(Drag::Box);
    }

    /// On one of the group it takes hold of them all. With nothing in hand, the ground starts a box.
    pub(super) fn grab_the_group(&mut self, battle: &Battle, spot: Vector) -> Option<Drag> {
        if let Some(unit) =
            self.hovered.filter(|it| self.arrangement.is_some() && !self.group.contains(it))
        {
            self.select_only(unit);
        }
        let mut ghosts =
            self.line.iter().flat_map(|line| &line.moves).filter_map(|(id, _, route)| {
                Some(battle.table().unit(*id)?.footprint_at(route.end(), route.files))
            });
        if ghosts.any(|ghost| ghost.gap_to(spot) < 0.3) {
            Some(Drag::Group(spot - self.goal().by, spot))
        } else if self.hovered.is_some_and(|unit| self.group.contains(&unit)) {
            Some(Drag::Group(spot, spot))
        } else {
            let is_free = self.hovered.is_none() && self.selected.is_none() && self.draft.is_none();
            (is_free && !self.groupable(battle).is_empty()).then_some(Drag::Box)
        }
    }

    pub(super) fn drag_the_group(
        &mut self,
        battle: &Battle,
        (from, last): (Vector, Vector),
        spot: Vector,
    ) {
        if last.distance(spot) < 0.05 {
            return;
        }
        self.dragging = Some(Drag::Group(from, spot));
        match &mut self.arrangement {
            Some(arrangement) => {
                // What the zone's edge holds back is made up when the pointer returns.
                let moved = arrangement.drag(battle, &self.group, spot - last);
                self.dragging = Some(Drag::Group(from, last + moved));
            }
            None => self.send_the_line(battle, self.straightened(battle, spot - from)),
        }
    }

    /// A bare spot is where a line is sent. In an arrangement it only lets go.
    pub(super) fn click_for_the_group(&mut self, battle: &Battle, spot: Vector) {
        let table = battle.table();
        let centres = self.group.iter().filter_map(|&id| table.unit(id)).map(Unit::centre);
        let by = spot - centres.sum::<Vector>() / self.group.len().max(1) as f64;
        match (self.hovered, &self.arrangement) {
            (Some(unit), _) => self.select_only(unit),
            (None, Some(_)) => self.group.clear(),
            (None, None) => self.send_the_line(battle, self.straightened(battle, by)),
        }
    }

    pub(super) fn nudge_the_group(&mut self, battle: &Battle, nudge: Nudge) {
        if let Some(arrangement) = &mut self.arrangement {
            return arrangement.nudge(&self.group, nudge);
        }
        let (facing, mut goal) = (self.facing(battle), self.goal());
        let facing = facing.turned(goal.degrees);
        match nudge {
            Nudge::Ahead(inches) => goal.by += facing.forward() * inches,
            Nudge::Aside(inches) => goal.by += facing.right() * inches,
            Nudge::Wheel(degrees) => goal.degrees += degrees,
            Nudge::Turn(_) | Nudge::Files(_) | Nudge::Reform | Nudge::Column | Nudge::Spread(_) => {
                return;
            }
        }
        // A nudge that is refused leaves the line where it was.
        let line = Line::towards(&battle.table(), &self.members(battle), Pace::Free, goal);
        match (&mut self.line, line.held_by.is_some()) {
            (Some(before), true) => before.held_by = line.held_by,
            _ => self.line = Some(line),
        }
    }

    /// As far as they all can walk, or march.
    pub fn advance_the_line(&mut self, battle: &Battle, pace: Pace) {
        let goal = Dressing { degrees: 0.0, by: self.facing(battle).forward() * 60.0 };
        self.line = Some(Line::towards(&battle.table(), &self.members(battle), pace, goal));
    }

    fn send_the_line(&mut self, battle: &Battle, goal: Dressing) {
        let (table, units) = (battle.table(), self.members(battle));
        let walk = Line::towards(&table, &units, Pace::Walk, goal);
        let is_near = walk.reached.by.distance(goal.by) < DETENT && !walk.moves.is_empty();
        self.line =
            Some(if is_near { walk } else { Line::towards(&table, &units, Pace::Free, goal) });
    }

    fn straightened(&self, battle: &Battle, by: Vector) -> Dressing {
        let (degrees, facing) = (self.goal().degrees, self.facing(battle));
        let facing = facing.turned(degrees);
        let astray = facing.turn_to(Facing::along(by)).abs();
        let is_straight = astray.min(180.0 - astray) < STRAIGHT;
        Dressing { degrees, by: if is_straight { by.project_onto(facing.forward()) } else { by } }
    }

    fn goal(&self) -> Dressing {
        self.line.as_ref().map(|line| line.reached).unwrap_or_default()
    }

    fn members<'a>(&self, battle: &'a Battle) -> Vec<&'a Unit> {
        self.group.iter().filter_map(|&id| battle.table().unit(id)).collect()
    }

    /// That of its widest regiment.
    fn facing(&self, battle: &Battle) -> Facing {
        let widest = self.members(battle).into_iter().max_by_key(|it| (!it.roams(), it.frontage()));
        widest.map_or(Facing::NORTH, |unit| unit.placement.pose.facing)
    }
}
