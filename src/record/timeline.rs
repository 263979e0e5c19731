//! A battle that keeps its own record, and so can be resumed and undone.

use std::{ops::Range, sync::Arc};

use super::{Caption, Entry, Outcome, Record};
use crate::{
    content::{Scenario, Seats, Side},
    rules::{self, Answer, Ask, Battle, Event, Id, Legal, What},
};

pub struct Match {
    battle: Battle,
    record: Record,
    /// The answers that were given as one order, and so are withdrawn as one. They are not saved.
    batches: Vec<Range<usize>>,
}

/// What an undo costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undo {
    Free,
    /// Dice have been seen: the log records the undo, and the dice to come change.
    TakeBack,
}

impl Match {
    pub fn start(scenario: Arc<Scenario>, seed: u64) -> Self {
        let (battle, events) = Battle::start(scenario.clone(), seed);
        let mut record = Record {
            rules: rules::VERSION,
            seed,
            seats: Seats::default(),
            scenario,
            start: Arc::new(Outcome { hash: battle.hash(), events }),
            captions: Vec::new(),
            answers: Vec::new(),
            checkpoints: Vec::new(),
        };
        record.mark(0, battle.checkpoints());
        Self { battle, record, batches: Vec::new() }
    }

    /// Carries on where the record ends, or else from its last checkpoint, with a sentence that
    /// says so.
    pub fn resume(record: Record) -> (Self, Option<String>) {
        if let Some(resumed) = Self::replay(&record, record.answers()) {
            return (resumed, None);
        }
        let mut resumed = Self::at_checkpoint(&record, record.answers());
        resumed.record.forget_later_captions();
        resumed.repeat_take_backs(&record.answers[resumed.record.answers()..]);
        let clock = record.checkpoints[record.checkpoints.len() - 1].state.tableau.status.clock;
        let place = match clock.turn {
            0 => clock.sub_phase.to_string(),
            _ => format!("{} in {}'s turn of round {}", clock.sub_phase, clock.side, clock.round),
        };
        let notice = format!(
            "The end of this battle no longer plays out as it was saved, so it resumes from the \
             beginning of {place}."
        );
        (resumed, Some(notice))
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Notes who plays red, blue and the daemons.
    pub fn seat(&mut self, seats: Seats) {
        self.record.seats = seats;
    }

    /// As for [`Record::caption`].
    pub fn caption(&mut self, caption: Caption) {
        self.record.caption(caption);
    }

    pub fn answer(&mut self, answer: Answer) -> Legal<Vec<Event>> {
        let side = match answer {
            Answer::Concede(side) => side,
            _ => self.battle.prompt().map(|prompt| prompt.side).unwrap_or_default(),
        };
        let events = self.battle.answer(answer.clone())?;
        let outcome = Outcome { hash: self.battle.hash(), events: events.clone() };
        self.record.answers.push(Arc::new(Entry { side, answer, outcome }));
        self.record.mark(0, self.battle.checkpoints());
        Ok(events)
    }

    /// Nothing if none of these sides has an answer to withdraw.
    pub fn undo_cost(&self, by: impl Fn(Side) -> bool) -> Option<Undo> {
        let withdrawn = &self.record.answers[self.last_answer(by)?..];
        let seen = withdrawn.iter().any(|entry| entry.rolled_dice());
        Some(if seen { Undo::TakeBack } else { Undo::Free })
    }

    /// Withdraws the last answer that one of these sides gave, and all since.
    pub fn undo(&mut self, by: impl Fn(Side) -> bool, fresh_seed: u64) {
        if let Some(kept) = self.last_answer(by) {
            let batches = self.batches.iter().filter(|it| it.end <= kept).cloned().collect();
            *self = Self { batches, ..Self::rewound(&self.record, kept, fresh_seed) };
        }
    }

    /// Makes one order of the answers after so many.
    pub fn bind_since(&mut self, answers: usize) {
        self.batches.push(answers..self.record.answers());
    }

    /// Whether a unit has made a move in this step on which no die depends.
    pub fn may_recall(&self, unit: Id) -> bool {
        self.recallable(unit).is_some()
    }

    /// Withdraws a unit's move and keeps those since, unless one of them could not have been made,
    /// or would have gone otherwise. Returns the move.
    pub fn recall(&mut self, unit: Id) -> Option<Answer> {
        let nth = self.recallable(unit)?;
        let mut game = Self::replay(&self.record, nth)?;
        game.record.forget_later_captions();
        for later in &self.record.answers[nth + 1..] {
            game.answer(later.answer.clone()).ok()?;
            game.record
                .outcome(game.record.answers())
                .told()
                .eq(later.outcome.told())
                .then_some(())?;
        }
        let recalled = self.record.answers[nth].answer.clone();
        game.batches = self.batches.iter().filter(|it| it.end <= nth).cloned().collect();
        *self = game;
        Some(recalled)
    }

    /// Other units' tests on the move do not depend on it, but any spell may.
    fn recallable(&self, unit: Id) -> Option<usize> {
        matches!(self.battle.prompt()?.ask, Ask::Move { .. }).then_some(())?;
        let is_a_move = |(_, entry): &(usize, &Arc<Entry>)| {
            let mut events = entry.outcome.events.iter();
            matches!(entry.answer, Answer::Move { .. })
                && !events.any(|it| matches!(it.what, What::Began(_)))
        };
        let mut moves = self.record.answers.iter().enumerate().rev().take_while(is_a_move);
        let (nth, entry) = moves.find(|(_, entry)| entry.answer.actor() == Some(unit))?;
        (!entry.rolled_dice()).then_some(nth)
    }

    /// A new battle from the last decision within this many of a record's events.
    pub fn branch(record: &Record, events: usize, fresh_seed: u64) -> Self {
        let reached = 0..record.decisions().take_while(|&passed| passed <= events).count();
        let undecided = |&answers: &usize| {
            !record.outcome(answers).events.iter().any(|it| matches!(it.what, What::Ended(_)))
        };
        Self::rewound(record, reached.rev().find(undecided).unwrap_or(0), fresh_seed)
    }

    fn rewound(old: &Record, kept: usize, fresh_seed: u64) -> Self {
        let mut game = Self::replay(old, kept).unwrap_or_else(|| Self::at_checkpoint(old, kept));
        game.record.forget_later_captions();
        let reached = game.record.answers();
        let withdrawn = &old.answers[reached..];
        game.repeat_take_backs(withdrawn);
        // Going further back than was asked must show in the log as well.
        if withdrawn.iter().any(|entry| entry.rolled_dice()) || reached < kept {
            let count = withdrawn.iter().filter(|entry| !entry.is_take_back()).count();
            let answers = count.try_into().unwrap_or(u16::MAX);
            game.take_back(Answer::TakeBack { answers, seed: unused_seed(old, fresh_seed) });
        }
        game
    }

    fn last_answer(&self, by: impl Fn(Side) -> bool) -> Option<usize> {
        let last = self
            .record
            .answers
            .iter()
            .rposition(|entry| by(entry.side) && !entry.is_take_back())?;
        Some(self.batches.iter().find(|it| it.contains(&last)).map_or(last, |it| it.start))
    }

    /// A take-back is never withdrawn: it moves back with the battle, and so do its dice.
    fn repeat_take_backs(&mut self, withdrawn: &[Arc<Entry>]) {
        for entry in withdrawn.iter().filter(|entry| entry.is_take_back()) {
            self.take_back(entry.answer.clone());
        }
    }

    fn take_back(&mut self, answer: Answer) {
        // Refused only if changed rules end the battle at the checkpoint, with no dice to come.
        self.answer(answer).ok();
    }

    /// The battle after this many of the record's answers, if they still play out the same.
    fn replay(old: &Record, answers: usize) -> Option<Self> {
        let mut game = Self::at_checkpoint(old, answers);
        loop {
            let given = game.record.answers();
            let (now, then) = (game.record.outcome(given), old.outcome(given));
            // Other rules remember other things, so only what they told can be compared.
            let agrees =
                if old.rules == rules::VERSION { now == then } else { now.told().eq(then.told()) };
            if !agrees {
                return None;
            }
            if given == answers {
                game.record.move_captions_from(old);
                return Some(game);
            }
            game.answer(old.answers[given].answer.clone()).ok()?;
        }
    }

    /// The battle at the first question after the last checkpoint within this many answers.
    fn at_checkpoint(old: &Record, answers: usize) -> Self {
        let mut record = old.clone();
        record.checkpoints.retain(|mark| mark.answers <= answers);
        let mark = record.checkpoints.pop().expect("a record has a checkpoint before any answer");
        let (battle, events) = Battle::resume(record.scenario.clone(), &mark.state);
        record.answers.truncate(mark.answers);
        let outcome = record.outcome_mut(mark.answers);
        outcome.hash = battle.hash();
        outcome.events.splice(mark.events.., events);
        record.mark(mark.events, battle.checkpoints());
        Self { battle, record, batches: Vec::new() }
    }
}

/// A seed that the battle has had before would bring back dice that the players have seen.
fn unused_seed(record: &Record, mut seed: u64) -> u64 {
    while record.seeds().any(|used| used == seed) {
        seed = seed.wrapping_add(1);
    }
    seed
}
