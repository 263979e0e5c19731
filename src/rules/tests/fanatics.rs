//! Fanatics.

use super::prelude::*;

const FANATIC: &str = r#"When((at: StartOfAnyTurn, uses: 1,
    then: [Unleash((distance: "2D6", count: "3", harm: (strength: 5, ap: -3)))]))"#;

/// Red's first turn, up to its Remaining Moves, against an enemy 8" ahead.
fn loosed(arena: Arena, dice: [u8; 2]) -> (Game, [Id; 2]) {
    let arena = arena.pin(Distance, dice).deadly().always(PanicTest, 1);
    let (mut game, ids) = arena.field([
        infantry(10).stat(Stat::M, 8).able(FANATIC).red(0.0, 0.0),
        infantry(20).blue(0.0, 8.0),
    ]);
    game.reach(Red, RemainingMoves);
    (game, ids)
}

fn place(game: &Game) -> Option<f64> {
    game.table().templates.first().map(|it| it.form.centre().y)
}

/// SR-FANATIC.
#[test]
fn it_lands_three_inches_out_and_goes_through_the_unit_that_it_is_aimed_at() {
    let (game, [_, foe]) = loosed(Arena::at(StartOfTurn), [3, 4]);
    assert_eq!(game.unit(foe).formation.models, 17);
    assert!(place(&game).unwrap() > 8.0 + game.unit(foe).size().y);
}

/// SR-FANATIC.
#[test]
fn a_double_or_rough_ground_ends_it() {
    let wood = Arena::at(StartOfTurn).terrain(TerrainKind::Wood, (0.0, 6.0), (6.0, 2.0));
    for (arena, dice) in [(Arena::at(StartOfTurn), [4, 4]), (wood, [3, 4])] {
        let (game, [_, foe]) = loosed(arena, dice);
        assert_eq!((place(&game), game.unit(foe).formation.models), (None, 20));
    }
}

/// SR-FANATIC.
#[test]
fn a_friend_who_walks_through_it_is_struck_and_it_is_moved_clear() {
    let (mut game, [own, _]) = loosed(Arena::at(StartOfTurn), [1, 2]);
    assert!((place(&game).unwrap() - 6.0).abs() < 0.1);
    game.answer(order(own, &[Leg::Advance(6.5)]));
    assert_eq!(game.unit(own).formation.models, 7);
    assert!(!game.table().templates[0].form.touches(&game.unit(own).footprint()));
}
