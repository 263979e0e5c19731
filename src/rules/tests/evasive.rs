//! Falling back before a volley.

use super::prelude::*;

/// Two units of archers with a range of 24", and Evasive infantry so far ahead of the first.
fn field(inches: f64) -> (Game, [Id; 3]) {
    let arena = Arena::at(Shooting).always(ToHit, 1).always(Flee, 3);
    arena.field([
        shooters(5, Warbow).red(0.0, -15.0),
        shooters(5, Warbow).red(6.0, -15.0),
        infantry(5).special(Special::Evasive).blue(0.0, inches - 15.0),
    ])
}

/// SR-EVASIVE.
#[test]
fn it_may_fall_back_once_a_turn_and_is_then_shot_at_where_it_stands() {
    let (mut game, [first, second, target]) = field(11.0);
    game.answer(shot(first, target));
    assert_eq!((game.topic(), game.asked()), (Some(Topic::Evade), Some(Blue)));
    game.answer(Answer::Agree);
    while game.asked() == Some(Blue) {
        game.pass();
    }
    assert_eq!(game.needs(ToHit), [(5, 5)], "it is now at long range");
    assert!(!game.unit(target).conditions.fleeing);
    game.answer(shot(second, target));
    assert_eq!(game.rollers(ToHit), [first, second]);
}

/// SR-EVASIVE.
#[test]
fn one_that_stands_is_asked_again_by_the_next_volley() {
    let (mut game, [first, second, target]) = field(11.0);
    game.answer(shot(first, target));
    game.answer(Answer::Done);
    assert_eq!(game.needs(ToHit), [(5, 4)]);
    game.answer(shot(second, target));
    assert_eq!(game.topic(), Some(Topic::Evade));
}

/// SR-EVASIVE.
#[test]
fn a_shot_is_lost_if_it_gets_out_of_range() {
    let (mut game, [first, _, target]) = field(23.0);
    game.answer(shot(first, target));
    assert_eq!(game.options()[0], Answer::Agree);
    game.answer(Answer::Agree);
    while game.asked() == Some(Blue) {
        game.pass();
    }
    assert!(game.rolls(ToHit).is_empty() && game.unit(first).deeds.has(Deed::Shot));
}
