//! Finding a legal move: the cheapest way towards a place, cut short by whatever stops it.

use super::{Mover, Pace, Route};
use crate::{
    geometry::{
        Face, Facing, Pose, Swing, TOLERANCE, Vector, farthest, swings_to_point, swings_to_pose,
    },
    rules::Leg,
};

/// A legal stopping place is looked for at steps of this many inches.
const SCAN: f64 = 0.25;
const HASTY_SCAN: f64 = 1.0;
/// A move that ends within this many inches of its goal has arrived.
pub(super) const ARRIVED: f64 = 0.03;
/// Wheeling further than this is never a way of getting nearer, unless it arrives.
const LONG_WAY_ROUND: f64 = 200.0;

impl Mover<'_> {
    /// The legal move that brings the middle of the front edge nearest to a spot and a facing.
    pub fn plan(&self, to: Vector, facing: Option<Facing>) -> Option<(Vec<Leg>, Route)> {
        let width = self.unit.size().x;
        let regret = |route: &Route| {
            let end = route.end();
            let askew = facing.map_or(0.0, |facing| end.facing.turn_to(facing).abs().to_radians());
            let miss = end.at.vector().distance(to) + askew * width;
            // Any arrival beats any miss. The cost prefers a near miss to a long way round.
            if miss < ARRIVED { route.cost - 1000.0 } else { miss + route.cost * 0.1 }
        };
        let ways = self.ways(to, facing).into_iter().filter_map(|legs| self.clip(&legs));
        ways.min_by(|a, b| regret(&a.1).total_cmp(&regret(&b.1)))
    }

    /// As much of a move as is legal.
    pub fn clip(&self, legs: &[Leg]) -> Option<(Vec<Leg>, Route)> {
        let attempt = |inches| {
            let legs = self.first_inches(legs, inches);
            self.route(&legs).ok().map(|route| (legs, route))
        };
        let most = self.total_length(legs).min(self.limit());
        attempt(most).or_else(|| {
            let scan = if self.hasty { HASTY_SCAN } else { SCAN };
            let mut shorter = (1..=(most / scan) as u32).map(|step| most - f64::from(step) * scan);
            if self.hasty {
                return shorter.find_map(attempt);
            }
            let legal = shorter.find(|&inches| attempt(inches).is_some())?;
            attempt(legal + farthest(SCAN, |more| attempt(legal + more).is_some()))
        })
    }

    /// A spread of legal moves, for players that cannot drag a ghost.
    pub fn samples(&self) -> Vec<Vec<Leg>> {
        let (pose, files) = (self.unit.placement.pose, self.unit.frontage());
        let reforms = [0.0, 90.0, 180.0, -90.0]
            .map(|turn| vec![Leg::Reform { facing: pose.facing.turned(turn), files }]);
        let mut wished: Vec<_> = if self.pace == Pace::Reform {
            reforms.into()
        } else if self.unit.roams() {
            let step = |turn| {
                vec![Leg::Roam(pose.shifted(pose.facing.turned(turn).forward() * self.movement))]
            };
            [0.0, 45.0, -45.0, 110.0, -110.0, 180.0].map(step).into()
        } else {
            let advances = [self.movement, self.limit()].map(|inches| vec![Leg::Advance(inches)]);
            let wheels =
                [20.0, -20.0].map(|turn| vec![Leg::Wheel(turn), Leg::Advance(self.limit())]);
            let others =
                [Leg::Back(1.0), Leg::Sidestep(1.0), Leg::Turn(2), Leg::Redress(files + 1)];
            advances
                .into_iter()
                .chain(wheels)
                .chain(others.map(|leg| vec![leg]))
                .chain(reforms)
                .collect()
        };
        wished.extend(self.errands().into_iter().map(|leg| vec![leg]));
        wished.iter().filter_map(|legs| Some(self.clip(legs)?.0)).collect()
    }

    /// The moves that are a single order and need no aiming. They may not be legal.
    pub fn errands(&self) -> Vec<Leg> {
        let (table, unit) = (self.table, self.unit);
        if unit.placement.lodging.is_some() {
            return Face::ALL.map(Leg::Leave).into();
        }
        let (facing, files) = (unit.placement.pose.facing, unit.frontage());
        let formations =
            unit.other_formations().map(|formation| Leg::Adopt { formation, facing, files });
        let hosts = table
            .bodies_of(unit.side)
            .filter(|_| unit.profile.character)
            .map(|host| Leg::Join(host.id));
        let buildings = table
            .features
            .iter()
            .filter(|it| it.terrain.kind.is_building())
            .map(|it| Leg::Enter(it.id));
        formations.chain(hosts).chain(buildings).collect()
    }

    pub(super) fn ways(&self, to: Vector, facing: Option<Facing>) -> Vec<Vec<Leg>> {
        let from = self.unit.placement.pose;
        if self.unit.roams() {
            return vec![vec![Leg::Roam(Pose::new(to, facing.unwrap_or(from.facing)))]];
        }
        let mut ways = self.swings(to, facing);
        if matches!(self.pace, Pace::Rolled(_)) {
            return ways;
        }
        let offset = from.offset_of(to);
        ways.push(vec![Leg::Back((-offset.y).max(0.0))]);
        ways.push(vec![Leg::Advance(offset.y.max(0.0)), Leg::Sidestep(offset.x)]);
        ways.push(vec![Leg::Sidestep(offset.x)]);
        if let Some(facing) = facing {
            let ahead = self.unit.pivoted(180.0).offset_of(to).y.max(0.0);
            ways.push(vec![Leg::Turn(2), Leg::Advance(ahead)]);
            ways.push(vec![Leg::Reform { facing, files: self.unit.frontage() }]);
            if self.may_pivot() {
                ways.extend(self.pivots(Pose::new(to, facing)));
            }
        }
        ways
    }

    /// The ways of wheels and advances.
    pub(super) fn swings(&self, to: Vector, facing: Option<Facing>) -> Vec<Vec<Leg>> {
        let (from, width) = (self.unit.placement.pose, self.unit.size().x);
        let mut swings: Vec<_> = match facing {
            Some(facing) => swings_to_pose(from, width, Pose::new(to, facing)).collect(),
            None => swings_to_point(from, width, to).collect(),
        };
        // Spots within a wheel's own circle cannot be reached exactly.
        let turn = from.facing.turn_to(facing.unwrap_or(Facing::along(to - from.at.vector())));
        let (wheeled, ahead) = (from.wheeled(width, turn), from.offset_of(to).y);
        let before_wheeling = ahead - from.offset_of(wheeled.at.vector()).y;
        swings.extend([
            Swing { first: 0.0, advance: ahead.max(0.0), last: 0.0 },
            Swing { first: turn, advance: wheeled.offset_of(to).y.max(0.0), last: 0.0 },
            Swing { first: 0.0, advance: before_wheeling.max(0.0), last: turn },
        ]);
        let way = |Swing { first, advance, last }| {
            let legs = vec![Leg::Wheel(first), Leg::Advance(advance), Leg::Wheel(last)];
            let arrives = self.total_length(&legs) <= self.limit();
            (arrives || first.abs() + last.abs() <= LONG_WAY_ROUND).then_some(legs)
        };
        swings.into_iter().filter_map(way).collect()
    }

    /// The ways that bring the centre to its place, and end with open order's free pivot.
    fn pivots(&self, to: Pose) -> impl Iterator<Item = Vec<Leg>> {
        let (from, size) = (self.unit.placement.pose, self.unit.size());
        let centre = to.advanced(-size.y / 2.0).at.vector();
        let straight = Swing { first: 0.0, advance: from.offset_of(centre).y, last: 0.0 };
        swings_to_point(from, size.x, centre).chain([straight]).map(move |swing| {
            let pivot = from.facing.turned(swing.first).turn_to(to.facing).clamp(-90.0, 90.0);
            let advance = (swing.advance + size.y / 2.0).max(0.0);
            vec![Leg::Wheel(swing.first), Leg::Advance(advance), Leg::Pivot(pivot)]
        })
    }

    pub(super) fn total_length(&self, legs: &[Leg]) -> f64 {
        legs.iter().map(|&leg| self.length(leg)).sum()
    }

    /// The inches of Movement that a leg costs, where it can be cut short.
    fn length(&self, leg: Leg) -> f64 {
        match leg {
            Leg::Advance(inches) => inches,
            Leg::Back(inches) | Leg::Sidestep(inches) => inches.abs() * 2.0,
            Leg::Wheel(degrees) => degrees.abs().to_radians() * self.unit.size().x,
            Leg::Roam(to) => self
                .unit
                .centre()
                .distance(self.unit.footprint_at(to, self.unit.formation.files).centre()),
            _ => 0.0,
        }
    }

    pub(super) fn first_inches(&self, legs: &[Leg], mut inches: f64) -> Vec<Leg> {
        let cut = |&leg: &Leg| {
            let length = self.length(leg);
            let taken = length.min(inches);
            inches -= taken;
            let (share, moves) = (taken / length.max(f64::MIN_POSITIVE), taken > TOLERANCE / 10.0);
            match leg {
                Leg::Advance(by) => moves.then_some(Leg::Advance(by * share)),
                Leg::Back(by) => moves.then_some(Leg::Back(by * share)),
                Leg::Sidestep(by) => moves.then_some(Leg::Sidestep(by * share)),
                Leg::Wheel(by) => moves.then_some(Leg::Wheel(by * share)),
                Leg::Pivot(by) => (by != 0.0).then_some(leg),
                Leg::Roam(to) => {
                    let back = self.unit.centre()
                        - self.unit.footprint_at(to, self.unit.formation.files).centre();
                    Some(Leg::Roam(to.shifted(back * (1.0 - share))))
                }
                _ => Some(leg),
            }
        };
        legs.iter().filter_map(cut).collect()
    }
}
