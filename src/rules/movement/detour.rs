//! The moves that a player drags out: round what is in the way, and on from a waypoint.

use super::{Mover, Pace, Route, plan::ARRIVED};
use crate::{
    geometry::{Pose, Shape, Vector, farthest, swings_to_point},
    rules::{Leg, Refusal},
};

/// The wheels, in degrees, with which a detour may begin.
const FIRST_WHEELS: [f64; 9] = [0.0, 15.0, -15.0, 30.0, -30.0, 45.0, -45.0, 60.0, -60.0];
/// A detour is at most this many inches longer than the straight line.
const LONGEST_DETOUR: f64 = 12.0;
/// How much further a move is tried, in inches, to find what has stopped it.
const PROBE: f64 = 0.3;

impl Mover<'_> {
    /// The legs that are `kept`, and then as much as is legal of the best way on to a spot.
    pub fn onward(&self, kept: &[Leg], to: Vector) -> Option<(Vec<Leg>, Route)> {
        let here = match kept {
            [] => self.unit.clone(),
            _ => self.route(kept).ok().map(|it| it.formed(self.unit).with_pose(it.end()))?,
        };
        let start = here.placement.pose.at.vector();
        // It has all the Movement that any way needs, so it is stopped only by what is in that way.
        let tireless =
            Mover::new(self.table, &here, Pace::Rolled(start.distance(to) + LONGEST_DETOUR));
        let miss = |route: &Route| route.end().at.vector().distance(to);
        let follow = |way: &[Leg]| match way {
            [Leg::Roam(_), ..] => self.roam(kept, here.placement.pose, way),
            _ => self.clip(&[kept, way].concat()),
        };
        let direct = match kept {
            [] => self.plan(to, None),
            _ => {
                let ways =
                    if here.roams() { tireless.ways(to, None) } else { tireless.swings(to, None) };
                let moves = ways.iter().filter_map(|way| follow(way));
                moves.min_by(|a, b| {
                    (miss(&a.1) + a.1.cost * 0.1).total_cmp(&(miss(&b.1) + b.1.cost * 0.1))
                })
            }
        };
        let lane = Shape::line(start, to, here.size().x);
        let has_arrived = direct.as_ref().is_some_and(|it| miss(&it.1) < ARRIVED);
        if has_arrived || self.flies || tireless.around.barrier(&lane).is_none() {
            return direct;
        }
        tireless.detour(to).and_then(|way| follow(&way)).or(direct)
    }

    /// What keeps a move from going a little further.
    pub fn what_stops(&self, legs: &[Leg]) -> Option<Refusal> {
        let (last, before) = legs.split_last()?;
        let further = match *last {
            Leg::Advance(inches) => Leg::Advance(inches + PROBE),
            Leg::Back(inches) => Leg::Back(inches + PROBE),
            Leg::Sidestep(inches) => Leg::Sidestep(inches + PROBE.copysign(inches)),
            Leg::Wheel(degrees) => Leg::Wheel(degrees + 5_f64.copysign(degrees)),
            Leg::Roam(to) => {
                let from = self.route(before).map_or(self.unit.placement.pose, |it| it.end());
                Leg::Roam(
                    to.shifted((to.at.vector() - from.at.vector()).normalize_or_zero() * PROBE),
                )
            }
            _ => return None,
        };
        self.route(&[before, &[further]].concat()).err()
    }

    /// The shortest way that goes all the way round.
    fn detour(&self, to: Vector) -> Option<Vec<Leg>> {
        let (from, size) = (self.unit.placement.pose, self.unit.size());
        let mut ways = Vec::new();
        if self.unit.roams() {
            // A pose is the middle of its front edge, and it is its centre that must pass.
            let roam = |centre| Leg::Roam(Pose::new(centre, from.facing).advanced(size.y / 2.0));
            let lane = Shape::line(self.unit.centre(), to, size.x);
            let last = Leg::Roam(Pose::new(to, from.facing));
            for obstacle in self.around.barriers(&lane) {
                let half = (obstacle.shape.size() + size.max_element()) / 2.0 + 0.1;
                let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
                    .map(|corner| obstacle.shape.spot(half * Vector::from(corner)));
                for (nth, &corner) in corners.iter().enumerate() {
                    ways.push(vec![roam(corner), last]);
                    ways.extend(
                        [1, 3].map(|on| vec![roam(corner), roam(corners[(nth + on) % 4]), last]),
                    );
                }
            }
        }
        for first in FIRST_WHEELS.into_iter().filter(|_| !self.unit.roams()) {
            for lead in (0..=from.at.vector().distance(to) as u16 * 2).map(|it| f64::from(it) / 2.0)
            {
                let turning = from.wheeled(size.x, first).advanced(lead);
                ways.extend(swings_to_point(turning, size.x, to).map(|swing| {
                    let legs = [
                        Leg::Wheel(first),
                        Leg::Advance(lead),
                        Leg::Wheel(swing.first),
                        Leg::Advance(swing.advance),
                    ];
                    self.first_inches(&legs, f64::MAX)
                }));
            }
        }
        ways.retain(|way| self.unit.roams() || self.total_length(way) <= self.limit());
        let routes = ways.into_iter().filter_map(|way| Some((self.route(&way).ok()?.cost, way)));
        routes.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way)
    }

    /// From spot to spot, for as long as that is legal.
    fn roam(&self, kept: &[Leg], start: Pose, way: &[Leg]) -> Option<(Vec<Leg>, Route)> {
        let attempt = |mut inches: f64| {
            let (mut legs, mut from) = (kept.to_vec(), start.at.vector());
            for leg in way {
                let Leg::Roam(to) = leg else { continue };
                if inches > 0.0 {
                    legs.push(Leg::Roam(Pose::new(
                        from.move_towards(to.at.vector(), inches),
                        to.facing,
                    )));
                }
                inches -= from.distance(to.at.vector());
                from = to.at.vector();
            }
            self.route(&legs).ok().map(|route| (legs, route))
        };
        let steps = (0..=(self.limit() * 2.0) as u16).rev().map(|step| f64::from(step) / 2.0);
        let legal = steps.into_iter().find(|&inches| attempt(inches).is_some())?;
        attempt(legal + farthest(0.5, |more| attempt(legal + more).is_some()))
    }
}
