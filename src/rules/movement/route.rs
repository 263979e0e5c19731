//! Whether a move is legal, and what it costs (MOVE-BASIC and the manoeuvres).

use std::mem::discriminant;

use super::check_company;
use crate::{
    content::{Formation, Haste, Special},
    geometry::{Facing, Pose, Shape, TOLERANCE, Vector},
    rules::{Deed, Id, Leg, Legal, Nerve, Surroundings, Table, Unit, ensure, refusal, rule},
};

const MOST_LEGS: usize = 16;
const MOST_REDRESS: u16 = 5;
const ENEMY_SIGHTED: f64 = 8.0;
/// A wheel is checked for obstacles at steps of this many degrees.
const WHEEL_STEP: f64 = 5.0;

/// What kind of move a unit is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Free,
    /// No march.
    Walk,
    /// A reform and nothing else.
    Reform,
    /// Wheels and advances, up to a distance that was rolled.
    Rolled(f64),
}

impl From<Haste> for Pace {
    fn from(haste: Haste) -> Self {
        if haste == Haste::Walk { Self::Walk } else { Self::Free }
    }
}

/// A legal move.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub path: Vec<Pose>,
    pub files: u16,
    pub cost: f64,
    /// What it could cost without marching, the ground allowed for.
    pub allowance: f64,
    pub limit: f64,
    pub marches: bool,
    pub rough: bool,
    pub joins: Option<Id>,
}

impl Route {
    pub fn end(&self) -> Pose {
        self.path.last().copied().unwrap_or_default()
    }
}

/// One unit about to move.
pub struct Mover<'a> {
    pub table: &'a Table<'a>,
    pub unit: &'a Unit,
    pub(super) pace: Pace,
    around: Surroundings<'a>,
    pub(super) movement: f64,
    flies: bool,
}

impl<'a> Mover<'a> {
    pub fn new(table: &'a Table<'a>, unit: &'a Unit, pace: Pace) -> Self {
        let (around, movement) = (table.surroundings(unit), table.pace(unit).into());
        Self { table, unit, pace, around, movement, flies: table.flies(unit) }
    }

    /// The test that a march would take (MOVE-SIGHTED).
    pub fn march_test(&self) -> Option<Nerve> {
        let footprint = self.unit.footprint();
        let mut enemies = self.table.enemies_of(self.unit.side).filter(|enemy| !enemy.fleeing);
        let sighted = enemies.any(|enemy| enemy.footprint().within(ENEMY_SIGHTED, &footprint));
        (sighted && !self.flies && !self.table.has(self.unit, Special::Drilled))
            .then(|| self.table.nerve(self.unit).heartened(self.unit))
    }

    /// The most that a move over open ground may cost.
    pub fn limit(&self) -> f64 {
        self.limit_at(self.movement)
    }

    fn limit_at(&self, movement: f64) -> f64 {
        match self.pace {
            Pace::Rolled(distance) => distance,
            Pace::Free if !self.unit.deeds.has(Deed::CannotMarch) => {
                movement * if self.unit.is_column() { 3.0 } else { 2.0 }
            }
            _ => movement,
        }
    }

    pub fn route(&self, legs: &[Leg]) -> Legal<Route> {
        let manoeuvre = self.check_manoeuvres(legs)?;
        let mut route = Route {
            path: vec![self.unit.pose],
            files: self.unit.files,
            cost: 0.0,
            allowance: 0.0,
            limit: 0.0,
            marches: false,
            rough: !self.flies && self.around.is_rough(&self.unit.footprint()),
            joins: None,
        };
        // Some manoeuvres cost a share of Movement, which the ground may yet reduce.
        let mut shares = 0.0;
        for (nth, &leg) in legs.iter().enumerate() {
            let share = self.follow(&mut route, leg)?;
            shares += if nth == 0 && self.is_drill(leg) { 0.0 } else { share };
        }
        let end = self.unit.footprint_at(route.end(), route.files);
        if route.joins.is_none() {
            self.around.check_room(&end)?;
        }
        route.rough |= self.around.is_rough(&end);
        let slowed = route.rough && !self.table.all_have(self.unit, Special::MoveThroughCover);
        let movement = if slowed { (self.movement - 1.0).max(1.0) } else { self.movement };
        route.cost += shares * movement;
        route.limit = self.limit_at(movement);
        route.allowance = if let Pace::Rolled(distance) = self.pace { distance } else { movement };
        route.marches = route.cost > route.allowance + TOLERANCE;
        ensure(route.cost <= route.limit + TOLERANCE, rule::MOVE_BASIC, "That is too far")?;
        ensure(!(route.marches && manoeuvre), rule::MOVE_MARCH, "A marching unit can only wheel")?;
        Ok(route)
    }

    fn is_drill(&self, leg: Leg) -> bool {
        matches!(leg, Leg::Redress(_)) && self.table.has(self.unit, Special::Drilled)
    }

    /// Returns whether the move has a manoeuvre that a march does not allow.
    fn check_manoeuvres(&self, legs: &[Leg]) -> Legal<bool> {
        ensure(
            (1..=MOST_LEGS).contains(&legs.len()),
            rule::MOVE_BASIC,
            "A move has 1 to 16 parts",
        )?;
        let reform = matches!(legs, [Leg::Reform { .. }]);
        ensure(reform || self.pace != Pace::Reform, rule::MOVE_REFORM, "It may only reform")?;
        let mut kind = None;
        for (nth, leg) in legs.iter().enumerate() {
            let last = nth + 1 == legs.len();
            let roams = matches!(leg, Leg::Roam(_) | Leg::Join(_));
            let reason = "Characters move freely, and regiments by manoeuvres";
            ensure(roams == self.unit.profile.character, rule::CHAR_LONE, reason)?;
            match leg {
                Leg::Join(_) => ensure(last, rule::CHAR_JOIN, "Joining a unit ends the move")?,
                Leg::Reform { .. } => {
                    ensure(reform, rule::MOVE_REFORM, "A reform is the whole move")?
                }
                Leg::Pivot(degrees) => {
                    let open = self.unit.profile.formation == Formation::OpenOrder;
                    let reason = "Only open order pivots, by up to 90° after its move";
                    ensure(open && last && degrees.abs() <= 90.0, rule::FORM_OPEN, reason)?;
                }
                Leg::Advance(_) | Leg::Roam(_) => {}
                _ if nth == 0 && self.is_drill(*leg) => {}
                _ => {
                    let same = *kind.get_or_insert(discriminant(leg)) == discriminant(leg);
                    ensure(same, rule::MOVE_BASIC, "A move may use one kind of manoeuvre")?;
                }
            }
        }
        let pivots = matches!(legs.last(), Some(Leg::Pivot(_)));
        Ok(pivots || kind.is_some_and(|kind| kind != discriminant(&Leg::Wheel(0.0))))
    }

    /// Adds a leg to the route. Returns the share of Movement that it costs beyond its inches.
    fn follow(&self, route: &mut Route, leg: Leg) -> Legal<f64> {
        let (pose, size) = (route.end(), self.unit.size_in(route.files));
        let tray = self.unit.footprint_at(pose, route.files);
        let sane = |value: f64, least| {
            ensure((least..=360.0).contains(&value), rule::MOVE_BASIC, "That is too far")
        };
        match leg {
            Leg::Advance(distance) => {
                sane(distance, 0.0)?;
                self.sweep(route, &Shape::behind(pose, size.x, -distance))?;
                route.step(pose.advanced(distance), distance);
            }
            Leg::Back(distance) => {
                sane(distance, 0.0)?;
                self.sweep(route, &Shape::behind(pose, size.x, size.y + distance))?;
                route.step(pose.advanced(-distance), distance * 2.0);
            }
            Leg::Sidestep(distance) => {
                sane(distance.abs(), 0.0)?;
                let by = pose.facing.right() * distance;
                self.sweep(
                    route,
                    &Shape::behind(pose.shifted(by / 2.0), size.x + distance.abs(), size.y),
                )?;
                route.step(pose.shifted(by), distance.abs() * 2.0);
            }
            Leg::Wheel(degrees) => {
                sane(degrees.abs(), 0.0)?;
                let steps = (degrees.abs() / WHEEL_STEP).ceil();
                for step in 1..=steps as u8 {
                    let swung = pose.wheeled(size.x, degrees * f64::from(step) / steps);
                    self.sweep(route, &Shape::leading_edge(swung, size.x))?;
                    route.step(swung, degrees.abs().to_radians() * size.x / steps);
                }
            }
            Leg::Pivot(degrees) => self.reshape(route, pose.facing.turned(degrees), route.files)?,
            Leg::Turn(quarters) => {
                ensure(matches!(quarters, -2 | -1 | 1 | 2), rule::MOVE_TURN, "Turn 90° or 180°")?;
                let ranks = self.unit.slots().div_ceil(route.files.clamp(1, self.unit.slots()));
                let files = if quarters.abs() == 1 { ranks } else { route.files };
                self.reshape(route, pose.facing.turned(f64::from(quarters) * 90.0), files)?;
                return Ok(f64::from(quarters.abs()) / 4.0);
            }
            Leg::Redress(files) => {
                let change = files.abs_diff(route.files.min(self.unit.slots()));
                ensure(
                    change <= MOST_REDRESS,
                    rule::MOVE_REDRESS,
                    "The front changes by 5 models at most",
                )?;
                self.check_files(files)?;
                route.files = files;
                self.around.check_clear(&self.unit.footprint_at(pose, files))?;
                return Ok(0.5);
            }
            Leg::Reform { facing, files } => {
                self.check_files(files)?;
                self.reshape(route, facing, files)?;
                let corners = self.unit.footprint_at(route.end(), files).corners();
                let near = corners.iter().all(|&corner| tray.gap_to(corner) <= 2.0 * self.movement);
                ensure(near, rule::MOVE_BASIC, "No model may travel more than twice its Movement")?;
                return Ok(1.0);
            }
            Leg::Roam(to) => {
                let centre = self.unit.footprint_at(to, 1).centre();
                self.sweep(route, &Shape::line(tray.centre(), centre, size.x / 2.0))?;
                route.step(to, tray.centre().distance(centre));
            }
            Leg::Join(host) => self.join(route, &tray, self.table.named(host)?)?,
        }
        Ok(0.0)
    }

    fn check_files(&self, files: u16) -> Legal {
        let fits = (self.unit.guests.len().max(1) as u16..=self.unit.slots()).contains(&files);
        ensure(fits, rule::FORM_CLOSE, "It cannot be that many files wide")
    }

    /// A new facing and frontage about the same centre.
    fn reshape(&self, route: &mut Route, facing: Facing, files: u16) -> Legal {
        let centre = self.unit.footprint_at(route.end(), route.files).centre();
        let pose = Pose::new(centre, facing).advanced(self.unit.size_in(files).y / 2.0);
        route.files = files;
        route.step(pose, 0.0);
        self.around.check_clear(&self.unit.footprint_at(pose, files))
    }

    fn join(&self, route: &mut Route, base: &Shape, host: &Unit) -> Legal {
        ensure(self.unit.host != Some(host.id), rule::CHAR_JOIN, "It is in that unit already")?;
        check_company(self.table, self.unit, host)?;
        let (ours, theirs) = base.nearest_spots(&host.footprint());
        let way = Shape::line(ours, theirs, 0.0);
        let others = self.around.clone().without(|id| id == host.id || Some(id) == self.unit.host);
        if !self.flies {
            others.check_clear(&way)?;
        }
        let room = self.table.surroundings(host).without(|id| id == self.unit.id);
        room.check_clear(&host.joined_by(self.unit).footprint()).map_err(|_| {
            refusal(rule::CHAR_JOIN, "The unit has no room to take in another model")
        })?;
        route.rough |= others.is_rough(&way);
        route.joins = Some(host.id);
        route.step(route.end().shifted(theirs - ours), ours.distance(theirs));
        Ok(())
    }

    fn sweep(&self, route: &mut Route, ground: &Shape) -> Legal {
        if self.flies {
            return Ok(());
        }
        route.rough |= self.around.is_rough(ground);
        // A character steps out through its own unit.
        let own = |id| Some(id) == self.unit.host;
        match self
            .around
            .obstacles
            .iter()
            .find(|it| it.shape.overlaps(ground) && !it.unit.is_some_and(|unit| own(unit.id)))
        {
            Some(blocker) => Err(blocker.refusal()),
            None => Ok(()),
        }
    }
}

impl Route {
    fn step(&mut self, to: Pose, cost: f64) {
        self.path.push(to);
        self.cost += cost;
    }
}

impl Unit {
    /// Its pose once turned about its centre.
    pub fn pivoted(&self, degrees: f64) -> Pose {
        self.pose.pivoted(Vector::NEG_Y * self.size().y / 2.0, degrees)
    }
}
