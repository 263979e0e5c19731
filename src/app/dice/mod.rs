//! Physics dice in a tray. The rules' seed decides each face, and the physics shows it.

mod faces;
mod showing;
mod solid;
mod throw;
mod tray;

use bevy::prelude::*;
pub use showing::Showing;
pub use tray::DiceTray;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(tray::plugin);
}
