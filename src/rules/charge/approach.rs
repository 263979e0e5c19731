//! The geometry of a charge: one paid wheel, a run, and a free wheel to sit flush (CHARGE-MOVE).

use crate::{
    geometry::{Face, Pose, Shape, TOLERANCE, Vector},
    rules::{Id, Refusal, Surroundings, Table, Unit, Way, refusal, rule},
};

/// Wheels are tried at steps of this many degrees.
const WHEEL_STEP: f64 = 3.0;
/// A charger that cannot sit flush where it lands slides along by steps of this many inches.
const SLIDE_STEP: f64 = 0.05;
/// The inches by which a rough test errs on the side of looking closer.
const SLACK: f64 = 0.5;

/// One way to reach the target.
#[derive(Clone, Debug)]
pub struct Approach {
    pub way: Way,
    pub path: Vec<Pose>,
    pub distance: f64,
    pub rough: bool,
    /// Whether it ends square against the target.
    pub flush: bool,
    /// The inches of front edge that touch, less something for having to slide into place.
    contact: f64,
}

/// A run at the target, not yet checked against anything else.
struct Run {
    /// It ends where the wheel does.
    path: Vec<Pose>,
    lead: f64,
    ahead: f64,
    distance: f64,
    meeting: Vector,
}

pub(in crate::rules) struct Charger<'a> {
    table: &'a Table<'a>,
    /// Skirmishers as they will stand once ranked up.
    unit: Unit,
    target: &'a Unit,
    /// The target, and any wall that it defends.
    goal: Shape,
    face: Face,
    /// Without the target, or the units that may have moved off by then.
    around: Surroundings<'a>,
    /// Nor the friends that strike the same face, since they move at the same time.
    in_the_way: Surroundings<'a>,
}

impl<'a> Charger<'a> {
    /// With every other unit where it now stands.
    pub fn new(table: &'a Table<'a>, unit: &'a Unit, target: &'a Unit, face: Face) -> Self {
        Self::past(table, unit, target, face, |_| false)
    }

    /// As it is declared, when any friend that has declared a charge may yet move first.
    pub fn declaring(table: &'a Table<'a>, unit: &'a Unit, target: &'a Unit, face: Face) -> Self {
        Self::past(table, unit, target, face, |id| table.status.is_charging(id))
    }

    /// With some units out of the way.
    pub fn past(
        table: &'a Table<'a>,
        unit: &'a Unit,
        target: &'a Unit,
        face: Face,
        gone: impl Fn(Id) -> bool,
    ) -> Self {
        let around = table.surroundings_under_way(unit).without(|id| id == target.id || gone(id));
        let moves_too = |id| {
            let friend = table.unit(id).filter(|friend| friend.conditions.declared_charge);
            let arrived = friend.and_then(|friend| friend.deeds.charged);
            arrived.is_some_and(|it| it.target == target.id && it.face == face)
        };
        let mut in_the_way = around.clone().without(moves_too);
        if table.flies(unit) {
            in_the_way.obstacles.clear();
            in_the_way.rough.clear();
        }
        let parapet = table
            .parapet(target)
            .filter(|_| face == Face::Front && target.placement.lodging.is_none())
            .unwrap_or(0.0);
        let goal = Shape::behind(
            target.placement.pose.advanced(parapet),
            target.size().x,
            target.size().y + parapet,
        );
        Self { table, unit: unit.ranked_up(), target, goal, face, around, in_the_way }
    }

    pub fn shortest(&self, range: f64) -> Option<Approach> {
        let mut best: Option<Approach> = None;
        for lead in self.leads(range) {
            let most = best.as_ref().map_or(range, |best| best.distance - 2.0 * TOLERANCE);
            let runs = self.runs(lead, most);
            let found =
                runs.iter().enumerate().find_map(|(nth, it)| Some((nth, self.approach(it)?)));
            match found {
                // With nothing in the way, it never pays to put off the wheel.
                Some((0, direct)) if lead == 0.0 => return Some(direct),
                Some((_, shorter)) => best = Some(shorter),
                None => {}
            }
        }
        best
    }

    /// Of the ways within range, the shortest that brings the most models into contact. It keeps
    /// off difficult ground unless the roll allowed for that.
    pub fn fullest(&self, range: f64, rough: bool) -> Option<Approach> {
        let berth = self.berth();
        let worth = |it: &Approach| {
            let end = it.path.last().zip(berth);
            let astray = end.map(|(end, berth)| end.at.vector().distance(berth.at.vector()));
            astray.map_or(it.contact, |astray| -astray) + f64::from(it.flush) - it.distance * 0.01
        };
        let mut best = self.leads(range).find_map(|lead| {
            self.ways_after(lead, range, rough).max_by(|a, b| worth(a).total_cmp(&worth(b)))
        })?;
        if let Some(berth) = berth.filter(|_| best.flush) {
            best.path.pop();
            best.path.push(berth);
        }
        best.path.dedup();
        Some(best)
    }

    /// Every way within range, on the same terms.
    pub fn ways(&self, range: f64, rough: bool) -> Vec<Approach> {
        self.leads(range).flat_map(|lead| self.ways_after(lead, range, rough)).collect()
    }

    /// The way that a player has chosen if it is open and within range, and otherwise the fullest.
    pub fn preferred(&self, way: Option<Way>, range: f64, rough: bool) -> Option<Approach> {
        let chosen = way.and_then(|way| {
            let lead = self.leads(range).find(|&lead| lead == f64::from(way.lead))?;
            self.ways_after(lead, range, rough).find(|it| it.way == way)
        });
        chosen.or_else(|| self.fullest(range, rough))
    }

    fn ways_after(&self, lead: f64, range: f64, rough: bool) -> impl Iterator<Item = Approach> {
        let approaches = self.runs(lead, range).into_iter().filter_map(|it| self.approach(&it));
        approaches.filter(move |it| rough || !it.rough)
    }

    /// Why there is no way within range: the first thing on the way that would be shortest.
    pub fn hindrance(mut self, range: f64) -> Refusal {
        let (around, in_the_way) = (self.around.clone(), self.in_the_way.clone());
        self.around.obstacles.clear();
        self.in_the_way.obstacles.clear();
        let face = self.face.name();
        let Some(open) = self.shortest(range) else {
            let reason = format!("With the wheel that it takes, the {face} is over {range}\" away");
            return refusal(rule::CHARGE_MOVE, reason);
        };
        let width = self.unit.size().x;
        let wheeled = open.path.iter().position(|pose| pose.facing == open.way.facing).unwrap_or(0);
        let (wheel, run) = (&open.path[..=wheeled], &open.path[wheeled..]);
        let in_the_wheel =
            wheel.iter().find_map(|&pose| in_the_way.barrier(&Shape::leading_edge(pose, width)));
        let ahead = run.iter().map(|pose| run[0].offset_of(pose.at.vector()).y);
        let lane = Shape::behind(run[0], width, -ahead.take(3).fold(0.0, f64::max));
        let end = self.unit.footprint_at(run[run.len() - 1], self.unit.formation.files);
        let causes = [
            (in_the_wheel, "The wheel is blocked by".to_owned()),
            (in_the_way.barrier(&lane), "The way is blocked by".to_owned()),
            (around.blocker(&end), format!("There is no room at its {face}, for")),
        ];
        let cause = causes.into_iter().find_map(|(obstacle, words)| {
            Some(
                refusal(rule::CHARGE_MOVE, format!("{words} {}", obstacle?.name))
                    .at(obstacle?.shape),
            )
        });
        cause.unwrap_or_else(|| refusal(rule::CHARGE_MOVE, format!("It has no room at the {face}")))
    }

    /// Squares up a unit that has run into the target from `path`'s last pose.
    pub fn collide(&self, path: Vec<Pose>, ahead: f64) -> Option<Approach> {
        let start = *path.last()?;
        let meeting = start.spot(self.goal.met_by(start, self.unit.size().x)?);
        self.approach(&Run { path, lead: 0.0, ahead, distance: ahead, meeting })
    }

    /// How far it may advance before it wheels, to get past something.
    fn leads(&self, range: f64) -> impl Iterator<Item = f64> {
        let most = if self.unit.skirmishes() { 0 } else { range as u8 };
        let clear = |&lead: &f64| {
            let lane = Shape::behind(self.unit.placement.pose, self.unit.size().x, -lead);
            self.in_the_way.barrier(&lane).is_none() && !lane.overlaps(&self.goal)
        };
        std::iter::once(0.0).chain((1..=most).map(f64::from).take_while(clear))
    }

    /// Skirmishers or a fleeing unit are met anywhere, and nobody aligns with them.
    fn target_is_loose(&self) -> bool {
        self.target.skirmishes() || self.target.conditions.fleeing
    }

    /// The runs that reach the face after this lead, shortest first.
    fn runs(&self, lead: f64, range: f64) -> Vec<Run> {
        let (width, tray, lone) = (self.unit.size().x, self.goal, self.unit.skirmishes());
        let (start, edge) = (self.unit.placement.pose.advanced(lead), tray.edge(self.face).0);
        let square = start.facing.turn_to(edge.facing.turned(180.0));
        let mut runs = Vec::new();
        // No part of the front edge goes further than the charge pays for.
        if !lone && !Shape::leading_edge(start, width).within(range - lead + SLACK, &tray) {
            return runs;
        }
        let swept = Shape::disc(start.at.vector(), 3.0 * width + SLACK);
        let near: Vec<_> = self.in_the_way.barriers(&swept).map(|it| it.shape).collect();
        for hand in [1.0, -1.0] {
            let steps = if lone { 60 } else { 30 };
            let mut turns: Vec<_> = (0..=steps).map(|step| f64::from(step) * WHEEL_STEP).collect();
            turns.extend((0.0..90.0).contains(&(square * hand)).then_some(square.abs()));
            turns.sort_by(f64::total_cmp);
            let mut path = vec![self.unit.placement.pose];
            for turn in turns {
                let (pose, paid) = if lone {
                    path.truncate(1);
                    (self.unit.pivoted(turn * hand), 0.0)
                } else {
                    (start.wheeled(width, turn * hand), lead + turn.to_radians() * width)
                };
                let front = Shape::leading_edge(pose, width);
                let blocked = near.iter().any(|it| it.overlaps(&front)) || front.overlaps(&tray);
                if !lone && (paid > range || blocked) {
                    break;
                }
                path.push(pose);
                let Some(met) = tray.met_by(pose, width) else { continue };
                let (meeting, distance) = (pose.spot(met), paid + met.y);
                let parallel = (turn * hand - square).abs() < TOLERANCE;
                let on_face = edge.offset_of(meeting).y.abs() < 2.0 * TOLERANCE || parallel;
                if distance <= range + TOLERANCE && (on_face || self.target_is_loose()) {
                    runs.push(Run { path: path.clone(), lead, ahead: met.y, distance, meeting });
                }
            }
        }
        runs.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        runs
    }

    fn approach(&self, run: &Run) -> Option<Approach> {
        let (start, width) = (*run.path.last()?, self.unit.size().x);
        let lane = Shape::behind(start, width, -run.ahead);
        if self.in_the_way.barrier(&lane).is_some() {
            return None;
        }
        let edges = run.path.iter().map(|&pose| Shape::leading_edge(pose, width));
        let arrival = start.advanced(run.ahead);
        let rough = self
            .around
            .is_rough(&self.unit.footprint_at(arrival, self.unit.formation.files))
            || edges.chain([lane, self.unit.footprint()]).any(|it| self.in_the_way.is_rough(&it));
        let mut path = run.path.clone();
        path.push(arrival);
        let way = Way { lead: run.lead as u8, facing: start.facing };
        let mut approach =
            Approach { way, path, distance: run.distance, rough, flush: true, contact: 0.0 };
        let across = start.offset_of(run.meeting).x;
        if self.target_is_loose() {
            approach.contact = -across.abs() / width;
            return self.fits(arrival).then_some(approach);
        }
        let (edge, length) = self.goal.edge(self.face);
        // The two edges' right hands point opposite ways.
        let landing = edge.offset_of(run.meeting).x + across;
        let most = (length + width) / 2.0;
        let slides = (0..=(width / SLIDE_STEP) as i32).flat_map(|step| [step, -step]);
        let mut places = slides.map(|step| landing + f64::from(step) * SLIDE_STEP);
        match places.find(|&x| x.abs() <= most && self.fits(flush_at(edge, x))) {
            Some(x) => {
                let touching = (most - x.abs()).min(length).min(width);
                approach.contact = touching - (x - landing).abs() / 2.0;
                approach.path.push(flush_at(edge, x));
            }
            None if self.fits(arrival) => approach.flush = false,
            None => return None,
        }
        Some(approach)
    }

    fn fits(&self, pose: Pose) -> bool {
        let tray = self.unit.footprint_at(pose, self.unit.formation.files);
        self.around.is_clear(&tray) && !tray.overlaps(&self.goal)
    }

    /// The place that leaves half the face to a friend who has yet to charge it.
    fn berth(&self) -> Option<Pose> {
        let others = self.table.status.charges.iter().filter(|it| it.unit != self.unit.id);
        let mut fellows = others.filter(|it| it.target == self.target.id && it.face == self.face);
        let fellow = fellows.find_map(|charge| self.table.unit(charge.unit))?;
        let edge = self.goal.edge(self.face).0;
        let hand = edge.offset_of(self.unit.centre()).x - edge.offset_of(fellow.centre()).x;
        let berth = flush_at(edge, (self.unit.size().x / 2.0).copysign(hand));
        (!self.target_is_loose() && self.fits(berth)).then_some(berth)
    }
}

/// Square against an edge, this far along it from its middle.
fn flush_at(edge: Pose, along: f64) -> Pose {
    Pose::new(edge.spot(Vector::X * along), edge.facing.turned(180.0))
}
