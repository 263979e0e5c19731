//! The ghost: dragging a unit to a place, wheeling it by a corner, and nudging it by key.

use super::Hand;
use crate::{
    content::Formation,
    geometry::{Facing, Pose, Shape, Vector},
    rules::{
        Answer, Ask, Battle, Leg, Unit,
        movement::{Mover, Pace, Route},
        setup,
    },
};

/// A drag this near to straight ahead is taken to be straight.
const SNAP: f64 = 0.45;

/// A ghost waits at its full Movement for this many inches before it breaks into a march.
const DETENT: f64 = 1.0;

/// Where the selected unit would end.
pub struct Ghost {
    pub unit: Unit,
    pub pose: Pose,
    pub files: u16,
    pub route: Option<Route>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nudge {
    /// In inches; backwards if negative.
    Ahead(f64),
    /// In degrees to the right.
    Wheel(f64),
    /// In quarter turns to the right.
    Turn(i8),
    Files(i16),
    Reform,
}

impl Ghost {
    pub fn footprint(&self) -> Shape {
        self.unit.footprint_at(self.pose, self.files)
    }

    /// Just off the left and right front corners.
    pub fn handles(&self) -> [Vector; 2] {
        let out = self.footprint().size().x / 2.0 + 0.4;
        [-out, out].map(|x| self.pose.spot(Vector::new(x, 0.4)))
    }

    fn spun(&self, degrees: f64) -> Pose {
        self.pose.pivoted(Vector::NEG_Y * self.footprint().size().y / 2.0, degrees)
    }
}

impl Hand {
    /// With no draft, a unit that can move is its own ghost.
    pub fn ghost(&self, battle: &Battle) -> Option<Ghost> {
        self.ghost_of(battle, self.draft.as_ref())
    }

    pub(super) fn ghost_of(&self, battle: &Battle, draft: Option<&Answer>) -> Option<Ghost> {
        let (table, ask) = (battle.table(), &battle.prompt()?.ask);
        let unit = table.any_unit(self.selected.filter(|id| ask.units().contains(id))?)?;
        let (pose, files, route) = match draft {
            Some(&Answer::Deploy { pose, files, .. }) => (pose, files, None),
            Some(Answer::Move { legs, .. }) => {
                let route = Mover::new(&table, unit, ask.pace()?).route(legs).ok()?;
                (route.end(), route.files, Some(route))
            }
            None if ask.pace().is_some() => (unit.pose, unit.frontage(), None),
            _ => return None,
        };
        Some(Ghost { unit: unit.clone(), pose, files, route })
    }

    fn legs(&self) -> Vec<Leg> {
        if let Some(Answer::Move { legs, .. }) = &self.draft { legs.clone() } else { Vec::new() }
    }

    /// Drafts the move that `find` makes, if it makes one.
    fn try_move(
        &mut self,
        battle: &Battle,
        find: impl FnOnce(&Mover) -> Option<(Vec<Leg>, Route)>,
    ) -> bool {
        let table = battle.table();
        let found = (|| {
            let (unit, pace) = (table.unit(self.selected?)?, battle.prompt()?.ask.pace()?);
            Some(Answer::Move { unit: unit.id, legs: find(&Mover::new(&table, unit, pace))?.0 })
        })();
        found.map(|answer| self.draft = Some(answer)).is_some()
    }

    /// Brings the middle of the ghost's front edge as near to a spot as the rules allow.
    pub(super) fn carry(&mut self, battle: &Battle, to: Vector) {
        let Some(ghost) = self.ghost(battle) else { return };
        let (table, unit) = (battle.table(), &ghost.unit);
        if let Some(Answer::Deploy { pose, .. }) = &mut self.draft {
            let zone = setup::zone_shape(&table, unit.side);
            *pose = Pose::new(to, pose.facing);
            for corner in 0..4 {
                let corner = unit.footprint_at(*pose, ghost.files).corners()[corner];
                *pose = pose.shifted(zone.nearest(corner) - corner);
            }
            return;
        }
        let offset = unit.pose.offset_of(to);
        let to = if offset.x.abs() < SNAP { unit.pose.spot(offset.with_x(0.0)) } else { to };
        let moved = match self.legs().first() {
            Some(Leg::Reform { .. }) => true,
            Some(&first @ (Leg::Turn(_) | Leg::Redress(_))) => self.try_move(battle, |mover| {
                let start = mover.route(&[first]).ok()?.end();
                mover
                    .clip(&[first, Leg::Advance(start.offset_of(to).y.max(0.0))])
                    .or(mover.clip(&[first]))
            }),
            _ => self.try_move(battle, |mover| {
                let planned = mover.plan(to, None)?;
                let barely = planned.1.marches && planned.1.cost < planned.1.allowance + DETENT;
                if barely {
                    Mover::new(mover.table, mover.unit, Pace::Walk).plan(to, None)
                } else {
                    Some(planned)
                }
            }),
        };
        if !moved {
            self.draft = None;
        }
    }

    /// Wheels the ghost that `before` left, so that one front corner follows the pointer.
    pub(super) fn swing(
        &mut self,
        battle: &Battle,
        before: Option<Answer>,
        hand: f64,
        spot: Vector,
    ) {
        let Some(ghost) = self.ghost_of(battle, before.as_ref()) else { return };
        self.draft = before;
        let [left, right] = ghost.handles();
        let (held, other) = if hand < 0.0 { (left, right) } else { (right, left) };
        let pivot = if self.spins(battle, &ghost) { ghost.footprint().centre() } else { other };
        let degrees = Facing::along(held - pivot).turn_to(Facing::along(spot - pivot));
        self.nudge(battle, Nudge::Wheel(degrees.round()));
    }

    /// Whether the ghost turns about its centre instead of wheeling.
    fn spins(&self, battle: &Battle, ghost: &Ghost) -> bool {
        ghost.unit.profile.character
            || matches!(self.legs()[..], [Leg::Reform { .. }])
            || battle
                .prompt()
                .is_some_and(|it| matches!(it.ask, Ask::Deploy { .. } | Ask::Reform { .. }))
    }

    pub fn nudge(&mut self, battle: &Battle, nudge: Nudge) {
        let Some(ghost) = self.ghost(battle) else { return self.nudge_template(nudge) };
        let (facing, mut legs) = (ghost.pose.facing, self.legs());
        let widened = |by| ghost.files.saturating_add_signed(by).clamp(1, ghost.unit.slots());
        let placed = match nudge {
            Nudge::Ahead(inches) => ghost.pose.advanced(inches),
            Nudge::Wheel(degrees) => ghost.spun(degrees),
            Nudge::Turn(quarters) => ghost.spun(f64::from(quarters) * 90.0),
            Nudge::Files(_) | Nudge::Reform => ghost.pose,
        };
        let files = if let Nudge::Files(by) = nudge { widened(by) } else { ghost.files };
        if let Some(Answer::Deploy { unit, .. }) = self.draft {
            self.draft = Some(Answer::Deploy { unit, pose: placed, files });
            return;
        }
        match nudge {
            _ if ghost.unit.profile.character => legs = vec![Leg::Roam(placed)],
            Nudge::Reform => legs = vec![Leg::Reform { facing, files }],
            _ if self.spins(battle, &ghost) => {
                legs = vec![Leg::Reform { facing: placed.facing, files }]
            }
            Nudge::Turn(quarters) => legs = vec![Leg::Turn(quarters)],
            Nudge::Files(_) if files == ghost.unit.frontage() => legs.clear(),
            Nudge::Files(_) => legs = vec![Leg::Redress(files)],
            Nudge::Ahead(inches) => lengthen(&mut legs, inches),
            Nudge::Wheel(degrees) => return self.wheel(battle, &ghost, degrees),
        }
        if legs.is_empty() {
            self.draft = None;
        }
        self.try_move(battle, |mover| mover.clip(&legs));
    }

    /// Open order pivots for free after a move; anything else pays for a wheel.
    fn wheel(&mut self, battle: &Battle, ghost: &Ghost, mut degrees: f64) {
        let mut legs = self.legs();
        if let Some(&(Leg::Wheel(so_far) | Leg::Pivot(so_far))) = legs.last() {
            degrees += so_far;
            legs.pop();
        }
        let ending = |last| [&legs[..], &[last]].concat();
        let free = ghost.unit.profile.formation == Formation::OpenOrder && !legs.is_empty();
        let whole =
            |mover: &Mover, legs: Vec<Leg>| mover.route(&legs).ok().map(|route| (legs, route));
        let moved = self.try_move(battle, |mover| {
            let wheeled = ending(Leg::Wheel(degrees));
            let exact = whole(mover, ending(Leg::Pivot(degrees)))
                .filter(|_| free)
                .or_else(|| whole(mover, wheeled.clone()));
            // With no Movement to spare, the advance gives way to the wheel.
            let shortened = || {
                let (&Leg::Advance(inches), before) = legs.split_last()? else { return None };
                let mut shorter = (0..(inches * 20.0) as u32)
                    .rev()
                    .map(|step| Leg::Advance(f64::from(step) / 20.0));
                shorter.find_map(|it| whole(mover, [before, &[it, Leg::Wheel(degrees)]].concat()))
            };
            exact.or_else(shortened).or_else(|| mover.clip(&wheeled))
        });
        if !moved && legs.is_empty() {
            self.draft = None;
        }
    }
}

fn lengthen(legs: &mut Vec<Leg>, inches: f64) {
    let so_far = match legs.last() {
        Some(&Leg::Advance(ahead)) => ahead,
        Some(&Leg::Back(behind)) => -behind,
        _ => 0.0,
    };
    legs.truncate(legs.len() - usize::from(so_far != 0.0));
    match so_far + inches {
        total if total > 0.05 => legs.push(Leg::Advance(total)),
        total if total < -0.05 && so_far <= 0.0 => legs.push(Leg::Back(-total)),
        _ => {}
    }
}
