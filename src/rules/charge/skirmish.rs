//! Skirmishers rank up to fight, and spread out again afterwards (FORM-SKIRMISH-FIGHT).

use crate::{
    geometry::{Pose, Vector, outwards},
    rules::{Gait, Play, Unit, What, rule},
};

pub(super) fn rank_up(play: &mut Play, unit: &Unit) -> Unit {
    let ranked = unit.ranked_up();
    if ranked.formation.closed_up != unit.formation.closed_up {
        play.emit(
            rule::FORM_SKIRMISH_FIGHT,
            What::Formed { unit: unit.id, formation: unit.formation.kind, closed_up: true },
        );
    }
    ranked
}

/// Charged skirmishers square up to the charger's front, where there is room.
pub(super) fn turn_to_meet(play: &mut Play, unit: &Unit, front: Pose, width: f64) {
    let (around, ranked) = (play.table().surroundings(unit), unit.ranked_up());
    let across = front.offset_of(unit.centre()).x.clamp(-width / 2.0, width / 2.0);
    let poses = [1.0, 0.5, 0.0]
        .map(|share| Pose::new(front.spot(Vector::X * across * share), front.facing.turned(180.0)));
    if let Some(pose) = poses
        .into_iter()
        .find(|&pose| around.is_clear(&ranked.footprint_at(pose, unit.formation.files)))
    {
        rank_up(play, unit);
        shuffle(play, unit, pose);
    }
}

/// Those with no room to spread out stay in their ranks for another turn.
pub(in crate::rules) fn disperse(mut play: Play) {
    for id in play.table().ids(|unit| unit.formation.closed_up && !unit.is_engaged()) {
        let Some(unit) = play.unit(id) else { continue };
        let (around, spread) =
            (play.table().surroundings(&unit), unit.with(|it| it.formation.closed_up = false));
        let mut poses = outwards(1.5, 0.25).map(|by| unit.placement.pose.shifted(by));
        let Some(pose) = poses.find(|&pose| {
            unit.placement.lodging.is_some()
                || around.has_room(&spread.footprint_at(pose, unit.formation.files))
        }) else {
            continue;
        };
        play.emit(
            rule::FORM_SKIRMISH_FIGHT,
            What::Formed { unit: id, formation: unit.formation.kind, closed_up: false },
        );
        shuffle(&mut play, &unit, pose);
    }
}

fn shuffle(play: &mut Play, unit: &Unit, to: Pose) {
    if to != unit.placement.pose {
        let moved = What::Moved {
            unit: unit.id,
            gait: Gait::CloseUp,
            path: vec![unit.placement.pose, to],
            files: unit.formation.files,
            distance: 0.0,
        };
        play.emit(rule::FORM_SKIRMISH_FIGHT, moved);
    }
}
