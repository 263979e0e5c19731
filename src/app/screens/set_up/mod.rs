//! The set-up screen: the scenario, the armies, who plays each side, and the options.

mod lists;
mod memory;
mod plan;
mod sheet;
#[cfg(test)]
mod tests;

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use lists::Lists;
use memory::Memory;
use plan::Change;
pub(super) use plan::Plan;
pub use sheet::systems;
use sheet::{Intent, Page};

use super::{Screen, editing::Dropped, importing::Offer, landscape::Landscape};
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
    (screen, previous): (Res<State<Screen>>, Res<PreviousState<Screen>>),
    before: Option<Res<Plan>>,
    mut stage: ResMut<Stage>,
    mut notice: ResMut<Notice>,
) -> Result {
    if let Some(plan) = before.filter(|_| *previous.get() == Screen::Landscape) {
        *stage = Stage::drawn_up(plan.scenario.clone());
        return Ok(());
    }
    let first = suggested.map(|it| it.0.display().to_string());
    let (mut plan, errors) = Plan::gather(&homebrew, &record::home(), first.as_deref())?;
    commands.remove_resource::<Suggested>();
    let memory = Memory::load(&plan.home).filter(|_| *screen.get() == Screen::SetUp);
    match &memory {
        Some(memory) if first.is_some() => plan.seats = memory.seats,
        Some(memory) => plan.recall(memory),
        None => {}
    }
    if first.is_some() || memory.is_some() {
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
    (mut page, mut lists, dropped): (Local<Page>, Local<Lists>, Option<Res<Dropped>>),
) -> Result {
    if let Some(dropped) = dropped {
        commands.remove_resource::<Dropped>();
        lists.offer(&plan, Offer::File(dropped.0.clone()));
    }
    let context = contexts.ctx_mut()?;
    let intent = menu_column(context, &mut free, |ui| sheet::show(ui, &plan, &mut page));
    let mut relaid = lists.show(context, &mut plan);
    let is_changed = relaid.is_some() || matches!(intent, Some(Intent::Change(_) | Intent::Begin));
    match intent {
        Some(Intent::Change(change)) => {
            let moves_pieces = change.moves_pieces();
            relaid = Some(plan.make(change)).filter(|made| moves_pieces || made.is_err());
        }
        Some(Intent::Import(side)) => lists.open(&plan, side),
        Some(Intent::Upgrade(side)) => match plan.accept_upgrade(side) {
            Ok(backup) => {
                let kept = backup.map(|it| format!("The old file is kept as {}", it.display()));
                notice.show("The army is upgraded", kept.unwrap_or_default());
            }
            Err(error) => notice.show("The army could not be upgraded", error),
        },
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
    if let Some(made) = relaid {
        made.unwrap_or_else(|error| notice.show("That army cannot play here", error));
        *stage = Stage::drawn_up(plan.scenario.clone());
    }
    // Losing it costs a few clicks, which is less than a notice at every change would.
    if is_changed && let Err(error) = Memory::of(&plan).save(&plan.home) {
        warn!("the set-up cannot be remembered: {error}");
    }
    Ok(())
}
