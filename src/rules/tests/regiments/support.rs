//! Supporting fire and supporting charges.

use super::regiment;
use crate::rules::{Answer::React, tests::prelude::*};

/// Red, at the middle of the table, has declared a charge on a regiment 6" away.
fn charged(arena: Arena, detachment: Troop) -> (Game, [Id; 3]) {
    let (mut game, [unit, target, detachment]) = arena.field([
        infantry(10).red(0.0, 0.0),
        regiment().blue(0.0, 6.0),
        detachment.detachment_of(1),
    ]);
    game.answer(Answer::Charge { unit, target });
    (game, [unit, target, detachment])
}

fn rolling(dice: u8) -> Arena {
    Arena::at(DeclareCharges).always(ChargeRange, dice)
}

fn archers(x: f64) -> Troop {
    shooters(5, Longbow).blue(x, 6.0)
}

/// It faces the spot where the charger's flank will be.
fn flankers() -> Troop {
    infantry(5).blue(5.0, 5.0).facing(270.0)
}

/// SR-SUPPORTING-ACTION.
#[test]
fn supporting_fire_is_a_stand_and_shoot_at_the_regiments_charger() {
    let arena = rolling(6).pin(ToHit, [1, 1, 4, 5, 6]).always(ToWound, 6);
    let (mut game, [charger, _, detachment]) = charged(arena, archers(6.0));
    game.answer(React(Reaction::Hold));
    let fire = React(Reaction::StandAndShoot(charger));
    assert_eq!(game.options(), [fire.clone(), Answer::Agree, Answer::Done]);
    assert_eq!((game.topic(), game.asked()), (Some(Topic::Support), Some(Blue)));
    game.answer(fire);
    game.finish(ChargeMoves);
    assert_eq!((game.rollers(ToHit), game.needs(ToHit)), (vec![detachment], vec![(5, 5)]));
    assert_eq!((game.unit(charger).formation.models, game.unit(charger).deeds.bloodied), (8, 2));
    assert_eq!(game.rollers(ChargeRange), [charger]);
}

/// SR-SUPPORTING-ACTION.
#[test]
fn there_is_no_support_from_afar_from_the_fleeing_or_for_a_regiment_that_flees() {
    let is_offered = |detachment, reaction| {
        let (mut game, _) = charged(rolling(1).always(Flee, 1), detachment);
        game.answer(React(reaction));
        game.topic() == Some(Topic::Support)
    };
    assert!(is_offered(archers(5.0 * BASE + 2.9), Reaction::Hold));
    assert!(!is_offered(archers(5.0 * BASE + 3.1), Reaction::Hold));
    assert!(!is_offered(archers(6.0).fleeing(), Reaction::Hold));
    assert!(!is_offered(archers(6.0), Reaction::Flee));
}

/// SR-SUPPORTING-ACTION.
#[test]
fn a_supporting_charge_follows_the_enemys_charge_moves_and_counts_as_a_charge() {
    let (mut game, [charger, _, detachment]) = charged(rolling(6), flankers());
    game.answer(React(Reaction::Hold));
    assert_eq!(game.options(), [Answer::Agree, Answer::Done]);
    game.answer(Answer::Agree);
    game.finish(ChargeMoves);
    assert_eq!(game.rollers(ChargeRange), [charger, detachment]);
    let impetus = game.unit(detachment).deeds.charged.unwrap();
    assert_eq!((impetus.target, impetus.face), (charger, Face::Right));
    game.reach(Blue, DeclareCharges);
    assert!(!game.unit(detachment).conditions.declared_charge);
}

/// SR-SUPPORTING-ACTION.
#[test]
fn each_detachment_acts_once_however_many_charge_and_picks_its_target() {
    let (mut game, [first, second, target, detachment]) = rolling(6).field([
        infantry(10).red(0.0, 0.0),
        infantry(10).red(0.0, 14.0).facing(180.0),
        regiment().blue(0.0, 6.0),
        infantry(5).detachment_of(2).blue(5.3, 7.0).facing(270.0).files(2),
    ]);
    for unit in [first, second] {
        game.answer(Answer::Charge { unit, target });
    }
    game.answer(React(Reaction::Hold));
    game.answer(Answer::Agree);
    while game.topic() != Some(Topic::Support) {
        game.pass();
    }
    let charges = [first, second].map(|target| Answer::Charge { unit: detachment, target });
    assert_eq!(game.options(), charges);
}

/// SR-SUPPORTING-ACTION.
#[test]
fn no_supporting_charge_is_made_if_it_is_declined_or_the_enemy_falls_short() {
    for (die, answer) in [(6, Answer::Done), (1, Answer::Agree)] {
        let (mut game, [charger, _, detachment]) = charged(rolling(die), flankers());
        game.answer(React(Reaction::Hold));
        game.answer(answer);
        game.finish(ChargeMoves);
        assert_eq!(game.rollers(ChargeRange), [charger]);
        assert_at(&game, detachment, (5.0, 5.0), 270.0);
    }
}
