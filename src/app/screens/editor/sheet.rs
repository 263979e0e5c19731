//! The editor's pages: terrain, the table itself, the armies, and the rules in force.

use std::collections::BTreeMap;

use bevy_egui::egui::{Label, TextEdit, Ui};

use super::Editor;
use crate::{
    app::{
        base::theme,
        panels::{form, layout::scrolling, options},
        screens::{editing::draft::FileEntry, set_up},
    },
    content::{
        Camp, Post, ScenarioFile, Side, Terms,
        check::{self, MOST_INCHES, MOST_ROUNDS},
    },
    geometry::Vector,
    rules::{rule, setup::landscape},
};

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
pub enum Page {
    #[default]
    Terrain,
    Table,
    Battle,
    Options,
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    form::name(ui, "The scenario's name", &mut editor.draft.now.name);
    form::chips(ui, &mut editor.page);
    ui.separator();
    editor.shelf.held.take_if(|_| editor.page != Page::Terrain);
    scrolling(ui, editor.page as u8, |ui| match editor.page {
        Page::Terrain => terrain(ui, editor),
        Page::Table => table(ui, &mut editor.draft.now, &editor.opened),
        Page::Battle => battle(ui, &mut editor.draft.now, &editor.armies),
        Page::Options => {
            let terms = &mut editor.draft.now.terms;
            if let Some(change) = options::show(ui, terms) {
                change.apply(terms);
            }
        }
    });
}

fn terrain(ui: &mut Ui, editor: &mut Editor) {
    theme::section(ui, "The shelf");
    editor.shelf.show(ui);
    theme::section(ui, "A random table");
    let (seed, terms) = (&mut editor.seed, &mut editor.draft.now.terms);
    ui.horizontal(|ui| {
        let rolls = theme::button(ui, "Roll a table").clicked();
        if rolls {
            *seed = rand::random_range(1..100_000);
        }
        ui.label(theme::faded("or type a seed"));
        if form::number(ui, "Seed", seed, 0..=99_999, "").changed() || rolls {
            terms.terrain = landscape::random_table(terms.table, terms.zone_gap, (*seed).into());
            editor.selection.selected = None;
        }
    });
    ui.label(theme::faded("It replaces what is there. A seed always gives the same table."));
    if theme::button(ui, "Clear the table").clicked() {
        terms.terrain.clear();
    }
}

fn table(ui: &mut Ui, file: &mut ScenarioFile, opened: &ScenarioFile) {
    let terms = &mut file.terms;
    let before = (terms.table, terms.zone_gap);
    theme::section(ui, "Size");
    ui.horizontal_wrapped(|ui| {
        for size in [(44.0, 30.0), (60.0, 44.0), (72.0, 48.0), (96.0, 48.0)] {
            if theme::chip(ui, terms.table == size, &format!("{}×{}", size.0, size.1)).clicked() {
                terms.table = size;
            }
        }
    });
    form::row(ui, "Or any", |ui| {
        form::number(ui, "The table's width", &mut terms.table.0, 12.0..=MOST_INCHES, "\"");
        ui.label("by");
        form::number(ui, "The table's depth", &mut terms.table.1, 12.0..=MOST_INCHES, "\"");
    });
    theme::section(ui, "Deployment zones");
    let half = terms.table.1 / 2.0;
    if terms.table != before.0 {
        refit(terms, before.0, opened.terms.zone_gap);
    }
    let mut depth = half - terms.zone_gap;
    let field = form::row(ui, "Depth", |ui| {
        form::number(ui, "The zones' depth", &mut depth, 2.0..=half, "\"")
    });
    if theme::explained(field, &rule::GAME_ZONES).changed() {
        terms.zone_gap = half - depth;
    }
    ui.label(theme::faded(format!(
        "The armies begin at least {:.0}\" apart.",
        terms.zone_gap * 2.0
    )));
    theme::section(ui, "Country");
    form::switch(ui, "In the mountains", &mut terms.mountains)
        .on_hover_text("The whole table is a nexus of Azyr");
    if (terms.table, terms.zone_gap) != before {
        file.red.ready = still_fitting(&opened.red, &file.red, Side::Red, terms);
        file.blue.ready = still_fitting(&opened.blue, &file.blue, Side::Blue, terms);
    }
    let homeless = [(&opened.red, &file.red), (&opened.blue, &file.blue)]
        .into_iter()
        .filter(|(then, now)| then.army == now.army)
        .flat_map(|(then, now)| then.ready.keys().filter(|unit| !now.ready.contains_key(*unit)));
    let homeless: Vec<_> = homeless.map(String::as_str).collect();
    if !homeless.is_empty() {
        let units = homeless.join(", ");
        form::warning(
            ui,
            format!("These have lost their places in the ready deployment: {units}."),
        );
    }
}

/// It starts from the file as it was opened, so that a size tried in passing loses nothing.
fn still_fitting(opened: &Camp, now: &Camp, side: Side, terms: &Terms) -> BTreeMap<String, Post> {
    let mut ready = if opened.army == now.army { &opened.ready } else { &now.ready }.clone();
    ready.retain(|_, post| match post {
        Post::At(pose) => check::place(terms, side, pose.at).is_ok(),
        Post::With(_) | Post::InAmbush => true,
    });
    ready
}

/// Terrain keeps its place in the picture, and the zones stay deep enough to deploy in.
fn refit(terms: &mut Terms, from: (f64, f64), usual_gap: f64) {
    const SHALLOWEST_ZONE: f64 = 6.0;
    let scale = Vector::from(terms.table) / Vector::from(from);
    terms.terrain.iter_mut().for_each(|piece| piece.at = (piece.at.vector() * scale).into());
    if terms.table.1 != from.1 {
        terms.zone_gap = usual_gap.min(terms.table.1 / 2.0 - SHALLOWEST_ZONE);
    }
}

fn battle(ui: &mut Ui, file: &mut ScenarioFile, armies: &[FileEntry]) {
    theme::section(ui, "Armies");
    for (side, camp) in [(Side::Red, &mut file.red), (Side::Blue, &mut file.blue)] {
        let shown =
            armies.iter().find(|it| it.name == camp.army).map_or(&camp.army, |it| &it.title);
        let titles = armies.iter().map(|it| (it.title.clone(), it.name.clone()));
        let picked = ui.horizontal(|ui| {
            ui.add_sized([52.0, 24.0], Label::new(theme::side_text(side, side)));
            theme::list(ui, &format!("{side} army"), shown, titles)
        });
        if let Some(army) = picked.inner.filter(|army| *army != camp.army) {
            *camp = Camp { army, ready: Default::default() };
        }
    }
    let terms = &mut file.terms;
    theme::section(ui, "Magic");
    if let Some(system) = form::row(ui, "System", |ui| set_up::systems(ui, "System", terms.magic)) {
        terms.adopt(system);
    }
    form::row(ui, "Era", |ui| form::chips(ui, &mut terms.era));
    theme::section(ui, "Length");
    let mut rounds = terms.rounds.into();
    form::row(ui, "Rounds", |ui| form::count(ui, "Rounds", &mut rounds, 1..=MOST_ROUNDS.into()));
    terms.rounds = rounds as u8;
    if terms.opening.is_some() && theme::chip(ui, true, "It opens in mid-turn").clicked() {
        terms.opening = None;
        terms.pinned.clear();
    }
    theme::section(ui, "Description");
    let field = TextEdit::multiline(&mut file.description).desired_rows(3).char_limit(2000);
    theme::field(ui, "Description", field.desired_width(f32::INFINITY));
}
