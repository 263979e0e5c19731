//! Whether an answer is allowed, what it offers, and for the draft, what would come of it.

use std::borrow::Cow;

use super::{ChargePreview, InputState, Offer};
use crate::{
    odds::Charging,
    rules::{Answer, Battle, Id, Legal, Tableau, charge::Plan, referee::Act},
};

#[derive(Clone)]
pub struct Appraisal {
    answer: Answer,
    pub verdict: Legal,
    pub offer: Offer,
    /// The rest take longer to work out, and so only the draft has them.
    pub charge: Option<ChargePreview>,
    pub outlook: Option<Outlook>,
    /// It is refused, and would be allowed after this act of the referee's.
    pub waiver: Option<Answer>,
}

/// The table as a drafted move would leave it.
#[derive(Clone)]
pub struct Outlook {
    pub tableau: Tableau,
    /// The enemies that could charge the unit there, each with its chance.
    pub threats: Vec<(Id, f64)>,
}

impl Appraisal {
    fn of(battle: &Battle, answer: &Answer) -> Self {
        let (verdict, offer) = (battle.check(answer), Offer::of(battle, answer));
        Self { answer: answer.clone(), verdict, offer, charge: None, outlook: None, waiver: None }
    }
}

fn waiver(battle: &Battle, order: &Answer) -> Option<Answer> {
    let waiver = Answer::Referee(Act::Waive(order.actor()?));
    let attacks = !matches!(order, Answer::Move { .. } | Answer::Deploy { .. });
    let mut trial = attacks.then(|| battle.imagined())?;
    trial.answer(waiver.clone()).ok()?;
    trial.check(order).is_ok().then_some(waiver)
}

impl InputState {
    /// Several panels ask about the draft in every frame, so its appraisal is kept.
    pub fn appraise(&self, battle: &Battle, answer: &Answer) -> Cow<'_, Appraisal> {
        let kept = self.appraisal.as_ref().filter(|it| it.answer == *answer);
        kept.map_or_else(|| Cow::Owned(Appraisal::of(battle, answer)), Cow::Borrowed)
    }

    /// The draft's, once it has been made.
    pub fn appraisal(&self) -> Option<&Appraisal> {
        self.appraisal.as_ref().filter(|it| self.draft.as_ref() == Some(&it.answer))
    }

    pub(super) fn appraise_the_draft(&mut self, battle: &Battle) {
        if self.appraisal().is_none() {
            self.bring_the_most_into_contact(battle);
        }
        if self.appraisal().is_some() {
            return;
        }
        self.appraisal = self.draft.as_ref().map(|draft| {
            let plain = Appraisal::of(battle, draft);
            match plain.verdict {
                Ok(()) => Appraisal {
                    charge: ChargePreview::of(&battle.table(), draft),
                    outlook: self.outlook(battle),
                    ..plain
                },
                Err(_) => Appraisal { waiver: waiver(battle, draft), ..plain },
            }
        });
    }

    fn outlook(&self, battle: &Battle) -> Option<Outlook> {
        let stays_afield =
            |it: &crate::rules::movement::Route| it.joins.is_none() && it.enters.is_none();
        let ghost =
            self.ghost(battle).filter(|ghost| ghost.route.as_ref().is_some_and(stays_afield))?;
        let mut tableau = Tableau::of(&battle.table());
        tableau.imagine(&ghost.unit);
        let table = tableau.table(battle.scenario());
        let unit = table.unit(ghost.unit.id)?;
        let threats = table.enemies_of(unit.side).filter_map(|enemy| {
            let plan = Plan::of(&table, enemy, unit, None).ok()?;
            Some((enemy.id, Charging::of(&table, &plan, unit).arrives))
        });
        let threats = threats.filter(|(_, chance)| *chance > 0.0).collect();
        Some(Outlook { tableau, threats })
    }
}
