//! The menu within a battle.

use bevy_egui::egui;

use super::{FileRequest, Request, Sheet};
use crate::{
    app::{
        base::theme,
        game::{Game, Order},
    },
    content::Side,
    rules::Answer,
};

pub fn show(context: &egui::Context, game: &Game, undecided: bool) -> Option<Request> {
    let saving = match game.is_practice() {
        true => "A lesson's position is not saved by itself.",
        false => "The battle is saved after every answer.",
    };
    let named = |label: &str, request| (label.to_owned(), request);
    let concede =
        |side| (format!("{side} concedes"), Request::Order(Order::Answer(Answer::Concede(side))));
    let groups = [
        vec![named("Back to the table", Request::Close)],
        vec![
            named("Save as…", Request::File(FileRequest::Save)),
            named("Load…", Request::File(FileRequest::Load)),
        ],
        vec![
            named("Caption this moment…", Request::Caption),
            named("Watch the replay", Request::Replay),
            named("Write the report", Request::Report),
            named("Luck of the dice", Request::Open(Sheet::Luck)),
        ],
        vec![
            named("Mouse and keys", Request::Open(Sheet::Help)),
            named("Rulebook", Request::Rulebook),
            named("Odds", Request::Odds),
            named("Settings", Request::Settings),
        ],
        match undecided {
            true => Side::PLAYERS.map(concede).into(),
            false => vec![named("The result", Request::Open(Sheet::Table))],
        },
        vec![named("Main menu", Request::Leave)],
    ];
    let modal = egui::Modal::new("pause".into()).frame(theme::dialog()).show(context, |ui| {
        ui.set_width(400.0);
        let mut chosen = None;
        for group in groups {
            let mut group = group.into_iter();
            while let Some(first) = group.next() {
                let row: Vec<_> = std::iter::once(first).chain(group.next()).collect();
                ui.columns(row.len(), |cells| {
                    for (ui, (label, request)) in cells.iter_mut().zip(row) {
                        if ui
                            .vertical_centered_justified(|ui| theme::button(ui, &label))
                            .inner
                            .clicked()
                        {
                            chosen = Some(request);
                        }
                    }
                });
            }
            ui.add_space(theme::GAP);
        }
        ui.vertical_centered(|ui| ui.label(theme::faded(saving)));
        chosen
    });
    let dismissed = modal.should_close().then_some(Request::Close);
    modal.inner.or(dismissed)
}
