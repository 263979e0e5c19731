//! Picking an ability's target on the table.

use super::{InputState, Offer};
use crate::rules::{Answer, Ask, Battle, Id, Invocation};

impl InputState {
    /// The ways of using an ability that the question offers.
    pub fn invocations<'a>(
        &self,
        battle: &'a Battle,
    ) -> impl Iterator<Item = &'a Invocation> + use<'a> {
        let options = match battle.prompt().map(|prompt| &prompt.ask) {
            Some(Ask::Choose { options, .. }) if !self.refereeing => &options[..],
            _ => &[],
        };
        options.iter().filter_map(invocation)
    }

    pub fn drafted_invocation(&self) -> Option<&Invocation> {
        self.draft.as_ref().and_then(invocation)
    }

    /// The targets are priced again, since it may be in another mode.
    pub fn draft_invocation(&mut self, how: &Invocation) {
        (self.draft, self.targets) = (Some(Answer::Invoke(Box::new(how.clone()))), None);
    }

    /// The answer that a click on a unit would draft. It keeps the mode of the draft.
    pub(super) fn invoked_on(&self, battle: &Battle, target: Id) -> Option<Answer> {
        let table = battle.table();
        let (unit, drafted) = (table.unit(target)?, self.drafted_invocation());
        let reaching =
            self.invocations(battle).filter(|how| unit.party().any(|id| how.targets.contains(&id)));
        let how = reaching.min_by_key(|how| drafted.is_some_and(|it| it.mode != how.mode))?;
        Some(Answer::Invoke(Box::new(how.clone())))
    }

    /// Makes the units that an ability can be used on the targets, unless that has been done.
    pub fn price_invocations(&mut self, battle: &Battle) {
        if !self.targets().is_empty() || self.invocations(battle).next().is_none() {
            return;
        }
        let table = battle.table();
        let priced = table.bodies().filter_map(|unit| {
            let mut answer = self.invoked_on(battle, unit.id)?;
            if let Answer::Invoke(how) = &mut answer {
                // Of several that it falls on, each shows its own chances.
                how.targets.retain(|&target| unit.party().any(|id| id == target));
            }
            Some((unit.id, Ok(Offer::of(battle, &answer))))
        });
        let priced = priced.collect();
        if let Some((_, targets)) = &mut self.targets {
            *targets = priced;
        }
    }
}

fn invocation(answer: &Answer) -> Option<&Invocation> {
    if let Answer::Invoke(how) = answer { Some(how) } else { None }
}
