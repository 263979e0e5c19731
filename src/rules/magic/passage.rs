//! Where a template's move takes it (WIND-FORMULATION).

use super::formulation::touches;
use crate::{
    content::Going,
    geometry::{Facing, Shape, TOLERANCE, Vector, outwards},
    rules::{Form, Id, Table, Unit},
};

/// A moving template is checked for what it touches at steps of this many inches.
const STEP: f64 = 0.1;
/// How far it goes beyond its move to get clear, less a hair for rounding.
const MOST_EXTRA: f64 = 6.0 - TOLERANCE;

/// One move of a template.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub form: Form,
    /// The units that it touches on the way.
    pub struck: Vec<Id>,
    pub leaves_the_table: bool,
}

/// A template that is about to move.
struct Sweep<'a> {
    table: &'a Table<'a>,
    form: &'a Form,
    parts: Vec<Shape>,
    way: Vector,
    /// What it cannot stop in: units and impassable terrain.
    solid: Vec<Shape>,
}

/// Where a move takes a template. Unless it `settles`, it does not stop in a unit or a wall.
pub fn passage(table: &Table, form: &Form, way: Facing, inches: f64, settles: bool) -> Passage {
    let sweep = Sweep::new(table, form, way.forward());
    if settles {
        return sweep.straight(inches);
    }
    let clear = match table.magic().keeps_to_the_book() {
        true => sweep.nudged(inches),
        false => sweep.far_side(inches).map(|inches| sweep.straight(inches)),
    };
    clear.unwrap_or_else(|| sweep.straight(sweep.near_side(inches)))
}

/// Distances from one step up to `most`.
fn steps(most: f64) -> impl DoubleEndedIterator<Item = f64> {
    (1..=(most / STEP).ceil() as u32).map(move |step| most.min(f64::from(step) * STEP))
}

impl<'a> Sweep<'a> {
    fn new(table: &'a Table<'a>, form: &'a Form, way: Vector) -> Self {
        let parts = form.shapes();
        let walls = table.patches().filter(|it| it.going == Going::Impassable).map(|it| it.shape);
        let walls = walls.filter(|wall| !parts.contains(wall));
        let solid = table.bodies().map(Unit::footprint).chain(walls).collect();
        Self { table, form, parts, way, solid }
    }

    fn meets(&self, shape: &Shape, by: Vector) -> bool {
        touches(&self.parts, &shape.shifted(-by))
    }

    fn is_off(&self, by: Vector) -> bool {
        self.table.bounds().gap_to(self.form.centre() + by) > TOLERANCE
    }

    fn is_clear(&self, by: Vector) -> bool {
        !self.solid.iter().any(|shape| self.meets(shape, by))
    }

    fn straight(&self, inches: f64) -> Passage {
        let by = self.way * inches;
        let is_swept = |unit: &&Unit| {
            let tray = unit.footprint();
            // Most units are nowhere near the way, and need not be tried at every step.
            let lane = Shape::line(tray.centre(), tray.centre() - by, tray.size().length() + STEP);
            inches > 0.0
                && touches(&self.parts, &lane)
                && steps(inches).any(|inches| self.meets(&tray, self.way * inches))
        };
        Passage {
            form: self.form.shifted(by),
            struck: self.table.bodies().filter(is_swept).map(|unit| unit.id).collect(),
            leaves_the_table: self.is_off(by),
        }
    }

    /// The least distance, from the move's own upwards, at which it is clear or off the table.
    fn far_side(&self, inches: f64) -> Option<f64> {
        let mut distances = std::iter::once(0.0).chain(steps(MOST_EXTRA)).map(|more| inches + more);
        distances.find(|&inches| self.is_off(self.way * inches) || self.is_clear(self.way * inches))
    }

    /// The base game's way out: the least shift in any direction, which strikes nobody more.
    fn nudged(&self, inches: f64) -> Option<Passage> {
        let (passage, by) = (self.straight(inches), self.way * inches);
        if passage.leaves_the_table {
            return Some(passage);
        }
        let mut places = outwards(MOST_EXTRA, 0.25).map(|nudge| by + nudge);
        let by = places.find(|&by| self.is_clear(by) && !self.is_off(by))?;
        Some(Passage { form: self.form.shifted(by), ..passage })
    }

    /// The distance at which it first touches what its move would leave it in.
    fn near_side(&self, inches: f64) -> f64 {
        let is_outside = |inches: f64| {
            let gap = |shape: &Shape| {
                let shape = shape.shifted(-self.way * inches);
                self.parts.iter().map(|part| part.gap(&shape)).fold(f64::INFINITY, f64::min)
            };
            self.solid.iter().all(|shape| gap(shape) > TOLERANCE / 2.0)
        };
        let mut clear = steps(inches).rfind(|&inches| is_outside(inches)).unwrap_or(0.0);
        for halvings in 1..=6 {
            let further = clear + STEP / f64::from(1_u8 << halvings);
            if further <= inches && is_outside(further) {
                clear = further;
            }
        }
        clear
    }
}
