//! What a charged unit does (REACT-HOLD, REACT-SHOOT, REACT-FLEE).

use crate::{
    content::{Category, DiceExpr, Purpose, Special},
    geometry::{Face, TOLERANCE},
    rules::{
        Answer, Deed, Gait, Id, Play, Reaction, Retreat, Table, Throw, Topic, Unit, What,
        movement::{self, Mover, Pace, travel},
        rule,
        shooting::{self, Fire},
        special,
    },
};

fn chargers<'a>(table: &Table<'a>, target: Id) -> Vec<&'a Unit> {
    let charges = table.status.charges.iter().filter(|charge| charge.target == target);
    charges.filter_map(|charge| table.unit(charge.unit)).collect()
}

/// Otherwise it must hold.
fn is_free(unit: &Unit) -> bool {
    !unit.is_engaged() && !unit.temper.stupefied && !unit.fleeing
}

fn can_move(table: &Table, unit: &Unit) -> bool {
    is_free(unit) && unit.lodging.is_none() && !table.is_pinned(unit)
}

fn can_flee(table: &Table, unit: &Unit) -> bool {
    can_move(table, unit) && !special::is_fearless(table, unit)
}

/// Whether a unit keeps its choice of reaction, or else flees in Terror (SR-TERROR).
pub(super) fn stands_firm(play: &mut Play, id: Id) -> bool {
    let Some(unit) = play.unit(id) else { return false };
    let table = play.table();
    let terrified = can_flee(&table, &unit)
        && chargers(&table, id).iter().any(|it| special::terrifies(&table, &unit, it));
    if !terrified || play.holds_nerve(&unit, rule::SR_TERROR, Purpose::TerrorTest) {
        return true;
    }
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
    let (marks, flees) = (those(can_shoot_at), can_flee(&table, &unit));
    let mut reactions: Vec<_> =
        those(can_counter_charge).into_iter().map(Reaction::CounterCharge).collect();
    reactions.extend(marks.iter().copied().map(Reaction::StandAndShoot));
    reactions.extend((!unit.fleeing).then_some(Reaction::Hold));
    if flees && table.most_have(&unit, Special::FireAndFlee) {
        reactions.extend(marks.into_iter().map(Reaction::FireAndFlee));
    }
    reactions.extend((flees || unit.fleeing).then_some(Reaction::Flee));
    let names: Vec<_> = chargers.iter().map(|charger| &*charger.name).collect();
    let question = format!("{} charged by {}. How do they react?", unit.name, names.join(" and "));
    let options = reactions.into_iter().map(Answer::React).collect();
    play.offer(&unit, (Topic::Reaction, rule::REACT_HOLD), question, options);
}

/// The charger is at least its own Movement away.
fn has_time(table: &Table, unit: &Unit, charger: &Unit) -> bool {
    unit.footprint().gap(&charger.footprint()) + TOLERANCE >= table.movement(charger).into()
}

fn can_shoot_at(table: &Table, unit: &Unit, charger: &Unit) -> bool {
    (table.shoots_with(unit, Special::QuickShot) || has_time(table, unit, charger))
        && shooting::volley(table, unit, charger, Fire::Reaction).is_ok()
}

fn can_counter_charge(table: &Table, unit: &Unit, charger: &Unit) -> bool {
    table.all_have(unit, Special::CounterCharge)
        && can_move(table, unit)
        && unit.deeds.counter_charge.is_none()
        && charger.profile.troop.category() != Category::Infantry
        && table.status.charges.iter().any(|it| it.unit == charger.id && it.face == Face::Front)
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
    play.emit(rule, What::Reacted { unit: id, reaction });
    match reaction {
        Reaction::Hold => {}
        Reaction::StandAndShoot(charger) => shooting::shoot(play, id, charger, Fire::Reaction),
        Reaction::CounterCharge(charger) => counter_charge(play, &unit, charger),
        Reaction::Flee | Reaction::FireAndFlee(_) => {
            let feigning = !unit.fleeing && play.table().has(&unit, Special::FeignedFlight);
            play.note_temper(id, |temper| temper.feigning |= feigning);
            flee(play, &unit);
            if let Reaction::FireAndFlee(charger) = reaction {
                // The flight is only queued, so the shots come first.
                shooting::shoot(play, id, charger, Fire::Reaction);
                play.mark(&unit, Deed::FiredAndFled);
            }
        }
    }
}

fn counter_charge(play: &mut Play, unit: &Unit, charger: Id) {
    let Some(charger) = play.unit(charger) else { return };
    let rolled =
        Throw::by(unit, rule::SR_COUNTER_CHARGE, Purpose::Distance).total(play, DiceExpr::d3(1));
    let plan =
        Mover::new(&play.table(), unit, Pace::Rolled(rolled.into())).plan(charger.centre(), None);
    let inches = plan.as_ref().map_or(0, |(_, route)| (route.cost + TOLERANCE) as u8);
    play.note(unit.id, |deeds| deeds.counter_charge = Some((charger.id, inches)));
    if let Some((_, route)) = plan {
        travel(play, unit, (rule::SR_COUNTER_CHARGE, Gait::Charge), route.path, route.cost);
    }
}

fn flee(play: &mut Play, unit: &Unit) {
    let table = play.table();
    let chargers = chargers(&table, unit.id);
    let most = chargers.iter().map(|charger| table.strength(charger)).max();
    let strongest = chargers.iter().filter(|charger| Some(table.strength(charger)) == most);
    let threats = strongest.map(|charger| charger.centre()).collect();
    let throw = Throw::by(unit, rule::REACT_FLEE, Purpose::RandomChoice)
        .basis("Which charger to flee from");
    let Some(from) = throw.pick(play, threats) else { return };
    play.then(movement::Step::Retreat { unit: unit.id, how: Retreat::Flee, from: from.into() });
}
