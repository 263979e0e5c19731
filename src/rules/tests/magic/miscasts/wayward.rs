//! The miscasts that take a spell out of its wizard's hands.

use super::*;

/// The casts declared so far, each with its tier and target.
fn attempts(game: &Game) -> Vec<(RuleId, u8, Option<Id>)> {
    let casts = game.events.iter().filter_map(|event| match &event.what {
        What::CastDeclared(cast) => Some((cast.spell.clone(), cast.tier, cast.aim.unit())),
        _ => None,
    });
    casts.collect()
}

/// A wizard, a friend and two enemies, all in range of Arrow Attraction.
fn company() -> [Troop; 4] {
    [mage(), infantry(5).red(9.0, 0.0), foe(), infantry(5).blue(9.0, 9.0)]
}

/// The first spell is cast with Irresistible Force, and the table gives this result.
fn forced(result: u8) -> Arena {
    giving(Arena::at(Conjuration).pin(Casting, [6, 6]), &[result])
}

/// MISCAST-24.
#[test]
fn a_tempted_wizard_who_fails_a_bare_test_casts_at_an_enemy_of_the_opponents_choice() {
    let arena = rolling(&[24]).pin(Casting, [5, 5]).always(LeadershipTest, 4);
    let [mage, _, foe, other] = company();
    let general = hero().general().stat(Stat::Ld, 10).red(9.0, 0.0);
    let (mut game, [_, _, foe, other]) =
        miscast(arena, [mage.special(Special::Veteran), general, foe, other]);
    game.answer(cast(MAGE, ARROWS, 2, foe));
    assert_eq!((game.goals(LeadershipTest), game.asked()), (vec![7], Some(Blue)));
    assert_eq!(game.options(), [foe, other].map(|target| cast(MAGE, ARROWS, 2, target)));
    game.answer(cast(MAGE, ARROWS, 2, other));
    assert_eq!([foe, other].map(|unit| game.is_under(unit, ARROWS)), [false, true]);
}

/// MISCAST-24.
#[test]
fn a_passed_test_ends_the_temptation() {
    let arena = rolling(&[24]).always(Casting, 5).always(LeadershipTest, 3);
    let (mut game, [_, _, foe, _]) = miscast(arena, company());
    game.answer(cast(MAGE, ARROWS, 2, foe));
    assert!(game.is_under(foe, ARROWS));
    game.reach(Red, Conjuration);
    game.answer(cast(MAGE, ARROWS, 2, foe));
    assert_eq!(game.rolls(LeadershipTest).len(), 1);
}

/// MISCAST-31.
#[test]
fn errant_arcana_sends_a_hex_to_any_unit_in_range_even_the_wizards_own() {
    for pick in 1..=4 {
        let (mut game, ids) = forced(31).pin(RandomChoice, [pick]).field(company());
        game.answer(cast(MAGE, ARROWS, 2, ids[2]));
        let cursed: Vec<_> = ids.into_iter().filter(|&it| game.is_under(it, ARROWS)).collect();
        assert_eq!(cursed, [ids[usize::from(pick) - 1]]);
    }
}

/// MISCAST-31, WIND-MISHAP.
#[test]
fn a_spell_that_failed_on_a_double_one_goes_nowhere_and_the_next_flies_true() {
    let (mut game, [_, _, foe, _]) = rolling(&[31]).always(Casting, 5).field(company());
    game.answer(cast(MAGE, ARROWS, 2, foe));
    assert_never!(game, What::SpellReleased(_));
    game.reach(Red, Conjuration);
    game.answer(cast(MAGE, ARROWS, 2, foe));
    assert!(game.is_under(foe, ARROWS) && game.rolls(RandomChoice).is_empty());
}

/// MISCAST-31.
#[test]
fn a_template_scatters_eight_dice_even_beyond_its_range_or_off_the_table() {
    for (die, forms) in [(2, vec![disc(16.0, 6.0, 5.0)]), (5, vec![])] {
        let arena = giving(Arena::at(Shooting).pin(Casting, [6, 6]), &[31]);
        let arena = arena.pin(Direction, [EAST]).always(Distance, die);
        let (mut game, _) = arena.field([wizard(2, &[COLUMN]), foe()]);
        game.answer(formulate(MAGE, COLUMN, 2, disc(0.0, 6.0, 5.0)));
        assert_eq!(game.forms(), forms);
    }
}

/// MISCAST-31, WIND-EDGE-SELF.
#[test]
fn a_spell_on_its_own_wizard_keeps_its_target() {
    let (game, _) = miscast(forced(31), company());
    assert!(game.is_under(MAGE, ROBE) && game.was_told(rule::WIND_EDGE_SELF));
}

/// MISCAST-NO-SPELL, MISCAST-31.
#[test]
fn after_loss_of_control_it_is_the_next_spell_that_strays_and_no_other() {
    let arena = Arena::at(Winds).always(Casting, 5).pin(RandomChoice, [2]);
    let (mut game, [_, friend, foe, _]) = lose_control(arena, 31, company());
    let cursed = [(); 2].map(|()| {
        game.reach(Red, Conjuration);
        game.answer(cast(MAGE, ARROWS, 2, foe));
        [friend, foe].map(|unit| game.is_under(unit, ARROWS))
    });
    assert_eq!(cursed, [[true, false], [false, true]]);
}

/// MISCAST-35.
#[test]
fn an_incontinent_wizard_repeats_the_spell_every_turn_at_its_tier_on_anyone_and_may_spend_points() {
    let arena = rolling(&[35]).always(Casting, 2).always(Channelling, 1).pin(RandomChoice, [2, 4]);
    let (mut game, [_, friend, foe, other]) = arena.field(company());
    game.answer(cast(MAGE, ARROWS, 3, foe));
    game.reach(Red, Conjuration);
    assert!(!game.allows(cast(MAGE, ARROWS, 2, foe)));
    game.channel(MAGE, 2);
    game.reach(Red, Conjuration);
    assert_eq!(game.options(), [0, 1, 2].map(|points| cast_with(points, MAGE, ARROWS, 3, other)));
    game.pass();
    assert_eq!(attempts(&game), [foe, friend, other].map(|target| (ARROWS, 3, Some(target))));
}

/// MISCAST-NO-SPELL, MISCAST-35.
#[test]
fn after_loss_of_control_it_is_the_next_spell_that_must_be_repeated() {
    let (mut game, _) = lose_control(Arena::at(Winds).always(Casting, 5), 35, company());
    game.reach(Red, Conjuration);
    assert_eq!(attempts(&game), []);
    game.answer(cast(MAGE, ROBE, 2, MAGE));
    game.reach(Red, Conjuration);
    assert_eq!(attempts(&game), [(ROBE, 2, Some(MAGE)), (ROBE, 2, Some(MAGE))]);
}

/// WIND-EDGE-COMPELLED.
#[test]
fn with_no_legal_target_a_compelled_spell_is_skipped_and_a_tempted_one_fails() {
    let away = Pose::new((30.0, 20.0), Facing::SOUTH);
    let compelled = giving(Arena::at(Shooting).pin(Casting, [1, 1]), &[35]);
    for (arena, spell, when) in
        [(compelled, BLAST, Shooting), (rolling(&[33, 24, 35]), ARROWS, Conjuration)]
    {
        let troops = [
            wizard(2, &[ROBE, ARROWS, BLAST]),
            infantry(5).red(-30.0, 0.0),
            infantry(10).blue(0.0, 15.0),
        ];
        let (mut game, [_, _, unit]) = arena.always(LeadershipTest, 6).field(troops);
        game.answer(cast(MAGE, spell, 2, unit));
        game.referee(Act::Place { unit, pose: away, files: 5 });
        game.reach(Blue, when);
        game.reach(Red, when);
        assert!(attempts(&game).len() == 1 && game.was_told(rule::WIND_EDGE_COMPELLED));
    }
}
