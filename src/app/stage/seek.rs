//! Standing at any instant of a battle, for a replay or a film.

use std::sync::Arc;

use super::Stage;
use crate::{
    content::{Scenario, SubPhase},
    rules::{Event, Tableau, What},
};

/// Beyond this many events, it is quicker to set the table out afresh than to play up to them.
const FAR: usize = 200;

impl Stage {
    /// At the start of the player turn that is under way once `over` events are, with the rest of
    /// them waiting. It then moves only by [`Self::seek`], and its log begins with that turn.
    pub fn held(scenario: Arc<Scenario>, all: &[Event], over: usize) -> Self {
        let begins_a_turn = |event: &Event| matches!(event.what, What::Began(clock) if clock.sub_phase == SubPhase::StartOfTurn);
        let (past, waiting) =
            all.split_at(all[..over].iter().rposition(begins_a_turn).unwrap_or(0));
        let mut shown = Tableau::muster(&scenario);
        past.iter().for_each(|event| shown.show(event));
        let (waiting, played) = (waiting.iter().cloned().collect(), past.len() as u64);
        Self { scenario, shown, waiting, played, is_held: true, ..Self::default() }
    }

    /// Stands where `over` of the events that it holds are over, and the next has run so far.
    pub fn seek(&mut self, all: &[Event], over: usize, progress: Option<f32>) {
        let begun = |stage: &Self| all.len() - stage.waiting.len();
        let is_under_way = progress.is_some() && self.beat.is_some() && begun(self) == over + 1;
        if !is_under_way {
            if over.checked_sub(begun(self)).is_none_or(|ahead| ahead > FAR) {
                *self = Self::held(self.scenario.clone(), all, over);
            }
            self.skip_over(over - begun(self));
            if progress.is_some() {
                self.next_beat();
            }
        }
        if let Some((beat, progress)) = self.beat.as_mut().zip(progress) {
            beat.elapsed = beat.seconds * progress;
            if let (What::Roll(_), Some(tray)) = (&beat.event.what, &mut self.tray) {
                tray.seconds = beat.elapsed;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::tests::FINISHED;

    #[test]
    fn seeking_either_way_gives_the_table_that_playing_would() {
        let (scenario, all) = (FINISHED.scenario(), FINISHED.events().cloned().collect::<Vec<_>>());
        let mut stage = Stage::held(scenario.clone(), &all, 0);
        let jumps = (0..40).map(|nth| nth * 397 % all.len());
        for over in jumps.flat_map(|at| [at, at.saturating_sub(1), at]).chain([all.len() - 1]) {
            stage.seek(&all, over, Some(0.5));
            assert_eq!(stage.beat.as_ref().unwrap().event, all[over]);
            stage.advance(60.0);
            stage.seek(&all, over, None);
            let mut played = Tableau::muster(scenario);
            all[..over].iter().for_each(|event| played.show(event));
            assert!(stage.beat.is_none() && stage.shown == played, "after {over} events");
        }
    }
}
