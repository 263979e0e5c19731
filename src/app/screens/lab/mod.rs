//! The playtest lab: a study is set up on the left, and its findings grow on the right.

mod findings;
mod form;
mod run;

use bevy::{
    prelude::*,
    tasks::{Task, futures::check_ready},
    window::RequestRedraw,
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use form::StudyForm;
use run::Run;

use super::{Screen, replay::Replay, set_up};
use crate::{
    app::{
        base::{Notice, UiSystems, theme},
        game::files::unused_name,
        panels::layout::{MENU_WIDTH, menu_column},
        scene::FreeArea,
    },
    lab::page,
    record::{self, Match},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lab>().add_systems(OnEnter(Screen::Lab), set_up::gather).add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Screen).run_if(in_state(Screen::Lab)),
    );
}

/// Outlives the screen, so that a study is still there after one of its games has been watched.
#[derive(Resource, Default)]
struct Lab {
    form: StudyForm,
    run: Option<Run>,
    /// The game that is about to be watched.
    opening: Option<Task<Option<Match>>>,
}

#[derive(Debug, PartialEq)]
enum Intent {
    Run,
    Cancel,
    SavePage,
    Open { variant: usize, seed: u64, swapped: bool },
    Back,
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    choices: Res<set_up::Plan>,
    mut lab: ResMut<Lab>,
    mut free: ResMut<FreeArea>,
    mut notice: ResMut<Notice>,
    mut redraw: MessageWriter<RequestRedraw>,
) -> Result {
    let (context, Lab { form, run, opening }) = (contexts.ctx_mut()?, &mut *lab);
    let busy = run.as_ref().is_some_and(Run::is_going);
    redraw.write_batch((busy || opening.is_some()).then_some(RequestRedraw));
    let mut intent = menu_column(context, &mut free, |ui| form.show(ui, &choices, busy));
    if let Some(run) = run {
        let room = context.viewport_rect().with_min_x(MENU_WIDTH);
        let sheet = egui::Area::new("findings".into()).fixed_pos(room.min);
        let shown = sheet.show(context, |ui| {
            let frame = theme::panel().fill(theme::SLATE).inner_margin(theme::GAP * 3.0);
            let size = room.size() - frame.total_margin().sum();
            let page = frame.show(ui, |ui| {
                ui.set_min_size(size);
                ui.set_max_size(size);
                findings::show(ui, &run.progress(), run.games(), busy)
            });
            page.inner
        });
        intent = intent.or(shown.inner);
    }
    match (intent, &run) {
        (Some(Intent::Run), _) => match form.plan(&choices) {
            Ok(plan) => *run = Some(Run::start(plan)?),
            Err(error) => notice.show("That study cannot be played", error),
        },
        (Some(Intent::Cancel), Some(run)) => run.cancel(),
        (Some(Intent::SavePage), Some(run)) => {
            let taken = |nth| record::home().join(format!("study-{nth}.html"));
            let path = (1..).map(taken).find(|path| !path.exists()).unwrap_or_default();
            let saved = page::save(&run.progress().findings, &path);
            match saved {
                Ok(()) => notice.show("Saved", path.display()),
                Err(error) => notice
                    .show("The page could not be saved", format!("{}: {error}", path.display())),
            }
        }
        (Some(Intent::Open { variant, seed, swapped }), Some(run)) => {
            *opening = Some(run.play_again(variant, seed, swapped))
        }
        (Some(Intent::Back), _) => commands.set_state(Screen::Menu),
        _ => {}
    }
    if let Some(played) = await_game(context, opening) {
        // It is watched and not resumed, so the battle under Continue is left alone.
        let path = unused_name("battles", played.record(), ".battle");
        commands.insert_resource(Replay::new(played.record().clone(), path));
    }
    Ok(())
}

fn await_game(context: &egui::Context, opening: &mut Option<Task<Option<Match>>>) -> Option<Match> {
    let ready = check_ready(opening.as_mut()?);
    let modal = egui::Modal::new("opening".into()).frame(theme::dialog()).show(context, |ui| {
        ui.label("Playing that game again…");
        theme::button(ui, "Cancel").clicked()
    });
    if ready.is_some() || modal.inner || modal.should_close() {
        *opening = None;
    }
    ready?
}
