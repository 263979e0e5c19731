//! The rules that several systems have in common, played under each of them.

use strum::IntoEnumIterator;

use super::*;

/// MAGIC-KNOWN, POOL-GENERATE, CURSE-SPELLS, WIND-SIGNATURE.
#[test]
fn wherever_spells_are_rolled_for_one_may_be_traded_for_the_signature() {
    for magic in MagicSystem::iter() {
        let arena = unprinted(Arena::new()).terms(|terms| terms.magic = magic);
        let arena = arena.pin(SpellGeneration, [2, 5]);
        let (mut game, _) = arena.field([wizard(2, &[]).red(0.0, -15.0), onlookers()]);
        let trade = |slot| Answer::Swap { wizard: CASTER, slot, spell: BLAST };
        if matches!(magic, MagicSystem::EndTimes | MagicSystem::Miracles | MagicSystem::Rating) {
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

/// A wizard's charge on a regiment 9" away has fallen short.
fn fall_short(game: &mut Game) {
    game.reach(Red, DeclareCharges);
    game.answer(Answer::Charge { unit: CASTER, target: TARGET });
    while !game.saw(|what| matches!(what, What::ChargeEnded { .. })) {
        game.pass();
    }
    assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::Failed, .. });
}

/// WIND-WHO.
#[test]
fn a_wizard_who_charged_even_in_vain_casts_no_missile_formulation_or_conveyance() {
    for (magic, charges) in MagicSystem::iter().flat_map(|it| [(it, false), (it, true)]) {
        let arena = under(magic, Conjuration).always(ChargeRange, 1).always(PowerDice, 6);
        let (mut game, [_, friends, _, enemy]) = arena.field([
            wizard(4, &[BLAST, BARRIER, URGENCY]).red(0.0, -4.0),
            shooters(5, Longbow).red(6.0, 0.0),
            infantry(5).red(-20.0, -10.0),
            infantry(10).blue(0.0, 5.0),
        ]);
        if charges {
            game.reach(Red, DeclareCharges);
            game.answer(Answer::Charge { unit: CASTER, target: enemy });
        }
        let refusal = charges.then_some(rule::WIND_WHO);
        game.reach(Red, RemainingMoves);
        game.answer(advance(friends, 1.0));
        assert_eq!(game.objection(cast(CASTER, URGENCY, 2, friends)), refusal, "{magic}");
        game.reach(Red, Shooting);
        let wall = Form::line_across((-6.0, 0.0).into(), Vector::Y, 4.0);
        for spell in [cast(CASTER, BLAST, 2, enemy), formulate(CASTER, BARRIER, 2, wall)] {
            assert_eq!(game.objection(spell), refusal, "{magic}");
        }
    }
}

/// WIND-WHO, MIR-PARTIAL, CURSE-WRATH-16.
#[test]
fn nor_do_they_finish_a_missile_that_they_began_in_the_turn_before() {
    let woven = under(MagicSystem::Miracles, Shooting).always(Casting, 1);
    let delayed = under(MagicSystem::Curse, Shooting).pin(Casting, [1, 9]).pin(Miscast, [16]);
    for arena in [woven, delayed] {
        let priest = wizard(2, &[BLAST]).caster(|it| it.divine = true).red(0.0, -4.0);
        let (mut game, _) =
            arena.always(ChargeRange, 1).field([priest, infantry(10).blue(0.0, 5.0)]);
        game.attempt(blast(2), 1);
        assert!(game.table().held(CASTER).is_some());
        fall_short(&mut game);
        game.finish(EndOfTurn);
        assert!(!game.released(&BLAST) && game.table().held(CASTER).is_none());
    }
}

/// MAGIC-ANSWER.
#[test]
fn the_enemy_has_one_answer_to_a_spell_however_many_wizards_could_give_it() {
    for magic in [MagicSystem::Book, MagicSystem::Curse] {
        let arena = under(magic, Shooting).pin(Casting, [5, 6]).pin(Dispelling, [1, 2]);
        let (mut game, [.., other]) = calm(arena).field([
            missiles(2).red(0.0, -10.0),
            infantry(10).blue(0.0, 2.0),
            missiles(2).blue(9.0, 2.0),
            missiles(2).blue(-9.0, 2.0),
        ]);
        game.answer(blast(2));
        assert!(game.dispellers().contains(&Some(other)), "{magic}");
        game.dispel_by(Some(RIVAL));
        assert!(game.released(&BLAST), "{magic}");
    }
}
