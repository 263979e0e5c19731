//! Coming back after a pursuit off the table (MOVE-RESERVE).

use crate::{
    geometry::{Face, Pose},
    rules::{Deed, Id, Play, What, rule},
};

/// The unit enters at the free place nearest to where it left. With none, it waits a turn.
pub(super) fn bring_back(play: &mut Play, id: Id) {
    let table = play.table();
    let Some(unit) = table.any_unit(id).cloned() else { return };
    let (around, left_at) = (table.surroundings(&unit), unit.pose.at.vector());
    let edges = Face::ALL.map(|face| around.bounds.edge(face));
    let beyond = |edge: &Pose| edge.offset_of(left_at).y;
    let Some((edge, length)) =
        edges.into_iter().max_by(|a, b| beyond(&a.0).total_cmp(&beyond(&b.0)))
    else {
        return;
    };
    let inwards = Pose::new(edge.at, edge.facing.turned(180.0)).advanced(unit.size().y);
    let along = edge.offset_of(left_at).x;
    let steps = (0..(length * 2.0) as i32).flat_map(|step| [step, -step]);
    let mut poses =
        steps.map(|step| inwards.shifted(edge.facing.right() * (along + f64::from(step) / 2.0)));
    let Some(pose) = poses.find(|&pose| around.has_room(&unit.footprint_at(pose, unit.files)))
    else {
        return;
    };
    play.emit(rule::MOVE_RESERVE, What::Deployed { unit: id, pose, files: unit.files });
    play.mark(&unit, Deed::Moved);
    play.mark(&unit, Deed::CannotMarch);
}
