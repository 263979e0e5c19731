//! The card that opens a turn with what mattered in the last.

use bevy_egui::egui::{self, Label, Rect, RichText, Sense, Sides};

use super::{Request, TablePainter};
use crate::{
    app::{
        base::{
            hotspots,
            theme::{self, BRASS, GAP, SMALL, icon},
        },
        stage::Stage,
    },
    content::SubPhase,
    geometry::Shape,
};

const WIDTH: f32 = 360.0;

/// It stays until it is closed, or units come to move. `closed` is the turn in which it last was.
pub fn show(
    context: &egui::Context,
    area: Rect,
    painter: &TablePainter,
    stage: &Stage,
    closed: &mut Option<u16>,
) -> Option<Request> {
    let now = stage.shown.status.clock;
    let opening =
        stage.chronicle.entries.iter().rev().take_while(|it| it.gist.clock.turn == now.turn);
    let is_under_way =
        opening.into_iter().any(|it| it.gist.clock.sub_phase >= SubPhase::DeclareCharges);
    if now.turn < 2 || *closed == Some(now.turn) || is_under_way || stage.is_reviewing() {
        return None;
    }
    let lines = stage.chronicle.summary(now.turn - 1);
    let last = lines.first()?.gist.clock;
    let card = egui::Area::new("summary".into()).pivot(egui::Align2::RIGHT_BOTTOM);
    let shown = card.fixed_pos(area.right_bottom() - egui::vec2(GAP, GAP)).show(context, |ui| {
        theme::dialog().inner_margin(GAP).multiply_with_opacity(0.94).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            let title = theme::side_text(last.side, format!("{}'s turn", theme::name(last.side)));
            let (_, mut request) = Sides::new().show(
                ui,
                |ui| ui.label(title),
                |ui| {
                    *closed = theme::tool(ui, false, icon::X, "Close the summary")
                        .clicked()
                        .then_some(now.turn);
                    theme::button(ui, "Watch it (P)").clicked().then_some(Request::Review)
                },
            );
            for (entry, nth) in lines.into_iter().zip(1..) {
                let text = match &entry.result[..] {
                    "" => format!("{} {}", icon::MAP_PIN, entry.headline),
                    result => format!("{} {}: {result}", icon::MAP_PIN, entry.headline),
                };
                let line =
                    ui.add(Label::new(RichText::new(text).size(SMALL)).sense(Sense::click()));
                hotspots::note(&format!("Line {nth} of the summary"), &line);
                let Some(place) = entry.gist.place else { continue };
                if line.hovered() {
                    painter.outline(&Shape::disc(place, 7.0), (3.0, BRASS));
                }
                if line.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                    request = Some(Request::Look(place));
                }
            }
            request
        })
    });
    shown.inner.inner
}
