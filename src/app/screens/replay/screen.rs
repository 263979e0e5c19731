//! Lays out the replay: the table, this turn's log, the timeline and its controls.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Key, Layout, Ui},
};

use super::{Replay, branch::Branching, timeline};
use crate::{
    app::{
        base::{
            Notice, UiSystems, root_ui,
            theme::{self, GAP, icon},
        },
        game,
        panels::keys,
        screens::{
            Screen,
            film::{Playback, Viewer},
            messages::{OpenCaption, OpenReport},
        },
    },
    record::Match,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Screen)
            .run_if(in_state(Screen::Replay))
            .run_if(resource_exists::<Replay>),
    );
}

const SPEEDS: [f64; 4] = [0.5, 1.0, 2.0, 4.0];

#[derive(Clone, Copy, PartialEq)]
enum Control {
    PlayOrPause,
    /// Forwards, with `true`.
    Step(bool),
    Turn(bool),
    Seek(f64),
    Caption,
    Report,
    PlayOn,
    Leave,
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut replay: ResMut<Replay>,
    mut playback: ResMut<Playback>,
    mut viewer: Viewer,
    mut notice: ResMut<Notice>,
    mut branching: Local<Option<Branching>>,
) -> Result {
    let ui = &mut root_ui(contexts.ctx_mut()?);
    let (now, length) = (playback.seconds, playback.cut().seconds());
    let bottom = egui::Panel::bottom("timeline panel").frame(theme::panel()).resizable(false);
    let shown = bottom.show(ui, |ui| {
        let picked = timeline::show(ui, &replay.index, now, length);
        ui.add_space(GAP / 2.0);
        ui.horizontal(|ui| controls(ui, &mut replay)).inner.or(picked.map(Control::Seek))
    });
    replay.directed &= !viewer.show(ui, &playback);

    let control = shown.inner.or_else(|| key(ui.ctx()));
    let was_playing = replay.playing;
    replay.playing &= control.is_none();
    match control {
        Some(Control::PlayOrPause) => {
            replay.playing = !was_playing;
            playback.seconds = if now < length { now } else { 0.0 };
        }
        Some(Control::Step(forwards)) => playback.seconds = replay.index.step(now, forwards),
        Some(Control::Turn(forwards)) => playback.seconds = replay.index.step_turn(now, forwards),
        Some(Control::Seek(seconds)) => playback.seconds = seconds.min(length),
        Some(Control::Caption) => _ = commands.write_message(OpenCaption),
        Some(Control::Report) => _ = commands.write_message(OpenReport),
        Some(Control::PlayOn) => {
            *branching = Some(Branching::new(&replay.record, playback.moment().events))
        }
        Some(Control::Leave) if replay.in_play => {
            game::begin(&mut commands, replay.game(Match::resume(replay.record.clone()).0));
        }
        Some(Control::Leave) => commands.set_state(Screen::Menu),
        None => {}
    }
    if let Some(played) = Branching::ask(&mut branching, ui.ctx(), &replay, &mut notice) {
        game::begin(&mut commands, replay.game(played));
    }
    Ok(())
}

fn controls(ui: &mut Ui, replay: &mut Replay) -> Option<Control> {
    let (symbol, verb) = if replay.playing { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
    let transport = [
        (icon::SKIP_BACK, "A turn back", Control::Turn(false)),
        (icon::CARET_LEFT, "Step back", Control::Step(false)),
        (symbol, verb, Control::PlayOrPause),
        (icon::CARET_RIGHT, "Step on", Control::Step(true)),
        (icon::SKIP_FORWARD, "A turn on", Control::Turn(true)),
    ];
    let mut used = None;
    for (symbol, name, control) in transport {
        let is_main = control == Control::PlayOrPause;
        used = used.or(theme::tool(ui, is_main, symbol, name).clicked().then_some(control));
    }
    ui.add_space(GAP);
    for speed in SPEEDS {
        if theme::chip(ui, replay.speed == speed, &format!("{speed}×")).clicked() {
            replay.speed = speed;
        }
    }
    ui.add_space(GAP);
    for (directed, label) in [(true, "Directed"), (false, "Free camera")] {
        if theme::chip(ui, replay.directed == directed, label).clicked() {
            replay.directed = directed;
        }
    }
    let actions = [
        (if replay.in_play { "Back to the battle" } else { "Main menu" }, Control::Leave),
        ("Report…", Control::Report),
        ("Play on from here…", Control::PlayOn),
        ("Caption…", Control::Caption),
    ];
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for (label, control) in actions {
            used = used.or(theme::button(ui, label).clicked().then_some(control));
        }
    });
    used
}

fn key(context: &egui::Context) -> Option<Control> {
    let keys = [
        (Key::Space, Control::PlayOrPause),
        (Key::ArrowLeft, Control::Step(false)),
        (Key::ArrowRight, Control::Step(true)),
        (Key::PageUp, Control::Turn(false)),
        (Key::PageDown, Control::Turn(true)),
        (Key::Home, Control::Seek(0.0)),
        (Key::End, Control::Seek(f64::INFINITY)),
        (Key::C, Control::Caption),
        (Key::Escape, Control::Leave),
    ];
    keys.into_iter().find(|&(key, _)| keys::pressed(context, key)).map(|(_, control)| control)
}
