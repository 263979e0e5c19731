//! The window: the 3D table, the dice tray and the panels.
//!
//! [`game`] holds the battle and takes orders. [`stage`] plays its events onto a copy of the
//! pieces, which is all that [`scene`] and [`dice`] draw. [`hand`] turns the mouse into a draft
//! answer, and [`panels`] shows it with its chances.

// Bevy hands a system everything that it uses as a parameter, with its query spelled out.
#![allow(clippy::too_many_arguments, clippy::type_complexity)]

pub mod bench;
mod counsel;
mod dice;
pub mod film;
mod game;
mod hand;
mod homebrew;
mod icon;
mod panels;
mod probe;
mod replay;
mod rest;
mod scene;
pub mod school;
mod stage;
mod studio;
mod workshop;

use std::{path::PathBuf, process::ExitCode};

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    log::{Level, LogPlugin},
    prelude::*,
    window::WindowResizeConstraints,
};
use bevy_egui::EguiPrimaryContextPass;
pub use scene::Quality;
pub use studio::gallery;

use crate::record::{Match, Record};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Menu,
    SetUp,
    /// The players place terrain in turns.
    Landscape,
    Lab,
    Battle,
    Builder,
    Editor,
    Replay,
    Lessons,
}

/// Opens the window on a battle, or on the menu.
pub fn run(opening: Option<Match>, packs: &[PathBuf]) -> ExitCode {
    open(packs, |app| {
        if let Some(battle) = opening {
            app.insert_resource(game::Game::new(battle));
        }
    })
}

/// Opens the window on the replay of a battle, whose captions are saved to `path`.
pub fn watch(record: Record, path: PathBuf, packs: &[PathBuf]) -> ExitCode {
    open(packs, |app| _ = app.insert_resource(replay::Replay::new(record, path)))
}

/// Opens the window on a lesson.
pub fn teach(lesson: school::Enrol, packs: &[PathBuf]) -> ExitCode {
    open(packs, |app| _ = app.world_mut().write_message(lesson))
}

fn open(packs: &[PathBuf], prepare: impl FnOnce(&mut App)) -> ExitCode {
    let window = Window {
        title: "Eightwinds".into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 1024.0,
            min_height: 600.0,
            ..default()
        },
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(scene::asset_plugin())
            .set(LogPlugin { level: Level::WARN, ..default() }),
    )
    .init_state::<Screen>()
    .add_plugins((
        stage::plugin,
        game::plugin,
        scene::plugin,
        dice::plugin,
        panels::plugin,
        probe::plugin,
        replay::plugin,
        rest::plugin,
        icon::plugin,
        homebrew::plugin(packs.to_vec()),
        workshop::plugin,
        school::plugin,
    ));
    // The game's systems are small and chained, and handing them to threads costs more than they do.
    for schedule in [Update.intern(), EguiPrimaryContextPass.intern()] {
        app.edit_schedule(schedule, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
    }
    prepare(&mut app);
    if app.run().is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
