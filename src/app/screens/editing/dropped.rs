//! A file that is dropped on the window opens in the builder or in the editor, unless it is a
//! list for the battle that is being set up.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    app::{base::Notice, screens::Screen},
    content::Kind,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, catch);
}

/// A file that was dropped on the window, until the screen that it leads to takes it.
#[derive(Resource)]
pub struct Dropped(pub PathBuf);

/// Any other file is taken for another program's list.
pub fn is_ours(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
}

fn catch(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    mut notice: ResMut<Notice>,
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf, .. } = drop else { continue };
        let wanted = match Kind::of(path_buf) {
            Ok(Kind::Scenario) => Screen::Editor,
            _ if *screen.get() == Screen::SetUp && !is_ours(path_buf) => Screen::SetUp,
            _ => Screen::Builder,
        };
        if *screen.get() == wanted || *screen.get() == Screen::Menu {
            commands.insert_resource(Dropped(path_buf.clone()));
            next.as_mut().set_if_neq(wanted);
        } else {
            notice
                .show("That file cannot be opened here", "Go back to the menu, and drop it there.");
        }
    }
}
