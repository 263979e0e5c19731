//! Declaring charges, reacting to them and moving them.

mod approach;
mod contact;
mod declare;
mod plan;
mod reaction;
mod rush;
mod skirmish;
mod support;

pub use approach::Approach;
pub(super) use approach::Charger;
use bevy_ecs::prelude::*;
pub(super) use contact::{run_down, strike_home, try_to_reform};
pub use declare::{ChargeRoll, can_charge, check_charge, check_may_charge, prospect};
pub use plan::Plan;
pub use reaction::{may_be_terrified, may_stand_and_shoot, threats};
use serde::{Deserialize, Serialize};
pub(super) use skirmish::disperse;

use super::{
    Action, ActionKind, Answer, Ask, Charge, ChargeOutcome, Condition, Deed, Id, Play, Table, Test,
    Topic, Unit, Way, What, ability,
    agenda::{Agenda, Task},
    board::View,
    order::Duty,
    rule, special,
};
use crate::content::{Cue, Purpose};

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
    /// A unit, or a character in one, stands and shoots.
    Loose {
        unit: Id,
        charger: Id,
    },
    CounterCharge {
        unit: Id,
        charger: Id,
    },
    /// A detachment may act for its regiment, which has been charged.
    Support {
        unit: Id,
        redirected: bool,
    },
    SupportingCharge(Id),
    Redirect(Id),
    Move(Id),
    /// A Warband may roll its range again.
    Reconsider(rush::Dash),
    Rush(rush::Dash),
}

pub(super) fn begin_declaring(mut agenda: ResMut<Agenda>) {
    agenda.then(Step::Declare);
}

pub(super) fn begin_moving(view: View, mut agenda: ResMut<Agenda>) {
    let table = view.table();
    let chargers = table.status.charges.iter().map(|charge| charge.unit);
    Duty::Charge.assign(&mut agenda, chargers, Step::Move);
    Duty::Charge.assign(&mut agenda, support::pledged(&table), Step::SupportingCharge);
}

/// A charge out of its usual place in the turn.
pub(super) fn at_once(play: &mut Play, unit: Id, target: Id) {
    declare(play, unit, target, None);
    // Whoever is reached by Random Movement must hold.
    if play.unit(unit).is_some_and(|it| it.deeds.strays.is_none()) {
        brace_against(play, unit, target, false);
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
        (Step::Declare, Some(answer)) => {
            let Some((unit, target, way)) = answer.charge() else {
                return call_for_reactions(&mut play);
            };
            declare(&mut play, unit, target, way);
            // It may have cleared the way for another.
            special::compel(&mut play);
            play.then(Step::Declare);
        }
        (Step::React { unit, .. }, Some(Answer::React(reaction))) => {
            reaction::react(&mut play, unit, reaction);
        }
        (Step::React { unit, redirected }, _) => reaction::offer(&mut play, unit, redirected),
        (Step::Redirect(unit), None) => offer_redirect(&mut play, unit),
        (Step::Redirect(_), Some(Answer::Charge { unit, target })) => {
            let Some(charger) = play.unit(unit) else { return };
            // Running on into an enemy that is in the way takes no test.
            let is_blocked = standing_target(&play.table(), unit).is_some();
            if is_blocked {
                play.mark(&charger, Deed::Blundered);
            }
            let test = Action::test(Test::Redirect, rule::CHARGE_REDIRECT).by(unit).on(target);
            if is_blocked
                || play.begin(test).holds_nerve(
                    &charger,
                    rule::CHARGE_REDIRECT,
                    Purpose::LeadershipTest,
                )
            {
                declare(&mut play, unit, target, None);
                brace_against(&mut play, unit, target, true);
            }
        }
        (Step::Brace { unit, redirected }, _) => {
            if reaction::stands_firm(&mut play, unit) {
                play.then(Step::React { unit, redirected });
            }
        }
        (Step::Redirect(_), Some(_)) => {}
        (Step::CounterCharge { unit, charger }, _) => {
            reaction::counter_charge(&mut play, unit, charger);
        }
        (Step::Loose { unit, charger }, answer) => {
            reaction::loose(&mut play, unit, charger, answer);
        }
        (Step::Support { unit, redirected }, answer) => {
            support::choose(&mut play, unit, redirected, answer);
        }
        (Step::SupportingCharge(unit), answer) => support::charge(&mut play, unit, answer),
        (Step::Move(unit), answer) => rush::make_charge(&mut play, unit, answer),
        (Step::Reconsider(dash), answer) => dash.reconsider(&mut play, answer),
        (Step::Rush(dash), _) => dash.make(&mut play),
    }
}

pub(super) fn declare(play: &mut Play, unit: Id, target: Id, way: Option<Way>) {
    let Some((mut charger, enemy)) = play.unit(unit).zip(play.unit(target)) else { return };
    let play = &mut *play
        .begin(Action::new(ActionKind::Declaration, rule::CHARGE_DECLARE).by(unit).on(target));
    if declare::takes_wing(&play.table(), &charger, &enemy) {
        play.set_party(rule::CHARGE_DECLARE, &charger, Condition::TookWing(true));
        charger.conditions.took_wing = true;
    }
    let face = declare::face_struck(&charger, &enemy);
    let table = play.table();
    let plan = Plan::of(&table, &charger, &enemy, way);
    let others = plan.iter().flat_map(|plan| plan.bystanders(&table, &enemy));
    let others: Vec<_> = others.map(|other| other.id).collect();
    play.set_party(rule::CHARGE_DECLARE, &charger, Condition::DeclaredCharge(true));
    play.note(unit, |deeds| (deeds.also_charged, deeds.way) = (others.clone(), way));
    play.emit(rule::CHARGE_DECLARE, What::ChargeDeclared(Charge { unit, target, face }));
    let others: Vec<_> = others.into_iter().filter_map(|id| play.unit(id)).collect();
    for other in &others {
        play.tell(rule::CHARGE_DECLARE, unit, format!("the charge takes in {} too", other.name));
    }
    let mut enemies = std::iter::once(&enemy).chain(&others);
    if charger.deeds.strays.is_none() && enemies.any(|it| special::quails(play, &charger, it)) {
        play.set_condition(rule::SR_FEAR, unit, Condition::HasCharged(true));
        let outcome = ChargeOutcome::Failed;
        play.emit(rule::SR_FEAR, What::ChargeEnded { unit, target, outcome });
    } else {
        ability::cue_party(play, Cue::Threatened, &enemy, Some(unit));
    }
}

fn brace_against(play: &mut Play, charger: Id, target: Id, redirected: bool) {
    let others = play.unit(charger).map(|it| it.deeds.also_charged).unwrap_or_default();
    brace(play, &[vec![target], others].concat(), redirected);
}

fn brace(play: &mut Play, charged: &[Id], redirected: bool) {
    charged.iter().for_each(|&unit| play.then(Step::Brace { unit, redirected }));
    charged.iter().for_each(|&unit| support::call(play, unit, redirected));
}

/// Redirections wait for the last reaction, so that each charger has just one.
fn call_for_reactions(play: &mut Play) {
    let table = play.table();
    let charged = table.ids(|unit| !reaction::chargers(&table, unit.id).is_empty());
    brace(play, &charged, false);
    for charge in play.status().charges.clone() {
        play.then(Step::Redirect(charge.unit));
    }
}

/// CHARGE-REDIRECT, CHARGE-BLOCKED.
fn offer_redirect(play: &mut Play, id: Id) {
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let Some(charge) = table.status.charges.iter().find(|charge| charge.unit == id) else { return };
    let (others, rule, question) = match standing_target(&table, id) {
        Some(target) => (
            declare::obstructions(&table, &unit, target, charge.face),
            rule::CHARGE_BLOCKED,
            format!("an enemy is in the way of {}. Charge that instead?", unit.name),
        ),
        None => (
            table.enemies_of(unit.side).map(|it| it.id).filter(|&it| it != charge.target).collect(),
            rule::CHARGE_REDIRECT,
            format!("the target of {} has fled. Redirect the charge?", unit.name),
        ),
    };
    let others = others.into_iter().filter_map(|other| table.unit(other));
    let legal = others.filter(|enemy| prospect(&table, &unit, enemy).is_ok());
    let redirects = legal.map(|enemy| Answer::Charge { unit: id, target: enemy.id });
    let options = std::iter::once(Answer::Done).chain(redirects).collect();
    play.offer(&unit, (Topic::Redirect, rule), question, options);
}

/// The target of a unit's charge, unless it has run.
fn standing_target<'a>(table: &Table<'a>, charger: Id) -> Option<&'a Unit> {
    let charge = table.status.charges.iter().find(|charge| charge.unit == charger)?;
    table.unit(charge.target).filter(|target| !has_run(target))
}

/// It has fled from the charge, though it may have rallied since.
fn has_run(target: &Unit) -> bool {
    target.conditions.fleeing || target.deeds.phase.fled || target.is_gone()
}
