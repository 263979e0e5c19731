//! The set-up screen: the scenario, the armies, who plays each side, and the options.

mod options;
mod plan;
mod sheet;

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Ui};
use plan::Change;
pub(super) use plan::Plan;
pub use sheet::systems;
use sheet::{Intent, Page};

use super::{Layer, Notice, files, menu};
use crate::{
    app::{
        Screen, game::Game, homebrew::Homebrew, scene::FreeArea, stage::Stage, workshop::Landscape,
    },
    content::Terms,
    record::{self, Match},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::SetUp), gather).add_systems(
        EguiPrimaryContextPass,
        show.in_set(Layer::Screen).run_if(in_state(Screen::SetUp)),
    );
}

/// The scenario file that the sheet is to open with.
#[derive(Resource)]
pub struct Suggested(pub PathBuf);

/// The options of the rules, for a scenario that is being written.
pub fn house_rules(ui: &mut Ui, terms: &mut Terms) {
    if let Some(Change::HouseRule(dropped, taken)) = options::show(ui, terms) {
        plan::swap_rules(terms, dropped, taken);
    }
}

pub(super) fn gather(
    mut commands: Commands,
    homebrew: Res<Homebrew>,
    (suggested, previous): (Option<Res<Suggested>>, Res<PreviousState<Screen>>),
    (before, mut stage): (Option<Res<Plan>>, ResMut<Stage>),
    mut notice: ResMut<Notice>,
) -> Result {
    if let Some(plan) = before.filter(|_| *previous.get() == Screen::Landscape) {
        *stage = menu::parade(plan.scenario.clone());
        return Ok(());
    }
    let first = suggested.map(|it| it.0.display().to_string());
    let (plan, errors) = Plan::gather(&homebrew, &record::home(), first.as_deref())?;
    commands.remove_resource::<Suggested>();
    if first.is_some() {
        *stage = menu::parade(plan.scenario.clone());
    }
    if !errors.is_empty() {
        let errors: Vec<_> = errors.iter().map(ToString::to_string).collect();
        notice.show("A file could not be read", errors.join("\n\n"));
    }
    commands.insert_resource(plan);
    Ok(())
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut plan: ResMut<Plan>,
    mut free: ResMut<FreeArea>,
    mut stage: ResMut<Stage>,
    mut notice: ResMut<Notice>,
    mut screen: ResMut<NextState<Screen>>,
    mut page: Local<Page>,
) -> Result {
    match menu::column(contexts.ctx_mut()?, &mut free, |ui| sheet::show(ui, &plan, &mut page)) {
        Some(Intent::Change(change)) => {
            let relaid = matches!(change, Change::Scenario(_) | Change::Army(..));
            match plan.make(change) {
                Err(error) => notice.show("That army cannot play here", error),
                Ok(()) if relaid => *stage = menu::parade(plan.scenario.clone()),
                Ok(()) => {}
            }
        }
        Some(Intent::Begin) if plan.lays_terrain => {
            let Plan { scenario, seats, ready, library, .. } = &*plan;
            commands.insert_resource(Landscape::new(scenario.clone(), *seats, *ready, library));
            screen.set(Screen::Landscape);
        }
        Some(Intent::Begin) => {
            let mut played = Match::start(Arc::new(plan.scenario.clone()), rand::random());
            played.seat(plan.seats.map(|seat| seat.to_string()));
            files::begin(&mut commands, Game::new(played).deploying_ready(plan.ready));
        }
        Some(Intent::Back) => screen.set(Screen::Menu),
        None => {}
    }
    Ok(())
}
