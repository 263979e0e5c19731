//! The geometry of a charge: one paid wheel, a run, and a free wheel to sit flush (CHARGE-MOVE).

use crate::{
    geometry::{Face, Pose, Shape, TOLERANCE, Vector},
    rules::{Surroundings, Table, Unit},
};

/// Wheels are tried at steps of this many degrees.
const WHEEL_STEP: f64 = 3.0;
/// A charger that cannot sit flush where it lands slides along by steps of this many inches.
const SLIDE_STEP: f64 = 0.05;

/// One way to reach the target.
#[derive(Clone, Debug)]
pub struct Approach {
    pub path: Vec<Pose>,
    pub distance: f64,
    pub rough: bool,
    /// Whether it ends square against the target.
    pub flush: bool,
    /// The inches of front edge that touch.
    contact: f64,
}

/// A run at the target, not yet checked against anything else.
struct Run {
    /// It ends where the wheel does.
    path: Vec<Pose>,
    ahead: f64,
    distance: f64,
    meeting: Vector,
}

pub(in crate::rules) struct Charger<'a> {
    table: &'a Table<'a>,
    unit: &'a Unit,
    target: &'a Unit,
    face: Face,
    around: Surroundings<'a>,
    /// Without the friends that move at the same time.
    in_the_way: Surroundings<'a>,
}

impl<'a> Charger<'a> {
    pub fn new(table: &'a Table<'a>, unit: &'a Unit, target: &'a Unit, face: Face) -> Self {
        let around = table.surroundings(unit).without(|id| id == target.id);
        let moves_too = |id| {
            let arrived = table.unit(id).and_then(|friend| friend.deeds.charged);
            table.status.charges.iter().take_while(|it| it.unit != unit.id).any(|it| it.unit == id)
                || arrived.is_some_and(|it| it.target == target.id && it.face == face)
        };
        let mut in_the_way = around.clone().without(moves_too);
        if table.flies(unit) {
            in_the_way.obstacles.clear();
            in_the_way.rough.clear();
        }
        Self { table, unit, target, face, around, in_the_way }
    }

    pub fn shortest(&self, range: f64) -> Option<Approach> {
        self.leads(range).find_map(|runs| runs.iter().find_map(|run| self.approach(run)))
    }

    /// Of the ways within range, the shortest that brings the most models into contact.
    pub fn fullest(&self, range: f64) -> Option<Approach> {
        let worth = |it: &Approach| it.contact + f64::from(it.flush) - it.distance * 0.01;
        let best = self.leads(range).find_map(|runs| {
            let approaches = runs.iter().filter_map(|run| self.approach(run));
            approaches.max_by(|a, b| worth(a).total_cmp(&worth(b)))
        });
        best.map(|approach| self.make_room(approach))
    }

    /// Squares up a unit that has run into the target from `path`'s last pose.
    pub fn collide(&self, path: Vec<Pose>, ahead: f64) -> Option<Approach> {
        let start = *path.last()?;
        let meeting = start.spot(self.target.footprint().met_by(start, self.unit.size().x)?);
        self.approach(&Run { path, ahead, distance: ahead, meeting })
    }

    /// Runs that wheel at once, then runs that first advance further and further to get past
    /// something. Each batch has its shortest first.
    fn leads(&self, range: f64) -> impl Iterator<Item = Vec<Run>> {
        let width = self.unit.size().x;
        let most = if self.unit.is_lone() { 0 } else { range as u8 };
        let clear = move |&lead: &f64| {
            let lane = Shape::behind(self.unit.pose, width, -lead);
            lead == 0.0
                || (self.in_the_way.blocker(&lane).is_none()
                    && !lane.overlaps(&self.target.footprint()))
        };
        (0..=most).map(f64::from).take_while(clear).map(move |lead| {
            let mut runs = self.runs(lead, range);
            runs.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            runs
        })
    }

    fn runs(&self, lead: f64, range: f64) -> Vec<Run> {
        let (width, tray, lone) =
            (self.unit.size().x, self.target.footprint(), self.unit.is_lone());
        let (start, edge) = (self.unit.pose.advanced(lead), tray.edge(self.face).0);
        let square = start.facing.turn_to(edge.facing.turned(180.0));
        let any_face = self.target.is_lone() || self.target.fleeing;
        let mut runs = Vec::new();
        for hand in [1.0, -1.0] {
            let steps = if lone { 60 } else { 30 };
            let mut turns: Vec<_> = (0..=steps).map(|step| f64::from(step) * WHEEL_STEP).collect();
            turns.extend((0.0..90.0).contains(&(square * hand)).then_some(square.abs()));
            turns.sort_by(f64::total_cmp);
            let mut path = vec![self.unit.pose];
            for turn in turns {
                let (pose, paid) = if lone {
                    path.truncate(1);
                    (self.unit.pivoted(turn * hand), 0.0)
                } else {
                    (start.wheeled(width, turn * hand), lead + turn.to_radians() * width)
                };
                let front = Shape::leading_edge(pose, width);
                if !lone
                    && (paid > range
                        || self.in_the_way.blocker(&front).is_some()
                        || front.overlaps(&tray))
                {
                    break;
                }
                path.push(pose);
                let Some(met) = tray.met_by(pose, width) else { continue };
                let (meeting, distance) = (pose.spot(met), paid + met.y);
                let parallel = (turn * hand - square).abs() < TOLERANCE;
                let on_face = edge.offset_of(meeting).y.abs() < 2.0 * TOLERANCE || parallel;
                if distance <= range + TOLERANCE && (on_face || any_face) {
                    runs.push(Run { path: path.clone(), ahead: met.y, distance, meeting });
                }
            }
        }
        runs
    }

    fn approach(&self, run: &Run) -> Option<Approach> {
        let (start, width) = (*run.path.last()?, self.unit.size().x);
        let lane = Shape::behind(start, width, -run.ahead);
        if self.in_the_way.blocker(&lane).is_some() {
            return None;
        }
        let edges = run.path.iter().map(|&pose| Shape::leading_edge(pose, width));
        let rough =
            edges.chain([lane, self.unit.footprint()]).any(|it| self.in_the_way.is_rough(&it));
        let arrival = start.advanced(run.ahead);
        let mut path = run.path.clone();
        path.push(arrival);
        let mut approach =
            Approach { path, distance: run.distance, rough, flush: true, contact: 0.0 };
        let across = start.offset_of(run.meeting).x;
        if self.target.is_lone() || self.target.fleeing {
            approach.contact = -across.abs() / width;
            return self.fits(arrival).then_some(approach);
        }
        let (edge, length) = self.target.footprint().edge(self.face);
        // The two edges' right hands point opposite ways.
        let landing = edge.offset_of(run.meeting).x + across;
        let most = (length + width) / 2.0;
        let slides = (0..=(width / SLIDE_STEP) as i32).flat_map(|step| [step, -step]);
        let mut places = slides.map(|step| landing + f64::from(step) * SLIDE_STEP);
        match places.find(|&x| x.abs() <= most && self.fits(self.flush_at(x))) {
            Some(x) => {
                approach.contact = (most - x.abs()).min(length).min(width) - (x - landing).abs();
                approach.path.push(self.flush_at(x));
            }
            None if self.fits(arrival) => approach.flush = false,
            None => return None,
        }
        Some(approach)
    }

    /// Square against the face, this far along it from its middle.
    fn flush_at(&self, along: f64) -> Pose {
        let edge = self.target.footprint().edge(self.face).0;
        Pose::new(edge.spot(Vector::X * along), edge.facing.turned(180.0))
    }

    fn fits(&self, pose: Pose) -> bool {
        let tray = self.unit.footprint_at(pose, self.unit.files);
        let earlier = |id| {
            self.table
                .status
                .charges
                .iter()
                .take_while(|it| it.unit != self.unit.id)
                .any(|it| it.unit == id)
        };
        self.around.bounds.contains(&tray)
            && !tray.overlaps(&self.target.footprint())
            && !self
                .around
                .obstacles
                .iter()
                .any(|it| it.shape.overlaps(&tray) && !it.unit.is_some_and(|unit| earlier(unit.id)))
    }

    /// Leaves half the face to a friend that charges it too.
    fn make_room(&self, mut approach: Approach) -> Approach {
        let mut charges = self.table.status.charges.iter();
        let fellow = charges
            .find(|it| {
                it.unit != self.unit.id && it.target == self.target.id && it.face == self.face
            })
            .and_then(|charge| self.table.unit(charge.unit));
        if let Some(fellow) =
            fellow.filter(|_| approach.flush && !self.target.is_lone() && !self.target.fleeing)
        {
            let edge = self.target.footprint().edge(self.face).0;
            let hand = edge.offset_of(self.unit.centre()).x - edge.offset_of(fellow.centre()).x;
            let aside = self.flush_at((self.unit.size().x / 2.0).copysign(hand));
            if self.fits(aside) {
                approach.path.pop();
                approach.path.push(aside);
            }
        }
        approach
    }
}
