//! Every built-in spell takes effect in whole games, under every system that has it.

use std::collections::BTreeSet;

use rayon::prelude::*;
use strum::IntoEnumIterator;

use super::*;
use crate::{
    content::{
        Armour, Item, ItemKind, Kin, Kind, Lore, MagicSystem, MissileWeapon, RuleId, Special,
        Spell, SpellKind, Stat, TerrainKind, load_lore,
    },
    rules::{
        What,
        tests::{Arena, Troop, cavalry, hero, infantry, shooters, wizard},
    },
};

/// Far more than any spell needs.
const MOST_GAMES: u64 = 120;

/// Two like armies with something for every spell to act on, whose wizards know only this one.
fn scenario(magic: MagicSystem, (key, lore): (&str, &Lore), spell: &Spell) -> Arc<Scenario> {
    let people = ["Necromantic Undead", "Nehekharan Undead", "Wood Elf Realms"].map(String::from);
    let dead = |it: Troop| it.profile(|it| (it.kin, it.keywords) = (Kin::Undead, people.to_vec()));
    // A mishap may make a new unit of a wizard, whose profile must then be fit to save.
    let named = |it: Troop| it.profile(|it| it.name = "Wizard".into());
    let master = |level| {
        let master = dead(named(wizard(level, std::slice::from_ref(&spell.id)))).stat(Stat::W, 4);
        let names: Vec<_> = lore.all().map(|it| &it.name).collect();
        match lore.is_full() {
            true => master.studying(key),
            false => master.able(&format!("Teaches({key:?}, {names:?})")),
        }
    };
    let (name, text) = ("Charm".to_owned(), String::new());
    let charm = Item { name, kind: ItemKind::Talisman, points: 30, text, changes: Vec::new() };
    let guard = || dead(infantry(20)).special(Special::Stubborn).stat(Stat::Ld, 8);
    let bows = || shooters(10, MissileWeapon::Longbow).files(10).profile(|it| it.kin = Kin::Dwarf);
    let knights = || {
        let knights = cavalry(5).wearing(Armour::HeavyArmour).special(Special::Stupidity);
        knights.profile(|it| it.points = 30)
    };
    let woods = [(16.0, -13.0), (16.0, 13.0), (-20.0, 0.0)].into_iter();
    let arena = woods.fold(Arena::new(), |it, at| it.terrain(TerrainKind::Wood, at, (6.0, 6.0)));
    let arena = arena.terms(|terms| terms.adopt(magic));
    let (game, _) = arena.field([
        guard().red(0.0, -12.0),
        guard().blue(0.0, 12.0),
        master(4).joining(0),
        master(4).joining(1),
        hero().carrying(charm.clone()).joining(0),
        hero().carrying(charm).joining(1),
        bows().red(-10.0, -12.0),
        bows().blue(-10.0, 12.0),
        knights().red(9.0, -12.0),
        knights().blue(9.0, 12.0),
        master(4).red(16.0, -13.0),
        named(wizard(2, &[RuleId::new("BATTLE-BLAST")])).blue(16.0, 13.0),
    ]);
    game.battle.scenario().clone()
}

/// The games that were played before it first took effect, if it ever did.
fn games_until_cast(scenario: &Arc<Scenario>, spell: &RuleId, player: Player) -> Option<u64> {
    (0..MOST_GAMES).find(|&seed| {
        let mut is_cast = false;
        let watch = |_: &Battle, _: Option<&Answer>, events: &[Event]| {
            let is_it =
                |it: &Event| matches!(&it.what, What::SpellReleased(it) if it.spell == *spell);
            is_cast |= events.iter().any(is_it);
        };
        let outcome = Game::new(scenario.clone(), seed, player, player).watch(watch);
        outcome.unwrap_or_else(|fault| panic!("{spell} under {}: {fault}", scenario.terms.magic));
        is_cast
    })
}

fn never_cast(systems: &[MagicSystem], keys: &[&str], players: &[Player]) -> BTreeSet<String> {
    let lores: Vec<_> = keys.iter().map(|&key| (key, load_lore(key).unwrap())).collect();
    let trials = systems.iter().flat_map(|&magic| {
        let spells = lores.iter().flat_map(move |(key, lore)| {
            lore.under(magic).into_iter().map(move |spell| (magic, (*key, lore), spell))
        });
        // MIR-BORROW.
        spells.filter(move |it| {
            it.2.kind != SpellKind::Counterspell || magic != MagicSystem::Miracles
        })
    });
    let idle = trials.collect::<Vec<_>>().into_par_iter().filter(|&(magic, lore, spell)| {
        let scenario = scenario(magic, lore, spell);
        players.iter().all(|&player| games_until_cast(&scenario, &spell.id, player).is_none())
    });
    idle.map(|(magic, _, spell)| format!("{} under {magic}", spell.id)).collect()
}

#[test]
fn the_computer_casts_the_spells_of_necromancy() {
    let systems = [MagicSystem::Winds, MagicSystem::Book];
    assert_eq!(
        never_cast(&systems, &["lore-of-undeath", "necromancy"], &[Player::Quick]),
        [].into()
    );
}

#[test]
#[ignore = "plays some thousands of games"]
fn every_spell_is_cast_under_every_system() {
    let systems: Vec<_> = MagicSystem::iter().collect();
    // The random player seldom sees a long weave through.
    assert_eq!(
        never_cast(&systems, &Kind::Lore.ids(), &[Player::Random, Player::Quick]),
        [].into()
    );
}

#[test]
#[ignore = "plays some hundreds of games"]
fn the_computer_finds_a_use_for_every_spell() {
    let systems = [MagicSystem::Winds, MagicSystem::Book];
    assert_eq!(never_cast(&systems, &Kind::Lore.ids(), &[Player::Quick]), [].into());
}
