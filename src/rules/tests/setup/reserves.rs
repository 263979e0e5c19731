//! Those who do not simply take their place in the line.

use super::{deploy, deploying, red_wins};
use crate::rules::tests::prelude::*;

/// Red wins both roll-offs.
fn red_starts() -> Arena {
    red_wins().pin(RollOff, [6, 1])
}

fn hold_back(unit: Id, to: Whereabouts) -> Answer {
    Answer::HoldBack { unit, to }
}

/// The round in which ambushers who roll these dice are asked where they come on.
fn sprung(dice: [u8; 3]) -> (Game, Id, u8) {
    let troops = [infantry(5).in_ambush(), infantry(5).red(0.0, -15.0), onlookers()];
    let (mut game, [unit, ..]) = Arena::at(StartOfTurn).pin(Ambush, dice).field(troops);
    while game.prompt().is_none_or(|prompt| prompt.rule != rule::MOVE_RESERVE) {
        game.pass();
    }
    let round = game.table().status.clock.round;
    (game, unit, round)
}

/// GAME-DEPLOY.
#[test]
fn war_machines_go_down_together() {
    let troops = [war_machine(Cannon), infantry(5), war_machine(Mortar), onlookers()];
    let (mut game, [cannon, _, mortar, foe]) = deploying(red_wins(), troops);
    for (unit, x, next) in [(cannon, -10.0, mortar), (mortar, 10.0, foe)] {
        game.answer(Answer::Deploy { unit, pose: Pose::new((x, -15.0), Facing::NORTH), files: 1 });
        assert_eq!(game.prompt().unwrap().ask.units(), [next]);
    }
}

/// SR-AMBUSHERS, SR-SCOUTS.
#[test]
fn only_ambushers_and_scouts_are_held_back() {
    let (mut game, [lurkers, foot, _]) =
        deploying(red_wins(), [infantry(5).special(Special::Ambushers), infantry(5), onlookers()]);
    assert_eq!(game.refusal(hold_back(foot, Whereabouts::InAmbush)), rule::SR_AMBUSHERS);
    assert_eq!(game.refusal(hold_back(lurkers, Whereabouts::Scouting)), rule::SR_SCOUTS);
    game.answer(hold_back(lurkers, Whereabouts::InAmbush));
    game.finish(Deployment);
    assert_eq!(game.unit(lurkers).whereabouts, Whereabouts::InAmbush);
}

/// SR-AMBUSHERS.
#[test]
fn ambushers_arrive_on_a_four_from_the_second_round_and_surely_in_the_fifth() {
    assert_eq!([[4, 1, 1], [3, 6, 1], [3, 3, 3]].map(|dice| sprung(dice).2), [2, 3, 5]);
}

/// SR-AMBUSHERS, MOVE-RESERVE.
#[test]
fn they_enter_at_any_edge_over_eight_inches_from_the_enemy_and_may_move_but_not_march() {
    let (mut game, unit, _) = sprung([6; 3]);
    let at = |x: f64, y| Answer::Deploy {
        unit,
        pose: Pose::new((x, y), Facing::degrees(270.0)),
        files: 5,
    };
    assert_eq!(
        [at(34.0, 0.0), at(36.0 - BASE, 10.0)].map(|it| game.refusal(it)),
        [rule::MOVE_RESERVE; 2]
    );
    game.answer(at(36.0 - BASE, 9.0));
    game.reach(Red, RemainingMoves);
    assert_eq!(
        [4.0, 4.1].map(|inches| game.allows(order(unit, &[Leg::Advance(inches)]))),
        [true, false]
    );
    assert!(game.unit(unit).deeds.has(Deed::Moved));
}

/// SR-SCOUTS.
#[test]
fn scouts_go_down_last_over_twelve_inches_from_the_enemy_with_no_vanguard_or_first_charge() {
    let rangers = cavalry(5).special(Special::Scouts).special(Special::Vanguard);
    let (mut game, [unit, foot, target]) =
        deploying(red_starts(), [rangers, infantry(5), onlookers()]);
    game.answer(hold_back(unit, Whereabouts::Scouting));
    game.answer(deploy(foot, 20.0, -12.0));
    game.answer(deploy(target, 0.0, 12.0));
    assert_eq!(game.refusal(deploy(unit, 0.0, -0.001)), rule::SR_SCOUTS);
    game.answer(deploy(unit, 0.0, -0.1));
    assert_saw!(game, What::FirstTurn { .. });
    let charges = [1, 2].map(|_round| {
        game.reach(Red, DeclareCharges);
        game.allows(Answer::Charge { unit, target })
    });
    assert_eq!(charges, [false, true]);
}

/// SR-VANGUARD.
#[test]
fn a_vanguard_move_is_an_ordinary_one_and_forfeits_the_first_turns_charge() {
    for moves in [true, false] {
        let arena = red_starts().terms(|terms| terms.zone_gap = 6.0);
        let (mut game, [unit, target]) =
            deploying(arena, [cavalry(5).special(Special::Vanguard), onlookers()]);
        game.answer(deploy(unit, 0.0, -6.0));
        game.answer(deploy(target, 0.0, 6.0));
        assert_eq!(game.refusal(order(unit, &[Leg::Advance(7.1)])), rule::MOVE_BASIC);
        game.answer(if moves { order(unit, &[Leg::Advance(7.0)]) } else { Answer::Done });
        game.reach(Red, DeclareCharges);
        assert_eq!(game.allows(Answer::Charge { unit, target }), !moves);
        game.reach(Red, RemainingMoves);
        assert!(game.allows(order(unit, &[Leg::Advance(1.0)])));
    }
}

/// SR-SCOUTS, SR-VANGUARD, GAME-DEPLOY.
#[test]
fn scouts_and_then_the_vanguard_begin_with_the_side_that_deployed_first() {
    let (scouts, vanguard) =
        (|| infantry(5).special(Special::Scouts), || infantry(5).special(Special::Vanguard));
    let troops = [scouts(), vanguard(), scouts().blue(0.0, 15.0), vanguard().blue(0.0, 15.0)];
    let (mut game, [red_scouts, red_van, blue_scouts, blue_van]) = red_wins().field(troops);
    game.answer(Answer::Zone(crate::rules::Zone::South));
    game.answer(Answer::DeploysFirst(Blue));
    for (scouts, van, y) in [(blue_scouts, blue_van, 12.0), (red_scouts, red_van, -12.0)] {
        game.answer(hold_back(scouts, Whereabouts::Scouting));
        game.answer(deploy(van, 0.0, y));
    }
    for unit in [blue_scouts, red_scouts, blue_van, red_van] {
        assert_eq!(game.prompt().unwrap().ask.units(), [unit]);
        game.pass();
    }
}

/// SR-SCOUTS, CHAR-JOIN.
#[test]
fn a_character_who_scouts_may_join_the_scouts() {
    let scouts = |troop: Troop| troop.special(Special::Scouts);
    let (mut game, [host, character, foe]) =
        deploying(red_starts(), [scouts(infantry(5)), scouts(hero()), onlookers()]);
    for unit in [host, character] {
        game.answer(hold_back(unit, Whereabouts::Scouting));
    }
    game.answer(deploy(foe, 0.0, 12.0));
    game.answer(deploy(host, 20.0, -1.0));
    game.answer(Answer::DeployIn { character, host });
    assert_eq!(game.unit(character).host, Some(host));
}
