//! Abilities that bear on magic.

use super::*;

/// ABILITY-USE.
#[test]
fn a_scroll_stops_one_spell_and_no_second_is_offered_against_it() {
    let scroll = "When((at: EnemyCasting, uses: 1, offer: true, then: [Foil]))";
    let troops = [
        wizard(2, &[BLAST]).red(0.0, 0.0),
        infantry(10).blue(0.0, 9.0),
        hero().able(scroll).blue(20.0, 9.0),
        hero().able(scroll).blue(25.0, 9.0),
    ];
    let (mut game, [caster, target, ..]) = Arena::at(Shooting).pin(Casting, [6, 5]).field(troops);
    game.answer(cast(caster, BLAST, 1, target));
    assert_eq!(game.topic(), Some(Topic::Ability));
    game.answer(game.options()[1].clone());
    assert_ne!(game.topic(), Some(Topic::Ability));
    assert_saw!(game, What::Countered { .. });
    assert_never!(game, What::SpellReleased(_));
}

/// ABILITY-IF, WIND-ROLL.
#[test]
fn a_bonus_to_cast_can_be_for_one_type_of_spell_and_a_target_can_impose_a_penalty() {
    let bonus = |does, against| {
        let troops = [
            wizard(2, &[BLAST]).able(does).red(0.0, 0.0),
            infantry(10).bearing("Charm", against).blue(0.0, 9.0),
        ];
        let (mut game, [caster, target]) = Arena::at(Shooting).pin(Casting, [1, 2]).field(troops);
        game.answer(cast(caster, BLAST, 1, target));
        game.roll(Casting).bonus
    };
    let plain = bonus("If([Spell(Hex)], [Casting(2)])", "Casting(-1)");
    assert_eq!(
        bonus("If([Spell(MagicMissile)], [Casting(2)])", "Against([Casting(-1)])"),
        plain + 1
    );
}

/// WIND-GENERATE.
#[test]
fn a_wizard_can_know_more_spells_than_its_level() {
    let (game, [sage, _]) =
        Arena::new().field([wizard(2, &[]).able("Spells(1)").red(0.0, -20.0), onlookers()]);
    assert_eq!(game.battle.table().wizard(sage).unwrap().spells.len(), 3);
}
