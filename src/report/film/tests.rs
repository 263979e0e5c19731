//! The director's cuts of a game between computer players.

use super::*;
use crate::{
    content::SubPhase,
    geometry::{Facing, Point, Vector},
    record::{Caption, Record, Vantage},
    report::{
        account::{self, Account, Kind},
        tests::FINISHED,
    },
    rules::What,
};

const WHOLE: Brief = Brief { turns: 0..=u16::MAX, seconds: None };

fn director<'a>(account: &'a Account, dice: Dice) -> Director<'a> {
    Director::new(account, dice, |_, event| match event.what {
        What::Moved { .. } | What::Wounded { .. } | What::Deployed { .. } => 0.8,
        What::Began(clock) if clock.sub_phase == SubPhase::StartOfTurn => 0.1,
        _ => 0.0,
    })
}

fn film(record: &Record, brief: &Brief) -> Cut {
    director(&Account::of(record), Dice::Key).film(brief).unwrap()
}

#[test]
fn a_film_has_a_title_the_armies_a_chapter_for_each_turn_and_the_result() {
    let (account, cut) = (Account::of(&FINISHED), film(&FINISHED, &WHOLE));
    let turns = account.chapters.iter().map(|chapter| account::title(chapter.clock));
    let expected = ["First Battle".to_owned(), "The armies".to_owned()].into_iter().chain(turns);
    let expected: Vec<_> = expected.chain(["The result".to_owned()]).collect();
    assert_eq!(cut.chapters().iter().map(|it| it.1).collect::<Vec<_>>(), expected);
    let end = cut.at(cut.seconds());
    assert_eq!(end.events, account.events.len());
    assert_eq!(end.shot.card.as_ref().unwrap().title, account.result());
    assert!(cut.shots().all(|(_, shot)| shot.seconds() >= shot.words.reading_seconds() - 1e-9));
}

#[test]
fn a_range_of_turns_shows_only_those() {
    let account = Account::of(&FINISHED);
    let cut = film(&FINISHED, &Brief { turns: 3..=4, ..WHOLE });
    assert_eq!(cut.at(0.0).events, account.chapters[3].events.start);
    assert_eq!(cut.at(cut.seconds()).events, account.chapters[4].events.end);
    assert!(director(&account, Dice::Key).film(&Brief { turns: 90..=99, ..WHOLE }).is_none());
}

#[test]
fn highlights_are_as_long_as_was_asked_and_keep_the_weightiest_episode() {
    let account = Account::of(&FINISHED);
    let best = account.episodes.iter().filter(|episode| episode.kind != Kind::Result);
    let best = best.max_by(|one, other| one.weight.total_cmp(&other.weight)).unwrap();
    let whole = film(&FINISHED, &WHOLE).seconds();
    for seconds in [1.0, 10.0, 30.0, 90.0, whole - 1.0] {
        let cut = film(&FINISHED, &Brief { seconds: Some(seconds), ..WHOLE });
        assert!((cut.seconds() - seconds).abs() < 1e-6, "{} for {seconds}", cut.seconds());
        let headline = &best.headline().unwrap().text;
        assert!(cut.shots().any(|(_, shot)| shot.words.text() == *headline), "{seconds}");
    }
    assert_eq!(film(&FINISHED, &Brief { seconds: Some(whole * 2.0), ..WHOLE }).seconds(), whole);
}

#[test]
fn dice_take_time_only_if_they_are_wanted() {
    let account = Account::of(&FINISHED);
    let rolls = [Dice::None, Dice::Key, Dice::All].map(|dice| {
        let cut = director(&account, dice).film(&WHOLE).unwrap();
        let beats = cut.shots().flat_map(|(_, shot)| shot.events().zip(&shot.beats));
        beats
            .filter(|&(nth, &it)| it > 0.0 && matches!(cut.events[nth].what, What::Roll(_)))
            .count()
    });
    assert!(rolls[0] == 0 && rolls[1] > 0 && rolls[2] > rolls[1] * 2, "{rolls:?}");
}

#[test]
fn a_replay_can_stop_after_any_event() {
    let account = Account::of(&FINISHED);
    let cut = director(&account, Dice::Key).replay();
    for events in 0..=account.events.len() {
        let moment = cut.at(cut.time_of(events));
        assert_eq!((moment.events, moment.progress), (events, None));
    }
}

#[test]
fn a_caption_and_its_pinned_view_are_in_every_cut_and_make_the_still() {
    let (mut record, focus) = (FINISHED.clone(), Point::new(3.0, 4.0));
    let view = Vantage { focus, facing: Facing::SOUTH, pitch: 20.0, distance: 25.0 };
    record.caption(Caption { after: 200, text: "Hold the line".to_owned(), view: Some(view) });
    for seconds in [None, Some(5.0)] {
        let cut = film(&record, &Brief { seconds, ..WHOLE });
        let Moment { shot, events, travel, .. } = cut.at(cut.poster());
        assert_eq!((events, &*shot.words.text()), (200, "Hold the line"));
        assert!(travel.is_none() && shot.framing == Framing::Pinned(view));
    }
}

#[test]
fn a_framing_shows_all_its_ground_and_not_much_more() {
    let reach = Vector::new(0.5, 0.25);
    let spots = vec![Vector::new(-20.0, 3.0), Vector::new(5.0, 18.0), Vector::new(0.0, -9.0)];
    for (bearing, pitch) in [(0.0, 89.0), (40.0, 30.0), (-130.0, 50.0)] {
        let facing = Facing::degrees(bearing);
        let view = Framing::Ground { spots: spots.clone(), facing, pitch }.vantage(reach);
        let (sine, cosine) = Facing::degrees(pitch).forward().into();
        let shares = spots.iter().map(|&spot| {
            let at = spot - view.focus.vector();
            let (across, along) = (at.dot(facing.right()), at.dot(facing.forward()));
            let seen = Vector::new(across, along * sine) / (view.distance + along * cosine);
            (seen.abs() / reach).max_element()
        });
        let farthest = shares.fold(0.0, f64::max);
        assert!((0.6..1.0).contains(&farthest), "{farthest} at {bearing}");
    }
}
