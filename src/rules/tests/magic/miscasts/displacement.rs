//! The miscasts that move their wizard.

use super::*;

fn tower() -> Arena {
    let arena = rolling(&[32]).terrain(TerrainKind::Hill, (-20.0, 0.0), (8.0, 8.0));
    arena.terrain(TerrainKind::Tower, (20.0, 0.0), (4.0, 4.0)).always(PanicTest, 1)
}

/// MISCAST-32.
#[test]
fn nightmare_ascent_drops_the_wizard_on_the_highest_point_and_dismays_friends_who_see_it() {
    let (game, [_, watching, ..]) = miscast(
        tower().always(ToWound, 6),
        [
            mage().stat(Stat::T, 4),
            infantry(5).red(20.0, -10.0),
            infantry(5).red(10.0, -10.0).facing(180.0),
            foe(),
        ],
    );
    assert_near(game.unit(MAGE).centre(), (20.0, 0.0));
    assert_eq!((game.needs(ToWound), game.unit(MAGE).wounds.hurt), (vec![(1, 3)], 2));
    assert_eq!(game.rollers(PanicTest), [watching]);
}

/// MISCAST-32.
#[test]
fn only_a_flyer_or_an_ethereal_wizard_can_leave_an_impassable_height() {
    let rules = [Special::Veteran, Special::Fly(8), Special::Ethereal];
    let leaves = rules.map(|special| {
        let (mut game, _) = miscast(tower().always(ToWound, 1), [mage().special(special), foe()]);
        game.reach(Red, RemainingMoves);
        game.allows(order(MAGE, &[roam(20.0, 4.0)]))
    });
    assert_eq!(leaves, [false, true, true]);
}

/// MISCAST-32.
#[test]
fn equal_heights_are_drawn_for_and_on_a_flat_table_the_wizard_drops_beside_their_unit() {
    for (pick, x) in [(1, -20.0), (2, 20.0)] {
        let arena = rolling(&[32]).terrain(TerrainKind::Idol, (-20.0, 0.0), (3.0, 3.0));
        let arena = arena.terrain(TerrainKind::Totem, (20.0, 0.0), (3.0, 3.0));
        let (game, _) = miscast(arena.pin(RandomChoice, [pick]), [mage(), foe()]);
        assert_near(game.unit(MAGE).centre(), (x, 0.0));
    }
    let arena = rolling(&[32]).always(PanicTest, 1);
    let (game, [_, host, _]) = miscast(arena, [mage().joining(1), infantry(9), foe()]);
    assert!(game.unit(MAGE).is_lone() && (0.0..0.3).contains(&gap(&game, MAGE, host)));
    assert_eq!(game.rolls(ToWound).len(), 1);
}

/// MISCAST-34.
#[test]
fn a_stinking_wizard_steps_out_of_their_unit_and_can_never_join_another() {
    let (mut game, [_, host, _]) = miscast(rolling(&[34]), [mage().joining(1), infantry(9), foe()]);
    assert!(game.unit(MAGE).is_lone() && (0.0..0.3).contains(&gap(&game, MAGE, host)));
    let pose = game.unit(MAGE).placement.pose;
    game.reach(Red, RemainingMoves);
    assert_eq!(game.refusal(order(MAGE, &[Leg::Join(host)])), rule::CHAR_JOIN);
    game.finish(RemainingMoves);
    assert_eq!(game.unit(MAGE).placement.pose, pose);
}

/// MISCAST-34.
#[test]
fn a_mount_bolts_a_dies_distance_after_each_of_its_own_sides_moves() {
    let arena = rolling(&[34]).always(Direction, EAST).always(Distance, 4);
    let (mut game, _) = miscast(arena, [mounted(mage(), TroopType::LightCavalry), foe()]);
    for x in [4.0, 4.0, 8.0] {
        game.pass();
        game.finish(RemainingMoves);
        assert_at(&game, MAGE, (x, 0.0), 0.0);
    }
}

/// MISCAST-44, WIND-EDGE-ROOM.
#[test]
fn a_flicker_moves_the_wizard_six_dice_out_of_any_combat_to_the_nearest_legal_spot() {
    let arena = || rolling(&[44]).pin(Direction, [EAST]).always(Distance, 2);
    let (game, [_, foe]) = miscast(arena(), [mage(), infantry(5).blue(0.0, 0.0)]);
    assert_at(&game, MAGE, (12.0, 0.0), 0.0);
    assert!(!game.unit(MAGE).is_engaged() && !game.unit(foe).is_engaged());

    let (game, [_, foe]) = miscast(arena(), [mage(), infantry(5).blue(12.0, -0.5)]);
    assert!((0.97..1.3).contains(&gap(&game, MAGE, foe)));
}

/// MISCAST-44, WIND-RESOLVE.
#[test]
fn a_wizard_flung_off_the_table_still_casts_and_returns_at_an_edge_in_their_next_turn() {
    let arena = giving(Arena::at(Conjuration).pin(Casting, [6, 6]), &[44]);
    let (mut game, [_, foe]) =
        arena.pin(Direction, [SOUTH]).always(Distance, 5).field([mage(), foe()]);
    game.answer(cast(MAGE, ARROWS, 2, foe));
    assert!(game.is_under(foe, ARROWS));
    game.reach(Blue, EndOfTurn);
    assert_eq!(game.unit(MAGE).placement.whereabouts, Whereabouts::Arriving);
    game.reach(Red, CompulsoryMoves);
    let at = |y| Answer::Deploy { unit: MAGE, pose: Pose::new((0.0, y), Facing::NORTH), files: 1 };
    assert_eq!(game.refusal(at(0.0)), rule::MOVE_RESERVE);
    game.answer(at(BASE - 24.0));
    assert!(game.unit(MAGE).is_on_table());
}

/// WIND-EDGE-ROOM.
#[test]
fn with_no_room_anywhere_the_wizard_goes_into_reserve() {
    for result in [32, 34, 45] {
        let arena = rolling(&[result]).terms(|terms| terms.table = (5.0, 2.0));
        let troops = [mage().joining(1), infantry(9).red(0.0, BASE), foe().in_ambush()];
        let (game, _) = miscast(arena, troops);
        assert_eq!(game.unit(MAGE).placement.whereabouts, Whereabouts::Arriving, "{result}");
    }
}

/// MISCAST-32.
#[test]
fn friends_are_dismayed_by_an_ascent_that_kills() {
    let troops = [mage().stat(Stat::W, 2), infantry(5).red(20.0, -10.0), foe()];
    let (game, [_, watching, _]) = miscast(tower().always(ToWound, 6), troops);
    assert!(game.unit(MAGE).is_gone());
    assert_eq!(game.rollers(PanicTest), [watching]);
}
