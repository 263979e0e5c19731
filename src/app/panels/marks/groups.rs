//! The ghosts of a line, or of a whole army that is being drawn up.

use bevy_egui::egui::Align2;

use super::{
    TablePainter, ghost, obstacle,
    theme::{self, BAD, PARCHMENT},
};
use crate::{
    app::input::{Arrangement, Ghost, InputState},
    rules::Battle,
};

pub fn draw(painter: &TablePainter, battle: &Battle, input: &InputState) {
    if let Some(arrangement) = &input.arrangement {
        army(painter, battle, arrangement, input);
    }
    let (table, Some(line)) = (battle.table(), &input.line) else { return };
    for (unit, route) in
        line.moves.iter().filter_map(|(id, _, route)| Some((table.unit(*id)?, route)))
    {
        let ghost =
            Ghost { route: Some(route.clone()), ..Ghost::standing(unit, route.end(), route.files) };
        ghost::draw(painter, &ghost, PARCHMENT, "");
    }
    line.held_by.iter().for_each(|(_, why)| obstacle(painter, why));
}

fn army(painter: &TablePainter, battle: &Battle, arrangement: &Arrangement, input: &InputState) {
    let (table, faults) = (arrangement.table(battle), arrangement.faults(battle));
    let units: Vec<_> = arrangement.bodies().into_iter().filter_map(|id| table.unit(id)).collect();
    for unit in &units {
        let is_amiss = faults.iter().any(|(id, _)| *id == unit.id);
        let ghost = Ghost::standing(unit, unit.placement.pose, unit.formation.files);
        ghost::draw(painter, &ghost, if is_amiss { BAD } else { theme::ink(unit.side) }, "");
        if is_amiss {
            painter.dashed_outline(&unit.footprint().grown(0.6), (3.0, BAD));
            painter.tag_at(unit.centre(), theme::icon::PROHIBIT, BAD);
        }
        if input.group.contains(&unit.id) {
            painter.outline(&unit.footprint().grown(0.3), (2.5, PARCHMENT));
        }
    }
    for unit in units {
        let at = painter.bounds(&unit.footprint()).center_bottom() + [0.0, 2.0].into();
        painter.name(at, Align2::CENTER_TOP, &unit.name, PARCHMENT);
    }
    faults.iter().for_each(|(_, why)| obstacle(painter, why));
}
