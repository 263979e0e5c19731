//! Turning a dragged ghost into a move.

use proptest::{prelude::*, test_runner::RngSeed};

use super::in_the_open;
use crate::{
    geometry::Vector,
    rules::{
        Leg::{Advance, Back, Pivot, Sidestep, Turn, Wheel},
        movement::{Mover, Pace, Route},
        tests::prelude::*,
    },
};

fn plan(game: &Game, unit: Id, to: Vector, facing: Option<Facing>) -> Option<(Vec<Leg>, Route)> {
    Mover::new(&game.table(), game.unit(unit), Pace::Free).plan(to, facing)
}

fn troop() -> impl Strategy<Value = (u8, u16)> {
    (0..4_u8, 1..=8_u16)
}

fn muster((kind, files): (u8, u16)) -> Troop {
    match kind {
        0 => infantry(16).files(files),
        1 => cavalry(files).files(files),
        2 => cavalry(files).files(files).formed(FormationKind::OpenOrder),
        _ => hero(),
    }
}

/// A unit hemmed in by a friend, an enemy, a crag, a wood and the table's edge.
fn crowded(troop: Troop) -> (Game, Id) {
    let (game, [unit, ..]) = Arena::at(RemainingMoves)
        .terrain(TerrainKind::Crag, (23.0, 5.0), (3.0, 3.0))
        .terrain(TerrainKind::Wood, (33.0, 4.0), (4.0, 4.0))
        .field([troop.red(29.0, 0.0), infantry(10).red(21.0, 0.0), infantry(10).blue(28.0, 7.0)]);
    (game, unit)
}

fn leg() -> impl Strategy<Value = Leg> {
    prop_oneof![
        (0.0..15.0).prop_map(Advance),
        (-120.0..120.0).prop_map(Wheel),
        (-120.0..120.0).prop_map(Wheel),
        (0.0..5.0).prop_map(Back),
        (-5.0..5.0).prop_map(Sidestep),
        (-2..=2_i8).prop_map(Turn),
    ]
}

/// Plays a move, and checks it by other means than the route's own.
#[track_caller]
fn assert_sound(mut game: Game, unit: Id, (legs, route): (Vec<Leg>, Route)) {
    assert!(game.allows(order(unit, &legs)), "{legs:?}");
    let start = game.unit(unit).clone();
    let (tray, table) = (start.footprint_at(route.end(), route.files), game.table());
    assert!(table.bounds().contains(&tray));
    assert!(table.shapes_of(TerrainKind::Crag).iter().all(|crag| crag.gap(&tray) > -0.011));
    for other in table.bodies().filter(|other| other.id != unit) {
        assert!(other.footprint().gap(&tray) > f64::from(other.is_enemy_of(&start)) - 0.011);
    }
    game.answer(order(unit, &legs));
    let refused_to_march = route.marches && game.unit(unit).placement.pose == start.placement.pose;
    assert!(game.unit(unit).placement.pose == route.end() || refused_to_march);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_plan_is_legal(
        troop in troop(),
        to in (15.0..40.0, -12.0..14.0),
        facing in prop::option::of(0.0..360.0),
    ) {
        let (game, unit) = crowded(muster(troop));
        if let Some(planned) = plan(&game, unit, to.into(), facing.map(Facing::degrees)) {
            assert_sound(game, unit, planned);
        }
    }

    #[test]
    fn every_clipped_move_is_legal(troop in troop(), legs in prop::collection::vec(leg(), 1..4)) {
        let (game, unit) = crowded(muster(troop));
        let clipped = Mover::new(&game.table(), game.unit(unit), Pace::Free).clip(&legs);
        if let Some(clipped) = clipped {
            assert_sound(game, unit, clipped);
        }
    }

    /// Each part takes a share of the limit, and is often left out.
    #[test]
    fn a_plan_arrives_wherever_two_wheels_and_an_advance_can(
        troop in (0..3_u8, 1..=8_u16),
        shares in prop::array::uniform3(prop_oneof![1 => Just(0.0), 3 => -1.0..1.0_f64]),
        effort in 0.05..1.0,
    ) {
        let (game, unit) = in_the_open(muster(troop));
        let (table, width) = (game.table(), game.unit(unit).size().x);
        let mover = Mover::new(&table, game.unit(unit), Pace::Free);
        let total = shares.iter().map(|share| share.abs()).sum::<f64>();
        prop_assume!(total > 0.0);
        let [first, advance, last] = shares.map(|share| share / total * effort * mover.limit());
        let wheel = |inches: f64| Wheel((inches / width).to_degrees().clamp(-180.0, 180.0));
        let wanted = mover.route(&[wheel(first), Advance(advance.abs()), wheel(last)]).unwrap();
        let goal = wanted.end();
        let (_, found) = mover.plan(goal.at.vector(), Some(goal.facing)).unwrap();
        prop_assert!(found.end().at.vector().distance(goal.at.vector()) < 0.04);
        prop_assert!(found.end().facing.turn_to(goal.facing).abs() < 2.0);
        prop_assert!(found.cost < wanted.cost + 0.05);
    }
}

#[test]
fn simple_drags_give_simple_moves() {
    let (game, unit) = in_the_open(infantry(10));
    let legs = |x, y, facing: Option<f64>| {
        plan(&game, unit, Vector::new(x, y), facing.map(Facing::degrees)).unwrap().0
    };
    assert!(matches!(legs(0.0, 3.0, None)[..], [Advance(3.0)]));
    assert!(matches!(legs(0.0, 30.0, None)[..], [Advance(far)] if (far - 8.0).abs() < 0.01));
    assert!(matches!(legs(0.1, -1.5, None)[..], [Back(1.5)]));
    assert!(matches!(legs(1.5, 0.0, None)[..], [Sidestep(1.5)]));
    assert!(matches!(legs(2.0, 6.0, None)[..], [Wheel(0.0..45.0), Advance(_)]));
    assert!(matches!(legs(0.0, -2.0 * BASE - 1.0, Some(180.0))[..], [Turn(2), Advance(_)]));
    assert!(matches!(legs(BASE, -BASE, Some(90.0))[..], [Leg::Reform { .. }]));
}

/// FORM-OPEN.
#[test]
fn a_plan_for_open_order_uses_the_free_pivot() {
    let (game, unit) = in_the_open(infantry(10).formed(FormationKind::OpenOrder));
    let goal = Pose::new((BASE, 4.0 - BASE), Facing::degrees(90.0));
    let (legs, route) = plan(&game, unit, goal.at.vector(), Some(goal.facing)).unwrap();
    assert!(matches!(legs[..], [Advance(_), Pivot(90.0)]) && !route.marches, "{legs:?}");
}

/// MOVE-1INCH.
#[test]
fn a_drag_into_the_enemy_stops_an_inch_short() {
    let (game, [unit, ..]) = Arena::at(RemainingMoves).field([
        infantry(10).red(0.0, 0.0),
        infantry(10).blue(0.0, 5.1),
        onlookers(),
    ]);
    let (_, route) = plan(&game, unit, Vector::new(0.0, 6.0), None).unwrap();
    assert!(route.end().at.vector().distance(Vector::new(0.0, 4.1)) < 0.02);
}
