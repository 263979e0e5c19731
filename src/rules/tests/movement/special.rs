//! The special rules of movement.

use super::{alone, behind, in_the_open};
use crate::rules::{
    Leg::{Advance, Back, Pivot, Wheel},
    tests::prelude::*,
};

fn wayward() -> Troop {
    infantry(5).special(Special::RandomMovement(DiceExpr::d6(2)))
}

/// SR-FAST-CAVALRY.
#[test]
fn fast_cavalry_pivot_even_after_a_march() {
    let (game, unit) =
        in_the_open(cavalry(5).formed(FormationKind::OpenOrder).special(Special::FastCavalry));
    assert!(game.allows(order(unit, &[Advance(14.0), Pivot(90.0)])));
}

/// SR-ETHEREAL.
#[test]
fn the_ethereal_cross_any_ground_but_do_not_stop_in_a_wall() {
    let ghosts = || infantry(5).special(Special::Ethereal);
    let (mut game, unit) = alone(behind(TerrainKind::Marsh), ghosts());
    game.answer(order(unit, &[Advance(8.0)]));
    assert!(game.rolls(DangerousTerrain).is_empty());
    let (game, unit) = alone(behind(TerrainKind::Building), ghosts());
    assert!(game.allows(order(unit, &[Advance(4.0)])));
    assert_eq!(game.refusal(order(unit, &[Advance(3.0)])), rule::TERR_IMPASSABLE);
}

/// SR-MOVE-COVER.
#[test]
fn moving_through_cover_re_rolls_a_fall() {
    let arena = behind(TerrainKind::Marsh).pin(DangerousTerrain, [1, 1, 1, 2, 2, 1, 2, 6]);
    let (mut game, unit) =
        alone(arena.always(PanicTest, 1), infantry(5).special(Special::MoveThroughCover));
    game.answer(order(unit, &[Advance(2.0)]));
    assert_eq!(
        (game.needs(DangerousTerrain), game.unit(unit).formation.models),
        (vec![(5, 2), (3, 2)], 4)
    );
}

/// MOVE-FLY, SR-STACK.
#[test]
fn a_flyer_uses_its_best_flight_as_modified_and_marches_past_enemies_untested() {
    let wings = infantry(5).special(Special::Fly(8)).special(Special::Fly(6));
    let (mut game, [unit, _]) =
        Arena::at(RemainingMoves).field([wings, infantry(5).blue(0.0, 3.0)]);
    game.referee(Act::Adjust { unit, stat: Stat::M, by: -1 });
    assert_eq!(game.refusal(order(unit, &[Advance(14.1)])), rule::MOVE_BASIC);
    game.answer(order(unit, &[Advance(14.0)]));
    assert_at(&game, unit, (0.0, 14.0), 0.0);
    assert!(game.rolls(MarchTest).is_empty());
}

/// MOVE-FLY, TERR-DANGEROUS.
#[test]
fn a_flyer_risks_only_the_ground_that_it_lands_on_even_in_flight() {
    let wings = || infantry(5).special(Special::Fly(8));
    let tests = |inches| {
        let (mut game, unit) =
            alone(behind(TerrainKind::Marsh).always(DangerousTerrain, 6), wings());
        game.answer(order(unit, &[Advance(inches)]));
        game.rolls(DangerousTerrain).len()
    };
    assert_eq!([2.5, 8.0].map(tests), [1, 0]);
    let marsh = Arena::at(CompulsoryMoves).terrain(TerrainKind::Marsh, (0.0, 2.0), (20.0, 2.0));
    let (game, _) = alone(marsh.always(Flee, 4).always(DangerousTerrain, 6), wings().fleeing());
    assert_eq!((game.rolls(Flee).len(), game.rolls(DangerousTerrain).len()), (1, 0));
}

/// SR-RESERVE-MOVE.
#[test]
fn a_reserve_move_follows_shooting_unless_the_unit_charged_marched_or_fled() {
    let nimble = || shooters(5, Longbow).special(Special::ReserveMove);
    let troops = [nimble().did(Deed::Moved).did(Deed::Halted), infantry(5).blue(0.0, 15.0)];
    let (mut game, [unit, target]) = Arena::at(Shooting).always(ToHit, 1).field(troops);
    assert!(!game.allows(order(unit, &[Advance(1.0)])));
    game.answer(shot(unit, target));
    assert_eq!(game.refusal(order(unit, &[Advance(4.1)])), rule::MOVE_BASIC);
    game.answer(order(unit, &[Advance(4.0)]));
    assert_at(&game, unit, (0.0, 4.0), 0.0);
    let spent = [Condition::DeclaredCharge(true), Condition::Marched(true)];
    for troop in
        spent.map(|it| nimble().condition(it)).into_iter().chain([nimble().did(Deed::Fled)])
    {
        assert_eq!(alone(Arena::at(Shooting), troop).0.prompt(), None);
    }
}

/// SR-RANDOM-MOVE.
#[test]
fn random_movement_goes_up_to_its_roll_by_wheels_alone_and_that_is_its_whole_move() {
    let (mut game, unit) = alone(Arena::at(CompulsoryMoves).pin(Distance, [4, 5]), wayward());
    assert_eq!(game.refusal(order(unit, &[Advance(9.1)])), rule::MOVE_BASIC);
    assert_eq!(game.refusal(order(unit, &[Back(1.0)])), rule::SR_RANDOM_MOVE);
    assert!(game.allows(order(unit, &[Wheel(45.0), Advance(5.0)])));
    game.answer(Answer::Done);
    game.reach(Red, RemainingMoves);
    assert_eq!(game.prompt(), None);
}

/// SR-RANDOM-MOVE.
#[test]
fn random_movement_declares_nothing_and_an_enemy_within_its_roll_must_hold() {
    for (dice, reaches) in [([3, 3], true), ([2, 3], false)] {
        let troops = [wayward(), shooters(5, Longbow).blue(0.0, 6.0)];
        let (mut game, [unit, target]) =
            Arena::at(DeclareCharges).pin(Distance, dice).field(troops);
        assert_eq!(game.prompt(), None);
        game.reach(Red, CompulsoryMoves);
        assert_eq!(game.allows(Answer::Charge { unit, target }), reaches);
        if reaches {
            game.answer(Answer::Charge { unit, target });
            assert_eq!(game.unit(unit).deeds.charged.map(|it| it.inches), Some(6));
            assert!(game.unit(unit).is_engaged() && game.rolls(ChargeRange).is_empty());
        }
    }
}

/// SR-RANDOM-MOVE.
#[test]
fn a_wayward_character_moves_with_its_unit() {
    let lord = hero().special(Special::RandomMovement(DiceExpr::d6(2))).joining(0);
    let (mut game, [unit, ..]) = Arena::at(CompulsoryMoves).field([infantry(9), lord, onlookers()]);
    game.reach(Red, RemainingMoves);
    assert!(game.allows(order(unit, &[Advance(8.0)])) && game.rolls(Distance).is_empty());
}

/// MOVE-FLY.
#[test]
fn a_flyer_that_is_faster_on_foot_may_run_or_fly() {
    let wings = || infantry(5).stat(Stat::M, 6).special(Special::Fly(4));
    let (game, unit) = in_the_open(wings());
    assert!(game.allows(order(unit, &[Advance(12.0)])));
    let (game, unit) = alone(behind(TerrainKind::Building), wings());
    assert_eq!(
        [8.0, 8.1].map(|inches| game.allows(order(unit, &[Advance(inches)]))),
        [true, false]
    );
}

/// FORM-OPEN, SR-RESERVE-MOVE.
#[test]
fn open_order_pivots_only_in_remaining_moves() {
    let scouts = infantry(5).formed(FormationKind::OpenOrder).special(Special::ReserveMove);
    let (game, unit) = alone(Arena::at(Shooting), scouts);
    assert_eq!(game.refusal(order(unit, &[Advance(1.0), Pivot(45.0)])), rule::FORM_OPEN);
}

/// SR-RANDOM-MOVE.
#[test]
fn a_random_mover_may_wheel_into_an_enemy_that_it_could_not_declare_against() {
    let beast = monster().special(Special::RandomMovement(DiceExpr::d6(2)));
    let (game, [unit, target]) = Arena::at(CompulsoryMoves)
        .pin(Distance, [6, 6])
        .field([beast, infantry(5).blue(6.0, -1.0).facing(270.0)]);
    assert!(game.allows(Answer::Charge { unit, target }));
}

/// TERR-DANGEROUS.
#[test]
fn the_reaches_of_one_marsh_are_one_test_however_they_are_listed() {
    let pieces = [("Mire", 0.0, 1.0), ("Far Bog", 25.0, 0.0), ("Mire", 0.0, 2.0)];
    let marsh = |(name, x, y): (&str, f64, f64)| crate::content::Terrain {
        name: name.to_owned(),
        at: (x, y).into(),
        size: (10.0, 1.0),
        ..TerrainKind::Marsh.into()
    };
    let arena = Arena::at(RemainingMoves).terms(|terms| terms.terrain = pieces.map(marsh).into());
    let (mut game, [unit, _]) = arena.always(DangerousTerrain, 6).field([infantry(5), onlookers()]);
    game.answer(order(unit, &[Leg::Advance(2.9)]));
    assert_eq!(game.roll(DangerousTerrain).dice.len(), 5);
    assert_eq!(game.rolls(DangerousTerrain).len(), 1);
}
