//! The set-up screen: the scenario, the armies, who plays each side, and the options.

mod options;
mod plan;
mod sheet;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use plan::{Change, Plan};
use sheet::{Intent, Page};

use super::{Layer, Notice, files, menu};
use crate::{
    app::{Screen, game::Game, scene::FreeArea, stage::Stage},
    record::{self, Match},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::SetUp), gather).add_systems(
        EguiPrimaryContextPass,
        show.in_set(Layer::Screen).run_if(in_state(Screen::SetUp)),
    );
}

fn gather(mut commands: Commands, mut notice: ResMut<Notice>) -> Result {
    let (plan, errors) = Plan::gather(&record::home())?;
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
