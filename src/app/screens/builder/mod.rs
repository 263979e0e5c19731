//! The army builder: the list on the left, one unit's sheet on the right, and its figures between.

mod abilities;
mod army;
mod catalogue;
mod factions;
mod figure;
mod list;
mod preview;
mod profile;
mod special;
#[cfg(test)]
mod tests;
mod unit;

use std::path::{Path, PathBuf};

use army::ArmyEditor;
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Ui},
};
use preview::Preview;

use super::{
    Screen,
    editing::{
        Dropped,
        draft::{self, Draft},
        is_ours,
        toolbar::{Action, Toolbar},
    },
    importing::{self, Importer, Offer, Outcome},
};
use crate::{
    app::{
        base::{Homebrew, Notice, UiSystems, root_ui, theme},
        panels::layout::{column, table_area},
        scene::FreeArea,
        stage::Stage,
    },
    content::{Army, FileError, Kind, Library, VERSION},
    record,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Builder), open)
        .add_systems(OnExit(Screen::Builder), |mut it: Commands| it.remove_resource::<Builder>())
        .add_systems(
            EguiPrimaryContextPass,
            (take_in_files, show)
                .chain()
                .in_set(UiSystems::Screen)
                .run_if(resource_exists::<Builder>),
        );
}

#[derive(Resource)]
struct Builder {
    home: PathBuf,
    editor: ArmyEditor,
    toolbar: Toolbar,
    page: unit::Page,
    /// What is typed in the search for an ability.
    sought: String,
    importer: Option<Importer>,
    /// What the next import begins with.
    offered: Option<Offer>,
    previewed: Option<Preview>,
}

fn open(mut commands: Commands, homebrew: Res<Homebrew>) {
    commands.insert_resource(Builder::new(&homebrew, &record::home()));
}

/// Follows the homebrew, and opens a file that was dropped on the window.
fn take_in_files(
    mut commands: Commands,
    mut builder: ResMut<Builder>,
    homebrew: Res<Homebrew>,
    dropped: Option<Res<Dropped>>,
) {
    if homebrew.is_changed() {
        builder.editor.reload_library(&homebrew);
    }
    if let Some(dropped) = dropped {
        commands.remove_resource::<Dropped>();
        builder.offer(Offer::File(dropped.0.clone()), &homebrew);
    }
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut builder: ResMut<Builder>,
    homebrew: Res<Homebrew>,
    mut stage: ResMut<Stage>,
    mut free: ResMut<FreeArea>,
    mut notice: ResMut<Notice>,
) -> Result {
    let ui = &mut root_ui(contexts.ctx_mut()?);
    match builder.show(ui, &homebrew) {
        Ok(true) => {}
        Ok(false) => commands.set_state(Screen::Menu),
        Err(error) => notice.show("That could not be done", error),
    }
    table_area(ui, &mut free);
    let preview = Preview::of(&builder.editor);
    if builder.previewed.as_ref() != Some(&preview) {
        *stage = builder.previewed.insert(preview).stage();
    }
    Ok(())
}

impl Builder {
    fn new(library: &Library, home: &Path) -> Self {
        let mut toolbar = Toolbar::default();
        toolbar.entries = draft::entries(Kind::Army, library, home);
        Self {
            home: home.to_owned(),
            editor: ArmyEditor::new(Draft::new(blank()), library),
            toolbar,
            page: default(),
            sought: String::new(),
            importer: None,
            offered: None,
            previewed: None,
        }
    }

    /// Returns whether the player is staying.
    fn show(&mut self, ui: &mut Ui, library: &Library) -> Result<bool, FileError> {
        if let Some(offer) = importing::pasted(ui.ctx()) {
            self.offer(offer, library);
        }
        let import =
            |ui: &mut Ui| theme::button(ui, "Import a list").clicked().then_some(Action::Import);
        let actions = self.toolbar.show(ui, "Army builder", &mut self.editor.draft, import);
        let editor = &mut self.editor;
        editor.follow_draft(library);
        column(ui, egui::Panel::left("army"), 320.0, |ui| list::show(ui, editor, library));
        editor.follow_draft(library);
        column(ui, egui::Panel::right("unit"), 380.0, |ui| unit::show(ui, editor, &mut self.page));
        if self.page == unit::Page::Rules && editor.selected.is_some() {
            // Some of the table is always left in view.
            let width = (ui.available_width() - 20.0).clamp(100.0, 300.0);
            column(ui, egui::Panel::right("abilities"), width, |ui| {
                abilities::show(ui, editor, &mut self.sought)
            });
        }
        editor.draft.note(ui.ctx());

        let uses = [("Keep this army", theme::BRASS)];
        let outcome = self.importer.as_mut().and_then(|it| it.show(ui.ctx(), library, &uses));
        self.importer.take_if(|_| outcome.is_some());
        if let Some(Outcome::Keep(army, _)) = outcome {
            self.editor = ArmyEditor::new(Draft::new(*army), library);
            self.run(&Action::Save, library)?;
        }
        actions.iter().try_for_each(|action| self.run(action, library))?;
        Ok(!actions.contains(&Action::Leave))
    }

    fn offer(&mut self, offer: Offer, library: &Library) {
        match (offer, &mut self.importer) {
            (Offer::File(path), _) if is_ours(&path) => {
                self.importer = None;
                self.toolbar.request(Action::Open(path.display().to_string()));
            }
            (offer, Some(importer)) => importer.take(offer, library),
            (offer, None) => {
                self.offered = Some(offer);
                self.toolbar.request(Action::Import);
            }
        }
    }

    fn run(&mut self, action: &Action, library: &Library) -> Result<(), FileError> {
        match action {
            Action::Save => {
                let draft = &mut self.editor.draft;
                library.muster(&draft.now).map_err(|it| it.in_file("The army is not saved"))?;
                draft.save(&self.home)?;
                self.toolbar.entries = draft::entries(Kind::Army, library, &self.home);
            }
            Action::New => self.editor = ArmyEditor::new(Draft::new(blank()), library),
            Action::Open(name) => {
                let draft = Draft::opened(library.army_file(name)?, name, &self.home);
                self.editor = ArmyEditor::new(draft, library);
            }
            Action::Import => {
                self.importer = Some(Importer::new(&self.home));
                self.offered.take().into_iter().for_each(|offer| self.offer(offer, library));
            }
            Action::Leave => {}
        }
        Ok(())
    }
}

fn blank() -> Army {
    Army {
        factions: Vec::new(),
        version: VERSION,
        name: "My army".to_owned(),
        book: Some("marchlands".to_owned()),
        livery: None,
        limit: Some(2000),
        units: Vec::new(),
        profiles: default(),
        abilities: default(),
    }
}
