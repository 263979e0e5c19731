//! Linear obstacles, low and high.

use super::prelude::*;
use crate::content::SubPhase;

/// A wall runs east and west, from 5.5" to 6" north of the middle.
fn walled(sub_phase: SubPhase, height: f64) -> Arena {
    let arena = Arena::at(sub_phase).terrain(TerrainKind::Wall, (0.0, 5.75), (20.0, 0.5));
    arena.terms(|terms| terms.terrain[0].height = Some(height))
}

/// Red has charged ten infantry this far north, and the round has been fought without a hit.
fn stormed(charger: Troop, y: f64) -> (Game, [Id; 2]) {
    let arena =
        walled(DeclareCharges, 1.0).pin(ChargeRange, [6, 4]).always(ToHit, 1).always(ToWound, 1);
    let (mut game, [unit, target]) = arena.field([charger, infantry(10).blue(0.0, y)]);
    game.answer(Answer::Charge { unit, target });
    game.finish(Combat);
    (game, [unit, target])
}

/// TERR-LOW, TERR-HIGH.
#[test]
fn a_wall_under_two_inches_is_difficult_and_a_taller_one_impassable() {
    let crossing = |height, inches| {
        let (game, [unit, _]) =
            walled(RemainingMoves, height).field([infantry(5).red(0.0, 4.0), onlookers()]);
        game.objection(order(unit, &[Leg::Advance(inches)]))
    };
    assert_eq!([crossing(1.9, 6.0), crossing(1.9, 6.1)], [None, Some(rule::MOVE_BASIC)]);
    assert_eq!(crossing(2.0, 4.0), Some(rule::TERR_IMPASSABLE));
}

/// TERR-LOW, TERR-HIGH, LOS-COVER.
#[test]
fn a_low_wall_gives_those_behind_it_full_cover_and_a_high_one_blocks_sight() {
    let troops = || [shooters(5, Crossbow), infantry(5).blue(0.0, 6.0)];
    let (mut game, [unit, target]) = walled(Shooting, 1.0).field(troops());
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToHit), [(5, 6)]);
    assert_eq!(walled(Shooting, 2.0).field(troops()).0.prompt(), None);

    let defenders = shooters(5, Crossbow).red(0.0, 5.5);
    let (mut game, [unit, target]) =
        walled(Shooting, 1.0).field([defenders, infantry(5).blue(0.0, 12.0)]);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToHit), [(5, 4)], "its defenders shoot over it");
}

/// TERR-LOW, CHARGE-DISORDER.
#[test]
fn a_charge_at_a_defended_wall_stops_on_its_far_side_disordered_and_fights_across_it() {
    for y in [6.0, 6.4] {
        let (game, [unit, target]) = stormed(infantry(10), y);
        assert_at(&game, unit, (0.0, 5.5), 0.0);
        assert_eq!((game.attacks_of(unit), game.attacks_of(target)), (vec![(5, 3)], vec![(10, 3)]));
        assert!(game.unit(unit).is_engaged());
    }
}

/// TERR-LOW, SR-IMPACT, SR-STOMP, CHARGE-DISORDER.
#[test]
fn a_defended_wall_stops_impacts_and_stomps_though_a_flyer_keeps_its_initiative() {
    let one = DiceExpr::fixed(1);
    let brute = monster().special(Special::ImpactHits(one)).special(Special::StompAttacks(one));
    let (game, [unit, _]) = stormed(brute.clone(), 6.0);
    assert_eq!(game.attacks_of(unit), [(2, 3)]);
    let (game, [unit, _]) = stormed(brute.special(Special::Fly(8)), 6.0);
    assert_eq!(game.attacks_of(unit), [(2, 6)]);
}

/// TERR-LOW, CHARGE-ROLL, FORM-DISRUPT.
#[test]
fn a_wall_that_nobody_defends_slows_a_charge_and_disrupts_those_astride_it() {
    let (game, [unit, _]) = stormed(infantry(10), 7.0);
    assert_eq!(game.roll(ChargeRange).score, 3 + 4);
    assert_eq!(game.attacks_of(unit), [(5, 6)]);
    assert_eq!(game.combat_result(Red), ["Close order 1"]);
    assert_eq!(game.combat_result(Blue), ["Ranks 1", "Close order 1"]);
}

/// TERR-LOW.
#[test]
fn a_wall_does_not_defend_skirmishers_against_a_charge_from_their_own_side_of_it() {
    let (mut game, [unit, target]) = walled(DeclareCharges, 1.0).pin(ChargeRange, [6, 6]).field([
        infantry(10).red(0.0, 14.0).facing(180.0),
        infantry(5).formed(FormationKind::Skirmish).blue(0.0, 6.0),
    ]);
    game.answer(Answer::Charge { unit, target });
    game.finish(ChargeMoves);
    assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::StruckHome, .. });
}

/// TERR-LOW, SR-STOMP.
#[test]
fn a_monster_that_defends_a_wall_cannot_stomp_across_it() {
    let giant = monster().special(Special::StompAttacks(DiceExpr::fixed(1))).blue(0.0, 6.0);
    let arena = walled(DeclareCharges, 1.0).pin(ChargeRange, [6, 4]).always(ToHit, 1);
    let (mut game, [unit, target]) = arena.field([infantry(10), giant]);
    game.answer(Answer::Charge { unit, target });
    game.finish(Combat);
    assert_eq!(game.attacks_of(target), [(2, 3)]);
}

/// TERR-LOW, LOS-COVER.
#[test]
fn a_low_wall_only_partly_hides_a_tall_model_or_troops_who_are_far_beyond_it() {
    let needs = |target: Troop| {
        let (mut game, [unit, target]) =
            walled(Shooting, 1.0).field([shooters(5, Crossbow), target]);
        game.answer(shot(unit, target));
        game.needs(ToHit)
    };
    assert_eq!(needs(monster().blue(0.0, 6.0)), [(5, 5)]);
    assert_eq!(needs(infantry(5).blue(0.0, 13.0)), [(5, 5)]);
}

/// TERR-LOW.
#[test]
fn skirmishers_defend_a_wall_and_their_charger_stops_short_of_it() {
    let scouts = infantry(5).formed(FormationKind::Skirmish).blue(0.0, 6.0);
    let arena = walled(DeclareCharges, 1.0).pin(ChargeRange, [1, 6]).always(ToHit, 1);
    let (mut game, [unit, target]) = arena.field([infantry(10), scouts]);
    game.answer(Answer::Charge { unit, target });
    game.finish(ChargeMoves);
    assert_at(&game, unit, (0.0, 5.5), 0.0);
    assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::Disordered, .. });
    game.finish(Combat);
    assert!(!game.attacks_of(unit).is_empty() && !game.attacks_of(target).is_empty());
}
