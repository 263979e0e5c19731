//! An ability's entry says who used it on whom, and what came of it.

use super::headlines::assert_told;
use crate::{
    content::{Ability, SubPhase::Command, parse},
    report::story::{is_set_aside, outcome},
    rules::{Roll, tests::prelude::*},
};

/// A hero uses Gift, which has these terms, near ten of twenty friends and ten enemies.
fn used(arena: Arena, terms: &str) -> Game {
    let text = format!(r#"(name: "Gift", does: [When((at: OwnCommand, {terms}))])"#);
    let ability: Ability = parse(&text).unwrap();
    let bearer = hero().profile(|it| it.abilities.push(ability.into())).red(-6.0, 0.0);
    let troops = [bearer, infantry(20).lost(10).red(0.0, 0.0), infantry(10).blue(0.0, 6.0)];
    let (mut game, _) = arena.field(troops);
    game.finish(Command);
    game
}

const ON_FRIENDS: &str = "on: One(Friends(Within(12))), who: [Not(Character)]";

#[test]
fn the_fallen_that_rise_are_counted() {
    let terms = format!(r#"uses: 1, {ON_FRIENDS}, then: [Restore(on: Target, count: Dice("D6"))]"#);
    let game = used(Arena::at(Command).pin(Outcome, [4]), &terms);
    assert_told(&game, &["Unit 0 uses Gift on Unit 1 | 4 rise"]);
}

#[test]
fn a_lasting_change_is_named() {
    let change = "Modify(on: Target, changes: [Add(S, 1)], until: Next(EndOfAnyTurn))";
    let game = used(Arena::at(Command), &format!("{ON_FRIENDS}, then: [{change}]"));
    assert_told(&game, &["Unit 0 uses Gift on Unit 1 | +1 Strength"]);
}

#[test]
fn hits_end_in_the_slain_or_in_no_harm() {
    let hits = r#"Hits(on: Target, count: Dice("2"), harm: (strength: 3))"#;
    let terms = format!("on: One(Enemies(Within(12))), then: [{hits}]");
    for (die, result) in [(6, "2 slain"), (1, "no harm")] {
        let game = used(Arena::at(Command).always(ToWound, die), &terms);
        assert_told(&game, &[&format!("Unit 0 uses Gift on Unit 2 | {result}")]);
    }
}

#[test]
fn a_failed_test_is_the_result() {
    let terms = "then: [Test(on: Bearer, against: Ld, pass: [Heal])]";
    let game = used(Arena::at(Command).always(LeadershipTest, 6), terms);
    assert_told(&game, &["Unit 0 uses Gift | Unit 0 fails a test"]);
}

#[test]
fn only_one_die_is_dropped_from_a_total() {
    let text =
        "(purpose: Flee, side: Red, sides: 6, dice: [2, 5, 2], reading: AllButLowest, score: 7)";
    let roll: Roll = parse(text).unwrap();
    assert_eq!([0, 1, 2].map(|nth| is_set_aside(&roll, nth)), [true, false, false]);
    assert_eq!(outcome(&roll), "7 without the lowest");
}
