//! The universal rules that came with abilities.

use super::*;
use crate::content::SubPhase::Command;

/// SR-RALLYING-CRY.
#[test]
fn a_rallying_cry_is_one_more_test_for_a_unit_in_command_range() {
    let crier = || hero().stat(Stat::Ld, 8).special(Special::RallyingCry);
    let troops = |y| [crier().red(0.0, y), infantry(10).fleeing().red(0.0, 0.0), onlookers()];
    let (mut game, [_, unit, _]) =
        Arena::at(Command).pin(RallyTest, [6, 6, 1, 2]).field(troops(-9.0));
    game.finish(Rally);
    assert_eq!(game.rollers(RallyTest), [unit; 2]);
    assert!(!game.unit(unit).conditions.fleeing);
    let (mut game, _) = Arena::at(Command).always(RallyTest, 6).field(troops(-11.0));
    game.finish(Rally);
    assert_eq!(game.rollers(RallyTest), [unit]);
}

/// SR-EXTRA-ATTACKS, COMBAT-WHO.
#[test]
fn extra_attacks_are_for_the_front_rank_and_a_rolled_number_is_each_models_own() {
    let extra = |dice: &str| Special::ExtraAttacks(dice.parse().unwrap());
    let (game, [unit, _]) = clash(bloodless(), infantry(10).special(extra("2")), dummies());
    assert_eq!(game.attacks_of(unit), [(20, 3)]);
    let arena = bloodless().pin(NumberOfAttacks, [1, 6]);
    let (game, [unit, _]) = clash(arena, infantry(2).special(extra("D3")), dummies());
    assert_eq!(game.attacks_of(unit), [(2, 3), (4, 3)]);
}

/// SR-RANDOM-ATTACKS.
#[test]
fn random_attacks_replace_the_characteristic() {
    let spawn =
        infantry(2).stat(Stat::A, 3).special(Special::RandomAttacks("D6+1".parse().unwrap()));
    let (game, [unit, _]) = clash(bloodless().pin(NumberOfAttacks, [1, 6]), spawn, dummies());
    assert_eq!(game.attacks_of(unit), [(9, 3)]);
}

/// SR-IGNORES-COVER, SHOOT-MODS.
#[test]
fn cover_is_ignored_and_long_range_is_not() {
    for (bows, needs) in
        [(shooters(5, Longbow), 6), (shooters(5, Longbow).special(Special::IgnoresCover), 5)]
    {
        let troops = [bows.red(0.0, 0.0), dummies().able("InCover").blue(0.0, 20.0)];
        let (mut game, [unit, target]) = Arena::at(Shooting).field(troops);
        game.answer(shot(unit, target));
        assert_eq!(game.needs(ToHit), [(5, needs)]);
    }
}
