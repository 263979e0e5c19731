//! Who won a round, and by how much (COMBAT-RESULT).

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Step, contact, defeat::Defeat};
use crate::{
    content::{Allowed, Change, ChangeKind, Cue, FormationKind, Officer, Side},
    geometry::Face,
    rules::{
        Action, ActionKind, Contact, Id, Modifier, Play, Table, Tally, Unit, What, ability, rule,
    },
};

const MOST_OVERKILL: u16 = 5;
const LANCE_STRENGTH: u16 = 5;
const CLOSE_ORDER_STRENGTH: u16 = 10;
/// As a share of a hill's height.
const NOTICEABLE_RISE: f64 = 0.1;

fn strength(table: &Table, units: &[&Unit]) -> u16 {
    units.iter().map(|unit| table.strength(unit)).sum()
}

/// What a side's units score before any wound is counted.
pub fn standing(table: &Table, ours: &[&Unit], theirs: &[&Unit]) -> Vec<Modifier> {
    let is_formed = |unit: &Unit| {
        unit.formation.kind == FormationKind::CloseOrder
            && table.is_in_ranks(unit)
            && !unit.is_column()
            && table.strength(unit) >= CLOSE_ORDER_STRENGTH
    };
    let struck = |on: fn(Face) -> bool| {
        let by_us = |contact: &Contact| ours.iter().any(|unit| unit.id == contact.enemy);
        let is_struck = |unit: &Unit| {
            unit.engagement.contacts.iter().any(|it| on(it.face) && by_us(it))
                && !table.can(unit, Allowed::GuardFlanks)
                && !(on(Face::Rear) && table.can(unit, Allowed::GuardRear))
        };
        theirs.iter().filter(|unit| is_struck(unit)).count()
    };
    // The middle of the tray, since the fighting edges of two units are at one height.
    let height =
        |units: &[&Unit]| units.iter().map(|it| table.elevation(it.centre())).fold(0.0, f64::max);
    let ranks = ours.iter().map(|unit| table.rank_bonus(unit)).max().unwrap_or(0);
    let formed = ours.iter().filter(|unit| is_formed(unit)).count();
    let lances =
        ours.iter().filter(|it| it.is_a_lance() && table.strength(it) >= LANCE_STRENGTH).count();
    let standard = ours.iter().any(|unit| unit.has_officer(Officer::Standard));
    let banner = ours
        .iter()
        .flat_map(|unit| table.lenders(unit))
        .any(|it| it.battle_standard && !table.is_frog(it));
    let higher = height(ours) > height(theirs) + NOTICEABLE_RISE;
    let massed = ours.iter().any(|unit| unit.profile.troop.is_line_infantry())
        && strength(table, ours) > strength(table, theirs);
    let items = [
        (ranks.into(), "Ranks", rule::FORM_RANKS),
        (formed, "Close order", rule::COMBAT_RESULT),
        (lances, "Lance", rule::FORM_LANCE),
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
        let charms = table.modifiers(member, ChangeKind::CombatResult, |it| {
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
    let play = &mut *play.begin(Action::new(ActionKind::Result, rule::COMBAT_RESULT));
    play.emit(rule::COMBAT_RESULT, What::MeleeDecided { tallies: tallies.clone(), winner });
    contact::close_gaps(play);
    let Some(winner) = winner else { return };

    let margins: Vec<_> = tallies.iter().map(|it| (it.side, (best - it.total()) as i16)).collect();
    let outcome = Outcome { melee: melee.to_vec(), winner, margins };
    let table = play.table();
    let fighters = table.bodies().filter(|unit| melee.contains(&unit.id)).cloned();
    for unit in fighters.collect::<Vec<_>>() {
        let cue = if unit.side == winner { Cue::Winning } else { Cue::Losing };
        ability::cue_party(play, cue, &unit, unit.foe());
    }
    let losers = outcome.losers(&play.table());
    for (unit, margin) in losers {
        play.then(Step::Crumble { unit, margin });
    }
    play.then(Step::Test(outcome));
    play.then(Step::Part { melee: melee.to_vec(), winner });
}

/// A round that has a winner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    melee: Vec<Id>,
    winner: Side,
    /// By how much each side lost.
    margins: Vec<(Side, i16)>,
}

impl Outcome {
    fn losers(&self, table: &Table) -> Vec<(Id, i16)> {
        let beaten = self.margins.iter().filter(|(side, _)| *side != self.winner);
        let losers = beaten.flat_map(|&(side, margin)| {
            let fighting = |unit: &&Unit| self.melee.contains(&unit.id) && !unit.conditions.fleeing;
            table.bodies_of(side).filter(fighting).map(move |unit| (unit.id, margin))
        });
        losers.collect()
    }

    /// Calls for the break tests of all who are left, a character in the place of a crumbled unit.
    pub(super) fn test(&self, play: &mut Play) {
        let table = play.table();
        let bodies = table.bodies().filter(|unit| self.melee.contains(&unit.id));
        let (winners, losers): (Vec<_>, Vec<_>) = bodies.partition(|it| it.side == self.winner);
        let defeats = self.losers(&table).into_iter().filter_map(|(unit, margin)| {
            let loser = table.unit(unit)?;
            let test =
                Action::new(ActionKind::BreakTest, rule::BREAK_TEST).by(unit).on(loser.foe());
            Some((test, Defeat::of(&table, loser, (&winners, &losers), margin)))
        });
        for (test, defeat) in defeats.collect::<Vec<_>>() {
            play.begin(test).then(Step::Defeat(defeat));
        }
    }
}
