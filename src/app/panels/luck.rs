//! Each side's dice against expectation.

use bevy_egui::egui::{self, Grid, Key, Rect, RichText, Sense, Ui, vec2};

use super::Request;
use crate::{
    app::base::theme::{self, BAD, BRASS, EDGE, FADED, GAP, GOOD},
    content::Side,
    report::{
        account::{Fortune, Luck},
        story::Chronicle,
    },
};

/// A bar is full at this many successes more or fewer than were expected.
const FULL_BAR: f64 = 8.0;

pub fn show(context: &egui::Context, chronicle: &Chronicle) -> Option<Request> {
    let lucks = Side::PLAYERS.map(|side| {
        let details = chronicle.entries.iter().flat_map(|entry| &entry.details);
        Luck::of(details.filter_map(|it| it.roll.as_ref()).filter(|roll| roll.side == side))
    });
    let (_, closed) = theme::sheet(context, "Luck of the dice", 700.0, |ui| {
        ui.label(theme::faded(
            "Rolls that succeeded, and how many more or fewer than the odds expected.",
        ));
        theme::inset().show(ui, |ui| table(ui, &lucks));
        ui.add_space(GAP / 2.0);
        for (side, luck) in Side::PLAYERS.into_iter().zip(&lucks) {
            let early = || format!("{side} has thrown too few dice to judge.");
            ui.label(theme::side_text(side, luck.verdict(side).unwrap_or_else(early)));
        }
    });
    (closed || context.input(|input| input.key_pressed(Key::L))).then_some(Request::Close)
}

fn table(ui: &mut Ui, [red, blue]: &[Luck; 2]) {
    ui.set_width(ui.available_width());
    Grid::new("luck").min_col_width(90.0).spacing([GAP * 2.0, GAP]).show(ui, |ui| {
        ui.label("");
        for side in Side::PLAYERS {
            ui.label(theme::side_text(side, side));
            ui.label("");
        }
        ui.end_row();
        for ((trial, red), (_, blue)) in red.trials().zip(blue.trials()) {
            ui.label(RichText::new(trial.to_string()).color(BRASS));
            fortune(ui, red);
            fortune(ui, blue);
            ui.end_row();
        }
    });
}

fn fortune(ui: &mut Ui, fortune: Fortune) {
    let surplus = f64::from(fortune.made) - fortune.expected;
    ui.label(match fortune.tries {
        0 => RichText::new("None yet").color(FADED),
        tries => RichText::new(format!("{} of {tries} ({surplus:+.1})", fortune.made)),
    });
    let (track, _) = ui.allocate_exact_size(vec2(130.0, 10.0), Sense::hover());
    let reach = (surplus / FULL_BAR).clamp(-1.0, 1.0) as f32 * track.width() / 2.0;
    let bar = Rect::from_two_pos(track.center_top(), track.center_bottom() + vec2(reach, 0.0));
    ui.painter().rect_filled(track, 2, EDGE);
    ui.painter().rect_filled(bar, 0, if surplus < 0.0 { BAD } else { GOOD });
    ui.painter().vline(track.center().x, track.y_range().expand(2.0), (1.0, FADED));
}
