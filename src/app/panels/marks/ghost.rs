//! A ghost, and the way to it.

use bevy_egui::egui::{Align2, Color32};

use super::{MARCHING, TablePainter, theme};
use crate::{app::input::Ghost, geometry::Vector};

/// A march is dashed as well as amber.
pub fn draw(painter: &TablePainter, ghost: &Ghost, colour: Color32, cost: &str) {
    let marches = ghost.route.as_ref().is_some_and(|route| route.marches);
    let (colour, unit, tray) =
        (if marches { MARCHING } else { colour }, &ghost.unit, ghost.footprint());
    if let Some(route) = &ghost.route {
        let half = unit.size().x / 2.0;
        for x in if unit.roams() { vec![0.0] } else { vec![-half, half] } {
            let track = route.path.iter().map(|pose| pose.spot(Vector::X * x));
            if marches {
                painter.dashes(track, (2.0, colour))
            } else {
                painter.line(track, (2.0, colour))
            }
        }
    }
    for place in unit.places() {
        painter.fill(
            &place.base(unit.placement.pose).part(Vector::ZERO, place.size * 0.85),
            theme::ink(unit.side).gamma_multiply(0.6),
        );
    }
    painter.outline(&tray, (2.0, colour));
    painter.line(
        [(-0.5, 0.3), (0.0, 0.9), (0.5, 0.3)].map(|offset| unit.placement.pose.spot(offset.into())),
        (2.0, colour),
    );
    painter.keep_clear(painter.bounds(&tray));
    painter.tag(painter.bounds(&tray.grown(1.0)).center_top(), Align2::CENTER_BOTTOM, cost, colour);
}
