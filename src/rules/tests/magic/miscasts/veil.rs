//! The Veil Rent Wide, and the daemons' turn.

use super::*;
use crate::rules::victory;

/// The rift's numbers are `counts`, and its tables give `picks`.
fn rending(counts: &[u8], picks: &[u8]) -> Arena {
    rolling(&[65]).pin(NumberOfDaemons, counts.to_vec()).pin(Outcome, picks.to_vec())
}

fn rent(counts: &[u8], picks: &[u8]) -> Game {
    let (mut game, _) = miscast(rending(counts, picks), [mage(), foe()]);
    game.finish(Conjuration);
    game
}

fn daemons(game: &Game) -> Vec<Id> {
    game.table().ids(|unit| unit.side == Side::Neutral && unit.is_on_table())
}

/// Each unit of daemons, as its number and its key in their book.
fn roll_call(game: &Game) -> Vec<String> {
    let book = &game.battle.scenario().daemons.profiles;
    let called = daemons(game).into_iter().map(|id| game.unit(id)).map(|unit| {
        let (key, _) = book.iter().find(|(_, profile)| **profile == unit.profile).unwrap();
        format!("{} {key}", unit.formation.models)
    });
    called.collect()
}

/// MISCAST-65, MISCAST-VEIL-HOST.
#[test]
fn three_dice_of_lesser_daemons_come_through_of_the_kind_rolled() {
    for (picks, kind) in [
        (&[1][..], "bloodletters"),
        (&[2], "nurglings"),
        (&[3], "plaguebearers"),
        (&[4, 2], "pink-horrors"),
        (&[4, 3], "blue-horrors"),
        (&[4, 5], "brimstone-horrors"),
        (&[5], "furies"),
        (&[6], "daemonettes"),
    ] {
        assert_eq!(roll_call(&rent(&[1, 2, 4], picks)), [format!("7 {kind}")]);
    }
}

/// MISCAST-VEIL-HOST.
#[test]
fn the_opponent_places_them_within_three_inches_of_the_wizard() {
    let (mut game, _) = miscast(rending(&[1, 2, 4], &[1]), [mage(), foe()]);
    let unit = game.prompt().unwrap().ask.units()[0];
    let at = |y| Answer::Deploy { unit, pose: Pose::new((0.0, y), Facing::SOUTH), files: 7 };
    assert_eq!(game.asked(), Some(Blue));
    assert_eq!(
        [3.1, 0.5].map(|y| game.refusal(at(y))),
        [rule::MISCAST_VEIL_HOST, rule::MOVE_1INCH]
    );
    game.answer(at(3.0));
    assert_at(&game, unit, (0.0, 3.0), 180.0);
}

/// MISCAST-VEIL-DOUBLE.
#[test]
fn a_double_brings_a_second_unit_within_three_inches_of_the_first() {
    for (double, pick, second) in [
        (1, 3, "2 beasts-of-nurgle"),
        (1, 4, "2 plague-drones"),
        (2, 3, "5 seekers"),
        (2, 4, "2 fiends"),
        (3, 3, "2 bloodcrushers"),
        (3, 4, "5 flesh-hounds"),
        (4, 3, "5 flamers"),
        (4, 4, "5 screamers"),
    ] {
        let game = rent(&[double, 5, double, 2, 3], &[1, pick]);
        assert_eq!(roll_call(&game), [&format!("{} bloodletters", 2 * double + 5), second]);
        assert!(gap(&game, daemons(&game)[0], daemons(&game)[1]) <= 3.01);
    }
}

/// MISCAST-VEIL-DOUBLE.
#[test]
fn a_double_five_or_six_brings_another_host_whose_own_doubles_count() {
    for double in [5, 6] {
        let game = rent(&[double, double, 1, 1, 1, 2, 1], &[1, 6, 1]);
        assert_eq!(roll_call(&game)[1..], ["4 daemonettes", "1 beasts-of-nurgle"]);
    }
}

/// A triple 1, whose character comes by these dice.
fn tripled(picks: &[u8]) -> Game {
    rent(&[1, 1, 1, 1], &[&[3, 1], picks].concat())
}

/// MISCAST-VEIL-TRIPLE.
#[test]
fn a_triple_is_a_double_and_also_brings_a_character() {
    for (picks, character) in [
        (&[1][..], "herald-of-khorne"),
        (&[2], "herald-of-nurgle"),
        (&[3], "herald-of-tzeentch"),
        (&[4], "herald-of-slaanesh"),
        (&[5], "daemon-prince"),
        (&[6, 1], "greater-daemon-of-khorne"),
        (&[6, 2], "greater-daemon-of-nurgle"),
        (&[6, 3], "greater-daemon-of-tzeentch"),
        (&[6, 4], "greater-daemon-of-slaanesh"),
        (&[6, 5, 2], "greater-daemon-of-nurgle"),
    ] {
        let expected = ["3 plaguebearers", "1 beasts-of-nurgle", &format!("1 {character}")];
        assert_eq!(roll_call(&tripled(picks)), expected);
    }
}

/// MISCAST-VEIL-TRIPLE.
#[test]
fn a_standing_rift_is_a_nexus_and_lets_a_character_through_each_round_until_a_greater_daemon() {
    let mut game = tripled(&[6, 6, 2, 6, 2]);
    assert_eq!(crate::rules::magic::nexus::nexi_near(&game.table(), game.unit(MAGE)).len(), 1);
    let counts = [(); 3].map(|()| {
        game.reach(Red, Winds);
        daemons(&game).len()
    });
    assert_eq!(counts, [3, 4, 4]);
    assert_eq!(roll_call(&game)[2..], ["1 herald-of-nurgle", "1 greater-daemon-of-nurgle"]);
}

/// MISCAST-VEIL-SPACE.
#[test]
fn with_too_little_room_some_are_placed_and_the_opponent_picks_one_of_two_more_results() {
    let arena = rending(&[4, 5, 6], &[2]).terms(|terms| terms.table = (8.0, 8.0));
    let (mut game, _) =
        miscast(arena.pin(Miscast, [6, 5, 2, 1, 2, 3]), [mage(), foe().in_ambush()]);
    game.pass();
    assert!((1..15).contains(&game.unit(daemons(&game)[0]).formation.models));
    assert_eq!(game.asked(), Some(Blue));
    assert_eq!(game.options(), [Answer::Suffer(21), Answer::Suffer(23)]);
    game.answer(Answer::Suffer(23));
    assert_eq!(results(&game), ["MISCAST-65", "MISCAST-23"]);
}

/// WIND-EDGE-CHAIN.
#[test]
fn one_miscast_summons_at_most_twenty_units() {
    let arena = rending(&[5, 5, 1].repeat(30), &[4, 6].repeat(30));
    let (mut game, _) = miscast(arena.pin(Miscast, HARMLESS.repeat(20)), [mage(), foe()]);
    game.finish(Conjuration);
    assert_eq!(game.rolls(NumberOfDaemons).len(), 20);
}

/// Plaguebearers stand between the wizard and a blue hero, facing both.
fn between(arena: Arena) -> (Game, Id, Id) {
    let (mut game, [.., blue, _]) =
        miscast(arena, [mage(), infantry(5).red(-30.0, 0.0), hero().blue(3.0, -1.0), foe()]);
    let unit = game.prompt().unwrap().ask.units()[0];
    game.answer(Answer::Deploy { unit, pose: Pose::new((1.0, 2.0), Facing::SOUTH), files: 7 });
    (game, unit, blue)
}

/// MISCAST-VEIL-TURN, WIND-EDGE-DAEMONS.
#[test]
fn daemons_take_a_turn_with_no_winds_phase_after_both_players_and_are_hostile_to_both() {
    let (mut game, unit, blue) = between(rending(&[1, 2, 4], &[3]));
    game.reach(Blue, EndOfTurn);
    let seen = game.events.len();
    game.reach(Side::Neutral, DeclareCharges);
    assert!(game.events[seen..].iter().all(|event| matches!(event.what, What::Began(_))));
    assert_eq!((game.asked(), game.table().status.clock.round), (Some(Side::Neutral), 1));
    assert!([MAGE, blue].into_iter().all(|target| game.allows(Answer::Charge { unit, target })));
    game.reach(Red, StartOfTurn);
    assert_eq!(game.table().status.clock.round, 2);
}

/// MISCAST-VEIL-TURN, GAME-VP.
#[test]
fn what_daemons_destroy_scores_for_its_enemy_and_they_are_worth_nothing() {
    let arena = rending(&[1, 2, 4], &[3]).always(ToHit, 6).deadly().always(FearTest, 1);
    let (mut game, unit, blue) = between(arena);
    game.reach(Side::Neutral, DeclareCharges);
    game.answer(Answer::Charge { unit, target: blue });
    game.finish(Combat);
    game.referee(Act::Remove(unit));
    assert_eq!([Red, Blue].map(|side| victory::tally(&game.table(), side).total()), [100, 0]);
}
