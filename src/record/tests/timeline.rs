//! Resuming and undoing.

use super::*;

fn anyone(_: Side) -> bool {
    true
}

fn take_backs(game: &Match) -> Vec<u16> {
    let count = |event: &Event| match event.what {
        What::TookBack { answers } => Some(answers),
        _ => None,
    };
    game.record().events().filter_map(count).collect()
}

fn just_rolled(game: &Match) -> bool {
    game.record().answers.last().is_some_and(|entry| entry.rolled_dice())
}

#[test]
fn a_battle_resumes_unchanged_after_every_answer() {
    let mut game = start(1);
    loop {
        let (resumed, notice) = Match::resume(game.record().clone());
        assert_eq!(notice, None);
        assert!(resumed.record() == game.record(), "after {}", game.record().answers());
        assert_eq!(resumed.battle().snapshot(), game.battle().snapshot());
        if step(&mut game).is_none() {
            break;
        }
    }
    assert_eq!(game.record().verify(), Ok(Verdict::Confirmed));
    assert!(Record::read(&game.record().written().unwrap()).unwrap() == *game.record());
}

#[test]
fn checkpoints_are_kept_for_each_turn_and_the_current_sub_phase() {
    let mut game = in_turn(2, 3);
    play_until(&mut game, |game| game.battle().status().clock.sub_phase == RemainingMoves);
    use crate::content::SubPhase::*;
    let clocks = game.record().checkpoints.iter().map(|mark| mark.state.tableau.status.clock);
    assert_eq!(
        clocks.map(|clock| (clock.turn, clock.sub_phase)).collect::<Vec<_>>(),
        [(0, Muster), (1, StartOfTurn), (2, StartOfTurn), (3, StartOfTurn), (3, RemainingMoves)]
    );
}

#[test]
fn answers_that_no_longer_replay_are_dropped_and_the_player_told() {
    let mut game = in_turn(3, 2);
    let reached = |game: &Match| game.record().checkpoints.last().unwrap().answers;
    play_until(&mut game, |game| game.record().answers() > reached(game));
    let mut record = game.record().clone();
    Arc::make_mut(record.answers.last_mut().unwrap()).answer = Answer::Shift(99);
    assert!(record.verify().unwrap_err().to_string().contains("the rules refuse it"));

    let (resumed, notice) = Match::resume(record);
    assert!(notice.unwrap().contains("resumes from the beginning of"));
    assert_eq!(resumed.record().answers(), reached(&game));
    assert_eq!(resumed.record().verify(), Ok(Verdict::Confirmed));
}

#[test]
fn a_change_before_the_last_checkpoint_fails_verification_but_not_resuming() {
    let mut record = in_turn(4, 2).record().clone();
    record.outcome_mut(3).hash ^= 1;
    assert!(record.verify().unwrap_err().to_string().starts_with("answer 3: "));
    assert_eq!(Match::resume(record).1, None);
}

#[test]
fn a_refused_answer_is_not_recorded() {
    let mut game = start(5);
    assert!(game.answer(Answer::Shift(99)).is_err());
    assert!(game.record() == start(5).record());
}

#[test]
fn with_no_answer_of_ones_own_there_is_nothing_to_undo() {
    let mut game = start(5);
    let asked = game.battle().prompt().unwrap().side;
    assert_eq!(game.undo_cost(anyone), None);
    step(&mut game);
    assert_eq!(game.undo_cost(|side| side != asked), None);
    game.undo(|side| side != asked, 1);
    assert_eq!(game.record().answers(), 1);
}

/// GAME-TAKE-BACK.
#[test]
fn every_undo_is_free_and_exact_unless_dice_were_rolled() {
    let mut game = start(6);
    while game.battle().status().clock.turn < 4 {
        let (before, prompt) = (game.record().clone(), game.battle().prompt().cloned());
        step(&mut game).unwrap();
        let mut undone = Match::resume(game.record().clone()).0;
        let cost = undone.undo_cost(anyone);
        undone.undo(anyone, 1000);
        assert_eq!(undone.battle().prompt().cloned(), prompt);
        if just_rolled(&game) {
            assert_eq!((cost, take_backs(&undone)), (Some(Undo::TakeBack), vec![1]));
        } else {
            assert_eq!(cost, Some(Undo::Free));
            assert!(*undone.record() == before, "after {}", before.answers());
        }
    }
}

#[test]
fn undo_passes_over_the_computers_answers() {
    let mut game = in_turn(7, 1);
    let asked = |game: &Match| game.battle().prompt().unwrap().side;
    play_until(&mut game, |game| asked(game) == Side::Red);
    let mut last_question = None;
    while asked(&game) == Side::Red {
        last_question = Some(game.battle().tableau());
        step(&mut game);
    }
    step(&mut game);
    game.undo(|side| side == Side::Red, 1000);
    assert_eq!(Some(game.battle().tableau()), last_question);
}

/// GAME-TAKE-BACK.
#[test]
fn a_take_back_never_brings_back_dice_even_given_the_same_seed() {
    let mut game = in_turn(8, 1);
    step(&mut game);
    play_until(&mut game, just_rolled);
    let answer = game.record().answers.last().unwrap().answer.clone();
    let mut states = Vec::new();
    for _ in 0..3 {
        game.undo(anyone, 8);
        assert!(!states.contains(&game.battle().hash()));
        states.push(game.battle().hash());
        game.answer(answer.clone()).unwrap();
    }
    assert_eq!(take_backs(&game), [1, 1, 1]);
    assert_eq!(game.record().verify(), Ok(Verdict::Confirmed));
}

#[test]
fn undoing_to_the_start_keeps_every_take_back() {
    let mut game = in_turn(9, 3);
    let mut paid = 0;
    while let Some(cost) = game.undo_cost(anyone) {
        paid += usize::from(cost == Undo::TakeBack);
        game.undo(anyone, 1000);
        assert_eq!(take_backs(&game).len(), paid);
    }
    assert!(paid > 1);
    assert_eq!(game.record().answers(), paid);
    assert_eq!(game.battle().tableau(), start(9).battle().tableau());
    assert_ne!(game.battle().hash(), start(9).battle().hash());
    assert_eq!(game.record().verify(), Ok(Verdict::Confirmed));
}

#[test]
fn a_finished_battle_can_be_undone() {
    let mut game = in_turn(10, 1);
    let (before, waiting) = (game.battle().hash(), game.battle().prompt().unwrap().side.opponent());
    game.answer(Answer::Concede(waiting)).unwrap();
    assert_eq!(game.battle().prompt(), None);
    game.undo(|side| side == waiting, 1000);
    assert_eq!(game.battle().hash(), before);

    while step(&mut game).is_some() {}
    game.undo(anyone, 1000);
    assert!(game.battle().prompt().is_some());
}

#[test]
fn a_breakdown_half_way_through_leaves_the_battle_as_it_was_and_a_file_to_send() {
    let mut game = in_turn(4, 2);
    let (hash, record) = (game.battle().hash(), game.record().clone());
    let broken = game.attempt(|game| {
        play_until(game, |game| game.battle().status().clock.turn == 3);
        panic!("a bug in turn {}", game.battle().status().clock.turn)
    });
    assert_eq!(broken.unwrap_err().to_string(), "a bug in turn 3");
    assert_eq!((game.battle().hash(), game.record()), (hash, &record));
    let home = tempfile::tempdir().unwrap();
    assert_eq!(Record::load(&game.keep_as_evidence(home.path()).unwrap()), Ok(record));
    assert!(step(&mut game).is_some());
}

fn moving_in_turn() -> (Match, [crate::rules::Id; 3]) {
    use crate::rules::tests::{Arena, infantry};
    let troops = [
        infantry(5).red(0.0, 0.0),
        infantry(5).red(0.0, -2.0),
        infantry(5).red(9.0, 0.0),
        infantry(5).red(-9.0, 0.0),
        infantry(5).blue(0.0, 20.0),
    ];
    let (game, [front, rear, wing, ..]) =
        Arena::at(crate::content::SubPhase::RemainingMoves).field(troops);
    let mut game = Match::start(game.battle.scenario().clone(), 0);
    while !matches!(game.battle().prompt().unwrap().ask, crate::rules::Ask::Move { .. }) {
        game.answer(game.battle().candidates().remove(0)).unwrap();
    }
    (game, [front, rear, wing])
}

fn pace_on(unit: crate::rules::Id) -> Answer {
    Answer::Move { unit, legs: vec![crate::rules::Leg::Advance(2.0)] }
}

#[test]
fn an_earlier_move_is_recalled_unless_a_later_one_needed_it() {
    let (mut game, [front, rear, wing]) = moving_in_turn();
    let place = |game: &Match, id| game.battle().table().unit(id).unwrap().placement.pose;
    let before = [rear, wing].map(|id| place(&game, id));
    [wing, front, rear].into_iter().for_each(|id| drop(game.answer(pace_on(id)).unwrap()));
    assert_eq!(game.recall(front), None, "its place has been taken");
    assert_eq!(game.recall(wing), Some(pace_on(wing)));
    assert_eq!([rear, wing].map(|id| place(&game, id)), [before[0].advanced(2.0), before[1]]);
    assert!(!game.may_recall(wing) && game.battle().check(&pace_on(wing)).is_ok());
}

#[test]
fn answers_that_were_one_order_are_undone_as_one() {
    let (mut game, units) = moving_in_turn();
    game.answer(pace_on(units[2])).unwrap();
    let before = game.record().answers();
    units[..2].iter().for_each(|&id| drop(game.answer(pace_on(id)).unwrap()));
    game.bind_since(before);
    game.undo(anyone, 0);
    assert_eq!(game.record().answers(), before);
}
