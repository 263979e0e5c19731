//! How much the picture may cost.

use bevy::{
    camera::Hdr, light::DirectionalLightShadowMap, post_process::bloom::Bloom, prelude::*,
    render::renderer::RenderAdapterInfo,
};
use serde::{Deserialize, Serialize};

use super::{
    ArtState,
    camera::TableCamera,
    paint::{Lighting, Paint, Paints},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(DirectionalLightShadowMap { size: 4096 })
        .add_systems(Startup, suit_the_renderer.run_if(not(resource_exists::<Quality>)))
        .add_systems(
            Update,
            apply
                .run_if(in_state(ArtState::Ready))
                .run_if(resource_changed::<Quality>.or_eager(state_changed::<ArtState>)),
        );
}

/// Chosen at start-up to suit the renderer, unless it is there already. It may change at any time.
#[derive(
    Resource,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
pub enum Quality {
    /// Painted shadows only.
    Low,
    /// Smooth edges.
    Medium,
    /// Smooth edges, cast shadows and bloom.
    High,
}

fn suit_the_renderer(mut commands: Commands, adapter: Option<Res<RenderAdapterInfo>>) {
    let software = adapter.is_none_or(|adapter| adapter.device_type == wgpu::DeviceType::Cpu);
    commands.insert_resource(if software { Quality::Low } else { Quality::High });
}

fn apply(
    mut commands: Commands,
    quality: Res<Quality>,
    camera: Single<Entity, With<TableCamera>>,
    mut lamp: Single<&mut DirectionalLight>,
    paints: Res<Paints>,
    mut materials: ResMut<Assets<Paint>>,
) {
    let high = *quality == Quality::High;
    lamp.shadow_maps_enabled = high;
    paints.table.edit(&mut materials, |paint| {
        paint.lighting = if high { Lighting::Shadowed } else { Lighting::Lamp };
    });
    let mut camera = commands.entity(*camera);
    camera.insert(if *quality == Quality::Low { Msaa::Off } else { Msaa::Sample4 });
    if high {
        camera.insert(Bloom { intensity: 0.1, ..Bloom::NATURAL });
    } else {
        camera.remove::<(Bloom, Hdr)>();
    }
}
