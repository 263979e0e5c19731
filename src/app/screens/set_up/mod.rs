//! The set-up screen: the scenario, the armies, who plays each side, and the options.

mod plan;
mod sheet;

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use plan::Change;
pub(super) use plan::Plan;
pub use sheet::systems;
use sheet::{Intent, Page};

use super::{Screen, landscape::Landscape};
use crate::{
    app::{
        base::{Homebrew, Notice, UiSystems},
        game::{self, Game},
        panels::layout::menu_column,
        scene::FreeArea,
        stage::Stage,
    },
    record::{self, Match},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::SetUp), gather).add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Screen).run_if(in_state(Screen::SetUp)),
    );
}

/// The scenario file that the sheet is to open with.
#[derive(Resource)]
pub struct Suggested(pub PathBuf);

pub(super) fn gather(
    mut commands: Commands,
    homebrew: Res<Homebrew>,
    suggested: Option<Res<Suggested>>,
    previous: Res<PreviousState<Screen>>,
    before: Option<Res<Plan>>,
    mut stage: ResMut<Stage>,
    mut notice: ResMut<Notice>,
) -> Result {
    if let Some(plan) = before.filter(|_| *previous.get() == Screen::Landscape) {
        *stage = Stage::drawn_up(plan.scenario.clone());
        return Ok(());
    }
    let first = suggested.map(|it| it.0.display().to_string());
    let (plan, errors) = Plan::gather(&homebrew, &record::home(), first.as_deref())?;
    commands.remove_resource::<Suggested>();
    if first.is_some() {
        *stage = Stage::drawn_up(plan.scenario.clone());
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
    mut page: Local<Page>,
) -> Result {
    match menu_column(contexts.ctx_mut()?, &mut free, |ui| sheet::show(ui, &plan, &mut page)) {
        Some(Intent::Change(change)) => {
            let relaid = matches!(change, Change::Scenario(_) | Change::Army(..));
            match plan.make(change) {
                Err(error) => notice.show("That army cannot play here", error),
                Ok(()) if relaid => *stage = Stage::drawn_up(plan.scenario.clone()),
                Ok(()) => {}
            }
        }
        Some(Intent::Begin) if plan.lays_terrain => {
            let Plan { scenario, seats, ready, library, .. } = &*plan;
            commands.insert_resource(Landscape::new(scenario.clone(), *seats, *ready, library));
            commands.set_state(Screen::Landscape);
        }
        Some(Intent::Begin) => {
            let mut played = Match::start(Arc::new(plan.scenario.clone()), rand::random());
            played.seat(plan.seats);
            game::begin(&mut commands, Game::new(played).deploying_ready(plan.ready));
        }
        Some(Intent::Back) => commands.set_state(Screen::Menu),
        None => {}
    }
    Ok(())
}
