//! Battles between computer players, checked after every answer.

mod estimate;
mod findings;
mod invariants;
pub mod page;
mod study;
mod summary;
#[cfg(test)]
mod tests;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

pub use findings::Findings;
pub use study::{Line, Plan, Swap, Trial, Variant};
use summary::Scorer;
pub use summary::Summary;

use crate::{
    computer::{Player, choice_seed},
    content::Scenario,
    rules::{Answer, Battle, Event},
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

impl Game {
    /// Red, blue and the daemons.
    pub fn players(&self) -> [Player; 3] {
        [self.red, self.blue, self.neutral]
    }

    pub fn play(&self) -> Result<Played, Fault> {
        self.watch(|_, _, _| ())
    }

    /// Plays the game, showing the watcher the start and then each answer with what followed.
    pub fn watch(
        &self,
        watcher: impl FnMut(&Battle, Option<&Answer>, &[Event]),
    ) -> Result<Played, Fault> {
        let mut answers = Vec::new();
        let outcome = catch_unwind(AssertUnwindSafe(|| self.run(&mut answers, watcher)));
        let outcome = outcome.unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            Err(format!("panic: {}", text.unwrap_or("no message")))
        });
        match outcome {
            Ok(summary) => Ok(Played { summary, answers }),
            Err(cause) => Err(Fault { seed: self.seed, cause, answers }),
        }
    }

    fn run(
        &self,
        answers: &mut Vec<Answer>,
        mut watcher: impl FnMut(&Battle, Option<&Answer>, &[Event]),
    ) -> Result<Summary, String> {
        let (mut battle, mut events) = Battle::start(self.scenario.clone(), self.seed);
        let terms = &self.scenario.terms;
        let most = MOST_ANSWERS * battle.table().units.len() * (usize::from(terms.rounds) + 1);
        let mut scorer = Scorer::default();
        loop {
            scorer.follow(&battle.table(), &events);
            watcher(&battle, answers.last(), &events);
            invariants::check(&battle.table())?;
            let Some(prompt) = battle.prompt() else { break };
            if answers.len() >= most {
                return Err(format!("it does not end, and still asks \"{}\"", prompt.question));
            }
            let player = self.players()[prompt.side as usize];
            let answer = player
                .choose(&battle, choice_seed(self.seed, answers.len()))
                .ok_or_else(|| format!("{player} has no answer to \"{}\"", prompt.question))?;
            answers.push(answer.clone());
            events = battle.answer(answer).map_err(|refusal| format!("refused: {refusal}"))?;
        }
        Ok(scorer.finish(&battle, self.seed).ok_or("it stopped with no result")?)
    }
}
