//! Panic.

use super::prelude::*;

fn deadly(sub_phase: crate::content::SubPhase) -> Arena {
    Arena::at(sub_phase).always(ToHit, 6).deadly()
}

/// Five models are shot dead, and any panic test is failed.
fn decimate(target: Troop) -> (Game, Id) {
    let (mut game, [unit, target]) = deadly(Shooting)
        .always(PanicTest, 6)
        .always(Flee, 2)
        .field([shooters(5, Crossbow).red(0.0, 0.0), target.blue(0.0, 9.0)]);
    game.answer(shot(unit, target));
    (game, target)
}

/// PANIC-CAUSE.
#[test]
fn losing_over_a_quarter_of_its_models_in_a_phase_tests_a_unit() {
    assert_never!(decimate(infantry(20)).0, What::Panicked { .. });
    assert_saw!(decimate(infantry(19)).0, What::Panicked { .. });
    assert_saw!(decimate(infantry(25).lost(6)).0, What::Panicked { .. });
}

/// PANIC-FAIL.
#[test]
fn a_panicked_unit_falls_back_with_over_half_its_models_and_otherwise_flees() {
    let (game, unit) = decimate(infantry(11));
    assert_saw!(game, What::Moved { gait: Gait::FallBack, .. });
    assert!(!game.unit(unit).conditions.fleeing);
    let (game, unit) = decimate(infantry(10));
    assert!(game.unit(unit).conditions.fleeing);
}

/// PANIC-FAIL.
#[test]
fn it_runs_from_the_unit_that_hurt_it_rather_than_the_nearest() {
    let (mut game, [bows, _, target]) =
        deadly(Shooting).always(PanicTest, 6).always(Flee, 1).field([
            shooters(5, Crossbow).red(0.0, -5.0),
            infantry(5).red(6.0, 10.0).facing(270.0),
            infantry(10).blue(0.0, 9.0),
        ]);
    game.answer(shot(bows, target));
    assert_eq!(game.unit(target).placement.pose.facing, Facing::NORTH);
}

/// PANIC-CAUSE, PANIC-EXEMPT.
#[test]
fn losses_add_up_through_a_phase_but_a_unit_tests_once() {
    let bows = |x| shooters(3, Crossbow).red(x, 0.0);
    let (mut game, [first, second, third, target]) = deadly(Shooting).always(PanicTest, 1).field([
        bows(-4.0),
        bows(0.0),
        bows(4.0),
        infantry(20).blue(0.0, 9.0),
    ]);
    let tests = [first, second, third].map(|unit| {
        game.answer(shot(unit, target));
        game.rolls(PanicTest).len()
    });
    assert_eq!(tests, [0, 1, 1]);
}

/// PANIC-CAUSE.
#[test]
fn a_destroyed_unit_of_strength_five_alarms_friends_within_six_inches() {
    let alarmed = |models| {
        let (mut game, [bows, doomed, ..]) = deadly(Shooting).always(PanicTest, 1).field([
            shooters(5, Crossbow).red(0.0, 0.0),
            infantry(models).blue(0.0, 9.0),
            infantry(5).blue(10.0, 9.0),
            infantry(5).blue(-11.0, 9.0),
            infantry(5).blue(0.0, 13.0).fleeing(),
        ]);
        game.answer(shot(bows, doomed));
        game.rollers(PanicTest)
    };
    assert_eq!((alarmed(5), alarmed(4)), (vec![Id(2)], vec![]));
}

/// PANIC-CAUSE, FLEE-MOVE.
#[test]
fn a_unit_that_flees_the_field_is_destroyed_and_alarms_its_friends() {
    let (mut game, [routed, friend, _]) =
        Arena::at(DeclareCharges).always(Flee, 2).always(PanicTest, 1).field([
            infantry(5).red(0.0, -21.0).facing(180.0).fleeing(),
            infantry(5).red(8.0, -21.0),
            onlookers(),
        ]);
    game.finish(RemainingMoves);
    assert!(game.unit(routed).is_gone());
    assert_eq!(game.rollers(PanicTest), [friend]);
}

/// PANIC-CAUSE.
#[test]
fn friends_that_break_or_fall_back_from_a_melee_alarm_those_near() {
    let alarmed = |dice: [u8; 2]| {
        let arena = Arena::at(Combat).always(ToHit, 1).pin(BreakTest, dice).always(PanicTest, 1);
        let (mut game, _) = arena.always(Flee, 6).always(Pursuit, 1).field([
            infantry(15).red(0.0, 0.0),
            infantry(10).blue(0.0, 0.0),
            infantry(5).blue(9.0, 2.0),
        ]);
        game.finish(Combat);
        game.rollers(PanicTest) == [Id(2)]
    };
    assert_eq!([[1, 1], [3, 4], [6, 6]].map(alarmed), [false, true, true]);
}

/// PANIC-CAUSE, PANIC-EXEMPT.
#[test]
fn losses_in_combat_cause_no_panic() {
    let (mut game, [_, victim]) = deadly(Combat)
        .pin(BreakTest, [1, 1])
        .field([infantry(5).stat(Stat::I, 4).red(0.0, 0.0), infantry(8).blue(0.0, 0.0)]);
    game.finish(Combat);
    assert_eq!((game.unit(victim).formation.models, game.rolls(PanicTest).len()), (3, 0));
}

/// SR-IMMUNE, SR-FRENZY.
#[test]
fn the_immune_and_the_frenzied_do_not_panic() {
    for special in [Special::ImmuneToPsychology, Special::Frenzy] {
        assert_never!(decimate(infantry(10).special(special)).0, What::Panicked { .. });
    }
}
