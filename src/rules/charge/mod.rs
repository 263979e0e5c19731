//! Declaring charges, reacting to them and moving them.

mod approach;
mod declare;
mod reaction;
mod rush;
mod skirmish;

pub use approach::Approach;
pub(super) use approach::Charger;
use bevy_ecs::prelude::*;
pub use declare::{ChargeRoll, Prospect, can_charge, check_may_charge, prospect};
pub(super) use rush::{run_down, strike_home};
use serde::{Deserialize, Serialize};
pub(super) use skirmish::disperse;

use super::{
    Answer, Ask, Charge, ChargeOutcome, Deed, Id, Play, Topic, What, agenda::Task, rule, special,
};
use crate::content::Purpose;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Declare,
    /// A charged unit tests against Terror, and then reacts.
    Brace {
        unit: Id,
        redirected: bool,
    },
    /// A unit that a charge was redirected to may only hold or flee.
    React {
        unit: Id,
        redirected: bool,
    },
    Drill(Id),
    Redirect(Id),
    Move(Id),
}

pub(super) fn begin_declaring(mut play: Play) {
    play.then(Step::Declare);
}

pub(super) fn begin_moving(mut play: Play) {
    for charge in play.status().charges.clone() {
        play.then(Step::Drill(charge.unit));
        play.then(Step::Move(charge.unit));
    }
}

/// A charge out of its usual place in the turn.
pub(super) fn at_once(play: &mut Play, unit: Id, target: Id) {
    declare(play, unit, target);
    // Whoever is reached by Random Movement must hold.
    if play.unit(unit).is_some_and(|it| it.deeds.strays.is_none()) {
        play.then(Step::Brace { unit: target, redirected: false });
        play.then(Step::Redirect(unit));
    }
    play.then(Step::Move(unit));
}

pub(super) fn resolve(In(task): Task<Step>, mut play: Play) {
    match task {
        (Step::Declare, None) => {
            let (table, side) = (play.table(), play.active());
            let units = table.bodies_of(side).filter(|unit| can_charge(&table, unit));
            let units: Vec<_> = units.map(|unit| unit.id).collect();
            if units.is_empty() {
                call_for_reactions(&mut play);
            }
            play.ask(side, rule::CHARGE_DECLARE, "declare charges", Ask::Charge { units });
        }
        (Step::Declare, Some(Answer::Charge { unit, target })) => {
            declare(&mut play, unit, target);
            play.then(Step::Declare);
        }
        (Step::Declare, Some(_)) => call_for_reactions(&mut play),
        (Step::React { unit, .. }, Some(Answer::React(reaction))) => {
            reaction::react(&mut play, unit, reaction);
        }
        (Step::React { unit, redirected }, _) => reaction::offer(&mut play, unit, redirected),
        (Step::Redirect(unit), None) => offer_redirect(&mut play, unit),
        (Step::Redirect(_), Some(Answer::Charge { unit, target })) => {
            let Some(charger) = play.unit(unit) else { return };
            if play.holds_nerve(&charger, rule::CHARGE_REDIRECT, Purpose::LeadershipTest) {
                declare(&mut play, unit, target);
                play.then(Step::Brace { unit: target, redirected: true });
            }
        }
        (Step::Brace { unit, redirected }, _) => {
            if reaction::stands_firm(&mut play, unit) {
                play.then(Step::React { unit, redirected });
            }
        }
        (Step::Drill(unit), None) => rush::offer_drill(&mut play, unit),
        (Step::Drill(_), Some(Answer::Move { unit, legs })) => rush::drill(&mut play, unit, &legs),
        (Step::Redirect(_) | Step::Drill(_), Some(_)) => {}
        (Step::Move(unit), _) => rush::make_charge(&mut play, unit),
    }
}

pub(super) fn declare(play: &mut Play, unit: Id, target: Id) {
    let Some((charger, enemy)) = play.unit(unit).zip(play.unit(target)) else { return };
    let face = declare::face_struck(&charger, &enemy);
    play.mark(&charger, Deed::DeclaredCharge);
    play.emit(rule::CHARGE_DECLARE, What::ChargeDeclared(Charge { unit, target, face }));
    if charger.deeds.strays.is_none() && special::quails(play, &charger, &enemy) {
        let outcome = ChargeOutcome::Failed;
        play.emit(rule::SR_FEAR, What::ChargeEnded { unit, target, outcome });
    }
}

/// Redirections wait for the last reaction, so that each charger has just one.
fn call_for_reactions(play: &mut Play) {
    let charges = play.status().charges.clone();
    for unit in play.table().ids(|unit| charges.iter().any(|charge| charge.target == unit.id)) {
        play.then(Step::Brace { unit, redirected: false });
    }
    for charge in charges {
        play.then(Step::Redirect(charge.unit));
    }
}

fn offer_redirect(play: &mut Play, id: Id) {
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let Some(charge) = table.status.charges.iter().find(|charge| charge.unit == id) else { return };
    if table.unit(charge.target).is_some_and(|target| !target.fleeing) {
        return;
    }
    let others = table.enemies_of(unit.side).filter(|enemy| enemy.id != charge.target);
    let legal = others.filter(|enemy| prospect(&table, &unit, enemy).is_ok());
    let redirects = legal.map(|enemy| Answer::Charge { unit: id, target: enemy.id });
    let options = std::iter::once(Answer::Done).chain(redirects).collect();
    let question = format!("the target of {} has fled. Redirect the charge?", unit.name);
    play.offer(&unit, (Topic::Redirect, rule::CHARGE_REDIRECT), question, options);
}
