//! All that is particular to a six-sided die: its faces, its symmetries and its mesh.
//!
//! The throw asks only for a collider, the top face and a symmetry, so a die of another shape
//! needs only its own answers to those.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::ColliderBuilder;

use super::faces::Marking;
use crate::app::scene::{Pigment, Sculpture};

/// The height of the centre of a die at rest. Dice are one unit wide.
pub const HALF: f32 = 0.5;
const ROUNDING: f32 = 0.14;
/// The way that each face looks, from 1 to 6. Opposite faces add up to seven.
const FACES: [Vec3; 6] = [Vec3::Y, Vec3::Z, Vec3::X, Vec3::NEG_X, Vec3::NEG_Z, Vec3::NEG_Y];

pub fn collider() -> ColliderBuilder {
    ColliderBuilder::cuboid(HALF, HALF, HALF)
}

fn normal(face: u8) -> Vec3 {
    FACES[usize::from(face.clamp(1, 6)) - 1]
}

/// The face that is most nearly on top, and the cosine of its tilt.
pub fn top(rotation: Quat) -> (u8, f32) {
    let tilts = (1..=6).map(|face| (face, (rotation * normal(face)).y));
    tilts.fold((1, -1.0), |best, next| if next.1 > best.1 { next } else { best })
}

/// A turn that leaves the cube's outline as it is, and brings face `from` to where `to` was.
pub fn symmetry(from: u8, to: u8) -> Quat {
    let (from, to) = (normal(from), normal(to));
    if from == -to {
        Quat::from_axis_angle(from.yzx(), PI)
    } else {
        Quat::from_rotation_arc(from, to)
    }
}

pub fn mesh(marking: Marking, body: Pigment, ink: Pigment) -> Mesh {
    const STEPS: [f32; 6] = [-HALF, -0.43, ROUNDING - HALF, HALF - ROUNDING, 0.43, HALF];
    let mut die = Sculpture::default();
    for face in 1..=6 {
        die.within(Transform::from_rotation(symmetry(1, face)), |side| {
            side.surface((STEPS.len() - 1, STEPS.len() - 1), |column, row| {
                let sharp = Vec3::new(STEPS[column], HALF, -STEPS[row]);
                let core = sharp.clamp(Vec3::splat(ROUNDING - HALF), Vec3::splat(HALF - ROUNDING));
                (core + (sharp - core).normalize() * ROUNDING, body)
            });
            marking.paint(side, face, (body, ink));
        });
    }
    die.smooth()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symmetry_swaps_faces_and_keeps_the_outline() {
        for (from, to) in (1..=6).flat_map(|from| (1..=6).map(move |to| (from, to))) {
            let turn = symmetry(from, to);
            assert!((turn * normal(from)).abs_diff_eq(normal(to), 1e-5));
            assert!(FACES.iter().all(|&face| (turn * face).abs().max_element() > 0.9999));
        }
    }

    #[test]
    fn each_face_of_the_mesh_has_its_own_number_of_pips() {
        let mesh = mesh(Marking::Pips, Pigment::BONE, Pigment::BLACK);
        let points = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        let proud =
            |face| points.iter().filter(|&&at| normal(face).dot(at.into()) > HALF + 0.004).count();
        for face in 2..=6 {
            assert_eq!(proud(face), proud(1) * usize::from(face));
        }
    }
}
