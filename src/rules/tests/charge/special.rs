//! The special rules of charging and of being charged.

use super::{blue, charged, declared, declared_by, rolling};
use crate::rules::{Answer::React, tests::prelude::*};

fn lancers(y: f64) -> Troop {
    cavalry(5).special(Special::CounterCharge).blue(0.0, y)
}

/// SR-COUNTER-CHARGE.
#[test]
fn a_counter_charge_meets_only_mounted_chargers_in_front_and_their_movement_away() {
    let offered = |charger, target| {
        let (game, [unit, _]) = declared_by(rolling([]), charger, target);
        game.options().contains(&React(Reaction::CounterCharge(unit)))
    };
    assert!([cavalry(5), chariot(), monster()].into_iter().all(|it| offered(it, lancers(7.0))));
    assert!(!offered(cavalry(5), lancers(6.9)));
    assert!(!offered(infantry(10), lancers(7.0)));
    assert!(!offered(cavalry(5), lancers(11.0).facing(90.0)));
    assert!(!offered(cavalry(5), cavalry(5).blue(0.0, 7.0)));
}

/// SR-COUNTER-CHARGE.
#[test]
fn a_counter_charge_advances_d3_and_one_and_both_units_have_charged() {
    let arena = rolling([1, 1]).pin(Distance, [2]).always(ToHit, 1);
    let (mut game, [unit, target]) = declared_by(arena, cavalry(5), lancers(10.0));
    game.answer(React(Reaction::CounterCharge(unit)));
    game.finish(Combat);
    assert_at(&game, target, (0.0, 8.0), 180.0);
    assert_eq!([unit, target].map(|it| game.attacks_of(it)[0].1), [3 + 3, 3 + 2]);
}

/// SR-TERROR.
#[test]
fn those_charged_by_a_terror_flee_unless_they_pass_a_test_or_are_past_fearing_it() {
    let reaction = |dice: [u8; 2], target: Troop| {
        let arena = rolling([1, 1]).pin(TerrorTest, dice).always(Flee, 6);
        let (game, [_, target]) = declared_by(arena, monster().special(Special::Terror), target);
        (game.rolls(TerrorTest).len(), game.unit(target).conditions.fleeing)
    };
    assert_eq!(
        [[3, 4], [4, 4]].map(|dice| reaction(dice, blue(0.0, 6.0))),
        [(1, false), (1, true)]
    );
    for special in [Special::Terror, Special::ImmuneToPsychology] {
        assert_eq!(reaction([6, 6], blue(0.0, 6.0).special(special)), (0, false));
    }
    assert_eq!(reaction([6, 6], infantry(5).special(Special::Fear).blue(0.0, 6.0)), (0, false));
}

/// SR-FEIGNED-FLIGHT.
#[test]
fn a_feigned_flight_rallies_as_it_ends_and_is_fought_if_caught() {
    let feint = |charge: [u8; 2]| {
        let arena = rolling(charge).pin(Flee, [1, 2]);
        let (mut game, [unit, target]) =
            declared(arena, blue(0.0, 5.0).special(Special::FeignedFlight));
        game.answer(React(Reaction::Flee));
        assert_eq!(game.prompt().map(|prompt| &prompt.ask), Some(&Ask::Reform { unit: target }));
        game.finish(ChargeMoves);
        assert!(game.unit(target).is_on_table() && !game.unit(target).conditions.fleeing);
        (game, unit)
    };
    let (game, unit) = feint([2, 1]);
    assert_at(&game, unit, (0.0, 6.0), 0.0);
    let (game, unit) = feint([4, 1]);
    assert_eq!(game.unit(unit).engagement.contacts, [Contact { enemy: FOE, face: Face::Front }]);
}

/// SR-FIRE-FLEE.
#[test]
fn fire_and_flee_shoots_as_if_standing_and_then_runs_the_higher_die() {
    let bows = || shooters(5, Longbow).blue(0.0, 8.0);
    let arena = || rolling([1, 1]).always(ToHit, 1).pin(Flee, [2, 5]);
    let (game, [unit, _]) = declared(arena(), bows());
    assert!(!game.allows(React(Reaction::FireAndFlee(unit))));
    let (mut game, [unit, target]) = declared(arena(), bows().special(Special::FireAndFlee));
    game.answer(React(Reaction::FireAndFlee(unit)));
    assert_eq!((game.needs(ToHit), game.unit(target).conditions.fleeing), (vec![(5, 5)], true));
    assert_saw!(game, What::Moved { gait: Gait::Flee, distance: 5.0, .. });
}

/// SR-FIRE-FLEE, SR-QUICK-SHOT.
#[test]
fn quick_shot_lets_a_unit_stand_and_shoot_from_too_close_to_fire_and_flee() {
    let offers = |y| {
        let bows = shooters(5, Shortbow).special(Special::FireAndFlee).blue(0.0, y);
        let (game, [unit, _]) = declared(rolling([]), bows);
        [Reaction::StandAndShoot(unit), Reaction::FireAndFlee(unit)]
            .map(|it| game.allows(React(it)))
    };
    assert_eq!([3.9, 4.0].map(offers), [[true, false], [true, true]]);
}

/// SR-FIRST-CHARGE.
#[test]
fn a_first_charge_disrupts_its_target_for_the_turn_and_is_spent_if_it_fails() {
    let shock = || infantry(10).special(Special::FirstCharge);
    let arena = |dice: [u8; 4]| rolling(dice).always(ToHit, 1).always(BreakTest, 1);
    let ranks = |game: &Game| game.table().rank_bonus(game.unit(FOE));
    let (mut game, _) = charged(arena([6; 4]), shock(), blue(0.0, 8.0));
    assert_eq!(ranks(&game), 0);
    game.reach(Blue, StartOfTurn);
    assert_eq!(ranks(&game), 1);

    let (mut game, [unit, target]) = charged(arena([1, 1, 6, 6]), shock(), blue(0.0, 8.0));
    game.reach(Red, DeclareCharges);
    game.answer(Answer::Charge { unit, target });
    game.finish(ChargeMoves);
    assert_eq!((game.unit(unit).is_engaged(), ranks(&game)), (true, 1));
}

/// SR-WARBAND.
#[test]
fn a_warband_rolls_a_failed_charge_again() {
    let rolls =
        |charger, dice| charged(rolling(dice), charger, blue(0.0, 8.0)).0.rolls(ChargeRange).len();
    let mob = || infantry(10).special(Special::Warband);
    assert_eq!(
        [rolls(mob(), [1; 6]), rolls(mob(), [6; 6]), rolls(infantry(10), [1; 6])],
        [2, 1, 1]
    );
}

/// SR-DRILLED, FORM-SHAPE.
#[test]
fn a_drilled_column_may_redress_its_ranks_and_so_charge() {
    let column = infantry(12).files(3).special(Special::Drilled);
    let (mut game, [unit, _]) = declared_by(rolling([6, 6]), column, blue(0.0, 6.0));
    game.answer(React(Reaction::Hold));
    game.pass();
    assert_eq!(game.rolls(ChargeRange).len(), 1, "it knows its range first");
    game.answer(order(unit, &[Leg::Redress(6)]));
    assert!(game.unit(unit).is_engaged() && game.unit(unit).formation.files == 6);
}

/// SR-DRILLED, SR-FRENZY.
#[test]
fn a_drilled_column_may_stay_as_it_is_unless_it_must_charge() {
    let may_stay = |special| {
        let column = infantry(12).files(3).special(Special::Drilled).special(special);
        let (mut game, _) = declared_by(rolling([6, 6]), column, blue(0.0, 6.0));
        game.answer(React(Reaction::Hold));
        game.pass();
        assert_eq!(game.topic(), Some(Topic::Redress));
        game.allows(Answer::Done)
    };
    assert_eq!([Special::Horde, Special::Frenzy].map(may_stay), [true, false]);
}

/// MOVE-FLY, CHARGE-ROLL.
#[test]
fn a_flyer_charges_over_units_and_ground_but_suffers_where_it_lands() {
    let range = |marsh_at| {
        let arena = rolling([5, 3]).terrain(TerrainKind::Marsh, (0.0, marsh_at), (20.0, 2.0));
        let (mut game, [unit, _, target]) = arena.always(DangerousTerrain, 6).field([
            monster().special(Special::Fly(9)).special(Special::LargeTarget),
            infantry(10).files(10).red(0.0, 6.0),
            blue(0.0, 11.0),
        ]);
        game.answer(Answer::Charge { unit, target });
        game.finish(ChargeMoves);
        assert!(game.unit(unit).is_engaged());
        (game.roll(ChargeRange).score, game.rolls(DangerousTerrain).len())
    };
    assert_eq!([3.0, 10.0].map(range), [(9 + 5, 0), (8 + 3, 1)]);
}

/// CHARGE-ROLL, SR-MOVE-COVER.
#[test]
fn moving_through_cover_saves_the_movement_but_not_the_higher_die() {
    let field = rolling([6, 3]).terrain(TerrainKind::Field, (0.0, 3.0), (20.0, 2.0));
    let (game, _) = charged(field, infantry(10).special(Special::MoveThroughCover), blue(0.0, 7.0));
    assert_eq!(game.roll(ChargeRange).score, 4 + 3);
}

/// Red charges a unit 9" ahead, and its friends charge another, which flees 5" into the way.
fn obstructed() -> (Game, [Id; 3]) {
    let arena = rolling([6; 4]).pin(Flee, [2, 3]).always(LeadershipTest, 1).always(PanicTest, 1);
    let (mut game, [unit, friends, target, runners]) = arena.field([
        infantry(10).red(0.0, 0.0),
        infantry(5).red(-15.9, 4.0).facing(90.0),
        blue(0.0, 9.0),
        infantry(5).blue(-6.0, 4.0).facing(270.0),
    ]);
    game.answer(Answer::Charge { unit, target });
    game.answer(Answer::Charge { unit: friends, target: runners });
    game.answer(React(Reaction::Hold));
    game.answer(React(Reaction::Flee));
    (game, [unit, target, runners])
}

/// CHARGE-BLOCKED.
#[test]
fn a_charger_blocked_by_an_enemy_halts_an_inch_short_of_it() {
    let (mut game, [unit, _, runners]) = obstructed();
    assert_eq!(game.topic(), Some(Topic::Redirect));
    game.finish(ChargeMoves);
    assert!((0.98..1.1).contains(&gap(&game, unit, runners)), "{:#?}", game.story());
}

/// CHARGE-BLOCKED, CHARGE-RUNDOWN.
#[test]
fn a_charger_blocked_by_an_enemy_may_charge_that_instead() {
    let (mut game, [unit, _, runners]) = obstructed();
    game.answer(Answer::Charge { unit, target: runners });
    assert!(game.rolls(LeadershipTest).is_empty());
    game.finish(ChargeMoves);
    assert_eq!(game.unit(runners).placement.whereabouts, Whereabouts::Gone(Fate::RunDown));
}

/// SR-WARBAND.
#[test]
fn a_warband_may_keep_a_bad_roll_or_chance_a_good_one() {
    for (dice, answer) in [([1, 1, 6, 6], Answer::Done), ([6, 6, 1, 1], Answer::Agree)] {
        let mob = infantry(10).special(Special::Warband);
        let (mut game, _) = declared_by(rolling(dice), mob, blue(0.0, 8.0));
        game.answer(React(Reaction::Hold));
        game.answer(answer);
        assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::Failed, .. });
    }
}

/// SR-COUNTER-CHARGE.
#[test]
fn a_counter_charger_faces_its_enemy_for_nothing() {
    let arena = rolling([1, 1]).pin(Distance, [2]);
    let (mut game, [unit, target]) = declared_by(arena, cavalry(5), lancers(11.0).facing(200.0));
    let (from, to) = (game.unit(target).centre(), game.unit(unit).centre());
    game.answer(React(Reaction::CounterCharge(unit)));
    assert!(game.unit(target).centre().distance(from.move_towards(to, 2.0)) < 0.01);
}

/// MOVE-FLY.
#[test]
fn a_flyer_that_is_faster_on_foot_takes_wing_only_to_reach_what_it_could_not() {
    let range = |rock_at| {
        let arena = rolling([5, 5]).terrain(TerrainKind::Waystone, (rock_at, 1.0), (1.0, 1.0));
        let (game, [unit, _]) = charged(arena, cavalry(5).special(Special::Fly(5)), blue(0.0, 8.0));
        assert!(game.unit(unit).is_engaged());
        game.roll(ChargeRange).score
    };
    assert_eq!([20.0, 0.0].map(range), [7 + 5, 5 + 5]);
}

/// SR-FIRST-CHARGE, SR-COUNTER-CHARGE.
#[test]
fn a_first_charge_may_be_a_counter_charge() {
    let (arena, lancers) = (rolling([1, 1]).pin(Distance, [2]), lancers(10.0));
    let (mut game, [unit, target]) =
        declared_by(arena, cavalry(10), lancers.special(Special::FirstCharge));
    game.answer(React(Reaction::CounterCharge(unit)));
    game.finish(ChargeMoves);
    assert!(game.unit(unit).conditions.disrupted && game.unit(target).conditions.has_charged);
}

/// SR-WARBAND, SR-SWIFTSTRIDE.
#[test]
fn a_warband_rolls_its_range_again_but_keeps_its_swiftstride_die() {
    let mob = infantry(10).special(Special::Warband).special(Special::Swiftstride);
    let (mut game, _) = declared_by(rolling([1, 1, 5, 4, 2]), mob, blue(0.0, 12.0));
    game.finish(ChargeMoves);
    let rolls = game.rolls(ChargeRange).into_iter().map(|roll| (roll.dice.len(), roll.score));
    assert_eq!(rolls.collect::<Vec<_>>(), [(3, 4 + 1 + 5), (2, 4 + 4 + 5)]);
}

/// SR-FRENZY, CHARGE-DECLARE.
#[test]
fn frenzied_troops_must_charge_once_a_friend_in_their_way_has_declared() {
    let (mut game, [berserker, screen, target]) = rolling([]).field([
        monster().special(Special::LargeTarget).special(Special::Frenzy),
        infantry(20).files(20).red(0.0, 3.0),
        infantry(20).files(20).blue(0.0, 7.0),
    ]);
    assert!(game.allows(Answer::Done));
    game.answer(Answer::Charge { unit: screen, target });
    assert!(!game.allows(Answer::Done) && game.allows(Answer::Charge { unit: berserker, target }));
}

/// SR-COUNTER-CHARGE, CHARGE-ARC.
#[test]
fn a_counter_charge_may_bare_its_flank_to_another_charger() {
    let (mut game, [knights, foot, target]) = rolling([6, 6, 6, 6]).pin(Distance, [6]).field([
        cavalry(5).red(-7.0, 0.0).facing(30.0),
        infantry(10).red(5.0, 5.0).facing(-45.0),
        lancers(10.0),
    ]);
    game.answer(Answer::Charge { unit: knights, target });
    game.answer(Answer::Charge { unit: foot, target });
    assert_never!(
        game,
        What::ChargeDeclared(crate::rules::Charge { face: Face::Left | Face::Right, .. })
    );
    game.answer(React(Reaction::CounterCharge(knights)));
    game.finish(ChargeMoves);
    assert!(
        game.unit(target).engagement.contacts.contains(&Contact { enemy: foot, face: Face::Left }),
        "{:#?}",
        game.story()
    );
}

/// CHARGE-RUNDOWN.
#[test]
fn an_enemy_that_a_charger_runs_into_may_flee_and_the_charger_does_not_reform() {
    let arena = rolling([6, 6]).pin(Flee, [6, 6, 1, 1]).always(PanicTest, 1);
    let (mut game, [unit, target, behind]) =
        arena.field([infantry(10), infantry(5).blue(0.0, 4.0), infantry(5).blue(0.0, 7.0)]);
    game.answer(Answer::Charge { unit, target });
    game.answer(React(Reaction::Flee));
    while game.prompt().is_none_or(|it| it.side == Red) {
        game.pass();
    }
    assert_eq!(game.options(), [Reaction::Hold, Reaction::Flee].map(React));
    game.answer(React(Reaction::Flee));
    game.finish(ChargeMoves);
    assert!(game.unit(behind).is_gone() && game.rolls(LeadershipTest).is_empty());
}

/// SR-MOVE-COVER.
#[test]
fn a_faster_character_without_move_through_cover_does_not_slow_its_unit() {
    let range = |movement| {
        let arena = rolling([6, 6]).terrain(TerrainKind::Field, (0.0, 3.0), (12.0, 2.0));
        let (mut game, [unit, _, target]) = arena.field([
            infantry(9).special(Special::MoveThroughCover),
            hero().stat(Stat::M, movement).joining(0),
            blue(0.0, 6.0),
        ]);
        game.answer(Answer::Charge { unit, target });
        game.finish(ChargeMoves);
        game.roll(ChargeRange).score
    };
    assert_eq!([4, 5].map(range), [3 + 6, 4 + 6]);
}
