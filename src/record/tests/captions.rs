//! Captions, and new battles from a point of an old one.

use super::*;
use crate::geometry::{Facing, Point};

fn words(after: usize, text: &str) -> Caption {
    Caption { after, text: text.to_owned(), view: None }
}

#[test]
fn captions_are_saved_in_order_and_change_nothing_else() {
    let mut record = in_turn(1, 2).record().clone();
    let view = Some(Vantage {
        focus: Point::new(900.0, 2.0),
        facing: Facing::SOUTH,
        pitch: 120.0,
        distance: 30.0,
    });
    for caption in [
        words(9, "gone"),
        words(7, "draft"),
        Caption { view, ..words(3, "") },
        words(7, " a\nb "),
        words(9, ""),
    ] {
        record.caption(caption);
    }
    let read = Record::read(&record.written().unwrap()).unwrap();
    assert_eq!(read.captions()[1..], [words(7, "a b")]);
    assert_eq!(read.captions()[0].view.map(|view| view.pitch), Some(90.0));
    assert_eq!(read.verify(), Ok(Verdict::Confirmed));
}

#[test]
fn a_caption_past_the_end_is_refused() {
    let mut record = start(1).record().clone();
    record.captions.push(words(5000, "late"));
    let flaw = Record::read(&record.written().unwrap()).unwrap_err();
    assert!(format!("{flaw:?}").contains("`after` must be from 0"), "{flaw:?}");
}

#[test]
fn a_branch_keeps_the_past_and_its_captions_and_changes_the_dice() {
    let (mut early, mut late) = (in_turn(1, 2), in_turn(1, 4));
    let events = early.record().events().count();
    // An answer that declines may have no events, and a branch is from after it.
    let asked = late.record().decisions().take_while(|&passed| passed <= events).count();
    play_until(&mut early, |game| game.record().answers() + 1 == asked);
    late.caption(words(events, "kept"));
    late.caption(words(events + 1, "dropped"));

    let branch = Match::branch(late.record(), events, 77);
    assert_eq!(branch.battle().tableau(), early.battle().tableau());
    assert_eq!(branch.battle().prompt(), early.battle().prompt());
    assert_ne!(branch.battle().hash(), early.battle().hash());
    assert_eq!(branch.record().captions(), [words(events, "kept")]);
    assert_eq!(branch.record().verify(), Ok(Verdict::Confirmed));
}

#[test]
fn a_branch_from_the_end_has_a_question_to_answer() {
    let mut game = in_turn(1, 1);
    game.answer(Answer::Concede(Side::Red)).unwrap();
    assert!(Match::branch(game.record(), usize::MAX, 5).battle().prompt().is_some());
}
