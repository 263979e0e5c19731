//! Where a whole unit is part of the way through an event: it slides, flies or is lifted.

use bevy::prelude::*;

use super::{Footprint, Underfoot, UnitLayout};
use crate::{
    app::{
        scene::{Ground, ground::level},
        stage::{Beat, Stage, spectacle::instance::of_conjuring},
    },
    content::Side,
    geometry::{Pose, Shape},
    rules::{Fate, Gait, Table, Unit, What},
};

pub(super) fn carry(
    stage: Res<Stage>,
    ground: Res<Ground>,
    mut regiments: Query<(Ref<UnitLayout>, &mut Footprint, &mut Underfoot, &mut Transform)>,
) {
    let table = stage.table();
    for (layout, mut footprint, mut underfoot, mut place) in &mut regiments {
        if !stage.is_changed() && !layout.is_added() {
            continue;
        }
        let Some(unit) = table.any_unit(layout.id) else { continue };
        let moving = stage.beat.as_ref().and_then(|beat| under_way(&table, &ground, unit, beat));
        let (shape, pose) =
            moving.unwrap_or_else(|| (unit.footprint(), standing(&ground, &unit.footprint())));
        (footprint.0, underfoot.0) = (shape, ground.rest(&shape).translation.y);
        place.set_if_neq(pose);
    }
}

/// On the ground, or on top of what it could not otherwise share the ground with.
pub fn standing(ground: &Ground, footprint: &Shape) -> Transform {
    if ground.perch(footprint.centre()) > 0.0 {
        Transform::from_translation(ground.footing(footprint.centre()))
            .looking_to(level(footprint.forward()), Vec3::Y)
    } else {
        ground.rest(footprint)
    }
}

fn under_way(
    table: &Table,
    ground: &Ground,
    unit: &Unit,
    beat: &Beat,
) -> Option<(Shape, Transform)> {
    let (time, here) = (beat.progress(), unit.footprint());
    let lifted = |share: f32| {
        let mut place = standing(ground, &here);
        place.translation.y += share * share * 5.0;
        Some((here, place.with_scale(Vec3::splat(((1.0 - share) * 4.0).clamp(0.01, 1.0)))))
    };
    match &beat.event.what {
        What::Moved { unit: id, path, gait, .. } if *id == unit.id && beat.before.is_none() => {
            let ease = if *gait == Gait::Charge {
                EaseFunction::QuadraticIn
            } else {
                EaseFunction::SmoothStep
            };
            let share = if *gait == Gait::Blink { time.round() } else { ease.sample_clamped(time) };
            let [start, end] = [path.first()?, path.last()?]
                .map(|&pose| unit.footprint_at(pose, unit.formation.files));
            let shape = along(unit, path, share).unwrap_or(end);
            let mut place = ground.rest(&shape);
            let span = start.centre().distance(end.centre()) as f32;
            let is_airborne = match gait {
                Gait::Placed => true,
                Gait::Blink | Gait::CloseUp | Gait::Reform | Gait::Pushed => false,
                _ => table.flies(unit) && !gait.is_on_foot(),
            };
            place.translation.y +=
                ground.perch(start.centre()).lerp(ground.perch(end.centre()), share);
            if is_airborne {
                place.translation.y += (1.0 - (share * 2.0 - 1.0).powi(4)) * (span * 0.45).min(4.5);
            }
            if *gait == Gait::Blink {
                let width = ((time - 0.5).abs() * 5.0 - 0.5).clamp(0.01, 1.0);
                place.scale = Vec3::new(width, 2.0 - width, width);
            }
            Some((shape, place))
        }
        What::Deployed { unit: id, .. }
            if *id == unit.id
                && unit.army != Side::Neutral
                && unit.image_of.is_none()
                && of_conjuring(table, &beat.event).is_none() =>
        {
            lifted(1.0 - time)
        }
        What::LeftTheTable { unit: id }
        | What::Withdrew { unit: id, .. }
        | What::Destroyed { unit: id, fate: Fate::FledTheField | Fate::Removed }
            if *id == unit.id =>
        {
            lifted(time)
        }
        _ => None,
    }
}

/// A unit's footprint a share of the way along a path.
fn along(unit: &Unit, path: &[Pose], share: f32) -> Option<Shape> {
    let centre = |pose: Pose| unit.footprint_at(pose, unit.formation.files).centre();
    let length = |leg: &[Pose]| {
        centre(leg[0]).distance(centre(leg[1])) + leg[0].facing.turn_to(leg[1].facing).abs() / 45.0
    };
    let mut left = path.windows(2).map(length).sum::<f64>() * f64::from(share);
    let (leg, share) = path.windows(2).find_map(|leg| {
        left -= length(leg);
        (left < 0.0).then(|| (leg, 1.0 + left / length(leg)))
    })?;
    let facing = leg[0].facing.turned(leg[0].facing.turn_to(leg[1].facing) * share);
    Some(Shape::rounded(
        Pose::new(centre(leg[0]).lerp(centre(leg[1]), share), facing),
        unit.size(),
        0.0,
    ))
}
