//! A player that tries a few plans on a copy of the battle, with dice of its own, and follows
//! the one that fares best. Its budget is a count of trials, so it is repeatable.

mod foresight;
mod plans;
mod standing;

use foresight::Foresight;
use plans::Plan;

use super::{Caution, quick};
use crate::rules::{Answer, Battle};

/// The trials that each plan has before the worse half is dropped.
const TRIALS_PER_ROUND: u64 = 8;
/// The most trials that any one plan has.
const BUDGET: u64 = 32;

/// What the strong player would do, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub answer: Answer,
    /// Nothing if no other answer was worth trying out.
    pub weighing: Option<Weighing>,
}

/// How the chosen plan compared with the next best.
#[derive(Clone, Debug, PartialEq)]
pub struct Weighing {
    pub rival: Answer,
    pub trials: u64,
    /// In victory points, on average.
    pub edge: f64,
}

struct Candidate {
    plan: Plan,
    /// Its result in each trial so far.
    results: Vec<f64>,
}

impl Candidate {
    fn merit(&self) -> f64 {
        self.plan.bias + self.results.iter().sum::<f64>() / self.results.len() as f64
    }
}

pub fn advise(battle: &Battle, caution: Caution, seed: u64) -> Option<Advice> {
    let prompt = battle.prompt()?;
    let plans = plans::all(battle, prompt, caution);
    if plans.len() < 2 {
        let only = plans.first().and_then(|plan| plan.orders.first().cloned());
        let answer = only.or_else(|| quick::choose(battle, prompt, caution))?;
        return Some(Advice { answer, weighing: None });
    }
    let mut foresight = Foresight::new(battle, prompt.side, caution);
    let mut field: Vec<_> =
        plans.into_iter().map(|plan| Candidate { plan, results: Vec::new() }).collect();
    // Each round drops the worse half, so that most trials go to the closest rivals.
    let mut trials = 0;
    loop {
        let seeds = trials..trials + TRIALS_PER_ROUND;
        for Candidate { plan, results } in &mut field {
            results
                .extend(foresight.results(plan, seeds.clone().map(|nth| seed.wrapping_add(nth))));
        }
        trials = seeds.end;
        field.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        let [best, next, ..] = &field[..] else { return None };
        let edge = best.merit() - next.merit();
        if trials >= BUDGET || is_clear(best, next) {
            let rival = next.plan.orders.first()?.clone();
            let answer = best.plan.orders.first()?.clone();
            return Some(Advice { answer, weighing: Some(Weighing { rival, trials, edge }) });
        }
        field.truncate(field.len().div_ceil(2).max(2));
    }
}

/// Whether one leads by more than twice the standard error of their differences.
fn is_clear(best: &Candidate, next: &Candidate) -> bool {
    let (edge, trials) = (best.merit() - next.merit(), best.results.len() as f64);
    let mean = edge - (best.plan.bias - next.plan.bias);
    let gaps = best.results.iter().zip(&next.results).map(|(ours, theirs)| ours - theirs - mean);
    let variance = gaps.map(|gap| gap * gap).sum::<f64>() / (trials - 1.0);
    edge * edge >= 4.0 * variance / trials
}
