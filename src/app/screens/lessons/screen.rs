//! Lays out a lesson: the list, the table, the log, and the steps and variants beneath.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Key, Layout, RichText, Ui},
};

use super::{CurrentLesson, LessonList, OpenLesson, contents::Contents};
use crate::{
    app::{
        base::{
            OpenRulebook, UiSystems, root_ui,
            theme::{self, BRASS, GAP, LARGE},
        },
        game::Game,
        panels::keys,
        screens::{
            Screen,
            film::{Playback, Viewer},
        },
    },
    lesson::{Choices, GUIDE, Variant},
    record::Match,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Screen)
            .run_if(in_state(Screen::Lessons))
            .run_if(resource_exists::<Playback>),
    );
}

const LIST_WIDTH: f32 = 232.0;

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Back,
    Again,
    /// After the last scene comes the next lesson.
    Next,
    Vary(Variant),
    Read,
    Try,
    Leave,
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut current: ResMut<CurrentLesson>,
    mut playback: ResMut<Playback>,
    mut viewer: Viewer,
    lessons: Res<LessonList>,
    mut contents: Local<Contents>,
) -> Result {
    let ui = &mut root_ui(contexts.ctx_mut()?);
    let left = egui::Panel::left("lessons").frame(theme::panel()).exact_size(LIST_WIDTH);
    let shown = left.resizable(false).show(ui, |ui| {
        let way_out = if current.left.is_some() { "Back to the battle" } else { "Main menu" };
        let title = |ui: &mut Ui| ui.label(RichText::new("Lessons").size(LARGE).color(BRASS));
        let (_, leaves) =
            egui::Sides::new().show(ui, title, |ui| theme::button(ui, way_out).clicked());
        ui.add_space(GAP / 2.0);
        (leaves.then_some(Control::Leave), contents.show(ui, &lessons, &current.lesson.listing))
    });
    let (leaves, mut picked) = shown.inner;
    let bottom = egui::Panel::bottom("steps").frame(theme::panel()).resizable(false);
    let control = bottom.show(ui, |ui| controls(ui, &current)).inner.or(leaves);
    current.directed &= !viewer.show(ui, &playback);

    let mut turn_to = |current: &mut CurrentLesson, scene| {
        (current.scene, current.directed) = (scene, true);
        playback.seconds = current.seconds(&playback).start;
    };
    let (scene, listing) = (current.scene, &current.lesson.listing);
    match control.or_else(|| key(ui.ctx())) {
        Some(Control::Back) => turn_to(&mut current, scene.saturating_sub(1)),
        Some(Control::Again) => turn_to(&mut current, scene),
        Some(Control::Next) if scene + 1 < current.lesson.scenes.len() => {
            turn_to(&mut current, scene + 1)
        }
        Some(Control::Next) if listing.id == GUIDE => current.practise(&mut commands),
        Some(Control::Next) => {
            picked = lessons.iter().skip_while(|it| it.id != listing.id).nth(1).or(lessons.first());
        }
        Some(Control::Vary(variant)) => {
            commands.write_message(OpenLesson { variant, ..current.request.clone() });
        }
        Some(Control::Read) => {
            commands.write_message(OpenRulebook(listing.rules.first().cloned()));
        }
        Some(Control::Try) => current.practise(&mut commands),
        Some(Control::Leave) => match current.left.take() {
            Some(record) => super::hand_over(&mut commands, Game::new(Match::resume(record).0)),
            None => commands.set_state(Screen::Menu),
        },
        None => {}
    }
    if let Some(listing) = picked {
        commands.write_message(OpenLesson::new(&listing.id));
    }
    Ok(())
}

fn controls(ui: &mut Ui, current: &CurrentLesson) -> Option<Control> {
    let (listing, steps) = (&current.lesson.listing, current.lesson.scenes.len());
    let is_last = current.scene + 1 == steps;
    let mut used = None;
    ui.horizontal(|ui| {
        ui.label(RichText::new(&listing.title).size(LARGE).color(BRASS));
        ui.add(egui::Label::new(theme::faded(&listing.summary)).truncate());
    });
    if listing.choices != Choices::default() {
        used = variants(ui, &listing.choices, current.request.variant).map(Control::Vary);
    }
    ui.horizontal(|ui| {
        let mut offer = |ui: &mut Ui, is_main: bool, label, key, control| {
            let clicked = theme::action(ui, is_main.then_some(BRASS), label, key).clicked();
            used = used.or(clicked.then_some(control));
        };
        ui.add_enabled_ui(current.scene > 0, |ui| offer(ui, false, "Back", "Left", Control::Back));
        offer(ui, false, "Again", "R", Control::Again);
        offer(
            ui,
            !is_last,
            match is_last {
                true if listing.id == GUIDE => "Begin",
                true => "Next lesson",
                false => "Next step",
            },
            "Space",
            Control::Next,
        );
        ui.add_space(GAP);
        ui.label(format!("Step {} of {steps}", current.scene + 1));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            offer(ui, is_last, "Try it yourself", "The same table, with free dice", Control::Try);
            if listing.rules.first().and_then(crate::content::explain).is_some() {
                offer(ui, false, "Read the rule", "", Control::Read);
            }
        });
    });
    used
}

/// Returns another variant, if one was picked.
fn variants(ui: &mut Ui, choices: &Choices, shown: Variant) -> Option<Variant> {
    let tiers = (1..=choices.tiers)
        .map(|tier| (format!("Tier {tier}"), Variant { tier, printed: false, ..shown }));
    let printed = Variant { printed: true, passes: shown.passes, ..Variant::default() };
    let tiers = tiers.chain(choices.printed.then(|| ("By the book".to_owned(), printed)));
    let aspects = choices.aspects.iter().filter(|_| !shown.printed).zip(0..);
    let aspects = aspects.map(|(name, aspect)| (name.clone(), Variant { aspect, ..shown }));
    let tests =
        [("Tests fail", false), ("Tests pass", true)].into_iter().filter(|_| choices.tested);
    let tests = tests.map(|(name, passes)| (name.to_owned(), Variant { passes, ..shown }));
    let mut picked = None;
    theme::wrapping_row(ui, |ui| {
        for row in [tiers.collect::<Vec<_>>(), aspects.collect(), tests.collect()] {
            for (name, variant) in &row {
                picked = picked
                    .or(theme::chip(ui, *variant == shown, name).clicked().then_some(*variant));
            }
            ui.add_space(if row.is_empty() { 0.0 } else { GAP * 2.0 });
        }
    });
    picked
}

fn key(context: &egui::Context) -> Option<Control> {
    let keys = [
        (Key::ArrowLeft, Control::Back),
        (Key::R, Control::Again),
        (Key::ArrowRight, Control::Next),
        (Key::Space, Control::Next),
        (Key::Escape, Control::Leave),
    ];
    keys.into_iter().find(|&(key, _)| keys::pressed(context, key)).map(|(_, control)| control)
}
