//! Turning drags and nudges into the legs of a move.

use super::{Ghost, InputState, Nudge};
use crate::{
    content::HouseRule,
    geometry::{Facing, Pose, Vector},
    rules::{
        Answer, Battle, Leg, Unit,
        movement::{Mover, Pace, Route},
    },
};

/// A drag this near to straight ahead is taken to be straight.
const SNAP: f64 = 0.45;
/// A ghost waits at its full Movement for this many inches before it breaks into a march.
pub(super) const DETENT: f64 = 1.0;

/// The parts of a drafted move that are not planned afresh, as numbers of legs.
#[derive(Default)]
pub(super) struct Kept {
    /// Up to each waypoint.
    waypoints: Vec<usize>,
    /// Up to the last nudge, if nothing has been dragged since.
    by_hand: usize,
}

impl InputState {
    pub fn legs(&self) -> &[Leg] {
        if let Some(Answer::Move { legs, .. }) = &self.draft { legs } else { &[] }
    }

    pub fn is_reforming(&self, battle: &Battle) -> bool {
        matches!(self.legs(), [Leg::Reform { .. } | Leg::Adopt { .. }])
            || battle.prompt().is_some_and(|it| it.ask.pace() == Some(Pace::Reform))
    }

    /// Drafts the move that `find` makes, if it makes one.
    fn try_move(
        &mut self,
        battle: &Battle,
        find: impl FnOnce(Mover) -> Option<(Vec<Leg>, Route)>,
    ) -> bool {
        let found = self.with_mover(battle, |mover| {
            Some(Answer::Move { unit: mover.unit.id, legs: find(mover)?.0 })
        });
        found.map(|answer| self.draft = Some(answer)).is_some()
    }

    /// Drafts a move towards a spot. A unit that is reforming turns to face it.
    pub(super) fn move_towards(&mut self, battle: &Battle, ghost: &Ghost, to: Vector) {
        let Some(unit) = battle.table().unit(ghost.unit.id) else { return };
        if self.is_reforming(battle) {
            let facing = Facing::along(to - ghost.front_from_centre() - unit.centre());
            return self.reform(battle, facing, ghost.unit.formation.files);
        }
        let kept = self.legs().get(..self.kept.waypoints.last().copied().unwrap_or(0));
        let kept = kept.unwrap_or_default().to_vec();
        let from = self.waypoints(battle).pop().unwrap_or(unit.placement.pose);
        let offset = from.offset_of(to);
        let to = if offset.x.abs() < SNAP { from.spot(offset.with_x(0.0)) } else { to };
        let is_reshaped = (ghost.unit.placement.pose.facing, &ghost.unit.formation)
            != (unit.placement.pose.facing, &unit.formation);
        let moved = match self.legs().first() {
            _ if unit.roams() && is_reshaped && kept.is_empty() => self.try_move(battle, |mover| {
                let legs = free_move(
                    unit,
                    &ghost.unit.with_pose(Pose::new(to, ghost.unit.placement.pose.facing)),
                );
                walk_if_near(&mover, |mover| mover.clip(&legs))
            }),
            Some(&first @ (Leg::Turn(_) | Leg::Redress(_))) if kept.is_empty() => {
                self.try_move(battle, |mover| {
                    let start = mover.route(&[first]).ok()?.end();
                    let onwards = [first, Leg::Advance(start.offset_of(to).y.max(0.0))];
                    walk_if_near(&mover, |mover| mover.clip(&onwards)).or(mover.clip(&[first]))
                })
            }
            _ => self.try_move(battle, |mover| walk_if_near(&mover, |it| it.onward(&kept, to))),
        };
        if !moved && kept.is_empty() {
            self.draft = None;
        }
        self.kept.by_hand = 0;
        let has_arrived = self
            .ghost(battle)
            .is_some_and(|it| it.unit.placement.pose.at.vector().distance(to) < 0.1);
        let stopped = self.with_mover(battle, |mover| mover.what_stops(self.legs()));
        self.hindrance = stopped.filter(|why| why.obstacle.is_some() && !has_arrived);
    }

    fn with_mover<T>(&self, battle: &Battle, ask: impl FnOnce(Mover) -> Option<T>) -> Option<T> {
        let table = battle.table();
        ask(Mover::new(&table, table.unit(self.selected?)?, battle.prompt()?.ask.pace()?))
    }

    /// Where the unit stands at each.
    pub fn waypoints(&self, battle: &Battle) -> Vec<Pose> {
        let pose = |&legs: &usize| {
            self.with_mover(battle, |mover| Some(mover.route(self.legs().get(..legs)?).ok()?.end()))
        };
        self.kept.waypoints.iter().filter_map(pose).collect()
    }

    /// The path goes on to a spot from where it ends now, and later clicks go on from there.
    pub(super) fn add_waypoint(&mut self, battle: &Battle, spot: Vector) {
        let Some(ghost) = self.ghost(battle).filter(|_| !self.is_placing()) else { return };
        self.keep(self.legs().len());
        self.move_towards(battle, &ghost, spot + ghost.front_from_centre());
        self.keep(self.legs().len());
    }

    /// Takes the path back to the waypoint before its end.
    pub fn remove_waypoint(&mut self) {
        let all = self.legs().len();
        self.kept.waypoints.retain(|&legs| legs < all);
        match (&mut self.draft, self.kept.waypoints.last()) {
            (Some(Answer::Move { legs, .. }), Some(&kept)) => legs.truncate(kept),
            (Some(Answer::Move { .. }), None) => self.draft = None,
            _ => {}
        }
        (self.kept.by_hand, self.hindrance) = (0, None);
    }

    pub(super) fn lay_by_hand(&mut self) {
        let all = self.legs().len();
        self.kept.waypoints.retain(|&legs| legs <= all);
        // Those that change the unit's shape are kept in any case.
        let is_a_path =
            self.legs().iter().all(|leg| matches!(leg, Leg::Advance(_) | Leg::Wheel(_)));
        self.kept.by_hand = if is_a_path { all } else { 0 };
    }

    pub(super) fn keep_what_was_laid_by_hand(&mut self) {
        self.keep(self.kept.by_hand);
    }

    fn keep(&mut self, legs: usize) {
        if legs > self.kept.waypoints.last().copied().unwrap_or(0) {
            self.kept.waypoints.push(legs);
        }
    }

    /// Drafts a move into the building at a spot, or out of one towards it.
    pub(super) fn enter_or_leave_building(&mut self, battle: &Battle, spot: Vector) -> bool {
        let table = battle.table();
        let ask = battle
            .prompt()
            .map(|it| &it.ask)
            .filter(|it| it.pace().is_some() && table.scenario.plays(HouseRule::Garrisons));
        let mover = self.selected.filter(|id| ask.is_some_and(|ask| ask.units().contains(id)));
        let Some(unit) = mover.and_then(|id| table.unit(id)) else { return false };
        let mut buildings = table.features.iter().filter(|it| it.terrain.kind.is_building());
        let leg = match buildings.find(|it| it.terrain.shape().gap_to(spot) < 0.0) {
            _ if unit.placement.lodging.is_some() => Leg::Leave(unit.footprint().arc_of(spot)),
            Some(building) => Leg::Enter(building.id),
            None => return false,
        };
        self.draft = Some(Answer::Move { unit: unit.id, legs: vec![leg] });
        true
    }

    pub(super) fn manoeuvre(&mut self, battle: &Battle, ghost: &Ghost, nudge: Nudge) {
        let Some(unit) = battle.table().unit(ghost.unit.id) else { return };
        let ((pose, files), mut legs) = (ghost.nudged(nudge), self.legs().to_vec());
        match nudge {
            _ if self.is_reforming(battle) => return self.reform(battle, pose.facing, files),
            Nudge::Spread(spacing) => {
                legs = free_move(unit, &ghost.unit.with(|it| it.formation.spacing = spacing))
            }
            _ if unit.roams() => {
                legs = free_move(unit, &ghost.unit.with_pose(pose).with_files(files))
            }
            Nudge::Reform => return self.reform(battle, pose.facing, files),
            Nudge::Column => {
                if !self.try_move(battle, |mover| mover.clip(&[Leg::Redress(files)])) {
                    self.reform(battle, unit.placement.pose.facing, files);
                }
                return;
            }
            Nudge::Turn(quarters) => legs = vec![Leg::Turn(quarters)],
            Nudge::Files(_) if files == unit.frontage() => legs.clear(),
            Nudge::Files(_) => legs = vec![Leg::Redress(files)],
            Nudge::Ahead(inches) => lengthen(&mut legs, inches),
            Nudge::Aside(inches) => {
                let so_far = legs.pop_if(|leg| matches!(leg, Leg::Sidestep(_)));
                let total = inches + if let Some(Leg::Sidestep(by)) = so_far { by } else { 0.0 };
                legs.extend((total.abs() > 0.05).then_some(Leg::Sidestep(total)));
            }
            Nudge::Wheel(degrees) => return self.wheel(battle, degrees),
        }
        if legs.is_empty() {
            return self.drop_draft();
        }
        self.try_whole(battle, &legs);
    }

    /// Drafts as much of a move as is legal, and notes why if that is not all.
    fn try_whole(&mut self, battle: &Battle, legs: &[Leg]) -> bool {
        self.hindrance = self.with_mover(battle, |mover| mover.route(legs).err());
        self.try_move(battle, |mover| mover.clip(legs))
    }

    fn reform(&mut self, battle: &Battle, facing: Facing, files: u16) {
        let leg = match *self.legs() {
            [Leg::Adopt { formation, .. }] => Leg::Adopt { formation, facing, files },
            _ => Leg::Reform { facing, files },
        };
        self.try_whole(battle, &[leg]);
    }

    /// A unit that may pivot does so for free after a move; any other pays for a wheel.
    fn wheel(&mut self, battle: &Battle, mut degrees: f64) {
        let mut legs = self.legs().to_vec();
        if let Some(&(Leg::Wheel(so_far) | Leg::Pivot(so_far))) = legs.last() {
            degrees += so_far;
            legs.pop();
        }
        let ending = |last| [&legs[..], &[last]].concat();
        let whole =
            |mover: &Mover, legs: Vec<Leg>| mover.route(&legs).ok().map(|route| (legs, route));
        let moved = self.try_move(battle, |mover| {
            let wheeled = ending(Leg::Wheel(degrees));
            let exact = whole(&mover, ending(Leg::Pivot(degrees)))
                .filter(|_| !legs.is_empty())
                .or_else(|| whole(&mover, wheeled.clone()));
            // With no Movement to spare, the advance is shortened to pay for the wheel.
            let shortened = || {
                let (&Leg::Advance(inches), before) = legs.split_last()? else { return None };
                let mut shorter = (0..(inches * 20.0) as u32)
                    .rev()
                    .map(|step| Leg::Advance(f64::from(step) / 20.0));
                shorter.find_map(|it| whole(&mover, [before, &[it, Leg::Wheel(degrees)]].concat()))
            };
            exact.or_else(shortened).or_else(|| mover.clip(&wheeled))
        });
        if !moved && legs.is_empty() {
            self.draft = None;
        }
        let is_whole = matches!(self.legs(), [.., Leg::Wheel(by) | Leg::Pivot(by)] if (by - degrees).abs() < 0.01);
        let why = self.with_mover(battle, |mover| mover.route(&ending(Leg::Wheel(degrees))).err());
        self.hindrance = why.filter(|_| !is_whole && degrees != 0.0);
    }
}

/// The move that `find` makes, held back to a walk if it would only just be a march.
fn walk_if_near(
    mover: &Mover,
    find: impl Fn(&Mover) -> Option<(Vec<Leg>, Route)>,
) -> Option<(Vec<Leg>, Route)> {
    let found = find(mover)?;
    let barely = found.1.marches && found.1.cost < found.1.allowance + DETENT;
    if barely { find(&Mover::new(mover.table, mover.unit, Pace::Walk)) } else { Some(found) }
}

/// A skirmisher's move to where, and how, its ghost stands.
fn free_move(unit: &Unit, ghost: &Unit) -> Vec<Leg> {
    let (files, spacing) = (ghost.frontage(), ghost.formation.spacing);
    let redress = (files != unit.frontage()).then_some(Leg::Redress(files));
    let spread = (spacing != unit.formation.spacing).then_some(Leg::Spread(spacing));
    redress.into_iter().chain([Leg::Roam(ghost.placement.pose)]).chain(spread).collect()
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
