//! The charge move (CHARGE-ROLL, CHARGE-FAIL, CHARGE-RUNDOWN, CHARGE-DISORDER).

use super::{
    Approach, ChargeRoll, Charger,
    skirmish::{rank_up, turn_to_meet},
};
use crate::{
    content::{Purpose, RuleId, Special},
    geometry::{Face, TOLERANCE},
    rules::{
        Answer, ChargeOutcome, Deed, Fate, Gait, Goal, Id, Impetus, Leg, Modifier, Play, Roll,
        Throw, Topic, Unit, What, combat, magic,
        movement::{self, Mover, Pace, travel},
        rule,
        settle::destroy,
    },
};

/// Further than any charge goes, so that a fled target can still be measured to.
const OUT_OF_REACH: f64 = 30.0;

/// SR-DRILLED. A column cannot charge, so its usual answer is the narrowest front that can.
pub(super) fn offer_drill(play: &mut Play, id: Id) {
    let table = play.table();
    let charges = table.status.charges.iter().any(|charge| charge.unit == id);
    let Some(unit) =
        play.unit(id).filter(|it| charges && it.has_flanks() && table.has(it, Special::Drilled))
    else {
        return;
    };
    let mover = Mover::new(&table, &unit, Pace::Walk);
    let fronts = (1..=unit.slots())
        .filter(|&files| files != unit.frontage() && files >= unit.slots().div_ceil(files));
    let redressed =
        fronts.map(|files| vec![Leg::Redress(files)]).filter(|legs| mover.route(legs).is_ok());
    let mut options: Vec<_> = redressed.map(|legs| Answer::Move { unit: id, legs }).collect();
    options.insert(if unit.is_column() { options.len() } else { 0 }, Answer::Done);
    let question = format!("redress the ranks of {} before they charge?", unit.name);
    play.offer(&unit, (Topic::Redress, rule::SR_DRILLED), question, options);
}

pub(super) fn drill(play: &mut Play, id: Id, legs: &[Leg]) {
    if let (Some(unit), &[Leg::Redress(files)]) = (play.unit(id), legs) {
        play.emit(
            rule::SR_DRILLED,
            What::Moved {
                unit: id,
                gait: Gait::Reform,
                path: vec![unit.pose],
                files,
                distance: 0.0,
            },
        );
    }
}

pub(super) fn make_charge(play: &mut Play, id: Id) {
    let charge = play.status().charges.iter().find(|charge| charge.unit == id).copied();
    let Some((unit, charge)) = play.unit(id).zip(charge) else { return };
    let Some(target) = play.table().any_unit(charge.target).cloned() else { return };
    play.mark(&unit, Deed::Moved);
    play.mark(&unit, Deed::Halted);
    let outcome =
        if unit.is_column() || unit.is_engaged() || unit.fleeing || play.table().is_pinned(&unit) {
            play.tell(rule::FORM_SHAPE, id, "is in no state to make a charge move");
            ChargeOutcome::Failed
        } else {
            rush(play, &unit, &target, charge.face)
        };
    play.note_temper(id, |temper| temper.has_charged = true);
    let rule = match outcome {
        ChargeOutcome::StruckHome => rule::CHARGE_MOVE,
        ChargeOutcome::Disordered => rule::CHARGE_DISORDER,
        ChargeOutcome::RanDown => rule::CHARGE_RUNDOWN,
        ChargeOutcome::Failed => rule::CHARGE_FAIL,
    };
    play.emit(rule, What::ChargeEnded { unit: id, target: charge.target, outcome });
}

fn rush(play: &mut Play, unit: &Unit, target: &Unit, face: Face) -> ChargeOutcome {
    let way = |play: &Play, find: &dyn Fn(&Charger) -> Option<Approach>| {
        let table = play.table();
        target.is_on_table().then(|| find(&Charger::new(&table, unit, target, face)))?
    };
    let shortest = way(play, &|charger| charger.shortest(OUT_OF_REACH));
    let terms = ChargeRoll::of(&play.table(), unit, shortest.as_ref().is_some_and(|it| it.rough));
    let roll = roll_range(play, unit, terms, shortest.map(|it| ChargeRoll::needed(it.distance)));
    let range = f64::from(roll.score);
    let arrives = roll.succeeded().then(|| way(play, &|it| it.fullest(range, terms.rough)));
    let Some(approach) = arrives.flatten().filter(|_| !magic::eludes(play, target)) else {
        let escaped = target.fleeing || target.is_gone();
        let distance = if escaped { range } else { range - f64::from(terms.movement) };
        fall_short(play, unit, target, distance);
        return ChargeOutcome::Failed;
    };
    let how = (rule::CHARGE_MOVE, Gait::Charge);
    if target.fleeing {
        let unit = &rank_up(play, unit);
        travel(play, unit, how, approach.path, approach.distance);
        run_down(play, unit.id, target.id, rule::CHARGE_RUNDOWN);
        return ChargeOutcome::RanDown;
    }
    let impetus = strike_home(play, unit, target, face, approach, how);
    play.note(unit.id, |deeds| deeds.charged = Some(impetus));
    if let Some((_, inches)) = target.deeds.counter_charge.filter(|met| met.0 == unit.id) {
        let answering = Impetus { target: unit.id, face: Face::Front, inches, disordered: false };
        play.note(target.id, |deeds| deeds.charged = Some(answering));
    }
    if !unit.temper.has_charged
        && play.table().any_has(unit, Special::FirstCharge)
        && target.has_flanks()
    {
        play.mark(target, Deed::Disrupted);
        play.tell(rule::SR_FIRST_CHARGE, target.id, "disrupted by the shock of the charge");
    }
    if impetus.disordered { ChargeOutcome::Disordered } else { ChargeOutcome::StruckHome }
}

/// Nothing is `needed` where no path leads to the target.
fn roll_range(play: &mut Play, unit: &Unit, terms: ChargeRoll, needed: Option<i16>) -> Roll {
    let which = if terms.rough { "Difficult ground: the lower" } else { "The higher" };
    let third = if terms.swift { ", and a third for Swiftstride" } else { "" };
    let throw = Throw::by(unit, rule::CHARGE_ROLL, Purpose::ChargeRange)
        .basis(format!("{which} of two dice{third}"))
        .adding(&[Modifier::new(terms.movement, "Movement", rule::CHARGE_ROLL)]);
    let (count, reading) = terms.dice();
    let Some(needed) = needed else { return throw.roll(play, count, reading) };
    let eager = play.table().most_have(unit, Special::Warband);
    let mut test = |throw: Throw| {
        throw.test(play, (count, reading), Goal::AtLeast(needed), |roll| roll.score >= needed)
    };
    let first = test(throw.clone());
    if eager && !first.succeeded() { test(throw.again(rule::SR_WARBAND)) } else { first }
}

fn fall_short(play: &mut Play, unit: &Unit, target: &Unit, distance: f64) {
    let plan = Mover::new(&play.table(), unit, Pace::Rolled(distance)).plan(target.centre(), None);
    if let Some((_, route)) = plan {
        travel(play, unit, (rule::CHARGE_FAIL, Gait::FailedCharge), route.path, route.cost);
    }
}

/// Moves a unit into contact, and engages every steady enemy that it then touches.
pub(in crate::rules) fn strike_home(
    play: &mut Play,
    unit: &Unit,
    target: &Unit,
    face: Face,
    approach: Approach,
    how: (RuleId, Gait),
) -> Impetus {
    let (rule, inches) = (how.0.clone(), (approach.distance + TOLERANCE) as u8);
    let end = approach.path.last().copied().unwrap_or(unit.pose);
    let face = if target.has_flanks() { face } else { Face::Front };
    let disordered = !approach.flush || play.table().bars(target, face, unit);
    let unit = &rank_up(play, unit);
    travel(play, unit, how, approach.path, approach.distance);
    if play.unit(unit.id).is_some() {
        if target.skirmishes() && !target.is_engaged() && !play.table().is_pinned(target) {
            turn_to_meet(play, target, end, unit.size().x);
        }
        // The faces are as declared, even where the trays could not be squared.
        combat::engage(play, unit.id, target.id, (Face::Front, face), rule.clone());
        combat::engage_all_touched(play, unit.id, &rule);
    }
    Impetus { target: target.id, face, inches, disordered }
}

/// Destroys a fleeing unit that has been caught. The catcher may reform if it keeps its head.
pub(in crate::rules) fn run_down(play: &mut Play, catcher: Id, quarry: Id, rule: RuleId) {
    destroy(play, quarry, rule.clone(), Fate::RunDown);
    if let Some(unit) = play.unit(catcher).filter(Unit::has_flanks)
        && play.holds_nerve(&unit, rule, Purpose::LeadershipTest)
    {
        play.then(movement::Step::Reform(catcher));
    }
}
