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

use bevy::prelude::*;
pub use homebrew::{Homebrew, PackChoice};
pub use links::OpenRulebook;
pub use notice::Notice;
pub use rng::CosmeticRng;
pub use settings::{Habit, Quality, Settings, Speed};
pub use ui::{UiSystems, in_pixels, root_ui};

pub(super) fn plugin(packs: PackChoice) -> impl Fn(&mut App) {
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
