//! Bringing a battle of version 1 up to date: its events did not say why they happened.

pub(super) mod guesser;
mod signs;

use std::sync::Arc;

use guesser::Guesser;

use super::Record;
use crate::rules::{Conditions, Deeds, Efforts, Tableau, What};

pub(super) fn from_version_1(record: &mut Record) {
    let mut guesser = Guesser::new(Tableau::muster(&record.scenario));
    let mut checkpoints = std::mem::take(&mut record.checkpoints);
    for answers in 0..=record.answers() {
        let before = guesser.sub_phase().id;
        for event in &mut record.outcome_mut(answers).events {
            forget_memory(&mut event.what);
            event.action = guesser.follow(event);
        }
        for mark in checkpoints.iter_mut().filter(|mark| mark.answers == answers) {
            let began = record.outcome(answers).events[..mark.events].last();
            Arc::make_mut(mark).state.action = began.map_or(before, |event| event.action.id);
        }
    }
    record.checkpoints = checkpoints;
}

/// A mirror image came with its wizard's memory of the turn, which no later event clears.
fn forget_memory(what: &mut What) {
    if let What::Summoned { unit, wizard } = what {
        let Conditions { fleeing, lost_frenzy, used_scroll, .. } = unit.conditions;
        unit.conditions = Conditions { fleeing, lost_frenzy, used_scroll, ..Conditions::default() };
        unit.deeds = Deeds::default();
        wizard.iter_mut().for_each(|wizard| wizard.efforts = Efforts::default());
    }
}
