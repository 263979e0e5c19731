//! The length of the game, victory points and the result.

use super::prelude::*;
use crate::rules::{Margin, Verdict, victory::tally};

/// The verdict on a battle that ends with each side's one unit in this state.
fn verdict(red_loses: Troop, blue_loses: Troop) -> Verdict {
    let arena = Arena::at(EndOfTurn).terms(|terms| terms.rounds = 1).always(RallyTest, 6);
    let troops = [red_loses.red(-20.0, -10.0), blue_loses.blue(20.0, 10.0)];
    let (mut game, _) = arena.always(Flee, 1).field(troops);
    game.reach(Blue, EndOfTurn);
    game.table().status.verdict.clone().unwrap()
}

fn red_scores(blue: Troop) -> i32 {
    verdict(infantry(5), blue).tally(Red).unwrap().total()
}

/// A unit that gives up this many points, being down to its last model.
fn worth(points: u16) -> Troop {
    infantry(4).lost(3).profile(|it| it.points = points / 2)
}

/// GAME-LENGTH, TURN-SEQ.
#[test]
fn the_battle_lasts_six_rounds_of_two_turns() {
    let (mut game, _) = Arena::at(StartOfTurn).field([infantry(5), onlookers()]);
    while game.table().status.verdict.is_none() {
        game.pass();
    }
    let clock = game.table().status.clock;
    assert_eq!((clock.turn, clock.round, clock.side), (12, 6, Blue));
    assert_eq!(game.battle.check(&Answer::Done).unwrap_err().rule, rule::GAME_LENGTH);
}

/// GAME-LENGTH, GAME-VP.
#[test]
fn the_battle_ends_with_the_turn_in_which_an_army_is_gone() {
    let (mut game, [bows, target]) = Arena::at(Shooting)
        .always(ToHit, 6)
        .deadly()
        .field([shooters(5, Crossbow).red(0.0, 0.0), hero().general().blue(0.0, 9.0)]);
    game.answer(shot(bows, target));
    game.finish(EndOfTurn);
    assert_saw!(game, What::Ended(Verdict { winner: Some(Red), .. }));
    assert_eq!(tally(&game.table(), Red).total(), 100 + 100);
}

/// GAME-VP.
#[test]
fn a_unit_that_is_fleeing_or_down_to_a_quarter_is_worth_half_rounded_up() {
    assert_eq!([14, 15].map(|lost| red_scores(infantry(20).lost(lost))), [0, 100]);
    assert_eq!(red_scores(infantry(5).profile(|it| it.points = 7).fleeing()), 18);
    assert_eq!(red_scores(hero().general().fleeing()), 50 + 100);
}

/// GAME-VP.
#[test]
fn a_wounded_character_is_worth_nothing() {
    let (mut game, [bows, target]) = Arena::at(Shooting)
        .always(ToHit, 6)
        .deadly()
        .field([shooters(3, Crossbow).red(0.0, 0.0), hero().stat(Stat::W, 4).blue(0.0, 9.0)]);
    game.answer(shot(bows, target));
    assert_eq!((game.unit(target).wounds.hurt, tally(&game.table(), Red).total()), (3, 0));
}

/// GAME-VP, CMD-STANDARD.
#[test]
fn a_standard_is_worth_fifty_if_taken_in_melee_but_not_if_shot() {
    let score = |sub_phase, gap| {
        let victims = infantry(3).command(&[Officer::Standard]).stat(Stat::I, 1).blue(0.0, gap);
        let arena = Arena::at(sub_phase).always(ToHit, 6).deadly();
        let (mut game, [unit, target]) = arena.field([shooters(5, Crossbow), victims]);
        if sub_phase == Shooting {
            game.answer(shot(unit, target));
        }
        tally(&game.table(), Red).total()
    };
    assert_eq!([score(Shooting, 9.0), score(Combat, 0.0)], [36, 36 + 50]);
}

/// GAME-WIN.
#[test]
fn a_lead_of_a_hundred_wins_and_double_the_score_crushes() {
    let result = |red, blue| {
        let Verdict { winner, margin, .. } = verdict(worth(blue), worth(red));
        (winner, margin)
    };
    assert_eq!(result(298, 200), (None, Margin::Draw));
    assert_eq!(result(300, 200), (Some(Red), Margin::Victory));
    assert_eq!(result(200, 400), (Some(Blue), Margin::Crushing));
}

/// GAME-WIN.
#[test]
fn either_player_may_concede_at_any_question() {
    let (mut game, _) = Arena::at(RemainingMoves).field([infantry(5), onlookers()]);
    game.answer(Answer::Concede(Blue));
    assert_saw!(game, What::Ended(Verdict { winner: Some(Red), margin: Margin::Conceded, .. }));
    assert_eq!(game.battle.prompt(), None);
}

/// GAME-VP.
#[test]
fn a_monster_is_worth_half_at_a_quarter_of_its_wounds() {
    let beast = |hurt| monster().stat(Stat::W, 8).profile(|it| it.points = 200).hurt(hurt);
    assert_eq!([5, 6].map(|hurt| red_scores(beast(hurt))), [0, 100]);
}

/// GAME-LENGTH.
#[test]
fn a_battle_of_random_length_ends_from_the_fifth_round_when_a_die_and_the_round_make_ten() {
    let rounds = |dice: [u8; 4]| {
        let arena =
            Arena::at(StartOfTurn).house_rule(HouseRule::RandomLength).pin(GameLength, dice);
        let (mut game, _) = arena.terms(|terms| terms.rounds = 2).field([infantry(5), onlookers()]);
        while game.table().status.verdict.is_none() {
            game.pass();
        }
        game.table().status.clock.round
    };
    assert_eq!([[5, 1, 1, 1], [4, 4, 1, 1], [4, 3, 2, 2]].map(rounds), [5, 6, 8]);
}

/// GAME-WIN.
#[test]
fn conceding_gives_up_every_point() {
    let army = infantry(10).command(&[Officer::Standard]).profile(|it| it.points = 10);
    let (mut game, [_, unit]) =
        Arena::at(RemainingMoves).field([infantry(5), army.blue(0.0, 20.0)]);
    game.answer(Answer::Concede(Blue));
    let scores = game.battle.status().verdict.as_ref().unwrap().tallies.iter().map(|it| it.total());
    assert_eq!(scores.collect::<Vec<_>>(), [game.unit(unit).points as i32 + 50, 0]);
}
