//! The table with no window: it is drawn to a picture, one frame at a time, on a clock of its own.

use std::{sync::mpsc, time::Duration};

use bevy::{
    camera::RenderTarget,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_asset::RenderAssets,
        render_resource::{
            Buffer, BufferDescriptor, BufferUsages, MapMode, PollType, TexelCopyBufferInfo,
            TexelCopyBufferLayout, TextureDimension, TextureFormat, TextureUsages,
        },
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};
use bevy_panorbit_camera::PanOrbitCamera;

use crate::app::{
    base::Quality,
    dice,
    scene::{self, ArtState, CameraPose, Imports, TableCamera},
    stage::{self, Stage},
};

/// Enough for every pipeline of a new scene to be asked for and built.
const WARMING_FRAMES: usize = 3;

/// Software rendering is expected here, and so is dropping a renderer that has work queued.
const QUIET: &str = "wgpu=error,bevy_render=error,bevy_egui=error,bevy_ecs::world=error";

pub struct Offscreen {
    app: App,
    picture: Handle<Image>,
    /// What the picture is read back through.
    readback: Option<Buffer>,
}

impl Offscreen {
    /// With no quality it suits the renderer. `extras` may add plugins of its own.
    pub fn new(size: UVec2, quality: Option<Quality>, extras: impl FnOnce(&mut App)) -> Self {
        let windowless = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let mut app = App::new();
        app.add_plugins(
            DefaultPlugins
                .set(windowless)
                .set(scene::asset_plugin())
                .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
                .set(LogPlugin { level: Level::WARN, filter: QUIET.into(), ..default() })
                .disable::<WinitPlugin>()
                .disable::<PipelinedRenderingPlugin>(),
        )
        .insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX))
        .add_plugins((stage::plugin, scene::plugin, dice::plugin));
        let mut blank =
            Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        blank.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let picture = app.world_mut().add_asset(blank);
        let target = RenderTarget::from(picture.clone());
        app.add_systems(
            PostStartup,
            move |mut commands: Commands, camera: Single<Entity, With<TableCamera>>| {
                commands.entity(*camera).insert(target.clone());
            },
        );
        if let Some(quality) = quality {
            app.insert_resource(quality);
        }
        extras(&mut app);
        app.finish();
        app.cleanup();
        let mut offscreen = Self { app, picture, readback: None };
        offscreen.step(0.0);
        while *offscreen.world().resource::<State<ArtState>>() != ArtState::Ready {
            offscreen.step(0.0);
        }
        offscreen
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn stage(&mut self) -> Mut<'_, Stage> {
        self.world().resource_mut()
    }

    /// Sets out a stage, and waits until all of it can be drawn.
    pub fn present(&mut self, stage: Stage) {
        *self.stage() = stage;
        self.step(0.0);
        while self.world().resource::<Imports>().are_loading() {
            self.step(0.0);
        }
        (1..WARMING_FRAMES).for_each(|_| self.step(0.0));
    }

    /// Cuts to another view.
    pub fn look(&mut self, shot: CameraPose) {
        let world = self.world();
        for mut orbit in world.query::<&mut PanOrbitCamera>().iter_mut(world) {
            shot.cut_to(&mut orbit);
        }
        self.step(0.0);
    }

    /// Plays on for this long, and photographs the table in sRGB with four bytes to a pixel.
    pub fn shoot(&mut self, seconds: f32) -> Result<Image> {
        self.step(seconds);
        if self.app.should_exit().is_some() {
            return Err("drawing was stopped".into());
        }
        let renderer = self.app.sub_app(RenderApp).world();
        let (device, queue) =
            (renderer.resource::<RenderDevice>(), renderer.resource::<RenderQueue>());
        let drawn = renderer.resource::<RenderAssets<GpuImage>>().get(&self.picture);
        let texture = &drawn.ok_or("the renderer gave no picture")?.texture;
        // Bevy's own screenshots draw the whole picture a second time, which is slow with no GPU.
        let (size, row) = (texture.size(), texture.width() as usize * 4);
        let stride = RenderDevice::align_copy_bytes_per_row(row);
        let readback = self.readback.get_or_insert_with(|| {
            device.create_buffer(&BufferDescriptor {
                label: Some("readback"),
                size: stride as u64 * u64::from(size.height),
                usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
                mapped_at_creation: false,
            })
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(stride as u32), ..default() };
        let mut copy = device.create_command_encoder(&default());
        copy.copy_texture_to_buffer(
            texture.as_image_copy(),
            TexelCopyBufferInfo { buffer: readback, layout },
            size,
        );
        queue.submit([copy.finish()]);
        let (mapped, outcome) = mpsc::channel();
        readback.slice(..).map_async(MapMode::Read, move |result| _ = mapped.send(result));
        device.poll(PollType::wait_indefinitely())?;
        outcome.recv()??;
        let pixels = readback
            .slice(..)
            .get_mapped_range()
            .chunks(stride)
            .map(|it| &it[..row])
            .collect::<Vec<_>>()
            .concat();
        readback.unmap();
        Ok(Image::new(size, TextureDimension::D2, pixels, texture.format(), default()))
    }

    pub fn step(&mut self, seconds: f32) {
        if seconds > 0.0 {
            self.stage().advance(seconds);
        }
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
        self.app.update();
    }
}
