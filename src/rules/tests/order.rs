//! The order in which a player's units rally, charge, pursue and panic.

use super::prelude::*;

fn routed(troop: Troop, x: f64) -> Troop {
    troop.red(x, 0.0).facing(180.0).fleeing()
}

/// TURN-ORDER, RALLY-TEST, CHAR-GENERAL.
#[test]
fn the_general_usually_rallies_first_but_the_player_chooses() {
    let goals = |answer: fn(Id) -> Answer| {
        let general = hero().general().stat(Stat::Ld, 9);
        let troops = [routed(infantry(5), 0.0), routed(general, 6.0), onlookers()];
        let (mut game, [unit, ..]) = Arena::at(Rally).always(RallyTest, 1).field(troops);
        assert_eq!(game.topic(), Some(Topic::Order));
        game.answer(answer(unit));
        game.finish(Rally);
        game.goals(RallyTest)
    };
    assert_eq!([goals(|_| Answer::Done), goals(Answer::Pick)], [[9, 9], [7, 9]]);
}

/// TURN-ORDER.
#[test]
fn one_answer_settles_the_whole_order_and_one_unit_needs_none() {
    let arena = || Arena::at(Rally).always(RallyTest, 6);
    let troops = [-9.0, 0.0, 9.0].map(|x| routed(infantry(5), x));
    let (mut game, ids) = arena().field(troops);
    game.answer(Answer::Done);
    assert_eq!(game.rollers(RallyTest), ids);
    let (game, [unit, _]) = arena().field([routed(infantry(5), 0.0), onlookers()]);
    assert_eq!(game.rollers(RallyTest), [unit]);
}

/// TURN-ORDER, CHARGE-MOVE, CHARGE-BLOCKED.
#[test]
fn a_charger_gets_past_a_friend_only_if_the_friend_has_moved_first() {
    for screen_first in [true, false] {
        let (mut game, [screen, riders, near, far]) =
            Arena::at(DeclareCharges).always(ChargeRange, 6).field([
                infantry(10).files(10).red(1.0, 6.0).facing(90.0),
                monster().special(Special::LargeTarget).red(0.5, 0.0),
                infantry(10).files(10).blue(7.0, 6.0).facing(270.0),
                monster().special(Special::LargeTarget).blue(0.5, 11.5),
            ]);
        game.answer(Answer::Charge { unit: screen, target: near });
        game.answer(Answer::Charge { unit: riders, target: far });
        game.finish(DeclareCharges);
        game.answer(Answer::Pick(if screen_first { screen } else { riders }));
        game.finish(ChargeMoves);
        let order = if screen_first { [screen, riders] } else { [riders, screen] };
        assert_eq!(game.rollers(ChargeRange), order);
        assert_eq!(game.unit(riders).is_engaged(), screen_first, "{:#?}", game.story());
        assert!(gap(&game, screen, riders) > -0.01);
    }
}

/// TURN-ORDER, PURSUE-MOVE.
#[test]
fn the_winner_picks_who_pursues_first() {
    let arena = bloodless().always(BreakTest, 6).always(Flee, 6).always(Pursuit, 1);
    let (mut game, [left, right, foe]) = arena.field([
        infantry(15).red(-2.5 * BASE, 0.0),
        infantry(20).red(2.5 * BASE, 0.0),
        infantry(10).files(10).blue(0.0, 0.0),
    ]);
    game.waive();
    for _winner in [left, right] {
        game.answer(Answer::Aftermath(Aftermath::Pursue(foe)));
    }
    game.answer(Answer::Pick(right));
    assert_eq!(game.rollers(Pursuit), [right, left]);
}

/// TURN-ORDER, PANIC-CAUSE.
#[test]
fn the_order_of_panic_tests_is_asked_only_where_a_commander_may_run() {
    for led in [true, false] {
        let lord = if led { hero().general() } else { hero() };
        let (mut game, [bows, doomed, lord, friends]) = murderous(Shooting).field([
            shooters(5, Longbow),
            infantry(5).blue(0.0, 9.0),
            lord.blue(-6.0, 11.0),
            infantry(5).blue(6.0, 11.0),
        ]);
        game.answer(shot(bows, doomed));
        assert_eq!(game.topic() == Some(Topic::Order), led);
        game.finish(Shooting);
        assert_eq!(game.rollers(PanicTest), if led { [friends, lord] } else { [lord, friends] });
    }
}
