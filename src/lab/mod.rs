//! Battles between computer players, checked after every answer.

mod estimate;
mod findings;
mod invariants;
pub mod page;
mod pairs;
mod study;
mod summary;
#[cfg(test)]
mod tests;
mod worth;

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

pub use estimate::Estimate;
pub use findings::{Findings, percent};
use invariants::Invariants;
pub use study::{Line, Plan, Swap, Trial, Variant};
use summary::Scorer;
pub use summary::Summary;

use crate::{
    computer::{Caution, Player, choice_seed},
    content::Scenario,
    record::{Match, guarded},
    rules::{Answer, Battle, Event, Legal},
};

/// For each unit and round. Real games take about five; one that takes more than this is stuck.
const MOST_ANSWERS: usize = 100;

#[derive(Clone, Debug)]
pub struct Game {
    pub scenario: Arc<Scenario>,
    pub seed: u64,
    pub red: Player,
    pub blue: Player,
    pub neutral: Player,
    pub caution: Caution,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub summary: Summary,
    pub answers: Vec<Answer>,
}

/// A game that went wrong. Its answers, played from the seed, show how.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the game with seed {seed} went wrong after {} answers: {cause}", answers.len())]
pub struct Fault {
    pub seed: u64,
    pub cause: String,
    pub answers: Vec<Answer>,
}

impl Fault {
    /// The answers up to the one that went wrong, so that the battle can be opened and looked at.
    pub fn before(&self) -> &[Answer] {
        self.answers.split_last().map_or(&[], |(_, before)| before)
    }
}

impl Game {
    /// Blue's player also plays any daemons.
    #[cfg(test)]
    pub fn new(scenario: Arc<Scenario>, seed: u64, red: Player, blue: Player) -> Self {
        Self { scenario, seed, red, blue, neutral: blue, caution: Caution::default() }
    }

    /// The battle that these answers make, ready to be saved.
    pub fn recorded(&self, answers: &[Answer]) -> Legal<Match> {
        let mut played = Match::start(self.scenario.clone(), self.seed);
        played.seat(self.players().into());
        answers.iter().try_for_each(|answer| played.answer(answer.clone()).map(drop))?;
        Ok(played)
    }

    /// Red, blue and the daemons.
    pub fn players(&self) -> [Player; 3] {
        [self.red, self.blue, self.neutral]
    }

    pub fn play(&self) -> Result<Played, Fault> {
        self.follow(Battle::unsaved, &AtomicBool::new(false), |_, _, _| ())
    }

    /// Gives up, with nothing, as soon as the flag is set.
    pub fn play_unless(&self, stopped: &AtomicBool) -> Option<Result<Played, Fault>> {
        let outcome = self.follow(Battle::unsaved, stopped, |_, _, _| ());
        (outcome.is_ok() || !stopped.load(Ordering::Relaxed)).then_some(outcome)
    }

    /// Plays the game, showing the watcher the start and then each answer with what followed.
    #[cfg(test)]
    pub fn watch(
        &self,
        watcher: impl FnMut(&Battle, Option<&Answer>, &[Event]),
    ) -> Result<Played, Fault> {
        self.follow(|battle| battle, &AtomicBool::new(false), watcher)
    }

    fn follow(
        &self,
        prepare: fn(Battle) -> Battle,
        stopped: &AtomicBool,
        watcher: impl FnMut(&Battle, Option<&Answer>, &[Event]),
    ) -> Result<Played, Fault> {
        let mut answers = Vec::new();
        let outcome = guarded(|| {
            let (battle, events) = Battle::start(self.scenario.clone(), self.seed);
            self.run((prepare(battle), events), &mut answers, stopped, watcher)
        });
        let outcome = outcome.unwrap_or_else(|breakdown| Err(format!("panic: {breakdown}")));
        match outcome {
            Ok(summary) => Ok(Played { summary, answers }),
            Err(cause) => Err(Fault { seed: self.seed, cause, answers }),
        }
    }

    fn run(
        &self,
        (mut battle, mut events): (Battle, Vec<Event>),
        answers: &mut Vec<Answer>,
        stopped: &AtomicBool,
        mut watcher: impl FnMut(&Battle, Option<&Answer>, &[Event]),
    ) -> Result<Summary, String> {
        let terms = &self.scenario.terms;
        let most = MOST_ANSWERS * battle.table().units.len() * (usize::from(terms.rounds) + 1);
        let (mut scorer, mut invariants) = (Scorer::default(), Invariants::of(&self.scenario));
        loop {
            scorer.follow(&battle.table(), &events);
            watcher(&battle, answers.last(), &events);
            invariants.follow(&battle, answers.last(), &events).map_err(|flaw| {
                match answers.last() {
                    Some(last) => format!("{flaw}, after {last:?}"),
                    None => flaw,
                }
            })?;
            let Some(prompt) = battle.prompt() else { break };
            if stopped.load(Ordering::Relaxed) {
                return Err("it was stopped".to_owned());
            }
            if answers.len() >= most {
                return Err(format!("it does not end, and still asks \"{}\"", prompt.question));
            }
            let player = self.players()[prompt.side as usize];
            let answer = player
                .choose_with(self.caution, &battle, choice_seed(self.seed, answers.len()))
                .ok_or_else(|| format!("{player} has no answer to \"{}\"", prompt.question))?;
            answers.push(answer.clone());
            events = battle.answer(answer).map_err(|refusal| format!("refused: {refusal}"))?;
        }
        Ok(scorer.finish(&battle, self.seed).ok_or("it stopped with no result")?)
    }
}
