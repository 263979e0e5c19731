//! Playing a recorded battle again from its seed, and comparing.

use std::cmp::Ordering;

use super::{Match, Outcome, Record};
use crate::rules::{self, Event};

/// What can be said of a battle that has no fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It plays out just as it was recorded.
    Confirmed,
    /// It began under that version of the rules, and so cannot be played again from its seed.
    EarlierRules(u32),
    LaterRules(u32),
}

/// The first place at which a battle no longer plays out as recorded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}: {cause}", place(*.answers))]
pub struct Divergence {
    answers: usize,
    cause: String,
}

pub(super) fn place(answers: usize) -> String {
    if answers == 0 { "before the first answer".to_owned() } else { format!("answer {answers}") }
}

impl Record {
    pub fn verify(&self) -> Result<Verdict, Divergence> {
        match self.rules.cmp(&rules::VERSION) {
            Ordering::Less => Ok(Verdict::EarlierRules(self.rules)),
            Ordering::Equal => self.play_again().map(|()| Verdict::Confirmed),
            Ordering::Greater => Ok(Verdict::LaterRules(self.rules)),
        }
    }

    fn play_again(&self) -> Result<(), Divergence> {
        let mut game = Match::start(self.scenario.clone(), self.seed);
        for answers in 0..=self.answers() {
            let fail = |cause| Divergence { answers, cause };
            if let Some(last) = answers.checked_sub(1) {
                let entry = &self.answers[last];
                game.answer(entry.answer.clone())
                    .map_err(|refusal| fail(format!("the rules refuse it: {refusal}")))?;
                let side = game.record().answers[last].side;
                if side != entry.side {
                    return Err(fail(format!("it is {side}'s answer, not {}'s", entry.side)));
                }
            }
            compare(self.outcome(answers), game.record().outcome(answers)).map_err(fail)?;
        }
        let played = &game.record().checkpoints;
        match self.checkpoints.iter().find(|mark| !played.contains(mark)) {
            Some(mark) => {
                let cause = "the checkpoint there is not the state that the rules reach".to_owned();
                Err(Divergence { answers: mark.answers, cause })
            }
            None => Ok(()),
        }
    }
}

fn written(Event { rule, what, action }: &Event) -> String {
    let what = ron::to_string(what).unwrap_or_default();
    format!("{what} under {rule}, in action {} ({:?})", action.id.0, action.kind)
}

fn compare(recorded: &Outcome, played: &Outcome) -> Result<(), String> {
    let count = recorded.events.len().max(played.events.len());
    if let Some(nth) = (0..count).find(|&nth| recorded.events.get(nth) != played.events.get(nth)) {
        let [recorded, played] = [recorded, played]
            .map(|outcome| outcome.events.get(nth).map_or("nothing".to_owned(), written));
        return Err(format!("the file has {recorded} where the rules give {played}"));
    }
    if recorded.hash != played.hash {
        return Err("the events agree, but the state's hash does not".to_owned());
    }
    Ok(())
}
