//! The shapes of templates (TPL-HIT).

use serde::{Deserialize, Serialize};

use crate::geometry::{Facing, Point, Pose, Shape, Vector};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Disc {
        centre: Point,
        diameter: f64,
    },
    Square {
        centre: Pose,
        side: f64,
    },
    /// Straight from each point to the next.
    Line(Vec<Point>),
    /// A teardrop that widens from its tip.
    Flame {
        tip: Point,
        towards: Facing,
    },
}

impl Form {
    pub const FLAME_LENGTH: f64 = 8.0;
    pub const MOST_POINTS: usize = 64;
    const FLAME_RADIUS: f64 = 1.25;
    const LINE_THICKNESS: f64 = 0.4;

    /// A line of this length through `centre`, square to the way that `across` points.
    pub fn line_across(centre: Vector, across: Vector, length: f64) -> Self {
        let half = across.normalize_or(Vector::Y).perp() * length / 2.0;
        Self::Line(vec![(centre - half).into(), (centre + half).into()])
    }

    /// Together these cover it.
    pub fn shapes(&self) -> Vec<Shape> {
        match self {
            Self::Disc { centre, diameter } => vec![Shape::disc(centre.vector(), *diameter)],
            Self::Square { centre, side } => {
                vec![Shape::rounded(*centre, Vector::splat(*side), 0.0)]
            }
            Self::Line(points) => reaches(points)
                .map(|(from, to)| Shape::line(from, to, Self::LINE_THICKNESS))
                .collect(),
            Self::Flame { tip, towards } => {
                let axis = towards.forward() * (Self::FLAME_LENGTH - Self::FLAME_RADIUS);
                let shares = (1..=64).map(|step| f64::from(step) / 64.0);
                shares
                    .map(|share| {
                        Shape::disc(tip.vector() + axis * share, 2.0 * Self::FLAME_RADIUS * share)
                    })
                    .collect()
            }
        }
    }

    pub fn length(&self) -> f64 {
        match self {
            Self::Disc { diameter: across, .. } | Self::Square { side: across, .. } => *across,
            Self::Line(points) => reaches(points).map(|(from, to)| from.distance(to)).sum(),
            Self::Flame { .. } => Self::FLAME_LENGTH,
        }
    }

    /// A line's is half way along it.
    pub fn centre(&self) -> Vector {
        match self {
            Self::Disc { centre, .. } => centre.vector(),
            Self::Square { centre, .. } => centre.at.vector(),
            Self::Flame { tip, towards } => {
                tip.vector() + towards.forward() * Self::FLAME_LENGTH / 2.0
            }
            Self::Line(points) => {
                let mut left = self.length() / 2.0;
                let middle = reaches(points).find_map(|(from, to)| {
                    left -= from.distance(to);
                    (left <= 0.0).then(|| to.move_towards(from, -left))
                });
                middle.or(points.first().map(|point| point.vector())).unwrap_or_default()
            }
        }
    }

    pub fn touches(&self, shape: &Shape) -> bool {
        self.shapes().iter().any(|part| part.touches(shape))
    }

    pub fn gap(&self, shape: &Shape) -> f64 {
        self.shapes().iter().map(|part| part.gap(shape)).fold(f64::INFINITY, f64::min)
    }

    pub fn shifted(&self, by: Vector) -> Self {
        let shift = |point: &Point| Point::from(point.vector() + by);
        match self {
            Self::Disc { centre, diameter } => {
                Self::Disc { centre: shift(centre), diameter: *diameter }
            }
            Self::Square { centre, side } => {
                Self::Square { centre: centre.shifted(by), side: *side }
            }
            Self::Line(points) => Self::Line(points.iter().map(shift).collect()),
            Self::Flame { tip, towards } => Self::Flame { tip: shift(tip), towards: *towards },
        }
    }

    pub fn centred_on(&self, spot: Vector) -> Self {
        self.shifted(spot - self.centre())
    }
}

fn reaches(points: &[Point]) -> impl Iterator<Item = (Vector, Vector)> {
    points.windows(2).map(|pair| (pair[0].vector(), pair[1].vector()))
}
