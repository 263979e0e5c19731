//! Tzeentch's Curse: the four steps of a spell, and the circle.

use super::*;
use crate::content::{Kin, Omens};

/// Leadership tests pass and mishaps are cosmetic, unless others are pinned first.
pub(super) fn cursed(dice: &[u8], then: impl FnOnce(Arena) -> Arena) -> Arena {
    let arena = then(under(MagicSystem::Curse, Shooting)).pin(Casting, dice.to_vec());
    arena.always(LeadershipTest, 1).always(Miscast, 1)
}

pub(super) fn priest(level: u8) -> Troop {
    missiles(level).caster(|it| it.divine = true)
}

/// Blast at tier 2, whose Casting Number is 11, with a die for each level and +2.
fn rolled(dice: &[u8], then: impl FnOnce(Arena) -> Arena) -> Game {
    let mut game = unopposed(cursed(dice, then), missiles(dice.len() as u8));
    game.answer(blast(2));
    game
}

/// CURSE-ROLL, CURSE-EXECUTE.
#[test]
fn a_d10_for_each_rank_and_leadership_less_five_must_reach_the_casting_number() {
    for (dice, casts) in [([7, 2], true), ([6, 2], false)] {
        let game = rolled(&dice, |it| it);
        let roll = game.roll(Casting);
        assert_eq!((roll.sides, roll.bonus, game.goals(Casting)), (10, 2, vec![11]));
        assert_eq!(game.released(&BLAST), casts);
        assert!(!game.allows(blast(1)) && game.allows(cast(CASTER, MINDRAZOR, 3, TARGET)));
    }
}

/// CURSE-TYPE.
#[test]
fn a_priest_has_no_third_tier_and_a_dwarf_no_magic() {
    assert_eq!(unopposed(cursed(&[], |it| it), priest(4)).refused(blast(3)), "CURSE-TYPE");
    let dwarf = missiles(2).profile(|it| it.kin = Kin::Dwarf);
    assert!(!unopposed(cursed(&[], |it| it), dwarf).allows(blast(1)));
}

/// CURSE-CANTRIP.
#[test]
fn a_cantrip_needs_no_roll_and_its_total_is_nothing() {
    let trivial = |it: Arena| {
        it.scenario(|it| {
            it.lores.get_mut("battle-magic").unwrap().signature.as_mut().unwrap().tiers[0].value = 3
        })
    };
    let mut game = duel(cursed(&[], trivial), missiles(1), missiles(1));
    game.answer(blast(1));
    game.dispel_by(Some(RIVAL));
    assert_eq!((game.rolls(Casting).len(), game.goals(Dispelling)), (0, vec![1]));
}

/// CURSE-MISCAST.
#[test]
fn a_failed_roll_tests_sanity_the_harder_the_higher_the_tier() {
    for (dice, insanity) in [([3, 3], 0), ([3, 4], 1)] {
        let game = rolled(&[1], |it| it.pin(LeadershipTest, dice));
        assert_eq!(
            (game.goals(LeadershipTest), game.counted(CASTER, Count::Insanity)),
            (vec![6], insanity)
        );
    }
}

/// CURSE-CONCENTRATE.
#[test]
fn a_caster_whose_unit_has_bled_since_the_enemys_turn_began_must_concentrate() {
    let arena = |it: Arena| it.always(ToHit, 6).pin(ToWound, [6]).always(Concentration, 6);
    let (mut game, [caster, host, bows]) = calm(cursed(&[9, 8, 9, 8], arena)).field([
        missiles(2).joining(1),
        infantry(14).red(0.0, -10.0),
        shooters(5, Longbow).blue(0.0, 2.0),
    ]);
    game.reach(Blue, Shooting);
    game.answer(shot(bows, host));
    game.reach(Red, Shooting);
    game.answer(cast(caster, BLAST, 1, bows));
    assert!(!game.released(&BLAST) && game.is_stopped(caster));
    game.reach(Red, Shooting);
    game.answer(cast(caster, BLAST, 1, bows));
    assert_eq!((game.released(&BLAST), game.rolls(Concentration).len()), (true, 1));
}

/// CURSE-DISPEL.
#[test]
fn a_strictly_higher_roll_costs_the_caster_spell_and_turn_and_is_made_once_a_turn() {
    for (dice, stopped) in [([5, 4], false), ([5, 5], true)] {
        let mut game =
            duel(cursed(&[7, 2, 9, 8], |it| it.pin(Dispelling, dice)), missiles(2), missiles(2));
        game.answer(blast(2));
        game.dispel_by(Some(RIVAL));
        assert_eq!((game.released(&BLAST), game.is_stopped(CASTER)), (!stopped, stopped));
        assert_eq!((game.mishaps().len(), game.rolls(LeadershipTest).len()), (stopped.into(), 0));
        if !stopped {
            game.answer(cast(CASTER, MINDRAZOR, 1, TARGET));
            assert!(game.released(&MINDRAZOR));
        }
    }
}

/// CURSE-DISPEL.
#[test]
fn a_dispeller_must_see_the_caster() {
    let screened = |it: Arena| it.terrain(TerrainKind::Wood, (7.0, -2.5), (6.0, 4.0));
    let mut game = duel(cursed(&[7, 2], screened), missiles(2), missiles(2));
    game.answer(blast(2));
    assert!(game.released(&BLAST));
}

/// CURSE-COUNTER.
#[test]
fn a_counterspell_forces_a_harmless_reroll_and_a_spell_in_play_keeps_its_total() {
    let arena = cursed(&[7, 2, 9, 8], |it| it.pin(Dispel, [4, 4]));
    let mut game = duel(arena, missiles(2), wizard(2, &[DISPEL]));
    game.answer(blast(2));
    game.choose(|it| matches!(it, Gambit::Counter { cast, .. } if cast.tier == 2));
    assert!(!game.released(&BLAST) && game.mishaps().is_empty());

    let mut game = duel(cursed(&[10, 9], |it| it), wizard(2, &[COLUMN]), missiles(2));
    game.answer(formulate(CASTER, COLUMN, 1, disc(0.0, -4.0, 3.0)));
    game.let_it_be();
    game.reach(Blue, Conjuration);
    game.dispel_by(Some(RIVAL));
    assert_eq!(game.goals(Dispelling), [22]);

    let mut game = unopposed(cursed(&[1, 1], |it| it), hero().carrying(ring(Some(5))));
    game.answer(blast(1));
    assert!(game.released(&BLAST) && game.mishaps().is_empty());
}

/// CURSE-MATCH.
#[test]
fn each_set_of_matching_dice_brings_the_curse_whether_or_not_the_spell_is_cast() {
    for (dice, mishaps, cast) in [
        (&[1, 1][..], &["CURSE-MINOR-01"][..], false),
        (&[5, 5, 3, 3], &["CURSE-MINOR-01", "CURSE-MINOR-01"], true),
        (&[5, 5, 5, 3], &["CURSE-MAJOR-01"], true),
        (&[5, 5, 5, 5], &["CURSE-CATA-01"], true),
    ] {
        let game = rolled(dice, |it| it.always(Purpose::Harm, 1));
        assert_eq!((&game.mishaps()[..], game.released(&BLAST)), (mishaps, cast));
    }
}

/// CURSE-DIVINE.
#[test]
fn a_priest_ignores_matches_and_any_ones_bring_wrath_once() {
    for (dice, mishaps) in [([5, 5, 5], &[][..]), ([1, 1, 9], &["CURSE-WRATH-01"])] {
        let mut game = unopposed(cursed(&dice, |it| it), priest(3));
        game.answer(blast(2));
        assert_eq!((&game.mishaps()[..], game.released(&BLAST)), (mishaps, true));
    }
}

/// The caster has drawn a circle for Blast at tier 2, and it is their next turn.
fn encircled(dice: &[u8]) -> Game {
    let mut game = unopposed(cursed(dice, |it| it), missiles(2));
    game.reach(Red, EndOfTurn);
    game.choose(|it| matches!(it, Gambit::Circle { formula, .. } if (&formula.spell, formula.tier) == (&BLAST, 2)));
    game.reach(Red, RemainingMoves);
    game
}

/// CURSE-CIRCLE.
#[test]
fn a_circle_costs_its_casting_number_and_rerolls_one_die_before_matches_are_read() {
    let mut game = encircled(&[3, 3, 8]);
    assert_eq!(game.counted(CASTER, Count::Gold), 29);
    game.reach(Red, Shooting);
    game.answer(blast(2));
    game.choose(|gambit| matches!(gambit, Gambit::Reroll { .. }));
    assert!(game.released(&BLAST) && game.mishaps().is_empty() && game.forms().is_empty());
}

/// CURSE-CIRCLE.
#[test]
fn moving_forfeits_a_circle_and_a_busy_turn_draws_none() {
    let mut game = encircled(&[3, 4]);
    game.answer(order(CASTER, &[roam(0.0, -8.0)]));
    game.reach(Red, Shooting);
    game.answer(blast(2));
    assert_eq!(game.outcomes(), [CastOutcome::Failed]);
    game.reach(Red, EndOfTurn);
    assert!(game.prompt().is_none() && game.forms().is_empty());
}

/// CURSE-VARIABLE.
#[test]
fn omens_move_the_roll_and_a_nexus_and_a_full_morrslieb_each_offer_a_die() {
    let omens = Omens { modifier: -1, places: vec![("Vent".to_owned(), 2)], full_morrslieb: true };
    for (x, bonus, most) in [(-4.0, 4, 4), (-20.0, 1, 3)] {
        let place = |it: Arena| it.terrain(TerrainKind::Vent, (x, -11.0), (4.0, 4.0));
        let arena = cursed(&[1, 2, 3, 4], place).terms(|terms| terms.omens = omens.clone());
        let mut game = unopposed(arena, missiles(2));
        game.answer(blast(2));
        assert_eq!(game.most_dice(), Some(most));
        game.throw(most);
        assert_eq!((game.roll(Casting).bonus, game.roll(Casting).dice.len()), (bonus, most.into()));
    }
}

/// CURSE-VARIABLE, CURSE-DISPEL.
#[test]
fn a_dispel_is_offered_the_same_extra_dice() {
    for (x, most) in [(13.0, 4), (25.0, 3)] {
        let place = |it: Arena| it.terrain(TerrainKind::Vent, (x, 3.0), (4.0, 4.0));
        let arena = cursed(&[9, 8], place).terms(|terms| terms.omens.full_morrslieb = true);
        let mut game = duel(arena.pin(Dispelling, [10, 9, 8, 7]), missiles(2), missiles(2));
        game.attempt(blast(2), 2);
        game.dispel_by(Some(RIVAL));
        assert_eq!((game.asked(), game.most_dice()), (Some(Blue), Some(most)));
        game.throw(most);
        assert_eq!((game.roll(Dispelling).dice.len(), game.released(&BLAST)), (most.into(), false));
    }
}
