//! The miscasts that rearrange the table.

use super::*;

/// A feature 4" across, whose middle is so far east of the wizard's.
fn east(arena: Arena, kind: TerrainKind, x: f64) -> Arena {
    arena.terrain(kind, (x, -BASE / 2.0), (4.0, 4.0))
}

/// The land crawls by 6" a feature.
fn crawling() -> Arena {
    rolling(&[41]).always(Distance, 2).always(DangerousTerrain, 2)
}

fn eastings(game: &Game) -> Vec<f64> {
    let features = game.table().features.iter();
    features.map(|it| (it.terrain.at.vector().x * 10.0).round() / 10.0).collect()
}

/// MISCAST-41, WIND-EDGE-ROOM.
#[test]
fn each_feature_in_range_crawls_away_by_its_own_roll_the_farthest_first() {
    let arena = rolling(&[41]).pin(Distance, [3, 3, 3, 2, 2, 2]);
    let arena = east(east(arena, TerrainKind::Wood, 5.0), TerrainKind::Hill, 10.0);
    let (game, _) = miscast(east(arena, TerrainKind::Field, -14.6), [mage(), foe()]);
    assert_eq!(eastings(&game), [11.0, 19.0, -14.6]);
}

/// MISCAST-41, MISCAST-NO-SPELL.
#[test]
fn its_range_is_the_spells_or_with_no_spell_twelve_inches() {
    let fields = |arena: Arena| {
        east(east(arena.always(Distance, 2), TerrainKind::Field, 14.4), TerrainKind::Hill, -20.0)
    };
    let (game, _) = lose_control(fields(Arena::at(Winds)), 41, [mage(), foe()]);
    assert_eq!(eastings(&game), [20.4, -20.0]);
    let (mut game, [_, foe]) = fields(rolling(&[41])).field([mage(), foe()]);
    game.answer(cast(MAGE, ARROWS, 2, foe));
    assert_eq!(eastings(&game), [20.4, -26.0]);
}

/// MISCAST-41, WIND-EDGE-ROOM.
#[test]
fn a_feature_stops_at_another_or_at_the_edge_and_one_that_holds_the_wizard_stays() {
    let arena = east(east(crawling(), TerrainKind::Field, 10.0), TerrainKind::Ruin, 17.0);
    let arena = east(east(arena, TerrainKind::Graveyard, -14.0), TerrainKind::Hill, 1.0);
    let (game, _) = miscast(arena.terms(|terms| terms.table.0 = 40.0), [mage(), foe()]);
    assert_eq!(eastings(&game), [13.0, 17.0, -18.0, 1.0]);
}

/// MISCAST-41, TERR-DANGEROUS.
#[test]
fn a_unit_counts_as_moving_through_what_passes_it_and_steps_aside_from_the_impassable() {
    for (kind, tests, steps_aside) in [
        (TerrainKind::Wood, vec![], false),
        (TerrainKind::Marsh, vec![(3, 2)], false),
        (TerrainKind::Building, vec![(3, 2)], true),
    ] {
        let troops = [mage(), infantry(3).red(10.0, 1.0), foe()];
        let (game, [_, unit, _]) = miscast(east(crawling(), kind, 5.0), troops);
        assert_eq!((eastings(&game), game.needs(DangerousTerrain)), (vec![11.0], tests));
        assert_at(&game, unit, (10.0, if steps_aside { 2.5 } else { 1.0 }), 0.0);
    }
}

/// MISCAST-41, WIND-NEXUS.
#[test]
fn a_nexus_goes_with_its_feature() {
    let wells = |arena: Arena| {
        let arena = east(arena, TerrainKind::Wood, 5.0).always(Channelling, 1);
        let (mut game, _) = miscast(arena, [mage(), foe()]);
        game.channel(MAGE, 1);
        game.table().wizard(MAGE).unwrap().wells.len()
    };
    assert_eq!([wells(rolling(&[23])), wells(crawling())], [1, 0]);
}

fn bearing(game: &Game, unit: Id) -> f64 {
    game.unit(unit).placement.pose.facing.in_degrees().round() % 360.0
}

/// MISCAST-42.
#[test]
fn units_within_eight_inches_turn_square_to_the_table_by_the_least_amount() {
    let (game, [_, friend, enemy, far]) = miscast(
        rolling(&[42]),
        [
            mage(),
            infantry(10).red(6.0, 0.0).facing(30.0),
            infantry(10).formed(FormationKind::Skirmish).blue(-6.0, 3.0).facing(110.0),
            infantry(10).blue(0.0, 12.0).facing(200.0),
        ],
    );
    assert_eq!([friend, enemy, far].map(|unit| bearing(&game, unit)), [0.0, 90.0, 200.0]);
    assert!(game.unit(enemy).skirmishes());
}

/// MISCAST-42, WIND-EDGE-ROOM.
#[test]
fn units_in_one_combat_turn_together_and_one_with_no_room_stays() {
    let (game, [_, ours, theirs]) = miscast(
        rolling(&[42]),
        [
            mage(),
            infantry(10).red(6.0, 0.0).facing(20.0),
            infantry(10).blue(6.0, 0.0).facing(200.0),
        ],
    );
    assert_eq!([ours, theirs].map(|unit| bearing(&game, unit)), [0.0, 180.0]);
    assert!(game.unit(ours).is_engaged() && gap(&game, ours, theirs).abs() < 0.02);

    let arena = rolling(&[42]).terms(|terms| terms.table = (9.5, 9.5));
    let line = infantry(10).files(10).red(0.3, 0.3).facing(40.0);
    let (game, [_, line, _]) = miscast(arena, [mage().red(3.0, 3.5), line, foe().in_ambush()]);
    assert_eq!(bearing(&game, line), 40.0);
}

/// MISCAST-42.
#[test]
fn each_such_units_next_roll_is_the_average() {
    let arena = rolling(&[42]).always(Casting, 5).always(ToHit, 6).always(ToWound, 1);
    let bows = shooters(3, Crossbow).red(6.0, 0.0);
    let (mut game, [_, bows, foe]) = miscast(arena, [mage(), bows, foe()]);
    for _ in 0..2 {
        game.answer(cast(MAGE, ARROWS, 3, foe));
        game.reach(Red, Shooting);
        game.answer(shot(bows, foe));
        game.reach(Red, Conjuration);
    }
    let dice = |purpose| Vec::from_iter(game.rolls(purpose).iter().map(|it| it.dice.clone()));
    assert_eq!(dice(Casting), [[1, 1], [3, 4], [5, 5]]);
    assert_eq!(dice(ToHit), [[3; 3], [6; 3]]);
}
