//! One warm lamp in a dim room. It dips for a miscast.

use std::f32::consts::PI;

use bevy::{light::CascadeShadowConfigBuilder, prelude::*};

use super::{Pigment, SceneSystems};
use crate::{app::stage::Stage, rules::What};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(0x12, 0x11, 0x15)))
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.9, 0.93, 1.0),
            brightness: 420.0,
            ..default()
        })
        .add_systems(Startup, spawn)
        .add_systems(Update, dip.in_set(SceneSystems::Pose));
}

pub(super) const DARKNESS: Pigment = Pigment::hex(0x12_1115);
/// Where a shadow falls, for each inch of height.
pub(super) const SHADOW_FALL: Vec3 = Vec3::new(0.55, 0.0, -0.35);
const ILLUMINANCE: f32 = 3000.0;

fn spawn(mut commands: Commands) {
    commands.spawn((
        DirectionalLight {
            color: Color::srgb(1.0, 0.94, 0.83),
            illuminance: ILLUMINANCE,
            ..default()
        },
        CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 60.0,
            maximum_distance: 220.0,
            ..default()
        }
        .build(),
        Transform::default().looking_to(SHADOW_FALL - Vec3::Y, Vec3::Y),
    ));
}

fn dip(stage: Res<Stage>, mut lamp: Single<&mut DirectionalLight>) {
    let miscast =
        stage.beat.as_ref().filter(|beat| matches!(beat.event.what, What::Miscast { .. }));
    let dark = miscast.map_or(0.0, |beat| ((beat.progress() * PI).sin() * 3.0).clamp(0.0, 1.0));
    lamp.illuminance = ILLUMINANCE * (1.0 - 0.85 * dark);
}
