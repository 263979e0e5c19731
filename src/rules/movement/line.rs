//! Several units moved as one line, which keeps its dressing.

use super::{Mover, Pace, Route};
use crate::{
    geometry::{Pose, Vector},
    rules::{Id, Leg, Legal, Refusal, Table, Tableau, Unit, refusal, rule},
};

/// A line that cannot go all the way is tried at steps of this many inches.
const STEP: f64 = 0.25;
/// A unit is in its place within this many inches, and this many degrees.
const IN_PLACE: (f64, f64) = (0.05, 0.5);

/// Where a line is to go: it wheels about its inner end, and is then shifted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dressing {
    /// To the right.
    pub degrees: f64,
    pub by: Vector,
}

type Move = (Id, Vec<Leg>, Route);

/// A legal move for each unit, in an order in which they can be made.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub moves: Vec<Move>,
    /// As much of the goal as they all can reach.
    pub reached: Dressing,
    /// Who keeps it from going further, and why.
    pub held_by: Option<(Id, Refusal)>,
}

impl Dressing {
    fn scaled(self, share: f64) -> Self {
        Self { degrees: self.degrees * share, by: self.by * share }
    }

    /// Where each of some units would stand.
    pub fn poses(self, units: &[&Unit]) -> Vec<Pose> {
        let Some(first) = units.first() else { return Vec::new() };
        let inward = first.placement.pose.facing.right() * 1_f64.copysign(self.degrees);
        let corners = units.iter().flat_map(|unit| unit.footprint().corners().into_iter().take(2));
        let hinge =
            corners.max_by(|a, b| a.dot(inward).total_cmp(&b.dot(inward))).unwrap_or_default();
        let moved = |pose: Pose| pose.pivoted(pose.offset_of(hinge), self.degrees).shifted(self.by);
        units.iter().map(|unit| moved(unit.placement.pose)).collect()
    }
}

impl Line {
    /// As far towards a goal as its slowest or most hindered unit allows.
    pub fn towards(table: &Table, units: &[&Unit], pace: Pace, goal: Dressing) -> Self {
        let gone = |(unit, pose): (&&Unit, Pose)| {
            unit.placement.pose.at.vector().distance(pose.at.vector())
        };
        let inches = units.iter().zip(goal.poses(units)).map(gone).fold(0.0, f64::max);
        let limits = units.iter().map(|unit| Mover::new(table, unit, pace).limit());
        let most = limits.fold(0.0, f64::max);
        let shorter =
            (1..=(inches.min(most) / STEP) as u16).rev().map(|it| f64::from(it) * STEP / inches);
        let mut held_by = None;
        for reached in std::iter::once(1.0).chain(shorter).map(|share| goal.scaled(share)) {
            match moves(table, units, pace, reached) {
                Ok(moves) => return Self { moves, reached, held_by },
                Err(held) => held_by = Some(held),
            }
        }
        Self { held_by, ..Self::default() }
    }
}

/// Those at the head go first. One that is still blocked waits until the others have moved.
fn moves(
    table: &Table,
    units: &[&Unit],
    pace: Pace,
    goal: Dressing,
) -> Result<Vec<Move>, (Id, Refusal)> {
    let mut waiting = Vec::new();
    for (&unit, pose) in units.iter().zip(goal.poses(units)) {
        let ways = Mover::new(table, unit, pace).ways_to(pose).map_err(|why| (unit.id, why))?;
        waiting.push((unit, ways));
    }
    waiting.sort_by(|a, b| b.0.centre().dot(goal.by).total_cmp(&a.0.centre().dot(goal.by)));
    let (mut tableau, mut moves) = (Tableau::of(table), Vec::new());
    while !waiting.is_empty() {
        let table = tableau.table(table.scenario);
        let mut held = None;
        let next = waiting.iter().enumerate().find_map(|(nth, (unit, ways))| {
            let mover = Mover::new(&table, unit, pace);
            ways.iter().find_map(|legs| match mover.route(legs) {
                Ok(route) => Some((nth, legs.clone(), route)),
                Err(why) => {
                    held.get_or_insert((unit.id, why));
                    None
                }
            })
        });
        let Some((nth, legs, route)) = next else { return held.map_or(Ok(moves), Err) };
        let (unit, _) = waiting.remove(nth);
        tableau.imagine(&unit.with_pose(route.end()));
        moves.push((unit.id, legs, route));
    }
    Ok(moves)
}

impl Mover<'_> {
    /// The ways that would end just so on an empty table, cheapest first. There is at least one.
    fn ways_to(mut self, to: Pose) -> Legal<Vec<Vec<Leg>>> {
        self.around.obstacles.clear();
        let arrives = |end: Pose| {
            end.at.vector().distance(to.at.vector()) < IN_PLACE.0
                && end.facing.turn_to(to.facing).abs() < IN_PLACE.1
        };
        let ways = self.ways(to.at.vector(), Some(to.facing)).into_iter();
        let mut ways: Vec<_> = ways
            .map(|legs| self.first_inches(&legs, f64::MAX))
            .filter_map(|legs| {
                Some((self.route(&legs).ok().filter(|it| arrives(it.end()))?.cost, legs))
            })
            .collect();
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let tray = self.unit.footprint_at(to, self.unit.formation.files);
        self.around.check_clear(&tray)?;
        match ways.is_empty() {
            true => Err(refusal(rule::MOVE_BASIC, "It has not the Movement for more")),
            false => Ok(ways.into_iter().map(|(_, legs)| legs).collect()),
        }
    }
}
