//! Keeping a large battle's file small. Each checkpoint repeats every unit's profile, and only the
//! first and the last are needed: an undo plays on from whichever comes before it.

use super::Record;

/// What the checkpoints may take before some are left out. A grand battle's take a tenth of it.
const CHECKPOINT_BYTES: usize = 16 << 20;

impl Record {
    /// The same battle, with as many of its checkpoints as are worth storing, evenly spaced.
    pub(super) fn abridged(&self) -> Self {
        let last = self.checkpoints.last().and_then(|mark| ron::to_string(mark).ok());
        let (count, bytes) = (self.checkpoints.len(), last.map_or(0, |text| text.len()));
        let stride = (count * bytes).div_ceil(CHECKPOINT_BYTES).max(1);
        // The last two are the current turn's and the current sub-phase's.
        let is_kept = |nth: usize| nth.is_multiple_of(stride) || nth + 2 >= count;
        let kept = self.checkpoints.iter().enumerate().filter(|&(nth, _)| is_kept(nth));
        Self { checkpoints: kept.map(|(_, mark)| mark.clone()).collect(), ..self.clone() }
    }
}
