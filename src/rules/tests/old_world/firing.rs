//! Every entry of the pack can act: each of its changes is found at work on some table, and each
//! of its triggers is played.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::{
    entries, factions,
    staging::{BEARER, CAST, Stage, company},
};
use crate::{
    content::{
        Ability, Change, Condition as Asks, Cue, Faction, Profile, Radius, Scope,
        SubPhase::Command, Targets, Trigger,
    },
    rules::{Clash, Subject, Table, Tableau, Unit, tests::prelude::*},
};

const TRIES: u64 = 6000;

/// The changes that hold no others, and every condition on the way to them.
fn unfold<'a>(changes: &'a [Change], leaves: &mut Vec<&'a Change>, asked: &mut Vec<&'a Asks>) {
    fn note<'a>(conditions: &'a [Asks], asked: &mut Vec<&'a Asks>) {
        for condition in conditions {
            asked.extend((!asked.contains(&condition)).then_some(condition));
            note(condition.inner(), asked);
        }
    }
    for change in changes {
        match change {
            Change::If(conditions, _) => note(conditions, asked),
            Change::When(trigger) => {
                [&trigger.given, &trigger.who].into_iter().for_each(|it| note(it, asked))
            }
            _ => {}
        }
        match change.inner() {
            [] => leaves.push(change),
            inner => unfold(inner, leaves, asked),
        }
    }
}

fn give(profile: &mut Profile, faction: &Faction, id: &str) {
    profile
        .abilities
        .extend(faction.abilities.get(id).cloned().map(crate::content::Borne::Written));
    profile.items.extend(faction.items.get(id).cloned());
    profile.arms.extend(faction.weapons.get(id).cloned());
}

/// A trigger must have its conditions met too, and somebody to act on.
fn is_ready(table: &Table, unit: &Unit, change: &Change) -> bool {
    let Change::When(trigger) = change else { return true };
    let suits = |it: &Unit| table.all_hold(&trigger.who, Subject::facing(it, Some(unit)));
    table.all_hold(&trigger.given, table.subject(unit)) && table.units.iter().any(suits)
}

/// The changes of an entry that no table was found to put to work.
fn dormant(game: &Game, faction: &Faction, id: &str, does: &[Change]) -> Vec<String> {
    let (mut leaves, mut asked) = (Vec::new(), Vec::new());
    unfold(does, &mut leaves, &mut asked);
    let mut bare: Tableau = game.battle.tableau();
    let bearer = bare.units.get_mut(&BEARER).unwrap();
    give(Arc::make_mut(&mut bearer.profile), faction, id);
    (bearer.kinds, bearer.battle_standard) = (
        bearer.profile.kinds(),
        bearer.profile.items.iter().any(|it| it.kind == crate::content::ItemKind::Banner),
    );
    bare.status.radiant.push(BEARER);
    for seed in 0..TRIES {
        if leaves.is_empty() {
            break;
        }
        let Stage { tableau, mut attack, harm, alarm, mut dice } = Stage::new(&bare, &asked, seed);
        if let Some(weapon) = faction.weapons.get(id) {
            let kind = if weapon.is_for_melee() { AttackKind::Blow } else { AttackKind::Shot };
            let (part, weapon) = (attack.unwrap().part, weapon.rolls_to_hit().then_some(0));
            attack = Some(Attack { part, weapon, ..Attack::new(kind) });
        }
        let table = tableau.table(game.table().scenario).alarmed(alarm);
        let pair = [*CAST.choose(&mut dice).unwrap(), *CAST[2..].choose(&mut dice).unwrap()];
        let [one, other] = pair.map(|id| table.any_unit(id).unwrap());
        for (by, on) in [(one, other), (other, one)] {
            let clash = Clash { by: Some(by), on, attack, harm: Some(&harm) };
            let table = table.during(&clash);
            for unit in [by, on] {
                let found = table.influences_and_misses(unit, |it| leaves.contains(&it)).0;
                let is_found = |leaf: &Change| found.iter().any(|it| it.change == leaf);
                leaves.retain(|leaf| !(is_found(leaf) && is_ready(&table, unit, leaf)));
            }
        }
    }
    leaves.iter().map(|leaf| format!("{id}: {}", leaf.words())).collect()
}

/// ABILITY-IF, ABILITY-TO.
#[test]
fn every_change_of_every_entry_is_at_work_on_some_table() {
    let dormant = factions().into_par_iter().flat_map_iter(|faction| {
        let game = company();
        entries(&faction)
            .flat_map(|(id, _, does)| dormant(&game, &faction, id, does))
            .collect::<Vec<_>>()
    });
    let dormant: Vec<_> = dormant.collect();
    assert!(dormant.is_empty(), "{dormant:#?}");
}

/// Whether each mode plays through, when it is moved to the Command sub-phase and always due.
fn plays(trigger: &Trigger) -> bool {
    let aimed = trigger.at.has_a_foe().then_some(Targets::One(Scope::Enemies(Radius::Anywhere)));
    (0..trigger.choose.len().max(1) as u8).all(|mode| {
        let (given, who, choose, then) =
            (Vec::new(), Vec::new(), Vec::new(), trigger.effects(mode));
        let due = Trigger {
            at: Cue::OwnCommand,
            given,
            uses: None,
            offer: false,
            on: trigger.on.or(aimed),
            who,
            then,
            choose,
        };
        let ability = Ability {
            name: "Knack".into(),
            does: vec![Change::When(Box::new(due))],
            ..Ability::default()
        };
        let bearer = hero().profile(|it| it.abilities.push(ability.into()));
        let troops = [
            infantry(10).red(0.0, 0.0),
            bearer.joining(0),
            infantry(20).blue(0.0, 0.0),
            onlookers(),
        ];
        let (mut game, _) = Arena::at(Command).field(troops);
        game.finish(Command);
        game.saw(|it| matches!(it, What::Invoked { .. }))
    })
}

/// ABILITY-USE.
#[test]
fn every_trigger_of_every_entry_plays_through() {
    let silent = factions().into_par_iter().flat_map_iter(|faction| {
        let silent = entries(&faction).filter(|(.., does)| {
            Change::any(does, &|it| matches!(it, Change::When(trigger) if !plays(trigger)))
        });
        silent.map(|(id, ..)| id.clone()).collect::<Vec<_>>()
    });
    let silent: Vec<_> = silent.collect();
    assert!(silent.is_empty(), "{silent:?}");
}
