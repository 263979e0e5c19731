//! Whole games between computer players.

mod actions;
mod awkward;
mod distances;
mod homebrew;
mod meddling;
mod miscasts;
mod pinned;
mod saving;
mod scenarios;
mod spells;
mod systems;

use std::{ops::Range, time::Instant};

use super::*;
use crate::{
    content::load_scenario,
    record::Record,
    rules::{Snapshot, Tableau},
};

fn games(seeds: Range<u64>, red: Player, blue: Player) -> impl Iterator<Item = Game> {
    let scenario = Arc::new(load_scenario("first-battle").unwrap());
    seeds.map(move |seed| Game::new(scenario.clone(), seed, red, blue))
}

fn random_games(seeds: Range<u64>) -> impl Iterator<Item = Game> {
    games(seeds, Player::Random, Player::Random)
}

#[track_caller]
fn finished(outcome: Result<Played, Fault>) -> Played {
    outcome.unwrap_or_else(|fault| panic!("{fault}; the last was {:?}", fault.answers.last()))
}

/// The battle as it opens once it has been saved. It must hold the same, and resume where it was.
fn reopened(game: &Match) -> Result<Record, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("it.battle");
    let saved = game.record().save(&path).and_then(|()| Record::load(&path));
    let record = saved.map_err(|error| error.to_string())?;
    if record.scenario() != game.record().scenario() || !record.events().eq(game.record().events())
    {
        return Err("it opens as another battle".to_owned());
    }
    match Match::resume(record.clone()) {
        (_, Some(notice)) => Err(notice),
        (resumed, None) if resumed.battle().snapshot() == game.battle().snapshot() => Ok(record),
        _ => Err("it resumes in another state".to_owned()),
    }
}

#[test]
fn random_players_finish_their_games() {
    let summaries: Vec<_> = random_games(0..20).map(|game| finished(game.play()).summary).collect();
    assert!(summaries.iter().filter(|summary| summary.melees > 0).count() >= 16);
    assert!(summaries.iter().all(|summary| summary.casts > 0 && summary.hash.len() == 16));
}

#[test]
fn the_same_seed_gives_the_same_game_and_another_seed_another() {
    let play = |seed| finished(random_games(seed..seed + 1).next().unwrap().play());
    assert_eq!(play(7), play(7));
    assert_ne!(play(7).summary.hash, play(8).summary.hash);
}

#[test]
fn a_person_cannot_be_simulated() {
    let fault = games(0..1, Player::Human, Player::Random).next().unwrap().play().unwrap_err();
    assert!(fault.cause.starts_with("human has no answer"), "{fault}");
}

#[test]
fn a_panic_becomes_a_fault_that_keeps_the_answers() {
    let game = random_games(0..1).next().unwrap();
    let fault = game.watch(|_, answer, _| assert!(answer.is_none(), "boom")).unwrap_err();
    assert_eq!((fault.cause.as_str(), fault.answers.len()), ("panic: boom", 1));
}

#[test]
fn restoring_into_a_fresh_battle_at_every_prompt_changes_nothing() {
    for game in random_games(20..22) {
        let mut saved = String::new();
        finished(game.watch(|battle, answer, events| {
            if let Some(answer) = answer {
                let (mut fresh, _) = Battle::start(game.scenario.clone(), 0);
                fresh.restore(&ron::from_str::<Snapshot>(&saved).unwrap());
                assert_eq!(fresh.answer(answer.clone()).unwrap(), events);
                assert_eq!(fresh.snapshot(), battle.snapshot());
            }
            saved = ron::to_string(&battle.snapshot()).unwrap();
        }));
    }
}

/// A viewer's pieces are the battle's.
#[track_caller]
fn assert_shown(shown: &Tableau, battle: &Battle) {
    assert_eq!(*shown, battle.tableau());
}

#[test]
fn events_alone_rebuild_the_table() {
    for game in random_games(30..36) {
        let mut shown = Tableau::muster(&game.scenario);
        finished(game.watch(|battle, _, events| {
            events.iter().for_each(|event| shown.show(event));
            assert_shown(&shown, battle);
        }));
    }
}

#[test]
fn there_are_always_candidates_and_each_can_be_played() {
    for game in random_games(40..42) {
        let (mut copy, _) = Battle::start(game.scenario.clone(), 0);
        finished(game.watch(|battle, _, _| {
            let (candidates, snapshot) = (battle.candidates(), battle.snapshot());
            assert_eq!(candidates.is_empty(), battle.prompt().is_none());
            for candidate in candidates {
                copy.restore(&snapshot);
                assert_eq!(copy.answer(candidate.clone()).err(), None, "{candidate:?}");
                assert_eq!(invariants::check(&copy.table()), Ok(()), "{candidate:?}");
            }
        }));
    }
}

#[test]
fn resuming_from_any_checkpoint_replays_the_same_events() {
    for game in random_games(50..52) {
        let mut resumed: Vec<Battle> = Vec::new();
        finished(game.watch(|battle, answer, events| {
            for earlier in &mut resumed {
                assert_eq!(earlier.answer(answer.unwrap().clone()).unwrap(), events);
            }
            for (before, checkpoint) in battle.checkpoints() {
                let stored = ron::from_str(&ron::to_string(checkpoint).unwrap()).unwrap();
                let (again, replayed) = Battle::resume(game.scenario.clone(), &stored);
                assert_eq!(replayed, events[*before..]);
                assert_eq!(again.snapshot(), battle.snapshot());
                resumed = vec![again];
            }
        }));
    }
}

/// The seeds of a bulk test: `SOAK=1000..3000` plays others.
fn soak_seeds() -> Range<u64> {
    seeds("SOAK", 0..200)
}

fn seeds(variable: &str, usual: Range<u64>) -> Range<u64> {
    std::env::var(variable).map_or(usual, |range| {
        let (from, to) = range.split_once("..").unwrap();
        from.parse().unwrap()..to.parse().unwrap()
    })
}

/// Red's wins, blue's wins and the games that had a melee.
fn duel(seeds: Range<u64>, red: Player, blue: Player) -> [usize; 3] {
    let (started, count) = (Instant::now(), seeds.clone().count() as u32);
    let all: Vec<_> = games(seeds, red, blue).map(|game| finished(game.play()).summary).collect();
    let wins = |side| all.iter().filter(|it| it.winner.as_deref() == Some(side)).count();
    let score = [wins("red"), wins("blue"), all.iter().filter(|it| it.melees > 0).count()];
    let melees = all.iter().map(|it| it.melees).sum::<u32>();
    let casts = all.iter().map(|it| it.casts).sum::<u32>();
    let each = started.elapsed() / count;
    println!("{red} v {blue}: {score:?} of {count}; {melees} melees, {casts} casts; {each:?} each");
    score
}

fn quick_beats_random_and_fights_itself(games: u64) {
    let [as_red, ..] = duel(0..games, Player::Quick, Player::Random);
    let [_, as_blue, _] = duel(0..games, Player::Random, Player::Quick);
    let [.., fought] = duel(0..games, Player::Quick, Player::Quick);
    let games = games as usize;
    assert!((as_red + as_blue) * 10 >= 2 * games * 7, "{as_red} and {as_blue} wins of {games}");
    assert!(fought * 5 >= games * 4, "{fought} of {games} had a melee");
}

#[test]
fn quick_is_the_better_player() {
    quick_beats_random_and_fights_itself(10);
}

#[test]
#[ignore = "plays 300 games"]
fn quick_is_the_better_player_over_many_games() {
    quick_beats_random_and_fights_itself(100);
}
