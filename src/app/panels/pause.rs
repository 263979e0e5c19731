//! The menu within a battle.

use bevy_egui::egui::{self, Align, Layout};

use super::{Settings, battle::Sheet, files::FileRequest, theme};
use crate::{
    app::{game::Order, scene::Quality},
    content::Side,
    rules::Answer,
};

/// What a sheet or a key asks for.
pub(super) enum Choice {
    Close,
    Open(Sheet),
    File(FileRequest),
    Order(Order),
    /// With `true`, the players change armies.
    Rematch(bool),
    Leave,
}

pub(super) fn show(
    context: &egui::Context,
    settings: &mut Settings,
    quality: &mut Quality,
    undecided: bool,
) -> Option<Choice> {
    let modal = egui::Modal::new("pause".into()).frame(theme::dialog()).show(context, |ui| {
        ui.set_width(320.0);
        let mut choices = vec![
            ("Back to the table".to_owned(), Choice::Close),
            ("Save as…".to_owned(), Choice::File(FileRequest::Save)),
            ("Load…".to_owned(), Choice::File(FileRequest::Load)),
        ];
        if undecided {
            choices.extend(Side::PLAYERS.map(|side| {
                (format!("{side} concedes"), Choice::Order(Order::Answer(Answer::Concede(side))))
            }));
        } else {
            choices.push(("The result".to_owned(), Choice::Open(Sheet::Table)));
        }
        choices.push(("Main menu".to_owned(), Choice::Leave));
        let mut chosen = None;
        ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
            for (label, choice) in choices {
                if theme::button(ui, &label).clicked() {
                    chosen = Some(choice);
                }
            }
        });
        ui.label(theme::faded("The battle is saved after every answer."));
        theme::section(ui, "Settings");
        ui.checkbox(&mut settings.skips_small_choices, "Skip small choices").on_hover_text(
            "Weapons, whom to strike and the order of combats take their usual answers.",
        );
        ui.horizontal(|ui| {
            ui.label("Picture");
            for (level, label) in
                [(Quality::Low, "Low"), (Quality::Medium, "Medium"), (Quality::High, "High")]
            {
                if theme::chip(ui, *quality == level, label).clicked() {
                    *quality = level;
                }
            }
        });
        chosen
    });
    let dismissed = modal.should_close().then_some(Choice::Close);
    modal.inner.or(dismissed)
}
