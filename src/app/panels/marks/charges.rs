//! Charges: where each will end, and the ground that it sweeps.

use bevy_egui::egui::Color32;

use super::{TablePainter, ghost, theme};
use crate::{
    app::input::{ChargePreview, Ghost},
    geometry::{Pose, Vector},
    rules::{
        Id, Table,
        charge::{Approach, Plan},
    },
};

pub fn drafted(painter: &TablePainter, preview: &ChargePreview, colour: Color32) {
    let (plan, landed) = (&preview.plan, preview.plan.landed());
    let half = landed.size().x / 2.0;
    let ends = |pose: &Pose| [-half, half].map(|x| pose.spot(Vector::X * x));
    for pair in plan.approach.path.windows(2) {
        let ([a, b], [d, c]) = (ends(&pair[0]), ends(&pair[1]));
        painter.polygon([a, b, c, d], colour.gamma_multiply(0.3));
    }
    for side in [0, 1] {
        painter.line(plan.approach.path.iter().map(|pose| ends(pose)[side]), (1.5, colour));
    }
    let ghost = Ghost::standing(&landed, landed.placement.pose, landed.formation.files);
    ghost::draw(painter, &ghost, colour, "");
    let differs =
        |it: &&Approach| it.end().at.vector().distance(plan.approach.end().at.vector()) > 0.3;
    if let Some(barely) = preview.barely.as_ref().filter(differs) {
        let tray = landed.footprint_at(barely.end(), landed.formation.files);
        painter.dashed_outline(&tray, (1.5, colour));
        let text = format!("Under {}, it ends nearer the dashes", plan.needed_in_full());
        painter.tag_at(tray.centre(), text, colour);
    }
}

/// `plans` are those that are known.
pub fn declared(painter: &TablePainter, table: &Table, moving: Option<Id>, plans: &[Plan]) {
    for charge in table.status.charges.iter().filter(|charge| Some(charge.unit) != moving) {
        let Some((unit, target)) = table.unit(charge.unit).zip(table.unit(charge.target)) else {
            continue;
        };
        let landed = plans.iter().find(|plan| plan.unit.id == unit.id).map(Plan::landed);
        let end =
            landed.as_ref().map_or(target.footprint().edge(charge.face).0, |it| it.placement.pose);
        let ink = theme::ink(unit.side);
        painter.arrow(unit.placement.pose.at.vector(), end.at.vector(), (2.5, ink));
        landed.into_iter().for_each(|it| painter.dashed_outline(&it.footprint(), (2.0, ink)));
    }
}
