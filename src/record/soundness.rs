//! Whether a file that parses is also safe to watch and to resume.

use super::{Record, verify::place};
use crate::content::{At, Sound, require};

impl Record {
    pub(super) fn check(&self) -> Sound {
        let first = self.checkpoints.first();
        require(first.is_some_and(|mark| mark.answers == 0), "the first checkpoint is missing")?;
        for mark in &self.checkpoints {
            let placed = mark.answers <= self.answers()
                && mark.events <= self.outcome(mark.answers).events.len();
            require(placed, "its checkpoint lies beyond the events").at(place(mark.answers))?;
        }
        let ordered = self.checkpoints.is_sorted_by_key(|mark| (mark.answers, mark.events));
        require(ordered, "the checkpoints are out of order")
    }
}
