//! Saving and loading battles.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog};

use super::{Layer, Notice};
use crate::{
    app::{game::Game, replay::Replay},
    record::{self, Match, Record},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileRequest>()
        .add_systems(EguiPrimaryContextPass, show.in_set(Layer::Dialogs));
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FileRequest {
    Save,
    Load,
    Watch,
}

pub(super) fn is_open(context: &egui::Context) -> bool {
    context.data(|data| data.get_temp(egui::Id::new("file dialog"))).unwrap_or(false)
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut requests: MessageReader<FileRequest>,
    mut notice: ResMut<Notice>,
    game: Option<Res<Game>>,
    mut open: Local<Option<(FileRequest, FileDialog)>>,
    mut folder: Local<Option<PathBuf>>,
) -> Result {
    if let Some(&request) = requests.read().last() {
        let mut dialog = FileDialog::new()
            .initial_directory(folder.clone().unwrap_or_else(record::home))
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
            .default_file_name("my.battle")
            .add_file_filter_extensions("Battles", vec!["battle"])
            .default_file_filter("Battles")
            .add_save_extension("Battles", "battle")
            .default_save_extension("Battles");
        if request == FileRequest::Save {
            dialog.save_file()
        } else {
            dialog.pick_file()
        }
        *open = Some((request, dialog));
    }
    let Some((request, dialog)) = &mut *open else { return Ok(()) };
    let context = contexts.ctx_mut()?;
    let showing = *dialog.update(context).state() == DialogState::Open;
    context.data_mut(|data| data.insert_temp(egui::Id::new("file dialog"), showing));
    let Some(path) = dialog.take_picked() else { return Ok(()) };
    *folder = path.parent().map(Path::to_owned);
    match game
        .filter(|_| *request == FileRequest::Save)
        .map(|game| game.played.record().save(&path))
    {
        Some(Ok(())) => notice.show("Saved", path.display()),
        Some(Err(error)) => notice.show("The battle could not be saved", error),
        None if *request == FileRequest::Watch => match Record::load(&path) {
            Ok(record) => commands.insert_resource(Replay::new(record, path)),
            Err(error) => notice.show("The battle could not be opened", error),
        },
        None => load(&mut commands, &mut notice, &path),
    }
    Ok(())
}

/// The battle in play is replaced only by one that opens.
pub(super) fn load(commands: &mut Commands, notice: &mut Notice, path: &Path) {
    match Record::load(path).map(Match::resume) {
        Ok((played, warning)) => {
            if let Some(warning) = warning {
                notice.show("The battle was resumed from an earlier point", warning);
            }
            begin(commands, Game::new(played));
        }
        Err(error) => notice.show("The battle could not be opened", error),
    }
}

pub fn begin(commands: &mut Commands, game: Game) {
    commands.remove_resource::<Game>();
    commands.insert_resource(game);
}
