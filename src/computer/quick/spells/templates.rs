//! Where to send a template, and where to set down a unit that flows.

use super::{
    super::{best, worth},
    Appraisal, find,
};
use crate::{
    content::{Change, DiceExpr, Effect, Side},
    geometry::{Facing, Pose},
    rules::{
        Answer, Form, Id, Table, Unit,
        magic::{Passage, passage},
        setup::{Site, check_deploy, suggested_pose},
    },
};

/// Being struck counts for this many times as much as being right beside a hazard.
const A_STRIKE: f64 = 3.0;
/// A hazard threatens the units within this many inches.
const THREAT: f64 = 8.0;

fn stake(table: &Table, side: Side, unit: &Unit) -> f64 {
    worth(table, unit) * if unit.side == side { -1.0 } else { 1.0 }
}

/// The worth of the enemies close to a hazard, less that of the friends.
fn danger(table: &Table, side: Side, hazard: &Form) -> f64 {
    let closeness = |unit: &Unit| (1.0 - hazard.gap(&unit.footprint()).max(0.0) / THREAT).max(0.0);
    table.bodies().map(|unit| closeness(unit) * stake(table, side, unit)).sum()
}

/// The worth of moving a hazard one way, by an average roll.
pub(super) fn sweep(table: &Table, side: Side, form: &Form, way: Facing, inches: f64) -> f64 {
    let Passage { form, struck, leaves_the_table } = passage(table, form, way, inches, false);
    let struck = struck.into_iter().filter_map(|id| table.unit(id));
    let later = if leaves_the_table { 0.0 } else { danger(table, side, &form) };
    A_STRIKE * struck.map(|unit| stake(table, side, unit)).sum::<f64>() + later
}

pub(super) fn compass() -> impl Iterator<Item = Facing> {
    (0..8).map(|eighth| Facing::degrees(f64::from(eighth) * 45.0))
}

pub fn slide(table: &Table, side: Side, effect: Id, distance: DiceExpr) -> Option<Answer> {
    let form = &table.template(effect)?.form;
    let now = danger(table, side, form);
    best(
        compass()
            .map(|way| (sweep(table, side, form, way, distance.mean()) - now, Answer::Slide(way))),
    )
}

pub fn fly(table: &Table, effect: Id, most: f64) -> Option<Answer> {
    let changes = table.lasting(effect)?.changes.iter();
    let woken = changes.filter_map(|it| if let Change::On(_, all) = it { Some(all) } else { None });
    let strike = find(woken.flatten(), &|effect| {
        if let Effect::Fly { strike, .. } = effect { Some(strike) } else { None }
    })?;
    let (_, spot) = Appraisal::of_lasting(table, effect)?.best_flight(most, strike)?;
    Some(Answer::Fly(spot.into()))
}

/// A friend goes as near to the enemy as it may, and faces it. An enemy goes the other way, and
/// a character to safety.
pub fn flow(table: &Table, side: Side, id: Id, site: Site) -> Option<Answer> {
    let unit = table.unit(id)?;
    let within = match site {
        Site::Flow { within, between: None, .. } => within,
        Site::Leap { within, .. } if !unit.profile.character => within,
        _ => {
            let pose = suggested_pose(table, unit, site)?;
            return Some(Answer::Deploy { unit: id, pose, files: unit.formation.files });
        }
    };
    let towards = Table::nearest(unit, table.enemies_of(unit.side))?.centre() - unit.centre();
    let way = Facing::along(if unit.side == side { towards } else { -towards });
    let spots =
        (1..=within as u8).rev().map(|inches| unit.centre() + way.forward() * f64::from(inches));
    let mut poses = spots.map(|centre| Pose::new(centre, way).advanced(unit.size().y / 2.0));
    let pose =
        poses.find(|&pose| check_deploy(table, unit, site, pose, unit.formation.files).is_ok())?;
    Some(Answer::Deploy { unit: id, pose, files: unit.formation.files })
}
