//! The set-up screen: the scenario, the era, and who plays each side.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use strum::IntoEnumIterator;

use super::{
    Layer, Notice, files, menu,
    theme::{self, BRASS, GAP, TITLE},
};
use crate::{
    app::{Screen, scene::FreeArea, stage::Stage},
    computer::Player,
    content::{self, Era, Scenario, Side},
    record::{self, Match},
    rules::magic::winds,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::SetUp), gather).add_systems(
        EguiPrimaryContextPass,
        show.in_set(Layer::Screen).run_if(in_state(Screen::SetUp)),
    );
}

#[derive(Resource)]
struct SetUp {
    /// The built-in ones first, so never none.
    scenarios: Vec<Scenario>,
    chosen: usize,
    players: [Player; 2],
}

/// Finds the built-in scenarios and the player's own.
fn gather(mut commands: Commands, mut notice: ResMut<Notice>) {
    let own = std::fs::read_dir(record::home().join("scenarios"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    let mut own: Vec<_> = own
        .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")))
        .collect();
    own.sort();
    let names = content::scenario_ids()
        .into_iter()
        .map(String::from)
        .chain(own.iter().map(|it| it.display().to_string()));
    let loaded = names.filter_map(|name| {
        content::load_scenario(&name)
            .inspect_err(|error| notice.show("A scenario could not be read", error))
            .ok()
    });
    commands.insert_resource(SetUp { scenarios: loaded.collect(), chosen: 0, players: default() });
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut set_up: ResMut<SetUp>,
    mut free: ResMut<FreeArea>,
    mut stage: ResMut<Stage>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let SetUp { scenarios, chosen, players } = &mut *set_up;
    menu::column(contexts.ctx_mut()?, &mut free, |ui| {
        ui.label(egui::RichText::new("New battle").size(TITLE).color(BRASS));
        theme::section(ui, "Scenario");
        ui.horizontal_wrapped(|ui| {
            for (nth, scenario) in scenarios.iter().enumerate() {
                if theme::chip(ui, nth == *chosen, &scenario.name).clicked() {
                    (*chosen, *stage) = (nth, menu::parade(scenario.clone()));
                }
            }
        });
        let scenario = &mut scenarios[*chosen];
        ui.label(theme::faded(&scenario.description));
        era(ui, &mut scenario.terms.era);
        for (side, player) in Side::PLAYERS.into_iter().zip(players.iter_mut()) {
            seat(ui, scenario, side, player);
        }
        ui.add_space(GAP * 3.0);
        ui.horizontal(|ui| {
            if theme::action(ui, Some(BRASS), "Begin the battle", "").clicked() {
                let mut played = Match::start(Arc::new(scenario.clone()), rand::random());
                played.seat(players.map(|player| player.to_string()));
                files::begin(&mut commands, played);
            }
            if theme::action(ui, None, "Back", "").clicked() {
                screen.set(Screen::Menu);
            }
        });
        if record::autosave_path().exists() {
            ui.label(theme::faded("It takes the place of the last battle under Continue."));
        }
    });
    Ok(())
}

fn era(ui: &mut egui::Ui, chosen: &mut Era) {
    theme::section(ui, "Era of magic");
    ui.horizontal(|ui| {
        for era in Era::iter() {
            if theme::chip(ui, era == *chosen, &era.to_string()).clicked() {
                *chosen = era;
            }
        }
    });
    let ([low, high], top) = (winds::tiers(*chosen), winds::top_strength(*chosen));
    ui.label(theme::faded(format!(
        "The Winds blow up to Strength {top}, and spells are cast at tiers {low} and {high}."
    )));
}

fn seat(ui: &mut egui::Ui, scenario: &Scenario, side: Side, chosen: &mut Player) {
    let Some(force) = scenario.force(side) else { return };
    ui.add_space(GAP * 1.5);
    ui.label(theme::flying(side, format!("{side}: {}, {} points", force.name, force.points())));
    ui.horizontal(|ui| {
        for (player, label) in [
            (Player::Human, "Person"),
            (Player::Quick, "Computer"),
            (Player::Random, "Random moves"),
        ] {
            if theme::chip(ui, player == *chosen, label).clicked() {
                *chosen = player;
            }
        }
    });
}
