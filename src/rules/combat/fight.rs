//! Striking blows, from the highest Initiative down (COMBAT-ORDER, COMBAT-HIT).

use super::{
    Blow, Step,
    attacks::handfuls,
    fighters::{fighters, fighting_rank},
    strikers::casting_initiative,
    targets::{Division, may_have_a_choice},
};
use crate::{
    content::{Cue, Purpose, Rolling, Special},
    rules::{
        Action, ActionKind, Clash, Deed, Id, Play, Table, Throw, Unit, What, ability,
        damage::{Hits, Toll, strike},
        magic::{self, Occasion},
        rule,
    },
};

/// Notes which of a unit's spears are set against a charge, before any charger can fall.
pub(super) fn brace(play: &mut Play, id: Id) {
    let table = play.table();
    let has_a_spear = |it: &Unit| it.profile.melee(it.deeds.round.weapon).braced > 0;
    let Some(unit) = table.unit(id).filter(|it| table.party(it).any(has_a_spear)) else { return };
    let braced = fighters(&table, unit).into_iter().filter(|it| it.braced).map(|it| it.place);
    let braced = braced.collect();
    play.note(id, |deeds| deeds.round.braced = braced);
}

/// The wizards in a melee's fighting ranks, each with the Initiative at which it casts.
fn wizards(table: &Table, melee: &[Id]) -> Vec<(Id, u8)> {
    let wizards = melee.iter().filter_map(|&id| table.wizard(id).and(table.unit(id)));
    let foremost = wizards.filter(|it| {
        table.status.rival(it.id).is_some()
            || fighting_rank(table, table.body(it)).contains(&Some(it.id))
    });
    foremost.map(|wizard| (wizard.id, casting_initiative(table, wizard))).collect()
}

fn is_due_to_act(table: &Table, unit: &Unit) -> bool {
    !unit.deeds.has(Deed::Struck) && !table.triggers(unit, Cue::Striking).is_empty()
}

pub(super) fn count_down(play: &mut Play, melee: Vec<Id>, from: u8) {
    let table = play.table();
    let wizards = wizards(&table, &melee);
    let units = table.bodies().filter(|unit| melee.contains(&unit.id));
    let mut due: Vec<_> = units.flat_map(|unit| handfuls(&table, unit)).collect();
    let steps = due.iter().map(|ways| ways[0].initiative);
    // Step 0 is counted apart, after the stomps.
    let is_left = |&step: &u8| step <= from && (step > 0 || from == 0);
    let next = steps.chain(wizards.iter().map(|it| it.1)).filter(is_left).max();
    let Some(initiative) = next else { return };
    // Equal Initiatives strike together, so every attack is counted before any spell or roll.
    due.retain(|ways| ways[0].initiative == initiative);

    let mut strikers: Vec<_> = due.iter().map(|ways| (ways[0].unit, ways[0].target)).collect();
    strikers.retain(|it| table.unit(it.0).is_some_and(|unit| is_due_to_act(&table, unit)));
    if let Some(&(id, target)) = strikers.first() {
        play.note(id, |deeds| deeds.mark(Deed::Struck));
        ability::cue(play, Cue::Striking, id, Some(target));
        return play.then(Step::Count { melee, initiative });
    }
    // Targets are chosen only when a model's turn to fight comes (COMBAT-TARGET).
    let strikers = melee.iter().filter(|&&id| due.iter().any(|ways| ways[0].unit == id));
    let undecided = strikers
        .filter_map(|&id| table.unit(id))
        .filter(|it| !it.deeds.round.aimed && may_have_a_choice(&table, table.body(it)));
    let undecided: Vec<_> = undecided.map(|it| it.id).collect();
    if !undecided.is_empty() {
        for id in undecided {
            play.note(id, |deeds| deeds.round.aimed = true);
            play.then(Step::Favour(id));
            play.then(Step::SingleOut(id));
        }
        return play.then(Step::Count { melee, initiative });
    }

    for (wizard, _) in wizards.into_iter().filter(|it| it.1 == initiative) {
        magic::compel(play, Occasion::Combat, Some(wizard));
        play.then(Step::Assail(wizard));
    }
    play.then(Step::Divide(Division::of(due)));
    if initiative > 1 {
        play.then(Step::Count { melee, initiative: initiative - 1 });
    }
}

pub(super) fn strike_together(play: &mut Play, blows: Vec<Blow>) {
    let table = play.table();
    // A miscast may have carried a wizard off since they were counted.
    let fights = |id| table.unit(id).is_some_and(|unit| table.body(unit).is_engaged());
    let due = blows.into_iter().filter_map(|blow| {
        let striker = table.any_unit(blow.unit)?;
        let reaches = striker.is_gone() || (fights(blow.unit) && fights(blow.target));
        reaches.then(|| (striker.clone(), blow))
    });
    let due: Vec<_> = due.collect();
    for (striker, blow) in due {
        land(play, &striker, &blow);
    }
}

fn land(play: &mut Play, striker: &Unit, blow: &Blow) {
    let duels = play.status().rival(striker.id) == Some(blow.target);
    // A rival who has just fallen to blows struck at the same time is still there for overkill.
    let is_there = |it: &Unit| it.is_on_table() || (duels && it.profile.character);
    let Some(target) = play.any_unit(blow.target).filter(is_there) else { return };
    let play = &mut *play
        .begin(Action::new(ActionKind::Blows, rule::COMBAT_ORDER).by(striker.id).on(target.id));
    let attacks = blow.each.map_or(blow.attacks, |dice| {
        let throw = Throw::by(striker, rule::SR_RANDOM_ATTACKS, Purpose::NumberOfAttacks);
        throw.for_each_model(play, blow.attacks, dice)
    });
    let (by, initiative) = (blow.by.clone(), blow.initiative);
    play.emit(
        rule::COMBAT_ORDER,
        What::Struck { unit: blow.unit, target: target.id, by, attacks, initiative },
    );
    let clash = Clash::attack(striker, &target, blow.attack).with(&blow.harm);
    let remarks =
        play.table().during(&clash).attack_remarks(striker, &target, Rolling::ToHit, true);
    let throw = Throw::by(striker, rule::COMBAT_HIT, Purpose::ToHit)
        .basis(format!("Weapon Skill {} against {}", blow.skill, blow.guard))
        .remarking(remarks);
    let score = blow.sway.each(play, throw, attacks, blow.needs());
    ability::rolled_to_hit(play, &clash, score.passed, score.ones);
    let poisonous =
        blow.harm.rules.contains(&Special::PoisonedAttacks) && (2..=6).contains(&blow.needs());
    let hits = Hits {
        poisoned: if poisonous { score.sixes } else { 0 },
        ..Hits::new(score.passed, &blow.harm, Some(striker), blow.attack)
    };
    let toll = strike(play, target.id, &hits);
    if duels && (blow.attack.at_champion || target.profile.character) {
        score_overkill(play, striker.id, toll);
    }
}

/// CHALLENGE-FIGHT.
pub(in crate::rules) fn score_overkill(play: &mut Play, duellist: Id, toll: Toll) {
    play.note(duellist, |deeds| deeds.round.overkill += toll.surplus);
}
