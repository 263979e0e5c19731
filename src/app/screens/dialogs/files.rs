//! Saving and loading battles.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog};

use crate::{
    app::{
        base::{Notice, UiSystems},
        game::{self, Game},
        panels::FileRequest,
        screens::replay::Replay,
    },
    record::{self, Record},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FilePicked>().add_systems(
        EguiPrimaryContextPass,
        (show.in_set(UiSystems::FileDialog), save_or_load.in_set(UiSystems::Dialogs)),
    );
}

#[derive(Message)]
struct FilePicked(FileRequest, PathBuf);

fn show(
    mut contexts: EguiContexts,
    mut requests: MessageReader<FileRequest>,
    mut picks: MessageWriter<FilePicked>,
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
    dialog.update(context);
    // The screen behind must not act on the keys that were meant for the dialog.
    context
        .input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Key { .. })));
    if let Some(path) = dialog.take_picked() {
        *folder = path.parent().map(Path::to_owned);
        picks.write(FilePicked(*request, path));
    }
    open.take_if(|(_, dialog)| *dialog.state() != DialogState::Open);
    Ok(())
}

fn save_or_load(
    mut commands: Commands,
    mut picks: MessageReader<FilePicked>,
    mut notice: ResMut<Notice>,
    game: Option<Res<Game>>,
) {
    let Some(FilePicked(request, path)) = picks.read().last() else { return };
    match request {
        FileRequest::Save => match game.map(|game| game.played.record().save(path)) {
            Some(Ok(())) => notice.show("Saved", path.display()),
            Some(Err(error)) => notice.show("The battle could not be saved", error),
            None => {}
        },
        FileRequest::Watch => match Record::load(path) {
            Ok(record) => commands.insert_resource(Replay::new(record, path.clone())),
            Err(error) => notice.show("The battle could not be opened", error),
        },
        FileRequest::Load => game::files::resume(&mut commands, &mut notice, path),
    }
}
