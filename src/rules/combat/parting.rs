//! The end of a round that was won: the winners choose, the losers move, and the winners follow.

use super::Step;
use crate::{
    content::{Alarm, Change, Forbidden, Purpose, Side},
    geometry::Face,
    rules::{
        Aftermath, Fate, Gait, Id, Leg, Play, Retreat, Table, Throw, Unit, Whereabouts, movement,
        panic, rule,
    },
};

/// Every loser has tested.
pub(super) fn part(play: &mut Play, melee: &[Id], winner: Side) {
    let table = play.table();
    let bodies = table.bodies().filter(|unit| melee.contains(&unit.id)).cloned();
    let (winners, losers): (Vec<_>, Vec<_>) = bodies.partition(|unit| unit.side == winner);
    let stormed = melee.iter().filter_map(|&id| table.any_unit(id));
    let stormed =
        stormed.filter(|unit| unit.placement.whereabouts == Whereabouts::Gone(Fate::RunDown));
    let doors: Vec<_> =
        stormed.filter_map(|it| Some(Leg::Enter(it.placement.lodging?.building))).collect();
    let intents: Vec<_> = winners.iter().map(|unit| (unit.id, choices(&table, unit))).collect();

    for (unit, options) in intents {
        if !doors.is_empty() {
            play.then(movement::Step::Door { unit, ways: doors.clone() });
        }
        if !options.is_empty() {
            play.then(Step::Intend { unit, options });
        }
    }
    for loser in &losers {
        retreat(play, loser, &winners);
    }
    for loser in &losers {
        if matches!(loser.deeds.round.retreat, Some(Retreat::FallBack | Retreat::Flee)) {
            panic::spread(play, loser, Alarm::FriendBeaten);
        }
    }
    play.then(Step::GoAfter(winners.iter().map(|unit| unit.id).collect()));
    for garrison in winners.iter().filter(|unit| unit.placement.lodging.is_some()) {
        play.then(movement::Step::Door {
            unit: garrison.id,
            ways: Face::ALL.map(Leg::Leave).into(),
        });
    }
}

fn enemies<'a>(table: &Table<'a>, unit: &Unit) -> Vec<&'a Unit> {
    unit.engagement.contacts.iter().filter_map(|contact| table.unit(contact.enemy)).collect()
}

/// What a winner may do. It stays where it is while any enemy that it touches does.
fn choices(table: &Table, unit: &Unit) -> Vec<Aftermath> {
    let after = |loser: &Unit| match loser.deeds.round.retreat? {
        Retreat::GiveGround => Some(Aftermath::FollowUp(loser.id)),
        Retreat::FallBack | Retreat::Flee => Some(Aftermath::Pursue(loser.id)),
    };
    let mobile =
        !(unit.conditions.stupefied || table.is_pinned(unit)) && unit.placement.lodging.is_none();
    let options: Option<Vec<_>> = enemies(table, unit).into_iter().map(after).collect();
    let Some(mut options) = options.filter(|_| mobile) else { return Vec::new() };
    options.extend((!unit.is_engaged()).then_some(Aftermath::Overrun));
    options.retain(|option| !unit.is_war_machine() || matches!(option, Aftermath::FollowUp(_)));
    if table.cannot(unit, Forbidden::Pursue)
        && options.iter().any(|it| !matches!(it, Aftermath::FollowUp(_)))
    {
        options.retain(|option| matches!(option, Aftermath::FollowUp(_)));
        options.push(Aftermath::Restrain);
        return options;
    }
    let heedless =
        table.cannot(unit, Forbidden::Restrain) || table.is_under(unit, &Change::Vainglorious);
    options.extend((!heedless && !options.is_empty()).then_some(Aftermath::Restrain));
    options
}

fn retreat(play: &mut Play, loser: &Unit, enemies: &[Unit]) {
    let Some(how) = loser.deeds.round.retreat else { return };
    let table = play.table();
    let most = enemies.iter().map(|enemy| table.strength(enemy)).max();
    let strongest = enemies.iter().filter(|enemy| Some(table.strength(enemy)) == most);
    let mut threats: Vec<_> = strongest.map(|enemy| (enemy.id, enemy.centre())).collect();
    if how == Retreat::GiveGround {
        // It backs away from them all, so there is nothing to roll for.
        threats.truncate(1);
        play.then(movement::Step::Drill { unit: loser.id, before: Gait::GiveGround });
    }
    let throw = Throw::by(loser, rule::BREAK_TEST, Purpose::RandomChoice);
    if let Some((enemy, from)) = throw.basis("Which enemy to run from").pick(play, threats) {
        movement::drive_off(play, loser.id, how, from, Some(enemy));
    }
}
