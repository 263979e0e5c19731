//! Who won, and what the losers do (COMBAT-RESULT, BREAK-TEST).

use std::collections::BTreeSet;

use super::{Step, contact};
use crate::{
    content::{Formation, Officer, Purpose, Side},
    geometry::Face,
    rules::{
        Aftermath, Contact, Goal, Id, Modifier, Play, Reading, Retreat, Table, Tally, Throw, Unit,
        What, movement, panic, rule, special,
    },
};

const CLOSE_ORDER_STRENGTH: u16 = 10;
/// As a share of a hill's height.
const NOTICEABLE_RISE: f64 = 0.1;

fn strength(table: &Table, units: &[&Unit]) -> u16 {
    units.iter().map(|unit| table.strength(unit)).sum()
}

/// What a side's units score before any wound is counted.
pub fn standing(table: &Table, ours: &[&Unit], theirs: &[&Unit]) -> Vec<Modifier> {
    let is_formed = |unit: &Unit| {
        unit.profile.formation == Formation::CloseOrder
            && !unit.is_column()
            && table.strength(unit) >= CLOSE_ORDER_STRENGTH
    };
    let struck = |on: fn(Face) -> bool| {
        let by_us = |contact: &Contact| ours.iter().any(|unit| unit.id == contact.enemy);
        let is_struck = |unit: &Unit| unit.contacts.iter().any(|it| on(it.face) && by_us(it));
        theirs.iter().filter(|unit| is_struck(unit)).count()
    };
    // The middle of the tray, since the fighting edges of two units are at one height.
    let height =
        |units: &[&Unit]| units.iter().map(|it| table.elevation(it.centre())).fold(0.0, f64::max);
    let ranks = ours.iter().map(|unit| table.rank_bonus(unit)).max().unwrap_or(0);
    let formed = ours.iter().filter(|unit| is_formed(unit)).count();
    let standard = ours.iter().any(|unit| unit.has_officer(Officer::Standard));
    let higher = height(ours) > height(theirs) + NOTICEABLE_RISE;
    let massed = ours.iter().any(|unit| unit.profile.troop.is_line_infantry() && !unit.is_lone())
        && strength(table, ours) > strength(table, theirs);
    let items = [
        (ranks.into(), "Ranks", rule::FORM_RANKS),
        (formed, "Close order", rule::COMBAT_RESULT),
        (standard.into(), "Standard", rule::CMD_STANDARD),
        (struck(Face::is_flank), "Flank attack", rule::COMBAT_RESULT),
        (2 * struck(|face| face == Face::Rear), "Rear attack", rule::COMBAT_RESULT),
        (higher.into(), "High ground", rule::COMBAT_RESULT),
        (massed.into(), "Massed infantry", rule::TYPE_MASSED),
    ];
    let scored = items.into_iter().filter(|&(value, ..)| value > 0);
    scored.map(|(value, reason, rule)| Modifier::new(value as i16, reason, rule)).collect()
}

fn tallies(table: &Table, melee: &[Id]) -> Vec<Tally> {
    let all = || melee.iter().filter_map(|&id| table.any_unit(id));
    let survivors = || table.bodies().filter(|unit| melee.contains(&unit.id));
    let tally = |side: Side| {
        let (ours, theirs): (Vec<_>, Vec<_>) = survivors().partition(|unit| unit.side == side);
        let wounds: u16 = all().filter(|it| it.side != side).map(|it| it.deeds.bloodied).sum();
        let mut items = standing(table, &ours, &theirs);
        if wounds > 0 {
            items.insert(0, Modifier::new(wounds as i16, "Wounds", rule::COMBAT_RESULT));
        }
        Tally { side, items }
    };
    let plays = |side| survivors().any(|it| it.side == side && it.has_officer(Officer::Musician));
    let sides: BTreeSet<_> = all().map(|unit| unit.side).collect();
    let mut tallies: Vec<_> = sides.into_iter().map(tally).collect();
    if let [one, other] = &mut tallies[..]
        && one.total() == other.total()
        && plays(one.side) != plays(other.side)
    {
        let louder = if plays(one.side) { one } else { other };
        louder.items.push(Modifier::new(1_i16, "Musician", rule::CMD_MUSICIAN));
    }
    tallies
}

pub(super) fn decide(play: &mut Play, melee: &[Id]) {
    let table = play.table();
    let tallies = tallies(&table, melee);
    let alive = |side| table.bodies_of(side).any(|unit| melee.contains(&unit.id));
    let living = || tallies.iter().filter(|tally| alive(tally.side));
    let best = living().map(Tally::total).max().unwrap_or(0);
    let leaders: Vec<_> =
        living().filter(|tally| tally.total() == best).map(|tally| tally.side).collect();
    let winner = if let [side] = leaders[..] { Some(side) } else { None };
    play.emit(rule::COMBAT_RESULT, What::MeleeDecided { tallies: tallies.clone(), winner });
    contact::close_gaps(play);
    let Some(winner) = winner else { return };

    let table = play.table();
    let bodies = table.bodies().filter(|unit| melee.contains(&unit.id));
    let (winners, losers): (Vec<_>, Vec<_>) = bodies.partition(|unit| unit.side == winner);
    let outnumbered = strength(&table, &winners) > 2 * strength(&table, &losers);
    let threat = |loser: &Unit| {
        let enemies = loser.contacts.iter().filter_map(|contact| table.unit(contact.enemy));
        enemies.max_by_key(|enemy| table.strength(enemy)).map(Unit::centre)
    };
    let losers: Vec<_> =
        losers.into_iter().filter_map(|it| Some((it.clone(), threat(it)?))).collect();
    let winners: Vec<_> = winners.into_iter().cloned().collect();

    let mut retreats = Vec::new();
    for (loser, from) in &losers {
        let ours = tallies.iter().find(|tally| tally.side == loser.side).map_or(0, Tally::total);
        let how = break_test(play, loser, (best - ours) as i16, outnumbered);
        retreats.push((loser, how, *from));
    }
    for unit in &winners {
        let beaten = retreats
            .iter()
            .filter(|(loser, ..)| unit.contacts.iter().any(|it| it.enemy == loser.id));
        let mut options: Vec<_> = beaten
            .map(|&(loser, how, _)| match how {
                Retreat::GiveGround => Aftermath::FollowUp(loser.id),
                Retreat::FallBack | Retreat::Flee => Aftermath::Pursue(loser.id),
            })
            .collect();
        options.extend(options.is_empty().then_some(Aftermath::Overrun));
        play.then(Step::Intend { unit: unit.id, options });
    }
    for &(loser, how, from) in &retreats {
        play.then(movement::Step::Retreat { unit: loser.id, how, from: from.into() });
    }
    for (loser, ..) in retreats.iter().filter(|(_, how, _)| *how != Retreat::GiveGround) {
        panic::spread(play, loser, panic::Cause::FriendBeaten);
    }
    for unit in &winners {
        play.then(Step::Pursue(unit.id));
    }
}

/// What a natural total on 2D6 makes a beaten unit do.
pub fn break_outcome(total: i16, leadership: i16, margin: i16, outnumbered: bool) -> Retreat {
    if total == 2 || total + margin <= leadership {
        Retreat::GiveGround
    } else if total <= leadership && !outnumbered {
        Retreat::FallBack
    } else {
        Retreat::Flee
    }
}

fn break_test(play: &mut Play, unit: &Unit, margin: i16, outnumbered: bool) -> Retreat {
    let nerve = play.table().nerve(unit);
    let (leadership, holds) = (nerve.needs(), (nerve.needs() - margin).max(2));
    let otherwise = if outnumbered {
        "outnumbered two to one, so anything more breaks it".to_owned()
    } else {
        format!("up to {leadership} falls back in good order; more breaks it")
    };
    let roll = Throw::by(unit, rule::BREAK_TEST, Purpose::BreakTest)
        .basis(format!("{}. Up to {holds} gives ground; {otherwise}", nerve.basis))
        .given(&[Modifier::new(-margin, "Lost the combat by", rule::BREAK_TEST)])
        .test(play, (2, Reading::Sum), Goal::AtMost(holds), |roll| roll.score <= holds);
    let outcome = break_outcome(roll.score, leadership, margin, outnumbered);
    play.emit(rule::BREAK_TEST, What::BreakTested { unit: unit.id, outcome });
    special::lose_frenzy(play, unit);
    outcome
}
