//! The bar that shows the whole battle: a band for each turn, a notch for each phase, and a mark
//! for each key moment.

use bevy_egui::egui::{self, Align2, CursorIcon, FontId, Rect, Sense, Ui, pos2, vec2};

use super::index::TimelineIndex;
use crate::{
    app::base::{
        hotspots,
        theme::{self, BRASS, CHARCOAL, EDGE, PARCHMENT, SMALL},
    },
    report::account,
};

const MARK: f32 = 18.0;
const BAND: f32 = 22.0;

/// Returns the second that was picked.
pub fn show(ui: &mut Ui, index: &TimelineIndex, now: f64, length: f64) -> Option<f64> {
    let whole = ui.allocate_space(vec2(ui.available_width(), MARK + BAND + 2.0)).1;
    let bar = whole.with_min_y(whole.bottom() - BAND);
    let x = |seconds: f64| bar.left() + bar.width() * (seconds / length) as f32;
    let painter = ui.painter().clone();
    for (seconds, clock) in index.turns() {
        let band = bar.with_min_x(x(seconds.start)).with_max_x(x(seconds.end) - 2.0);
        let (fill, names) = match clock.turn {
            0 => (EDGE, ["Deployment".to_owned(), String::new()]),
            _ => {
                let emblem = theme::emblem(clock.side);
                let names = [
                    format!("{emblem} Round {}", clock.round),
                    format!("{emblem} {}", clock.round),
                ];
                (theme::colour(clock.side).lerp_to_gamma(CHARCOAL, 0.45), names)
            }
        };
        painter.rect_filled(band, 3, fill);
        let font = FontId::proportional(SMALL);
        let names = names.map(|name| painter.layout_no_wrap(name, font.clone(), PARCHMENT));
        if let Some(name) = names.into_iter().find(|name| name.size().x + 4.0 < band.width()) {
            painter.galley(band.min + vec2(4.0, 1.0), name, PARCHMENT);
        }
    }
    for pair in index.phases.windows(2).filter(|pair| pair[0].1.turn == pair[1].1.turn) {
        let notch = bar.bottom() - 5.0..=bar.bottom();
        painter.vline(x(pair[1].0.start), notch, (1.0, PARCHMENT.gamma_multiply(0.6)));
    }
    painter.vline(x(now), bar.y_range().expand(2.0), (2.0, PARCHMENT));
    painter.circle_filled(pos2(x(now), bar.bottom()), 4.5, BRASS);

    let time =
        |at: egui::Pos2| f64::from((at.x - bar.left()) / bar.width()).clamp(0.0, 1.0) * length;
    let response = ui.interact(bar, "timeline".into(), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::slider(true, now, "Timeline"));
    hotspots::note("Timeline", &response);
    let scrubbed = response.interact_pointer_pos().map(time);
    let pointed = response.hover_pos().map(time);
    if let Some((_, clock)) =
        pointed.and_then(|at| index.phases.iter().find(|it| it.0.contains(&at)))
    {
        let place = format!("{} · {}", account::title(*clock), clock.sub_phase.phase());
        response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(place);
    }
    scrubbed.or(marks(ui, index, |seconds| pos2(x(seconds), whole.top() + MARK / 2.0)))
}

/// A mark that would cover a more important one is left out.
fn marks(ui: &Ui, index: &TimelineIndex, place: impl Fn(f64) -> egui::Pos2) -> Option<f64> {
    let (mut taken, mut picked) = (Vec::<Rect>::new(), None);
    for (nth, mark) in index.marks.iter().enumerate() {
        let spot = Rect::from_center_size(place(mark.seconds), vec2(MARK - 3.0, MARK));
        if taken.iter().any(|other| other.intersects(spot)) {
            continue;
        }
        taken.push(spot);
        let response = ui.interact(spot, egui::Id::new(("mark", nth)), Sense::click());
        let colour = if response.hovered() || mark.caption.is_some() { PARCHMENT } else { BRASS };
        let font = FontId::proportional(MARK - 2.0);
        ui.painter().text(spot.center(), Align2::CENTER_CENTER, mark.icon, font, colour);
        if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(&mark.text).clicked() {
            picked = Some(mark.seconds);
        }
    }
    picked
}
