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
