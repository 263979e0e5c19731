//! Times the real window on a battle, and then the bare scene. `docs/performance.md` has the method.

mod answers;
mod bare;
mod meter;

use std::{fmt, sync::Arc};

use bevy::{
    prelude::*,
    window::{PresentMode, PrimaryWindow, RequestRedraw},
};
use bevy_egui::{PrimaryEguiContext, egui, input::EguiInputEvent};
use meter::{Meter, Reading};

use crate::{
    app::{
        base::Quality, game::Game, input::InputState, scene::TableProjection, stage::Stage, window,
    },
    computer::Player,
    content::{Opening, Scenario, Side, SubPhase},
    record::Match,
};

/// Before each timing, while pipelines are built and the camera comes to rest.
const WARMING_FRAMES: u32 = 20;

/// What was measured.
#[derive(Clone, Default)]
pub struct Figures {
    models: usize,
    waiting: Reading,
    dragging: Reading,
    bare: Reading,
    /// Whether the drag drew a move.
    drafted: bool,
    mebibytes: Option<u64>,
    /// In milliseconds, at the 99th percentile.
    answer: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Trial {
    Waiting,
    Dragging,
    Bare,
}

#[derive(Resource)]
struct Bench {
    trial: Trial,
    frame: u32,
    frames: u32,
    figures: Figures,
    done: std::sync::mpsc::Sender<Figures>,
}

/// Nothing if the window is closed first.
pub fn run(scenario: Scenario, quality: Quality, frames: u32) -> Result<Option<Figures>> {
    let (folder, (done, outcome)) = (tempfile::tempdir()?, std::sync::mpsc::channel());
    let figures = Figures { answer: answers::slowest(&scenario)?, ..default() };
    let game = Game::new(ready_to_move(scenario)?).saving_to(folder.path().join("bench.battle"));
    let set_up = move |mut window: Single<&mut Window, With<PrimaryWindow>>,
                       mut held: ResMut<Quality>| {
        window.present_mode = PresentMode::AutoNoVsync;
        *held = quality;
    };
    window::open(default(), |app| {
        app.insert_resource(game)
            .insert_resource(Bench { trial: Trial::Waiting, frame: 0, frames, figures, done })
            .add_plugins((meter::plugin, bare::plugin))
            .add_systems(PostStartup, set_up)
            .add_systems(Last, (run_trials, drag).chain());
    });
    Ok(outcome.try_recv().ok())
}

/// Both armies drawn up, with Red to move.
fn ready_to_move(mut scenario: Scenario) -> Result<Match> {
    let sub_phase = SubPhase::RemainingMoves;
    scenario.terms.opening = Some(Opening { side: Side::Red, sub_phase, winds: 6, miscast: None });
    let mut played = Match::start(Arc::new(scenario), 1);
    while played.battle().status().clock.sub_phase != sub_phase {
        let answer = Player::Quick.choose(played.battle(), 0).ok_or("nothing can move")?;
        played.answer(answer).map_err(|refusal| refusal.to_string())?;
    }
    Ok(played)
}

fn run_trials(
    mut commands: Commands,
    mut bench: ResMut<Bench>,
    mut meter: ResMut<Meter>,
    mut stage: ResMut<Stage>,
    input: Res<InputState>,
    mut redraws: MessageWriter<RequestRedraw>,
    mut exit: MessageWriter<AppExit>,
) {
    redraws.write(RequestRedraw);
    if !stage.is_idle() {
        stage.skip();
    }
    let bench = &mut *bench;
    bench.frame += 1;
    if bench.frame == WARMING_FRAMES {
        *meter = Meter::default();
    }
    if bench.frame < WARMING_FRAMES + bench.frames {
        return;
    }
    let figures = &mut bench.figures;
    match bench.trial {
        Trial::Waiting => (figures.waiting, bench.trial) = (meter.read(), Trial::Dragging),
        Trial::Dragging => {
            (figures.dragging, bench.trial) = (meter.read(), Trial::Bare);
            (figures.drafted, figures.mebibytes) = (input.draft.is_some(), meter::peak_mebibytes());
            figures.models = bare::spots(&stage).len();
            commands.run_system_cached(bare::set_out);
        }
        Trial::Bare => {
            figures.bare = meter.read();
            bench.done.send(figures.clone()).ok();
            exit.write(AppExit::Success);
        }
    }
    bench.frame = 0;
}

/// Takes hold of Red's largest regiment as the mouse would, and swings its ghost to and fro.
fn drag(
    bench: Res<Bench>,
    stage: Res<Stage>,
    projection: TableProjection,
    context: Single<Entity, With<PrimaryEguiContext>>,
    mut inputs: MessageWriter<EguiInputEvent>,
) {
    let table = stage.table();
    let largest = table.bodies_of(Side::Red).max_by_key(|unit| unit.formation.models);
    let Some(unit) = largest.filter(|_| bench.trial == Trial::Dragging) else { return };
    let out = f64::from(bench.frame.saturating_sub(4)).min(5.0);
    let way = unit.placement.pose.facing.turned(f64::from((bench.frame as f32 * 0.3).sin()) * 35.0);
    let Some(pixel) = projection.screen_at(unit.centre() + way.forward() * out, 0.0) else {
        return;
    };
    let (pos, button) = (egui::pos2(pixel.x, pixel.y), egui::PointerButton::Primary);
    let event = match bench.frame {
        3 => egui::Event::PointerButton { pos, button, pressed: true, modifiers: default() },
        _ => egui::Event::PointerMoved(pos),
    };
    inputs.write(EguiInputEvent { context: *context, event });
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dragging = if self.drafted { "dragging a ghost" } else { "dragging nothing" };
        writeln!(
            f,
            "{} models; milliseconds a frame, and as a share of the bare scene's",
            self.models
        )?;
        writeln!(f, "{:18}{:>16}{:>16}{:>14}", "", "frame", "processor", "own systems")?;
        for (name, it) in
            [("waiting", self.waiting), (dragging, self.dragging), ("bare scene", self.bare)]
        {
            let share = |ours: f32, bare: f32| format!("{ours:.1} ({:.2})", ours / bare);
            let processor =
                it.processor.zip(self.bare.processor).map(|(ours, bare)| share(ours, bare));
            let (frame, processor) =
                (share(it.frame, self.bare.frame), processor.unwrap_or_default());
            writeln!(f, "{name:18}{frame:>16}{processor:>16}{:>14.2}", it.own)?;
        }
        writeln!(f, "answer to prompt {:.2} ms at the 99th percentile", self.answer)?;
        self.mebibytes.map_or(Ok(()), |peak| writeln!(f, "peak memory {peak} MiB"))
    }
}
