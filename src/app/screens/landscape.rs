//! The players place terrain in turns, and then the battle begins (GAME-TERRAIN).

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use super::Screen;
use crate::{
    app::{
        base::{
            UiSystems, root_ui,
            theme::{self, BAD, BRASS, GAP, GOOD, LARGE, TITLE},
        },
        game::Game,
        panels::{
            TablePainter, form,
            layout::{column, foot, scrolling, table_area},
            marks,
            terrain_shelf::{self, TerrainShelf},
        },
        scene::{FreeArea, TableProjection},
        stage::Stage,
    },
    computer::Player,
    content::{Library, Scenario, Seat, Seats, Side},
    geometry::{Shape, Vector},
    record::Match,
    rules::{
        rule,
        setup::landscape::{self, CLEARANCE, Landscaping},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Landscape), |mut it: Commands| {
        it.remove_resource::<Landscape>()
    })
    .add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Screen)
            .run_if(in_state(Screen::Landscape))
            .run_if(resource_exists::<Landscape>),
    );
}

/// A battle that is set up but for its terrain.
#[derive(Resource)]
pub struct Landscape {
    scenario: Scenario,
    seats: Seats,
    deploys_ready: bool,
    table: Landscaping,
    shelf: TerrainShelf,
    staged: Option<Landscaping>,
}

enum Exit {
    Begin,
    Back,
}

impl Landscape {
    pub fn new(scenario: Scenario, seats: Seats, deploys_ready: bool, library: &Library) -> Self {
        let first = if rand::random() { Side::Red } else { Side::Blue };
        let table = Landscaping::new(scenario.terms.table, first);
        Self {
            scenario,
            seats,
            deploys_ready,
            table,
            shelf: TerrainShelf::new(library),
            staged: None,
        }
    }

    fn is_human(&self) -> impl Fn(Side) -> bool + use<> {
        let seats = self.seats;
        move |side| seats[side] == Seat::Taken(Player::Human)
    }

    fn scenario(&self) -> Scenario {
        let mut scenario = self.scenario.clone();
        scenario.terms.terrain = self.table.terrain();
        // They name features that have been cleared away.
        scenario.terms.omens.places.clear();
        scenario
    }

    fn sheet(&mut self, ui: &mut Ui) -> Option<Exit> {
        theme::explained(
            ui.label(RichText::new("Terrain").size(TITLE).color(BRASS)),
            &rule::GAME_TERRAIN,
        );
        let exit = foot(ui, |ui| ui.horizontal(|ui| self.closing_buttons(ui)).inner);
        scrolling(ui, "turn", |ui| {
            match self.table.side() {
                Some(side) => self.turn(ui, side),
                None => _ = ui.label(RichText::new("The table is finished.").size(LARGE)),
            }
            theme::section(ui, "Placed");
            if self.table.placed().next().is_none() {
                ui.label(theme::faded("Nothing yet."));
            }
            self.table
                .placed()
                .for_each(|(side, it)| _ = ui.label(theme::side_text(side, &it.name)));
        });
        exit
    }

    fn turn(&mut self, ui: &mut Ui, side: Side) {
        ui.label(theme::side_text(side, format!("{side}: place a piece")).size(LARGE));
        ui.label(theme::faded(format!(
            "The table takes {} more. Keep 12\" from its centre and from your opponent's pieces. \
             R turns the piece in hand.",
            self.table.left()
        )));
        self.shelf.show(ui);
        if let Some(held) = &mut self.shelf.held {
            form::row(ui, "Size", |ui| {
                form::number(ui, "Width", &mut held.size.0, 0.5..=12.0, "\"");
                ui.label("by");
                form::number(ui, "Depth", &mut held.size.1, 0.5..=12.0, "\"");
                ui.label(theme::faded(format!("counts as {}", landscape::counts_as(held))));
            });
        }
        ui.add_space(GAP);
        ui.horizontal(|ui| {
            if theme::button(ui, "Place one for me").clicked() {
                self.table.play_at_random(rand::random());
            }
            if theme::button(ui, "Pass").clicked() {
                self.table.pass();
            }
        });
    }

    fn closing_buttons(&mut self, ui: &mut Ui) -> Option<Exit> {
        let begin = |ui: &mut Ui| theme::action(ui, Some(BRASS), "Begin the battle", "").clicked();
        let begin = ui.add_enabled_ui(self.table.side().is_none(), begin).inner;
        if theme::action(ui, None, "Undo", "").clicked() {
            self.table.undo(self.is_human());
        }
        let back = theme::action(ui, None, "Back", "").clicked();
        begin.then_some(Exit::Begin).or(back.then_some(Exit::Back))
    }

    fn handle(
        &mut self,
        surface: &egui::Response,
        projection: &TableProjection,
        painter: &TablePainter,
        bounds: &Shape,
    ) {
        let Some(side) = self.table.side() else { return };
        let theirs = self.table.placed().filter(|(owner, _)| *owner != side);
        let barred = theirs.map(|(_, piece)| piece.shape().grown(CLEARANCE));
        let barred: Vec<_> = barred.chain([Shape::disc(Vector::ZERO, CLEARANCE * 2.0)]).collect();
        painter.region(&barred, bounds, BAD);
        let Some(held) = self.shelf.carry(surface, projection) else { return };
        match self.table.check(held) {
            Ok(()) => terrain_shelf::ghost(painter, held, GOOD, &held.name),
            Err(refusal) => terrain_shelf::ghost(painter, held, BAD, &refusal.reason),
        }
        if surface.clicked() && self.table.place(held.clone()).is_ok() {
            self.shelf.held = None;
        }
    }
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut landscape: ResMut<Landscape>,
    mut stage: ResMut<Stage>,
    mut free: ResMut<FreeArea>,
    mut screen: ResMut<NextState<Screen>>,
    projection: TableProjection,
) -> Result {
    while landscape.table.side().is_some_and(|side| !landscape.is_human()(side)) {
        landscape.table.play_at_random(rand::random());
    }
    if landscape.staged.as_ref() != Some(&landscape.table) {
        landscape.staged = Some(landscape.table.clone());
        *stage = Stage::after(Arc::new(landscape.scenario()), []);
    }
    let ui = &mut root_ui(contexts.ctx_mut()?);
    let exit = column(ui, egui::Panel::left("landscape"), 320.0, |ui| landscape.sheet(ui));
    let surface = table_area(ui, &mut free);
    let (painter, table) =
        (TablePainter::new(ui.painter_at(surface.rect), &projection), stage.table());
    marks::zones_and_nexi(&painter, &table, true);
    landscape.handle(&surface, &projection, &painter, &table.bounds());
    match exit {
        Some(Exit::Begin) => {
            let mut played = Match::start(Arc::new(landscape.scenario()), rand::random());
            played.seat(landscape.seats);
            commands.insert_resource(Game::new(played).deploying_ready(landscape.deploys_ready));
        }
        Some(Exit::Back) => screen.set(Screen::SetUp),
        None => {}
    }
    Ok(())
}
