//! Destructive Barrier, and with it the rules of formulations.

use super::*;

const CASTER: Id = Id(0);

fn path(points: &[(f64, f64)]) -> Form {
    Form::Line(points.iter().map(|&point| point.into()).collect())
}

fn line(length: f64, y: f64) -> Form {
    path(&[(-length / 2.0, y), (length / 2.0, y)])
}

fn arena(tier: u8) -> Arena {
    sure(Shooting, tier).always(PanicTest, 1)
}

/// A red wizard at the origin has raised the longest line that the tier allows, 5" to the north,
/// and is asked what to do with it as blue's turn starts.
fn raised(arena: Arena, tier: u8, other: Troop) -> (Game, Id) {
    let (mut game, [_, other, _]) =
        arena.field([archmage(BARRIER), other, infantry(1).blue(30.0, -5.0)]);
    game.answer(formulate(CASTER, BARRIER, tier, line(8.0 * f64::from(tier), 5.0)));
    game.reach(Blue, StartOfTurn);
    (game, other)
}

/// WIND-FORMULATION, BATTLE-BARRIER.
#[test]
fn it_is_any_shape_up_to_eight_inches_a_tier_with_its_midpoint_in_range_touching_no_base() {
    for tier in TIERS {
        let (game, _) = arena(tier).field([archmage(BARRIER), infantry(5).blue(0.0, 9.0)]);
        let objection = |form| game.objection(formulate(CASTER, BARRIER, tier, form));
        let most = 8.0 * f64::from(tier);
        let bent = |arm: f64| path(&[(5.0, -arm), (5.0, 0.0), (5.0 + arm, 0.0)]);
        for form in [line(most, 12.0), line(most, -5.0), bent(most / 2.0)] {
            assert_eq!(objection(form), None);
        }
        for form in [
            line(most, 12.1),
            line(most + 0.1, 5.0),
            bent(most / 2.0 + 0.1),
            line(most, 9.0),
            disc(0.0, 5.0, 3.0),
        ] {
            assert_eq!(objection(form), Some(rule::WIND_FORMULATION));
        }
    }
}

/// BATTLE-BARRIER, TERR-DANGEROUS.
#[test]
fn it_is_dangerous_ground() {
    let arena = arena(2).pin(DangerousTerrain, [1, 2, 2, 2, 2]);
    let (mut game, unit) = raised(arena, 2, infantry(5).blue(6.0, 6.0));
    game.reach(Blue, RemainingMoves);
    game.answer(advance(unit, 3.0));
    assert_eq!(game.unit(unit).formation.models, 4);
}

/// BATTLE-BARRIER.
#[test]
fn it_hits_each_file_of_a_unit_that_it_crosses_up_to_eight_a_tier() {
    for (tier, files, hits) in [(1, 7, 7), (1, 9, 8), (2, 17, 16), (3, 25, 24)] {
        let arena = arena(tier).pin(Distance, [4]).deadly();
        let (mut game, _) =
            raised(arena, tier, ironclad(infantry(2 * files).files(files)).blue(0.0, 8.0));
        assert_eq!(game.asked(), Some(Red));
        game.answer(Answer::Slide(Facing::NORTH));
        assert_eq!(game.first_hits(), Some((hits, 3, Some(4))));
    }
}

/// WIND-FORMULATION.
#[test]
fn a_move_that_would_end_in_a_friend_an_enemy_or_a_wall_goes_on_to_the_far_side() {
    let moved = |arena: Arena, other| {
        let (mut game, _) = raised(arena.pin(Distance, [4]).always(ToWound, 1), 2, other);
        game.answer(Answer::Slide(Facing::NORTH));
        (game.forms()[0].centre().y, game.rolls(ToWound).len())
    };
    let house = arena(2).terrain(TerrainKind::Building, (0.0, 9.0), (2.0, 2.0));
    for ((y, strikes), struck) in [
        (moved(arena(2), infantry(10).blue(0.0, 8.0)), 1),
        (moved(arena(2), infantry(10).red(0.0, 10.0)), 1),
        (moved(house, onlookers()), 0),
    ] {
        assert!((10.15..10.35).contains(&y) && strikes == struck, "{y}, {strikes}");
    }
}

/// WIND-FORMULATION.
#[test]
fn it_carries_on_six_inches_at_most_and_otherwise_stops_where_it_first_touches_the_unit() {
    // A roll of 4 ends 1" inside the unit, whose rear is 4.9", 5.9" or 12.8" further.
    for (ranks, y) in [(6, 8.25 + 6.0 * BASE), (7, 7.8), (14, 7.8)] {
        let arena = arena(2).pin(Distance, [4]).always(ToWound, 1);
        let (mut game, _) = raised(arena, 2, infantry(5 * ranks).blue(0.0, 8.0));
        game.answer(Answer::Slide(Facing::NORTH));
        assert_near(game.forms()[0].centre(), (0.0, y));
        assert_eq!(game.needs(ToWound), [(5, 3)]);
    }
}

/// WIND-FORMULATION.
#[test]
fn it_is_not_handed_on_from_unit_to_unit_across_the_table() {
    let block = |y| infantry(15).blue(0.0, y);
    let arena = arena(2).pin(Distance, [4, 4, 4]).always(ToWound, 1);
    let (mut game, [_, first, ..]) =
        arena.field([archmage(BARRIER), block(8.0), block(11.2), block(14.4), block(17.6)]);
    game.answer(formulate(CASTER, BARRIER, 2, line(16.0, 5.0)));
    for side in [Blue, Red] {
        game.reach(side, StartOfTurn);
        game.answer(Answer::Slide(Facing::NORTH));
        assert_near(game.forms()[0].centre(), (0.0, 7.8));
    }
    assert_eq!(game.rolls(ToWound).len(), 1);
    assert!(game.forms()[0].touches(&game.unit(first).footprint()));
    game.reach(Blue, StartOfTurn);
    game.answer(Answer::Slide(Facing::SOUTH));
    assert_near(game.forms()[0].centre(), (0.0, 3.8));
    assert_eq!(game.rolls(ToWound).len(), 1);
}

/// WIND-FORMULATION, ELEM-SPIRIT, ILLU-DRAGON.
#[test]
fn a_spirit_and_a_dragon_stop_short_in_the_same_way() {
    let deep = || infantry(50).blue(0.0, 8.0);
    let arena = || arena(2).pin(Direction, [NORTH]).pin(Distance, [2, 2]).always(ToWound, 1);
    let (mut game, _) = arena().field([wizard(3, &[SPIRIT]), deep()]);
    game.answer(formulate(CASTER, SPIRIT, 2, disc(0.0, 3.0, 5.0)));
    game.reach(Blue, StartOfTurn);
    assert_near(game.forms()[0].centre(), (0.0, 5.5));
    let (mut game, _) = arena().field([archmage(DRAGON), deep()]);
    game.answer(formulate(CASTER, DRAGON, 2, disc(0.0, 3.0, 3.0)));
    game.answer(Answer::Fly((0.0, 9.0).into()));
    assert_near(game.forms()[0].centre(), (0.0, 6.5));
}

/// BATTLE-BARRIER.
#[test]
fn in_every_turn_it_may_instead_be_reshaped_about_its_midpoint_clear_of_bases() {
    let (mut game, _) = raised(arena(2), 2, onlookers());
    for form in [line(8.0, 6.0), line(16.1, 5.0), path(&[(0.0, -1.0), (0.0, 11.0)])] {
        assert_eq!(game.refusal(Answer::Reshape(form)), rule::WIND_FORMULATION);
    }
    let chevron = path(&[(-4.0, 9.0), (0.0, 5.0), (4.0, 9.0)]);
    game.answer(Answer::Reshape(chevron.clone()));
    assert_eq!((game.forms(), game.prompt()), (vec![chevron], None));
    game.reach(Red, StartOfTurn);
    assert!(game.allows(Answer::Slide(Facing::SOUTH)));
}

/// WIND-EDGE-TEMPLATE.
#[test]
fn it_ends_when_it_leaves_the_table_or_has_no_room_on_the_far_side() {
    for (distance, other) in [(6, infantry(5).blue(30.0, 0.0)), (4, infantry(10).blue(0.0, 8.0))] {
        let arena = arena(2).terms(|terms| terms.table.1 = 20.0).pin(Distance, [distance]);
        let (mut game, _) = raised(arena, 2, other);
        game.answer(Answer::Slide(Facing::NORTH));
        assert_eq!(game.forms(), []);
    }
}

/// WIND-EDGE-TEMPLATE.
#[test]
fn a_formulation_with_no_legal_place_is_not_offered() {
    let offered = |table| {
        let arena = arena(2).terms(|terms| terms.table = table);
        arena.field([archmage(COLUMN), infantry(5).blue(0.0, 0.0).in_ambush()]).0.prompt().is_some()
    };
    assert_eq!([(3.0, 3.0), (12.0, 12.0)].map(offered), [false, true]);
}

/// MOVE-FLY, BATTLE-BARRIER.
#[test]
fn it_is_tall_enough_to_catch_those_who_fly_over_it() {
    let flyers = infantry(5).special(Special::Fly(10)).blue(0.0, 8.0);
    let (mut game, unit) = raised(arena(2).always(DangerousTerrain, 6), 2, flyers);
    game.reach(Blue, RemainingMoves);
    game.answer(order(unit, &[Leg::Advance(6.0)]));
    assert_eq!(game.roll(DangerousTerrain).dice.len(), 5);
}
