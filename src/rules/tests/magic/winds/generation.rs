//! Which spells each wizard knows.

use super::*;

fn generating<const N: usize>(dice: &[u8], troops: [Troop; N]) -> (Game, [Id; N]) {
    let (mut game, ids) = Arena::new().pin(SpellGeneration, dice.to_vec()).field(troops);
    game.pass();
    (game, ids)
}

fn swap(wizard: Id, slot: u8, spell: RuleId) -> Answer {
    Answer::Swap { wizard, slot, spell }
}

fn spells(game: &Game, wizard: Id) -> Vec<RuleId> {
    game.table().wizard(wizard).unwrap().spells.clone()
}

/// WIND-LEVEL, WIND-GENERATE, WIND-SIGNATURE.
#[test]
fn a_wizard_rolls_a_spell_a_level_and_may_trade_one_for_the_signature() {
    let (mut game, [mage, _]) = generating(&[6, 1, 3], [wizard(3, &[]), onlookers()]);
    assert_eq!(spells(&game, mage), [FLIGHT, DISPEL, BARRIER]);
    assert!(!game.allows(swap(mage, 0, SHIELD)));
    game.answer(swap(mage, 1, BLAST));
    assert_eq!(spells(&game, mage), [FLIGHT, BLAST, BARRIER]);
    assert_eq!(game.prompt(), None);
}

/// WIND-GENERATE.
#[test]
fn a_spell_rolled_twice_is_exchanged_for_any_other_but_only_once() {
    let (mut game, [mage, _]) = generating(&[2, 2], [wizard(2, &[]), onlookers()]);
    assert_eq!(spells(&game, mage), [ARROWS, DISPEL]);
    assert!(!game.allows(swap(mage, 1, ARROWS)) && !game.allows(swap(mage, 0, FLIGHT)));
    game.answer(swap(mage, 1, FLIGHT));
    assert!(!game.allows(swap(mage, 1, SHIELD)) && game.allows(swap(mage, 0, BLAST)));
}

/// WIND-GENERATE.
#[test]
fn a_spell_that_a_friend_knows_may_be_exchanged_but_not_one_that_an_enemy_knows() {
    let troops = [wizard(1, &[]), wizard(1, &[]), wizard(1, &[]).blue(0.0, 15.0)];
    let (mut game, [_, friend, enemy]) = generating(&[5, 5, 5], troops);
    assert!(game.allows(swap(friend, 0, FLIGHT)));
    // The exchange is declined, and then Red's two trades for the signature.
    (0..3).for_each(|_| game.answer(Answer::Done));
    assert_eq!(spells(&game, friend), [SHIELD]);
    assert_eq!(game.options(), [Answer::Done, swap(enemy, 0, BLAST)]);
}

/// WIND-GENERATE.
#[test]
fn spells_named_in_the_army_list_are_not_rolled() {
    let (game, [mage, _]) = generating(&[], [wizard(2, &[BLAST]), onlookers()]);
    assert_eq!((spells(&game, mage), game.rolls(SpellGeneration).len()), (vec![BLAST], 0));
}

/// WIND-LEVEL, WIND-GENERATE.
#[test]
fn each_lore_numbers_its_spells_in_order() {
    for (lore, signature, numbered) in [
        ("battle-magic", BLAST, [DISPEL, ARROWS, BARRIER, URGENCY, SHIELD, FLIGHT]),
        ("elementalism", STORM, [SWORD, RUST, SPIRIT, RAMPARTS, WIND_BLAST, FLOW]),
        ("illusionism", ROBE, [MINDRAZOR, DRAGON, COLUMN, MISDIRECTION, DOPPELGANGER, MIASMA]),
    ] {
        let student = || wizard(3, &[]).studying(lore);
        let (mut game, [first, second, _]) =
            generating(&[1, 2, 3, 4, 5, 6], [student(), student(), onlookers()]);
        assert!(game.allows(swap(first, 0, signature)));
        game.answer(Answer::Done);
        assert_eq!([spells(&game, first), spells(&game, second)].concat(), numbered);
    }
}

/// WIND-SIGNATURE.
#[test]
fn the_signature_is_offered_once_every_wizard_has_rolled() {
    let (game, [first, ..]) = generating(&[1, 2], [wizard(1, &[]), wizard(1, &[]), onlookers()]);
    assert_eq!(game.rolls(SpellGeneration).len(), 2);
    assert_eq!(game.options(), [Answer::Done, swap(first, 0, BLAST)]);
}
