//! Saving, loading, and files that are not as they were saved.

use std::{
    fs,
    io::{self, Write},
    time::{Duration, Instant},
};

use super::*;
use crate::content::{Kind, Player};

fn complaint(text: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.battle");
    fs::write(&path, text).unwrap();
    let complaint = Record::load(&path).map(drop).unwrap_err().to_string();
    assert!(complaint.starts_with(path.to_str().unwrap()), "{complaint}");
    complaint
}

#[test]
fn a_saved_battle_loads_the_same_with_ordinary_permissions() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), in_turn(1, 2));
    let (path, ordinary) = (folder.path().join("new/one.battle"), folder.path().join("ordinary"));
    game.seat([Player::Quick, Player::Human, Player::Random].into());
    game.record().save(&path).unwrap();
    assert!(Record::load(&path).unwrap() == *game.record());
    fs::write(&ordinary, "").unwrap();
    assert_eq!(path.metadata().unwrap().permissions(), ordinary.metadata().unwrap().permissions());
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one.battle");
    fs::write(&path, "old").unwrap();
    let fill = |file: &mut fs::File| {
        file.write_all(b"half of the n").and(Err(io::ErrorKind::StorageFull.into()))
    };
    assert_eq!(replace_file(&path, fill).unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_newer_file_is_called_newer_whatever_else_it_holds() {
    let complaint = complaint("(version: 3, weather: Rain)");
    assert!(complaint.contains("version 3 needs a newer Eightwinds"), "{complaint}");
}

#[test]
fn a_file_cut_short_anywhere_is_refused_with_its_line() {
    let text = in_turn(2, 1).record().written().unwrap();
    for cut in (1..text.len() - 2).step_by(text.len() / 97) {
        let complaint = complaint(&text.as_bytes()[..cut]);
        assert!(
            complaint.contains(", line ") && complaint.contains("the file ends"),
            "{complaint}"
        );
    }
}

#[test]
fn what_is_not_a_battle_is_refused() {
    assert!(complaint("").ends_with("the file is empty"));
    assert!(complaint(b"(\n\xff\xfe").contains("line 2: not UTF-8"));
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(257 << 20).unwrap();
    let complaint = Record::load(huge.path()).map(drop).unwrap_err().to_string();
    assert!(complaint.ends_with("larger than the limit of 256 MiB"), "{complaint}");
}

#[test]
fn an_unknown_seat_or_action_is_refused_by_name() {
    let text = in_turn(3, 1).record().written().unwrap();
    let seat = complaint(text.replacen("\"human\"", "\"qiuck\"", 1));
    assert!(
        seat.contains("a seat is one of human, random, quick, strong, both, not \"qiuck\""),
        "{seat}"
    );
    let action = complaint(text.replacen(", action: 1)", ", action: 999)", 1));
    assert!(action.contains("there is no action 999"), "{action}");
}

#[test]
fn impossible_contents_are_refused_with_their_place() {
    let game = in_turn(3, 2);
    let spoil = |change: &dyn Fn(&mut Record), expected: &str| {
        let mut record = game.record().clone();
        change(&mut record);
        let complaint = complaint(record.written().unwrap());
        assert!(complaint.contains(expected), "{complaint}");
    };
    fn second(record: &mut Record) -> &mut Mark {
        Arc::make_mut(&mut record.checkpoints[1])
    }
    spoil(&|it| it.checkpoints.clear(), "the first checkpoint is missing");
    spoil(&|it| it.answers.truncate(2), "checkpoint 2: `answers` must be from 0 to 2");
    spoil(&|it| second(it).events = 9999, "checkpoint 2: `events` must be");
    spoil(&|it| second(it).state.tableau.status.clock.turn = u16::MAX, "the turn must be");
    spoil(
        &|it| second(it).state.tableau.units = Default::default(),
        "its units are not the scenario's",
    );
    spoil(
        &|it| second(it).state.tableau.units.values_mut().next().unwrap().formation.models = 999,
        "checkpoint 2, Levy Spears: the models must be",
    );
    spoil(&|it| Arc::make_mut(&mut it.scenario).terms.table.0 = f64::NAN, "scenario, terms: ");
    spoil(
        &|it| {
            for event in &mut it.outcome_mut(0).events {
                if let What::Roll(roll) = &mut event.what {
                    roll.dice[0] = 7;
                }
            }
        },
        "a face must be from 1 to 6, not 7",
    );
}

#[test]
fn whatever_loads_with_a_number_changed_can_be_resumed_and_played() {
    let text = in_turn(4, 2).record().written().unwrap();
    let last_checkpoint = text.trim_end().rfind("\n  (").unwrap();
    let starts_number = |&at: &usize| {
        text.as_bytes()[at].is_ascii_digit() && matches!(text.as_bytes()[at - 1], b' ' | b'(')
    };
    let numbers = (last_checkpoint..text.len()).filter(starts_number).step_by(7);
    let (mut played, mut refused) = (0, 0);
    for (at, number) in numbers.zip(["0", "255", "65535"].into_iter().cycle()) {
        let rest = text[at..].trim_start_matches(|it: char| it.is_ascii_digit());
        let Ok(record) = Record::read(&[&text[..at], number, rest].concat()) else {
            refused += 1;
            continue;
        };
        let mut game = Match::resume(record).0;
        played += (0..5).map_while(|_| step(&mut game)).count();
    }
    assert!(played > 0 && refused > 0, "{played} answers played, {refused} files refused");
}

#[test]
fn the_autosaver_has_written_the_newest_record_once_it_is_dropped() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), start(5));
    let path = folder.path().join("home/autosave.battle");
    let autosaver = Autosaver::new(path.clone());
    for _ in 0..20 {
        step(&mut game);
        autosaver.save(game.record().clone());
    }
    drop(autosaver);
    assert!(Record::load(&path).unwrap() == *game.record());
}

#[test]
fn two_battles_that_share_an_autosave_are_both_kept() {
    let (folder, mut games) = (tempfile::tempdir().unwrap(), [start(5), start(6)]);
    let path = folder.path().join("autosave.battle");
    for nth in [0, 0, 1, 0, 1] {
        step(&mut games[nth]);
        Autosaver::new(path.clone()).save(games[nth].record().clone());
    }
    let earlier = folder.path().join("battles/first-battle-seed-5.battle");
    assert!(Record::load(&earlier).unwrap() == *games[0].record());
    assert!(Record::load(&path).unwrap() == *games[1].record());
}

#[test]
fn going_back_to_an_earlier_point_or_starting_again_keeps_what_was_played() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), start(5));
    let save =
        |record: &Record| Autosaver::new(folder.path().join("auto.battle")).save(record.clone());
    let kept = |name| {
        Record::load(&folder.path().join(format!("battles/first-battle-seed-{name}.battle")))
    };
    step(&mut game);
    let early = game.record().clone();
    save(&early);
    step(&mut game);
    save(game.record());
    assert!(kept("5").is_err(), "going on with a battle leaves no copy");
    save(&early);
    assert!(kept("5").unwrap() == *game.record());
    save(start(5).record());
    assert!(kept("5").unwrap() == *game.record() && kept("5-2").unwrap() == early);
}

#[test]
fn a_battle_that_would_not_load_does_not_replace_one_that_does() {
    let (folder, mut record) = (tempfile::tempdir().unwrap(), start(5).record().clone());
    let path = folder.path().join("it.battle");
    record.save(&path).unwrap();
    record.checkpoints.clear();
    assert!(record.save(&path).unwrap_err().to_string().contains("cannot be saved"));
    assert!(Record::load(&path).is_ok());
}

#[test]
fn an_autosave_that_cannot_be_read_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("autosave.battle");
    for (text, name) in [("(version: 3)", "unread.battle"), ("(vers", "unread-2.battle")] {
        fs::write(&path, text).unwrap();
        Autosaver::new(path.clone()).save(start(5).record().clone());
        assert_eq!(fs::read_to_string(folder.path().join("battles").join(name)).unwrap(), text);
        assert!(Record::load(&path).is_ok());
    }
}

#[test]
fn a_book_beside_the_players_armies_is_not_taken_for_one() {
    let home = tempfile::tempdir().unwrap();
    let folder = own_folder(Kind::Army, home.path());
    fs::create_dir(&folder).unwrap();
    for name in ["fenfolk.ron", "wardens.ron"] {
        fs::copy(format!("tests/samples/v1/{name}"), folder.join(name)).unwrap();
    }
    let found = own_files(Kind::Army, home.path());
    assert!(matches!(&found[..], [army] if army.ends_with("wardens.ron")), "{found:?}");
}

#[test]
fn the_autosaver_reports_a_failure_until_a_write_succeeds() {
    let (folder, game) = (tempfile::tempdir().unwrap(), start(6));
    let obstacle = folder.path().join("home");
    fs::write(&obstacle, "a file where the folder should be").unwrap();
    let autosaver = Autosaver::new(obstacle.join("autosave.battle"));
    let save_until = |failing| {
        autosaver.save(game.record().clone());
        let deadline = Instant::now() + Duration::from_secs(60);
        while autosaver.failure().is_some() != failing {
            assert!(Instant::now() < deadline);
            std::thread::sleep(Duration::from_millis(5));
        }
    };
    save_until(true);
    assert!(autosaver.failure().unwrap().to_string().contains("autosave.battle: cannot be saved"));
    fs::remove_file(&obstacle).unwrap();
    save_until(false);
}
