//! The charge move (CHARGE-ROLL, CHARGE-FAIL, CHARGE-RUNDOWN, CHARGE-DISORDER).

use serde::{Deserialize, Serialize};

use super::{
    Approach, ChargeRoll, Charger, Step,
    declare::{face_struck, obstructions},
    has_run,
    skirmish::{rank_up, turn_to_meet},
};
use crate::{
    content::{Purpose, RuleId, Special},
    geometry::{Face, TOLERANCE},
    rules::{
        Answer, Charge, ChargeOutcome, Deed, Fate, Gait, Goal, Id, Impetus, Leg, Modifier, Play,
        Throw, Topic, Unit, What, combat, magic,
        movement::{self, Mover, Pace, takes_swiftstride, travel},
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

/// A charge whose range has been rolled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dash {
    charge: Charge,
    terms: ChargeRoll,
    /// Nothing where no path leads to the target.
    needed: Option<i16>,
    range: i16,
}

pub(super) fn make_charge(play: &mut Play, id: Id, answer: Option<Answer>) {
    let charge = play.status().charges.iter().find(|charge| charge.unit == id).copied();
    let Some((unit, mut charge)) = play.unit(id).zip(charge) else { return };
    let Some(target) = play.any_unit(charge.target) else { return };
    if unit.is_column() || unit.is_engaged() || unit.fleeing || play.table().is_pinned(&unit) {
        play.tell(rule::FORM_SHAPE, id, "is in no state to make a charge move");
        return conclude(play, &unit, charge, ChargeOutcome::Failed);
    }
    let swift = match unit.deeds.strays {
        Some(_) => Some(false),
        None => takes_swiftstride(play, &unit, "charge", answer),
    };
    let Some(swift) = swift else { return };
    if has_run(&target) && !target.fleeing {
        charge.face = face_struck(&unit, &target);
    }
    let table = play.table();
    let charger = target.is_on_table().then(|| Charger::new(&table, &unit, &target, charge.face));
    let shortest = charger.and_then(|charger| charger.shortest(OUT_OF_REACH));
    let rough = shortest.as_ref().is_some_and(|it| it.rough);
    let terms = ChargeRoll { swift, ..ChargeRoll::of(&table, &unit, rough) };
    let eager = !terms.rolled && table.most_have(&unit, Special::Warband);
    let needed = shortest.map(|it| ChargeRoll::needed(it.distance));
    let dash = Dash { charge, terms, needed, range: 0 }.rolled(play, &unit, None);
    if eager { play.then(Step::Reconsider(dash)) } else { dash.make(play, &unit) }
}

fn conclude(play: &mut Play, unit: &Unit, charge: Charge, outcome: ChargeOutcome) {
    play.mark(unit, Deed::Moved);
    play.mark(unit, Deed::Halted);
    play.note_temper(unit.id, |temper| temper.has_charged = true);
    let rule = match outcome {
        ChargeOutcome::StruckHome => rule::CHARGE_MOVE,
        ChargeOutcome::Disordered => rule::CHARGE_DISORDER,
        ChargeOutcome::RanDown => rule::CHARGE_RUNDOWN,
        ChargeOutcome::Failed => rule::CHARGE_FAIL,
    };
    play.emit(rule, What::ChargeEnded { unit: unit.id, target: charge.target, outcome });
}

impl Dash {
    fn arrives(self) -> bool {
        self.needed.is_some_and(|needed| self.range >= needed)
    }

    fn rolled(self, play: &mut Play, unit: &Unit, again: Option<RuleId>) -> Self {
        let which = if self.terms.rough { "Difficult ground: the lower" } else { "The higher" };
        let third = if self.terms.swift { ", and a third for Swiftstride" } else { "" };
        let throw = Throw::by(unit, rule::CHARGE_ROLL, Purpose::ChargeRange)
            .basis(format!("{which} of two dice{third}"))
            .adding(&[Modifier::new(self.terms.movement, "Movement", rule::CHARGE_ROLL)]);
        let (throw, (count, reading)) =
            (again.into_iter().fold(throw, Throw::again), self.terms.dice());
        let roll = match self.needed {
            Some(needed) => {
                throw.test(play, (count, reading), Goal::AtLeast(needed), |it| it.score >= needed)
            }
            None => throw.roll(play, count, reading),
        };
        Self { range: roll.score, ..self }
    }

    /// SR-WARBAND.
    pub(super) fn reconsider(self, play: &mut Play, answer: Option<Answer>) {
        let Some(unit) = play.unit(self.charge.unit) else { return };
        match answer {
            None => {
                let fate = if self.arrives() { "will reach" } else { "will fall short" };
                let question = format!("the charge of {} {fate}. Roll again?", unit.name);
                let worth_it = self.needed.is_some() && !self.arrives();
                play.propose(&unit, (Topic::Reroll, rule::SR_WARBAND), question, worth_it);
            }
            Some(Answer::Agree) => {
                self.rolled(play, &unit, Some(rule::SR_WARBAND)).make(play, &unit)
            }
            Some(_) => self.make(play, &unit),
        }
    }

    fn make(self, play: &mut Play, unit: &Unit) {
        let target = play.any_unit(self.charge.target).filter(|_| !unit.is_engaged());
        let outcome = target.map_or(ChargeOutcome::Failed, |target| self.rush(play, unit, &target));
        conclude(play, unit, self.charge, outcome);
    }

    fn rush(self, play: &mut Play, unit: &Unit, target: &Unit) -> ChargeOutcome {
        let (table, face, range) = (play.table(), self.charge.face, f64::from(self.range));
        let way = (self.arrives() && target.is_on_table())
            .then(|| Charger::new(&table, unit, target, face).fullest(range, self.terms.rough));
        let Some(approach) = way.flatten().filter(|_| !magic::eludes(play, target)) else {
            let table = play.table();
            let drawn_on = has_run(target) || !obstructions(&table, unit, target, face).is_empty();
            let distance = if drawn_on { range } else { range - f64::from(self.terms.movement) };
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
            let met = Impetus { target: unit.id, face: Face::Front, inches, disordered: false };
            play.note(target.id, |deeds| deeds.charged = Some(met));
            shock(play, target, unit);
            play.note_temper(target.id, |temper| temper.has_charged = true);
        }
        shock(play, unit, target);
        if impetus.disordered { ChargeOutcome::Disordered } else { ChargeOutcome::StruckHome }
    }
}

/// SR-FIRST-CHARGE.
fn shock(play: &mut Play, unit: &Unit, target: &Unit) {
    let first = !unit.temper.has_charged && play.table().any_has(unit, Special::FirstCharge);
    if first && target.has_flanks() {
        play.mark(target, Deed::Disrupted);
        play.tell(rule::SR_FIRST_CHARGE, target.id, "disrupted by the shock of the charge");
    }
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
    let disordered = !approach.flush || play.table().bars(target, face, unit);
    let face = if target.has_flanks() { face } else { Face::Front };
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
