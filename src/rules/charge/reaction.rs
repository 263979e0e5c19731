//! What a charged unit does (REACT-HOLD, REACT-SHOOT, REACT-FLEE).

use crate::{
    content::{Purpose, Special},
    geometry::TOLERANCE,
    rules::{
        Answer, Deed, Id, Play, Reaction, Retreat, Table, Throw, Topic, Unit, What, movement, rule,
        shooting::{self, Fire},
        special,
    },
};

fn chargers<'a>(table: &Table<'a>, target: Id) -> Vec<&'a Unit> {
    let charges = table.status.charges.iter().filter(|charge| charge.target == target);
    charges.filter_map(|charge| table.unit(charge.unit)).collect()
}

pub(super) fn offer(play: &mut Play, id: Id, redirected: bool) {
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let chargers = chargers(&table, id);
    if chargers.is_empty() {
        return;
    }
    let free = !unit.is_engaged() && !unit.temper.stupefied;
    let shots = chargers.iter().filter(|it| free && !redirected && can_shoot_at(&table, &unit, it));
    let mut reactions: Vec<_> = shots.map(|charger| Reaction::StandAndShoot(charger.id)).collect();
    reactions.extend((!unit.fleeing).then_some(Reaction::Hold));
    let may_flee = unit.fleeing || (free && !special::is_fearless(&table, &unit));
    reactions.extend(may_flee.then_some(Reaction::Flee));
    let names: Vec<_> = chargers.iter().map(|charger| &*charger.name).collect();
    let question = format!("{} charged by {}. How do they react?", unit.name, names.join(" and "));
    let options = reactions.into_iter().map(Answer::React).collect();
    play.offer(&unit, (Topic::Reaction, rule::REACT_HOLD), question, options);
}

fn can_shoot_at(table: &Table, unit: &Unit, charger: &Unit) -> bool {
    let quick = unit.profile.missile.is_some_and(|it| it.rules().contains(&Special::QuickShot));
    let gap = unit.footprint().gap(&charger.footprint()) + TOLERANCE;
    (quick || gap >= table.movement(charger).into())
        && !unit.deeds.has(Deed::Shot)
        && shooting::volley(table, unit, charger, Fire::Reaction).is_ok()
}

pub(super) fn react(play: &mut Play, id: Id, reaction: Reaction) {
    let rule = match reaction {
        Reaction::Hold => rule::REACT_HOLD,
        Reaction::StandAndShoot(_) => rule::REACT_SHOOT,
        Reaction::Flee => rule::REACT_FLEE,
    };
    play.emit(rule, What::Reacted { unit: id, reaction });
    match reaction {
        Reaction::Hold => {}
        Reaction::StandAndShoot(charger) => shooting::shoot(play, id, charger, Fire::Reaction),
        Reaction::Flee => flee(play, id),
    }
}

fn flee(play: &mut Play, id: Id) {
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let chargers = chargers(&table, id);
    let most = chargers.iter().map(|charger| table.strength(charger)).max();
    let strongest = chargers.iter().filter(|charger| Some(table.strength(charger)) == most);
    let threats = strongest.map(|charger| charger.centre()).collect();
    let throw = Throw::by(&unit, rule::REACT_FLEE, Purpose::RandomChoice)
        .basis("Which charger to flee from");
    let Some(from) = throw.pick(play, threats) else { return };
    play.then(movement::Step::Retreat { unit: id, how: Retreat::Flee, from: from.into() });
}
