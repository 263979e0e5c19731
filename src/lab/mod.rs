//! Battles between computer players, checked after every answer.

mod invariants;
#[cfg(test)]
mod tests;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use serde::Serialize;

use crate::{
    computer::{Player, choice_seed},
    content::Scenario,
    rules::{Answer, Battle, Event, What},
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

/// One line of `sim --json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Summary {
    pub seed: u64,
    pub magic: String,
    /// `red` or `blue`; none for a draw.
    pub winner: Option<String>,
    pub rounds: u8,
    /// Rounds of combat fought.
    pub melees: u32,
    /// Spells attempted.
    pub casts: u32,
    pub miscasts: u32,
    /// The final state's fingerprint, as 16 hexadecimal digits.
    pub hash: String,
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
        let mut summary =
            Summary { seed: self.seed, magic: terms.magic.to_string(), ..Summary::default() };
        loop {
            summary.count(&events);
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
        let verdict = battle.status().verdict.as_ref().ok_or("it stopped with no result")?;
        summary.winner = verdict.winner.map(|side| side.to_string().to_lowercase());
        summary.rounds = battle.status().clock.round;
        summary.hash = format!("{:016x}", battle.hash());
        Ok(summary)
    }
}

impl Summary {
    fn count(&mut self, events: &[Event]) {
        for event in events {
            match event.what {
                What::MeleeBegan { .. } => self.melees += 1,
                What::CastDeclared(_) => self.casts += 1,
                What::Miscast { .. } => self.miscasts += 1,
                _ => {}
            }
        }
    }
}
