//! The rules that several systems have in common, played under each of them.

use strum::IntoEnumIterator;

use super::*;

/// MAGIC-KNOWN, POOL-GENERATE, CURSE-SPELLS, WIND-SIGNATURE.
#[test]
fn wherever_spells_are_rolled_for_one_may_be_traded_for_the_signature() {
    use MagicSystem::{EndTimes, Miracles, Rating};
    for magic in MagicSystem::iter() {
        let arena = Arena::new().terms(|terms| terms.magic = magic).pin(SpellGeneration, [2, 5]);
        let (mut game, _) = arena.field([wizard(2, &[]).red(0.0, -15.0), onlookers()]);
        let trade = |slot| Answer::Swap { wizard: CASTER, slot, spell: BLAST };
        if matches!(magic, EndTimes | Miracles | Rating) {
            assert!(game.battle.check(&trade(0)).is_err(), "{magic}");
            continue;
        }
        game.answer(trade(1));
        assert_eq!(game.known(CASTER), [ARROWS, BLAST], "{magic}");
        assert!(game.battle.check(&trade(0)).is_err(), "{magic}");
    }
}

/// WIND-SIGNATURE.
#[test]
fn a_wizard_whose_list_names_their_spells_is_offered_no_trade() {
    for magic in MagicSystem::iter() {
        let arena = Arena::new().terms(|terms| terms.magic = magic);
        let (game, _) = arena.field([wizard(1, &[SHIELD]).red(0.0, -15.0), onlookers()]);
        let trade = Answer::Swap { wizard: CASTER, slot: 0, spell: BLAST };
        assert!(game.battle.check(&trade).is_err(), "{magic}");
    }
}
