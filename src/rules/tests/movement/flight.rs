//! Fleeing on, and what is in the way.

use crate::{
    geometry::{Shape, Vector},
    rules::tests::prelude::*,
};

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
        assert_eq!(game.unit(id).placement.whereabouts, Whereabouts::Gone(Fate::FledTheField));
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
    assert_eq!((game.roll(Peril).dice.len(), game.unit(unit).formation.models), (4, 8));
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
    assert!((340.0..360.0).contains(&game.unit(unit).placement.pose.facing.in_degrees()));
    assert_saw!(game, What::Moved { distance: 8.0, .. });
}

/// The length of the first flight, and whether its lane crosses impassable terrain.
fn flight(game: &Game, unit: Id) -> (f64, bool) {
    let (table, width) = (game.table(), game.unit(unit).size().x);
    let run = game.events.iter().find_map(|event| match &event.what {
        What::Moved { gait: Gait::Flee, path, distance, .. } => Some((path[1], *distance)),
        _ => None,
    });
    let (start, distance) = run.unwrap();
    let lane = Shape::behind(start, width, -distance);
    (distance, table.shapes_of(TerrainKind::Building).iter().any(|it| it.overlaps(&lane)))
}

/// FLEE-THROUGH, TERR-IMPASSABLE.
#[test]
fn the_run_past_friends_goes_round_impassable_ground_too() {
    let arena = running([1, 2]).terrain(TerrainKind::Building, (0.0, 8.0), (6.0, 4.5));
    let (game, [unit, ..]) =
        arena.always(PanicTest, 1).field([runners(), infantry(20).red(0.0, 5.0), onlookers()]);
    let (distance, through_the_barn) = flight(&game, unit);
    assert!(!through_the_barn && (3.0..=9.0).contains(&distance), "{:#?}", game.story());
}

/// FLEE-THROUGH.
#[test]
fn it_takes_a_place_to_one_side_rather_than_run_the_length_of_a_line() {
    let line = |y| infantry(25).red(0.0, y);
    let (game, [unit, ..]) = running([2, 2]).always(PanicTest, 1).field([
        runners().red(0.0, -10.0),
        line(-4.0),
        line(2.0),
        line(8.0),
        line(14.0),
        onlookers(),
    ]);
    let (place, rolled_to) = (game.unit(unit).centre(), Vector::new(0.0, -6.0 - BASE));
    assert!(flight(&game, unit).0 < 10.0 && place.x.abs() > 3.0, "{:#?}", game.story());
    assert!(place.distance(rolled_to) < 7.0);
    let table = game.table();
    assert!(table.surroundings(game.unit(unit)).has_room(&game.unit(unit).footprint()));
}

/// FLEE-THROUGH, TERR-IMPASSABLE.
#[test]
fn it_does_not_pass_through_the_end_of_a_blind_alley() {
    let walls = [((0.0, 3.0), (12.0, 2.0)), ((-4.5, -2.0), (3.0, 8.0)), ((4.5, -2.0), (3.0, 8.0))];
    let arena = walls
        .into_iter()
        .fold(running([5, 5]), |arena, (at, size)| arena.terrain(TerrainKind::Building, at, size));
    let (game, [unit, _]) = arena.field([runners(), onlookers()]);
    let place = game.unit(unit).centre();
    assert!(place.y < 2.0 && place.x.abs() < 3.0, "{:#?}", game.story());
}

/// MOVE-FLY, FLEE-THROUGH.
#[test]
fn a_flyer_flees_over_walls_and_enemies() {
    let arena = running([6, 6]).terrain(TerrainKind::Building, (0.0, 6.0), (6.0, 2.0));
    let (game, [unit, _]) =
        arena.field([runners().special(Special::Fly(8)), infantry(5).blue(0.0, 3.0)]);
    assert_at(&game, unit, (0.0, 12.0), 0.0);
    assert!(game.rolls(Peril).is_empty());
}
