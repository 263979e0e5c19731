//! Battles as each release stored them.

use super::*;
use crate::rules::Tableau;

#[test]
fn every_stored_battle_is_replayed_and_played_on_from_each_turn() {
    let paths = std::fs::read_dir("tests/samples/v1").unwrap().map(|it| it.unwrap().path());
    let battles: Vec<_> = paths.filter(|it| it.extension() == Some("battle".as_ref())).collect();
    assert!(battles.len() >= 6);
    for path in battles {
        let record = Record::load(&path).unwrap();
        let mut shown = Tableau::muster(record.scenario());
        record.events().for_each(|event| shown.show(event));
        assert_eq!(
            shown.status.clock.round,
            Match::resume(record.clone()).0.battle().status().clock.round
        );
        for mark in &record.checkpoints {
            let events = record.decisions().nth(mark.answers).unwrap();
            let mut game = Match::branch(&record, events, 1);
            assert!(step(&mut game).is_some(), "{}", path.display());
        }
    }
}

#[test]
fn a_stored_battle_keeps_its_captions_at_their_moments_when_it_is_played_on_and_saved() {
    fn told(record: &Record) -> Vec<&What> {
        let before = record.events().take(record.captions()[0].after);
        before.map(|event| &event.what).filter(|what| !what.is_silent()).collect()
    }
    let (mut moved, old) = (0, Record::load("tests/samples/v1/book.battle".as_ref()).unwrap());
    for after in old.decisions().filter(|&after| after > 0).step_by(3) {
        let mut old = Record { captions: Vec::new(), ..old.clone() };
        old.caption(Caption { after, text: "Here".to_owned(), view: None });
        let game = Match::branch(&old, after, 1);
        let saved = Record::read(&game.record().written().unwrap()).unwrap();
        assert!(saved == *game.record());
        // Where the rules now play otherwise, the branch begins before the caption.
        if let Some(caption) = saved.captions().first().filter(|it| it.after != after) {
            assert_eq!(told(&saved), told(&old), "{after} became {}", caption.after);
            moved += 1;
        }
    }
    assert!(moved > 0);
}

#[test]
fn a_battle_stored_in_mid_turn_resumes_at_its_question_with_its_conditions() {
    let resumed = |name| {
        let record = Record::load(format!("tests/samples/v1/{name}.battle").as_ref()).unwrap();
        let (game, notice) = Match::resume(record.clone());
        assert_eq!((notice, game.record().answers()), (None, record.answers()), "{name}");
        game
    };
    let (shooting, combat) = (resumed("mid-shooting"), resumed("mid-combat"));
    assert!(shooting.battle().table().units.iter().any(|unit| unit.conditions.marched));
    assert!(combat.battle().table().units.iter().any(|unit| unit.conditions.has_charged));
    for mut game in [shooting, combat] {
        play_until(&mut game, |game| game.battle().prompt().is_none());
        assert!(Record::read(&game.record().written().unwrap()).unwrap() == *game.record());
    }
}
