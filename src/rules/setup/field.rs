//! A deployment zone as it is being shared out, with the best ground for each unit (GAME-DRAW-UP).
//!
//! Spots are measured from the middle of the zone's front edge: x to the right, and y towards the
//! enemy. Everything is taken to be a box, which is quick; the rules then judge the true shapes.

use super::line::Role;
use crate::{
    content::{Going, TerrainKind, Veil},
    geometry::{Pose, Vector, extent},
    rules::{Table, Unit},
};

/// What is kept free around a unit, and the step between the spots that are tried.
const MARGIN: f64 = 0.5;
/// How far ahead an obstacle is in a unit's way.
const FIRST_MOVES: f64 = 8.0;

// What a unit dislikes, each as the inches that it would go along the line to avoid it.
const EACH_INCH_BACK: f64 = 3.0;
const EACH_INCH_BACK_IN_RESERVE: f64 = 0.5;
const ROUGH_GROUND: f64 = 6.0;
const BARRED_WAY: f64 = 6.0;
const NO_VIEW: f64 = 24.0;
const NO_HILL: f64 = 12.0;

#[derive(Clone, Copy)]
struct Area {
    least: Vector,
    most: Vector,
}

impl Area {
    fn behind(front: Vector, size: Vector) -> Self {
        let half = Vector::X * size.x / 2.0;
        Self { least: front - half - Vector::Y * size.y, most: front + half }
    }

    /// The strip from its front edge up to a line.
    fn ahead(self, up_to: f64) -> Self {
        Self {
            least: Vector::new(self.least.x, self.most.y),
            most: Vector::new(self.most.x, up_to),
        }
    }

    fn grown(self, by: f64) -> Self {
        Self { least: self.least - by, most: self.most + by }
    }

    fn overlaps(self, other: Self) -> bool {
        self.least.cmplt(other.most).all() && other.least.cmplt(self.most).all()
    }

    /// How much of its width another covers, from 0 to 1.
    fn share_under(self, other: Self) -> f64 {
        let covered = self.most.x.min(other.most.x) - self.least.x.max(other.least.x);
        if self.overlaps(other) { covered / (self.most.x - self.least.x) } else { 0.0 }
    }
}

struct Ground {
    area: Area,
    going: Going,
    hides: bool,
    /// The part of a hill that is surely on it, for all its rounded corners.
    top: Option<Area>,
}

pub(super) struct Field {
    size: Vector,
    /// How far ahead a shooter wants to see: most of the way to the enemy's zone.
    view: f64,
    terrain: Vec<Ground>,
    taken: Vec<Area>,
}

impl Field {
    pub fn new(table: &Table, middle: Pose) -> Self {
        let terms = &table.scenario.terms;
        let terrain = table.patches().filter_map(|patch| {
            let (centre, core) = extent(patch.shape.corners().map(|it| middle.offset_of(it)))?;
            let half = core / 2.0 + patch.shape.rounding();
            let area = Area { least: centre - half, most: centre + half };
            let is_a_hill = patch.kind == Some(TerrainKind::Hill);
            let top = is_a_hill.then(|| area.grown(-half.min_element() / 2.0));
            Some(Ground { area, going: patch.going, hides: patch.veil != Veil::Clear, top })
        });
        Self {
            size: Vector::new(terms.table.0, terms.table.1 / 2.0 - terms.zone_gap),
            view: 1.5 * terms.zone_gap,
            terrain: terrain.collect(),
            taken: Vec::new(),
        }
    }

    pub fn width(&self) -> f64 {
        self.size.x
    }

    /// Takes the best free ground near a place in the line, and returns the middle of its front.
    pub fn claim(
        &mut self,
        unit: &Unit,
        role: Role,
        size: Vector,
        across: f64,
        is_reserve: bool,
    ) -> Vector {
        let reach = ((self.size.x - size.x) / 2.0).max(0.0);
        let wanted = Vector::X * across.clamp(-reach, reach);
        let each_inch_back = if is_reserve { EACH_INCH_BACK_IN_RESERVE } else { EACH_INCH_BACK };
        let (mut best, mut least) = (wanted, f64::INFINITY);
        for back in steps(self.size.y - size.y) {
            let in_the_row = Area::behind(Vector::NEG_Y * back, Vector::new(self.size.x, size.y));
            let obstacles = self.obstacles_in(in_the_row);
            for aside in steps(self.size.x).flat_map(|by| [by, -by]) {
                let detour = aside.abs() + back * each_inch_back;
                if detour >= least {
                    break;
                }
                let spot = wanted + Vector::new(aside, -back);
                let area = Area::behind(spot, size);
                if spot.x.abs() <= reach && !obstacles.iter().any(|it| it.overlaps(area)) {
                    let cost = detour + self.drawbacks(unit, role, area);
                    (best, least) = if cost < least { (spot, cost) } else { (best, least) };
                }
            }
        }
        let mut claimed = Area::behind(best, size);
        if role.shoots() {
            // Nobody may come to stand in front of it.
            claimed.most.y = 0.0;
        }
        self.taken.push(claimed);
        best
    }

    fn obstacles_in(&self, row: Area) -> Vec<Area> {
        let solid = self.terrain.iter().filter(|it| it.going == Going::Impassable);
        let all = solid.map(|it| it.area).chain(self.taken.iter().copied());
        all.map(|it| it.grown(MARGIN)).filter(|it| it.overlaps(row)).collect()
    }

    fn drawbacks(&self, unit: &Unit, role: Role, area: Area) -> f64 {
        let worst = |area: Area, counts: &dyn Fn(&Ground) -> bool| {
            let shares = self.terrain.iter().filter(|it| counts(it));
            shares.map(|it| area.share_under(it.area)).fold(0.0, f64::max)
        };
        if role.shoots() {
            let middle = (area.least + area.most) / 2.0;
            let middle = Area { least: middle, most: middle };
            let is_under = |it: &Ground| it.top.is_some_and(|top| top.overlaps(middle));
            let lane = area.ahead(self.view);
            let friends = self.taken.iter().map(|it| lane.share_under(*it)).fold(0.0, f64::max);
            let hidden = worst(lane, &|it| it.hides && !is_under(it)).max(friends);
            return hidden * NO_VIEW
                + if self.terrain.iter().any(is_under) { 0.0 } else { NO_HILL };
        }
        let path = area.ahead(area.most.y + FIRST_MOVES);
        let rough = worst(area, &|it| it.going != Going::Open && !unit.skirmishes());
        rough * ROUGH_GROUND + worst(path, &|it| it.going == Going::Impassable) * BARRED_WAY
    }
}

/// From zero up to a limit.
fn steps(limit: f64) -> impl Iterator<Item = f64> {
    (0..=(limit / MARGIN) as u16).map(|step| f64::from(step) * MARGIN)
}
