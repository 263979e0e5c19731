//! The battle file: a scenario, a seed, every answer with what came of it, and checkpoints.
//!
//! Watching and reporting read the events and resuming reads a checkpoint, so a change to the
//! rules never strands an old battle. Only [`Record::verify`] plays one again from the start.

mod abridge;
mod audit;
mod autosave;
mod backup;
mod breakdown;
mod caption;
mod disk;
mod migration;
mod stored;
#[cfg(test)]
mod tests;
mod timeline;
mod verify;

use std::sync::Arc;

pub use audit::Audit;
pub use autosave::Autosaver;
pub use backup::back_up;
pub use breakdown::{Breakdown, guarded};
pub use caption::{Caption, Vantage};
pub use disk::{
    RecordError, autosave_path, home, own_files, own_folder, pack_folders, packs_folder,
    replace_file, save_content,
};
#[cfg(test)]
pub use migration::guesser::Guesser;
use serde::{Deserialize, Serialize};
pub use timeline::{Match, Undo};
pub use verify::Verdict;

use crate::{
    content::{RuleId, Scenario, Seats, Side},
    rules::{Answer, Checkpoint, Event, What},
};

const VERSION: u32 = 2;

/// A battle file in memory. Copies share its contents, so one can be taken after every answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The version of the rules under which it began.
    rules: u32,
    seed: u64,
    pub seats: Seats,
    scenario: Arc<Scenario>,
    captions: Vec<Caption>,
    /// What happened before the first question.
    start: Arc<Outcome>,
    answers: Vec<Arc<Entry>>,
    /// The start of set-up, of each player turn and of the current sub-phase. Never empty.
    checkpoints: Vec<Arc<Mark>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    /// Who was asked, or who conceded.
    side: Side,
    answer: Answer,
    outcome: Outcome,
}

/// All that happened up to the next question, and the state's hash there.
#[derive(Clone, Debug, Default, PartialEq)]
struct Outcome {
    hash: u64,
    events: Vec<Event>,
}

/// A checkpoint and its place in the battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Mark {
    /// How many answers had been given.
    answers: usize,
    /// How many events the last of them had caused so far.
    events: usize,
    state: Checkpoint,
}

impl Record {
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The first seed, and that of each take-back.
    fn seeds(&self) -> impl Iterator<Item = u64> {
        let later = self.answers.iter().filter_map(|entry| match entry.answer {
            Answer::TakeBack { seed, .. } => Some(seed),
            _ => None,
        });
        [self.seed].into_iter().chain(later)
    }

    /// Whether it holds all that an earlier record does.
    fn continues(&self, earlier: &Self) -> bool {
        (self.seed, &self.scenario) == (earlier.seed, &earlier.scenario)
            && self.answers.starts_with(&earlier.answers)
            && earlier.captions.iter().all(|caption| self.captions.contains(caption))
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        let answered = self.answers.iter().flat_map(|entry| &entry.outcome.events);
        self.start.events.iter().chain(answered)
    }

    /// How many answers have been given.
    pub fn answers(&self) -> usize {
        self.answers.len()
    }

    /// How many events had happened at each question, and at the end.
    pub fn decisions(&self) -> impl Iterator<Item = usize> {
        (0..=self.answers()).scan(0, |passed, answers| {
            *passed += self.outcome(answers).events.len();
            Some(*passed)
        })
    }

    /// What led up to the question after this many answers.
    fn outcome(&self, answers: usize) -> &Outcome {
        answers.checked_sub(1).map_or(&self.start, |last| &self.answers[last].outcome)
    }

    fn outcome_mut(&mut self, answers: usize) -> &mut Outcome {
        match answers.checked_sub(1) {
            Some(last) => &mut Arc::make_mut(&mut self.answers[last]).outcome,
            None => Arc::make_mut(&mut self.start),
        }
    }

    /// Notes sub-phases begun by the last answer, their places counted from its `offset`th event.
    fn mark(&mut self, offset: usize, begun: &[(usize, Checkpoint)]) {
        for (events, state) in begun {
            if let [.., earlier, last] = &self.checkpoints[..]
                && earlier.turn() == last.turn()
            {
                self.checkpoints.pop();
            }
            let (answers, events, state) = (self.answers(), offset + events, state.clone());
            self.checkpoints.push(Arc::new(Mark { answers, events, state }));
        }
    }
}

impl Entry {
    fn rolled_dice(&self) -> bool {
        self.outcome.events.iter().any(|event| matches!(event.what, What::Roll(_)))
    }

    fn is_take_back(&self) -> bool {
        matches!(self.answer, Answer::TakeBack { .. })
    }
}

impl Outcome {
    /// Its events as any version of the rules gives them: without their actions, or silent ones.
    fn told(&self) -> impl Iterator<Item = (&RuleId, &What)> {
        let events = self.events.iter().filter(|event| !event.what.is_silent());
        events.map(|event| (&event.rule, &event.what))
    }
}

impl Mark {
    fn turn(&self) -> u16 {
        self.state.tableau.status.clock.turn
    }
}
