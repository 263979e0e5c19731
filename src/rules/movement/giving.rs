//! Giving ground (FLEE-GIVE).

use std::collections::BTreeSet;

use super::{flight::part_from_enemies, hazards::travel};
use crate::{
    geometry::{Shape, TOLERANCE, Vector, farthest},
    rules::{Fate, Gait, Play, Table, Unit, rule, settle::destroy},
};

const GROUND_GIVEN: f64 = 2.0;

/// `away` is the way that it goes if it is not fighting.
pub(super) fn give_ground(play: &mut Play, unit: &Unit, away: Vector) {
    let (table, tray) = (play.table(), unit.footprint());
    if unit.conditions.stupefied {
        return play.tell(rule::SR_STUPIDITY, unit.id, "is in a stupor, and stays where it is");
    }
    let enemies = unit.engagement.contacts.iter().filter_map(|contact| table.unit(contact.enemy));
    let enemies: Vec<_> = enemies.map(Unit::footprint).collect();
    let way = if enemies.is_empty() { away } else { way_out(&tray, &enemies) };
    let by = way * room_to_give(&table, unit, way);
    if by.length() < 10.0 * TOLERANCE || enemies.iter().any(|it| it.touches(&tray.shifted(by))) {
        return play.tell(rule::FLEE_GIVE, unit.id, "cannot give ground, and stays where it is");
    }
    let is_off = !table.bounds().contains(&tray.shifted(by));
    let path = vec![unit.placement.pose, unit.placement.pose.shifted(by)];
    travel(play, unit, (rule::FLEE_GIVE, Gait::GiveGround), path, by.length());
    play.note(unit.id, |deeds| deeds.round.gave_ground = Some(by.into()));
    part_from_enemies(play, unit.id, |_, _| true);
    if is_off {
        destroy(play, unit.id, rule::FLEE_GIVE, Fate::FledTheField);
    }
}

/// Away from every enemy at once. Between two on opposite sides there is no such way.
fn way_out(tray: &Shape, enemies: &[Shape]) -> Vector {
    let faces: BTreeSet<_> = enemies.iter().map(|enemy| tray.side_towards(enemy)).collect();
    let pushes: Vector = if faces.len() > 1 {
        faces.into_iter().map(|face| -tray.edge(face).0.facing.forward()).sum()
    } else {
        enemies.iter().map(|enemy| (tray.centre() - enemy.centre()).normalize_or_zero()).sum()
    };
    if pushes.length() < TOLERANCE { Vector::ZERO } else { pushes.normalize() }
}

fn room_to_give(table: &Table, unit: &Unit, way: Vector) -> f64 {
    let (around, tray) = (table.surroundings(unit), unit.footprint());
    // Enemies that are within an inch already do not pin it.
    let near = |id| table.unit(id).is_some_and(|other| other.footprint().within(1.0, &tray));
    let others = around.clone().without(near);
    let fresh_ground = || around.rough.iter().filter(|patch| !patch.shape.overlaps(&tray));
    let is_free = |distance: f64| {
        let moved =
            unit.footprint_at(unit.placement.pose.shifted(way * distance), unit.formation.files);
        around.blocker(&moved).is_none()
            && others.crowder(&moved).is_none()
            && fresh_ground().all(|patch| !patch.shape.overlaps(&moved))
    };
    let open = |limit: f64| (1..=8).all(|eighth| is_free(limit * f64::from(eighth) / 8.0));
    let distance = farthest(GROUND_GIVEN, open);
    // Along a grazing line, a shorter move is not always a clearer one.
    let shorter = distance - 2.0 * TOLERANCE;
    if distance < GROUND_GIVEN && is_free(shorter) { shorter } else { distance }
}
