//! Answers that were ordered together, and wait for their questions.

use crate::{
    record::Match,
    rules::{Answer, Ask, Battle, Clock, Event, Legal},
};

#[derive(Default)]
pub(super) struct Plans {
    answers: Vec<Answer>,
    /// The step that they were made for.
    clock: Option<Clock>,
}

impl Plans {
    pub fn add(&mut self, battle: &Battle, answers: &[Answer]) {
        self.answers.extend_from_slice(answers);
        self.clock = Some(battle.status().clock);
    }

    /// The first that would be allowed now.
    pub fn next(&self, battle: &Battle) -> Option<usize> {
        let is_current = self.clock == Some(battle.status().clock);
        self.answers.iter().position(|answer| is_current && battle.check(answer).is_ok())
    }

    /// Gives all that can be given without a break, as one order.
    pub fn carry_out(&mut self, played: &mut Match) -> Legal<Vec<Event>> {
        let (before, mut events) = (played.record().answers(), Vec::new());
        while let Some(nth) = self.next(played.battle()) {
            events.extend(played.answer(self.answers.remove(nth))?);
        }
        played.bind_since(before);
        Ok(events)
    }

    /// Forgets those whose chance has come and gone, and leaves their units to the player.
    pub fn prune(&mut self, battle: &Battle) {
        let ask = battle.prompt().map(|prompt| &prompt.ask);
        if self.clock != Some(battle.status().clock) {
            self.answers.clear();
        } else if let Some(ask) = ask.filter(|_| self.next(battle).is_none()) {
            let waits = |answer: &Answer| match ask {
                Ask::Deploy { units, .. } => !answer.actor().is_some_and(|it| units.contains(&it)),
                // Some other question has come between.
                _ => ask.units().is_empty(),
            };
            self.answers.retain(waits);
        }
    }
}
