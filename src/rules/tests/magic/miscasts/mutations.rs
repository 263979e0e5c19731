//! The miscasts that change a wizard for good.

use super::*;
use crate::content::{Haste, Kin};

fn mutated(kin: Kin, dice: &[u8]) -> Game {
    let arena = rolling(&[61]).always(CharacteristicTest, 6).always(LeadershipTest, 6);
    miscast(arena.pin(Outcome, dice.to_vec()), [mage().profile(|it| it.kin = kin), onlookers()]).0
}

/// MISCAST-55, MISCAST-62.
#[test]
fn a_passed_test_leaves_the_wizard_unchanged() {
    for result in [55, 56, 62, 63] {
        let arena = rolling(&[result]).always(CharacteristicTest, 3).always(LeadershipTest, 3);
        let (game, _) = miscast(arena, [mage(), onlookers()]);
        assert_eq!((gained(&game), game.rolls(Miscast).len()), (vec![], 1));
    }
}

/// MISCAST-55, MISCAST-MUTATION.
#[test]
fn a_mutant_gains_fear_and_the_mutation_rolled() {
    let rows: [(&[u8], &[Special]); 10] = [
        (&[1, 1], &[Special::Regeneration(5)]),
        (&[1, 2], &[Special::Timber]),
        (&[2, 2], &[Special::StrikeFirst]),
        (&[3, 3], &[Special::StrikeLast, Special::ArmouredHide(2)]),
        (&[3, 4], &[Special::RandomMovement(DiceExpr::d6(2))]),
        (&[4, 4], &[Special::PoisonedAttacks]),
        (&[4, 5], &[Special::Flammable]),
        (&[5, 5], &[Special::Fly(8)]),
        (&[5, 6], &[Special::Swiftstride]),
        (&[6, 6], &[Special::FlamingAttacks, Special::BreathWeapon(3, -1)]),
    ];
    for (dice, specials) in rows {
        assert_eq!(gained(&mutated(Kin::Other, dice)), [&[Special::Fear], specials].concat());
    }
}

/// MISCAST-55.
#[test]
fn a_human_becomes_a_loner_too_and_an_elf_goes_mad_instead() {
    let human = [Special::Fear, Special::Loner, Special::StrikeFirst];
    assert_eq!(gained(&mutated(Kin::Human, &[2, 2])), human);
    assert!(!gained(&mutated(Kin::Chaos, &[2, 2])).contains(&Special::Loner));
    assert_eq!(gained(&mutated(Kin::Elf, &[2])), [Special::Frenzy]);
}

/// MISCAST-MUTATION.
#[test]
fn a_warped_wizard_loses_a_point_by_its_players_choice_and_gains_one_by_the_opponents() {
    let mut game = mutated(Kin::Other, &[2, 3]);
    assert_eq!(game.asked(), Some(Red));
    game.answer(Answer::Trade(Stat::BS));
    assert!(game.asked() == Some(Blue) && !game.allows(Answer::Trade(Stat::BS)));
    game.answer(Answer::Trade(Stat::I));
    assert_eq!([Stat::BS, Stat::I].map(|stat| game.stat(MAGE, stat)), [2, 4]);
}

/// MISCAST-MUTATION, SR-RANDOM-MOVE.
#[test]
fn a_wizard_with_too_many_legs_moves_by_the_dice() {
    let mut game = mutated(Kin::Other, &[3, 4]);
    game.reach(Red, CompulsoryMoves);
    let haste = Haste::Rolled(game.roll(Distance).score as u8);
    assert_eq!(game.prompt().unwrap().ask, Ask::MoveAgain { unit: MAGE, haste });
}

/// MISCAST-MUTATION, SR-TIMBER.
#[test]
fn a_swollen_wizard_bursts_on_those_that_touch_them() {
    let arena = rolling(&[33, 55, 52]).always(CharacteristicTest, 6).pin(Outcome, [1, 2]);
    let arena = arena.always(UnderTemplate, 1).pin(RollOff, [6, 1]).pin(NumberOfHits, [2]).deadly();
    let (mut game, [_, foe]) = miscast(arena, [mage().hurt(2), infantry(20).blue(0.0, 0.0)]);
    let before = game.unit(foe).formation.models;
    game.answer(Answer::Side(Face::Front));
    assert_eq!(game.unit(foe).formation.models, before - 2);
}

/// MISCAST-55, SR-LONER, SR-STACK.
#[test]
fn a_wizard_leaves_a_unit_that_cannot_share_their_new_rule() {
    for (kin, dice, stays) in
        [(Kin::Other, [2, 2], true), (Kin::Other, [5, 5], false), (Kin::Human, [2, 2], false)]
    {
        let arena = rolling(&[55]).always(CharacteristicTest, 6).pin(Outcome, dice);
        let mage = mage().profile(|it| it.kin = kin).joining(1);
        let (game, _) = miscast(arena, [mage, infantry(9), foe()]);
        assert_eq!(game.unit(MAGE).company.host.is_some(), stays);
    }
}

/// MISCAST-62, SR-LONER.
#[test]
fn a_general_who_becomes_a_loner_lends_no_leadership() {
    for (die, leadership) in [(4, 9), (6, 7)] {
        let arena = rolling(&[62]).pin(LeadershipTest, [6, 6]).pin(Outcome, [die]);
        let general = mage().general().stat(Stat::Ld, 9);
        let (game, [_, unit, _]) = miscast(arena, [general, infantry(5).red(6.0, 0.0), foe()]);
        assert_eq!(game.table().nerve(game.unit(unit)).needs(), leadership);
    }
}

/// MISCAST-62.
#[test]
fn insanity_gives_the_rule_rolled_and_hatred_wounds_the_wizards_unit_by_the_margin() {
    use Special::*;
    let rules = [Hatred, Frenzy, Stupidity, ImmuneToPsychology, Impetuous, Loner];
    for (special, die) in rules.into_iter().zip(1..) {
        let arena = rolling(&[62]).pin(LeadershipTest, [5, 5]).pin(Outcome, [die]);
        let (game, [_, host, _]) = miscast(arena, [mage().joining(1), infantry(20), onlookers()]);
        assert_eq!(gained(&game), [special]);
        assert_eq!(game.unit(host).formation.models, if special == Hatred { 17 } else { 20 });
    }
}
