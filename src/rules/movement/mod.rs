//! Compulsory and Remaining Moves, and the moves that other phases force.

mod company;
mod detour;
mod dragged;
mod drill;
mod escape;
mod flight;
mod giving;
mod hazards;
mod legs;
mod line;
mod making;
mod plan;
mod reserve;
mod route;
mod runners;
mod vanguard;

use bevy_ecs::prelude::*;
pub use company::{check_company, check_lodging};
pub(super) use flight::{part_from_enemies, run_distance, takes_swiftstride};
pub use hazards::dangers;
pub(super) use hazards::{eased, stumble, travel};
pub use line::{Dressing, Line};
use making::make_move;
pub(super) use making::rally;
pub(super) use reserve::{call_ambushers, roll_for_ambushers};
pub use route::{Mover, Pace, Route};
use serde::{Deserialize, Serialize};
pub(super) use vanguard::is_in_the_van;

use super::{
    Action, ActionKind, Answer, Ask, Deed, Gait, Id, Leg, Legal, Play, Retreat, Table, Throw,
    Topic, Unit,
    agenda::Task,
    charge, ensure,
    magic::{self, Occasion},
    order::Duty,
    rule,
};
use crate::{
    content::{Haste, Purpose, RuleId, Side, Special},
    geometry::{Point, Vector},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Remaining,
    /// A free reform.
    Reform(Id),
    Again {
        unit: Id,
        haste: Haste,
        /// Who moves it.
        player: Side,
    },
    Retreat {
        unit: Id,
        how: Retreat,
        from: Point,
    },
    Drill {
        unit: Id,
        before: Gait,
    },
    /// The winner of a combat may leave or take a building by one of these ways.
    Door {
        unit: Id,
        ways: Vec<Leg>,
    },
    Arrive(Id),
    /// Rolls for a unit's Random Movement.
    Stray(Id),
    Vanguard(Id),
    ReserveMove(Id),
    Finish,
}

pub(super) fn begin_compulsory(mut play: Play) {
    let side = play.active();
    let fleeing: Vec<_> =
        play.table().bodies_of(side).filter(|it| it.conditions.fleeing).cloned().collect();
    for unit in fleeing {
        flee_on(&mut play, &unit);
    }
    let table = play.table();
    let wayward = |unit: &&Unit| {
        table.random_movement(unit).is_some() && check_unhindered(&table, unit).is_ok()
    };
    let wayward: Vec<_> = table.bodies_of(side).filter(wayward).map(|unit| unit.id).collect();
    Duty::Stray.assign(play.agenda(), wayward, Step::Stray);
    reserve::call_up(&mut play);
}

pub(super) fn begin_remaining(mut play: Play) {
    magic::compel(&mut play, Occasion::Moves, None);
    play.then(Step::Remaining);
    play.then(Step::Finish);
}

fn flee_on(play: &mut Play, unit: &Unit) {
    drive_off(
        play,
        unit.id,
        Retreat::Flee,
        unit.centre() - unit.placement.pose.facing.forward(),
        None,
    );
}

/// Queues a unit's retreat from a spot, and from the enemy that stands there if one does.
pub(super) fn drive_off(play: &mut Play, unit: Id, how: Retreat, from: Vector, enemy: Option<Id>) {
    let rule = match how {
        Retreat::GiveGround => rule::FLEE_GIVE,
        Retreat::FallBack => rule::FLEE_FBIGO,
        Retreat::Flee => rule::FLEE_MOVE,
    };
    let retreat = Action::new(ActionKind::Retreat(how), rule).by(unit).on(enemy);
    play.begin(retreat).then(Step::Retreat { unit, how, from: from.into() });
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
            let Some(unit) = play
                .unit(id)
                .filter(|it| it.can_reform() && check_unhindered(&play.table(), it).is_ok())
            else {
                return;
            };
            let question = format!("{} may reform", unit.name);
            play.ask(unit.player, rule::MOVE_REFORM, question, Ask::Reform { unit: id });
        }
        (Step::Reform(_), Some(Answer::Move { unit, legs })) => {
            make_move(&mut play, unit, &legs, Pace::Reform);
        }
        (Step::Again { unit, haste, player }, None) => offer_again(&mut play, unit, haste, player),
        (Step::Again { haste, player, .. }, Some(Answer::Move { unit, legs })) => {
            if !make_move(&mut play, unit, &legs, haste.into()) {
                play.then(Step::Again { unit, haste, player });
            }
        }
        (Step::Again { .. }, Some(Answer::Charge { unit, target })) => {
            charge::at_once(&mut play, unit, target);
        }
        (Step::Vanguard(unit), answer) => vanguard::advance(&mut play, unit, answer),
        (Step::ReserveMove(unit), None) => offer_reserve_move(&mut play, unit),
        (Step::Door { unit, ways }, None) => offer_door(&mut play, unit, ways),
        (Step::ReserveMove(_) | Step::Door { .. }, Some(Answer::Move { unit, legs })) => {
            make_move(&mut play, unit, &legs, Pace::Walk);
        }
        (
            Step::Reform(_) | Step::Again { .. } | Step::ReserveMove(_) | Step::Door { .. },
            Some(_),
        ) => {}
        (Step::Drill { unit, before }, answer) => drill::redress(&mut play, unit, before, answer),
        (Step::Retreat { unit, how, from }, answer) => {
            flight::retreat(&mut play, unit, how, from.vector(), answer)
        }
        (Step::Arrive(id), answer) => reserve::arrive(&mut play, id, answer),
        (Step::Stray(id), _) => stray(&mut play, id),
        (Step::Finish, _) => magic::end_of_moves(&mut play),
    }
}

/// Whether a unit, or a character in it, is free to move at all.
fn check_unhindered(table: &Table, unit: &Unit) -> Legal {
    let body = table.body(unit);
    ensure(!body.conditions.fleeing, rule::FLEE_MOVE, "It is fleeing")?;
    ensure(!body.is_engaged(), rule::MOVE_BASIC, "It is in combat")?;
    ensure(!body.conditions.stupefied, rule::SR_STUPIDITY, "It is in a stupor")?;
    ensure(!table.is_pinned(body), rule::WIND_EDGE_PINNED, "It is held fast")
}

/// Whether it still has its move in Remaining Moves.
pub fn check_may_move(table: &Table, unit: &Unit) -> Legal {
    check_unhindered(table, unit)?;
    let body = table.body(unit);
    ensure(
        table.random_movement(body).is_none(),
        rule::SR_RANDOM_MOVE,
        "It moves in Compulsory Moves",
    )?;
    ensure(!body.conditions.declared_charge, rule::MOVE_BASIC, "It declared a charge")?;
    ensure(!body.deeds.has(Deed::Halted), rule::MOVE_BASIC, "It has made its move")
}

/// SR-RANDOM-MOVE.
fn stray(play: &mut Play, id: Id) {
    let Some(unit) = play.unit(id).filter(|it| check_unhindered(&play.table(), it).is_ok()) else {
        return;
    };
    let Some(dice) = play.table().random_movement(&unit) else { return };
    let play = &mut *play.begin(Action::new(ActionKind::RandomMove, rule::SR_RANDOM_MOVE).by(id));
    let throw = Throw::by(&unit, rule::SR_RANDOM_MOVE, Purpose::Distance).basis("Random Movement");
    let inches = throw.total(play, dice).max(0) as u8;
    play.note(id, |deeds| deeds.strays = Some(inches));
    play.then(Step::Again { unit: id, haste: Haste::Rolled(inches), player: unit.player });
}

fn offer_walk(play: &mut Play, id: Id, rule: RuleId, offer: &str) {
    let Some(unit) = play.unit(id).filter(|it| check_unhindered(&play.table(), it).is_ok()) else {
        return;
    };
    play.ask(
        unit.player,
        rule,
        format!("{} {offer}", unit.name),
        Ask::MoveAgain { unit: id, haste: Haste::Walk },
    );
}

fn offer_reserve_move(play: &mut Play, id: Id) {
    let rested = |unit: &Unit| {
        !(unit.conditions.declared_charge || unit.conditions.marched || unit.deeds.has(Deed::Fled))
    };
    if play
        .unit(id)
        .is_some_and(|unit| rested(&unit) && play.table().most_have(&unit, Special::ReserveMove))
    {
        offer_walk(play, id, rule::SR_RESERVE_MOVE, "may make a Reserve Move");
    }
}

/// TERR-BUILDING.
fn offer_door(play: &mut Play, id: Id, ways: Vec<Leg>) {
    let table = play.table();
    let Some(unit) = play.unit(id).filter(|it| check_unhindered(&table, it).is_ok()) else {
        return;
    };
    let mover = Mover::new(&table, &unit, Pace::Walk);
    let open = ways.into_iter().map(|way| vec![way]).filter(|legs| mover.route(legs).is_ok());
    let moves = open.map(|legs| Answer::Move { unit: id, legs });
    let options = std::iter::once(Answer::Done).chain(moves).collect();
    let deed = if unit.placement.lodging.is_some() { "Leave" } else { "Take" };
    let question = format!("{} won the combat. {deed} the building?", unit.name);
    play.offer(&unit, (Topic::Building, rule::TERR_BUILDING), question, options);
}

fn offer_moves(play: &mut Play) {
    let (table, side) = (play.table(), play.active());
    let units =
        table.ids(|it| it.side == side && it.is_on_table() && check_may_move(&table, it).is_ok());
    let wizards = magic::casters(&table, side, Occasion::Moves);
    play.ask(side, rule::MOVE_BASIC, "move your units", Ask::Move { units, wizards });
}

fn offer_again(play: &mut Play, id: Id, haste: Haste, player: Side) {
    let Some(unit) = play.unit(id).filter(|unit| !unit.is_engaged()) else { return };
    if unit.conditions.fleeing {
        play.note(id, |deeds| deeds.phase.fled = false);
        return flee_on(play, &unit);
    }
    if play.table().is_pinned(&unit) || unit.conditions.stupefied {
        return play.tell(rule::WIND_EDGE_PINNED, id, "cannot move");
    }
    let (rule, how) = match haste {
        Haste::Rolled(inches) => {
            (rule::SR_RANDOM_MOVE, format!("may move or charge up to {inches}\""))
        }
        Haste::Step => (rule::WIND_CONVEYANCE, "must move or charge".to_owned()),
        Haste::Walk | Haste::March => (rule::WIND_CONVEYANCE, "may move again".to_owned()),
    };
    play.ask(player, rule, format!("{} {how}", unit.name), Ask::MoveAgain { unit: id, haste });
}
