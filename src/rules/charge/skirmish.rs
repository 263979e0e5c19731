//! Skirmishers rank up to fight, and spread out again afterwards (FORM-SKIRMISH-FIGHT).

use crate::{
    geometry::{Pose, Vector, outwards},
    rules::{Gait, Play, Unit, What, rule},
};

pub(super) fn rank_up(play: &mut Play, unit: &Unit) -> Unit {
    let ranked = unit.ranked_up();
    if ranked.closed_up != unit.closed_up {
        play.emit(
            rule::FORM_SKIRMISH_FIGHT,
            What::Formed { unit: unit.id, formation: unit.formation, closed_up: true },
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
    if let Some(pose) =
        poses.into_iter().find(|&pose| around.is_clear(&ranked.footprint_at(pose, unit.files)))
    {
        rank_up(play, unit);
        shuffle(play, unit, pose);
    }
}

/// Those with no room to spread out stay in their ranks for another turn.
pub(in crate::rules) fn disperse(mut play: Play) {
    for id in play.table().ids(|unit| unit.closed_up && !unit.is_engaged()) {
        let Some(unit) = play.unit(id) else { continue };
        let (around, spread) =
            (play.table().surroundings(&unit), Unit { closed_up: false, ..unit.clone() });
        let mut poses = outwards(1.5, 0.25).map(|by| unit.pose.shifted(by));
        let Some(pose) = poses.find(|&pose| {
            unit.lodging.is_some() || around.has_room(&spread.footprint_at(pose, unit.files))
        }) else {
            continue;
        };
        play.emit(
            rule::FORM_SKIRMISH_FIGHT,
            What::Formed { unit: id, formation: unit.formation, closed_up: false },
        );
        shuffle(&mut play, &unit, pose);
    }
}

fn shuffle(play: &mut Play, unit: &Unit, to: Pose) {
    if to != unit.pose {
        let moved = What::Moved {
            unit: unit.id,
            gait: Gait::CloseUp,
            path: vec![unit.pose, to],
            files: unit.files,
            distance: 0.0,
        };
        play.emit(rule::FORM_SKIRMISH_FIGHT, moved);
    }
}
