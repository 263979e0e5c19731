//! Places, footprints, arcs and sweeps on a flat table, in inches.
//!
//! The origin is the table's centre, `x` runs east along the long edge and `y` runs north.

mod pose;
mod shape;
mod wheel;

pub use pose::{Facing, Point, Pose};
pub use shape::{Face, Shape};
pub use wheel::{Swing, swings_to_point, swings_to_pose};

/// A position or displacement while it is being worked out. What is stored is a [`Point`].
pub type Vector = parry2d_f64::math::Vector;

/// Distances that differ by less than this are equal: bases touch, a target is in range.
pub const TOLERANCE: f64 = 0.01;

/// Converts a base size to the table's unit.
pub fn inches(millimetres: u16) -> f64 {
    f64::from(millimetres) / 25.4
}

/// Of a line through some spots.
pub fn length(line: &[Vector]) -> f64 {
    line.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The middle and the size of the box round some spots.
pub fn extent(spots: impl IntoIterator<Item = Vector>) -> Option<(Vector, Vector)> {
    let boxes = spots.into_iter().map(|spot| (spot, spot));
    let (least, most) = boxes.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))?;
    Some((least.midpoint(most), most - least))
}

/// The greatest value up to `limit` that is `allowed`, where all smaller ones are too.
pub fn farthest(limit: f64, allowed: impl Fn(f64) -> bool) -> f64 {
    if allowed(limit) {
        return limit;
    }
    let (mut good, mut bad) = (0.0, limit);
    while bad - good > TOLERANCE / 4.0 {
        let middle = f64::midpoint(good, bad);
        if allowed(middle) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    good
}

/// Displacements in rings of growing radius, nearest first, for finding the closest free spot.
pub fn outwards(reach: f64, step: f64) -> impl Iterator<Item = Vector> {
    let rings = (1..=(reach / step) as u32).flat_map(move |ring| {
        let spokes = (ring * 8).min(48);
        (0..spokes).map(move |spoke| {
            let bearing = Facing::degrees(360.0 * f64::from(spoke) / f64::from(spokes));
            bearing.forward() * step * f64::from(ring)
        })
    });
    std::iter::once(Vector::ZERO).chain(rings)
}
