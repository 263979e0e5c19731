//! Moving: the manoeuvres, marching, terrain and flight.

mod characters;
mod flight;
mod planning;
mod special;

use super::prelude::*;
use crate::rules::Leg::{Advance, Back, Pivot, Redress, Reform, Sidestep, Turn, Wheel};

/// One red unit about to move from the middle of the table.
fn alone(arena: Arena, troop: Troop) -> (Game, Id) {
    let (game, [unit, _]) = arena.field([troop.red(0.0, 0.0), onlookers()]);
    (game, unit)
}

fn in_the_open(troop: Troop) -> (Game, Id) {
    alone(Arena::at(RemainingMoves), troop)
}

/// MOVE-BASIC.
#[test]
fn a_unit_advances_its_movement_once_a_turn() {
    let (mut game, [unit, ..]) = Arena::at(RemainingMoves).field([
        infantry(10).red(0.0, 0.0),
        infantry(10).red(10.0, 0.0),
        onlookers(),
    ]);
    game.answer(order(unit, &[Advance(4.0)]));
    assert_at(&game, unit, (0.0, 4.0), 0.0);
    assert!(!game.unit(unit).conditions.marched);
    assert_eq!(game.refusal(order(unit, &[Advance(1.0)])), rule::MOVE_BASIC);
}

/// MOVE-WHEEL: a right angle on a 100 mm front costs 6.18".
#[test]
fn a_wheel_costs_the_arc_of_the_outer_corner() {
    let (mut game, unit) = in_the_open(infantry(8).files(4));
    assert!(game.allows(order(unit, &[Wheel(-45.0), Advance(1.8), Wheel(45.0)])));
    assert_eq!(game.refusal(order(unit, &[Wheel(90.0), Advance(1.85)])), rule::MOVE_BASIC);
    game.answer(order(unit, &[Wheel(90.0)]));
    assert_saw!(game, What::Moved { distance, .. } if (distance - 6.18).abs() < 0.01);
    assert_at(&game, unit, (2.0 * BASE, 2.0 * BASE), 90.0);
}

/// MOVE-TURN.
#[test]
fn a_turn_costs_a_quarter_of_movement_for_each_right_angle() {
    let (mut game, unit) = in_the_open(infantry(10));
    assert!(game.allows(order(unit, &[Turn(2), Advance(2.0)])));
    assert!(!game.allows(order(unit, &[Turn(2), Advance(2.1)])));
    assert!(!game.allows(order(unit, &[Turn(1), Advance(3.1)])));
    game.answer(order(unit, &[Turn(1), Advance(3.0)]));
    assert_at(&game, unit, (2.5 * BASE + 3.0, -BASE), 90.0);
    assert_eq!(game.unit(unit).formation.files, 2);
}

/// MOVE-BACK, MOVE-SIDE.
#[test]
fn backwards_and_sideways_are_at_half_rate() {
    for (legal, too_far, end) in
        [(Back(2.0), Back(2.1), (0.0, -2.0)), (Sidestep(-2.0), Sidestep(2.1), (-2.0, 0.0))]
    {
        let (mut game, unit) = in_the_open(infantry(10));
        assert!(!game.allows(order(unit, &[too_far])));
        game.answer(order(unit, &[legal]));
        assert_at(&game, unit, end, 0.0);
    }
}

/// MOVE-REDRESS.
#[test]
fn redressing_changes_the_front_by_up_to_five_for_half_a_move() {
    let (mut game, unit) = in_the_open(infantry(20));
    assert_eq!(game.refusal(order(unit, &[Redress(11)])), rule::MOVE_REDRESS);
    assert!(!game.allows(order(unit, &[Redress(10), Advance(2.1)])));
    game.answer(order(unit, &[Redress(10), Advance(2.0)]));
    assert_eq!((game.unit(unit).formation.files, game.unit(unit).ranks()), (10, 2));
    assert_at(&game, unit, (0.0, 2.0), 0.0);
}

/// MOVE-REFORM.
#[test]
fn a_reform_keeps_the_centre_and_takes_the_whole_move() {
    let (mut game, unit) = in_the_open(infantry(20));
    let reform = Reform { facing: Facing::degrees(90.0), files: 10 };
    assert_eq!(game.refusal(order(unit, &[reform, Advance(0.5)])), rule::MOVE_REFORM);
    game.answer(order(unit, &[reform]));
    assert_at(&game, unit, (BASE, -2.0 * BASE), 90.0);
}

/// MOVE-BASIC.
#[test]
fn a_move_has_one_kind_of_manoeuvre_and_sane_numbers() {
    let (game, unit) = in_the_open(infantry(10));
    let absurd = [Advance(-1.0), Advance(f64::NAN), Wheel(f64::INFINITY), Sidestep(1e300)];
    for legs in absurd.chunks(1).chain([&[Wheel(5.0), Sidestep(0.5)][..], &[]]) {
        assert_eq!(game.refusal(order(unit, legs)), rule::MOVE_BASIC, "{legs:?}");
    }
}

/// MOVE-MARCH.
#[test]
fn a_march_is_twice_as_far_with_wheels_only() {
    let (mut game, unit) = in_the_open(infantry(10));
    assert_eq!(game.refusal(order(unit, &[Advance(8.1)])), rule::MOVE_BASIC);
    assert_eq!(game.refusal(order(unit, &[Turn(1), Advance(4.0)])), rule::MOVE_MARCH);
    game.answer(order(unit, &[Advance(8.0)]));
    assert_saw!(game, What::Moved { gait: Gait::March, .. });
    assert!(game.unit(unit).conditions.marched && game.rolls(MarchTest).is_empty());
}

/// FORM-SHAPE, SR-DRILLED.
#[test]
fn a_column_marches_three_times_as_far_while_it_stays_a_column() {
    let (game, unit) = in_the_open(infantry(12).files(3).special(Special::Drilled));
    assert!(game.allows(order(unit, &[Advance(12.0)])));
    assert!(game.allows(order(unit, &[Redress(6), Advance(8.0)])));
    assert!(!game.allows(order(unit, &[Redress(6), Advance(8.1)])));
}

fn march_near_the_enemy(troop: Troop, dice: [u8; 2]) -> (Game, Id) {
    let (mut game, [unit, _]) = Arena::at(RemainingMoves)
        .pin(MarchTest, dice)
        .field([troop.red(0.0, 0.0), infantry(5).blue(12.0, 0.0)]);
    game.answer(order(unit, &[Advance(8.0)]));
    (game, unit)
}

/// MOVE-SIGHTED.
#[test]
fn a_failed_march_test_leaves_an_ordinary_move_that_counts_as_a_march() {
    let (mut game, unit) = march_near_the_enemy(infantry(10), [4, 4]);
    assert_at(&game, unit, (0.0, 0.0), 0.0);
    assert!(!game.allows(order(unit, &[Advance(4.1)])));
    game.answer(order(unit, &[Advance(4.0)]));
    assert!(game.unit(unit).conditions.marched);
}

/// MOVE-SIGHTED, CMD-MUSICIAN, SR-DRILLED.
#[test]
fn a_musician_helps_the_march_test_and_drill_skips_it() {
    let (game, unit) = march_near_the_enemy(infantry(10).command(&[Officer::Musician]), [4, 4]);
    assert_at(&game, unit, (0.0, 8.0), 0.0);
    let (game, unit) = march_near_the_enemy(infantry(10).special(Special::Drilled), [6, 6]);
    assert_at(&game, unit, (0.0, 8.0), 0.0);
}

/// MOVE-1INCH.
#[test]
fn a_move_may_pass_close_to_an_enemy_but_not_end_within_an_inch() {
    let (game, [unit, ..]) = Arena::at(RemainingMoves).field([
        cavalry(1).red(0.0, 0.0),
        infantry(1).blue(1.5, 2.0),
        infantry(5).blue(0.0, 8.0),
    ]);
    assert_eq!(game.refusal(order(unit, &[Advance(3.0)])), rule::MOVE_1INCH);
    assert_eq!(game.refusal(order(unit, &[Advance(7.1)])), rule::MOVE_1INCH);
    assert!(game.allows(order(unit, &[Advance(7.0)])));
}

/// MOVE-BASIC, MOVE-1INCH.
#[test]
fn friends_block_the_way_but_need_no_gap_and_a_rear_corner_swings_through_them() {
    let (game, [unit, _, _, _]) = Arena::at(RemainingMoves).field([
        infantry(10).red(0.0, 0.0),
        infantry(5).red(0.0, 2.0 + BASE),
        infantry(5).red(-5.0 * BASE, -BASE),
        onlookers(),
    ]);
    assert!(game.allows(order(unit, &[Advance(2.0)])));
    assert_eq!(game.refusal(order(unit, &[Advance(8.0)])), rule::MOVE_BASIC);
    assert!(game.allows(order(unit, &[Wheel(10.0), Advance(1.0)])));
}

/// MOVE-BASIC.
#[test]
fn a_move_cannot_leave_the_table_even_to_come_back() {
    let (game, [unit, _]) =
        Arena::at(RemainingMoves).field([cavalry(1).red(0.0, 22.0), onlookers()]);
    assert!(game.allows(order(unit, &[Wheel(180.0), Advance(4.0)])));
    assert!(!game.allows(order(unit, &[Advance(2.1)])));
    assert!(!game.allows(order(unit, &[Advance(3.0), Wheel(180.0), Advance(5.0)])));
}

/// FORM-OPEN.
#[test]
fn open_order_pivots_freely_after_any_move_but_a_march() {
    let (game, close) = in_the_open(infantry(10));
    assert_eq!(game.refusal(order(close, &[Advance(4.0), Pivot(90.0)])), rule::FORM_OPEN);
    let (mut game, open) = in_the_open(infantry(10).formed(FormationKind::OpenOrder));
    assert_eq!(game.refusal(order(open, &[Advance(4.0), Pivot(91.0)])), rule::FORM_OPEN);
    assert_eq!(game.refusal(order(open, &[Advance(5.0), Pivot(90.0)])), rule::MOVE_MARCH);
    game.answer(order(open, &[Advance(4.0), Pivot(90.0)]));
    assert_at(&game, open, (BASE, 4.0 - BASE), 90.0);
}

fn behind(kind: TerrainKind) -> Arena {
    Arena::at(RemainingMoves).terrain(kind, (0.0, 2.0), (20.0, 2.0))
}

/// TERR-DIFFICULT, SR-MOVE-COVER.
#[test]
fn difficult_ground_anywhere_on_the_way_costs_a_point_of_movement() {
    let (game, unit) = alone(behind(TerrainKind::Field), infantry(5));
    assert!(game.allows(order(unit, &[Advance(6.0)])));
    assert!(!game.allows(order(unit, &[Advance(6.1)])));
    let nimble = infantry(5).special(Special::MoveThroughCover);
    let (game, unit) = alone(behind(TerrainKind::Field), nimble);
    assert!(game.allows(order(unit, &[Advance(8.0)])));
}

/// TERR-DANGEROUS.
#[test]
fn each_model_that_enters_dangerous_ground_falls_on_a_one() {
    let arena = behind(TerrainKind::Marsh).pin(DangerousTerrain, [1, 2, 3, 1, 6]);
    let (mut game, unit) = alone(arena, infantry(10));
    game.answer(order(unit, &[Advance(1.5)]));
    assert_eq!((game.roll(DangerousTerrain).dice.len(), game.unit(unit).formation.models), (5, 8));
}

/// TERR-IMPASSABLE, MOVE-FLY.
#[test]
fn only_a_flyer_crosses_impassable_ground_and_none_stops_in_it() {
    let (game, unit) = alone(behind(TerrainKind::Building), infantry(5));
    assert_eq!(game.refusal(order(unit, &[Advance(8.0)])), rule::TERR_IMPASSABLE);
    let (game, unit) = alone(behind(TerrainKind::Building), infantry(5).special(Special::Fly(8)));
    assert!(game.allows(order(unit, &[Advance(16.0)])));
    assert_eq!(game.refusal(order(unit, &[Advance(2.0)])), rule::TERR_IMPASSABLE);
}

/// MOVE-BASIC, MOVE-SIDE, MOVE-TURN.
#[test]
fn a_move_has_one_manoeuvre_and_a_sidestep_halves_all_of_it() {
    let (game, [unit, _]) = Arena::at(RemainingMoves).field([infantry(10), onlookers()]);
    let allows = |legs: &[Leg]| game.allows(order(unit, legs));
    assert_eq!([1.0, 1.1].map(|ahead| allows(&[Advance(ahead), Sidestep(1.0)])), [true, false]);
    assert!(allows(&[Turn(1), Advance(1.0)]) && !allows(&[Turn(1), Advance(1.0), Turn(-1)]));
    assert!(!allows(&[Redress(6), Redress(7)]));
}

/// MOVE-BASIC, MOVE-WHEEL.
#[test]
fn a_corner_may_swing_over_the_edge_of_the_table_but_not_end_there() {
    let by_the_edge = infantry(5).red(0.0, 24.0 - 4.0);
    let (game, [unit, _]) = Arena::at(RemainingMoves)
        .field([by_the_edge.stat(Stat::M, 8), infantry(5).blue(-30.0, -20.0)]);
    assert_eq!([90.0, 170.0].map(|turn| game.allows(order(unit, &[Wheel(turn)]))), [false, true]);
}
