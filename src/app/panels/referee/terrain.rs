//! Changing a terrain feature. The changes gather in a draft, which shows on the table.

use bevy_egui::egui::{DragValue, TextEdit, Ui};

use super::theme;
use crate::{
    app::input::InputState,
    content::{Going, Terrain},
    rules::{Answer, Id, referee::Act},
};

pub fn edit(ui: &mut Ui, input: &mut InputState, replaces: Option<Id>, standing: &Terrain) {
    let before =
        if let Some(Act::Terrain { terrain, .. }) = input.act() { terrain } else { standing };
    let mut terrain = before.clone();
    theme::section(ui, &terrain.kind.to_string());
    theme::field(ui, "Its name", TextEdit::singleline(&mut terrain.name).char_limit(40));
    ui.horizontal(|ui| {
        let mut height = terrain.height();
        for (value, name, range) in [
            (&mut terrain.size.0, "wide", 0.25..=48.0),
            (&mut terrain.size.1, "deep", 0.25..=48.0),
            (&mut height, "high", 0.0..=24.0),
        ] {
            let drag =
                DragValue::new(value).speed(0.1).max_decimals(1).suffix(format!("\" {name}"));
            ui.add(drag.range(range).clamp_existing_to_range(false));
        }
        if height != terrain.height() {
            terrain.height = Some(height);
        }
    });
    ui.horizontal_wrapped(|ui| {
        let goings = [
            (Going::Open, "Open"),
            (Going::Difficult, "Difficult"),
            (Going::Dangerous, "Dangerous"),
            (Going::Impassable, "Impassable"),
        ];
        for (going, name) in goings {
            if theme::chip(ui, terrain.going() == going, name).clicked() {
                terrain.going = Some(going);
            }
        }
    });
    if terrain != *before {
        input.draft = Some(Answer::Referee(Act::Terrain { replaces, terrain }));
    }
}
