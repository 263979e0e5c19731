//! Whether an answer is allowed, and what it offers.

use std::borrow::Cow;

use super::{InputState, Offer};
use crate::rules::{Answer, Battle, Legal};

#[derive(Clone)]
pub struct Appraisal {
    answer: Answer,
    pub verdict: Legal,
    pub offer: Offer,
}

impl Appraisal {
    fn of(battle: &Battle, answer: &Answer) -> Self {
        let (verdict, offer) = (battle.check(answer), Offer::of(battle, answer));
        Self { answer: answer.clone(), verdict, offer }
    }
}

impl InputState {
    /// Several panels ask about the draft in every frame, so its appraisal is kept.
    pub fn appraise(&self, battle: &Battle, answer: &Answer) -> Cow<'_, Appraisal> {
        let kept = self.appraisal.as_ref().filter(|it| it.answer == *answer);
        kept.map_or_else(|| Cow::Owned(Appraisal::of(battle, answer)), Cow::Borrowed)
    }

    pub(super) fn appraise_the_draft(&mut self, battle: &Battle) {
        let kept = self.appraisal.take().filter(|it| self.draft.as_ref() == Some(&it.answer));
        self.appraisal = kept.or_else(|| Some(Appraisal::of(battle, self.draft.as_ref()?)));
    }
}
