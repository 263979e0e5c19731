//! Finding a legal move: the cheapest way towards a place, cut short by whatever stops it.

use super::{Mover, Pace, Route};
use crate::{
    geometry::{Facing, Pose, Swing, TOLERANCE, Vector, farthest, swings_to_point, swings_to_pose},
    rules::Leg,
};

/// A legal stopping place is looked for at steps of this many inches.
const SCAN: f64 = 0.25;

impl Mover<'_> {
    /// The legal move that brings the middle of the front edge nearest to a spot and a facing.
    pub fn plan(&self, to: Vector, facing: Option<Facing>) -> Option<(Vec<Leg>, Route)> {
        let width = self.unit.size().x;
        let miss = |route: &Route| {
            let end = route.end();
            let askew = facing.map_or(0.0, |facing| end.facing.turn_to(facing).abs().to_radians());
            // The cost breaks ties, and prefers a near miss to a long way round.
            end.at.vector().distance(to) + askew * width + route.cost * 0.1
        };
        let ways = self.ways(to, facing).into_iter().filter_map(|legs| self.clip(&legs));
        ways.min_by(|a, b| miss(&a.1).total_cmp(&miss(&b.1)))
    }

    /// As much of a move as is legal.
    pub fn clip(&self, legs: &[Leg]) -> Option<(Vec<Leg>, Route)> {
        let attempt = |inches| {
            let legs = self.first_inches(legs, inches);
            self.route(&legs).ok().map(|route| (legs, route))
        };
        let most = legs.iter().map(|&leg| self.length(leg)).sum::<f64>().min(self.limit());
        attempt(most).or_else(|| {
            let mut shorter = (1..=(most / SCAN) as u32).map(|step| most - f64::from(step) * SCAN);
            let legal = shorter.find(|&inches| attempt(inches).is_some())?;
            attempt(legal + farthest(SCAN, |more| attempt(legal + more).is_some()))
        })
    }

    /// A spread of legal moves, for players that cannot drag a ghost.
    pub fn samples(&self) -> Vec<Vec<Leg>> {
        let (pose, files) = (self.unit.pose, self.unit.frontage());
        let reforms = [0.0, 90.0, 180.0, -90.0]
            .map(|turn| vec![Leg::Reform { facing: pose.facing.turned(turn), files }]);
        let wished: Vec<_> = if self.pace == Pace::Reform {
            reforms.into()
        } else if self.unit.profile.character {
            let steps = [0.0, 45.0, -45.0, 110.0, -110.0, 180.0].into_iter().map(|turn| {
                vec![Leg::Roam(pose.shifted(pose.facing.turned(turn).forward() * self.movement))]
            });
            let hosts = self.table.bodies_of(self.unit.side).map(|host| vec![Leg::Join(host.id)]);
            steps.chain(hosts).collect()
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
        wished.iter().filter_map(|legs| Some(self.clip(legs)?.0)).collect()
    }

    fn ways(&self, to: Vector, facing: Option<Facing>) -> Vec<Vec<Leg>> {
        let (from, width) = (self.unit.pose, self.unit.size().x);
        if self.unit.profile.character {
            return vec![vec![Leg::Roam(Pose::new(to, facing.unwrap_or(from.facing)))]];
        }
        let swings: Vec<_> = match facing {
            Some(facing) => swings_to_pose(from, width, Pose::new(to, facing)).collect(),
            None => swings_to_point(from, width, to).collect(),
        };
        let offset = from.offset_of(to);
        let turn = from.facing.turn_to(facing.unwrap_or(Facing::along(to - from.at.vector())));
        let ahead = |pose: Pose| pose.offset_of(to).y.max(0.0);
        // Spots within a wheel's own circle cannot be reached exactly.
        let near_misses = [
            Swing { first: 0.0, advance: ahead(from), last: 0.0 },
            Swing { first: turn, advance: ahead(from.wheeled(width, turn)), last: 0.0 },
            Swing {
                first: 0.0,
                advance: (offset.y - from.offset_of(from.wheeled(width, turn).at.vector()).y)
                    .max(0.0),
                last: turn,
            },
        ];
        let swings = swings
            .into_iter()
            .chain(near_misses)
            .filter(|it| it.first.abs() + it.last.abs() <= 200.0);
        let mut ways: Vec<_> = swings
            .map(|it| vec![Leg::Wheel(it.first), Leg::Advance(it.advance), Leg::Wheel(it.last)])
            .collect();
        if !matches!(self.pace, Pace::Rolled(_)) {
            ways.push(vec![Leg::Back((-offset.y).max(0.0))]);
            ways.push(vec![Leg::Advance(offset.y.max(0.0)), Leg::Sidestep(offset.x)]);
            ways.push(vec![Leg::Sidestep(offset.x)]);
        }
        if let Some(facing) = facing {
            let about = from.pivoted(Vector::NEG_Y * self.unit.size().y / 2.0, 180.0);
            ways.push(vec![Leg::Turn(2), Leg::Advance(ahead(about))]);
            ways.push(vec![Leg::Reform { facing, files: self.unit.frontage() }]);
        }
        ways
    }

    /// The inches of Movement that a leg costs, where it can be cut short.
    fn length(&self, leg: Leg) -> f64 {
        match leg {
            Leg::Advance(inches) => inches,
            Leg::Back(inches) | Leg::Sidestep(inches) => inches.abs() * 2.0,
            Leg::Wheel(degrees) => degrees.abs().to_radians() * self.unit.size().x,
            Leg::Roam(to) => self.unit.centre().distance(self.unit.footprint_at(to, 1).centre()),
            _ => 0.0,
        }
    }

    fn first_inches(&self, legs: &[Leg], mut inches: f64) -> Vec<Leg> {
        let cut = |&leg: &Leg| {
            let length = self.length(leg);
            let taken = length.min(inches);
            inches -= taken;
            let share = taken / length.max(f64::MIN_POSITIVE);
            match leg {
                Leg::Advance(_) | Leg::Back(_) | Leg::Sidestep(_) | Leg::Wheel(_)
                    if taken < TOLERANCE =>
                {
                    None
                }
                Leg::Advance(by) => Some(Leg::Advance(by * share)),
                Leg::Back(by) => Some(Leg::Back(by * share)),
                Leg::Sidestep(by) => Some(Leg::Sidestep(by * share)),
                Leg::Wheel(by) => Some(Leg::Wheel(by * share)),
                Leg::Roam(to) => {
                    let short = (self.unit.centre() - self.unit.footprint_at(to, 1).centre())
                        * (1.0 - share);
                    Some(Leg::Roam(to.shifted(short)))
                }
                whole => Some(whole),
            }
        };
        legs.iter().filter_map(cut).collect()
    }
}
