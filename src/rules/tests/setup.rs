//! Deployment and the first turn.

mod reserves;

use std::sync::Arc;

use super::prelude::*;
use crate::{
    computer::Player,
    content::{Post, load_scenario},
    rules::{Battle, Zone},
};

fn deploy(unit: Id, x: f64, y: f64) -> Answer {
    let facing = if y < 0.0 { Facing::NORTH } else { Facing::SOUTH };
    Answer::Deploy { unit, pose: Pose::new((x, y), facing), files: 5 }
}

/// Red has won the roll-off, taken the south and chosen to deploy first.
fn deploying<const N: usize>(arena: Arena, troops: [Troop; N]) -> (Game, [Id; N]) {
    let (mut game, ids) = arena.field(troops);
    game.answer(Answer::Zone(Zone::South));
    game.answer(Answer::DeploysFirst(Red));
    (game, ids)
}

fn red_wins() -> Arena {
    Arena::new().pin(RollOff, [6, 1])
}

/// GAME-DEPLOY, CORE-DICE.
#[test]
fn a_tied_roll_off_is_repeated_and_its_winner_picks_a_zone() {
    let (mut game, _) = Arena::new().pin(RollOff, [3, 3, 2, 5]).field([infantry(5), onlookers()]);
    game.reach(Red, Deployment);
    assert_eq!((game.rolls(RollOff).len(), game.asked()), (4, Some(Blue)));
    game.answer(Answer::Zone(Zone::South));
    assert_eq!(game.table().status.zone(Red), Zone::North);
}

/// GAME-DEPLOY, CHAR-JOIN.
#[test]
fn units_go_down_in_turn_and_characters_together_and_last() {
    let (mut game, [foot, lord, squire, first, second]) =
        deploying(red_wins(), [infantry(5), hero(), hero(), onlookers(), onlookers()]);
    assert_eq!(game.prompt().unwrap().ask.units(), [foot]);
    game.answer(deploy(foot, 0.0, -12.0));
    game.answer(deploy(first, 0.0, 12.0));
    game.answer(Answer::DeployIn { character: lord, host: foot });
    game.answer(Answer::File(0));
    assert_eq!(game.prompt().unwrap().ask.units(), [squire]);
    assert_eq!(game.refusal(Answer::DeployIn { character: squire, host: lord }), rule::CHAR_JOIN);
    assert_eq!(game.refusal(Answer::DeployIn { character: squire, host: first }), rule::CHAR_JOIN);
    game.answer(Answer::DeployIn { character: squire, host: foot });
    game.pass();
    assert_eq!(game.prompt().unwrap().ask.units(), [second]);
}

/// GAME-ZONES, TERR-IMPASSABLE.
#[test]
fn a_unit_deploys_wholly_in_its_zone_on_clear_ground() {
    let arena = red_wins().terrain(TerrainKind::Crag, (20.0, -15.0), (4.0, 4.0));
    let (game, [foot, _]) = deploying(arena, [infantry(10), onlookers()]);
    assert!(game.allows(deploy(foot, 0.0, -12.0)));
    for (x, y) in [(0.0, -11.9), (0.0, -23.0), (34.0, -15.0), (0.0, 15.0)] {
        assert_eq!(game.refusal(deploy(foot, x, y)), rule::GAME_ZONES, "{x}, {y}");
    }
    assert_eq!(game.refusal(deploy(foot, 20.0, -14.0)), rule::TERR_IMPASSABLE);
    assert_eq!(game.refusal(Answer::Done), rule::GAME_DEPLOY);
}

/// GAME-FIRST.
#[test]
fn finishing_deployment_first_adds_one_to_the_roll_for_the_first_turn() {
    let troops = [infantry(5), infantry(5), onlookers()];
    let (mut game, _) = deploying(red_wins().pin(RollOff, [4, 4]), troops);
    game.finish(Deployment);
    assert_saw!(game, What::FirstTurn { side: Blue });
}

/// GAME-DEPLOY, GAME-FIRST.
#[test]
fn a_side_that_takes_the_ready_deployment_still_takes_turns_and_may_finish_last() {
    let troops = [infantry(5), infantry(5), infantry(5), onlookers(), onlookers()];
    let (mut game, [a, b, c, first, second]) = deploying(red_wins().pin(RollOff, [4, 4]), troops);
    game.answer(Answer::DeployTheRest);
    assert_eq!([a, b, c].map(|id| game.unit(id).is_on_table()), [true, false, false]);
    game.answer(deploy(first, -10.0, 12.0));
    assert_eq!([b, c].map(|id| game.unit(id).is_on_table()), [true, false]);
    game.answer(deploy(second, 10.0, 12.0));
    assert!(game.unit(c).is_on_table());
    assert_saw!(game, What::FirstTurn { side: Blue });
}

/// GAME-DEPLOY.
#[test]
fn every_computer_player_waits_for_a_persons_next_unit() {
    for (player, seed) in Player::computers().flat_map(|it| [0, 1, 2].map(|seed| (it, seed))) {
        let troops = [infantry(5), infantry(5), infantry(5), onlookers(), onlookers()];
        let (mut game, _) = deploying(red_wins(), troops);
        while game.asked() == Some(Red) {
            game.answer(player.choose(&game.battle, seed).unwrap());
        }
        assert_eq!(game.table().bodies().count(), 1, "{player}");
    }
}

/// GAME-DEPLOY, FORM-CLOSE.
#[test]
fn a_unit_may_deploy_in_any_formation_that_it_knows() {
    let rangers = infantry(10).profile(|it| it.formations.push(FormationKind::Skirmish));
    let (mut game, [unit, _]) = deploying(red_wins(), [rangers, onlookers()]);
    let adopt = |formation| Answer::Adopt { unit, formation };
    assert_eq!(game.refusal(adopt(FormationKind::OpenOrder)), rule::FORM_CLOSE);
    game.answer(adopt(FormationKind::Skirmish));
    game.answer(deploy(unit, 0.0, -12.0));
    assert!(game.unit(unit).skirmishes());
}

/// GAME-DEPLOY.
#[test]
fn a_unit_with_no_room_in_its_zone_is_lost() {
    let arena = red_wins().terms(|terms| terms.zone_gap = 21.0);
    let (mut game, [deep, shallow, _]) = deploying(arena, [infantry(20), infantry(5), onlookers()]);
    game.answer(Answer::DeployTheRest);
    assert!(game.unit(deep).is_gone() && game.unit(shallow).is_on_table());
}

/// GAME-DEPLOY, SR-MERCENARIES.
#[test]
fn the_log_says_why_a_character_is_not_with_the_unit_of_its_post() {
    let hired = infantry(10).special(Special::Mercenaries).red(0.0, -14.0);
    let (mut game, [_, captain, _]) =
        deploying(red_wins(), [hired, hero().joining(0), onlookers()]);
    game.answer(Answer::DeployTheRest);
    game.finish(Deployment);
    assert!(game.unit(captain).is_on_table() && game.unit(captain).company.host.is_none());
    let story = game.story().concat();
    assert!(story.contains("cannot deploy with Unit 0. Mercenaries accept only"), "{story}");
}

/// GAME-DEPLOY.
#[test]
fn the_ready_deployment_fits_either_zone() {
    for zone in [Zone::South, Zone::North] {
        let (battle, events) = Battle::start(Arc::new(load_scenario("first-battle").unwrap()), 1);
        let mut game = Game::new(battle, events);
        game.reach(Red, Deployment);
        game.answer(Answer::Zone(zone));
        game.finish(Deployment);
        let table = game.table();
        assert!(table.units.iter().all(|unit| unit.is_on_table()));
        let musters = table.scenario.red.units.iter().chain(&table.scenario.blue.units);
        let posted = musters.filter(|muster| matches!(muster.post, Some(Post::With(_)))).count();
        assert_eq!(table.units.iter().filter(|unit| unit.company.host.is_some()).count(), posted);
        for unit in table.bodies() {
            assert_eq!(unit.placement.pose.facing, table.status.zone(unit.side).facing());
        }
    }
}
