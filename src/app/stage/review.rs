//! Showing a past turn again, in the middle of a battle.

use super::Stage;
use crate::{
    content::{Side, SubPhase},
    record::Record,
    rules::{Event, What},
};

impl Stage {
    /// Plays the latest turn that was not this side's, and then jumps back to the present.
    pub fn reviewing(record: &Record, side: Side) -> Option<Self> {
        let events: Vec<_> = record.events().collect();
        let opener = |event: &Event| match event.what {
            What::Began(clock) if clock.sub_phase == SubPhase::StartOfTurn => Some(clock.side),
            _ => None,
        };
        let start = events.iter().rposition(|it| opener(it).is_some_and(|whose| whose != side))?;
        let (past, rest) = events.split_at(start);
        let length = rest.iter().position(|it| opener(it) == Some(side)).unwrap_or(rest.len());
        let mut stage = Self::after(record.scenario().clone(), past.iter().copied());
        stage.cue(rest.iter().copied().cloned());
        Some(Self { reviewing: Some(rest.len() - length), ..stage })
    }

    pub fn is_reviewing(&self) -> bool {
        self.reviewing.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::tests::FINISHED;

    #[test]
    fn a_review_plays_one_turn_of_the_other_side_and_ends_in_the_present() {
        let present = Stage::after(FINISHED.scenario().clone(), FINISHED.events());
        let side = present.shown.status.clock.side;
        let (mut stage, mut turns) = (Stage::reviewing(&FINISHED, side).unwrap(), Vec::new());
        stage.next_beat();
        while stage.is_reviewing() {
            stage.end_beat();
            turns.push((stage.shown.status.clock.turn, stage.shown.status.clock.side));
            stage.next_beat();
        }
        turns.dedup();
        assert!(matches!(turns[..], [(_, whose)] if whose != side), "{turns:?}");
        assert!(stage.is_idle() && stage.shown == present.shown);
    }
}
