//! What stays in view while its consequences are played: a rift, a gun's aim or a template.

use super::Stage;
use crate::{
    app::base::CosmeticRng,
    content::Side,
    rules::{Event, Reading, Unit, What, Whereabouts, template::Covered},
};

pub struct Cause {
    pub event: Event,
    pub rng: CosmeticRng,
    pub covered: Vec<Covered>,
}

impl Cause {
    fn can_linger(&self) -> bool {
        matches!(
            self.event.what,
            What::Miscast { .. } | What::Bombarded { .. } | What::Blast { .. }
        )
    }

    /// Whether it stays in view for an event that comes next. That must be one of its
    /// consequences, and have no picture of its own to show.
    pub(super) fn explains(&self, next: &Event) -> bool {
        let leaves_it_in_view = match (&self.event.what, &next.what) {
            (What::Bombarded { .. }, What::Roll(roll)) => {
                matches!(roll.reading, Reading::Artillery | Reading::Scatter | Reading::Arrow)
            }
            (What::Bombarded { .. }, What::Blast { .. })
            | (
                What::Miscast { .. },
                What::Roll(_) | What::Summoned { .. } | What::Deployed { .. },
            ) => true,
            (What::Blast { .. }, What::Roll(roll)) => matches!(roll.reading, Reading::EachFrom(_)),
            (_, next) => is_unseen(next),
        };
        leaves_it_in_view && next.action.is_within(&self.event.action)
    }
}

fn is_unseen(what: &What) -> bool {
    what.is_silent() || matches!(what, What::Told { .. })
}

impl Stage {
    /// The cause, and how strongly it shows. It fades with the end of its last consequence.
    pub fn lingering(&self) -> Option<(&Cause, f32)> {
        let cause = self.cause.as_ref()?;
        let ending = self.beat.as_ref().filter(|_| !self.has_more_to_come(cause));
        Some((cause, ending.map_or(1.0, |beat| ((1.0 - beat.progress()) * 5.0).min(1.0))))
    }

    /// The war machine that is firing.
    pub fn gunner(&self) -> Option<&Unit> {
        let What::Bombarded { unit, .. } = &self.cause.as_ref()?.event.what else { return None };
        self.shown.units.get(unit)
    }

    /// Notes that an event has been played.
    pub(super) fn pass(&mut self, played: Cause) {
        let earlier = self.cause.take().filter(|cause| cause.explains(&played.event));
        let cause = if played.can_linger() { Some(played) } else { earlier };
        self.cause = cause.filter(|cause| self.has_more_to_come(cause));
    }

    fn has_more_to_come(&self, cause: &Cause) -> bool {
        let is_waiting = |it: &Unit| {
            it.army == Side::Neutral && it.placement.whereabouts == Whereabouts::Undeployed
        };
        match self.upcoming().find(|next| !is_unseen(&next.what)) {
            Some(next) => cause.explains(next),
            None => self.shown.units.values().any(is_waiting),
        }
    }
}
