//! The window's icon: the eight winds as a compass rose.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use resvg::{tiny_skia, usvg};
use winit::window::Icon;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set.run_if(on_message::<WindowCreated>));
}

/// Bevy has no setting for this, and winit's windows live on the main thread.
fn set(_: NonSendMarker) -> Result {
    let rose = usvg::Tree::from_str(
        crate::content::built_in::text("assets/art/icon.svg"),
        &default(),
        &default(),
    )?;
    let size = rose.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height()).ok_or("no icon")?;
    resvg::render(&rose, default(), &mut pixels.as_mut());
    let icon = Icon::from_rgba(pixels.take(), size.width(), size.height())?;
    WINIT_WINDOWS.with_borrow(|all| {
        all.windows.values().for_each(|window| window.set_window_icon(Some(icon.clone())));
    });
    Ok(())
}
