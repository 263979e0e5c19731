//! A unit's arcs, charge reach, ranges and sight.

use bevy_egui::egui::Color32;

use super::{
    MARCHING, TablePainter,
    theme::{BRASS, PARCHMENT, icon},
};
use crate::{
    content::Engine,
    geometry::Vector,
    rules::{Table, Unit},
};

pub fn draw(painter: &TablePainter, table: &Table, unit: &Unit) {
    let (tray, facing, body) = (unit.footprint(), unit.placement.pose.facing, table.body(unit));
    let charge = (!body.is_war_machine())
        .then(|| (table.charge_reach(body), "Longest charge", MARCHING, !body.has_flanks()));
    let missile = unit.profile.missiles().flat_map(|weapon| {
        let nearer = match weapon.engine {
            Some(Engine::Stone(_)) => Some((weapon.least_range, "Least range")),
            Some(Engine::Ball | Engine::Column) => None,
            _ => Some((weapon.range / 2.0, "Short range")),
        };
        nearer.into_iter().chain([(weapon.range, "Range")])
    });
    let office = table.party(unit).filter(|it| it.general || it.battle_standard);
    let rings: Vec<_> = charge
        .into_iter()
        .chain(missile.map(|(inches, name)| (inches, name, PARCHMENT, unit.sees_all_round())))
        .collect();
    for &(inches, name, colour, all_round) in &rings {
        fan(painter, unit, inches, all_round, colour);
        painter.tag_at(
            unit.placement.pose.advanced(inches).at.vector(),
            format!("{name} {inches}\""),
            colour,
        );
    }
    for leader in office {
        let inches = table.command_range(leader);
        painter.outline(&leader.footprint().grown(inches), (1.0, BRASS));
        painter.tag_at(
            leader.centre() + facing.right() * inches,
            format!("Command {inches}\""),
            BRASS,
        );
    }
    let longest = rings.iter().fold(5.0, |longest, ring| ring.0.max(longest));
    for (corner, turn) in
        tray.corners().into_iter().zip([-45.0, 45.0, 135.0, 225.0]).filter(|_| unit.has_flanks())
    {
        let length = if turn < 90.0 { longest } else { 5.0 };
        painter.line(
            [corner, corner + facing.turned(turn).forward() * length],
            (1.5, PARCHMENT.gamma_multiply(0.7)),
        );
    }
    for enemy in table.enemies_of(unit.side).filter(|enemy| table.check_sees(unit, enemy).is_ok()) {
        painter.tag_at(
            enemy.centre(),
            format!("{} {:.1}\"", icon::EYE, tray.gap(&enemy.footprint()).max(0.0)),
            PARCHMENT,
        );
    }
}

/// The edge of what lies within a distance, in the vision arc or all round.
fn fan(painter: &TablePainter, unit: &Unit, inches: f64, all_round: bool, colour: Color32) {
    let [left, right, ..] = unit.footprint().corners();
    let arc = |corner: Vector, step: i32| {
        corner + unit.placement.pose.facing.turned(f64::from(step) * 5.0).forward() * inches
    };
    let edge: Vec<_> = match all_round {
        true => unit.footprint().grown(inches).outline(18),
        false => (-9..=0)
            .map(|step| arc(left, step))
            .chain((0..=9).map(|step| arc(right, step)))
            .collect(),
    };
    let closing = edge.first().copied().filter(|_| all_round);
    painter.dashes(edge.into_iter().chain(closing), (1.5, colour));
}
