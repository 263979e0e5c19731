//! The screens. Each is a state and a plugin, which lays out panels and acts on what they ask for.

mod battle;
mod builder;
mod dialogs;
mod editing;
mod editor;
pub mod film;
mod importing;
mod lab;
mod landscape;
mod lesson_links;
mod lessons;
mod menu;
mod messages;
mod replay;
mod set_up;

use bevy::prelude::*;
pub use dialogs::{JobStatus, Progress};
pub use lessons::cut as lesson_cut;
pub use messages::OpenLesson;
pub use replay::Replay;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_plugins((messages::plugin, dialogs::plugin, editing::plugin, film::plugin))
        .add_plugins((
            menu::plugin,
            set_up::plugin,
            landscape::plugin,
            lab::plugin,
            battle::plugin,
            builder::plugin,
            editor::plugin,
            replay::plugin,
            lessons::plugin,
        ));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    SetUp,
    /// The players place terrain in turns.
    Landscape,
    Lab,
    Battle,
    Builder,
    Editor,
    Replay,
    Lessons,
}
