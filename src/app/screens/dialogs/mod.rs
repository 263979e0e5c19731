//! The dialogs that open over more than one screen.

mod caption;
mod files;
mod reference;
mod report;

use bevy::prelude::*;
pub use report::{JobStatus, Progress};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((caption::plugin, files::plugin, reference::plugin, report::plugin));
}
