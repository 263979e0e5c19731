//! Whom a model's attacks are directed at.

use crate::rules::tests::prelude::*;

/// The target and number of each batch of a unit's attacks.
fn shares(game: &Game, striker: Id) -> Vec<(Id, u16)> {
    let struck = game.events.iter().filter_map(|event| match event.what {
        What::Struck { unit, target, attacks, .. } if unit == striker => Some((target, attacks)),
        _ => None,
    });
    struck.collect()
}

/// A monster with so many Attacks faces nine troopers and their character.
fn facing_a_character(attacks: u8) -> (Game, [Id; 3]) {
    let (game, ids) = bloodless().field([
        monster().stat(Stat::A, attacks),
        infantry(9).blue(0.0, 0.0),
        hero().joining(1),
    ]);
    assert_eq!(game.topic(), Some(Topic::SingleOut));
    (game, ids)
}

/// COMBAT-TARGET, CHAR-MELEE.
#[test]
fn one_models_attacks_may_be_divided_between_a_character_and_its_unit() {
    let (mut game, [giant, host, lord]) = facing_a_character(5);
    game.answer(Answer::Agree);
    assert_eq!(game.options(), [2, 0, 1, 3, 4, 5].map(Answer::Attacks));
    game.answer(Answer::Attacks(3));
    assert_eq!(shares(&game, giant), [(lord, 3), (host, 2)]);
}

/// COMBAT-TARGET.
#[test]
fn one_models_attacks_may_be_divided_between_two_units() {
    let pair = |x| infantry(2).blue(x, 0.0);
    let (mut game, [giant, left, right]) =
        bloodless().field([monster().stat(Stat::A, 4), pair(-BASE), pair(BASE)]);
    game.answer(Answer::Agree);
    game.answer(Answer::Attacks(1));
    assert_eq!(shares(&game, giant), [(right, 1), (left, 3)]);
}

/// COMBAT-TARGET.
#[test]
fn the_usual_answer_strikes_the_unit_at_once_and_a_single_attack_is_not_divided() {
    let (mut game, [giant, host, _]) = facing_a_character(5);
    game.pass();
    assert_eq!(shares(&game, giant), [(host, 5)]);

    let (game, [.., lord]) = facing_a_character(1);
    assert_eq!(game.options(), [Answer::Done, Answer::SingleOut(lord)]);
}

/// COMBAT-TARGET, COMBAT-ORDER.
#[test]
fn a_target_is_chosen_only_when_the_models_turn_to_fight_comes() {
    let (game, [_, host, _]) = bloodless().field([
        monster().stat(Stat::I, 1),
        infantry(9).blue(0.0, 0.0),
        hero().joining(1),
    ]);
    assert_eq!((game.topic(), shares(&game, host).len()), (Some(Topic::SingleOut), 1));
}
