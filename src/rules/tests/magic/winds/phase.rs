//! The Winds Strength and the Winds phase.

use super::*;

/// A red wizard of level 2 and Leadership 7 and a blue one of level 3, with the Winds at 3.
fn rivals(arena: Arena) -> (Game, [Id; 2]) {
    arena.field([wizard(2, &[SHIELD]).red(0.0, -10.0), wizard(3, &[SHIELD]).blue(0.0, 10.0)])
}

/// Nobody has steered, and the Winds have drifted by this D6.
fn drifted(arena: Arena, die: u8) -> (Game, Id) {
    let (mut game, [red, _]) = rivals(arena.pin(Drift, [die]));
    game.answer(Answer::Done);
    game.answer(Answer::Done);
    (game, red)
}

fn points(game: &Game, wizard: Id) -> u8 {
    game.table().wizard(wizard).unwrap().points
}

/// WIND-ERA.
#[test]
fn the_era_and_two_dice_give_the_starting_strength() {
    let strengths = |era| {
        [[1, 1], [1, 2], [2, 3], [3, 3], [4, 5], [5, 5], [6, 6]].map(|dice| {
            let arena = Arena::new().terms(|terms| terms.era = era).pin(WindsStrength, dice);
            arena.field([infantry(5), onlookers()]).0.winds()
        })
    };
    assert_eq!(strengths(Era::Limited), [0, 0, 1, 2, 3, 3, 4]);
    assert_eq!(strengths(Era::Flowing), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(strengths(Era::Great), [0, 1, 3, 5, 7, 8, 9]);
}

/// WIND-DRIFT, WIND-CLAMP.
#[test]
fn unsteered_winds_drift_within_the_eras_limits() {
    assert_eq!([1, 3, 6].map(|die| drifted(Arena::at(Winds), die).0.winds()), [1, 3, 6]);
    assert_eq!(drifted(Arena::at(Winds).limited(), 6).0.winds(), 4);
}

/// WIND-STEER, WIND-CLAMP.
#[test]
fn both_sides_steer_by_their_fives_and_the_sum_is_clamped_once() {
    let (mut game, [red, blue]) = rivals(Arena::at(Winds).limited().pin(Steering, [5, 6, 5, 4, 1]));
    game.answer(Answer::Steer(red));
    game.answer(Answer::Steer(blue));
    assert_eq!(game.needs(Steering), [(2, 5), (3, 5)]);
    assert_eq!((game.asked(), game.options().len()), (Some(Red), 5));
    game.answer(Answer::Shift(2));
    assert_eq!(game.refusal(Answer::Shift(-2)), rule::WIND_STEER);
    game.answer(Answer::Shift(-1));
    assert_eq!((game.winds(), game.rolls(Drift).len()), (4, 0));
    assert_eq!(game.prompt(), None, "a wizard who steered does not channel");
}

/// WIND-STEER, WIND-CHANNEL, WIND-EDGE-CALM.
#[test]
fn a_fleeing_wizard_is_not_asked_and_nobody_channels_a_calm() {
    let (game, _) = Arena::at(Winds).field([wizard(2, &[SHIELD]).fleeing(), onlookers()]);
    assert_eq!(game.prompt(), None);
    let calm = Arena::at(Winds).terms(|terms| terms.opening.as_mut().unwrap().winds = 1);
    let (game, _) = drifted(calm, 1);
    assert_eq!((game.winds(), game.prompt()), (0, None));
}

/// WIND-CHANNEL, WIND-EXPIRE.
#[test]
fn a_passed_test_gives_the_points_named_until_the_end_of_the_turn() {
    let (mut game, wizard) = drifted(Arena::at(Winds).pin(Channelling, [3, 4]), 3);
    for (wizard, amount) in [(wizard, 4), (Id(1), 1)] {
        assert_eq!(game.refusal(Answer::Channel { wizard, amount }), rule::WIND_CHANNEL);
    }
    assert_eq!(game.refusal(Answer::Channel { wizard, amount: 0 }), rule::WIND_EDGE_CALM);
    game.answer(Answer::Channel { wizard, amount: 3 });
    assert_eq!((points(&game, wizard), game.prompt()), (3, None));
    game.finish(EndOfTurn);
    assert_eq!(points(&game, wizard), 0);
}

/// WIND-CONTROL.
#[test]
fn a_failed_test_miscasts_if_the_ones_reach_the_wizards_level() {
    for (dice, miscasts) in [([1, 2, 2, 2, 2], 0), ([1, 2, 2, 2, 1], 1)] {
        let arena = Arena::at(Winds).pin(Channelling, [4, 4]).pin(LossOfControl, dice);
        let (mut game, wizard) = drifted(arena.pin(Miscast, HARMLESS), 3);
        game.answer(Answer::Channel { wizard, amount: 2 });
        assert_eq!(game.roll(LossOfControl).dice, dice);
        assert_eq!((points(&game, wizard), game.rolls(Miscast).len()), (0, miscasts));
    }
}

/// WIND-CHANNEL.
#[test]
fn wizards_channel_with_no_re_roll_on_their_own_leadership_unless_a_house_rule_lends_it() {
    let needs = |arena: Arena| {
        let veteran = wizard(4, &[SHIELD]).special(Special::Veteran);
        let general = hero().general().stat(Stat::Ld, 10).red(3.0, 0.0);
        let (mut game, [wizard, ..]) =
            arena.pin(Drift, [3]).always(Channelling, 6).field([veteran, general, onlookers()]);
        game.channel(wizard, 1);
        game.goals(Channelling)
    };
    assert_eq!(needs(Arena::at(Winds)), [7]);
    assert_eq!(needs(Arena::at(Winds).house_rule(HouseRule::LentLeadership)), [10]);
}
