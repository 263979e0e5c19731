//! What a charged unit does (REACT-HOLD, REACT-SHOOT, REACT-FLEE).

use super::{Step, declare::face_struck};
use crate::{
    content::{Allowed, Category, Change, DiceExpr, Forbidden, Purpose, Special},
    geometry::{Face, Facing, TOLERANCE, Vector},
    rules::{
        Action, ActionKind, Answer, Clash, Deed, Gait, Id, Leg, Play, Reaction, Retreat, Table,
        Test, Throw, Topic, Unit, What,
        movement::{self, Mover, Pace, travel},
        rule,
        shooting::{self, Fire},
        special,
    },
};

pub(super) fn chargers<'a>(table: &Table<'a>, target: Id) -> Vec<&'a Unit> {
    let chargers = table.status.charges.iter().filter_map(|charge| {
        let charger = table.unit(charge.unit)?;
        (charge.target == target || charger.deeds.also_charged.contains(&target)).then_some(charger)
    });
    chargers.collect()
}

/// Otherwise it must hold.
pub(super) fn is_free(unit: &Unit) -> bool {
    !unit.is_engaged() && !unit.conditions.stupefied && !unit.conditions.fleeing
}

fn can_move(table: &Table, unit: &Unit) -> bool {
    is_free(unit) && !table.is_pinned(unit)
}

fn can_flee(table: &Table, unit: &Unit) -> bool {
    can_move(table, unit) && !special::is_fearless(table, unit)
}

/// It has been charged, and may run or must.
pub(super) fn may_yet_flee(table: &Table, id: Id) -> bool {
    let runs = |unit: &Unit| {
        unit.placement.lodging.is_none() && (unit.conditions.fleeing || can_flee(table, unit))
    };
    table.status.charges.iter().any(|charge| charge.target == id)
        && table.unit(id).is_some_and(runs)
}

/// Whether a charge would make a unit test against Terror.
pub fn may_be_terrified(table: &Table, unit: &Unit, charger: &Unit) -> bool {
    special::terrifies(table, unit, charger) && can_flee(table, unit)
}

pub fn may_stand_and_shoot(table: &Table, unit: &Unit, charger: &Unit) -> bool {
    is_free(unit) && can_shoot_at(table, unit, charger)
}

/// Whether a unit keeps its choice of reaction, or else flees in Terror (SR-TERROR).
pub(super) fn stands_firm(play: &mut Play, id: Id) -> bool {
    let Some(unit) = play.unit(id) else { return false };
    let table = play.table();
    let terror = chargers(&table, id).into_iter().find(|it| may_be_terrified(&table, &unit, it));
    let Some(terror) = terror.map(|it| it.id) else { return true };
    let test = Action::test(Test::Terror, rule::SR_TERROR).by(id).on(terror);
    if play.begin(test).holds_nerve(&unit, rule::SR_TERROR, Purpose::TerrorTest) {
        return true;
    }
    let play =
        &mut *play.begin(Action::new(ActionKind::Reaction, rule::SR_TERROR).by(id).on(terror));
    play.emit(rule::SR_TERROR, What::Reacted { unit: id, reaction: Reaction::Flee });
    flee(play, &unit);
    false
}

pub(super) fn offer(play: &mut Play, id: Id, redirected: bool) {
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let chargers = chargers(&table, id);
    if chargers.is_empty() {
        return;
    }
    let those = |allows: fn(&Table, &Unit, &Unit) -> bool| {
        let allowed =
            chargers.iter().filter(|it| !redirected && is_free(&unit) && allows(&table, &unit, it));
        allowed.map(|charger| charger.id).collect::<Vec<_>>()
    };
    let marks = those(can_shoot_at);
    let flees = can_flee(&table, &unit)
        && chargers.iter().all(|charger| may(&table, &unit, charger, Forbidden::Flee));
    let mut reactions: Vec<_> =
        those(can_counter_charge).into_iter().map(Reaction::CounterCharge).collect();
    reactions.extend(marks.iter().copied().map(Reaction::StandAndShoot));
    reactions.extend((!unit.conditions.fleeing).then_some(Reaction::Hold));
    if flees && table.most_have(&unit, Special::FireAndFlee) {
        // Quick Shot is no help here, since it takes time to turn and run too.
        let in_time = |&id: &Id| table.unit(id).is_some_and(|it| has_time(&table, &unit, it));
        reactions.extend(marks.into_iter().filter(in_time).map(Reaction::FireAndFlee));
    }
    reactions.extend((flees || unit.conditions.fleeing).then_some(Reaction::Flee));
    let names: Vec<_> = chargers.iter().map(|charger| &*charger.name).collect();
    let question = format!("{} charged by {}. How do they react?", unit.name, names.join(" and "));
    let options = reactions.into_iter().map(Answer::React).collect();
    play.offer(&unit, (Topic::Reaction, rule::REACT_HOLD), question, options);
}

fn may(table: &Table, unit: &Unit, charger: &Unit, reaction: Forbidden) -> bool {
    !table.during(&Clash::between(charger, unit)).cannot(unit, reaction)
}

/// The charger is at least its own Movement away.
fn has_time(table: &Table, unit: &Unit, charger: &Unit) -> bool {
    unit.footprint().gap(&charger.footprint()) + TOLERANCE >= table.pace(charger).into()
}

pub(super) fn can_shoot_at(table: &Table, unit: &Unit, charger: &Unit) -> bool {
    table.party(unit).any(|member| can_loose(table, member, charger))
        && may(table, unit, charger, Forbidden::StandAndShoot)
}

fn can_loose(table: &Table, member: &Unit, charger: &Unit) -> bool {
    shooting::volley(table, member, charger, Fire::Reaction).is_ok()
}

fn can_counter_charge(table: &Table, unit: &Unit, charger: &Unit) -> bool {
    table.all_have(unit, Special::CounterCharge)
        && can_move(table, unit)
        && unit.placement.lodging.is_none()
        && !table.any_is_under(unit, &Change::CannotCharge)
        && may(table, unit, charger, Forbidden::CounterCharge)
        && unit.deeds.counter_charge.is_none()
        && charger.profile.troop.category() != Category::Infantry
        && face_struck(charger, unit) == Face::Front
        && has_time(table, unit, charger)
}

pub(super) fn react(play: &mut Play, id: Id, reaction: Reaction) {
    let Some(unit) = play.unit(id) else { return };
    let rule = match reaction {
        Reaction::Hold => rule::REACT_HOLD,
        Reaction::StandAndShoot(_) => rule::REACT_SHOOT,
        Reaction::Flee => rule::REACT_FLEE,
        Reaction::FireAndFlee(_) => rule::SR_FIRE_FLEE,
        Reaction::CounterCharge(_) => rule::SR_COUNTER_CHARGE,
    };
    let charger = match reaction {
        Reaction::StandAndShoot(it) | Reaction::FireAndFlee(it) | Reaction::CounterCharge(it) => {
            Some(it)
        }
        Reaction::Hold | Reaction::Flee => chargers(&play.table(), id).first().map(|it| it.id),
    };
    let play = &mut *play.begin(Action::new(ActionKind::Reaction, rule.clone()).by(id).on(charger));
    play.emit(rule, What::Reacted { unit: id, reaction });
    if let Reaction::StandAndShoot(charger) | Reaction::FireAndFlee(charger) = reaction {
        for member in unit.party() {
            play.then(Step::Loose { unit: member, charger });
        }
    }
    match reaction {
        Reaction::StandAndShoot(_) if play.table().can(&unit, Allowed::RedressAfterShooting) => {
            play.then(movement::Step::Drill { unit: id, before: Gait::Reform });
        }
        Reaction::Hold | Reaction::StandAndShoot(_) => {}
        Reaction::CounterCharge(charger) => {
            play.then(movement::Step::Drill { unit: id, before: Gait::Charge });
            play.then(Step::CounterCharge { unit: id, charger });
        }
        Reaction::Flee | Reaction::FireAndFlee(_) => {
            if !unit.conditions.fleeing && play.table().has(&unit, Special::FeignedFlight) {
                play.note(id, |deeds| deeds.mark(Deed::Feigning));
            }
            if reaction != Reaction::Flee {
                play.note(id, |deeds| deeds.mark(Deed::FiredAndFled));
            }
            flee(play, &unit);
        }
    }
}

pub(super) fn loose(play: &mut Play, id: Id, charger: Id, answer: Option<Answer>) {
    let Some((unit, enemy)) = play.unit(id).zip(play.unit(charger)) else { return };
    let table = play.table();
    if !can_loose(&table, &unit, &enemy) {
        return;
    }
    match (shooting::volley(&table, &unit, &enemy, Fire::RapidReaction), answer) {
        (Ok(rapid), None) => {
            let pays = rapid.groups.iter().all(|shots| shots.needs <= 6);
            let question = format!("Multiple Shots for {}, at -1 to hit?", unit.name);
            play.propose(&unit, (Topic::MultipleShots, rule::SR_MULTI_SHOT), question, pays);
        }
        (_, Some(Answer::Agree)) => shooting::shoot(play, id, charger, Fire::RapidReaction),
        _ => shooting::shoot(play, id, charger, Fire::Reaction),
    }
}

/// It pivots to face the charger, if it has room to, and goes straight ahead.
pub(super) fn counter_charge(play: &mut Play, id: Id, charger: Id) {
    let Some((unit, charger)) = &play.unit(id).zip(play.unit(charger)) else { return };
    let throw = Throw::by(unit, rule::SR_COUNTER_CHARGE, Purpose::Distance);
    let rolled = f64::from(throw.total(play, DiceExpr::d3(1)));
    let table = play.table();
    let turn = unit.placement.pose.facing.turn_to(Facing::along(charger.centre() - unit.centre()));
    let turned = unit.with_pose(unit.pivoted(turn));
    let start = if table.surroundings(unit).has_room(&turned.footprint()) { &turned } else { unit };
    let leg = if unit.roams() {
        Leg::Roam(start.placement.pose.advanced(rolled))
    } else {
        Leg::Advance(rolled)
    };
    let clipped = Mover::new(&table, start, Pace::Rolled(rolled)).clip(&[leg]);
    let (mut path, distance) = (
        vec![unit.placement.pose, start.placement.pose],
        clipped.as_ref().map_or(0.0, |it| it.1.cost),
    );
    path.extend(clipped.map(|(_, route)| route.end()));
    path.dedup();
    play.note(unit.id, |deeds| {
        deeds.counter_charge = Some((charger.id, (distance + TOLERANCE) as u8))
    });
    play.mark(unit, Deed::Moved);
    travel(play, unit, (rule::SR_COUNTER_CHARGE, Gait::Charge), path, distance);
}

/// The centres of the strongest chargers, one of which a unit flees from.
pub fn threats(table: &Table, unit: Id) -> Vec<Vector> {
    strongest_chargers(table, unit).into_iter().map(|(_, centre)| centre).collect()
}

fn strongest_chargers(table: &Table, unit: Id) -> Vec<(Id, Vector)> {
    let chargers = chargers(table, unit);
    let most = chargers.iter().map(|charger| table.strength(charger)).max();
    let strongest = chargers.iter().filter(|charger| Some(table.strength(charger)) == most);
    strongest.map(|charger| (charger.id, charger.centre())).collect()
}

fn flee(play: &mut Play, unit: &Unit) {
    let threats = strongest_chargers(&play.table(), unit.id);
    let throw = Throw::by(unit, rule::REACT_FLEE, Purpose::RandomChoice)
        .basis("Which charger to flee from");
    let Some((charger, from)) = throw.pick(play, threats) else { return };
    movement::drive_off(play, unit.id, Retreat::Flee, from, Some(charger));
}
