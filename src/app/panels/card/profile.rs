//! A unit's stat lines: its own, its champion's, its mount's and its machine's.

use bevy_egui::egui::{Grid, RichText, Ui};
use strum::IntoEnumIterator;

use super::theme::{self, BAD, BRASS, GOOD, PARCHMENT, SMALL};
use crate::{
    content::{Officer, Stat, Stats},
    rules::{Table, Unit},
};

const CELL: f32 = 22.5;

pub fn show(ui: &mut Ui, table: &Table, unit: &Unit) {
    let profile = &unit.profile;
    let champion = profile
        .champion
        .iter()
        .filter(|_| unit.has_officer(Officer::Champion))
        .map(|it| (it, it.name.clone()));
    let mount = profile.mount.iter().map(|it| match profile.team {
        Some((_, beasts @ 2..)) => (it, format!("{} × {beasts}", it.name)),
        _ => (it, it.name.clone()),
    });
    let machine = profile.machine.iter().map(|it| match unit.dented {
        0 => (it, it.name.clone()),
        lost => (it, format!("{}, wounds lost: {lost}", it.name)),
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    row(ui, 0, |ui, stat| {
        ui.label(RichText::new(stat.to_string()).size(SMALL - 1.0).color(BRASS))
            .on_hover_text(stat.name());
    });
    row(ui, 1, |ui, stat| value(ui, table, unit, &profile.stats, stat));
    for ((line, name), nth) in champion.chain(mount).chain(machine).zip(2..) {
        ui.label(theme::faded(name));
        row(ui, nth, |ui, stat| value(ui, table, unit, &line.stats, stat));
    }
}

fn row(ui: &mut Ui, nth: usize, cell: impl Fn(&mut Ui, Stat)) {
    let grid = Grid::new(("profile", nth))
        .min_col_width(CELL)
        .max_col_width(CELL)
        .min_row_height(0.0)
        .spacing([0.0, 0.0]);
    grid.show(ui, |ui| {
        Stat::iter().for_each(|stat| drop(ui.vertical_centered(|ui| cell(ui, stat))))
    });
}

/// A changed value is underlined, as well as coloured.
fn value(ui: &mut Ui, table: &Table, unit: &Unit, stats: &Stats, stat: Stat) {
    let (usual, now) = (stats[stat], table.stat_in(unit, stats, stat));
    let text = RichText::new(if usual == 0 { "-".to_owned() } else { now.to_string() });
    if now == usual {
        ui.label(text.color(PARCHMENT));
    } else {
        ui.label(text.color(if now > usual { GOOD } else { BAD }).underline())
            .on_hover_text(format!("Usually {usual}"));
    }
}
