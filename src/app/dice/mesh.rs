//! The mesh of each kind of die.

use bevy::prelude::*;

use crate::app::{
    scene::{Pigment, Sculpture},
    stage::dice::{Marking, Solid},
};

const ROUNDING: f32 = 0.14;

pub(super) fn die(marking: Marking, body: Pigment, ink: Pigment) -> Mesh {
    let solid = marking.solid();
    let (mut die, outline) = (Sculpture::default(), solid.outline());
    let middle = outline.iter().sum::<Vec3>() / outline.len() as f32;
    let lettering = match solid {
        Solid::D6 => Transform::from_translation(middle),
        Solid::D10 => Transform::from_translation(middle + Vec3::Z * 0.03)
            .with_scale(Vec3::new(0.56, 1.0, 0.6)),
        Solid::D12 => Transform::from_translation(middle).with_scale(Vec3::new(0.68, 1.0, 0.68)),
    };
    for face in 1..=solid.sides() {
        die.within(Transform::from_rotation(solid.frame(face)), |side| {
            if solid == Solid::D6 {
                cushion(side, body)
            } else {
                bevel(side, &outline, middle, body)
            }
            side.within(lettering, |side| marking.paint(side, face, (body, ink)));
        });
    }
    die.smooth()
}

/// One face of a cube with rounded edges.
fn cushion(side: &mut Sculpture, body: Pigment) {
    const STEPS: [f32; 6] = [-0.5, -0.43, ROUNDING - 0.5, 0.5 - ROUNDING, 0.43, 0.5];
    side.surface((STEPS.len() - 1, STEPS.len() - 1), |column, row| {
        let sharp = Vec3::new(STEPS[column], 0.5, -STEPS[row]);
        let core = sharp.clamp(Vec3::splat(ROUNDING - 0.5), Vec3::splat(0.5 - ROUNDING));
        (core + (sharp - core).normalize() * ROUNDING, body)
    });
}

/// One flat face, whose edges are worn pale.
fn bevel(side: &mut Sculpture, outline: &[Vec3], middle: Vec3, body: Pigment) {
    let flat: Vec<_> = outline.iter().map(|&corner| middle.lerp(corner, 0.86)).collect();
    side.face(&flat, body);
    side.surface((outline.len(), 1), |corner, ring| match (corner % outline.len(), ring) {
        (corner, 0) => (outline[corner] * 0.96, body.mix(Pigment::BONE, 0.35)),
        (corner, _) => (flat[corner], body),
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_face_of_the_mesh_has_its_own_number_of_pips() {
        let mesh = die(Marking::Pips, Pigment::BONE, Pigment::BLACK);
        let points = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        let proud = |face| {
            let normal = Solid::D6.frame(face) * Vec3::Y;
            points.iter().filter(|&&at| normal.dot(at.into()) > 0.504).count()
        };
        for face in 2..=6 {
            assert_eq!(proud(face), proud(1) * usize::from(face));
        }
    }
}
