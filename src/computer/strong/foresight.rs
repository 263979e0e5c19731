//! Playing a plan out on a copy of the battle, to the end of the next player's turn.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
};

use super::{plans::Plan, standing};
use crate::{
    computer::{Caution, quick},
    content::Side,
    rules::{Answer, Ask, Battle, Id, Prompt, Snapshot},
};

pub(super) struct Foresight {
    copy: Battle,
    start: Snapshot,
    side: Side,
    caution: Caution,
    /// The last player turn that is played.
    horizon: u16,
}

impl Foresight {
    pub fn new(battle: &Battle, side: Side, caution: Caution) -> Self {
        let copy = battle.imagined();
        let horizon = battle.status().clock.turn + 1;
        Self { start: copy.snapshot(), copy, side, caution, horizon }
    }

    /// The side's lead after each trial.
    pub fn results(&mut self, plan: &Plan, seeds: impl Iterator<Item = u64>) -> Vec<f64> {
        seeds.map(|seed| self.trial(plan, seed)).collect()
    }

    fn trial(&mut self, plan: &Plan, seed: u64) -> f64 {
        self.copy.restore(&self.start);
        let (mut orders, mut luck) = (plan.orders.iter(), Luck { seed, uses: BTreeMap::new() });
        while self.copy.status().clock.turn <= self.horizon
            && let Some(prompt) = self.copy.prompt()
        {
            let order = orders.find(|order| self.copy.check(order).is_ok()).cloned();
            let Some(answer) = order.or_else(|| self.hasty(prompt)) else { break };
            let dice = luck.of(&self.copy, prompt, &answer);
            self.copy.reseed(dice);
            if self.copy.answer(answer).is_err() {
                break;
            }
        }
        standing::lead(&self.copy.table(), self.side)
    }

    /// Charges and melees decide most, so time is not spent on later moves, shots and spells.
    fn hasty(&self, prompt: &Prompt) -> Option<Answer> {
        match prompt.ask {
            Ask::Move { .. } | Ask::Shoot { .. } | Ask::Channel { .. } | Ask::Conjure { .. } => {
                Some(Answer::Done)
            }
            _ => quick::choose(&self.copy, prompt, self.caution),
        }
    }
}

/// Gives each unit the same dice under every plan, so that a melee on the far wing does not
/// drown the difference between two plans.
struct Luck {
    seed: u64,
    uses: BTreeMap<(u16, u8, Option<Id>), u32>,
}

impl Luck {
    fn of(&mut self, battle: &Battle, prompt: &Prompt, answer: &Answer) -> u64 {
        let subject = match prompt.ask {
            Ask::Choose { about: Some(about), .. } => Some(about),
            _ => answer.actor(),
        };
        let clock = battle.status().clock;
        let uses = self.uses.entry((clock.turn, clock.sub_phase as u8, subject)).or_default();
        *uses += u32::from(subject.is_some());
        let mut hasher = fnv::FnvHasher::default();
        let subject = subject.map_or(u16::MAX, |id| id.0);
        (self.seed, clock.turn, clock.sub_phase as u8, subject, *uses).hash(&mut hasher);
        hasher.finish()
    }
}
