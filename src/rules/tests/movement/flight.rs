//! Fleeing on, and what is in the way.

use crate::rules::tests::prelude::*;

fn running(dice: [u8; 2]) -> Arena {
    Arena::at(CompulsoryMoves).pin(Flee, dice)
}

fn runners() -> Troop {
    infantry(10).red(0.0, 0.0).fleeing()
}

/// FLEE-MOVE, SR-SWIFTSTRIDE.
#[test]
fn a_fleeing_unit_runs_on_without_turning() {
    let (game, [unit, _]) = running([3, 4]).field([runners().facing(90.0), onlookers()]);
    assert_at(&game, unit, (7.0, 0.0), 90.0);
    for (answer, distance) in [(Answer::Agree, 9.0), (Answer::Done, 7.0)] {
        let swift = runners().special(Special::Swiftstride);
        let (mut game, [unit, _]) = running([3, 4]).pin(Flee, [2]).field([swift, onlookers()]);
        game.answer(answer);
        assert_at(&game, unit, (0.0, distance), 0.0);
    }
}

/// FLEE-MOVE.
#[test]
fn touching_the_table_edge_destroys_the_unit_and_its_characters() {
    let (game, [unit, lord, safe, _]) = running([3, 4]).pin(Flee, [3, 4]).field([
        runners().red(0.0, 17.0),
        hero().joining(0),
        runners().red(10.0, 16.9),
        onlookers(),
    ]);
    for id in [unit, lord] {
        assert_eq!(game.unit(id).whereabouts, Whereabouts::Gone(Fate::FledTheField));
    }
    assert!(game.unit(safe).is_on_table());
}

/// FLEE-THROUGH, PANIC-CAUSE.
#[test]
fn it_runs_on_until_clear_of_friends_who_test_for_panic() {
    let (game, [unit, friends, _]) = running([2, 2]).pin(PanicTest, [1, 2]).field([
        runners(),
        infantry(10).red(0.0, 5.0),
        onlookers(),
    ]);
    assert!((-0.01..0.11).contains(&gap(&game, unit, friends)));
    assert!(game.unit(unit).centre().y > 5.0);
    assert_eq!(game.roll(PanicTest).unit, Some(friends));
    assert_never!(game, What::Wounded { .. });
}

/// FLEE-THROUGH.
#[test]
fn each_model_that_crosses_an_enemy_falls_on_three_or_less() {
    let (game, [unit, enemy]) = running([2, 2])
        .pin(Peril, [3, 4, 1, 6])
        .field([runners(), infantry(5).blue(3.0 * BASE, 3.0)]);
    assert_eq!((game.roll(Peril).dice.len(), game.unit(unit).models), (4, 8));
    assert!((0.98..1.11).contains(&gap(&game, unit, enemy)));
}

/// FLEE-THROUGH, TERR-DANGEROUS.
#[test]
fn bad_ground_does_not_slow_it_but_is_still_dangerous() {
    let (game, [unit, _]) = running([4, 4])
        .terrain(TerrainKind::Marsh, (0.0, 3.0), (20.0, 2.0))
        .pin(DangerousTerrain, [1])
        .always(DangerousTerrain, 2)
        .field([runners(), onlookers()]);
    assert_at(&game, unit, (0.0, 8.0), 0.0);
    assert_saw!(game, What::Wounded { models: 9, .. });
}

/// FLEE-THROUGH, TERR-IMPASSABLE.
#[test]
fn it_steers_round_impassable_ground() {
    let (game, [unit, _]) = running([4, 4])
        .terrain(TerrainKind::Building, (2.5, 6.0), (2.0, 2.0))
        .field([runners(), onlookers()]);
    assert!((340.0..360.0).contains(&game.unit(unit).pose.facing.in_degrees()));
    assert_saw!(game, What::Moved { distance: 8.0, .. });
}
