//! The free redress of Drilled troops before a move that they do not plot (SR-DRILLED).

use super::legs::MOST_REDRESS;
use crate::{
    content::Special,
    rules::{Action, ActionKind, Answer, Gait, Id, Leg, Play, Table, Topic, Unit, What, rule},
};

pub(super) fn redress(play: &mut Play, id: Id, before: Gait, answer: Option<Answer>) {
    // Before no move at all, it is an ability that allows it.
    let may = |unit: &Unit| {
        play.table().is_drilled(unit) || (before == Gait::Reform && unit.has_flanks())
    };
    let Some(unit) = play.unit(id).filter(may) else { return };
    match answer {
        None => offer(play, &unit, before),
        Some(Answer::Move { legs, .. }) => {
            let &[Leg::Redress(files)] = &legs[..] else { return };
            let (gait, path) = (Gait::Reform, vec![unit.placement.pose]);
            let play = &mut *play.begin(Action::new(ActionKind::Move, rule::SR_DRILLED).by(id));
            play.emit(rule::SR_DRILLED, What::Moved { unit: id, gait, path, files, distance: 0.0 });
        }
        Some(_) => {}
    }
}

impl Table<'_> {
    /// It may redress for nothing before it moves.
    pub fn is_drilled(&self, unit: &Unit) -> bool {
        unit.has_flanks()
            && !(unit.conditions.fleeing || unit.conditions.stupefied || self.is_pinned(unit))
            && unit.deeds.strays.is_none()
            && self.has(unit, Special::Drilled)
    }
}

/// A column cannot charge, so its usual answer then is the narrowest front that can.
fn offer(play: &mut Play, unit: &Unit, before: Gait) {
    let table = play.table();
    let charges = table.status.is_charging(unit.id);
    let fronts = fronts(&table, unit).into_iter();
    let fronts = fronts.filter(|&files| !(charges && unit.with_files(files).is_column()));
    let mut options: Vec<_> = fronts
        .map(|files| Answer::Move { unit: unit.id, legs: vec![Leg::Redress(files)] })
        .collect();
    if !(charges && unit.is_column()) {
        options.insert(0, Answer::Done);
    } else if !unit.conditions.must_charge {
        options.push(Answer::Done);
    }
    let moves = match before {
        Gait::GiveGround => "give ground",
        Gait::FollowUp => "follow up",
        Gait::Pursue => "pursue",
        Gait::Reform => "meet the charge",
        _ => "charge",
    };
    let question = format!("redress the ranks of {} before they {moves}?", unit.name);
    play.offer(unit, (Topic::Redress, rule::SR_DRILLED), question, options);
}

/// The other frontages that it has room for.
fn fronts(table: &Table, unit: &Unit) -> Vec<u16> {
    let around = table.surroundings(unit);
    let near = |id| table.unit(id).is_some_and(|it| it.footprint().within(1.0, &unit.footprint()));
    let others = around.clone().without(near);
    let fits = |&files: &u16| {
        let tray = unit.footprint_at(unit.placement.pose, files);
        (1..=MOST_REDRESS).contains(&files.abs_diff(unit.frontage()))
            && around.is_clear(&tray)
            && others.crowder(&tray).is_none()
    };
    (unit.company.guests.len().max(1) as u16..=unit.slots()).filter(fits).collect()
}
