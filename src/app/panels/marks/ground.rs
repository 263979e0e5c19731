//! The ground: where a unit may be set down, what lies under the pointer, and the ruler.

use bevy_egui::egui::Align2;

use super::{
    TablePainter,
    theme::{self, BAD, GOOD, PARCHMENT},
};
use crate::{
    app::input::{InputState, Rulers},
    content::{Going, HouseRule, Side, TerrainKind, Veil},
    geometry::{Face, Facing, Shape},
    rules::{
        Patch, Table, Unit,
        setup::{self, Site},
    },
};

pub fn zones(painter: &TablePainter, table: &Table) {
    for side in Side::PLAYERS {
        let zone = setup::zone_shape(table, side);
        let [left, right, ..] = zone.corners();
        painter.fill(&zone, theme::colour(side).gamma_multiply(0.1));
        painter.dashes([left, right], (2.0, theme::ink(side)));
        painter.tag_at(left.lerp(right, 0.06), table.status.zone(side), theme::ink(side));
    }
}

/// Green where a unit may be set down, and red where it would be too near an enemy.
pub fn site(painter: &TablePainter, table: &Table, site: Site, unit: &Unit) {
    let bounds = table.bounds();
    let allowed: Vec<_> = match site {
        Site::Zone => return,
        Site::Scouting => Vec::new(),
        Site::Edge { .. } => Face::ALL
            .map(|face| bounds.edge(face))
            .map(|(edge, length)| Shape::behind(edge, length, unit.size().y))
            .into(),
        Site::Near { of, within } | Site::Beside { of, within, .. } => {
            Vec::from_iter(setup::rift(table, of).map(|rift| rift.grown(within)))
        }
        Site::Leap { within, .. } => vec![unit.footprint().grown(within)],
        Site::Glamour => vec![unit.footprint()],
        Site::Flow { between: Some(kind), .. } => table.shapes_of(kind),
        Site::Flow { within, .. } => flood(table, unit, within),
    };
    let (clear, enemies) = (site.clearance().max(1.0), table.enemies_of(unit.side));
    let enemies = enemies.map(|enemy| enemy.footprint().grown(clear));
    let barred: Vec<_> = enemies
        .filter(|it| allowed.is_empty() || allowed.iter().any(|ground| ground.touches(it)))
        .collect();
    painter.region(&allowed, &bounds, GOOD);
    // A small patch of green is easily lost on grass, under a rift.
    if matches!(site, Site::Near { .. }) {
        allowed.iter().for_each(|ground| painter.fill(ground, GOOD.gamma_multiply(0.35)));
        painter.rim(&allowed, &bounds, (3.5, GOOD));
    }
    painter.region(&barred, &bounds, BAD);
}

/// Where a unit can flow to, over land and along the waters that it can reach.
fn flood(table: &Table, unit: &Unit, within: f64) -> Vec<Shape> {
    let banks = table.waters().filter_map(|water| {
        let reaches = table.waters().filter(|other| other.name == water.name);
        let left = within
            - reaches
                .map(|it| it.shape().gap_to(unit.centre()).max(0.0))
                .fold(f64::INFINITY, f64::min);
        (left > 0.0).then(|| water.shape().grown(left))
    });
    banks.chain([Shape::disc(unit.centre(), within * 2.0)]).collect()
}

pub fn rulers(painter: &TablePainter, rulers: &Rulers) {
    for &[from, to] in rulers.held.iter().chain(&rulers.lying) {
        let (length, way) = (from.distance(to), Facing::along(to - from));
        painter.line([from, to], (2.0, PARCHMENT));
        for inch in
            (0..=length.min(200.0) as u32).map(|inch| from + way.forward() * f64::from(inch))
        {
            painter.line([inch - way.right() * 0.25, inch + way.right() * 0.25], (1.0, PARCHMENT));
        }
        painter.tag_at(to + way.forward() * 2.0, format!("{length:.1}\""), PARCHMENT);
    }
    for &marker in &rulers.markers {
        painter.outline(&Shape::disc(marker, 1.0), (2.0, theme::BRASS));
        painter.handle(marker, theme::BRASS);
    }
}

/// Names the terrain under the pointer.
pub fn terrain(painter: &TablePainter, table: &Table, input: &InputState) {
    let spot = input.pointed.filter(|_| input.hovered.is_none() && !input.is_holding());
    if let Some(patch) =
        spot.and_then(|spot| table.patches().filter(|patch| patch.shape.gap_to(spot) < 0.2).last())
    {
        painter.outline(&patch.shape, (1.5, PARCHMENT));
        let text = format!("{}\n{}", patch.name, nature(table, &patch).join(", "));
        painter.tag(
            painter.bounds(&patch.shape).center_bottom(),
            Align2::CENTER_TOP,
            text,
            PARCHMENT,
        );
    }
}

fn nature(table: &Table, patch: &Patch) -> Vec<&'static str> {
    let is = |kind| patch.kind == Some(kind);
    let garrisons = table.scenario.plays(HouseRule::Garrisons)
        && patch.kind.is_some_and(TerrainKind::is_building);
    let going = match patch.going {
        Going::Open => "open ground",
        Going::Difficult => "difficult",
        Going::Dangerous => "dangerous",
        Going::Impassable => "impassable",
    };
    let traits = [
        (true, going),
        (patch.veil != Veil::Clear, "blocks sight"),
        (is(TerrainKind::Wood) || patch.is_low_obstacle(), "gives cover"),
        (patch.is_low_obstacle(), "can be defended"),
        (is(TerrainKind::Hill), "troops on it see over others, and shoot in an extra rank"),
        (garrisons, "infantry can garrison it"),
    ];
    traits.into_iter().filter_map(|(has, name)| has.then_some(name)).collect()
}
