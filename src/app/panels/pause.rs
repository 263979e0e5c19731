//! The menu within a battle.

use bevy_egui::egui;

use super::{battle::Sheet, files::FileRequest, theme};
use crate::{
    app::{
        game::{Game, Order},
        replay::Telling,
    },
    content::Side,
    rules::Answer,
};

/// What a sheet or a key asks for.
pub(super) enum Choice {
    Close,
    Open(Sheet),
    Settings,
    Rulebook,
    Odds,
    File(FileRequest),
    Tell(Telling),
    Order(Order),
    /// With `true`, the players change armies.
    Rematch(bool),
    Leave,
}

pub(super) fn show(context: &egui::Context, game: &Game, undecided: bool) -> Option<Choice> {
    let saving = match game.is_practice() {
        true => "A lesson's position is not saved by itself.",
        false => "The battle is saved after every answer.",
    };
    let named = |label: &str, choice| (label.to_owned(), choice);
    let concede =
        |side| (format!("{side} concedes"), Choice::Order(Order::Answer(Answer::Concede(side))));
    let groups = [
        vec![named("Back to the table", Choice::Close)],
        vec![
            named("Save as…", Choice::File(FileRequest::Save)),
            named("Load…", Choice::File(FileRequest::Load)),
        ],
        vec![
            named("Caption this moment…", Choice::Tell(Telling::Caption)),
            named("Watch the replay", Choice::Tell(Telling::Replay)),
            named("Write the report", Choice::Tell(Telling::Report)),
            named("Luck of the dice", Choice::Open(Sheet::Luck)),
        ],
        vec![
            named("Mouse and keys", Choice::Open(Sheet::Help)),
            named("Rulebook", Choice::Rulebook),
            named("Odds", Choice::Odds),
            named("Settings", Choice::Settings),
        ],
        match undecided {
            true => Side::PLAYERS.map(concede).into(),
            false => vec![named("The result", Choice::Open(Sheet::Table))],
        },
        vec![named("Main menu", Choice::Leave)],
    ];
    let modal = egui::Modal::new("pause".into()).frame(theme::dialog()).show(context, |ui| {
        ui.set_width(400.0);
        let mut chosen = None;
        for group in groups {
            let mut group = group.into_iter();
            while let Some(first) = group.next() {
                let row: Vec<_> = std::iter::once(first).chain(group.next()).collect();
                ui.columns(row.len(), |cells| {
                    for (ui, (label, choice)) in cells.iter_mut().zip(row) {
                        if ui
                            .vertical_centered_justified(|ui| theme::button(ui, &label))
                            .inner
                            .clicked()
                        {
                            chosen = Some(choice);
                        }
                    }
                });
            }
            ui.add_space(theme::GAP);
        }
        ui.vertical_centered(|ui| ui.label(theme::faded(saving)));
        chosen
    });
    let dismissed = modal.should_close().then_some(Choice::Close);
    modal.inner.or(dismissed)
}
