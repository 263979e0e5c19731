//! One warm lamp in a dim room. It dips for a miscast.

use bevy::{light::CascadeShadowConfigBuilder, prelude::*};

use super::{Pigment, SceneSystems, miscast_zoom::MiscastZoom};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(0x12, 0x11, 0x15)))
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.9, 0.93, 1.0),
            brightness: ROOM_BRIGHTNESS,
            ..default()
        })
        .add_systems(Startup, spawn)
        .add_systems(Update, dip.in_set(SceneSystems::Shade));
}

pub(super) const DARKNESS: Pigment = Pigment::hex(0x12_1115);
/// Where a shadow falls, for each inch of height.
pub(super) const SHADOW_FALL: Vec3 = Vec3::new(0.55, 0.0, -0.35);
const ILLUMINANCE: f32 = 3000.0;
const ROOM_BRIGHTNESS: f32 = 420.0;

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

fn dip(
    zoom: Res<MiscastZoom>,
    mut lamp: Single<&mut DirectionalLight>,
    mut room: ResMut<GlobalAmbientLight>,
) {
    if zoom.is_changed() {
        lamp.illuminance = ILLUMINANCE * (1.0 - 0.75 * zoom.dimming());
        room.brightness = ROOM_BRIGHTNESS * (1.0 - 0.35 * zoom.dimming());
    }
}
