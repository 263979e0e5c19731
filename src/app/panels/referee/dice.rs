//! Rolling any dice, setting the next ones, and writing a note.

use bevy_egui::egui::{TextEdit, Ui};

use super::{
    Form,
    theme::{self, BAD},
};
use crate::{
    content::{AnyDice, DiceExpr},
    rules::referee::Act,
};

#[derive(Default)]
pub struct Fields {
    roll: String,
    faces: String,
    note: String,
}

pub fn show(ui: &mut Ui, form: &mut Form, fields: &mut Fields) {
    theme::section(ui, "Roll");
    ui.horizontal_wrapped(|ui| {
        for dice in [DiceExpr::d3(0), DiceExpr::d6(1), DiceExpr::d6(2)] {
            form.button(ui, &dice.to_string(), Act::Roll(AnyDice(dice)));
        }
    });
    ui.horizontal(|ui| {
        form.button(ui, "Artillery", Act::RollArtillery);
        form.button(ui, "Scatter", Act::RollScatter);
    });
    theme::field(
        ui,
        "Dice to roll",
        TextEdit::singleline(&mut fields.roll)
            .hint_text("Any others, such as 2D10+1")
            .char_limit(12),
    );
    match fields.roll.parse::<AnyDice>() {
        _ if fields.roll.trim().is_empty() => {}
        Ok(dice) => _ = form.button(ui, &format!("Roll {}", dice.0), Act::Roll(dice)),
        Err(error) => drop(ui.label(theme::faded(error.to_string()).color(BAD))),
    }

    theme::section(ui, "Set the next dice");
    theme::field(
        ui,
        "Next dice",
        TextEdit::singleline(&mut fields.faces).hint_text("Their faces, such as 6 6 1"),
    );
    let marks = fields.faces.chars().filter(|mark| !mark.is_whitespace() && *mark != ',');
    match marks.map(|mark| mark.to_digit(10).map(|face| face as u8)).collect::<Option<Vec<_>>>() {
        Some(faces) => {
            if form.button(
                ui,
                if faces.is_empty() { "Leave them to chance" } else { "Set them" },
                Act::SetNext(faces),
            ) {
                fields.faces.clear();
            }
        }
        None => drop(ui.label(theme::faded("Write faces from 1 to 6.").color(BAD))),
    }

    theme::section(ui, "A note for the log");
    theme::field(ui, "Note", TextEdit::multiline(&mut fields.note).desired_rows(3));
    if form.button(ui, "Write it down", Act::Note(fields.note.trim().to_owned())) {
        fields.note.clear();
    }
}
