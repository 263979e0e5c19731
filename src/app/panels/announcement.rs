//! The cards that announce a new turn, a combat's result, an ability and a miscast.

use bevy_egui::egui::{self, Align2, RichText, Ui};

use crate::{
    app::{
        base::theme::{self, BRASS, LARGE, TITLE, icon},
        stage::Stage,
    },
    content::Side,
    rules::{Tally, What},
};

/// A combat is added up `beside` itself, if that is given.
pub fn show(context: &egui::Context, area: egui::Rect, stage: &Stage, beside: Option<egui::Pos2>) {
    let Some(what) = stage.beat.as_ref().map(|beat| &beat.event.what) else { return };
    let card = |width: f32, contents: &dyn Fn(&mut Ui)| {
        let (pivot, at) = match beside.filter(|_| matches!(what, What::MeleeDecided { .. })) {
            Some(at) if at.x < area.center().x => (Align2::LEFT_CENTER, at + egui::vec2(70.0, 0.0)),
            Some(at) => (Align2::RIGHT_CENTER, at - egui::vec2(70.0, 0.0)),
            None => (Align2::CENTER_TOP, area.center_top() + egui::vec2(0.0, 20.0)),
        };
        let place =
            egui::Area::new(egui::Id::new(<&str>::from(what))).pivot(pivot).constrain_to(area);
        place.interactable(false).fixed_pos(at).show(context, |ui| {
            theme::dialog().inner_margin(theme::GAP * 1.5).show(ui, |ui| {
                ui.set_width(width);
                ui.vertical_centered(contents);
            });
        });
    };
    match what {
        What::Began(clock) => card(340.0, &|ui| {
            ui.label(
                theme::side_text(
                    clock.side,
                    format!("Round {}: {}", clock.round, theme::name(clock.side)),
                )
                .size(TITLE),
            );
        }),
        What::MeleeDecided { tallies, .. } => card(300.0, &|ui| scores(ui, tallies)),
        What::Invoked { unit, name, target, .. } => card(320.0, &|ui| {
            let table = stage.table();
            let name = format!("{} {name}", icon::LIGHTNING);
            ui.label(RichText::new(name).size(LARGE + 4.0).color(BRASS));
            if let Some(bearer) = table.any_unit(*unit) {
                let whom = target.map(|it| format!(", on {}", table.name(it))).unwrap_or_default();
                ui.label(theme::side_text(bearer.side, format!("{}{whom}", bearer.name)));
            }
        }),
        What::Miscast { wizard, name, text } => card(440.0, &|ui| {
            ui.label(theme::faded(format!("{} miscasts", stage.table().name(*wizard))));
            ui.label(RichText::new(name).size(TITLE).color(theme::ink(Side::Neutral)));
            ui.label(text);
        }),
        _ => {}
    }
}

/// Each side's total, and the items that make it up.
pub fn scores(ui: &mut Ui, tallies: &[Tally]) {
    ui.columns(tallies.len(), |columns| {
        for (ui, tally) in columns.iter_mut().zip(tallies) {
            ui.label(
                theme::side_text(
                    tally.side,
                    format!("{}  {}", theme::name(tally.side), tally.total()),
                )
                .size(LARGE),
            );
            for item in &tally.items {
                ui.vertical(|ui| {
                    theme::explained(
                        ui.label(format!("{:+}  {}", item.value, item.reason)),
                        &item.rule,
                    )
                });
            }
        }
    });
}
