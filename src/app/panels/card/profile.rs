//! A unit's stat lines: its own, its champion's, its mount's and its machine's.

use bevy_egui::egui::{
    RichText, Sense, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, WidgetType, vec2,
};
use strum::IntoEnumIterator;

use super::theme::{self, BAD, BRASS, GOOD, PARCHMENT, SMALL};
use crate::{
    content::{Officer, Stat},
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
    let machine = profile.machine.iter().map(|it| match unit.wounds.dented {
        0 => (it, it.name.clone()),
        lost => (it, format!("{}, wounds lost: {lost}", it.name)),
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    row(ui, |stat| {
        let name = RichText::new(stat.to_string()).size(SMALL - 1.0).color(BRASS);
        (name, Some(stat.name().into()))
    });
    row(ui, |stat| value(profile.stats[stat], table.stat_in(unit, &profile.stats, stat)));
    for (line, name) in champion.chain(mount).chain(machine) {
        ui.label(theme::faded(name));
        let is_a_beast = profile.mount.as_ref() == Some(line);
        let now = |stat| match is_a_beast && stat != Stat::M {
            true => table.stat_of_beast(unit, &line.stats, stat),
            false => table.stat_in(unit, &line.stats, stat),
        };
        row(ui, |stat| value(line.stats[stat], now(stat)));
    }
    let crew = profile.crew.iter().map(|crew| (crew, crew.models.into()));
    let handlers = profile.handlers.iter().map(|handlers| (handlers, unit.handlers().into()));
    for (crew, models) in crew.chain(handlers).chain(unit.mixed()) {
        ui.label(theme::faded(format!("{} × {models}", crew.name)));
        row(ui, |stat| value(crew.stats[stat], table.stat_of_beast(unit, &crew.stats, stat)));
    }
}

/// A text and its tooltip.
type Cell = (RichText, Option<String>);

/// Painted by hand, since a grid of centred labels costs more than the rest of the card.
fn row(ui: &mut Ui, cell: impl Fn(Stat) -> Cell) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (text, tip) in Stat::iter().map(cell) {
            let words = WidgetText::from(text).into_galley(
                ui,
                Some(TextWrapMode::Extend),
                CELL,
                TextStyle::Body,
            );
            let (place, response) =
                ui.allocate_exact_size(vec2(CELL, words.size().y), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words.text()));
            ui.painter().galley(place.center() - words.size() / 2.0, words, PARCHMENT);
            if let Some(tip) = tip {
                response.on_hover_text(tip);
            }
        }
    });
}

/// A changed value is underlined, as well as coloured.
fn value(usual: u8, now: u8) -> Cell {
    let text = RichText::new(if usual == 0 { "-".to_owned() } else { now.to_string() });
    if now == usual {
        return (text.color(PARCHMENT), None);
    }
    (text.color(if now > usual { GOOD } else { BAD }).underline(), Some(format!("Usually {usual}")))
}
