//! Characters moving alone, joining units and leaving them.

use crate::rules::{
    Leg::{Advance, Join},
    tests::prelude::*,
};

/// CHAR-LONE, FORM-SKIRMISH.
#[test]
fn a_lone_character_moves_in_any_direction_at_full_rate() {
    let (mut game, [lord, _]) =
        Arena::at(RemainingMoves).field([hero().red(0.0, 0.0), onlookers()]);
    assert_eq!(game.refusal(order(lord, &[roam(0.0, -8.1)])), rule::MOVE_BASIC);
    game.answer(order(lord, &[roam(-3.0, 0.0), roam(-3.0, -5.0)]));
    assert_at(&game, lord, (-3.0, -5.0), 0.0);
}

/// CHAR-JOIN.
#[test]
fn a_character_joins_by_touching_a_unit_which_then_cannot_move() {
    let (mut game, [lord, unit, far, other, _]) = Arena::at(RemainingMoves).field([
        hero().red(6.0, 0.0),
        infantry(10).red(0.0, 0.0),
        infantry(10).red(20.0, 0.0),
        hero().red(6.0, 3.0),
        onlookers(),
    ]);
    assert_eq!(game.refusal(order(lord, &[Join(far)])), rule::MOVE_BASIC);
    assert_eq!(game.refusal(order(lord, &[Join(other)])), rule::CHAR_JOIN);
    game.answer(order(lord, &[Join(unit)]));
    assert_eq!((game.unit(lord).company.host, game.unit(unit).ranks()), (Some(unit), 3));
    assert_at(&game, lord, (0.0, 0.0), 0.0);
    assert!(!game.allows(order(unit, &[Advance(1.0)])));
}

/// CHAR-JOIN.
#[test]
fn nobody_joins_a_fleeing_unit() {
    let (game, [lord, unit, _]) = Arena::at(RemainingMoves).field([
        hero().red(6.0, 0.0),
        infantry(10).red(0.0, 0.0).fleeing(),
        onlookers(),
    ]);
    assert_eq!(game.refusal(order(lord, &[Join(unit)])), rule::CHAR_JOIN);
}

/// MOVE-BASIC, CHAR-LEAVE.
#[test]
fn a_unit_moves_at_its_slowest_pace_and_then_cannot_be_left() {
    let (mut game, [unit, lord, ..]) = Arena::at(RemainingMoves).field([
        infantry(9).red(0.0, 0.0),
        hero().stat(Stat::M, 3).joining(0),
        infantry(5).red(20.0, 0.0),
        onlookers(),
    ]);
    assert!(!game.allows(order(unit, &[Advance(6.1)])));
    game.answer(order(unit, &[Advance(3.0)]));
    assert_at(&game, lord, (0.0, 3.0), 0.0);
    assert!(!game.allows(order(lord, &[roam(0.0, 5.0)])));
}

/// CHAR-LEAVE.
#[test]
fn a_character_leaves_through_its_own_unit_which_may_still_move() {
    let (mut game, [unit, lord, _]) = Arena::at(RemainingMoves).field([
        infantry(9).red(0.0, 0.0),
        hero().joining(0),
        onlookers(),
    ]);
    assert_eq!(game.refusal(order(lord, &[roam(1.0, 0.0)])), rule::MOVE_BASIC);
    game.answer(order(lord, &[roam(0.0, -3.0)]));
    assert!(game.unit(lord).is_lone() && game.unit(unit).company.guests.is_empty());
    assert!(game.allows(order(unit, &[Advance(4.0)])));
}
