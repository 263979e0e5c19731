//! The base game's own magic.

use super::*;

fn book(sub_phase: SubPhase) -> Arena {
    under(MagicSystem::Book, sub_phase)
}

/// A wizard of level 2 has cast Blast on a total of 9, with this enemy near.
fn threatened(arena: Arena, rival: Troop) -> Game {
    let mut game = duel(arena.pin(Casting, [4, 4]), missiles(2), rival);
    game.answer(blast(2));
    game
}

fn miscast(dice: [u8; 2]) -> Game {
    let arena = calm(book(Shooting).pin(Casting, [1, 1]).pin(Miscast, dice));
    let (mut game, [caster, _, target]) = arena.field([
        missiles(2).red(0.0, -10.0),
        missiles(1).red(12.0, -10.0),
        infantry(10).blue(0.0, 2.0),
    ]);
    game.answer(cast(caster, BLAST, 2, target));
    game
}

/// MAGIC-KNOWN.
#[test]
fn repeats_are_rolled_again_and_a_counterspell_is_the_signature() {
    let arena = unprinted(Arena::new()).terms(|terms| terms.magic = MagicSystem::Book);
    let arena = arena.pin(SpellGeneration, [1, 5, 5, 6]);
    let (game, [mage, _]) = arena.field([wizard(3, &[]).red(0.0, -15.0), onlookers()]);
    assert_eq!(game.battle.table().wizard(mage).unwrap().spells, [BLAST, SHIELD, FLIGHT]);
}

/// MAGIC-KNOWN.
#[test]
fn only_tier_two_is_cast_and_armour_forbids_both_casting_and_dispelling() {
    let game = unopposed(book(Shooting), missiles(2));
    assert_eq!([1, 3].map(|tier| game.refused(blast(tier))), ["MAGIC-KNOWN"; 2]);
    assert!(!unopposed(book(Shooting), missiles(2).shielded()).allows(blast(2)));
    let game = threatened(book(Shooting), missiles(2).wearing(Armour::LightArmour));
    assert_eq!(game.dispellers(), [None]);
}

/// MAGIC-CAST.
#[test]
fn half_the_level_is_added_and_the_value_is_one_less_than_printed() {
    for (dice, outcome) in [([3, 3], CastOutcome::Cast), ([2, 3], CastOutcome::Failed)] {
        let mut game = unopposed(book(Shooting).pin(Casting, dice), missiles(3));
        game.answer(blast(2));
        assert_eq!((game.roll(Casting).bonus, game.goals(Casting)), (2, vec![8]));
        assert_eq!(game.outcomes(), [outcome]);
    }
}

/// MAGIC-CAST.
#[test]
fn a_double_six_cannot_be_dispelled_and_is_safe() {
    let mut game = duel(book(Shooting).pin(Casting, [6, 6]), missiles(1), missiles(4));
    game.answer(blast(2));
    assert!(game.released(&BLAST) && game.mishaps().is_empty());
}

/// MAGIC-CAST.
#[test]
fn a_bound_spell_adds_its_power_level_and_ignores_doubles() {
    let mut game = unopposed(book(Shooting).pin(Casting, [1, 1]), hero().carrying(ring(Some(6))));
    game.answer(blast(2));
    assert_eq!((game.outcomes(), game.mishaps()), (vec![CastOutcome::Cast], vec![]));
}

/// MAGIC-WHEN.
#[test]
fn a_wizard_makes_as_many_attempts_as_their_level_unless_the_full_level_is_played() {
    let again = |arena: Arena| {
        let mut game = unopposed(arena.pin(Casting, [1, 2]), missiles(1));
        game.answer(blast(2));
        game.allows(cast(CASTER, MINDRAZOR, 2, TARGET))
    };
    assert!(!again(book(Shooting)));
    assert!(again(book(Shooting).house_rule(HouseRule::FullLevel)));
    let mut game = unopposed(book(Shooting).house_rule(HouseRule::FullLevel), missiles(4));
    game.answer(blast(2));
    assert_eq!(game.roll(Casting).bonus, 4);
}

/// MAGIC-DISPEL.
#[test]
fn a_dispel_must_exceed_the_casting_total() {
    for (dice, stopped) in [([4, 4], false), ([4, 5], true), ([6, 6], true)] {
        let mut game = threatened(book(Shooting).pin(Dispelling, dice), missiles(2));
        game.dispel_by(Some(RIVAL));
        assert_eq!(game.released(&BLAST), !stopped, "{dice:?}");
    }
}

/// MAGIC-DISPEL.
#[test]
fn a_dispeller_is_within_18_inches_or_24_from_level_three_and_not_fleeing() {
    let able = |rival: Troop| {
        let arena = calm(book(Shooting).pin(Casting, [4, 4]));
        let troops = [missiles(2).red(0.0, -10.0), infantry(10).blue(0.0, 2.0), rival];
        let (mut game, _) = arena.field(troops);
        game.answer(blast(2));
        game.dispellers().contains(&Some(RIVAL))
    };
    assert!(able(missiles(2).blue(18.0, -10.0)) && !able(missiles(2).blue(22.0, -10.0)));
    assert!(able(missiles(3).blue(22.0, -10.0)) && !able(missiles(3).blue(9.0, 2.0).fleeing()));
}

/// MAGIC-DISPEL, MAGIC-MISCAST.
#[test]
fn a_double_one_to_dispel_is_a_miscast_which_may_yet_stop_the_spell() {
    for (row, stopped) in [([3, 4], false), ([4, 4], true)] {
        let arena = book(Shooting).pin(Dispelling, [1, 1]).pin(Miscast, row);
        let mut game = threatened(arena, missiles(2));
        game.dispel_by(Some(RIVAL));
        assert_saw!(game, What::Miscast { wizard: RIVAL, .. });
        assert_eq!(game.released(&BLAST), !stopped);
    }
}

/// MAGIC-FATED.
#[test]
fn the_fated_dispel_is_plain_dice_once_a_turn() {
    let mut game =
        threatened(book(Shooting).pin(Dispelling, [1, 1]).always(Casting, 4), infantry(5));
    game.dispel_by(None);
    assert!(game.released(&BLAST) && game.mishaps().is_empty());
    game.answer(cast(CASTER, MINDRAZOR, 2, TARGET));
    assert!(game.released(&MINDRAZOR));
}

/// MAGIC-RIP.
#[test]
fn a_spell_in_play_ends_when_a_dispel_in_conjuration_beats_its_casting_value() {
    for (dice, lasts) in [([5, 5], true), ([5, 6], false)] {
        let arena = book(Shooting).pin(Casting, [6, 6]).pin(Dispelling, dice);
        let mut game = unopposed(arena, wizard(2, &[COLUMN]));
        game.answer(formulate(CASTER, COLUMN, 2, disc(0.0, -4.0, 5.0)));
        game.reach(Blue, Conjuration);
        game.dispel_by(None);
        assert_eq!(!game.forms().is_empty(), lasts);
    }
}

/// MAGIC-MISCAST, MAGIC-MISCAST-2, MAGIC-MISCAST-5, MAGIC-MISCAST-7.
#[test]
fn the_low_miscasts_hurt_and_the_spell_fails() {
    for (dice, wounds_on, width) in
        [([1, 3], 2, Some(5.0)), ([3, 3], 2, Some(3.0)), ([3, 4], 3, None)]
    {
        let game = miscast(dice);
        assert_eq!(game.needs(ToWound), [(1, wounds_on)]);
        let blast = game.events.iter().find_map(|event| match &event.what {
            What::Blast { form, .. } => Some(form.length()),
            _ => None,
        });
        assert_eq!((blast, game.outcomes()), (width, vec![CastOutcome::Failed]));
    }
}

/// MAGIC-MISCAST.
#[test]
fn the_high_miscasts_cast_the_spell_and_stop_the_wizard_or_the_army() {
    let barely = miscast([4, 5]);
    let is_at_its_value = |it: &&Gambit| matches!(it, Gambit::Dispel { threat, .. } if threat.casting.thrown.total == 8);
    assert!(barely.gambits().iter().any(is_at_its_value));
    assert_eq!([CASTER, Id(1)].map(|id| barely.is_stopped(id)), [true, false]);
    let spent = miscast([5, 5]);
    assert!(spent.released(&BLAST));
    assert_eq!([CASTER, Id(1)].map(|id| spent.is_stopped(id)), [true, true]);
}

/// MAGIC-VORTEX.
#[test]
fn a_template_that_would_end_on_a_unit_takes_the_shortest_way_off_it() {
    let arena = calm(book(Shooting).pin(Casting, [6, 6]).pin(Distance, [4]));
    let (mut game, _) = arena.field([wizard(2, &[BARRIER]), infantry(20).blue(0.0, 8.0)]);
    let wall = Form::line_across((0.0, 5.0).into(), Vector::Y, 16.0);
    game.answer(formulate(CASTER, BARRIER, 2, wall));
    game.reach(Blue, StartOfTurn);
    game.answer(Answer::Slide(Facing::NORTH));
    let centre = game.forms()[0].centre();
    assert!((7.7..7.8).contains(&centre.y) && centre.x.abs() < 0.3, "{centre}");
    assert_eq!(game.needs(ToWound), [(5, 3)]);
}

/// MAGIC-DISPEL.
#[test]
fn a_wizard_cannot_be_outclassed_by_a_bound_spell() {
    let arena = book(Shooting).pin(Casting, [4, 4]).pin(Dispelling, [1, 1]);
    let mut game = duel(arena, hero().carrying(ring(Some(2))), missiles(2));
    game.answer(blast(2));
    game.dispel_by(Some(RIVAL));
    assert!(game.released(&BLAST) && game.mishaps().is_empty());
}

/// MAGIC-DISPEL, MAGIC-MISCAST-8, MAGIC-MISCAST-10.
#[test]
fn an_outclassed_wizard_or_army_dispels_no_more_but_may_still_cast() {
    for (row, left) in [([4, 4], vec![Some(Id(3)), None]), ([5, 5], vec![])] {
        let arena = book(Shooting).always(Casting, 4).pin(Dispelling, [1, 1]).pin(Miscast, row);
        let (mut game, _) = calm(arena).field([
            missiles(2).red(0.0, -10.0),
            infantry(10).blue(0.0, 2.0),
            missiles(2).blue(9.0, 2.0),
            missiles(2).blue(-9.0, 2.0),
        ]);
        game.answer(blast(2));
        game.dispel_by(Some(RIVAL));
        game.answer(cast(CASTER, MINDRAZOR, 2, TARGET));
        assert_eq!((game.dispellers(), game.is_stopped(RIVAL)), (left, false));
    }
}

/// MAGIC-MISCAST-10.
#[test]
fn an_army_that_is_all_spent_casts_nothing_from_its_items() {
    let arena = calm(book(Shooting).pin(Casting, [1, 1]).pin(Miscast, [5, 5]));
    let (mut game, [_, bearer, target]) = arena.field([
        missiles(2).red(0.0, -10.0),
        hero().carrying(ring(Some(2))).red(6.0, -10.0),
        infantry(10).blue(0.0, 2.0),
    ]);
    assert!(game.allows(cast(bearer, BLAST, 2, target)));
    game.answer(cast(CASTER, BLAST, 2, target));
    assert!(!game.allows(cast(bearer, BLAST, 2, target)));
}

/// MAGIC-MISCAST-5, TPL-HIT.
#[test]
fn a_backfire_hits_the_partly_covered_on_a_four() {
    let arena = calm(book(Shooting).pin(Casting, [1, 1]).pin(Miscast, [3, 3]));
    let (mut game, [_, _, target]) =
        arena.field([missiles(2).joining(1), infantry(19), infantry(10).blue(0.0, 9.0)]);
    game.answer(cast(CASTER, BLAST, 2, target));
    assert_eq!(game.needs(UnderTemplate), [(8, 4)]);
}

/// MAGIC-RIP.
#[test]
fn a_spell_in_play_is_in_range_if_its_template_is() {
    for (y, in_range) in [(18.0, true), (20.0, false)] {
        let arena = book(Shooting).pin(Casting, [6, 6]);
        let (mut game, [_, rival]) =
            arena.field([wizard(2, &[COLUMN]).red(0.0, -10.0), missiles(2).blue(0.0, y)]);
        game.answer(formulate(CASTER, COLUMN, 2, disc(0.0, -2.0, 5.0)));
        game.reach(Blue, Conjuration);
        assert_eq!(game.dispellers().contains(&Some(rival)), in_range);
    }
}

/// MAGIC-RIP.
#[test]
fn a_wizard_keeps_several_spells_in_play_and_releases_them_in_either_turn() {
    let mut game = unopposed(book(Shooting).always(Casting, 6), wizard(2, &[COLUMN, BARRIER]));
    game.answer(formulate(CASTER, COLUMN, 2, disc(0.0, -4.0, 5.0)));
    let wall = Form::line_across((-8.0, -6.0).into(), Vector::Y, 4.0);
    game.answer(formulate(CASTER, BARRIER, 2, wall));
    game.reach(Blue, StartOfTurn);
    assert_eq!((game.forms().len(), game.asked()), (2, Some(Red)));
    game.answer(Answer::Release(game.table().templates[0].id));
    assert_eq!(game.forms().len(), 1);
}

/// MAGIC-CONVEYANCE.
#[test]
fn a_unit_is_moved_by_each_conveyance_once_however_many_have_failed() {
    let mage = |x| wizard(1, &[URGENCY]).red(x, -6.0);
    let (mut game, [first, second, third, unit, _]) = book(RemainingMoves)
        .pin(Casting, [1, 2, 6, 6])
        .field([mage(-2.0), mage(0.0), mage(2.0), infantry(5), onlookers()]);
    game.answer(advance(unit, 1.0));
    game.answer(cast(first, URGENCY, 2, unit));
    game.answer(cast(second, URGENCY, 2, unit));
    game.answer(advance(unit, 1.0));
    assert_eq!(game.refused(cast(third, URGENCY, 2, unit)), "MAGIC-CONVEYANCE");
}
