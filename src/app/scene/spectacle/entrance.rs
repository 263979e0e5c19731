//! How the models of a conjured unit come to their places.

use std::f32::consts::PI;

use bevy::prelude::*;

use crate::app::stage::{
    Beat, Stage,
    spectacle::{instance::of_conjuring, prop::Entrance},
};

/// The height of the tear that imps tumble from.
const TEAR: f32 = 3.4;

/// A model's pose as it enters, if this beat brings a conjured unit.
pub fn entering(stage: &Stage, beat: &Beat, nth: usize, mut pose: Transform) -> Option<Transform> {
    let entrance = of_conjuring(&stage.table(), &beat.event)?.entrance;
    let mut rng = beat.rng.fork(nth);
    let age = ((beat.progress() - rng.between(0.1, 0.35)) / 0.5).clamp(0.0, 1.0);
    let left = 1.0 - age;
    let size = match entrance {
        Entrance::Grow => Vec3::splat(EaseFunction::BackOut.sample_clamped(age)),
        Entrance::Rise => {
            pose.translation.y -= left * left * 2.2;
            pose.rotate_local_x(-left * 0.6);
            pose.rotate_local_z((age * 16.0 + rng.angle()).sin() * left * 0.3);
            Vec3::splat((age * 10.0).min(1.0))
        }
        Entrance::Tumble => {
            pose.translation =
                (Vec3::Y * TEAR).lerp(pose.translation, age) + Vec3::Y * (age * PI).sin();
            pose.rotate_y(left * rng.spread(6.0));
            Vec3::splat((age * 3.0).min(1.0))
        }
        Entrance::Condense => Vec3::new(age * age, 1.0 + left * 1.5, age * age),
    };
    Some(pose.with_scale(pose.scale * size.max(Vec3::splat(0.01))))
}
