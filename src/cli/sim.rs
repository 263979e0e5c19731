//! `sim`: batches of games between computer players.

use std::{fs, path::Path, sync::Arc};

use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;

use super::{
    args::{Sim, misuse},
    output::{Failure, Outcome, say, status},
};
use crate::{
    content::{self, Scenario},
    lab::{Game, Summary},
    record::Match,
    rules::Answer,
};

/// Games are played a batch at a time, so that results come in order and as they are ready.
const BATCH_PER_JOB: usize = 16;

/// How many games ended in each way.
#[derive(Default)]
struct Totals {
    red: u64,
    blue: u64,
    drawn: u64,
    failed: u64,
}

pub fn run(options: &Sim) -> Outcome {
    let Some(last_seed) = options.seed.checked_add(u64::from(options.games) - 1) else {
        misuse("sim", "--seed is too large to give every game a seed of its own");
    };
    let scenarios = scenarios(options)?;
    if let Some(folder) = &options.save {
        fs::create_dir_all(folder).map_err(|error| {
            Failure::new(format!("{}: cannot be used as a folder: {error}", folder.display()))
        })?;
    }
    let jobs = options.jobs.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    let progress = ProgressBar::new(u64::from(options.games) * scenarios.len() as u64)
        .with_finish(ProgressFinish::AndClear);
    let (red, blue, neutral, mut totals) =
        (options.red, options.blue, options.neutral, Totals::default());
    let mut games = (options.seed..=last_seed).flat_map(|seed| {
        scenarios.iter().map(move |scenario| Game {
            scenario: scenario.clone(),
            seed,
            red,
            blue,
            neutral,
        })
    });
    loop {
        let batch: Vec<_> =
            games.by_ref().take(BATCH_PER_JOB * pool.current_num_threads()).collect();
        if batch.is_empty() {
            break;
        }
        let outcomes = batch.par_iter().with_max_len(1).map(|it| play(it, options.save.as_deref()));
        let outcomes: Vec<_> = pool.install(|| outcomes.inspect(|_| progress.inc(1)).collect());
        if !progress.suspend(|| print(outcomes, options.json, &mut totals))? {
            break;
        }
    }
    drop(progress);
    let Totals { red, blue, drawn, failed } = totals;
    if !options.json && red + blue + drawn + failed > 1 {
        let failures = if failed > 0 { format!(", {failed} failed") } else { String::new() };
        say(format!("red won {red}, blue won {blue}, {drawn} drawn{failures}"))?;
    }
    Ok(status(failed == 0))
}

/// The scenario under each system of magic that was asked for.
fn scenarios(options: &Sim) -> Outcome<Vec<Arc<Scenario>>> {
    let mut scenario = content::load_scenario(&options.scenario)?;
    scenario.terms.era = options.era.unwrap_or(scenario.terms.era);
    let own = options.magic.is_empty().then_some(scenario.terms.magic);
    let mut scenarios = Vec::<Arc<Scenario>>::new();
    for magic in options.magic.iter().copied().chain(own) {
        if scenarios.iter().all(|earlier| earlier.terms.magic != magic) {
            scenario.terms.magic = magic;
            scenarios.push(Arc::new(scenario.clone()));
        }
    }
    Ok(scenarios)
}

/// The outer failure is a save that failed, which ends the run; the inner is the game's own.
fn play(game: &Game, folder: Option<&Path>) -> Outcome<Outcome<Summary>> {
    let outcome = game.play();
    let answers = match &outcome {
        Ok(played) => Some(&played.answers[..]),
        // Saved just before it went wrong, so that it can be opened and looked at.
        Err(fault) => fault.answers.split_last().map(|(_, before)| before),
    };
    if let Some((folder, answers)) = folder.zip(answers) {
        save(game, answers, folder)?;
    }
    Ok(outcome.map(|played| played.summary).map_err(Failure::from))
}

fn save(game: &Game, answers: &[Answer], folder: &Path) -> Outcome<()> {
    let mut replay = Match::start(game.scenario.clone(), game.seed);
    replay.seat(game.players().map(|player| player.to_string()));
    for answer in answers {
        replay.answer(answer.clone())?;
    }
    let name = format!("{}-{}.battle", game.scenario.terms.magic, game.seed);
    Ok(replay.record().save(&folder.join(name))?)
}

/// Returns whether anyone is still reading.
fn print(games: Vec<Outcome<Outcome<Summary>>>, json: bool, totals: &mut Totals) -> Outcome<bool> {
    for game in games {
        let summary = match game? {
            Ok(summary) => summary,
            Err(failure) => {
                failure.show();
                totals.failed += 1;
                continue;
            }
        };
        match summary.winner.as_deref() {
            Some("red") => totals.red += 1,
            Some(_) => totals.blue += 1,
            None => totals.drawn += 1,
        }
        if !say(if json { serde_json::to_string(&summary)? } else { describe(&summary) })? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn describe(summary: &Summary) -> String {
    let Summary { seed, magic, winner, rounds, melees, casts, miscasts, hash } = summary;
    let result = winner.as_ref().map_or("a draw".to_owned(), |side| format!("{side} wins"));
    format!(
        "seed {seed} ({magic}): {result}; rounds {rounds}, melees {melees}, casts {casts}, \
         miscasts {miscasts}, hash {hash}"
    )
}
