//! The result of the battle.

use bevy_egui::egui::{self, RichText};

use super::{FileRequest, Request, announcement::scores};
use crate::{
    app::base::theme::{self, BRASS, GAP, TITLE},
    rules::{Margin, Table, Verdict, rule},
};

pub fn show(
    context: &egui::Context,
    table: &Table,
    verdict: &Verdict,
    seats_differ: bool,
) -> Option<Request> {
    let modal = egui::Modal::new("result".into()).frame(theme::dialog()).show(context, |ui| {
        ui.set_width(620.0);
        ui.vertical_centered(|ui| {
            ui.label(theme::faded(format!(
                "{}, round {}",
                table.scenario.name, table.status.clock.round
            )));
            let army = verdict
                .winner
                .and_then(|side| table.scenario.force(side))
                .map_or("", |force| &force.name);
            let (title, reason) = match (verdict.winner, verdict.margin) {
                (None, _) => (
                    RichText::new("A draw").color(BRASS),
                    "Neither side leads by 100 victory points.".to_owned(),
                ),
                (Some(side), Margin::Crushing) => (
                    theme::side_text(side, format!("A crushing victory for {side}")),
                    format!("{army} doubled the enemy's score."),
                ),
                (Some(side), Margin::Conceded) => (
                    theme::side_text(side, format!("Victory for {side}")),
                    format!("{} conceded.", side.opponent()),
                ),
                (Some(side), _) => (
                    theme::side_text(side, format!("Victory for {side}")),
                    format!("{army} led by 100 victory points or more."),
                ),
            };
            ui.label(title.size(TITLE));
            theme::explained(ui.label(reason), &rule::GAME_WIN);
        });
        ui.add_space(GAP);
        theme::inset().show(ui, |ui| {
            egui::ScrollArea::vertical()
                .max_height(300.0)
                .show(ui, |ui| scores(ui, &verdict.tallies))
        });
        ui.add_space(GAP);
        ui.horizontal_wrapped(|ui| {
            let requests = [
                (Some(BRASS), "Write the report", Request::Report),
                (None, "Watch the replay", Request::Replay),
                (None, "Rematch", Request::Rematch(false)),
                (None, "Change sides", Request::Rematch(true)),
                (None, "Main menu", Request::Leave),
                (None, "Save the battle", Request::File(FileRequest::Save)),
                (None, "Look at the table", Request::Close),
            ];
            let offered = requests
                .into_iter()
                .filter(|it| seats_differ || !matches!(it.2, Request::Rematch(true)));
            offered
                .filter(|(fill, label, _)| theme::action(ui, *fill, label, "").clicked())
                .last()
                .map(|it| it.2)
        })
        .inner
    });
    let dismissed = modal.should_close().then_some(Request::Close);
    modal.inner.or(dismissed)
}
