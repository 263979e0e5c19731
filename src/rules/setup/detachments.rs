//! Detachments take the field with their regiments (SR-DETACHMENT).

use super::{
    Site,
    placing::{is_posted, posted_pose},
};
use crate::{
    geometry::{Pose, Shape, outwards},
    rules::{Condition, Deed, Legal, Play, Table, Unit, What, Whereabouts, ensure, rule},
};

/// The gap that is suggested between a regiment and a detachment, in inches.
pub(super) const ELBOW_ROOM: f64 = 1.0;

/// A detachment whose regiment has yet to be set down.
pub(in crate::rules) fn awaits_its_regiment(table: &Table, unit: &Unit) -> bool {
    table.regiment_of(unit).is_some_and(|it| it.placement.whereabouts == unit.placement.whereabouts)
}

/// Those that wait with a regiment, as it was, follow it to other whereabouts.
pub(in crate::rules) fn withdraw_detachments(play: &mut Play, regiment: &Unit, to: Whereabouts) {
    let from = regiment.placement.whereabouts;
    let with_it =
        play.table().detachments_of(regiment).filter(|it| it.placement.whereabouts == from);
    for unit in with_it.map(|it| it.id).collect::<Vec<_>>() {
        if to == Whereabouts::Scouting {
            play.set_condition(rule::SR_DETACHMENT, unit, Condition::RangedAhead(true));
        }
        play.emit(rule::SR_DETACHMENT, What::Withdrew { unit, to });
    }
}

/// The regiment that a unit must be set down beside.
pub(super) fn anchor<'a>(table: &Table<'a>, unit: &Unit, site: Site) -> Option<&'a Unit> {
    table.regiment_of(unit).filter(|it| it.is_on_table()).filter(|regiment| match site {
        Site::Zone | Site::Scouting => table.scenario.terms.opening.is_none(),
        // It has only now come on.
        Site::Edge { .. } => regiment.deeds.has(Deed::CannotMarch),
        Site::Near { .. }
        | Site::Beside { .. }
        | Site::Flow { .. }
        | Site::Leap { .. }
        | Site::Glamour => false,
    })
}

pub(super) fn check_beside(table: &Table, unit: &Unit, site: Site, tray: &Shape) -> Legal {
    let is_astray = anchor(table, unit, site).is_some_and(|regiment| !regiment.has_beside(tray));
    let is_excused = || pose_beside(table, unit, site).is_none();
    ensure(!is_astray || is_excused(), rule::SR_DETACHMENT, "It must be within 3\" of its regiment")
}

/// Its post, or a flank of its regiment, or else anywhere that is near enough.
pub(super) fn pose_beside(table: &Table, unit: &Unit, site: Site) -> Option<Pose> {
    let regiment = anchor(table, unit, site)?;
    let (ours, theirs) = (unit.size(), regiment.size());
    let ahead = if matches!(site, Site::Edge { .. }) { ours.y - theirs.y } else { 0.0 };
    let abreast = regiment.placement.pose.advanced(ahead);
    let flanks = [ELBOW_ROOM, 0.1, 2.0 * ELBOW_ROOM].into_iter().flat_map(|gap| {
        let aside = abreast.facing.right() * ((ours.x + theirs.x) / 2.0 + gap);
        [abreast.shifted(aside), abreast.shifted(-aside)]
    });
    let post = is_posted(table, unit).then(|| posted_pose(table, unit));
    let about = outwards(ours.length() + theirs.length() + 3.0, 0.5).map(|by| abreast.shifted(by));
    let around = table.surroundings(unit);
    post.into_iter().chain(flanks).chain(about).find(|&pose| {
        let tray = unit.footprint_at(pose, unit.formation.files);
        regiment.has_beside(&tray)
            && around.has_room(&tray)
            && site.check(table, unit, &tray).is_ok()
    })
}
