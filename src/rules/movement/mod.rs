//! Compulsory and Remaining Moves, and the moves that other phases force.

mod flight;
mod hazards;
mod legs;
mod plan;
mod reserve;
mod route;

use bevy_ecs::prelude::*;
pub(super) use flight::run_distance;
pub(super) use hazards::travel;
pub use route::{Mover, Pace, Route};
use serde::{Deserialize, Serialize};

use super::{
    Answer, Ask, Deed, Gait, Id, Leg, Legal, Play, Retreat, Table, Unit, What, Whereabouts,
    agenda::Task,
    charge, ensure,
    magic::{self, Occasion},
    rule,
};
use crate::{
    content::{Haste, Purpose, RuleId, Special},
    geometry::Point,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Remaining,
    /// A free reform.
    Reform(Id),
    Again {
        unit: Id,
        haste: Haste,
    },
    Retreat {
        unit: Id,
        how: Retreat,
        from: Point,
    },
    Return(Id),
}

pub(super) fn begin_compulsory(mut play: Play) {
    let side = play.active();
    let fleeing: Vec<_> =
        play.table().bodies_of(side).filter(|it| it.fleeing).map(flee_on).collect();
    for step in fleeing {
        play.then(step);
    }
    let returning = |unit: &Unit| {
        unit.side == side && unit.whereabouts == Whereabouts::InReserve && unit.host.is_none()
    };
    for id in play.table().ids(returning) {
        play.then(Step::Return(id));
    }
}

pub(super) fn begin_remaining(mut play: Play) {
    play.then(Step::Remaining);
}

fn flee_on(unit: &Unit) -> Step {
    let from = (unit.centre() - unit.pose.facing.forward()).into();
    Step::Retreat { unit: unit.id, how: Retreat::Flee, from }
}

pub(super) fn resolve(In(task): Task<Step>, mut play: Play) {
    match task {
        (Step::Remaining, None) => offer_moves(&mut play),
        (Step::Remaining, Some(Answer::Done)) => {}
        (Step::Remaining, Some(answer)) => {
            match answer {
                Answer::Move { unit, legs } => drop(make_move(&mut play, unit, &legs, Pace::Free)),
                Answer::Cast(cast) => magic::attempt(&mut play, cast),
                _ => {}
            }
            play.then(Step::Remaining);
        }
        (Step::Reform(id), None) => {
            let Some(unit) = play.unit(id).filter(|it| !it.is_engaged() && !it.is_lone()) else {
                return;
            };
            let question = format!("{} may reform", unit.name);
            play.ask(unit.player, rule::MOVE_REFORM, question, Ask::Reform { unit: id });
        }
        (Step::Reform(_), Some(Answer::Move { unit, legs })) => {
            make_move(&mut play, unit, &legs, Pace::Reform);
        }
        (Step::Again { unit, haste }, None) => offer_again(&mut play, unit, haste),
        (Step::Again { haste, .. }, Some(Answer::Move { unit, legs })) => {
            if !make_move(&mut play, unit, &legs, haste.into()) {
                play.then(Step::Again { unit, haste });
            }
        }
        (Step::Again { .. }, Some(Answer::Charge { unit, target })) => {
            charge::at_once(&mut play, unit, target);
        }
        (Step::Reform(_) | Step::Again { .. }, Some(_)) => {}
        (Step::Retreat { unit, how, from }, _) => {
            flight::retreat(&mut play, unit, how, from.vector());
        }
        (Step::Return(id), _) => reserve::bring_back(&mut play, id),
    }
}

/// Whether a unit, or a character in it, still has its move in Remaining Moves.
pub fn check_may_move(table: &Table, unit: &Unit) -> Legal {
    let body = table.body(unit);
    ensure(!body.fleeing, rule::FLEE_MOVE, "It is fleeing")?;
    ensure(!body.is_engaged(), rule::MOVE_BASIC, "It is in combat")?;
    ensure(!body.temper.stupefied, rule::SR_STUPIDITY, "It is in a stupor")?;
    ensure(!body.deeds.has(Deed::DeclaredCharge), rule::MOVE_BASIC, "It declared a charge")?;
    ensure(!body.deeds.has(Deed::Halted), rule::MOVE_BASIC, "It has made its move")
}

/// Whether a character may be part of a unit at all (CHAR-JOIN).
pub fn check_company(table: &Table, character: &Unit, host: &Unit) -> Legal {
    ensure(character.profile.character, rule::CHAR_JOIN, "Only characters join units")?;
    ensure(!host.profile.character, rule::CHAR_JOIN, "Characters cannot join each other")?;
    ensure(!host.is_enemy_of(character), rule::CHAR_JOIN, "That unit is an enemy")?;
    let at_ease = !host.fleeing && !host.is_engaged();
    ensure(at_ease, rule::CHAR_JOIN, "That unit is fleeing or in combat")?;
    let in_front = (host.guests.len() as u16) < host.files;
    ensure(in_front, rule::CHAR_JOIN, "Its front rank has no room")?;
    let loners = table.has(character, Special::Loner) == table.has(host, Special::Loner);
    ensure(loners, rule::SR_LONER, "A Loner keeps apart")?;
    let flyers = table.flight(character).is_some() == table.flight(host).is_some();
    ensure(flyers, rule::SR_FLY, "Flyers keep to their own kind")
}

fn offer_moves(play: &mut Play) {
    let (table, side) = (play.table(), play.active());
    let units =
        table.ids(|it| it.side == side && it.is_on_table() && check_may_move(&table, it).is_ok());
    let wizards = magic::casters(&table, side, Occasion::Moves);
    play.ask(side, rule::MOVE_BASIC, "move your units", Ask::Move { units, wizards });
}

fn offer_again(play: &mut Play, id: Id, haste: Haste) {
    let Some(unit) = play.unit(id).filter(|unit| !unit.is_engaged()) else { return };
    if unit.fleeing {
        play.note(id, |deeds| deeds.phase.fled = false);
        return play.then(flee_on(&unit));
    }
    let how = if haste == Haste::Step { "must move or charge" } else { "may move again" };
    let question = format!("{} {how}", unit.name);
    play.ask(unit.player, rule::WIND_CONVEYANCE, question, Ask::MoveAgain { unit: id, haste });
}

/// Returns false if a march was refused, which leaves the unit its ordinary move.
fn make_move(play: &mut Play, id: Id, legs: &[Leg], pace: Pace) -> bool {
    let Some(unit) = play.unit(id) else { return true };
    let table = play.table();
    let mover = Mover::new(&table, &unit, pace);
    let Ok(route) = mover.route(legs) else { return true };
    let test = mover.march_test().filter(|_| route.marches);
    if route.marches {
        play.mark(&unit, Deed::Marched);
    }
    if let Some(nerve) = test
        && !nerve.test(play, &unit, rule::MOVE_SIGHTED, Purpose::MarchTest).succeeded()
    {
        play.mark(&unit, Deed::CannotMarch);
        play.tell(rule::MOVE_SIGHTED, id, "will not march so near the enemy");
        return false;
    }
    if let Some(host) = unit.host {
        play.emit(rule::CHAR_LEAVE, What::Parted { character: id, host });
    }
    if pace != Pace::Reform {
        play.mark(&unit, Deed::Moved);
        play.mark(&unit, Deed::Halted);
    }
    let (rule, gait) = match legs {
        [Leg::Reform { .. }] => (rule::MOVE_REFORM, Gait::Reform),
        _ if route.marches => (rule::MOVE_MARCH, Gait::March),
        _ => (rule::MOVE_BASIC, Gait::Move),
    };
    travel(play, &Unit { files: route.files, ..unit }, (rule, gait), route.path, route.cost);
    if let Some(host) = route.joins.and_then(|host| play.unit(host))
        && play.unit(id).is_some()
    {
        play.emit(rule::CHAR_JOIN, What::Joined { character: id, host: host.id });
        play.mark(&host, Deed::Halted);
    }
    true
}

/// The unit stops running and turns about, and its player may reform it.
pub(super) fn rally(play: &mut Play, id: Id, rule: RuleId) {
    let Some(unit) = play.unit(id) else { return };
    play.emit(rule.clone(), What::Rallied { unit: id });
    let (path, files) = (vec![unit.pose, unit.pivoted(180.0)], unit.files);
    play.emit(rule, What::Moved { unit: id, gait: Gait::Reform, path, files, distance: 0.0 });
    play.then(Step::Reform(id));
}
