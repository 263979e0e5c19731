//! Abilities that reach other models.

use super::*;

/// ABILITY-TO, ABILITY-STACK.
#[test]
fn an_aura_reaches_one_side_within_its_range_and_counts_once() {
    let howler = || hero().able("To(Enemies(Within(6)), [Add(Ld, -1)])");
    let troops = [
        howler().red(0.0, 0.0),
        howler().red(3.0, 0.0),
        infantry(5).blue(0.0, 5.9),
        infantry(5).blue(-8.0, 6.1),
    ];
    let (game, [bearer, _, near, far]) = Arena::at(Shooting).field(troops);
    assert_eq!([near, far].map(|it| game.stat(it, Stat::Ld)), [6, 7]);
    assert_eq!(game.stat(bearer, Stat::Ld), game.unit(bearer).profile.stats[Stat::Ld]);
}

/// ABILITY-STACK.
#[test]
fn different_abilities_add_up_between_1_and_10() {
    let unit = infantry(5).able("Add(S, 4), Add(T, -9)").bearing("Other", "Add(S, 4)");
    let (game, [unit, _]) = Arena::at(Shooting).field([unit.red(0.0, 0.0), onlookers()]);
    assert_eq!([Stat::S, Stat::T].map(|it| game.stat(unit, it)), [10, 1]);
}

/// ABILITY-TO.
#[test]
fn conditions_outside_a_scope_are_the_bearers_and_those_inside_are_each_units() {
    let aura = "If([Not(Fleeing)], [To(Friends(Anywhere), [If([Is(Cavalry)], [Grant(Fear)])])])";
    for (bearer, lends) in [(infantry(5), true), (infantry(5).fleeing(), false)] {
        let troops = [bearer.able(aura).red(0.0, 0.0), cavalry(2).red(20.0, 0.0), onlookers()];
        let (game, [foot, horse, _]) = Arena::at(Shooting).field(troops);
        assert_eq!([foot, horse].map(|it| game.has(it, Special::Fear)), [false, lends]);
    }
}

/// ABILITY-TO, CHAR-JOIN.
#[test]
fn a_character_lends_to_its_unit_only_what_is_to_the_unit() {
    let warden = hero().able("Add(T, 1), To(Unit, [If([Attack(Shot)], [HardToHit])])");
    let troops =
        [shooters(5, Longbow).red(0.0, 0.0), infantry(9).blue(0.0, 9.0), warden.joining(1)];
    let (mut game, [bows, unit, _]) =
        Arena::at(Shooting).always(ToHit, 6).always(ToWound, 1).field(troops);
    game.answer(shot(bows, unit));
    assert_eq!((game.needs(ToHit), game.needs(ToWound)), (vec![(5, 5)], vec![(5, 4)]));
}

/// ABILITY-TO, TEST-LD.
#[test]
fn a_penalty_on_a_unit_lowers_the_leadership_that_it_borrows() {
    let troops = [
        infantry(10).fleeing().red(0.0, 0.0),
        hero().stat(Stat::Ld, 9).general().red(0.0, -10.0),
        hero().able("To(Enemies(Within(6)), [Add(Ld, -1)])").blue(0.0, 4.0),
    ];
    let (game, _) = Arena::at(Rally).field(troops);
    assert_eq!(game.goals(RallyTest), [8]);
}
