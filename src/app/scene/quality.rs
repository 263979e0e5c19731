//! Sets up the renderer for the chosen [`Quality`].

use bevy::{
    camera::Hdr, light::DirectionalLightShadowMap, post_process::bloom::Bloom, prelude::*,
    render::renderer::RenderAdapterInfo,
};

use super::{
    ArtState,
    camera::TableCamera,
    paint::{Lighting, Paint, Paints},
};
use crate::app::base::Quality;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(DirectionalLightShadowMap { size: 4096 })
        .add_systems(Startup, choose_default.run_if(not(resource_exists::<Quality>)))
        .add_systems(
            Update,
            apply
                .run_if(in_state(ArtState::Ready))
                .run_if(resource_changed::<Quality>.or_eager(state_changed::<ArtState>)),
        );
}

fn choose_default(mut commands: Commands, adapter: Option<Res<RenderAdapterInfo>>) {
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
