//! The page on which a profile is typed in: what kind of model it is, and its stat lines.

use bevy_egui::egui::{Grid, RichText, Ui};
use strum::IntoEnumIterator;

use super::army::{ArmyEditor, Sheet};
use crate::{
    app::{
        base::theme::{self, BRASS, SMALL},
        panels::form,
    },
    content::{Entry, FormationKind, Muster, NamedStats, Officer, Profile, Stat, Stats, Steed},
};

const CELL: f32 = 34.0;

pub fn show(ui: &mut Ui, editor: &ArmyEditor, Sheet { entry, profile }: &mut Sheet) {
    form::row(ui, "Name", |ui| form::name(ui, "The profile's name", &mut profile.name));
    let troop = profile.troop;
    form::choice(ui, "Troop type", &mut profile.troop);
    if profile.troop != troop {
        profile.base = profile.troop.usual_base();
    }
    let mut section = profile.section();
    form::choice(ui, "Section", &mut section);
    if section != profile.section() {
        profile.section = Some(section);
    }
    form::choice(ui, "People", &mut profile.kin);
    form::row(ui, "Base", |ui| {
        form::number(ui, "Base width", &mut profile.base.0, 10..=200, " mm");
        ui.label("by");
        form::number(ui, "Base depth", &mut profile.base.1, 10..=200, " mm");
        if form::switch(ui, "Character", &mut profile.character).clicked() {
            profile.section = None;
        }
    });
    form::row(ui, "Points", |ui| cost(ui, editor, entry, profile));
    formations(ui, profile);

    theme::section(ui, "Stat lines");
    column_headings(ui);
    line(ui, "Model", &mut profile.stats);
    let (mut leader, ridden) = (profile.stats, profile.mount.is_some());
    leader[Stat::A] = (leader[Stat::A] + 1).min(Stat::A.most());
    if !profile.character {
        further(ui, "Champion", &mut profile.champion, Some(leader));
    }
    further(ui, "Mount", &mut profile.mount, Some(Stats([7, 3, 0, 3, 0, 0, 3, 1, 0])));
    further(ui, "Machine", &mut profile.machine, None);
    if profile.mount.is_some() != ridden {
        profile.figure.steed = if ridden { Steed::OnFoot } else { Steed::Horse };
    }
    if profile.mount.is_some() {
        let mut team = profile.team.unwrap_or((1, 1));
        form::row(ui, "On a base", |ui| {
            form::number(ui, "Riders", &mut team.0, 1..=10, " riding");
            form::number(ui, "Beasts", &mut team.1, 1..=10, " ridden or pulling");
        });
        profile.team = profile.team.map(|_| team).or((team != (1, 1)).then_some(team));
    }
}

fn cost(ui: &mut Ui, editor: &ArmyEditor, entry: &mut Entry, profile: &mut Profile) {
    form::number(ui, "Points each", &mut profile.points, 0..=Profile::MOST_POINTS, " each");
    let mut whole = editor.muster(entry).map_or(0, |unit| unit.points());
    if form::number(ui, "Points in all", &mut whole, 0..=Entry::MOST_POINTS, " in all").changed() {
        entry.points = Some(whole);
    }
}

/// It deploys in the first that was picked.
fn formations(ui: &mut Ui, profile: &mut Profile) {
    let mut all: Vec<_> =
        [profile.formation].into_iter().chain(profile.formations.clone()).collect();
    form::row(ui, "Formations", |ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        FormationKind::iter().for_each(|formation| _ = form::member(ui, &mut all, formation));
    });
    if let Some((first, others)) = all.split_first() {
        (profile.formation, profile.formations) = (*first, others.to_vec());
    }
}

/// A line that may be added or struck out, if there is a `usual` one to begin it from.
fn further(ui: &mut Ui, part: &str, named: &mut Option<NamedStats>, usual: Option<Stats>) {
    let Some(NamedStats { name, stats }) = named else {
        let adds =
            |_: &Stats| theme::button(ui, &format!("Add a {}", part.to_lowercase())).clicked();
        *named = usual.filter(adds).map(|stats| NamedStats { name: part.to_owned(), stats });
        return;
    };
    let mut field = |ui: &mut Ui| _ = form::name(ui, &format!("{part}'s name"), name);
    let struck = form::row(ui, part, |ui| match usual {
        Some(_) => form::removable_row(ui, part, field),
        None => {
            field(ui);
            false
        }
    });
    line(ui, part, stats);
    named.take_if(|_| struck);
}

fn line(ui: &mut Ui, part: &str, stats: &mut Stats) {
    cells(ui, part, |ui, stat| {
        let label = format!("{part}'s {}", stat.name());
        form::number(ui, &label, &mut stats[stat], 0..=stat.most(), "");
    });
}

/// The stat lines that a unit will fight with, its mount's gifts included.
pub fn at_a_glance(ui: &mut Ui, Muster { entry, profile, .. }: &Muster) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let (width, depth) = profile.base;
    ui.label(theme::faded(format!("{} · {width} by {depth} mm", profile.troop)));
    column_headings(ui);
    let values = |ui: &mut Ui, part: &str, stats: Stats| {
        cells(ui, part, |ui, stat| {
            ui.label(if stats[stat] == 0 { "-".to_owned() } else { stats[stat].to_string() });
        });
    };
    values(ui, "own", profile.stats);
    let champion = profile.champion.iter().filter(|_| entry.command.contains(&Officer::Champion));
    for (nth, line) in champion.chain(&profile.mount).chain(&profile.machine).enumerate() {
        ui.label(theme::faded(&line.name));
        values(ui, &nth.to_string(), line.stats);
    }
    let rules: Vec<_> = profile.rules.iter().map(ToString::to_string).collect();
    if !rules.is_empty() {
        ui.label(theme::faded(rules.join(", ")));
    }
}

fn column_headings(ui: &mut Ui) {
    cells(ui, "heads", |ui, stat| {
        ui.label(RichText::new(stat.to_string()).size(SMALL).color(BRASS))
            .on_hover_text(stat.name());
    });
}

fn cells(ui: &mut Ui, salt: &str, mut cell: impl FnMut(&mut Ui, Stat)) {
    let grid = Grid::new(salt).min_col_width(CELL).max_col_width(CELL).min_row_height(0.0);
    grid.spacing([3.0, 0.0]).show(ui, |ui| {
        ui.spacing_mut().interact_size.x = CELL;
        Stat::iter().for_each(|stat| _ = ui.vertical_centered(|ui| cell(ui, stat)));
    });
}
