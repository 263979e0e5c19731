//! Who is engaged with whom. Engagement is recorded, so that rounding cannot part two units.

use crate::{
    content::RuleId,
    geometry::Face,
    rules::{Gait, Id, Play, Table, Unit, What, rule},
};

/// The units of each melee, in the order of their ids.
pub fn melees(table: &Table) -> Vec<Vec<Id>> {
    let mut melees: Vec<Vec<Id>> = Vec::new();
    for unit in table.bodies().filter(|unit| unit.is_engaged()) {
        let mut melee: Vec<_> =
            unit.engagement.contacts.iter().map(|contact| contact.enemy).chain([unit.id]).collect();
        let linked = melees.extract_if(.., |other| other.iter().any(|id| melee.contains(id)));
        melee.extend(linked.flatten().collect::<Vec<_>>());
        melee.sort();
        melee.dedup();
        melees.push(melee);
    }
    melees.sort();
    melees
}

/// Records that a unit's side `with` is against an enemy's `face`, unless they are engaged already.
pub(in crate::rules) fn engage(
    play: &mut Play,
    unit: Id,
    enemy: Id,
    (with, face): (Face, Face),
    rule: RuleId,
) {
    let Some((ours, _)) = play.unit(unit).zip(play.unit(enemy)) else { return };
    if ours.engagement.contacts.iter().all(|contact| contact.enemy != enemy) {
        play.emit(rule, What::Engaged { unit, enemy, face, with });
    }
}

pub(in crate::rules) fn engage_all_touched(play: &mut Play, id: Id, rule: &RuleId) {
    let Some(unit) = play.unit(id) else { return };
    let side = |unit: &Unit, other: &Unit| {
        if unit.has_flanks() {
            unit.footprint().side_towards(&other.footprint())
        } else {
            Face::Front
        }
    };
    let table = play.table();
    let steady = table.enemies_of(unit.side).filter(|enemy| !enemy.conditions.fleeing);
    let touched = steady.filter(|enemy| enemy.footprint().touches(&unit.footprint()));
    let sides = touched.map(|enemy| (enemy.id, (side(&unit, enemy), side(enemy, &unit))));
    for (enemy, faces) in sides.collect::<Vec<_>>() {
        engage(play, id, enemy, faces, rule.clone());
    }
}

/// Casualties shrink trays. One of the two units steps up; if neither can, they part.
pub(super) fn close_gaps(play: &mut Play) {
    let table = play.table();
    let pairs = table
        .bodies()
        .flat_map(|unit| unit.engagement.contacts.iter().map(|contact| (unit.id, contact.enemy)));
    for (id, enemy) in pairs.filter(|(id, enemy)| id < enemy).collect::<Vec<_>>() {
        let Some((ours, theirs)) = play.unit(id).zip(play.unit(enemy)) else { continue };
        let closed =
            ours.footprint().within(play.table().fighting_gap(&ours, &theirs), &theirs.footprint())
                || step_up(play, &ours, &theirs)
                || step_up(play, &theirs, &ours);
        if !closed {
            play.emit(rule::COMBAT_WHO, What::Disengaged { unit: id, enemy });
        }
    }
}

fn step_up(play: &mut Play, unit: &Unit, enemy: &Unit) -> bool {
    let (here, there) = unit.footprint().nearest_spots(&enemy.footprint());
    let pose = unit.placement.pose.shifted(there - here);
    let fits = unit.engagement.contacts.len() == 1
        && unit.placement.lodging.is_none()
        && play.table().surroundings(unit).is_clear(&unit.footprint_at(pose, unit.formation.files));
    if fits {
        let (path, distance) = (vec![unit.placement.pose, pose], here.distance(there));
        let (unit, files, gait) = (unit.id, unit.formation.files, Gait::CloseUp);
        play.emit(rule::COMBAT_WHO, What::Moved { unit, gait, path, files, distance });
    }
    fits
}
