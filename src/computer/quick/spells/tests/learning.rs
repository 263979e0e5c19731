//! Trading a spell for the signature.

use super::*;
use crate::{
    content::{MagicSystem, MissileWeapon},
    rules::{Ask, Topic, tests::shooters},
};

/// The spell with which a wizard of level 1 goes to war, after rolling this face.
fn kept(magic: MagicSystem, lore: &str, face: u8) -> RuleId {
    let arena = Arena::new().terms(|terms| terms.adopt(magic));
    let (mut game, [novice, ..]) = arena.pin(Purpose::SpellGeneration, [face]).field([
        wizard(1, &[]).studying(lore).red(0.0, -15.0),
        infantry(20).red(-9.0, -15.0),
        shooters(10, MissileWeapon::Longbow).red(9.0, -15.0),
        infantry(20).blue(0.0, 15.0),
        shooters(10, MissileWeapon::Longbow).blue(9.0, 15.0),
    ]);
    let ask = &game.battle.prompt().unwrap().ask;
    assert!(matches!(ask, Ask::Choose { topic: Topic::Spells, .. }), "{magic}: {ask:?}");
    played(&mut game);
    game.battle.table().wizard(novice).unwrap().spells[0].clone()
}

const OFFERING: [MagicSystem; 6] = {
    [
        MagicSystem::Winds,
        MagicSystem::Book,
        MagicSystem::Sixth,
        MagicSystem::Eighth,
        MagicSystem::Hybrid,
        MagicSystem::Curse,
    ]
};

#[test]
fn a_novice_trades_a_barrier_that_is_beyond_them_for_blast() {
    for magic in OFFERING.into_iter().filter(|it| !it.plays_the_printed()) {
        assert_eq!(kept(magic, "battle-magic", 3), BLAST, "{magic}");
    }
}

#[test]
fn a_novice_does_not_trade_their_only_spell_for_a_storm_that_they_would_not_call() {
    for magic in OFFERING {
        for face in 1..=6 {
            assert_ne!(kept(magic, "elementalism", face), STORM, "{magic}, face {face}");
        }
    }
}
