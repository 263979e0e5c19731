//! The miscasts that change a wizard for good.

use super::{
    miscasts::{mage, miscast, rolling},
    prelude::*,
};
use crate::content::Kin;

fn gained(game: &Game) -> Vec<Special> {
    game.table().specials(game.unit(Id(0))).collect()
}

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
    let rows: [(&[u8], &[Special]); 8] = [
        (&[1, 1], &[Special::Regeneration(5)]),
        (&[2, 2], &[Special::StrikeFirst]),
        (&[3, 3], &[Special::StrikeLast, Special::ArmouredHide(2)]),
        (&[4, 4], &[Special::PoisonedAttacks]),
        (&[4, 5], &[Special::Flammable]),
        (&[5, 5], &[Special::Fly(8)]),
        (&[5, 6], &[Special::Swiftstride]),
        // 3, 7 and 12 are rolled again.
        (&[1, 2, 3, 4, 6, 6, 2, 2], &[Special::StrikeFirst]),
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
    assert_eq!([Stat::BS, Stat::I].map(|stat| game.stat(Id(0), stat)), [2, 4]);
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
        assert_eq!(game.unit(host).models, if special == Hatred { 17 } else { 20 });
    }
}
