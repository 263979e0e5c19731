//! The main menu, beside a table laid out for battle.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Layout, RichText},
};

use super::{
    Layer, Notice,
    files::{self, FileRequest},
    rulebook, settings,
    theme::{self, BRASS, GAP},
};
use crate::{
    app::{Screen, dice::DiceTray, game::Game, scene::FreeArea, school::Enrol, stage::Stage},
    content::{self, Opening, Scenario, Side, SubPhase},
    lesson::{FIRST, GUIDE},
    record,
    rules::{Battle, What},
};

pub const COLUMN_WIDTH: f32 = 380.0;

enum Door {
    Load,
    Watch,
    Lessons,
    Rulebook,
    Odds,
    Room(Screen),
    Settings,
    Quit,
}

const DOORS: [[(&str, Door); 2]; 5] = [
    [("Load a battle", Door::Load), ("Watch a replay", Door::Watch)],
    [("Lessons", Door::Lessons), ("Rulebook", Door::Rulebook)],
    [
        ("Army builder", Door::Room(Screen::Builder)),
        ("Battlefield editor", Door::Room(Screen::Editor)),
    ],
    [("Odds", Door::Odds), ("Playtest lab", Door::Room(Screen::Lab))],
    [("Settings", Door::Settings), ("Quit", Door::Quit)],
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), lay_the_table)
        .add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
            commands.remove_resource::<Game>()
        })
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(Layer::Screen).run_if(in_state(Screen::Menu)),
        );
}

fn lay_the_table(mut stage: ResMut<Stage>, mut tray: ResMut<DiceTray>) -> Result {
    *stage = parade(content::load_scenario("first-battle")?);
    tray.0 = None;
    Ok(())
}

/// A scenario's table, with both armies drawn up as it suggests.
pub fn parade(mut scenario: Scenario) -> Stage {
    scenario.terms.opening = Some(Opening {
        side: Side::Red,
        sub_phase: SubPhase::StartOfTurn,
        winds: 4,
        miscast: None,
    });
    let units = scenario.red.units.iter_mut().chain(&mut scenario.blue.units);
    units.for_each(|muster| muster.entry.lore = None);
    let scenario = Arc::new(scenario);
    let events = Battle::start(scenario.clone(), 0).1;
    Stage::after(
        scenario,
        events.iter().take_while(|event| !matches!(event.what, What::FirstTurn { .. })),
    )
}

/// A column down the left, which leaves the rest of the screen to the table.
pub fn column<T>(
    context: &egui::Context,
    free: &mut FreeArea,
    contents: impl FnOnce(&mut egui::Ui) -> T,
) -> T {
    let mut ui = super::screen(context);
    let frame = theme::panel().inner_margin(GAP * 3.0);
    let shown = egui::Panel::left("column")
        .frame(frame)
        .exact_size(COLUMN_WIDTH)
        .resizable(false)
        .show(&mut ui, contents);
    free.0 = super::in_pixels(context, ui.available_rect_before_wrap());
    shown.inner
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut free: ResMut<FreeArea>,
    mut notice: ResMut<Notice>,
    mut screen: ResMut<NextState<Screen>>,
    mut requests: MessageWriter<FileRequest>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    column(contexts.ctx_mut()?, &mut free, |ui| {
        ui.add_space(ui.ctx().viewport_rect().height() * 0.14);
        ui.label(RichText::new("EIGHTWINDS").size(44.0).color(BRASS).extra_letter_spacing(4.0));
        ui.label("Rank-and-flank battles, and magic that bites back.");
        ui.add_space(GAP * 4.0);
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            ui.spacing_mut().button_padding = egui::vec2(GAP * 2.0, GAP);
            let autosave = record::autosave_path();
            let resumable = autosave.exists();
            if resumable
                && theme::action(ui, Some(BRASS), "Continue", "The last battle, where you left it")
                    .clicked()
            {
                files::load(&mut commands, &mut notice, &autosave);
            }
            if !resumable
                && theme::action(
                    ui,
                    Some(BRASS),
                    "Your first battle",
                    "One turn with a guide, in ten minutes",
                )
                .clicked()
            {
                commands.write_message(Enrol::new(GUIDE));
            }
            if theme::action(ui, None, "New battle", "Hot-seat, or against the computer").clicked()
            {
                screen.set(Screen::SetUp);
            }
            for row in DOORS {
                ui.columns(2, |halves| {
                    for (ui, (name, door)) in halves.iter_mut().zip(row) {
                        if !theme::action(ui, None, name, "").clicked() {
                            continue;
                        }
                        match door {
                            Door::Load => _ = requests.write(FileRequest::Load),
                            Door::Watch => _ = requests.write(FileRequest::Watch),
                            Door::Lessons => _ = commands.write_message(Enrol::new(FIRST)),
                            Door::Rulebook => rulebook::open(ui.ctx(), None),
                            Door::Odds => super::odds::open(ui.ctx()),
                            Door::Room(room) => screen.set(room),
                            Door::Settings => settings::open(ui.ctx()),
                            Door::Quit => _ = exit.write(AppExit::Success),
                        }
                    }
                });
            }
        });
        ui.add_space(GAP * 3.0);
        ui.label(theme::faded(
            "An unofficial fan project, compatible with Warhammer: The Old World.",
        ));
    });
    Ok(())
}
