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
    assert_eq!(game.unit(lurkers).placement.whereabouts, Whereabouts::InAmbush);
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

/// SR-SCOUTS, SR-VANGUARD.
#[test]
fn scouts_and_then_the_vanguard_begin_with_a_roll_off_and_alternate() {
    let (scouts, van) =
        (|| infantry(5).special(Special::Scouts), || infantry(5).special(Special::Vanguard));
    let blue = |troop: Troop| troop.blue(0.0, 15.0);
    let troops = [scouts(), van(), van(), blue(scouts()), blue(van())];
    let (mut game, [red_scouts, first, second, blue_scouts, blue_van]) =
        deploying(red_wins().pin(RollOff, [1, 6, 6, 1]), troops);
    for (scouts, van, y) in [(red_scouts, first, -12.0), (blue_scouts, blue_van, 12.0)] {
        game.answer(hold_back(scouts, Whereabouts::Scouting));
        game.answer(deploy(van, 0.0, y));
    }
    game.answer(deploy(second, 10.0, -12.0));
    for unit in [blue_scouts, red_scouts] {
        assert_eq!(game.prompt().unwrap().ask.units(), [unit]);
        game.pass();
    }
    game.answer(Answer::Pick(second));
    for unit in [second, blue_van, first] {
        assert_eq!(game.prompt().unwrap().ask.units(), [unit]);
        game.pass();
    }
}

/// SR-SCOUTS, GAME-FIRST.
#[test]
fn scouts_count_in_who_finished_first() {
    for (scouting, first) in [(false, Red), (true, Blue)] {
        let troops = [infantry(5).special(Special::Scouts), onlookers(), onlookers()];
        let (mut game, [unit, ..]) = deploying(red_wins().pin(RollOff, [4, 4]), troops);
        if scouting {
            game.answer(hold_back(unit, Whereabouts::Scouting));
        }
        game.finish(Deployment);
        assert_saw!(game, What::FirstTurn { side } if side == first);
    }
}

/// SR-VANGUARD.
#[test]
fn only_skirmishers_can_leave_a_slower_character_behind() {
    for formation in [FormationKind::Skirmish, FormationKind::CloseOrder] {
        let rangers = infantry(5).special(Special::Vanguard).formed(formation);
        let (mut game, [host, character, foe]) =
            deploying(red_starts(), [rangers, hero(), onlookers()]);
        game.answer(deploy(host, 0.0, -12.0));
        game.answer(deploy(foe, 0.0, 12.0));
        game.answer(Answer::DeployIn { character, host });
        assert_eq!(game.topic() == Some(Topic::LeaveBehind), formation == FormationKind::Skirmish);
        if formation == FormationKind::Skirmish {
            game.answer(Answer::Agree);
            game.answer(order(host, &[roam(0.0, -8.0)]));
            assert_at(&game, host, (0.0, -8.0), 0.0);
            assert!(game.unit(character).is_lone() && game.unit(character).centre().y < -12.0);
        }
    }
}

/// MOVE-RESERVE.
#[test]
fn no_model_comes_on_further_than_twice_its_movement() {
    let troops = [infantry(10).in_ambush(), infantry(5).red(0.0, -15.0), onlookers()];
    let (mut game, [unit, ..]) = Arena::at(StartOfTurn).always(Ambush, 6).field(troops);
    while game.prompt().is_none_or(|prompt| prompt.rule != rule::MOVE_RESERVE) {
        game.pass();
    }
    let in_files = |files: u16| {
        let pose = Pose::new((-20.0, -24.0 + f64::from(10 / files) * BASE), Facing::NORTH);
        game.objection(Answer::Deploy { unit, pose, files })
    };
    assert_eq!([2, 1].map(in_files), [None, Some(rule::MOVE_RESERVE)]);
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
    assert_eq!(game.unit(character).company.host, Some(host));
}
