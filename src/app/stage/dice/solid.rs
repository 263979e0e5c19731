//! The shapes of dice: their faces and their symmetries.
//!
//! Every face of a die is the same polygon. So a shape is that polygon, lying on top, and for each
//! face a turn that carries it there.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::ColliderBuilder;

/// From the centre of a D10 or a D12 to a corner. A cube is one unit wide.
const REACH: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solid {
    D6,
    D10,
    D12,
}

impl Solid {
    pub fn sides(self) -> u8 {
        match self {
            Self::D6 => 6,
            Self::D10 => 10,
            Self::D12 => 12,
        }
    }

    /// The height of its centre when it lies flat.
    pub fn half(self) -> f32 {
        self.outline()[0].y
    }

    /// The corners of the top face, anticlockwise from above.
    pub fn outline(self) -> Vec<Vec3> {
        let polygon = |corners: u8, radius: f32, height: f32, first: f32| {
            let corner =
                |nth| Quat::from_rotation_y((f32::from(nth) + first) * TAU / f32::from(corners));
            (0..corners).map(|nth| corner(nth) * Vec3::new(0.0, height, -radius)).collect()
        };
        match self {
            Self::D6 => polygon(4, 0.5_f32.sqrt(), 0.5, 0.5),
            Self::D10 => kite().map(|corner| kite_tilt().inverse() * corner).into(),
            Self::D12 => polygon(5, REACH * 0.607_062, REACH * 0.794_654, 0.0),
        }
    }

    /// The turn that carries the top of an unturned die to a face.
    pub fn frame(self, face: u8) -> Quat {
        let nth = face.clamp(1, self.sides()) - 1;
        let fifths = |count: u8| Quat::from_rotation_y(f32::from(count) * TAU / 5.0);
        // Opposite faces of a cube add up to seven.
        match (self, nth) {
            (Self::D6, 2 | 3) => {
                Quat::from_rotation_z([-FRAC_PI_2, FRAC_PI_2][usize::from(nth - 2)])
            }
            (Self::D6, _) => {
                Quat::from_rotation_x([0.0, FRAC_PI_2, 0.0, 0.0, -FRAC_PI_2, PI][usize::from(nth)])
            }
            (Self::D10, _) => {
                let through_an_edge = Quat::from_rotation_y(PI / 10.0) * Vec3::Z;
                let flip = Quat::from_axis_angle(through_an_edge, f32::from(nth % 2) * PI);
                kite_tilt().inverse() * flip * fifths(nth / 2 * 3) * kite_tilt()
            }
            (Self::D12, 0) => Quat::IDENTITY,
            (Self::D12, 1..=5) => {
                let through_an_edge = Vec3::new(0.0, 0.850_651, 0.525_731);
                fifths(nth * 2) * Quat::from_axis_angle(through_an_edge, PI)
            }
            (Self::D12, _) => Quat::from_rotation_x(PI) * self.frame(12 - nth),
        }
    }

    /// The face that is most nearly on top, and the cosine of its tilt.
    pub fn top(self, rotation: Quat) -> (u8, f32) {
        let tilts =
            (1..=self.sides()).map(|face| (face, (rotation * self.frame(face) * Vec3::Y).y));
        tilts.fold((1, -1.0), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// A turn that leaves the die's outline as it is, and brings face `from` to where `to` was.
    pub fn symmetry(self, from: u8, to: u8) -> Quat {
        self.frame(to) * self.frame(from).inverse()
    }

    fn corners(self) -> Vec<Vec3> {
        let mut corners: Vec<Vec3> = Vec::new();
        for face in 1..=self.sides() {
            for corner in self.outline().into_iter().map(|corner| self.frame(face) * corner) {
                if corners.iter().all(|known| known.distance(corner) > 0.01) {
                    corners.push(corner);
                }
            }
        }
        corners
    }

    pub fn collider(self) -> ColliderBuilder {
        let hull = (self != Self::D6).then(|| ColliderBuilder::convex_hull(&self.corners()));
        hull.flatten().unwrap_or(ColliderBuilder::cuboid(0.5, 0.5, 0.5))
    }
}

/// A face of a D10 that stands on its point, from the upper point round.
fn kite() -> [Vec3; 4] {
    // Any other height of the girdle would bend the face.
    let girdle = (1.0 - (PI / 5.0).cos()) / (1.0 + (PI / 5.0).cos());
    let waist = |steps: f32, up: f32| {
        Quat::from_rotation_y(steps * PI / 5.0) * Vec3::new(0.0, up * girdle, 1.0)
    };
    [Vec3::Y, waist(-1.0, 1.0), waist(0.0, -1.0), waist(1.0, 1.0)].map(|corner| corner * REACH)
}

/// From lying on top to where [`kite`] is.
fn kite_tilt() -> Quat {
    let [point, _, foot, _] = kite();
    Quat::from_rotation_x(f32::atan2(point.y - foot.y, foot.z))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symmetry_swaps_faces_and_keeps_the_outline() {
        for (solid, count) in [(Solid::D6, 8), (Solid::D10, 12), (Solid::D12, 20)] {
            let (corners, faces) = (solid.corners(), 1..=solid.sides());
            assert_eq!(corners.len(), count, "{solid:?}");
            assert!(solid.outline().iter().all(|corner| (corner.y - solid.half()).abs() < 1e-4));
            for (from, to) in faces.clone().flat_map(|from| faces.clone().map(move |to| (from, to)))
            {
                let turn = solid.symmetry(from, to);
                assert_eq!(solid.top(solid.frame(to).inverse() * turn).0, from, "{solid:?}");
                let is_corner = |point: Vec3| corners.iter().any(|it| it.distance(point) < 1e-3);
                assert!(corners.iter().all(|&corner| is_corner(turn * corner)), "{solid:?}");
            }
        }
    }
}
