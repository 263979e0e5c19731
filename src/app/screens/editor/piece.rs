//! The sheet of the selected piece of terrain, or with none, the list of them all.

use bevy_egui::egui::{Align, Layout, Ui};
use strum::IntoEnumIterator;

use crate::{
    app::{
        base::theme,
        panels::{
            form,
            layout::{foot, scrolling},
        },
    },
    content::{Tag, Terms, Terrain, check::MOST_INCHES},
    geometry::{Facing, Vector},
    rules::setup::landscape,
};

pub fn show(ui: &mut Ui, terms: &mut Terms, selected: &mut Option<usize>) {
    let Some(nth) = selected.filter(|&nth| nth < terms.terrain.len()) else {
        *selected = scrolling(ui, "pieces", |ui| list(ui, &terms.terrain));
        return;
    };
    let [copy, remove, done] = foot(ui, |ui| {
        ui.separator();
        let buttons =
            |ui: &mut Ui| ["Duplicate", "Remove", "Done"].map(|it| theme::button(ui, it).clicked());
        ui.horizontal(buttons).inner
    });
    let (piece, half) = (&mut terms.terrain[nth], Vector::from(terms.table) / 2.0);
    scrolling(ui, "piece", |ui| fields(ui, piece, half));
    if copy {
        // End to end, as the reaches of a river or a wall go.
        let at =
            (piece.at.vector() + piece.facing.right() * piece.size.0).clamp(-half, half).into();
        let twin = landscape::named_apart(Terrain { at, ..piece.clone() }, &terms.terrain);
        *selected = Some(terms.terrain.len());
        terms.terrain.push(twin);
    } else if remove {
        terms.terrain.remove(nth);
    }
    selected.take_if(|_| remove || done);
}

fn list(ui: &mut Ui, terrain: &[Terrain]) -> Option<usize> {
    ui.heading("On the table");
    ui.label(theme::faded(match terrain {
        [] => "Nothing yet. Take a piece from the shelf, or roll a random table.",
        _ => "Click a piece, here or on the table, to change it.",
    }));
    let lines = |ui: &mut Ui| {
        let clicked = terrain.iter().map(|piece| theme::button(ui, &piece.name).clicked());
        clicked.collect::<Vec<_>>().iter().position(|&clicked| clicked)
    };
    ui.with_layout(Layout::top_down_justified(Align::Min), lines).inner
}

fn fields(ui: &mut Ui, piece: &mut Terrain, half: Vector) {
    form::name(ui, "The piece's name", &mut piece.name)
        .on_hover_text("Pieces of one name are one feature");
    form::choice(ui, "Kind", &mut piece.kind);
    form::row(ui, "Size", |ui| {
        form::number(ui, "Width", &mut piece.size.0, 0.5..=MOST_INCHES, "\"");
        ui.label("by");
        form::number(ui, "Depth", &mut piece.size.1, 0.5..=MOST_INCHES, "\"");
    });
    let (mut at, mut facing, mut height) =
        (piece.at.vector(), piece.facing.in_degrees(), piece.height());
    form::row(ui, "From centre", |ui| {
        form::number(ui, "East", &mut at.x, -half.x..=half.x, "\" E");
        form::number(ui, "North", &mut at.y, -half.y..=half.y, "\" N");
    });
    form::row(ui, "Facing", |ui| form::number(ui, "Facing", &mut facing, -360.0..=360.0, "°"));
    (piece.at, piece.facing) = (at.into(), Facing::degrees(facing));
    if form::row(ui, "Height", |ui| form::number(ui, "Height", &mut height, 0.0..=24.0, "\""))
        .changed()
    {
        piece.height = Some(height);
    }
    let mut going = piece.going();
    form::choice(ui, "Going", &mut going);
    if going != piece.going() {
        piece.going = Some(going);
    }

    theme::section(ui, "What magic notices");
    let plain = Terrain::from(piece.kind);
    ui.horizontal_wrapped(|ui| {
        for tag in Tag::iter() {
            if plain.is(tag) {
                theme::chip(ui, true, &tag.to_string()).on_hover_text("It comes with this kind");
            } else {
                form::member(ui, &mut piece.tags, tag);
            }
        }
    });
    ui.label(theme::faded(
        "Drag the piece to move it, a corner to resize it and the brass handle to turn it. Arrow \
         keys nudge, R turns and Delete removes.",
    ));
}
