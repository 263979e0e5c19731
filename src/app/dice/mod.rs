//! The dice tray, which draws the stage's latest roll.

mod faces;
mod mesh;
mod tray;

pub use tray::DiceTray;
pub(super) use tray::plugin;
