//! A battle under test, seen one sub-phase at a time.
//!
//! A battle runs on until it has a question, which on a small table may be turns later. A test
//! sees no further than the end of the sub-phase it is in, until it asks to go on.

use std::collections::VecDeque;

use crate::{
    content::{Purpose, RuleId, Side, SubPhase},
    rules::{Answer, Ask, Battle, Clock, Event, Id, Prompt, Roll, Table, Tableau, Unit, What},
};

/// Asserts that some event so far matches a pattern.
macro_rules! assert_saw {
    ($game:expr, $($pattern:tt)+) => {
        assert!($game.saw(|what| matches!(*what, $($pattern)+)), "{:#?}", $game.story())
    };
}

/// Asserts that no event so far matches a pattern.
macro_rules! assert_never {
    ($game:expr, $($pattern:tt)+) => {
        assert!(!$game.saw(|what| matches!(*what, $($pattern)+)), "{:#?}", $game.story())
    };
}

pub(crate) use {assert_never, assert_saw};

pub struct Game {
    pub battle: Battle,
    /// All that the test has seen.
    pub events: Vec<Event>,
    now: Tableau,
    /// The sub-phase of the last events seen.
    playing: SubPhase,
    /// What has been played but not yet seen: each sub-phase's events, and the table after them.
    ahead: VecDeque<(Vec<Event>, Tableau)>,
}

impl Game {
    pub(super) fn new(battle: Battle, events: Vec<Event>) -> Self {
        let now = battle.checkpoints()[0].1.tableau.clone();
        let (playing, ahead) = (now.status.clock.sub_phase, VecDeque::new());
        let mut game = Self { battle, events: Vec::new(), now, playing, ahead };
        game.take(&events);
        game
    }

    /// Answers the next question, in whichever sub-phase that is.
    #[track_caller]
    pub fn answer(&mut self, answer: Answer) {
        while self.look_on() {}
        match self.battle.answer(answer.clone()) {
            Ok(events) => self.take(&events),
            Err(refusal) => panic!("{answer:?}: {refusal}, at {:?}", self.battle.prompt()),
        }
    }

    /// The rule that forbids an answer to this sub-phase's question.
    #[track_caller]
    pub fn refusal(&self, answer: Answer) -> RuleId {
        self.objection(answer).expect("the answer is allowed")
    }

    /// The same, or nothing if the answer is allowed.
    #[track_caller]
    pub fn objection(&self, answer: Answer) -> Option<RuleId> {
        assert!(self.prompt().is_some(), "the sub-phase is over: {:#?}", self.story());
        self.battle.check(&answer).err().map(|refusal| refusal.rule)
    }

    pub fn allows(&self, answer: Answer) -> bool {
        self.prompt().is_some() && self.battle.check(&answer).is_ok()
    }

    /// Goes on by a sub-phase, or by the usual answer: the first choice, or else `Done`.
    #[track_caller]
    pub fn pass(&mut self) {
        if !self.look_on() {
            let usual = self.battle.candidates().into_iter().next();
            self.answer(usual.expect("the battle is over"));
        }
    }

    /// Passes until this sub-phase has next ended.
    #[track_caller]
    pub fn finish(&mut self, sub_phase: SubPhase) {
        let ended = |game: &Self| game.prompt().is_none() && game.playing == sub_phase;
        while !ended(self) {
            self.pass();
        }
    }

    /// Passes until this side's sub-phase has asked its first question, or ended without one.
    #[track_caller]
    pub fn reach(&mut self, side: Side, sub_phase: SubPhase) {
        while (self.clock().side, self.clock().sub_phase) != (side, sub_phase)
            || self.prompt().is_some()
        {
            self.pass();
        }
        self.look_on();
    }

    /// The open question, unless the sub-phase is over.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.battle.prompt().filter(|_| self.ahead.is_empty())
    }

    /// The answers to choose from, where the question is a choice.
    pub fn options(&self) -> &[Answer] {
        match self.prompt() {
            Some(Prompt { ask: Ask::Choose { options, .. }, .. }) => options,
            _ => &[],
        }
    }

    pub fn table(&self) -> Table<'_> {
        self.now.table(self.battle.scenario())
    }

    /// On the table or not.
    pub fn unit(&self, id: Id) -> &Unit {
        &self.now.units[&id]
    }

    pub fn rolls(&self, purpose: Purpose) -> Vec<&Roll> {
        let rolls = self.events.iter().filter_map(|event| match &event.what {
            What::Roll(roll) => Some(roll),
            _ => None,
        });
        rolls.filter(|roll| roll.purpose == purpose).collect()
    }

    /// The only roll made for a purpose.
    #[track_caller]
    pub fn roll(&self, purpose: Purpose) -> &Roll {
        match self.rolls(purpose)[..] {
            [roll] => roll,
            ref rolls => panic!("{} rolls for {purpose} in {:#?}", rolls.len(), self.story()),
        }
    }

    pub fn saw(&self, wanted: impl Fn(&What) -> bool) -> bool {
        self.events.iter().any(|event| wanted(&event.what))
    }

    /// A line for each event, for the message of a failed test.
    pub fn story(&self) -> Vec<String> {
        let line =
            |event: &Event| format!("{} {:.240}", event.rule, ron::to_string(&event.what).unwrap());
        self.events.iter().map(line).collect()
    }

    fn clock(&self) -> Clock {
        self.now.status.clock
    }

    fn take(&mut self, events: &[Event]) {
        let mut from = 0;
        for (to, checkpoint) in self.battle.checkpoints().iter().filter(|(to, _)| *to > 0) {
            self.ahead.push_back((events[from..*to].to_vec(), checkpoint.tableau.clone()));
            from = *to;
        }
        self.ahead.push_back((events[from..].to_vec(), self.battle.state().tableau));
        self.look_on();
    }

    fn look_on(&mut self) -> bool {
        let Some((events, after)) = self.ahead.pop_front() else { return false };
        self.playing = self.clock().sub_phase;
        self.events.extend(events);
        self.now = after;
        true
    }
}
