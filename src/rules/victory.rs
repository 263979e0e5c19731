//! Victory points and the result (GAME-VP, GAME-WIN).

use super::{
    Action, ActionKind, Fate, Margin, Modifier, Play, Table, Tally, Unit, Verdict, What, rule,
};
use crate::content::{Change, Officer, Side};

const WINNING_LEAD: i32 = 100;
const FOR_THE_GENERAL: i16 = 100;
const FOR_A_STANDARD: i16 = 50;

/// What a side would score if the battle ended now.
pub fn tally(table: &Table, side: Side) -> Tally {
    score(table, side, false)
}

/// An enemy who `concedes` gives up every point that there is to be had.
fn score(table: &Table, side: Side, concedes: bool) -> Tally {
    let mut items = Vec::new();
    let mut score = |value, reason| items.push(Modifier::new(value, reason, rule::GAME_VP));
    for unit in
        table.units.iter().filter(|unit| unit.army == side.opponent() && unit.image_of.is_none())
    {
        let (name, points) = (&unit.name, i16::try_from(unit.points).unwrap_or(i16::MAX));
        let (half, is_lost) =
            (points - points / 2, concedes || unit.is_gone() || unit.conditions.fleeing);
        if unit.is_gone() {
            score(points, format!("{name} destroyed"));
            for it in table
                .influences(unit, Change::Bounty(0).kind(), |it| matches!(it, Change::Bounty(_)))
            {
                let &Change::Bounty(points) = it.change else { continue };
                score(points, format!("{}, for {name}", it.cause.name()));
            }
        } else if concedes {
            score(points, format!("{name} conceded"));
        } else if unit.conditions.fleeing {
            score(half, format!("{name} fleeing"));
        } else if is_spent(table, unit) {
            score(half, format!("{name} down to a quarter"));
        }
        if unit.general && is_lost {
            score(FOR_THE_GENERAL, "The enemy general".to_owned());
        }
        if unit.battle_standard && is_lost {
            score(FOR_A_STANDARD, "The enemy battle standard".to_owned());
        }
        let is_surrendered = concedes && !unit.is_gone() && unit.has_officer(Officer::Standard);
        if is_surrendered || table.status.trophies.contains(&unit.id) {
            score(standards_worth(table, unit), format!("The standard of {name}"));
        }
    }
    Tally { side, items }
}

fn standards_worth(table: &Table, unit: &Unit) -> i16 {
    let found = table.influences(unit, Change::StandardWorth(0).kind(), |it| {
        matches!(it, Change::StandardWorth(_))
    });
    let worth =
        |it: &Change| if let Change::StandardWorth(points) = it { Some(*points) } else { None };
    found.iter().filter_map(|it| worth(it.change)).min().map_or(FOR_A_STANDARD, i16::from)
}

/// At a quarter of its starting unit strength, which for a monster or war machine is its Wounds.
pub fn is_spent(table: &Table, unit: &Unit) -> bool {
    match unit.profile.troop.strength() {
        Some(_) => unit.formation.models * 4 <= unit.mustered,
        None => table.wounds_left(unit) * 4 <= unit.mustered * unit.profile.strength(),
    }
}

pub(super) fn an_army_is_gone(table: &Table) -> bool {
    let is_gone = |side| table.units.iter().all(|unit| unit.army != side || unit.is_gone());
    Side::PLAYERS.into_iter().any(is_gone)
}

pub(super) fn declare(play: &mut Play) {
    let play = &mut *play.begin(Action::new(ActionKind::Verdict, rule::GAME_WIN));
    let table = play.table();
    let doomed = table.units.iter().filter(|unit| !unit.is_gone()).filter_map(|unit| {
        let doom = table.effects_on(unit).find(|it| it.changes.contains(&Change::Doomed))?;
        Some((unit.id, doom.source.rule.clone()))
    });
    for (unit, rule) in doomed.collect::<Vec<_>>() {
        play.emit(rule, What::Destroyed { unit, fate: Fate::Taken });
    }
    let tallies = Side::PLAYERS.map(|side| tally(&play.table(), side));
    let [red, blue] = tallies.each_ref().map(Tally::total);
    let (leader, most, least) =
        if red > blue { (Side::Red, red, blue) } else { (Side::Blue, blue, red) };
    let (winner, margin) = match most - least {
        ..WINNING_LEAD => (None, Margin::Draw),
        _ if most >= least * 2 => (Some(leader), Margin::Crushing),
        _ => (Some(leader), Margin::Victory),
    };
    play.emit(rule::GAME_WIN, What::Ended(Verdict { winner, margin, tallies: tallies.into() }));
}

pub(super) fn concede(play: &mut Play, side: Side) {
    let play = &mut *play.begin(Action::new(ActionKind::Verdict, rule::GAME_WIN));
    let tallies = Side::PLAYERS.map(|scorer| score(&play.table(), scorer, scorer != side)).into();
    let verdict = Verdict { winner: Some(side.opponent()), margin: Margin::Conceded, tallies };
    play.emit(rule::GAME_WIN, What::Ended(verdict));
}
