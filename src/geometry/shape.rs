//! One shape for everything on the table: a rectangle whose corners may be rounded, which
//! also makes discs, lines and ovals.

use parry2d_f64::{
    math::{Pose as Isometry, Rotation},
    shape::Cuboid,
};
use serde::{Deserialize, Serialize};

use super::{Facing, Pose, TOLERANCE, Vector};

/// Stored places can be the tolerance apart exactly, and float noise must not decide then.
const NOISE: f64 = 1e-9;

/// A side of a footprint, and the arc that spreads from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Face {
    Front,
    Right,
    Rear,
    Left,
}

impl Face {
    pub const ALL: [Self; 4] = [Self::Front, Self::Right, Self::Rear, Self::Left];

    pub fn is_flank(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The clockwise turn from the front to this side.
    pub fn degrees(self) -> f64 {
        f64::from(self as u8) * 90.0
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Front => "front",
            Self::Right => "right flank",
            Self::Rear => "rear",
            Self::Left => "left flank",
        }
    }
}

/// Every spot within `rounding` of a rectangular core.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    frame: Isometry,
    core: Cuboid,
    rounding: f64,
}

impl Shape {
    fn new(centre: Vector, forward: Vector, half: Vector, rounding: f64) -> Self {
        let rotation = Rotation::from_cos_sin_unchecked(forward.y, -forward.x);
        Self { frame: Isometry::from_parts(centre, rotation), core: Cuboid::new(half), rounding }
    }

    /// A footprint that lies behind `front`. A negative depth lies ahead of it.
    pub fn behind(front: Pose, width: f64, depth: f64) -> Self {
        let forward = front.facing.forward();
        let centre = front.at.vector() - forward * depth / 2.0;
        Self::new(centre, forward, Vector::new(width, depth.abs()) / 2.0, 0.0)
    }

    /// A thin strip along a front edge, which is all of a wheeling unit that can be blocked.
    pub fn leading_edge(front: Pose, width: f64) -> Self {
        Self::behind(front, width, 0.1)
    }

    /// A rectangle of the given overall size round `centre`, its corners rounded off.
    pub fn rounded(centre: Pose, size: Vector, rounding: f64) -> Self {
        let half = (size / 2.0 - rounding).max(Vector::ZERO);
        Self::new(centre.at.vector(), centre.facing.forward(), half, rounding)
    }

    pub fn disc(centre: Vector, diameter: f64) -> Self {
        Self::new(centre, Vector::Y, Vector::ZERO, diameter / 2.0)
    }

    pub fn line(from: Vector, to: Vector, thickness: f64) -> Self {
        let (forward, length) = ((to - from).normalize_or(Vector::Y), from.distance(to));
        Self::new(from.midpoint(to), forward, Vector::new(0.0, length / 2.0), thickness / 2.0)
    }

    /// A smaller rectangle with the same facing, centred at an offset from this one's centre.
    pub fn part(&self, offset: Vector, size: Vector) -> Self {
        Self::new(self.spot(offset), self.forward(), size / 2.0, 0.0)
    }

    pub fn shifted(mut self, by: Vector) -> Self {
        self.frame.translation += by;
        self
    }

    pub fn grown(mut self, by: f64) -> Self {
        self.rounding += by;
        self
    }

    pub fn centre(&self) -> Vector {
        self.frame.translation
    }

    pub fn forward(&self) -> Vector {
        self.frame.rotation * Vector::Y
    }

    pub fn rounding(&self) -> f64 {
        self.rounding
    }

    /// Overall width and depth.
    pub fn size(&self) -> Vector {
        (self.core.half_extents + self.rounding) * 2.0
    }

    /// The spot that lies `offset.x` right of the centre and `offset.y` ahead of it.
    pub fn spot(&self, offset: Vector) -> Vector {
        self.frame.transform_point(offset)
    }

    pub fn offset_of(&self, spot: Vector) -> Vector {
        self.frame.inverse_transform_point(spot)
    }

    /// The core's corners, clockwise from the front left.
    pub fn corners(&self) -> [Vector; 4] {
        let Vector { x, y } = self.core.half_extents;
        let corner = |x, y| self.spot(Vector::new(x, y));
        [corner(-x, y), corner(x, y), corner(x, -y), corner(-x, -y)]
    }

    /// The edge as a clockwise loop, with `steps` segments to each rounded corner.
    pub fn outline(&self, steps: u8) -> Vec<Vector> {
        if self.rounding == 0.0 {
            return self.corners().into();
        }
        let left = Facing::along(self.forward()).turned(-90.0);
        let arcs = (0..4).zip(self.corners()).flat_map(|(quarter, corner)| {
            (0..=steps).map(move |step| {
                let turn = 90.0 * (f64::from(quarter) + f64::from(step) / f64::from(steps));
                corner + left.turned(turn).forward() * self.rounding
            })
        });
        arcs.collect()
    }

    /// The middle of one side, facing outwards, and that side's length.
    pub fn edge(&self, face: Face) -> (Pose, f64) {
        let outwards = Facing::along(self.forward()).turned(face.degrees());
        let size = self.size();
        let (length, depth) = if face.is_flank() { (size.y, size.x) } else { (size.x, size.y) };
        (Pose::new(self.centre() + outwards.forward() * depth / 2.0, outwards), length)
    }

    /// The arc that holds a spot; lines leave the corners at 45 degrees.
    pub fn arc_of(&self, spot: Vector) -> Face {
        let offset = self.offset_of(spot);
        let beyond = offset.abs() - self.core.half_extents;
        match (beyond.y + TOLERANCE >= beyond.x, offset.y >= 0.0, offset.x >= 0.0) {
            (true, true, _) => Face::Front,
            (true, false, _) => Face::Rear,
            (false, _, true) => Face::Right,
            (false, _, false) => Face::Left,
        }
    }

    /// The side that another shape lies beyond. At a corner, the front or rear wins.
    pub fn side_towards(&self, other: &Self) -> Face {
        let beyond = |face: Face| {
            let edge = self.edge(face).0;
            let nearest =
                other.corners().map(|it| edge.offset_of(it).y).into_iter().fold(f64::MAX, f64::min);
            nearest - if face.is_flank() { TOLERANCE } else { 0.0 }
        };
        Face::ALL
            .into_iter()
            .max_by(|&a, &b| beyond(a).total_cmp(&beyond(b)))
            .unwrap_or(Face::Front)
    }

    /// From a spot to the edge; negative inside.
    pub fn gap_to(&self, spot: Vector) -> f64 {
        let beyond = self.offset_of(spot).abs() - self.core.half_extents;
        beyond.max(Vector::ZERO).length() + beyond.max_element().min(0.0) - self.rounding
    }

    /// The spot of the core that is nearest to `spot`.
    pub fn nearest(&self, spot: Vector) -> Vector {
        let half = self.core.half_extents;
        self.spot(self.offset_of(spot).max(-half).min(half))
    }

    /// From edge to nearest edge; negative where the shapes overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        let apart = self.cores_apart(other);
        let between = if apart <= 0.0 {
            apart
        } else {
            self.corner_gap_squared(other).min(other.corner_gap_squared(self)).sqrt()
        };
        between - self.rounding - other.rounding
    }

    /// From this core to the nearest corner of another.
    fn corner_gap_squared(&self, other: &Self) -> f64 {
        let [a, b, c, d] = other.corners();
        let to = |corner| {
            let beyond = self.offset_of(corner).abs() - self.core.half_extents;
            beyond.max(Vector::ZERO).length_squared()
        };
        to(a).min(to(b)).min(to(c).min(to(d)))
    }

    /// The closest pair of spots on two cores that do not overlap, this one's first.
    pub fn nearest_spots(&self, other: &Self) -> (Vector, Vector) {
        let ours = self.corners().map(|corner| (corner, other.nearest(corner)));
        let theirs = other.corners().map(|corner| (self.nearest(corner), corner));
        let span = |pair: &(Vector, Vector)| pair.0.distance_squared(pair.1);
        ours.into_iter().chain(theirs).min_by(|a, b| span(a).total_cmp(&span(b))).unwrap_or(ours[0])
    }

    /// Whether the gap is less than `distance`. Far shapes are dismissed cheaply.
    fn closer_than(&self, other: &Self, distance: f64) -> bool {
        let limit = distance + self.rounding + other.rounding;
        let reach = limit + (self.core.half_extents + other.core.half_extents).element_sum();
        if self.centre().distance_squared(other.centre()) > reach * reach {
            return false;
        }
        let apart = self.cores_apart(other);
        apart < limit && (apart <= 0.0 || self.gap(other) < distance)
    }

    pub fn within(&self, distance: f64, other: &Self) -> bool {
        self.closer_than(other, distance + TOLERANCE)
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.within(0.0, other)
    }

    /// More than touching.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.closer_than(other, -TOLERANCE - NOISE)
    }

    /// Whether all of `other` lies inside.
    pub fn contains(&self, other: &Self) -> bool {
        let is_inside = |&corner| self.gap_to(corner) + other.rounding <= TOLERANCE + NOISE;
        other.corners().iter().all(is_inside)
    }

    /// How far a front edge of this `width` advances before it meets this shape's core, and how
    /// far right of its middle they meet.
    pub fn met_by(&self, front: Pose, width: f64) -> Option<Vector> {
        let corners = self.corners().map(|corner| front.offset_of(corner));
        let half = width / 2.0;
        let crossings = (0..4).flat_map(|index| {
            let (a, b) = (corners[index], corners[(index + 1) % 4]);
            [-half, half].map(|x| {
                let share = (x - a.x) / (b.x - a.x);
                (0.0..=1.0).contains(&share).then(|| a.lerp(b, share))
            })
        });
        let inside = corners.into_iter().filter(|corner| corner.x.abs() <= half);
        let first = inside.chain(crossings.flatten()).min_by(|a, b| a.y.total_cmp(&b.y))?;
        (first.y >= -TOLERANCE).then(|| first.with_y(first.y.max(0.0)))
    }

    /// Never more than the gap between the cores, and exact where they overlap: the widest gap
    /// along any of their four axes.
    fn cores_apart(&self, other: &Self) -> f64 {
        let (ours, theirs) = (self.core.half_extents, other.core.half_extents);
        let (cos, sin) = (
            self.forward().dot(other.forward()).abs(),
            self.forward().perp_dot(other.forward()).abs(),
        );
        let shadow =
            |half: Vector| Vector::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
        let here = self.offset_of(other.centre()).abs() - ours - shadow(theirs);
        let there = other.offset_of(self.centre()).abs() - theirs - shadow(ours);
        here.max(there).max_element()
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn block() -> impl Strategy<Value = Shape> {
        (-9.0..9.0, -9.0..9.0, 0.0..360.0, 0.5..6.0, 0.5..6.0).prop_map(|(x, y, turn, w, d)| {
            Shape::behind(Pose::new((x, y), Facing::degrees(turn)), w, d)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_gap_agrees_with_a_general_solver(a in block(), b in block()) {
            let expected = parry2d_f64::query::distance(&a.frame, &a.core, &b.frame, &b.core).unwrap();
            prop_assert!((a.gap(&b).max(0.0) - expected).abs() < 1e-4);
            prop_assert_eq!(a.within(2.0, &b), a.gap(&b) < 2.0 + TOLERANCE);
        }

        #[test]
        fn an_edge_advanced_to_the_meeting_touches(target in block(), turn in -40.0..40.0) {
            let front = Pose::new((0.0, -25.0), Facing::degrees(turn));
            if let Some(meeting) = target.met_by(front, 5.0) {
                let arrived = Shape::behind(front.advanced(meeting.y), 5.0, 2.0);
                prop_assert!(arrived.touches(&target) && !arrived.overlaps(&target));
            }
        }
    }

    #[test]
    fn a_line_overlaps_what_it_crosses_but_not_what_it_grazes() {
        let block = Shape::behind(Pose::default(), 4.0, 2.0);
        let line = |y| Shape::line(Vector::new(-9.0, y), Vector::new(9.0, y), 0.0);
        assert!(line(-1.0).overlaps(&block));
        assert!(!line(0.0).overlaps(&block));
    }

    #[test]
    fn trays_that_share_just_the_tolerance_do_not_overlap_however_many_ranks_fall() {
        let other = Shape::behind(Pose::new((-1.3293, 0.073), Facing::NORTH), 1.0, 1.0);
        let front = Pose::new((-0.7112, 0.063), Facing::degrees(180.0));
        for ranks in 1..=12 {
            let tray = Shape::behind(front, 5.0, f64::from(ranks) * 25.0 / 25.4);
            assert!(tray.touches(&other) && !tray.overlaps(&other), "{ranks}");
        }
    }

    #[test]
    fn a_tray_just_the_tolerance_over_the_edge_is_inside_however_many_models_fall() {
        let table = Shape::behind(Pose::new((0.0, 14.0), Facing::NORTH), 36.0, 28.0);
        let front = Pose::new((0.0, -14.01), Facing::degrees(180.0));
        for (files, ranks) in (1..=5).flat_map(|files| (1..=4).map(move |ranks| (files, ranks))) {
            let [width, depth] = [files, ranks].map(|models| f64::from(models) * 20.0 / 25.4);
            assert!(table.contains(&Shape::behind(front, width, depth)), "{files} by {ranks}");
        }
    }
}
