//! Stored places and directions. They are whole numbers, so that rounding cannot build up.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Vector;

const STEPS_PER_INCH: f64 = 10_000.0;
const STEPS_PER_DEGREE: f64 = 1_000.0;

/// The directions of each whole degree, and of each step within one. Every footprint needs its
/// direction, and looking two up is several times quicker than a sine and a cosine.
static BEARINGS: LazyLock<[Vec<Vector>; 2]> = LazyLock::new(|| {
    let along = |degrees: f64| Vector::from(libm::sincos(degrees.to_radians()));
    [
        (0..360).map(|degree| along(degree.into())).collect(),
        (0..1000).map(|step| along(f64::from(step) / STEPS_PER_DEGREE)).collect(),
    ]
});

/// A spot on the table, written `(x, y)` in inches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(f64, f64)", into = "(f64, f64)")]
pub struct Point {
    x: i32,
    y: i32,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x: (x * STEPS_PER_INCH).round() as i32, y: (y * STEPS_PER_INCH).round() as i32 }
    }

    pub fn vector(self) -> Vector {
        Vector::new(f64::from(self.x), f64::from(self.y)) / STEPS_PER_INCH
    }
}

impl From<Vector> for Point {
    fn from(vector: Vector) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self::new(x, y)
    }
}

impl From<Point> for (f64, f64) {
    fn from(point: Point) -> Self {
        point.vector().into()
    }
}

/// A compass bearing, written in degrees clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Facing(i32);

impl Facing {
    pub const NORTH: Self = Self(0);
    pub const SOUTH: Self = Self(180_000);

    pub fn degrees(degrees: f64) -> Self {
        Self(((degrees % 360.0 * STEPS_PER_DEGREE).round() as i32).rem_euclid(360_000))
    }

    /// The bearing of a displacement; north if there is none.
    pub fn along(direction: Vector) -> Self {
        Self::degrees(libm::atan2(direction.x, direction.y).to_degrees())
    }

    pub fn in_degrees(self) -> f64 {
        f64::from(self.0) / STEPS_PER_DEGREE
    }

    pub fn forward(self) -> Vector {
        let ([degrees, steps], nth) = (&*BEARINGS, self.0 as usize);
        let (whole, part) = (degrees[nth / 1000], steps[nth % 1000]);
        whole * part.y - whole.perp() * part.x
    }

    pub fn right(self) -> Vector {
        -self.forward().perp()
    }

    /// Clockwise for positive `degrees`.
    pub fn turned(self, degrees: f64) -> Self {
        Self::degrees(self.in_degrees() + degrees)
    }

    /// The shorter turn to `other`, from -180 to 180 degrees.
    pub fn turn_to(self, other: Self) -> f64 {
        f64::from((other.0 - self.0 + 180_000).rem_euclid(360_000) - 180_000) / STEPS_PER_DEGREE
    }
}

impl From<f64> for Facing {
    fn from(degrees: f64) -> Self {
        Self::degrees(degrees)
    }
}

impl From<Facing> for f64 {
    fn from(facing: Facing) -> Self {
        facing.in_degrees()
    }
}

/// A place and a facing. A unit's place is the middle of its front edge, which stays put as
/// models are taken from the rear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    pub at: Point,
    #[serde(default)]
    pub facing: Facing,
}

impl Pose {
    pub fn new(at: impl Into<Point>, facing: Facing) -> Self {
        Self { at: at.into(), facing }
    }

    /// The spot that lies `offset.x` to the right and `offset.y` ahead.
    pub fn spot(self, offset: Vector) -> Vector {
        let forward = self.facing.forward();
        self.at.vector() - forward.perp() * offset.x + forward * offset.y
    }

    /// How far to the right and ahead a spot lies.
    pub fn offset_of(self, spot: Vector) -> Vector {
        let (forward, away) = (self.facing.forward(), spot - self.at.vector());
        Vector::new(-forward.perp().dot(away), forward.dot(away))
    }

    pub fn shifted(self, by: Vector) -> Self {
        Self::new(self.at.vector() + by, self.facing)
    }

    pub fn advanced(self, distance: f64) -> Self {
        self.shifted(self.facing.forward() * distance)
    }

    /// Turned clockwise round the spot at `pivot`, an offset as for [`Self::spot`].
    pub fn pivoted(self, pivot: Vector, degrees: f64) -> Self {
        let turned = Self::new(self.spot(pivot), self.facing.turned(degrees));
        Self::new(turned.spot(-pivot), turned.facing)
    }

    /// Swung forward round a front corner: the right one for positive `degrees`.
    pub fn wheeled(self, width: f64, degrees: f64) -> Self {
        self.pivoted(Vector::new((width / 2.0).copysign(degrees), 0.0), degrees)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_facing_points_where_its_sine_and_cosine_say() {
        for facing in (0..360_000).step_by(37).map(Facing) {
            let exact = Vector::from(libm::sincos(facing.in_degrees().to_radians()));
            assert!(facing.forward().distance(exact) < 1e-12, "{facing:?}");
        }
    }
}
