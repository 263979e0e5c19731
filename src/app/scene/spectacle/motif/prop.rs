//! Props and figures that move with a gesture, in paint or in light.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Canvas, Pigment, Stroke, apparition::draw_in_light, gesture::places};
use crate::{
    app::{
        scene::{Sculpture, at, kit::effigy},
        stage::spectacle::prop::{Coat, Gesture, Joint, PROPS, Part, Spot},
    },
    content::Figure,
};

/// Wing beats in a second, in radians.
const BEAT: f32 = 9.0;
/// The paleness of black paint is less than this.
const BLACK: f32 = 0.015;

/// What its cue's glow has over 1 is a halo.
pub fn solid(canvas: &mut Canvas, stroke: &Stroke, name: &str, gesture: Gesture) {
    let (Some(parts), eye) = (PROPS.get(name), canvas.eye()) else { return };
    for (place, nth) in places(stroke, gesture, eye).into_iter().zip(0_u16..) {
        let beat = (stroke.seconds * BEAT + f32::from(nth) * 2.0).sin();
        canvas.solid.within(place, |model| carve(model, parts, stroke.hue, beat));
        if stroke.glow > 1.0 {
            let size = place.scale.x;
            let behind = place * (Vec3::Y * 0.4) + eye.forward() * size * 0.6;
            let halo = stroke.hue.light((stroke.glow - 1.0) * stroke.strength);
            canvas.blot(behind, eye.right() * size * 1.9, eye.up() * size * 1.9, halo);
        }
    }
}

pub fn ghost(canvas: &mut Canvas, stroke: &Stroke, name: &str, gesture: Gesture) {
    let (Some(parts), mut model) = (PROPS.get(name), Sculpture::default()) else { return };
    carve(&mut model, parts, stroke.hue, (stroke.seconds * BEAT * 0.5).sin());
    // Black stays black, or a skull would have no eyes.
    haunt(canvas, stroke, &model, gesture, BLACK);
}

pub fn spectre(canvas: &mut Canvas, stroke: &Stroke, figure: Figure, gesture: Gesture) {
    haunt(canvas, stroke, &effigy(figure), gesture, 0.0);
}

/// An effigy has no livery, so its skin and clothes are black.
pub fn shade(canvas: &mut Canvas, stroke: &Stroke, figure: Figure, gesture: Gesture) {
    haunt(canvas, stroke, &effigy(figure), gesture, BLACK);
}

fn haunt(
    canvas: &mut Canvas,
    stroke: &Stroke,
    model: &Sculpture,
    gesture: Gesture,
    dark_below: f32,
) {
    for place in places(stroke, gesture, canvas.eye()) {
        draw_in_light(canvas, stroke, model, |point| place * point, 1.0, dark_below);
    }
}

fn carve(model: &mut Sculpture, parts: &[Part], hue: Pigment, beat: f32) {
    let point = |(right, up, ahead): Spot| at(right, up, ahead);
    let joint = |&(right, up, ahead, radius): &Joint| (at(right, up, ahead), radius);
    let turned = |model: &mut Sculpture, turn: Quat, parts: &[Part]| {
        model.within(Transform::from_rotation(turn), |model| carve(model, parts, hue, beat));
    };
    for part in parts {
        match part {
            Part::Ball(ball, coat) => {
                let (centre, radius) = joint(ball);
                ellipsoid(model, centre, Vec3::splat(radius), coat.pigment(hue));
            }
            Part::Lump(centre, radii, coat) => {
                ellipsoid(model, point(*centre), Vec3::from(*radii), coat.pigment(hue));
            }
            Part::Block(foot, size, coat) => {
                model.block(point(*foot), Vec3::from(*size), coat.pigment(hue));
            }
            Part::Tube(path, coat) | Part::Limb(path, coat) => {
                let path: Vec<_> = path.iter().map(joint).collect();
                model.tube(&path, coat.pigment(hue));
                for &(centre, radius) in path.iter().filter(|_| matches!(part, Part::Limb(..))) {
                    ellipsoid(model, centre, Vec3::splat(radius), coat.pigment(hue));
                }
            }
            Part::Sheet(corners, coat) => {
                let corners: Vec<_> = corners.iter().copied().map(point).collect();
                model.sheet(&corners, coat.pigment(hue));
            }
            Part::Turned(profile, coat) => model.lathe(12, profile, coat.pigment(hue)),
            Part::Pair(parts) => model.pair(|side| carve(side, parts, hue, beat)),
            Part::Wings(parts) => {
                model.pair(|side| turned(side, Quat::from_rotation_z(beat * 0.4), parts));
            }
            Part::Round(count, parts) | Part::Wheel(count, parts) => {
                let axis = if matches!(part, Part::Round(..)) { Vec3::Y } else { Vec3::Z };
                for nth in 0..*count {
                    let angle = f32::from(nth) / f32::from(*count) * TAU;
                    turned(model, Quat::from_axis_angle(axis, angle), parts);
                }
            }
        }
    }
}

/// Rounder than a miniature's, for a prop may be a hundred times the size.
fn ellipsoid(model: &mut Sculpture, centre: Vec3, radii: Vec3, paint: Pigment) {
    let (sides, rows) = if radii.max_element() > 0.12 { (12, 7_u8) } else { (6, 4) };
    let profile: Vec<_> = (0..=rows)
        .map(|row| (f32::from(row) / f32::from(rows) * PI).sin_cos())
        .map(|(sin, cos)| (sin.max(0.0), -cos))
        .collect();
    model.within(Transform::from_translation(centre).with_scale(radii), |ball| {
        ball.lathe(sides, &profile, paint);
    });
}

impl Coat {
    fn pigment(self, hue: Pigment) -> Pigment {
        match self {
            Self::Hue => hue,
            Self::Dark => hue.shade(0.55),
            Self::Pale => hue.mix(Pigment::BONE, 0.55).shade(1.1),
            Self::Bone => Pigment::BONE.shade(1.05),
            Self::Black => Pigment::BLACK,
            Self::Blood => Pigment::BLOOD.shade(1.3),
            Self::Flame => Pigment::FLAME.shade(1.4),
            Self::Wood => Pigment::LEATHER.mix(Pigment::TIMBER, 0.3),
            Self::Stone => Pigment::STONE,
            Self::Steel => Pigment::STEEL,
            Self::Brass => Pigment::BRASS,
        }
    }
}
