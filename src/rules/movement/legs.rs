//! Each manoeuvre: the ground that it sweeps, where it ends and what it costs.

use super::{Mover, Route, check_company, check_lodging, company::check_kinds};
use crate::{
    content::FormationKind,
    geometry::{Face, Facing, Pose, Shape},
    rules::{Formation, Id, Leg, Legal, Obstacle, Unit, ensure, refusal, rule},
};

pub(super) const MOST_REDRESS: u16 = 5;
/// A wheel is checked for obstacles at steps of this many degrees.
const WHEEL_STEP: f64 = 5.0;

/// Refuses a number that is negative, absurd or not a number at all.
fn check_amount(amount: f64) -> Legal {
    ensure((0.0..=360.0).contains(&amount), rule::MOVE_BASIC, "That is too far")
}

impl Mover<'_> {
    /// Adds a leg to the route. Returns the share of Movement that it costs beyond its inches.
    pub(super) fn follow(&self, route: &mut Route, leg: Leg) -> Legal<f64> {
        let (pose, size) = (route.end(), self.unit.size_in(route.files));
        match leg {
            Leg::Advance(distance) => {
                check_amount(distance)?;
                self.sweep(route, &Shape::behind(pose, size.x, -distance))?;
                route.step(pose.advanced(distance), distance);
            }
            Leg::Back(distance) => {
                check_amount(distance)?;
                self.sweep(route, &Shape::behind(pose, size.x, size.y + distance))?;
                route.step(pose.advanced(-distance), distance);
            }
            Leg::Sidestep(distance) => {
                check_amount(distance.abs())?;
                let by = pose.facing.right() * distance;
                let lane = Shape::behind(pose.shifted(by / 2.0), size.x + distance.abs(), size.y);
                self.sweep(route, &lane)?;
                route.step(pose.shifted(by), distance.abs());
            }
            Leg::Wheel(degrees) => self.wheel(route, degrees)?,
            Leg::Pivot(degrees) => self.reshape(route, pose.facing.turned(degrees), route.files)?,
            Leg::Turn(quarters) => return self.turn(route, quarters),
            Leg::Redress(files) => return self.redress(route, files),
            Leg::Reform { facing, files } => return self.reform(route, facing, files),
            Leg::Adopt { formation, facing, files } => {
                return self.adopt(route, formation, facing, files);
            }
            Leg::Roam(to) => {
                let [start, end] =
                    [pose, to].map(|it| self.unit.footprint_at(it, route.files).centre());
                // Skirmishers file through any gap that one of them can.
                self.sweep(
                    route,
                    &Shape::line(start, end, self.unit.size_in(1).x.min(size.x) / 2.0),
                )?;
                route.step(to, start.distance(end));
            }
            Leg::Spread(spacing) => route.spacing = spacing,
            Leg::Join(host) => self.join(route, self.table.named(host)?)?,
            Leg::Enter(building) => self.enter(route, building)?,
            Leg::Leave(face) => return Ok(self.leave(route, face)),
        }
        Ok(0.0)
    }

    /// Only the front edge can be blocked, and it may swing out over the table's edge.
    fn wheel(&self, route: &mut Route, degrees: f64) -> Legal {
        check_amount(degrees.abs())?;
        let (pose, width) = (route.end(), self.unit.size_in(route.files).x);
        let steps = (degrees.abs() / WHEEL_STEP).ceil();
        for step in 1..=steps as u8 {
            let swung = pose.wheeled(width, degrees * f64::from(step) / steps);
            self.cross(route, &Shape::leading_edge(swung, width))?;
            route.step(swung, degrees.abs().to_radians() * width / steps);
        }
        Ok(())
    }

    fn turn(&self, route: &mut Route, quarters: i8) -> Legal<f64> {
        ensure(!self.unit.is_a_lance(), rule::FORM_LANCE, "A lance cannot turn")?;
        ensure(matches!(quarters, -2 | -1 | 1 | 2), rule::MOVE_TURN, "Turn 90° or 180°")?;
        let ranks = self.unit.slots().div_ceil(route.files.max(1));
        let files = if quarters.abs() == 1 { ranks } else { route.files };
        self.reshape(route, route.end().facing.turned(f64::from(quarters) * 90.0), files)?;
        Ok(f64::from(quarters.abs()) / 4.0)
    }

    fn redress(&self, route: &mut Route, files: u16) -> Legal<f64> {
        ensure(!self.unit.is_a_lance(), rule::FORM_LANCE, "A lance cannot redress its ranks")?;
        let modest = self.unit.skirmishes()
            || files.abs_diff(route.files.min(self.unit.slots())) <= MOST_REDRESS;
        ensure(modest, rule::MOVE_REDRESS, "The front changes by 5 models at most")?;
        self.check_files(files)?;
        route.files = files;
        if self.unit.has_flanks() {
            self.around.check_clear(&self.tray(route))?;
        }
        Ok(0.5)
    }

    fn reform(&self, route: &mut Route, facing: Facing, files: u16) -> Legal<f64> {
        self.check_files(files)?;
        let before = self.unit.footprint();
        self.reshape(route, facing, files)?;
        let corners = self.tray(route).corners();
        let near = corners.iter().all(|&corner| before.gap_to(corner) <= 2.0 * self.movement);
        ensure(near, rule::MOVE_BASIC, "No model may travel more than twice its Movement")?;
        Ok(1.0)
    }

    fn adopt(
        &self,
        route: &mut Route,
        formation: FormationKind,
        facing: Facing,
        files: u16,
    ) -> Legal<f64> {
        let known = self.unit.other_formations().any(|it| it == formation);
        ensure(known, rule::FORM_CLOSE, "It cannot change to that formation")?;
        self.table
            .party(self.unit)
            .skip(1)
            .try_for_each(|guest| check_kinds(guest, self.unit, formation))?;
        route.formation = formation;
        self.reform(route, facing, files)
    }

    fn enter(&self, route: &mut Route, id: Id) -> Legal {
        let building =
            self.table.feature(id).ok_or(refusal(rule::TERR_BUILDING, "That is not a building"))?;
        check_lodging(self.table, self.unit, building)?;
        let walls = building.terrain.shape();
        let mut neighbours = self.around.clone();
        neighbours.obstacles.retain(|it| it.unit.is_some() || it.shape != walls);
        neighbours.check_room(&walls)?;
        let (ours, door) = self.tray(route).nearest_spots(&walls);
        self.sweep(route, &Shape::line(ours, door, 0.0))?;
        route.enters = Some(id);
        route.step(route.end().shifted(door - ours), ours.distance(door));
        Ok(())
    }

    /// It forms up with its back to one wall.
    fn leave(&self, route: &mut Route, face: Face) -> f64 {
        let depth = self.unit.afield().size().y;
        route.step(self.unit.footprint().edge(face).0.advanced(depth), 0.0);
        1.0
    }

    fn check_files(&self, files: u16) -> Legal {
        let fits =
            (self.unit.company.guests.len().max(1) as u16..=self.unit.slots()).contains(&files);
        ensure(fits, rule::FORM_CLOSE, "It cannot be that many files wide")
    }

    /// A new facing and frontage about the same centre.
    fn reshape(&self, route: &mut Route, facing: Facing, files: u16) -> Legal {
        let centre = self.unit.footprint_at(route.end(), route.files).centre();
        route.files = files;
        route.step(Pose::new(centre, facing).advanced(self.tray(route).size().y / 2.0), 0.0);
        self.around.blocker(&self.tray(route)).map_or(Ok(()), |blocker| Err(blocker.refusal()))
    }

    fn join(&self, route: &mut Route, host: &Unit) -> Legal {
        ensure(
            self.unit.company.host != Some(host.id),
            rule::CHAR_JOIN,
            "It is in that unit already",
        )?;
        check_company(self.table, self.unit, host)?;
        let (ours, theirs) = self.tray(route).nearest_spots(&host.footprint());
        self.sweep(route, &Shape::line(ours, theirs, 0.0))?;
        let room = self.table.surroundings(host).without(|id| id == self.unit.id);
        if !room.is_clear(&host.joined_by(self.unit).footprint()) {
            return Err(refusal(rule::CHAR_JOIN, "The unit has no room to take in another model"));
        }
        route.joins = Some(host.id);
        route.step(route.end().shifted(theirs - ours), ours.distance(theirs));
        Ok(())
    }

    /// The ground that the unit covers at the end of the route so far.
    pub fn tray(&self, route: &Route) -> Shape {
        let Formation { kind, spacing, .. } = self.unit.formation;
        if (route.formation, route.spacing) == (kind, spacing)
            && self.unit.placement.lodging.is_none()
        {
            return self.unit.footprint_at(route.end(), route.files);
        }
        let afield = self.unit.afield().with(|Unit { formation, .. }| {
            formation.closed_up &= route.formation == formation.kind;
            (formation.kind, formation.spacing) = (route.formation, route.spacing);
        });
        afield.footprint_at(route.end(), route.files)
    }

    fn sweep(&self, route: &mut Route, ground: &Shape) -> Legal {
        ensure(self.around.bounds.contains(ground), rule::MOVE_BASIC, "That leaves the table")?;
        self.cross(route, ground)
    }

    fn cross(&self, route: &mut Route, ground: &Shape) -> Legal {
        if self.flies {
            return Ok(());
        }
        route.rough |= self.around.is_rough(ground);
        // A character steps out through its own unit.
        let open = |it: &Obstacle| {
            it.unit.map_or(self.around.ethereal, |unit| Some(unit.id) == self.unit.company.host)
        };
        let blocker =
            self.around.obstacles.iter().find(|it| it.shape.overlaps(ground) && !open(it));
        blocker.map_or(Ok(()), |blocker| Err(blocker.refusal()))
    }
}

impl Route {
    fn step(&mut self, to: Pose, cost: f64) {
        self.path.push(to);
        self.cost += cost;
    }
}
