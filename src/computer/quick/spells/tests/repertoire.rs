//! Every spell gets cast, in whole games, under every system that has it.

use std::{collections::BTreeSet, sync::Arc};

use strum::IntoEnumIterator;

use super::*;
use crate::{
    content::{
        Armour, Library, Lore, MagicSystem, MissileWeapon, Scenario, Special, Spell, SpellKind,
        ljosalfar, load_lore,
    },
    rules::{
        Battle, What,
        tests::{cavalry, shooters},
    },
};

/// Far more games than any lore needs.
const MOST_GAMES: u64 = 150;

/// Two small armies, each with a master of the lore who knows these spells, and a lesser wizard
/// whose Blast competes for the dice and gives the enemy something to counter.
fn scenario(magic: MagicSystem, (lore, fey): (&Lore, bool), spells: &[RuleId]) -> Arc<Scenario> {
    let master =
        |host| wizard(4, spells).studying("studied").caster(|it| it.fey = fey).joining(host);
    let guard = || infantry(20).special(Special::Stubborn).stat(Stat::Ld, 8);
    let bows = || shooters(10, MissileWeapon::Longbow).files(10);
    let knights =
        || cavalry(5).wearing(Armour::HeavyArmour).shielded().profile(|it| it.points = 30);
    let arena = Arena::new().terms(|terms| terms.adopt(magic));
    let arena = arena.scenario(|it| drop(it.lores.insert("studied".to_owned(), lore.clone())));
    let (game, _) = arena.field([
        guard().red(0.0, -12.0),
        guard().blue(0.0, 12.0),
        master(0),
        master(1),
        bows().red(-10.0, -12.0),
        bows().blue(-10.0, 12.0),
        knights().red(9.0, -12.0),
        knights().blue(9.0, 12.0),
        mage(1).red(4.5, -13.0),
        mage(1).blue(4.5, 13.0),
    ]);
    game.battle.scenario().clone()
}

/// The spells that wizards of level 4 attempt in one game.
fn attempts(scenario: Arc<Scenario>, seed: u64) -> BTreeSet<RuleId> {
    let mut battle = Battle::start(scenario, seed).0.unsaved();
    let mut attempted = BTreeSet::new();
    while let Some(answer) = Player::Quick.choose(&battle, seed) {
        for event in battle.answer(answer).unwrap() {
            if let What::CastDeclared(cast) = event.what
                && battle.table().wizard(cast.wizard).is_some_and(|it| it.level == 4)
            {
                attempted.insert(cast.spell);
            }
        }
    }
    attempted
}

/// Plays until all the spells have been attempted, and returns any that never were.
fn never_cast<'a>(
    magic: MagicSystem,
    study: (&Lore, bool),
    spells: impl Iterator<Item = &'a Spell>,
) -> Vec<String> {
    let has_counters = !matches!(magic, MagicSystem::Book | MagicSystem::Miracles);
    let spells = spells.filter(|spell| has_counters || spell.kind != SpellKind::Counterspell);
    let mut wanted: Vec<_> = spells.map(|spell| spell.id.clone()).collect();
    for seed in 0..MOST_GAMES {
        // A fey caster's spells are on no army list.
        let listed = if study.1 { &[] } else { &wanted[..wanted.len().min(4)] };
        let attempted = attempts(scenario(magic, study, listed), seed);
        wanted.retain(|spell| !attempted.contains(spell));
        if wanted.is_empty() {
            break;
        }
    }
    wanted.iter().map(|spell| format!("{spell} under {magic}")).collect()
}

fn assert_all_are_cast(lore: &Lore) {
    let each = MagicSystem::iter()
        .flat_map(|magic| never_cast(magic, (lore, false), lore.under(magic).into_iter()));
    assert_eq!(each.collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn it_casts_all_of_battle_magic() {
    assert_all_are_cast(&load_lore("battle-magic").unwrap());
}

#[test]
fn it_casts_all_of_elementalism() {
    assert_all_are_cast(&load_lore("elementalism").unwrap());
}

#[test]
fn it_casts_all_of_illusionism() {
    assert_all_are_cast(&load_lore("illusionism").unwrap());
}

#[test]
fn it_casts_all_of_the_example_pack() {
    let (library, _) = Library::with_packs(&["assets/packs/tides".into()]);
    assert_all_are_cast(&library.scenario("low-tide").unwrap().lores["tides"]);
}

#[test]
fn a_fey_caster_weaves_every_miracle() {
    let lore = load_lore("illusionism").unwrap();
    let idle = never_cast(MagicSystem::Miracles, (&lore, true), ljosalfar().iter());
    assert_eq!(idle, Vec::<String>::new());
}
