//! Charges: declaring, reacting and moving into contact.

mod reactions;
mod special;

use super::prelude::*;
use crate::rules::{Goal, charge::prospect};

fn rolling(dice: impl IntoIterator<Item = u8>) -> Arena {
    Arena::at(DeclareCharges).pin(ChargeRange, dice)
}

/// Red, at the middle of the table, charges a blue unit that holds.
fn charged(arena: Arena, charger: Troop, enemy: Troop) -> (Game, [Id; 2]) {
    let (mut game, ids) = declared_by(arena, charger, enemy);
    game.finish(ChargeMoves);
    (game, ids)
}

/// Ten red infantry at the middle of the table have declared a charge.
fn declared(arena: Arena, enemy: Troop) -> (Game, [Id; 2]) {
    declared_by(arena, infantry(10), enemy)
}

fn declared_by(arena: Arena, charger: Troop, enemy: Troop) -> (Game, [Id; 2]) {
    let (mut game, [unit, target]) = arena.field([charger.red(0.0, 0.0), enemy]);
    game.answer(Answer::Charge { unit, target });
    (game, [unit, target])
}

/// Why red, at the middle of the table, cannot charge a blue unit.
fn forbidden(arena: Arena, charger: Troop, enemy: Troop) -> Option<RuleId> {
    let (game, [unit, target]) = arena.field([charger.red(0.0, 0.0), enemy]);
    prospect(&game.table(), game.unit(unit), game.unit(target)).err().map(|it| it.rule)
}

fn blue(x: f64, y: f64) -> Troop {
    infantry(10).blue(x, y)
}

/// CHARGE-DECLARE, SR-SWIFTSTRIDE.
#[test]
fn a_charge_is_declared_within_its_longest_range() {
    let swift = || infantry(10).special(Special::Swiftstride);
    let why = |charger, y| forbidden(rolling([]), charger, blue(0.0, y));
    assert_eq!([why(infantry(10), 10.0), why(swift(), 13.0)], [None, None]);
    assert_eq!(why(infantry(10), 10.1), Some(rule::CHARGE_DECLARE));
    assert_eq!(why(swift(), 13.1), Some(rule::CHARGE_DECLARE));
}

/// CHARGE-DECLARE, LOS-ARCS, LOS-SIGHT, RALLY-EFFECT.
#[test]
fn a_charger_must_be_ready_and_see_a_way_to_its_target() {
    let wood = rolling([]).terrain(TerrainKind::Wood, (0.0, 3.0), (20.0, 2.0));
    let stone = rolling([]).terrain(TerrainKind::Waystone, (0.0, 1.0), (1.0, 1.0));
    for (arena, charger, enemy, rule) in [
        (rolling([]), infantry(10), blue(9.0, 0.0), rule::LOS_ARCS),
        (wood, infantry(10), blue(0.0, 6.0), rule::LOS_SIGHT),
        (stone, infantry(10), blue(0.0, 6.0), rule::CHARGE_MOVE),
        (rolling([]), infantry(10).fleeing(), blue(0.0, 6.0), rule::CHARGE_DECLARE),
        (rolling([]), infantry(10), blue(0.0, 0.0), rule::CHARGE_DECLARE),
        (rolling([]), infantry(10).did(Deed::Rallied), blue(0.0, 6.0), rule::RALLY_EFFECT),
    ] {
        assert_eq!(forbidden(arena, charger, enemy), Some(rule));
    }
}

/// CHARGE-ROLL, CHARGE-MOVE.
#[test]
fn the_range_is_movement_and_the_higher_die() {
    let (game, [unit, target]) = charged(rolling([1, 5]), infantry(10), blue(0.0, 9.0));
    assert_at(&game, unit, (0.0, 9.0), 0.0);
    assert_eq!(game.unit(target).engagement.contacts, [Contact { enemy: unit, face: Face::Front }]);
    assert!(game.unit(unit).deeds.charged.is_some_and(|it| it.inches == 9 && !it.disordered));
}

/// CHARGE-ROLL, SR-SWIFTSTRIDE.
#[test]
fn swiftstride_adds_a_die_if_that_is_chosen_before_the_roll() {
    for (answer, range) in [(Answer::Agree, 14), (Answer::Done, 11)] {
        let riders = cavalry(5).special(Special::Swiftstride);
        let (mut game, [unit, _]) = declared_by(rolling([2, 4, 3]), riders, blue(0.0, 14.0));
        game.answer(Answer::React(Reaction::Hold));
        game.answer(answer);
        assert_eq!(game.roll(ChargeRange).score, range);
        assert_eq!(game.unit(unit).is_engaged(), range == 14);
    }
}

/// CHARGE-DECLARE, WPN-MELEE.
#[test]
fn a_second_enemy_that_the_charge_would_touch_is_charged_too_and_reacts() {
    let arena = rolling([6, 6]).pin(ToHit, [1; 5]).always(ToHit, 6).always(ToWound, 1);
    let (mut game, [unit, target, archers]) = arena.field([
        infantry(10).files(10).wielding(MeleeWeapon::Lance),
        infantry(5).blue(0.0, 6.0),
        shooters(5, Longbow).blue(5.0, 6.0),
    ]);
    game.answer(Answer::Charge { unit, target });
    game.answer(Answer::React(Reaction::Hold));
    game.answer(Answer::React(Reaction::StandAndShoot(unit)));
    game.finish(Combat);
    assert_saw!(game, What::Struck { target, .. } if target == archers);
    let lances = game.rolls(ToWound).into_iter().filter(|roll| roll.unit == Some(unit));
    assert_eq!(lances.map(|roll| &roll.basis[..10]).collect::<Vec<_>>(), ["Strength 5"; 2]);
}

/// CHARGE-ROLL, TERR-DIFFICULT.
#[test]
fn difficult_ground_takes_the_lower_die_and_a_point_of_movement() {
    let field = rolling([6, 3]).terrain(TerrainKind::Field, (0.0, 3.0), (20.0, 2.0));
    let (game, [unit, _]) = charged(field, infantry(10), blue(0.0, 7.0));
    assert_eq!(game.roll(ChargeRange).score, 6);
    assert!(!game.unit(unit).is_engaged());
}

/// CHARGE-FAIL.
#[test]
fn a_failed_charge_moves_the_roll_alone_and_no_more_that_turn() {
    let (game, [unit, _]) = charged(rolling([3, 2]), infantry(10), blue(0.0, 7.5));
    assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::Failed, .. });
    assert_at(&game, unit, (0.0, 3.0), 0.0);
    assert!(crate::rules::movement::check_may_move(&game.table(), game.unit(unit)).is_err());
}

/// FORM-SHAPE.
#[test]
fn a_column_may_declare_a_charge_but_does_not_move() {
    let (game, [unit, _]) = charged(rolling([6, 6]), infantry(12).files(3), blue(0.0, 3.0));
    assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::Failed, .. });
    assert_at(&game, unit, (0.0, 0.0), 0.0);
}

/// CHARGE-MOVE.
#[test]
fn the_wheel_is_paid_for_and_brings_the_most_models_into_contact() {
    let (game, [unit, _]) = charged(rolling([6, 6]), infantry(10), blue(3.0, 6.0));
    let (pose, roll) = (game.unit(unit).placement.pose, game.roll(ChargeRange));
    assert!(pose.at.vector().distance((3.0, 6.0).into()) < 0.3, "{:#?}", game.story());
    assert_eq!((pose.facing.in_degrees(), roll.goal), (0.0, Some(Goal::AtLeast(6))));
    let (game, [unit, _]) = charged(rolling([2, 2]), infantry(10), blue(3.0, 6.0));
    assert!(game.unit(unit).is_engaged() && game.unit(unit).placement.pose.at.vector().x < 1.0);
}

/// CHARGE-MOVE.
#[test]
fn a_charger_squares_up_to_a_slanting_target_for_nothing() {
    let (game, [unit, target]) =
        charged(rolling([2, 2]), infantry(10), blue(0.0, 7.0).facing(210.0));
    assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::StruckHome, .. });
    assert_eq!(game.unit(unit).placement.pose.facing.in_degrees(), 30.0);
    assert!(gap(&game, unit, target).abs() < 0.01);
}

/// CHARGE-ARC.
#[test]
fn the_side_struck_is_the_arc_that_the_charger_stands_in() {
    for (degrees, face) in [(90.0, Face::Right), (270.0, Face::Left), (0.0, Face::Rear)] {
        let enemy = infantry(20).blue(0.0, 9.0).facing(degrees);
        let (game, [unit, target]) = charged(rolling([6, 6]), infantry(10), enemy);
        assert_eq!(game.unit(target).engagement.contacts, [Contact { enemy: unit, face }]);
        assert_eq!(
            game.unit(unit).engagement.contacts,
            [Contact { enemy: target, face: Face::Front }]
        );
    }
}

/// CHARGE-ARC.
#[test]
fn a_front_rank_split_evenly_between_arcs_strikes_the_front() {
    // The line from the target's corner runs between the second model and the third.
    let enemy = blue(-3.0 - 2.5 * BASE, 3.0 - BASE / 2.0);
    let (game, [unit, target]) = rolling([]).field([infantry(4).red(0.0, 0.0), enemy]);
    let tray = game.unit(target).footprint();
    let arcs = game.unit(unit).places().into_iter().map(|place| tray.arc_of(place.offset));
    assert_eq!(arcs.filter(|arc| arc.is_flank()).count(), 2);
    let face = prospect(&game.table(), game.unit(unit), game.unit(target)).map(|it| it.face);
    assert_eq!(face, Ok(Face::Front));
}

/// CHARGE-MOVE.
#[test]
fn two_chargers_share_one_face() {
    let (mut game, [left, right, target]) = rolling([6; 4]).field([
        infantry(10).red(-2.6, 0.0),
        infantry(10).red(2.6, 0.0),
        blue(0.0, 6.0),
    ]);
    for unit in [left, right] {
        game.answer(Answer::Charge { unit, target });
    }
    game.finish(ChargeMoves);
    assert_eq!(game.unit(target).engagement.contacts.len(), 2);
    assert_at(&game, left, (-2.5 * BASE, 6.0), 0.0);
    assert!(gap(&game, left, right).abs() < 0.06, "{:#?}", game.story());
}

/// CHARGE-MOVE, CHARGE-BLOCKED.
#[test]
fn a_charger_may_advance_past_an_obstacle_before_it_wheels() {
    let arena = rolling([6, 6]).terrain(TerrainKind::Building, (3.5, 1.0), (2.0, 2.0));
    let (game, [unit, _]) = charged(arena, infantry(10), blue(6.5, 8.0));
    assert!(game.unit(unit).is_engaged(), "{:#?}", game.story());
}

/// CHARGE-DISORDER.
#[test]
fn a_charger_with_no_room_to_square_up_is_disordered() {
    let lane = |x| (TerrainKind::Building, (x, 1.0), (2.0, 8.0));
    let arena = [lane(-3.5), lane(3.5)]
        .into_iter()
        .fold(rolling([6, 6]), |arena, (kind, at, size)| arena.terrain(kind, at, size));
    let (game, [unit, target]) = charged(arena, infantry(20), blue(0.0, 7.0).facing(205.0));
    assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::Disordered, .. });
    assert!(game.unit(unit).deeds.charged.is_some_and(|it| it.disordered));
    assert_eq!(game.unit(unit).engagement.contacts, [Contact { enemy: target, face: Face::Front }]);
    assert_eq!(
        game.unit(target)
            .placement
            .pose
            .facing
            .turn_to(game.unit(unit).placement.pose.facing)
            .abs(),
        180.0
    );
    assert!(gap(&game, unit, target).abs() < 0.01 && game.table().rank_bonus(game.unit(unit)) == 2);
}

/// CHARGE-DISORDER, FORM-DISRUPT.
#[test]
fn where_terrain_leaves_a_gap_that_neither_can_close_the_charger_is_disrupted() {
    let walls = [((-3.5, 1.0), (2.0, 8.0)), ((3.5, 1.0), (2.0, 8.0))];
    let arena = walls
        .into_iter()
        .fold(rolling([6, 6]), |arena, (at, size)| arena.terrain(TerrainKind::Building, at, size));
    let wide = infantry(12).files(12).blue(0.0, 8.0).facing(195.0);
    let arena = arena.terrain(TerrainKind::Crag, (-5.5, 7.0), (1.0, 3.0));
    let (game, [unit, target]) = charged(arena, infantry(20), wide);
    assert_at(&game, target, (0.0, 8.0), 195.0);
    assert!(game.unit(unit).is_engaged() && game.table().rank_bonus(game.unit(unit)) == 0);
}

/// CHARGE-RUNDOWN.
#[test]
fn going_after_a_fled_target_it_charges_whatever_it_runs_into() {
    let arena = rolling([6, 6]).always(Flee, 6).always(PanicTest, 1);
    let (mut game, [unit, target, behind]) =
        arena.field([infantry(10), infantry(5).blue(0.0, 4.0), infantry(5).blue(0.0, 7.0)]);
    game.answer(Answer::Charge { unit, target });
    game.answer(Answer::React(Reaction::Flee));
    game.finish(ChargeMoves);
    assert_eq!(game.unit(unit).engagement.contacts, [Contact { enemy: behind, face: Face::Front }]);
    assert!(game.unit(unit).deeds.charged_into(behind) && game.unit(target).is_on_table());
}

/// CHARGE-DECLARE.
#[test]
fn a_charge_may_be_declared_past_an_enemy_that_has_been_charged_and_may_flee() {
    for (screen, may) in
        [(infantry(12), true), (infantry(12).special(Special::ImmuneToPsychology), false)]
    {
        let tall = || monster().special(Special::LargeTarget);
        let (mut game, [unit, friends, screen, target]) = rolling([]).field([
            tall(),
            infantry(5).red(-11.0, 3.5).facing(90.0),
            screen.files(12).blue(0.0, 3.0),
            tall().blue(0.0, 9.0),
        ]);
        assert_eq!(game.refusal(Answer::Charge { unit, target }), rule::CHARGE_MOVE);
        game.answer(Answer::Charge { unit: friends, target: screen });
        assert_eq!(game.allows(Answer::Charge { unit, target }), may);
    }
}

/// FORM-SKIRMISH-FIGHT, CHAR-LONE.
#[test]
fn a_lone_character_turns_to_meet_a_charge_and_charges_in_any_direction() {
    let (game, [unit, lord]) =
        charged(rolling([6, 6]), infantry(10), hero().blue(0.0, 6.0).facing(60.0));
    assert_eq!(game.unit(lord).engagement.contacts, [Contact { enemy: unit, face: Face::Front }]);
    assert_eq!(
        game.unit(unit).placement.pose.facing.turn_to(game.unit(lord).placement.pose.facing).abs(),
        180.0
    );
    let (game, [lord, _]) = charged(rolling([6, 6]), hero(), blue(0.0, -7.0).facing(0.0));
    assert_eq!(game.unit(lord).placement.pose.facing.in_degrees(), 180.0);
    assert!(game.unit(lord).is_engaged());
}

/// SR-FEAR.
#[test]
fn a_charger_that_fails_its_fear_test_stays_where_it_is() {
    let arena = rolling([6, 6]).pin(FearTest, [6, 6]);
    let (game, [unit, _]) = charged(arena, infantry(5), blue(0.0, 5.0).special(Special::Fear));
    assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::Failed, .. });
    assert_at(&game, unit, (0.0, 0.0), 0.0);
}

/// SR-FRENZY.
#[test]
fn a_frenzied_unit_must_charge() {
    let frenzied = infantry(10).special(Special::Frenzy).red(0.0, 0.0);
    let (game, _) = rolling([]).field([frenzied, blue(0.0, 8.0), onlookers()]);
    assert_eq!(game.refusal(Answer::Done), rule::CHARGE_DECLARE);
}

/// PANIC-EXEMPT, CHARGE-FAIL.
#[test]
fn losses_in_a_failed_charge_cause_no_panic() {
    let arena = rolling([1, 1]).terrain(TerrainKind::Marsh, (0.0, -1.0), (8.0, 4.0));
    let arena = arena.pin(DangerousTerrain, [1, 1, 1]).always(DangerousTerrain, 6);
    let (game, [unit, _]) = charged(arena, infantry(10), blue(0.0, 8.0));
    assert_eq!((game.unit(unit).formation.models, game.rolls(PanicTest).len()), (7, 0));
}
