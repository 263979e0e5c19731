//! Who won, and what the losers do (COMBAT-RESULT, BREAK-TEST).

use std::collections::BTreeSet;

use super::{
    Step, contact,
    defeat::{Defeat, Stage},
};
use crate::{
    content::{Change, Formation, Officer, Side, Special},
    geometry::Face,
    rules::{
        Aftermath, Contact, Id, Modifier, Play, Retreat, Table, Tally, Unit, What, movement, panic,
        rule, special,
    },
};

const MOST_OVERKILL: u16 = 5;
const CLOSE_ORDER_STRENGTH: u16 = 10;
/// As a share of a hill's height.
const NOTICEABLE_RISE: f64 = 0.1;

fn strength(table: &Table, units: &[&Unit]) -> u16 {
    units.iter().map(|unit| table.strength(unit)).sum()
}

/// What a side's units score before any wound is counted.
pub fn standing(table: &Table, ours: &[&Unit], theirs: &[&Unit]) -> Vec<Modifier> {
    let is_formed = |unit: &Unit| {
        unit.formation == Formation::CloseOrder
            && unit.has_flanks()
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
    let banner = ours
        .iter()
        .flat_map(|unit| table.lenders(unit))
        .any(|it| it.battle_standard && !table.is_frog(it));
    let higher = height(ours) > height(theirs) + NOTICEABLE_RISE;
    let massed = ours.iter().any(|unit| unit.profile.troop.is_line_infantry() && !unit.is_lone())
        && strength(table, ours) > strength(table, theirs);
    let items = [
        (ranks.into(), "Ranks", rule::FORM_RANKS),
        (formed, "Close order", rule::COMBAT_RESULT),
        (standard.into(), "Standard", rule::CMD_STANDARD),
        (banner.into(), "Battle standard", rule::CHAR_BSB),
        (struck(Face::is_flank), "Flank attack", rule::COMBAT_RESULT),
        (2 * struck(|face| face == Face::Rear), "Rear attack", rule::COMBAT_RESULT),
        (higher.into(), "High ground", rule::COMBAT_RESULT),
        (massed.into(), "Massed infantry", rule::TYPE_MASSED),
    ];
    let scored = items.into_iter().filter(|&(value, ..)| value > 0);
    let mut items: Vec<_> =
        scored.map(|(value, reason, rule)| Modifier::new(value as i16, reason, rule)).collect();
    for member in ours.iter().flat_map(|unit| table.lenders(unit)) {
        // A banner is at work on every model of its unit, and counts once.
        let charms = table.modifiers(member, |it| {
            if let Change::CombatResult(by) = it { Some(*by) } else { None }
        });
        items.extend(charms.into_iter().filter(|charm| !items.contains(charm)).collect::<Vec<_>>());
    }
    items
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
        let overkill: u16 =
            all().filter(|it| it.side == side).map(|it| it.deeds.round.overkill).sum();
        if overkill > 0 {
            items.push(Modifier::new(
                overkill.min(MOST_OVERKILL) as i16,
                "Overkill",
                rule::CHALLENGE_FIGHT,
            ));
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
    let defeats = losers.iter().filter(|loser| loser.is_engaged()).map(|loser| {
        let ours = tallies.iter().find(|tally| tally.side == loser.side).map_or(0, Tally::total);
        let terrified = winners.iter().any(|winner| special::terrifies(&table, loser, winner));
        Defeat {
            unit: loser.id,
            margin: (best - ours) as i16,
            outnumbered,
            terrified,
            stage: Stage::Crumble,
        }
    });
    for defeat in defeats.collect::<Vec<_>>() {
        play.then(Step::Defeat(defeat));
    }
    play.then(Step::Part { melee: melee.to_vec(), winner });
}

/// Every loser has tested. The winners choose, the losers move, and the winners follow.
pub(super) fn part(play: &mut Play, melee: &[Id], winner: Side) {
    let table = play.table();
    let bodies = || table.bodies().filter(|unit| melee.contains(&unit.id));
    let enemies = |unit: &Unit| {
        unit.contacts.iter().filter_map(|it| table.unit(it.enemy)).collect::<Vec<_>>()
    };
    let retreats = bodies().filter_map(|loser| {
        let threat = enemies(loser).into_iter().max_by_key(|enemy| table.strength(enemy))?;
        Some((loser.clone(), loser.deeds.round.retreat?, threat.centre()))
    });
    let retreats: Vec<_> = retreats.collect();
    let mobile = |unit: &Unit| {
        !(unit.is_war_machine() || unit.temper.stupefied || table.is_pinned(unit))
            && unit.lodging.is_none()
    };
    let intents = bodies().filter(|unit| unit.side == winner && mobile(unit)).filter_map(|unit| {
        let options = enemies(unit).into_iter().map(|loser| match loser.deeds.round.retreat? {
            Retreat::GiveGround => Some(Aftermath::FollowUp(loser.id)),
            Retreat::FallBack | Retreat::Flee => Some(Aftermath::Pursue(loser.id)),
        });
        // It stays where it is while any enemy that it touches does.
        let mut options: Vec<_> = options.collect::<Option<_>>()?;
        options.extend((!unit.is_engaged()).then_some(Aftermath::Overrun));
        options.extend((!table.most_have(unit, Special::Frenzy)).then_some(Aftermath::Restrain));
        Some((unit.id, options))
    });
    let intents: Vec<_> = intents.collect();
    for (unit, options) in intents.iter().cloned() {
        play.then(Step::Intend { unit, options });
    }
    for (loser, how, from) in &retreats {
        play.then(movement::Step::Retreat { unit: loser.id, how: *how, from: (*from).into() });
    }
    for (loser, ..) in retreats.iter().filter(|(_, how, _)| *how != Retreat::GiveGround) {
        panic::spread(play, loser, panic::Cause::FriendBeaten);
    }
    for (unit, _) in intents {
        play.then(Step::Pursue(unit));
    }
}
