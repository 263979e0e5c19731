//! Opens the window, with every layer in it.

mod icon;
mod idle;
mod probe;

use std::{path::PathBuf, process::ExitCode};

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    log::{Level, LogPlugin},
    prelude::*,
    window::WindowResizeConstraints,
};
use bevy_egui::EguiPrimaryContextPass;

use crate::{
    app::{
        base::{self, PackChoice},
        dice,
        game::{self, Game},
        input, scene,
        screens::{self, OpenLesson, Replay},
        stage,
    },
    record::{Match, Record},
};

/// Opens the window on a battle, or on the menu.
pub fn run(opening: Option<Match>, packs: PackChoice) -> ExitCode {
    open(packs, |app| {
        if let Some(battle) = opening {
            app.insert_resource(Game::new(battle));
        }
    })
}

/// Opens the window on the replay of a battle, whose captions are saved to `path`.
pub fn watch(record: Record, path: PathBuf, packs: PackChoice) -> ExitCode {
    open(packs, |app| _ = app.insert_resource(Replay::new(record, path)))
}

/// Opens the window on a lesson.
pub fn show_lesson(lesson: OpenLesson, packs: PackChoice) -> ExitCode {
    open(packs, |app| _ = app.world_mut().write_message(lesson))
}

pub fn open(packs: PackChoice, prepare: impl FnOnce(&mut App)) -> ExitCode {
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
    .add_plugins((
        base::plugin(packs),
        stage::plugin,
        scene::plugin,
        dice::plugin,
        game::plugin,
        input::plugin,
        screens::plugin,
        probe::plugin,
        idle::plugin,
        icon::plugin,
    ));
    // The game's systems are small and chained, and handing them to threads costs more than they do.
    for schedule in [Update.intern(), EguiPrimaryContextPass.intern()] {
        app.edit_schedule(schedule, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
    }
    prepare(&mut app);
    if app.run().is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
