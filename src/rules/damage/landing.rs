//! Unsaved wounds land one at a time, each with its own Regeneration (SR-REGEN, SR-MULTI-WOUND).

use super::{Lives, Rolls};
use crate::{
    content::Purpose,
    rules::{Play, Throw, rule},
};

/// What the wounds that have landed so far come to.
pub(super) struct Landing<'a> {
    rolls: Rolls<'a>,
    lives: Lives,
    /// Whether Regeneration is allowed against the next.
    pub mends: bool,
    pub lost: u16,
    pub healed: u16,
    /// Those that were left over when a model fell.
    pub wasted: u16,
}

impl<'a> Landing<'a> {
    pub fn new(rolls: Rolls<'a>, lives: Lives) -> Self {
        Self { rolls, lives, mends: true, lost: 0, healed: 0, wasted: 0 }
    }

    pub fn has_slain_all(&self) -> bool {
        self.lost == self.lives.left
    }

    /// Each Killing Blow takes all that one model has left.
    pub fn slay(&mut self, blows: u16) {
        for _ in 0..blows {
            self.wasted += u16::from(self.has_slain_all());
            self.lost += self.lives.of_next(self.lost);
        }
    }

    /// Wounds that pass on to the next model when one falls.
    pub fn wound(&mut self, play: &mut Play, wounds: u16) {
        self.land(play, wounds, self.lives.left - self.lost);
    }

    pub fn multiplies(&self) -> bool {
        self.rolls.defence.harm.multiple_wounds().is_some() || self.rolls.defence.festers.is_some()
    }

    /// One wound that becomes several, all on one model.
    pub fn multiply(&mut self, play: &mut Play) {
        let (victim, defence) = (self.rolls.clash.on, self.rolls.defence);
        let mut rolled = defence.harm.multiple_wounds().map_or(1, |dice| {
            let throw = Throw::by(victim, rule::SR_MULTI_WOUND, Purpose::MultipleWounds);
            (throw.total(play, dice) - i16::from(defence.blunts)).max(1) as u16
        });
        if let Some(on) = defence.festers {
            let throw = Throw::by(victim, rule::ABILITY_ROLL, Purpose::Outcome);
            rolled += throw.basis("A further wound").each(play, 1, on).count();
        }
        let suffered = rolled.min(self.lives.most_to_a_model());
        if self.land(play, suffered, self.lives.of_next(self.lost)) {
            self.wasted += rolled - suffered;
        }
    }

    /// Lands wounds until `standing` have been lost, and returns whether they have been. No
    /// handful of dice is larger than what is left to lose, so none is rolled for the dead.
    fn land(&mut self, play: &mut Play, mut wounds: u16, mut standing: u16) -> bool {
        while wounds > 0 && standing > 0 {
            let handful = wounds.min(standing);
            let healed = if self.mends { self.rolls.regenerate(play, handful) } else { 0 };
            wounds -= handful;
            standing -= handful - healed;
            self.lost += handful - healed;
            self.healed += healed;
        }
        self.wasted += wounds;
        standing == 0
    }
}
