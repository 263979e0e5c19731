//! The battlefield editor: the table, its terrain, and the armies and terms of a battle on it.

mod piece;
mod selection;
mod sheet;
#[cfg(test)]
mod tests;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Ui},
};
use selection::{Canvas, Selection};
use sheet::Page;

use super::{
    Screen,
    editing::{
        Dropped,
        draft::{self, Draft, FileEntry},
        toolbar::{Action, Toolbar},
    },
    set_up::Suggested,
};
use crate::{
    app::{
        base::{
            Homebrew, Notice, UiSystems, root_ui,
            theme::{self, BRASS},
        },
        panels::{
            TablePainter, form,
            layout::{column, foot, table_area},
            marks,
            terrain_shelf::TerrainShelf,
        },
        scene::{FreeArea, TableProjection, View},
        stage::Stage,
    },
    content::{
        Camp, Checked, FileError, Kind, Library, Scenario, ScenarioFile, Terms, VERSION,
        check::{self, MOST_INCHES},
    },
    record,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Editor), open)
        .add_systems(OnExit(Screen::Editor), |mut it: Commands| it.remove_resource::<Editor>())
        .add_systems(
            EguiPrimaryContextPass,
            (take_in_files, show_panels, show_table)
                .chain()
                .in_set(UiSystems::Screen)
                .run_if(resource_exists::<Editor>),
        );
}

#[derive(Resource)]
struct Editor {
    home: PathBuf,
    draft: Draft<ScenarioFile>,
    /// The draft before any change.
    opened: ScenarioFile,
    toolbar: Toolbar,
    page: Page,
    shelf: TerrainShelf,
    selection: Selection,
    armies: Vec<FileEntry>,
    /// Of the last random table.
    seed: u32,
    shows_nexi: bool,
    /// The two camps, and a scenario with their armies. Loading those is slow.
    mustered: Option<([Camp; 2], Checked<Scenario>)>,
    /// The draft as it was last examined, and what came of that.
    examined: Option<(ScenarioFile, Checked<Scenario>)>,
    /// What is on the stage, and whether with its armies.
    staged: Option<(ScenarioFile, bool)>,
    /// What the panels have left of the screen in this frame.
    surface: Option<egui::Response>,
}

enum Exit {
    Menu,
    /// To set up a battle with the saved file.
    Fight(PathBuf),
}

fn open(mut commands: Commands, homebrew: Res<Homebrew>) {
    commands.insert_resource(Editor::new(&homebrew, &record::home()));
}

/// Follows the homebrew, and opens a file that was dropped on the window.
fn take_in_files(
    mut commands: Commands,
    mut editor: ResMut<Editor>,
    homebrew: Res<Homebrew>,
    dropped: Option<Res<Dropped>>,
) {
    if homebrew.is_changed() {
        editor.reload_library(&homebrew);
    }
    if let Some(dropped) = dropped {
        commands.remove_resource::<Dropped>();
        editor.toolbar.request(Action::Open(dropped.0.display().to_string()));
    }
}

fn show_panels(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    homebrew: Res<Homebrew>,
    mut free: ResMut<FreeArea>,
    mut notice: ResMut<Notice>,
    mut views: MessageWriter<View>,
) -> Result {
    let ui = &mut root_ui(contexts.ctx_mut()?);
    match editor.show(ui, &homebrew, |view| _ = views.write(view)) {
        Ok(Some(Exit::Menu)) => commands.set_state(Screen::Menu),
        Ok(Some(Exit::Fight(path))) => {
            commands.insert_resource(Suggested(path));
            commands.set_state(Screen::SetUp);
        }
        Ok(None) => {}
        Err(error) => notice.show("That could not be done", error),
    }
    editor.surface = Some(table_area(ui, &mut free));
    Ok(())
}

fn show_table(mut editor: ResMut<Editor>, mut stage: ResMut<Stage>, projection: TableProjection) {
    let editor = &mut *editor;
    let Some(surface) = editor.surface.take() else { return };
    let painter = egui::Painter::new(surface.ctx.clone(), surface.layer_id, surface.rect);
    let painter = TablePainter::new(painter, &projection);
    marks::zones_and_nexi(&painter, &stage.table(), editor.shows_nexi);
    let canvas = Canvas { surface: &surface, projection: &projection, painter: &painter };
    editor.selection.handle(canvas, &mut editor.draft.now.terms, &mut editor.shelf);
    editor.draft.note(&surface.ctx);
    if let Some(staged) = editor.restaged() {
        *stage = staged;
    }
}

impl Editor {
    fn new(library: &Library, home: &Path) -> Self {
        let mut editor = Self {
            home: home.to_owned(),
            draft: Draft::new(blank()),
            opened: blank(),
            toolbar: default(),
            page: default(),
            shelf: TerrainShelf::new(library),
            selection: default(),
            armies: Vec::new(),
            seed: 0,
            shows_nexi: true,
            mustered: None,
            examined: None,
            staged: None,
            surface: None,
        };
        editor.reload_library(library);
        editor
    }

    fn reload_library(&mut self, library: &Library) {
        self.toolbar.entries = draft::entries(Kind::Scenario, library, &self.home);
        self.armies = draft::entries(Kind::Army, library, &self.home);
        (self.shelf, self.mustered, self.examined) = (TerrainShelf::new(library), None, None);
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        mut look: impl FnMut(View),
    ) -> Result<Option<Exit>, FileError> {
        let actions = self.toolbar.show(ui, "Battlefield editor", &mut self.draft, |ui| {
            ui.separator();
            form::switch(ui, "Nexi", &mut self.shows_nexi).on_hover_text("Where the Winds gather");
            for (view, name) in [(View::Above, "From above"), (View::Red, "From the side")] {
                theme::button(ui, name).clicked().then(|| look(view));
            }
            None
        });
        let fights = column(ui, egui::Panel::left("battlefield"), 320.0, |ui| {
            let fights = foot(ui, |ui| self.verdict(ui, library));
            sheet::show(ui, self);
            fights
        });
        let (terms, selected) = (&mut self.draft.now.terms, &mut self.selection.selected);
        column(ui, egui::Panel::right("piece"), 270.0, |ui| piece::show(ui, terms, selected));

        actions.iter().try_for_each(|action| self.run(action, library))?;
        if fights {
            self.run(&Action::Save, library)?;
            return Ok(self.draft.file().map(|path| Exit::Fight(path.to_owned())));
        }
        Ok(actions.contains(&Action::Leave).then_some(Exit::Menu))
    }

    /// Shows any fault in the scenario. Returns whether the player wants to fight here.
    fn verdict(&mut self, ui: &mut Ui, library: &Library) -> bool {
        ui.separator();
        // A drag changes the draft in every frame, so the check waits for its end.
        let dragging = ui.input(|input| input.pointer.is_decidedly_dragging());
        if self.examined.as_ref().is_none_or(|(file, _)| *file != self.draft.now && !dragging) {
            self.examined = Some((self.draft.now.clone(), self.examine(library)));
        }
        match self.examined.as_ref().map(|(_, scenario)| scenario) {
            Some(Err(flaw)) => form::fault(ui, flaw),
            Some(Ok(scenario)) if !scenario.has_room() => {
                form::warning(ui, "The table is small for armies of this size.");
            }
            _ => {}
        }
        theme::action(ui, Some(BRASS), "Fight here", "Saves it, and sets up a battle").clicked()
    }

    fn examine(&mut self, library: &Library) -> Checked<Scenario> {
        let file = &self.draft.now;
        let camps = [file.red.clone(), file.blue.clone()];
        self.mustered.take_if(|(mustered, _)| *mustered != camps);
        let (_, armies) = self.mustered.get_or_insert_with(|| {
            // On the largest table, so that only the armies can be at fault.
            let terms = Terms {
                table: (MOST_INCHES, MOST_INCHES),
                zone_gap: 0.0,
                opening: file.terms.opening,
                ..default()
            };
            let [red, blue] = camps.clone();
            (camps, library.build_scenario(ScenarioFile { terms, red, blue, ..blank() }))
        });
        let (name, description) = (file.name.clone(), file.description.clone());
        let scenario = Scenario { name, description, terms: file.terms.clone(), ..armies.clone()? };
        check::scenario(&scenario).map(|()| scenario)
    }

    fn run(&mut self, action: &Action, library: &Library) -> Result<(), FileError> {
        self.draft = match action {
            Action::New => Draft::new(blank()),
            Action::Open(name) => Draft::opened(library.scenario_file(name)?, name, &self.home),
            Action::Save => {
                let sound = library.build_scenario(self.draft.now.clone());
                sound.map_err(|flaw| flaw.in_file("The scenario is not saved"))?;
                self.draft.save(&self.home)?;
                self.toolbar.entries = draft::entries(Kind::Scenario, library, &self.home);
                return Ok(());
            }
            Action::Import | Action::Leave => return Ok(()),
        };
        (self.opened, self.selection) = (self.draft.now.clone(), default());
        Ok(())
    }

    /// The stage afresh, if it is out of date. The armies stand on it only while they are chosen.
    fn restaged(&mut self) -> Option<Stage> {
        let examined = self.examined.as_ref().filter(|(file, _)| *file == self.draft.now);
        let armies =
            examined.and_then(|(_, it)| it.as_ref().ok()).filter(|_| self.page == Page::Battle);
        let wanted = (self.draft.now.clone(), armies.is_some());
        if self.staged.as_ref() == Some(&wanted) {
            return None;
        }
        self.staged = Some(wanted);
        let bare = || Scenario { terms: self.draft.now.terms.clone(), ..default() };
        Some(armies.cloned().map_or_else(|| Stage::after(Arc::new(bare()), []), Stage::drawn_up))
    }
}

fn blank() -> ScenarioFile {
    let camp = |army: &str| Camp { army: army.to_owned(), ready: default() };
    ScenarioFile {
        version: VERSION,
        name: "My battlefield".to_owned(),
        description: String::new(),
        terms: Terms::default(),
        scenery: Vec::new(),
        red: camp("marchlands-host"),
        blue: camp("gnashmire-host"),
    }
}
