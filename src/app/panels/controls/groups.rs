//! The controls for several units at once.

use bevy_egui::egui::Ui;

use super::theme::{self, icon};
use crate::{
    app::input::{InputState, Nudge},
    content::words::{count, listed},
    odds,
    rules::{
        Battle, Gait,
        movement::{Mover, Pace},
    },
};

pub fn show(ui: &mut Ui, battle: &Battle, input: &mut InputState) {
    if theme::button(ui, "Select all").on_hover_text("Ctrl+A").clicked() {
        select_all(battle, input);
    }
    if input.group.is_empty() {
        return;
    }
    ui.label(count(input.group.len() as u16, "unit"));
    for (label, pace) in [("Advance", Pace::Walk), ("March", Pace::Free)] {
        if input.arrangement.is_none() && theme::button(ui, label).clicked() {
            input.advance_the_line(battle, pace);
        }
    }
    let wheels = [
        (icon::ARROW_BEND_UP_LEFT, "Wheel left", -5.0),
        (icon::ARROW_BEND_UP_RIGHT, "Wheel right", 5.0),
    ];
    for (icon, name, degrees) in wheels {
        if theme::tool(ui, false, icon, name).clicked() {
            input.nudge(battle, Nudge::Wheel(degrees));
        }
    }
    if input.arrangement.is_some() && input.group.len() == 1 {
        let by = theme::stepper(ui, "Files", ["One file fewer", "One file more"]);
        (by != 0).then(|| input.nudge(battle, Nudge::Files(by.into())));
    }
}

/// A war machine is seldom meant to move.
pub fn select_all(battle: &Battle, input: &mut InputState) {
    let is_deploying = input.arrangement.is_some();
    input.select_all(battle, |unit| is_deploying || !unit.is_war_machine());
}

/// What the drafted orders cost and risk, or what is wrong with them.
pub fn terms(battle: &Battle, input: &InputState) -> Option<Result<String, String>> {
    let table = battle.table();
    if let Some(arrangement) = &input.arrangement {
        let (unit, why) = arrangement.faults(battle).into_iter().next()?;
        return Some(Err(format!("{}: {}", table.name(unit), why.reason)));
    }
    let line = input.line.as_ref()?;
    let moves: Vec<_> =
        line.moves.iter().filter_map(|(id, _, route)| Some((table.unit(*id)?, route))).collect();
    let marching = moves.iter().filter(|(_, route)| route.marches);
    let tests = marching
        .clone()
        .filter(|(unit, _)| Mover::new(&table, unit, Pace::Free).march_test().is_some());
    let tests: Vec<_> = tests.map(|(unit, _)| unit.name.to_string()).collect();
    let falls: f64 = moves
        .iter()
        .map(|(unit, route)| odds::stumbles(&table, unit, Gait::Move, &route.path))
        .sum();
    let (degrees, marching) = (line.reached.degrees, marching.count());
    let parts = [
        Some(format!("{:.1}\"", line.reached.by.length())),
        (degrees != 0.0).then(|| format!("wheel {:.0}°", degrees.abs())),
        (marching > 0).then(|| format!("{marching} must march")),
        (!tests.is_empty()).then(|| format!("a march test for {}", listed(&tests))),
        (falls > 0.0).then(|| format!("dangerous ground: {falls:.1} wounds expected")),
    ];
    (!moves.is_empty()).then(|| Ok(parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")))
}
