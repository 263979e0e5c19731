//! The awkward geometry. Each case must end with a legal table and a question to answer.

use super::prelude::*;
use crate::{content::Going, geometry::TOLERANCE};

/// No two trays overlap, all are on clear ground, and enemies touch only if they are engaged.
#[track_caller]
fn assert_legal(game: &Game) {
    let table = game.table();
    for unit in table.bodies() {
        let tray = unit.footprint();
        assert!(table.bounds().contains(&tray), "{} is off the table", unit.name);
        let mut walls = table.patches().filter(|patch| patch.going == Going::Impassable);
        assert!(walls.all(|wall| !wall.shape.overlaps(&tray)), "{} is in a wall", unit.name);
        for other in table.bodies().filter(|other| other.id > unit.id) {
            let engaged = unit.engagement.contacts.iter().any(|contact| contact.enemy == other.id);
            let touching = other.is_enemy_of(unit) && other.footprint().touches(&tray);
            let sound = !other.footprint().overlaps(&tray) && engaged == touching;
            assert!(sound, "{} and {}: {:#?}", unit.name, other.name, game.story());
        }
    }
    assert_eq!(game.battle.prompt().is_some(), !game.battle.candidates().is_empty());
}

/// Every red troop declares a charge on the last troop, which holds.
fn all_charge<const N: usize>(arena: Arena, troops: [Troop; N]) -> (Game, [Id; N]) {
    let (mut game, ids) = arena.always(ChargeRange, 6).always(ToHit, 1).field(troops);
    for unit in ids.into_iter().filter(|&id| game.unit(id).side == Red).collect::<Vec<_>>() {
        game.answer(Answer::Charge { unit, target: ids[N - 1] });
    }
    game.finish(ChargeMoves);
    assert_legal(&game);
    (game, ids)
}

fn losing(break_test: impl IntoIterator<Item = u8>) -> Arena {
    bloodless().pin(BreakTest, break_test).always(PanicTest, 1).always(Peril, 6)
}

/// CHARGE-MOVE, CHARGE-BLOCKED.
#[test]
fn a_charge_wheels_past_a_rock_or_another_enemy_in_its_lane() {
    let target = || infantry(20).files(10).blue(0.0, 7.0);
    let rock = Arena::at(DeclareCharges).terrain(TerrainKind::Crag, (-2.5, 4.5), (1.5, 1.5));
    let (game, [unit, _]) = all_charge(rock, [infantry(10), target()]);
    assert!(game.unit(unit).is_engaged() && game.unit(unit).placement.pose.at.vector().x > 0.5);

    let troops = [infantry(10), infantry(1).blue(-2.3, 3.5), target()];
    let (game, [unit, _, enemy]) = all_charge(Arena::at(DeclareCharges), troops);
    assert_eq!(game.unit(unit).engagement.contacts, [Contact { enemy, face: Face::Front }]);
}

/// CHARGE-MOVE.
#[test]
fn three_chargers_share_a_wide_front() {
    let at = |x| infantry(10).red(x, 0.0);
    let troops = [at(-5.5), at(0.0), at(5.5), infantry(20).files(10).blue(0.0, 6.0)];
    let (game, [.., target]) = all_charge(Arena::at(DeclareCharges), troops);
    let faces: Vec<_> =
        game.unit(target).engagement.contacts.iter().map(|contact| contact.face).collect();
    assert_eq!(faces, [Face::Front; 3], "{:#?}", game.story());
}

/// CHARGE-MOVE, CHARGE-FAIL.
#[test]
fn a_charger_for_which_a_narrow_front_has_no_room_fails() {
    let at = |x| infantry(10).red(x, 0.0);
    let troops = [at(-5.0), at(5.0), at(0.0), monster().blue(0.0, 6.0)];
    let (game, [.., target]) = all_charge(Arena::at(DeclareCharges), troops);
    assert!(
        game.unit(target).engagement.contacts.len() >= 2 && game.table().status.charges.is_empty()
    );
}

/// CHARGE-DISORDER, COMBAT-WHO.
#[test]
fn a_charger_that_cannot_align_fights_across_the_gap_without_its_impetus() {
    let lane = [-3.5, 3.5].into_iter().fold(Arena::at(DeclareCharges), |arena, x| {
        arena.terrain(TerrainKind::Building, (x, 1.0), (2.0, 8.0))
    });
    let troops = [infantry(20), infantry(20).blue(0.0, 7.0).facing(205.0)];
    let (mut game, [unit, target]) = all_charge(lane, troops);
    game.finish(Combat);
    assert_eq!(game.attacks_of(unit), [(5, 3)]);
    assert!(!game.attacks_of(target).is_empty());
    assert_legal(&game);
}

/// CHARGE-MOVE, CHARGE-DECLARE.
#[test]
fn a_charger_that_touches_a_second_enemy_fights_that_too() {
    let troops = [infantry(20).files(10), infantry(5).blue(5.0, 6.0), infantry(5).blue(0.0, 6.0)];
    let (game, [unit, ..]) = all_charge(Arena::at(DeclareCharges), troops);
    assert_eq!(game.unit(unit).engagement.contacts.len(), 2);
}

/// COMBAT-RESULT, BREAK-TEST, PURSUE-RESTRAIN.
#[test]
fn a_chain_of_four_units_is_one_melee_in_which_each_loser_goes_its_own_way() {
    let (mut game, [west, east, routed, steady]) =
        losing([6, 6, 1, 1]).always(Flee, 5).always(Pursuit, 2).field([
            infantry(20).red(-3.0, 0.0),
            infantry(20).red(3.0, 0.0),
            infantry(10).blue(0.0, 0.0),
            infantry(10).blue(6.0, 0.0),
        ]);
    game.waive();
    assert_saw!(game, What::MeleeBegan { ref units } if *units == [west, east, routed, steady]);
    assert_eq!(game.retreats(), [Retreat::Flee, Retreat::GiveGround]);
    game.answer(Answer::Aftermath(Aftermath::Pursue(routed)));
    game.answer(Answer::Aftermath(Aftermath::FollowUp(steady)));
    assert!(game.unit(routed).conditions.fleeing && game.rollers(Pursuit) == [west]);
    assert_eq!(game.unit(east).engagement.contacts, [Contact { enemy: steady, face: Face::Front }]);
    assert_legal(&game);
}

/// FLEE-GIVE.
#[test]
fn a_unit_caught_between_two_enemies_cannot_give_ground_and_fights_on() {
    let (mut game, [.., unit]) = losing([1, 1]).field([
        infantry(20).red(0.0, 0.0),
        infantry(10).red(0.0, 2.0 * BASE).facing(180.0),
        infantry(10).blue(0.0, 0.0),
    ]);
    game.finish(Combat);
    assert_never!(game, What::Moved { .. });
    assert_eq!(game.unit(unit).engagement.contacts.len(), 2);
    assert_legal(&game);
}

/// FLEE-GIVE, PURSUE-FOLLOW.
#[test]
fn a_unit_beaten_in_front_and_flank_gives_ground_from_both() {
    let (mut game, [front, flank, unit]) = losing([1, 1]).field([
        infantry(20).red(0.0, 0.0),
        infantry(3).red(-2.5 * BASE, 2.0 * BASE).facing(90.0),
        infantry(20).blue(0.0, 0.0),
    ]);
    game.finish(Combat);
    assert_at(&game, unit, (2.0_f64.sqrt(), 2.0_f64.sqrt()), 180.0);
    assert!(game.unit(front).is_engaged() && game.unit(flank).is_engaged(), "{:#?}", game.story());
    assert_legal(&game);
}

/// FLEE-THROUGH, PANIC-CAUSE.
#[test]
fn a_rout_into_a_crowd_ends_in_a_clear_place_beside_it() {
    let (mut game, [_, enemies, runners, ..]) =
        losing([6, 6]).always(Flee, 1).always(RestraintTest, 1).field([
            infantry(20).red(0.0, 0.0),
            infantry(10).red(0.0, 13.0),
            infantry(10).blue(0.0, 0.0),
            infantry(15).blue(0.0, 2.5),
            infantry(15).blue(1.0, 6.5),
        ]);
    game.answer(Answer::Aftermath(Aftermath::Restrain));
    let end = game.unit(runners).centre();
    assert!(end.x.abs() > 3.0 && end.length() < 10.0 && gap(&game, runners, enemies) > 0.97);
    assert_legal(&game);
}

/// FLEE-THROUGH, PANIC-FAIL, PANIC-EXEMPT.
#[test]
fn panic_runs_down_a_column_of_friends_and_each_tests_once() {
    let at = |y| infantry(10).red(0.0, y);
    let arena = Arena::at(CompulsoryMoves).always(Flee, 3).always(PanicTest, 6);
    let troops = [
        at(0.0).facing(180.0).fleeing(),
        at(-2.0),
        at(-5.0),
        at(-8.0),
        infantry(5).blue(0.0, 10.0),
    ];
    let (mut game, [_, first, second, third, _]) = arena.field(troops);
    game.finish(CompulsoryMoves);
    let mut tested = game.rollers(PanicTest);
    tested.sort();
    assert_eq!(tested, [first, second, third]);
    assert_legal(&game);
}

/// FLEE-THROUGH, TERR-IMPASSABLE.
#[test]
fn a_unit_that_flees_into_a_dead_end_still_comes_to_rest_on_clear_ground() {
    let walls = [((0.0, 2.0), (12.0, 2.0)), ((-5.0, -2.0), (2.0, 6.0)), ((5.0, -2.0), (2.0, 6.0))];
    let arena = walls.into_iter().fold(Arena::at(CompulsoryMoves), |it, (at, size)| {
        it.terrain(TerrainKind::Building, at, size)
    });
    let (game, [unit, _]) = arena.always(Flee, 3).field([infantry(10).fleeing(), onlookers()]);
    assert!(game.unit(unit).is_on_table());
    assert_legal(&game);
}

/// PURSUE-CONTACT.
#[test]
fn a_pursuer_strikes_the_enemy_that_its_quarry_ran_through() {
    let arena = losing([6, 6]).always(Flee, 6).always(Pursuit, 4);
    let troops = [infantry(20), infantry(10).blue(0.0, 0.0), infantry(10).blue(1.0, 6.0)];
    let (mut game, [unit, quarry, enemy]) = arena.field(troops);
    game.answer(Answer::Aftermath(Aftermath::Pursue(quarry)));
    assert_eq!(game.unit(unit).engagement.contacts, [Contact { enemy, face: Face::Front }]);
    assert_legal(&game);
    game.reach(Blue, Combat);
    assert_eq!(game.attacks_of(unit).last(), Some(&(5, 3 + 3)));
}

/// PURSUE-CONTACT, TERR-DANGEROUS.
#[test]
fn a_character_pursues_off_the_table_though_its_unit_drowns_on_the_way() {
    let arena = losing([6, 6]).always(Flee, 6).always(Pursuit, 6).always(DangerousTerrain, 1);
    let (mut game, [unit, lord, quarry, _]) =
        arena.terrain(TerrainKind::Marsh, (0.0, 22.8), (12.0, 2.0)).field([
            infantry(19).red(0.0, 19.0),
            hero().joining(0),
            infantry(10).blue(0.0, 19.0),
            onlookers(),
        ]);
    game.answer(Answer::Done);
    game.answer(Answer::Aftermath(Aftermath::Pursue(quarry)));
    assert!(game.unit(unit).is_gone());
    assert_eq!(game.unit(lord).placement.whereabouts, Whereabouts::InReserve);
    game.reach(Red, RemainingMoves);
    assert!(game.table().bounds().contains(&game.unit(lord).footprint()));
    assert!(game.unit(lord).is_on_table());
}

/// PURSUE-CONTACT, MOVE-RESERVE.
#[test]
fn a_pursuer_comes_back_with_its_character_beside_an_enemy_that_has_taken_its_place() {
    let (mut game, [unit, lord, quarry, squatters]) =
        losing([6, 6]).always(Flee, 6).always(Pursuit, 6).field([
            infantry(19).red(0.0, 19.0),
            hero().joining(0),
            infantry(10).blue(0.0, 19.0),
            onlookers(),
        ]);
    game.answer(Answer::Done);
    game.answer(Answer::Aftermath(Aftermath::Pursue(quarry)));
    assert_eq!(
        [unit, lord].map(|it| game.unit(it).placement.whereabouts),
        [Whereabouts::InReserve; 2]
    );
    game.referee(Act::Place {
        unit: squatters,
        pose: Pose::new((0.0, 21.0), Facing::SOUTH),
        files: 5,
    });
    game.reach(Red, CompulsoryMoves);
    assert!(game.unit(lord).is_on_table() && (0.98..1.6).contains(&gap(&game, unit, squatters)));
    assert_legal(&game);
}

/// PURSUE-MOVE, PURSUE-CONTACT.
#[test]
fn two_pursuers_of_one_quarry_do_not_run_into_each_other() {
    let (mut game, [.., quarry, _]) = losing([6, 6]).always(Flee, 5).always(Pursuit, 4).field([
        infantry(10).red(-2.5 * BASE, 0.0),
        infantry(10).red(2.5 * BASE, 0.0),
        infantry(10).blue(0.0, 0.0),
        onlookers(),
    ]);
    game.finish(Combat);
    assert!(game.unit(quarry).conditions.fleeing && game.rolls(Pursuit).len() == 2);
    assert_legal(&game);
}

/// RALLY-EFFECT.
#[test]
fn a_unit_that_only_just_fits_still_fits_when_it_rallies() {
    let mut tipped = 0;
    for degrees in 100..160 {
        let runner = || infantry(10).red(0.0, 0.0).facing(degrees.into()).fleeing();
        let (alone, [id, _]) = Arena::at(Shooting).field([runner(), onlookers()]);
        let unit = alone.unit(id);
        let rearmost = unit.footprint().corners().iter().map(|it| it.y).fold(0.0, f64::min);
        let deepest = ((rearmost + TOLERANCE - 1e-9) * 1e4).floor() / 1e4;
        let troops = [runner(), infantry(20).files(20).red(0.0, deepest), onlookers()];
        let (game, [_, friend, _]) = Arena::at(Rally).always(RallyTest, 1).field(troops);
        assert!(!game.unit(id).conditions.fleeing);
        assert_legal(&game);
        let exact = unit.footprint_at(unit.pivoted(180.0), unit.formation.files);
        tipped += u8::from(exact.overlaps(&game.unit(friend).footprint()));
    }
    assert!(tipped > 0, "no case needed easing");
}
