//! Skirmishers, loose and ranked up.

use super::prelude::*;

fn loose(troop: Troop) -> Troop {
    troop.formed(FormationKind::Skirmish)
}

/// FORM-SKIRMISH.
#[test]
fn they_stand_apart_and_move_in_any_direction_but_by_no_manoeuvre() {
    let (mut game, [unit, _]) = Arena::at(RemainingMoves).field([loose(infantry(10)), onlookers()]);
    let band = game.unit(unit);
    let bases: Vec<_> = band.places().iter().map(|place| place.base(band.placement.pose)).collect();
    assert!((bases[0].gap(&bases[1]) - 0.5).abs() < 0.01);
    assert_eq!(game.refusal(order(unit, &[Leg::Wheel(10.0)])), rule::FORM_SKIRMISH);
    assert_eq!(game.refusal(order(unit, &[roam(-8.1, 0.0)])), rule::MOVE_BASIC);
    game.answer(order(unit, &[roam(0.0, -4.0)]));
    assert_at(&game, unit, (0.0, -4.0), 0.0);
    assert!(!game.unit(unit).conditions.marched);
}

/// FORM-SKIRMISH.
#[test]
fn all_of_them_see_and_shoot_all_round() {
    let troops = [loose(shooters(10, Crossbow)), infantry(5).blue(0.0, -9.0)];
    let (mut game, [unit, target]) = Arena::at(Shooting).always(ToHit, 1).field(troops);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToHit), [(10, 4)]);
}

/// FORM-SKIRMISH.
#[test]
fn sight_passes_between_them_and_units_do_not() {
    let (mut game, [unit, _, target]) = Arena::at(RemainingMoves).field([
        shooters(5, Crossbow),
        loose(infantry(12).files(12)).red(0.0, 3.0),
        infantry(5).blue(0.0, 12.0),
    ]);
    assert_eq!(game.refusal(order(unit, &[Leg::Advance(7.0)])), rule::MOVE_BASIC);
    game.reach(Red, Shooting);
    assert!(game.allows(shot(unit, target)));
}

/// SHOOT-MODS.
#[test]
fn skirmishers_are_harder_to_hit_only_if_each_has_a_strength_of_one() {
    let needs = |target: Troop| {
        let troops = [shooters(5, Crossbow), loose(target).blue(0.0, 9.0)];
        let (mut game, [unit, target]) = Arena::at(Shooting).always(ToHit, 1).field(troops);
        game.answer(shot(unit, target));
        game.needs(ToHit)[0].1
    };
    assert_eq!([infantry(5), cavalry(5)].map(needs), [5, 4]);
}

/// FORM-SKIRMISH, PANIC-CAUSE.
#[test]
fn fleeing_through_friends_alarms_them_only_if_they_skirmish_too() {
    let tests = |friends: Troop| {
        let troops = [loose(infantry(5)).fleeing(), friends.red(0.0, 3.0), onlookers()];
        let arena = Arena::at(CompulsoryMoves).always(Flee, 3).always(PanicTest, 1);
        arena.field(troops).0.rolls(PanicTest).len()
    };
    assert_eq!([infantry(5), loose(infantry(5))].map(tests), [0, 1]);
}

/// FORM-SKIRMISH, FORM-DISRUPT.
#[test]
fn they_have_no_rank_bonus_and_take_none_from_a_flank() {
    let flankers = loose(infantry(15)).closed_up().red(-2.5 * BASE, 2.6 * BASE).facing(90.0);
    let (game, _) = bloodless().field([flankers, infantry(20).blue(0.0, 0.0)]);
    assert_eq!(game.combat_result(Red), ["Flank attack 1"]);
    assert!(game.scored(Blue, "Ranks 2"));
}

/// FORM-SKIRMISH-FIGHT.
#[test]
fn over_half_of_them_must_see_what_they_charge() {
    let objection = |wood_ends: f64| {
        let arena = Arena::at(DeclareCharges).terrain(
            TerrainKind::Wood,
            (wood_ends - 4.5, 1.5),
            (9.0, 1.0),
        );
        let troops = [loose(infantry(5)), infantry(1).blue(0.0, 7.0), infantry(5).blue(0.0, -7.0)];
        let (game, [unit, target, _]) = arena.field(troops);
        game.objection(Answer::Charge { unit, target })
    };
    assert_eq!([-0.7, 0.6].map(objection), [None, Some(rule::FORM_SKIRMISH_FIGHT)]);
}

/// FORM-SKIRMISH-FIGHT.
#[test]
fn they_charge_in_any_direction_rank_up_and_spread_out_once_the_fight_is_over() {
    let arena = murderous(DeclareCharges).always(ChargeRange, 6).always(Pursuit, 1);
    let behind = infantry(2).blue(0.0, -7.0).facing(0.0);
    let (mut game, [unit, target, _]) = arena.field([loose(infantry(10)), behind, onlookers()]);
    game.answer(Answer::Charge { unit, target });
    game.finish(ChargeMoves);
    assert!((game.unit(unit).size().x - 5.0 * BASE).abs() < 1e-9);
    assert!(gap(&game, unit, target).abs() < 0.01);
    game.finish(EndOfTurn);
    assert!(game.unit(target).is_gone());
    assert!((game.unit(unit).size().x - (5.0 * BASE + 2.0)).abs() < 1e-9);
}

/// FORM-SKIRMISH-FIGHT, FORM-SKIRMISH.
#[test]
fn charged_from_any_side_they_form_up_on_a_charger_that_does_not_align() {
    let arena = Arena::at(DeclareCharges).always(ChargeRange, 6).always(ToHit, 1);
    let aslant = loose(infantry(6).files(3)).blue(0.0, 8.0).facing(60.0);
    let (mut game, [unit, target]) = arena.field([infantry(5), aslant]);
    game.answer(Answer::Charge { unit, target });
    game.finish(ChargeMoves);
    let (ours, theirs) =
        (game.unit(unit).placement.pose.facing, game.unit(target).placement.pose.facing);
    assert!(Facing::NORTH.turn_to(ours).abs() < 20.0, "{:#?}", game.story());
    assert_eq!((ours.turn_to(theirs).abs(), game.unit(target).formation.closed_up), (180.0, true));
    assert_eq!(game.unit(target).engagement.contacts, [Contact { enemy: unit, face: Face::Front }]);
    game.finish(Combat);
    assert!(game.combat_result(Red).is_empty());
}
