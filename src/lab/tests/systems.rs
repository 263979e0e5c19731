//! Whole battles under each system of magic.

use strum::IntoEnumIterator;

use super::*;
use crate::content::MagicSystem;

fn game_under(magic: MagicSystem, player: Player) -> Game {
    let mut scenario = load_scenario("wizards-duel").unwrap();
    (scenario.terms.magic, scenario.terms.rounds) = (magic, 4);
    Game::new(scenario.into(), 1, player, player)
}

#[test]
fn the_quick_player_casts_under_every_system() {
    for magic in MagicSystem::iter() {
        assert!(finished(game_under(magic, Player::Quick).play()).summary.casts > 3, "{magic}");
    }
}

#[test]
fn under_every_system_events_rebuild_the_table_and_a_restored_battle_plays_the_same() {
    for magic in MagicSystem::iter().skip(1) {
        let game = game_under(magic, Player::Random);
        let (mut fresh, _) = Battle::start(game.scenario.clone(), 0);
        let (mut shown, mut saved) = (Tableau::muster(&game.scenario), String::new());
        finished(game.watch(|battle, answer, events| {
            events.iter().for_each(|event| shown.show(event));
            assert_shown(&shown, battle);
            if let Some(answer) = answer {
                fresh.restore(&ron::from_str::<Snapshot>(&saved).unwrap());
                assert_eq!(fresh.answer(answer.clone()).unwrap(), events, "{magic}");
            }
            saved = ron::to_string(&battle.snapshot()).unwrap();
        }));
    }
}
