//! Where a flight ends (FLEE-THROUGH).

use crate::{
    geometry::{Facing, Pose, Shape, TOLERANCE, Vector, outwards},
    rules::{Surroundings, Table, Unit},
};

/// A flight that would end on something goes on by steps of this many inches.
const STRIDE: f64 = 0.1;
/// How far past its roll it goes on before it looks to either side.
const MOST_CARRY_ON: f64 = 6.0;
/// How far from the end of its roll it then looks.
const MOST_DETOUR: f64 = 11.5;
const DETOUR_STEP: f64 = 0.25;
const SWERVE_STEP: f64 = 5.0;

/// A pivot, and a straight run from there.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub start: Pose,
    pub distance: f64,
}

pub(super) struct Runner<'a> {
    unit: &'a Unit,
    around: Surroundings<'a>,
    /// The impassable terrain that it must go round.
    solids: Vec<Shape>,
}

impl Course {
    pub fn end(self) -> Pose {
        self.start.advanced(self.distance)
    }

    /// The ground that a front of this width runs over.
    pub fn lane(self, width: f64) -> Shape {
        Shape::behind(self.start, width, -self.distance)
    }
}

impl<'a> Runner<'a> {
    pub fn new(table: &Table<'a>, unit: &'a Unit) -> Self {
        let around = table.surroundings(unit);
        let hindered = !around.ethereal && !table.flies(unit);
        let obstacles = around.obstacles.iter().filter(|_| hindered);
        let solids =
            obstacles.filter(|it| it.unit.is_none_or(|unit| unit.placement.lodging.is_some()));
        let solids = solids.map(|obstacle| obstacle.shape).collect();
        Self { unit, around, solids }
    }

    /// Its run away from a threat. Hemmed in on every side, it stays as it stands.
    pub fn course(&self, threat: Vector, away: Vector, rolled: f64) -> Course {
        let steps = (0..=(90.0 / SWERVE_STEP) as u8).map(|step| f64::from(step) * SWERVE_STEP);
        let swerves = steps.flat_map(|swerve| [swerve, -swerve]);
        let mut starts = swerves.map(|swerve| self.turned(Facing::along(away).turned(swerve)));
        let open = starts.find_map(|start| {
            let end = self.carried_on(start, rolled);
            let run = end.unwrap_or(Course { start, distance: rolled });
            let lane = run.lane(self.unit.size().x);
            self.solids.iter().all(|solid| !solid.overlaps(&lane)).then_some((start.facing, end))
        });
        let (heading, straight) = open.unwrap_or((Facing::along(away), None));
        let rolled_to = self.unit.centre() + heading.forward() * rolled;
        straight
            .or_else(|| {
                self.detour(rolled_to, |at| at.distance(threat) >= rolled_to.distance(threat))
            })
            .or_else(|| self.detour(rolled_to, |_| true))
            .unwrap_or(Course { start: self.unit.placement.pose, distance: 0.0 })
    }

    pub fn leaves_the_table(&self, course: Course) -> bool {
        course.distance > 0.0
            && !self.around.bounds.contains(&self.tray(course).grown(2.0 * TOLERANCE))
    }

    fn turned(&self, to: Facing) -> Pose {
        self.unit.pivoted(self.unit.placement.pose.facing.turn_to(to))
    }

    fn tray(&self, course: Course) -> Shape {
        self.unit.footprint_at(course.end(), self.unit.formation.files)
    }

    /// Straight on to the first place with room, if that is not too far past the roll.
    fn carried_on(&self, start: Pose, rolled: f64) -> Option<Course> {
        let strides = (0..=(MOST_CARRY_ON / STRIDE) as u8).map(|step| f64::from(step) * STRIDE);
        let mut courses = strides.map(|more| Course { start, distance: rolled + more });
        courses.find(|&it| self.leaves_the_table(it) || self.around.has_room(&self.tray(it)))
    }

    /// To the nearest place with room. Out of their ranks, they pass any gap that one of them can.
    fn detour(&self, near: Vector, wanted: impl Fn(Vector) -> bool) -> Option<Course> {
        let (from, file) = (self.unit.centre(), self.unit.size_in(1).x / 2.0);
        let spots = outwards(MOST_DETOUR, DETOUR_STEP).map(|by| near + by);
        spots.filter(|&spot| wanted(spot)).find_map(|spot| {
            let start = self.turned(Facing::along(spot - from));
            let (course, way) =
                (Course { start, distance: from.distance(spot) }, Shape::line(from, spot, file));
            let clear = self.around.has_room(&self.tray(course))
                && !self.leaves_the_table(course)
                && self.solids.iter().all(|solid| !solid.overlaps(&way));
            clear.then_some(course)
        })
    }
}
