//! Units squared to the table's edges (MISCAST-42).

use super::Origin;
use crate::{
    geometry::{Pose, Vector, outwards},
    rules::{Condition, Gait, Id, Play, Table, Unit, What, combat},
};

/// How far units shift to find room once they have turned.
const WIDEST_SHIFT: f64 = 3.0;

pub(super) fn square(play: &mut Play, origin: &Origin, reach: f64) -> Option<()> {
    let (base, table) = (origin.wizard(play)?.footprint(), play.table());
    let near = table.bodies().filter(|unit| unit.footprint().within(reach, &base));
    let (near, melees): (Vec<_>, _) = (near.cloned().collect(), combat::melees(&table));
    let mut squared: Vec<Id> = Vec::new();
    for unit in &near {
        for id in unit.party() {
            play.set_condition(origin.rule(), id, Condition::RollsAverage(true));
        }
        if !squared.contains(&unit.id) {
            let melee = melees.iter().find(|melee| melee.contains(&unit.id));
            let group = melee.cloned().unwrap_or(vec![unit.id]);
            let turn = 45.0 - (unit.placement.pose.facing.in_degrees() + 45.0).rem_euclid(90.0);
            for (unit, pose) in turned(&play.table(), &group, turn).unwrap_or_default() {
                let (path, gait, files) =
                    (vec![unit.placement.pose, pose], Gait::Pushed, unit.formation.files);
                let moved = What::Moved { unit: unit.id, gait, path, files, distance: 0.0 };
                play.emit(origin.rule(), moved);
            }
            squared.extend(group);
        }
        play.tell(origin.rule(), unit.id, "its next roll will be the average");
    }
    Some(())
}

/// Where some units stand once they have turned as one, if they have room to.
fn turned(table: &Table, group: &[Id], turn: f64) -> Option<Vec<(Unit, Pose)>> {
    let units: Vec<_> = group.iter().filter_map(|&id| table.unit(id)).collect();
    let is_fixed =
        |it: &&Unit| it.placement.lodging.is_some() || it.conditions.perched || table.is_pinned(it);
    if turn == 0.0 || units.iter().any(is_fixed) {
        return None;
    }
    let pivot = units.iter().map(|unit| unit.centre()).sum::<Vector>() / units.len() as f64;
    let stances = units.into_iter().map(|unit| {
        let around = table.surroundings(unit).without(|id| group.contains(&id));
        (unit, unit.placement.pose.pivoted(unit.placement.pose.offset_of(pivot), turn), around)
    });
    let stances: Vec<_> = stances.collect();
    let by = outwards(WIDEST_SHIFT, 0.1).find(|&by| {
        stances.iter().all(|(unit, pose, around)| {
            around.has_room(&unit.footprint_at(pose.shifted(by), unit.formation.files))
        })
    })?;
    Some(stances.into_iter().map(|(unit, pose, _)| (unit.clone(), pose.shifted(by))).collect())
}
