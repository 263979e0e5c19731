//! Whose Leadership a Warband's ranks raise.

use super::prelude::*;

/// Three ranks, and Leadership 5.
fn mob() -> Troop {
    infantry(15).stat(Stat::Ld, 5).special(Special::Warband)
}

fn boss(leadership: u8) -> Troop {
    hero().stat(Stat::Ld, leadership)
}

/// What the first troop needs to march, with the enemy near.
fn to_march<const N: usize>(troops: [Troop; N]) -> i16 {
    let (mut game, ids) = Arena::at(RemainingMoves).field(troops);
    game.answer(order(ids[0], &[Leg::Advance(5.0)]));
    game.goals(MarchTest)[0]
}

fn foe() -> Troop {
    infantry(5).blue(0.0, 7.0)
}

/// SR-WARBAND, CHAR-GENERAL.
#[test]
fn a_warbands_ranks_do_not_raise_leadership_that_it_borrows() {
    let general = |leadership| boss(leadership).general().red(-6.0, 0.0);
    assert_eq!([6, 8].map(|it| to_march([mob(), general(it), foe()])), [7, 8]);
    assert_eq!([6, 8].map(|it| to_march([mob(), boss(it).joining(0), foe()])), [7, 8]);
}

/// SR-WARBAND.
#[test]
fn a_warband_character_gains_from_the_ranks_of_a_warband_alone() {
    let boss = || boss(7).special(Special::Warband).joining(0);
    assert_eq!([mob(), infantry(15)].map(|host| to_march([host, boss(), foe()])), [9, 7]);
}

/// SR-WARBAND, CHAR-GENERAL.
#[test]
fn a_warband_general_lends_the_raised_value() {
    let general = boss(7).general().special(Special::Warband).joining(1);
    assert_eq!(to_march([infantry(5), mob().red(-8.0, 0.0), general, foe()]), 9);
}

/// SR-WARBAND, CHAR-RANGE.
#[test]
fn its_command_range_grows_too_unless_it_is_the_generals() {
    let range = |character: Troop| {
        let troops = [mob(), character.special(Special::Warband).joining(0), foe()];
        let (game, [_, id, _]) = Arena::at(RemainingMoves).field(troops);
        game.table().command_range(game.unit(id))
    };
    assert_eq!([boss(7), boss(9), boss(7).general()].map(range), [9.0, 10.0, 12.0]);
}

/// SR-FLAMING, SR-FEAR.
#[test]
fn beasts_fear_fire_although_they_cause_fear_themselves() {
    let tests = |kind| {
        let beasts = infantry(5).kind(kind).special(Special::Fear);
        clash(bloodless(), beasts, infantry(10).special(Special::FlamingAttacks))
            .0
            .rollers(FearTest)
    };
    assert_eq!(tests(TroopType::WarBeast), [Id(0)]);
    assert_eq!(tests(TroopType::RegularInfantry), []);
}
