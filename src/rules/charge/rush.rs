//! The charge move (CHARGE-ROLL, CHARGE-FAIL, CHARGE-RUNDOWN).

use serde::{Deserialize, Serialize};

use super::{
    ChargeRoll, Charger, Step,
    contact::{run_down, strike_home},
    declare::{face_struck, in_the_lane, obstructions},
    has_run,
    skirmish::rank_up,
};
use crate::{
    content::{Cue, Purpose, Reroll, Rolling, RuleId, Special},
    geometry::Face,
    probability::percent,
    rules::{
        Action, ActionKind, Answer, Charge, ChargeOutcome, Condition, Deed, Gait, Goal, Id,
        Impetus, Modifier, Play, Sway, Table, Throw, Topic, Unit, What, ability, magic,
        movement::{self, Mover, Pace, takes_swiftstride, travel},
        rule,
    },
};

/// Further than any charge goes, so that a fled target can still be measured to.
const OUT_OF_REACH: f64 = 30.0;

/// A charge whose range has been rolled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dash {
    charge: Charge,
    terms: ChargeRoll,
    /// Nothing where no path leads to the target.
    needed: Option<i16>,
    range: i16,
    /// The Swiftstride die, which is no part of the charge roll and so is never rolled again.
    swift_die: Option<u8>,
    /// The same goes for the inches that an ability has rolled.
    surge: i16,
}

pub(super) fn make_charge(play: &mut Play, id: Id, answer: Option<Answer>) {
    let charge = play.status().charges.iter().find(|charge| charge.unit == id).copied();
    let Some((unit, mut charge)) = play.unit(id).zip(charge) else { return };
    let Some(target) = play.any_unit(charge.target) else { return };
    let play =
        &mut *play.begin(Action::new(ActionKind::Charge, rule::CHARGE_MOVE).by(id).on(target.id));
    let table = play.table();
    let in_column = unit.is_column() && !table.is_drilled(&unit);
    if in_column || unit.is_engaged() || unit.conditions.fleeing || table.is_pinned(&unit) {
        return stand_still(play, &unit, charge);
    }
    let swift = match unit.deeds.strays {
        Some(_) => Some(false),
        None => takes_swiftstride(play, &unit, "charge", answer),
    };
    let Some(swift) = swift else { return };
    let has_turned = target.deeds.counter_charge.is_some_and(|(met, _)| met != id);
    if has_turned || (has_run(&target) && !target.conditions.fleeing) {
        charge.face = face_struck(&unit, &target);
    }
    let table = play.table();
    let charger = target.is_on_table().then(|| Charger::new(&table, &unit, &target, charge.face));
    let shortest = charger.and_then(|charger| charger.shortest(OUT_OF_REACH));
    let rough = shortest.as_ref().is_some_and(|it| it.rough);
    let terms = ChargeRoll { swift, ..ChargeRoll::of(&table, &unit, rough) };
    let sway = if terms.rolled { Sway::default() } else { table.sway(&unit, Rolling::Charge) };
    let eager = terms.again == Some(Reroll::Misses) || sway.last_resort.is_some();
    let needed = shortest.map(|it| ChargeRoll::needed(it.distance));
    let surge = sway.roll_surge(play, &unit);
    let dash =
        Dash { charge, terms, needed, range: 0, swift_die: None, surge }.rolled(play, &unit, None);
    if eager { play.then(Step::Reconsider(dash)) } else { dash.begin(play) }
}

fn stand_still(play: &mut Play, unit: &Unit, charge: Charge) {
    play.tell(rule::FORM_SHAPE, unit.id, "is in no state to make a charge move");
    conclude(play, unit, charge, ChargeOutcome::Failed);
}

fn conclude(play: &mut Play, unit: &Unit, charge: Charge, outcome: ChargeOutcome) {
    play.mark(unit, Deed::Moved);
    play.mark(unit, Deed::Halted);
    play.set_condition(rule::CHARGE_MOVE, unit.id, Condition::HasCharged(true));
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

    /// The chance that a second roll of the two dice arrives.
    fn chance_again(self) -> f64 {
        let kept = self.surge + self.swift_die.map_or(0, i16::from);
        let terms = ChargeRoll { swift: false, surge: None, again: None, ..self.terms };
        self.needed.map_or(0.0, |needed| terms.chance((needed - kept).into()))
    }

    fn rolled(self, play: &mut Play, unit: &Unit, again: Option<RuleId>) -> Self {
        let which = if self.terms.rough { "Difficult ground: the lower" } else { "The higher" };
        let terms =
            ChargeRoll { swift: self.terms.swift && self.swift_die.is_none(), ..self.terms };
        let third = if terms.swift { ", and a third for Swiftstride" } else { "" };
        let kept =
            self.swift_die.map(|die| Modifier::new(die, "Swiftstride", rule::SR_SWIFTSTRIDE));
        let movement = Modifier::new(terms.movement, "Movement", rule::CHARGE_ROLL);
        let throw = Throw::by(unit, rule::CHARGE_ROLL, Purpose::ChargeRange)
            .basis(format!("{which} of two dice{third}"))
            .adding(&[movement].into_iter().chain(kept).collect::<Vec<_>>());
        let table = play.table();
        let sway = if terms.rolled { Sway::default() } else { table.sway(unit, Rolling::Charge) };
        let sway = sway.surged(self.surge);
        let throw = throw.adding(&sway.modifiers).remarking(table.remarks(unit, Rolling::Charge));
        let (throw, (count, reading)) = (again.into_iter().fold(throw, Throw::again), terms.dice());
        let mut make = |throw: Throw| match self.needed {
            Some(needed) => {
                throw.test(play, (count, reading), Goal::AtLeast(needed), |it| it.score >= needed)
            }
            None => throw.roll(play, count, reading),
        };
        let first = make(throw.clone());
        let ones = sway.reroll(Reroll::Ones).filter(|_| terms.again == Some(Reroll::Ones));
        let roll = match ones.filter(|_| first.showing(1) > 0) {
            Some(again) => make(throw.again(again.rule.clone()).keeping_all_but_ones(&first)),
            None => first,
        };
        Self { range: roll.score.max(0), swift_die: roll.dice.get(2).copied(), ..self }
    }

    /// SR-WARBAND, ABILITY-ROLL.
    pub(super) fn reconsider(self, play: &mut Play, answer: Option<Answer>) {
        let Some(unit) = play.unit(self.charge.unit) else { return };
        let sway = play.table().sway(&unit, Rolling::Charge);
        let free = sway.reroll(Reroll::Misses).map(|again| again.rule.clone());
        let resort = sway.last_resort.as_ref().filter(|_| free.is_none());
        let Some(rule) = free.or(resort.map(|it| it.rule.clone())) else {
            return self.begin(play);
        };
        match answer {
            None => {
                let fate = if self.arrives() { "will reach" } else { "will fall short" };
                let cost = resort.map(|it| format!(", and spend {}", it.name)).unwrap_or_default();
                let question = format!(
                    "the charge of {} {fate}. Roll again{cost}? A new roll is {} to reach",
                    unit.name,
                    percent(self.chance_again())
                );
                let worth_it = self.needed.is_some() && !self.arrives();
                play.propose(&unit, (Topic::Reroll, rule), question, worth_it);
            }
            Some(Answer::Agree) => {
                let rule = resort.and_then(|_| sway.resort(play)).unwrap_or(rule);
                self.rolled(play, &unit, Some(rule)).begin(play)
            }
            Some(_) => self.begin(play),
        }
    }

    /// Drilled troops know their range before they choose their frontage.
    fn begin(self, play: &mut Play) {
        play.then(movement::Step::Drill { unit: self.charge.unit, before: Gait::Charge });
        play.then(Step::Rush(self));
    }

    pub(super) fn make(mut self, play: &mut Play) {
        let Some(unit) = play.unit(self.charge.unit) else { return };
        if unit.is_column() {
            return stand_still(play, &unit, self.charge);
        }
        if let Some(charge) = self.blunder(&play.table(), &unit) {
            play.note(unit.id, |deeds| deeds.also_charged.clear());
            play.mark(&unit, Deed::Blundered);
            play.emit(rule::CHARGE_RUNDOWN, What::ChargeDeclared(charge));
            self.charge = charge;
            if play.unit(charge.target).is_some_and(|it| !it.conditions.fleeing) {
                play.then(Step::Brace { unit: charge.target, redirected: true });
                return play.then(Step::Rush(self));
            }
        }
        let target = play.any_unit(self.charge.target).filter(|_| !unit.is_engaged());
        let outcome = target.map_or(ChargeOutcome::Failed, |it| self.rush(play, &unit, &it));
        conclude(play, &unit, self.charge, outcome);
    }

    /// The enemy that it runs into as it goes after a target that is out of its reach.
    fn blunder(self, table: &Table, unit: &Unit) -> Option<Charge> {
        let range = f64::from(self.range);
        let reaches = |target: &Unit, face| {
            target.is_on_table()
                && Charger::new(table, unit, target, face)
                    .fullest(range, self.terms.rough)
                    .is_some()
        };
        let fled = table.any_unit(self.charge.target).filter(|target| has_run(target))?;
        let other = in_the_lane(table, unit, fled, range)?;
        let face = face_struck(unit, other);
        (!reaches(fled, self.charge.face) && reaches(other, face)).then_some(Charge {
            unit: unit.id,
            target: other.id,
            face,
        })
    }

    fn rush(self, play: &mut Play, unit: &Unit, target: &Unit) -> ChargeOutcome {
        let (table, face, range) = (play.table(), self.charge.face, f64::from(self.range));
        // A way that was chosen is no guide to a target that has moved since.
        let has_moved = has_run(target) || target.deeds.counter_charge.is_some();
        let chosen = unit.deeds.way.filter(|_| !has_moved && !unit.deeds.has(Deed::Blundered));
        let way = target.is_on_table().then(|| {
            Charger::new(&table, unit, target, face).preferred(chosen, range, self.terms.rough)
        });
        let Some(approach) = way.flatten().filter(|_| !magic::eludes(play, target)) else {
            let table = play.table();
            let drawn_on = has_run(target) || !obstructions(&table, unit, target, face).is_empty();
            let distance =
                if drawn_on { range } else { (range - f64::from(self.terms.movement)).max(0.0) };
            fall_short(play, unit, target, distance);
            return ChargeOutcome::Failed;
        };
        let how = (rule::CHARGE_MOVE, Gait::Charge);
        if target.conditions.fleeing {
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
            play.set_condition(rule::SR_COUNTER_CHARGE, target.id, Condition::HasCharged(true));
        }
        shock(play, unit, target);
        ability::cue_party(play, Cue::Charging, unit, Some(target.id));
        ability::cue_party(play, Cue::Charged, target, Some(unit.id));
        if impetus.disordered { ChargeOutcome::Disordered } else { ChargeOutcome::StruckHome }
    }
}

/// SR-FIRST-CHARGE.
fn shock(play: &mut Play, unit: &Unit, target: &Unit) {
    let first = !unit.conditions.has_charged && play.table().any_has(unit, Special::FirstCharge);
    if first && target.has_flanks() {
        play.set_party(rule::SR_FIRST_CHARGE, target, Condition::Disrupted(true));
        play.tell(rule::SR_FIRST_CHARGE, target.id, "disrupted by the shock of the charge");
    }
}

fn fall_short(play: &mut Play, unit: &Unit, target: &Unit, distance: f64) {
    let plan = Mover::new(&play.table(), unit, Pace::Rolled(distance)).plan(target.centre(), None);
    if let Some((_, route)) = plan {
        travel(play, unit, (rule::CHARGE_FAIL, Gait::FailedCharge), route.path, route.cost);
    }
}
