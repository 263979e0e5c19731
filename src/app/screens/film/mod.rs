//! Shows a [`Cut`] on the table, in the window or for a camera with no display.

mod offscreen;
mod playback;
mod viewer;

use std::{io, ops::ControlFlow, path::Path, sync::mpsc, thread};

use bevy::{camera::RenderTarget, prelude::*, tasks::block_on};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
pub use offscreen::Offscreen;
pub(super) use playback::{Camerawork, Playback, PlaybackSystems, plugin, vantage};
pub(super) use viewer::Viewer;

use crate::{
    app::{
        base::{Quality, UiSystems, root_ui, theme, ui},
        dice::DiceTray,
        panels::{log, overlay},
        scene::{SceneSystems, TableCamera, TableProjection},
        stage::{self, Stage},
    },
    report::{
        account::Account,
        film::{Cut, Dice, Director, Encoder, Size, Stock},
    },
    rules::{Event, What},
};

const TRAY_WIDTH: f32 = 210.0;

#[derive(Debug, thiserror::Error)]
pub enum FilmError {
    #[error(
        "there is nothing to draw with. Filming needs Vulkan, Metal or DirectX 12, but no GPU: on \
         Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers` gives a software renderer"
    )]
    NoRenderer,
    #[error("filming was stopped, and nothing was written")]
    Stopped,
    #[error("the renderer failed: {0}")]
    Drawing(BevyError),
    #[error(transparent)]
    File(#[from] io::Error),
}

/// A director that times each event as the stage does.
pub fn director<'a>(account: &'a Account, dice: Dice) -> Director<'a> {
    Director::new(account, dice, |table, event| stage::seconds(table, event).into())
}

/// Films any cut into a file, which is written whole or not at all. `watch` is told how many
/// frames are done out of how many, and may stop it. With no `quality`, the renderer decides.
pub fn shoot(
    cut: Cut,
    stock: Stock,
    quality: Option<Quality>,
    path: &Path,
    mut watch: impl FnMut(usize, usize) -> ControlFlow<()>,
) -> Result<(), FilmError> {
    let (times, mut encoder) = (stock.times(&cut), Encoder::open(stock, &cut)?);
    let mut offscreen = prepare(Playback::new(cut, times[0]), stock.size, quality)?;
    // Frames are encoded while the next are drawn, and only a few ever wait.
    let (frames, waiting) = mpsc::sync_channel::<Vec<u8>>(2);
    let (drawn, encoded) = thread::scope(|scope| {
        let encoding = scope.spawn(|| waiting.into_iter().try_for_each(|it| encoder.add(&it)));
        let drawn = times.iter().enumerate().try_for_each(|(nth, &seconds)| {
            watch(nth, times.len()).continue_value().ok_or(FilmError::Stopped)?;
            offscreen.world().resource_mut::<Playback>().seconds = seconds;
            let frame = offscreen.shoot(1.0 / f32::from(stock.fps)).map_err(FilmError::Drawing)?;
            frames.send(frame.data.unwrap_or_default()).map_err(|_| FilmError::Stopped)
        });
        drop(frames);
        (drawn, encoding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    // Ctrl+C reaches ffmpeg too, and its complaint would hide the reason.
    if watch(times.len(), times.len()).is_break() {
        return Err(FilmError::Stopped);
    }
    encoded?;
    drawn?;
    Ok(encoder.save(path)?)
}

fn prepare(
    playback: Playback,
    size: Size,
    quality: Option<Quality>,
) -> Result<Offscreen, FilmError> {
    // Bevy panics if it finds no adapter.
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    block_on(instance.request_adapter(&default())).map_err(|_| FilmError::NoRenderer)?;

    let cut = playback.cut();
    let is_set_up = |event: &&Event| !matches!(event.what, What::Began(clock) if clock.turn > 0);
    let cast = Stage::after(cut.scenario.clone(), cut.events.iter().take_while(is_set_up));
    let size = UVec2::new(size.width.into(), size.height.into());
    let mut offscreen = Offscreen::new(size, quality, |app| {
        app.add_plugins((ui::plugin, theme::plugin, plugin))
            .add_systems(
                EguiPrimaryContextPass,
                draw_overlay.in_set(UiSystems::Screen).run_if(resource_exists::<Playback>),
            )
            .add_systems(Update, place_tray.in_set(SceneSystems::Build));
    });
    let world = offscreen.world();
    let mut cameras =
        world.query_filtered::<(&mut RenderTarget, &mut Projection), With<TableCamera>>();
    if let Ok((mut target, mut projection)) = cameras.single_mut(world)
        && let RenderTarget::Image(target) = &mut *target
    {
        // Bevy reads a target's scale again only when the projection has changed.
        projection.set_changed();
        // Lettering grows with the picture, but more slowly once it is easy to read.
        let scale = (size.as_vec2() / Vec2::new(854.0, 480.0)).min_element();
        target.scale_factor = scale.min(scale * 0.7 + 0.2);
    }
    // Every figure is set out once, so that none is still loading when its shot comes.
    offscreen.present(cast);
    offscreen.world().insert_resource(playback);
    offscreen.shoot(1.0).map_err(FilmError::Drawing)?;
    Ok(offscreen)
}

/// The overlay, and what the dice are for.
fn draw_overlay(
    mut contexts: EguiContexts,
    playback: Res<Playback>,
    stage: Res<Stage>,
    projection: TableProjection,
) -> Result {
    let ui = &mut root_ui(contexts.ctx_mut()?);
    let area = ui.max_rect();
    let tray = tray_place(&stage, area.size());
    overlay::draw(ui, area, &projection, &stage, playback.cut(), playback.moment(), tray);
    if let Some(tray) = tray {
        let caption = tray.with_min_y(tray.bottom()).with_max_y(tray.bottom() + 50.0);
        log::caption(ui, caption, &stage.table(), stage.tray.as_ref());
    }
    Ok(())
}

/// The tray is seen only while dice are rolling.
fn tray_place(stage: &Stage, screen: egui::Vec2) -> Option<egui::Rect> {
    let is_rolling = matches!(stage.beat.as_ref()?.event.what, What::Roll(_));
    let corner = egui::pos2(screen.x - TRAY_WIDTH - theme::GAP, overlay::BANNER_HEIGHT);
    let size = egui::vec2(TRAY_WIDTH, TRAY_WIDTH / DiceTray::ASPECT);
    is_rolling.then(|| egui::Rect::from_min_size(corner, size))
}

fn place_tray(
    stage: Res<Stage>,
    camera: Single<&Camera, With<TableCamera>>,
    mut tray: ResMut<DiceTray>,
) {
    let screen = camera.logical_viewport_size().unwrap_or_default();
    let place = tray_place(&stage, egui::vec2(screen.x, screen.y));
    tray.set_if_neq(DiceTray(
        place.map(|it| Rect::new(it.left(), it.top(), it.right(), it.bottom())),
    ));
}
