//! Each nexus, its reach, and the spells of the selected wizard that it feeds.

use bevy_egui::egui::{Align2, vec2};

use super::{TablePainter, theme};
use crate::{
    content::Spell,
    geometry::{Shape, Vector},
    rules::{
        Id, Table,
        magic::{
            self,
            nexus::{Nexus, nexi, nexi_near},
        },
    },
};

/// Unless `all` are wanted, it shows those that the selected wizard draws on.
pub fn draw(painter: &TablePainter, table: &Table, selected: Option<Id>, all: bool) {
    if !table.magic().uses_nexi() {
        return;
    }
    let held = selected.and_then(|id| table.unit(id));
    let wizard = held.and_then(|unit| table.party(unit).find(|it| table.wizard(it.id).is_some()));
    let near = wizard.map(|wizard| nexi_near(table, wizard)).unwrap_or_default();
    let spells = wizard.map(|wizard| magic::repertoire(table, wizard.id));
    let far = nexi(table).into_iter().filter(|nexus| all && !near.contains(nexus));
    let (bounds, mut everywhere) = (table.bounds(), 0.0);
    for nexus in near.iter().cloned().chain(far) {
        let colour =
            if nexus.is_of_every_wind() { theme::BRASS } else { theme::wind(nexus.winds[0]) };
        let reach: Vec<Shape> = nexus.ground.iter().map(|it| it.grown(Nexus::REACH)).collect();
        painter.region(&reach, &bounds, colour);
        let (at, anchor) = match nexus.ground.get(nexus.ground.len() / 2) {
            Some(ground) => (Some(painter.bounds(ground).center_top()), Align2::CENTER_BOTTOM),
            None => {
                everywhere += 1.0;
                let edge = painter.at(Vector::Y * bounds.size().y / 2.0);
                (edge.map(|edge| edge + vec2(0.0, 48.0 * (everywhere - 1.0))), Align2::CENTER_TOP)
            }
        };
        let text =
            caption(&nexus, near.contains(&nexus) && table.magic().channels(), spells.as_deref());
        if let Some(at) = at {
            painter.tag(at, anchor, text, colour);
        }
    }
}

fn caption(nexus: &Nexus, channels: bool, spells: Option<&[&Spell]>) -> String {
    let winds = match nexus.is_of_every_wind() {
        true => "every wind".to_owned(),
        false => nexus.winds.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
    };
    let extent = if nexus.ground.is_empty() { ", on the whole table" } else { "" };
    let gain = if channels { format!(" · +{}", Nexus::POINTS) } else { String::new() };
    let fed = spells.into_iter().flatten().filter(|spell| nexus.feeds(spell));
    let feeds = match fed.map(|spell| &spell.name[..]).collect::<Vec<_>>() {
        fed if fed.is_empty() => String::new(),
        fed if fed.len() > 1 && Some(fed.len()) == spells.map(<[_]>::len) => {
            "\nFeeds every spell".to_owned()
        }
        fed => format!("\nFeeds {}", fed.join(", ")),
    };
    format!("{}{extent}: {winds}{gain}{feeds}", nexus.name)
}
