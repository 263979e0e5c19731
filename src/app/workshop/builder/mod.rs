//! The army builder: the list on the left, one unit's sheet on the right, and its figures between.

mod bench;
mod figure;
mod list;
mod parade;
mod profile;
mod special;
#[cfg(test)]
mod tests;
mod unit;

use std::path::{Path, PathBuf};

use bench::Bench;
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Ui},
};
use parade::Parade;

use super::{
    column,
    draft::{self, Draft},
    importer::{Dropped, Importer, Outcome},
    table_area,
    toolbar::{Errand, Toolbar},
};
use crate::{
    app::{
        Screen,
        homebrew::Homebrew,
        panels::{self, Layer, Notice, theme},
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
            show.in_set(Layer::Screen).run_if(resource_exists::<Builder>),
        );
}

#[derive(Resource)]
struct Builder {
    home: PathBuf,
    bench: Bench,
    toolbar: Toolbar,
    page: unit::Page,
    importer: Option<Importer>,
    /// What the next import begins with.
    offered: Option<Offer>,
    paraded: Option<Parade>,
}

enum Offer {
    File(PathBuf),
    Text(String),
}

fn open(mut commands: Commands, homebrew: Res<Homebrew>) {
    commands.insert_resource(Builder::new(&homebrew, &record::home()));
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut builder: ResMut<Builder>,
    homebrew: Res<Homebrew>,
    dropped: Option<Res<Dropped>>,
    mut stage: ResMut<Stage>,
    mut free: ResMut<FreeArea>,
    mut notice: ResMut<Notice>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    if homebrew.is_changed() {
        builder.bench.restock(&homebrew);
    }
    if let Some(dropped) = dropped {
        commands.remove_resource::<Dropped>();
        builder.offer(Offer::File(dropped.0.clone()), &homebrew);
    }
    let ui = &mut panels::screen(contexts.ctx_mut()?);
    match builder.show(ui, &homebrew) {
        Ok(true) => {}
        Ok(false) => screen.set(Screen::Menu),
        Err(error) => notice.show("That could not be done", error),
    }
    table_area(ui, &mut free);
    let parade = Parade::of(&builder.bench);
    if builder.paraded.as_ref() != Some(&parade) {
        *stage = builder.paraded.insert(parade).stage();
    }
    Ok(())
}

impl Builder {
    fn new(library: &Library, home: &Path) -> Self {
        let mut toolbar = Toolbar::default();
        toolbar.shelved = draft::shelved(Kind::Army, library, home);
        Self {
            home: home.to_owned(),
            bench: Bench::new(Draft::new(blank()), library),
            toolbar,
            page: default(),
            importer: None,
            offered: None,
            paraded: None,
        }
    }

    /// Returns whether the player is staying.
    fn show(&mut self, ui: &mut Ui, library: &Library) -> Result<bool, FileError> {
        if let Some(text) = pasted(ui.ctx()) {
            self.offer(Offer::Text(text), library);
        }
        let import = |ui: &mut Ui| theme::button(ui, "Import a list").clicked().then_some(Errand::Import);
        let errands = self.toolbar.show(ui, "Army builder", &mut self.bench.draft, import);
        let bench = &mut self.bench;
        bench.keep_up(library);
        column(ui, egui::Panel::left("army"), 320.0, |ui| list::show(ui, bench));
        bench.keep_up(library);
        column(ui, egui::Panel::right("unit"), 380.0, |ui| unit::show(ui, bench, &mut self.page));
        bench.draft.note(ui.ctx());

        let outcome = self.importer.as_mut().and_then(|it| it.show(ui.ctx(), library));
        self.importer.take_if(|_| outcome.is_some());
        if let Some(Outcome::Keep(army)) = outcome {
            self.bench = Bench::new(Draft::new(*army), library);
            self.run(&Errand::Save, library)?;
        }
        errands.iter().try_for_each(|errand| self.run(errand, library))?;
        Ok(!errands.contains(&Errand::Leave))
    }

    fn offer(&mut self, offer: Offer, library: &Library) {
        let is_ours = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
        match (offer, &mut self.importer) {
            (Offer::File(path), _) if is_ours(&path) => {
                self.importer = None;
                self.toolbar.request(Errand::Open(path.display().to_string()));
            }
            (Offer::File(path), Some(importer)) => importer.take_file(&path, library),
            (Offer::Text(text), Some(importer)) => importer.take_text(text, library),
            (offer, None) => {
                self.offered = Some(offer);
                self.toolbar.request(Errand::Import);
            }
        }
    }

    fn run(&mut self, errand: &Errand, library: &Library) -> Result<(), FileError> {
        match errand {
            Errand::Save => {
                let draft = &mut self.bench.draft;
                library.muster(&draft.now).map_err(|it| it.in_file("The army is not saved"))?;
                draft.save(&self.home)?;
                self.toolbar.shelved = draft::shelved(Kind::Army, library, &self.home);
            }
            Errand::New => self.bench = Bench::new(Draft::new(blank()), library),
            Errand::Open(name) => {
                let draft = Draft::opened(library.army_file(name)?, name, &self.home);
                self.bench = Bench::new(draft, library);
            }
            Errand::Import => {
                self.importer = Some(Importer::new(&self.home));
                self.offered.take().into_iter().for_each(|offer| self.offer(offer, library));
            }
            Errand::Leave => {}
        }
        Ok(())
    }
}

fn blank() -> Army {
    Army {
        version: VERSION,
        name: "My army".to_owned(),
        book: Some("marchlands".to_owned()),
        livery: None,
        limit: Some(2000),
        units: Vec::new(),
        profiles: default(),
    }
}

/// Text that was pasted with no field to take it.
fn pasted(context: &egui::Context) -> Option<String> {
    let text = |event: &egui::Event| match event {
        egui::Event::Paste(text) => Some(text.clone()),
        _ => None,
    };
    let pasted = context.input(|input| input.events.iter().find_map(text));
    pasted.filter(|_| !context.egui_wants_keyboard_input())
}
