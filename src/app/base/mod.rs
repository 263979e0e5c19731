//! What every other layer shares. It knows nothing of battles or screens.

mod homebrew;
pub mod hotspots;
pub mod links;
mod modifiers;
mod notice;
mod rng;
mod settings;
pub mod theme;
pub mod ui;

use std::path::PathBuf;

use bevy::prelude::*;
pub use homebrew::Homebrew;
pub use links::OpenRulebook;
pub use notice::Notice;
pub use rng::CosmeticRng;
pub use settings::{Habit, Quality, Settings, Speed};
pub use ui::{UiSystems, in_pixels, root_ui};

/// `packs` are the homebrew packs that the command line names.
pub(super) fn plugin(packs: Vec<PathBuf>) -> impl Fn(&mut App) {
    move |app| {
        app.add_plugins((
            ui::plugin,
            theme::plugin,
            links::plugin,
            modifiers::plugin,
            notice::plugin,
            settings::plugin,
            homebrew::plugin(packs.clone()),
        ));
    }
}
