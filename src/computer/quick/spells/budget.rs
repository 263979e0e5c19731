//! What a die or a half action is worth: the spells that it could be kept for in this turn.

use std::cell::OnceCell;

use super::attempts::{Prospect, prospects, prospects_after_moving};
use crate::{
    computer::Caution,
    content::{RuleId, Side, SubPhase},
    rules::{
        Id, Table, Unit,
        magic::{
            Occasion,
            system::advice::{Allowance, DispelCost, Effort},
        },
    },
};

/// A later spell may never be cast: its wizard may march or charge, or its target be engaged.
const LATER: f64 = 0.85;
/// What a die or a half action is worth with nothing in view to keep it for.
const SPARE: f64 = 0.2;
/// A casting roll that succeeds beats its number by about this much.
const MARGIN: i16 = 2;
/// The chance that a dispel which is kept for a later spell is used, and stops it.
const STOPS: f64 = 0.3;

/// The spells that the active side may yet cast in this turn. They are slow to weigh, and many
/// choices do not need them.
pub struct Budget<'a> {
    table: &'a Table<'a>,
    caution: Caution,
    /// Each with the chance that its time comes.
    plans: OnceCell<Vec<(f64, Prospect<'a>)>>,
}

/// What one attempt takes from the others of the turn.
#[derive(Default)]
pub struct OpportunityCost {
    /// What the others can gain with each number of dice or half actions, up to all that are left.
    gains: Vec<f64>,
    /// What they lose if it fails, where that stops its wizard.
    stall: f64,
}

impl OpportunityCost {
    pub fn price(&self, cost: u8) -> f64 {
        let mut fewer = self.gains.iter().rev();
        let all = fewer.clone().next().unwrap_or(&0.0);
        all - fewer.nth(cost.into()).unwrap_or(&0.0) + SPARE * f64::from(cost)
    }

    /// What an attempt gains, less what it takes.
    pub fn net(&self, effort: Effort) -> f64 {
        effort.gain - self.price(effort.cost) - (1.0 - effort.success) * self.stall
    }
}

impl<'a> Budget<'a> {
    pub fn new(table: &'a Table<'a>, caution: Caution) -> Self {
        Self { table, caution, plans: OnceCell::new() }
    }

    fn plans(&self) -> &[(f64, Prospect<'a>)] {
        self.plans.get_or_init(|| {
            let Self { table, caution, .. } = *self;
            let (clock, mut plans) = (table.status.clock, Vec::new());
            let wizards = table.wizards.iter().filter_map(|wizard| table.unit(wizard.id));
            for wizard in wizards.filter(|wizard| wizard.side == clock.side) {
                let occasions = [
                    (SubPhase::Conjuration, Occasion::Conjuration),
                    (SubPhase::RemainingMoves, Occasion::Moves),
                    (SubPhase::Shooting, Occasion::Shooting),
                    (SubPhase::Combat, Occasion::Combat),
                ];
                for (when, occasion) in occasions.into_iter().filter(|it| it.0 >= clock.sub_phase) {
                    let is_later = when > clock.sub_phase;
                    let all = match is_later && occasion == Occasion::Shooting {
                        true => prospects_after_moving(table, caution, wizard),
                        false => prospects(table, caution, wizard, occasion),
                    };
                    plans
                        .extend(all.into_iter().map(|it| (if is_later { LATER } else { 1.0 }, it)));
                }
            }
            plans
        })
    }

    /// For a wizard who attempts a spell.
    pub fn for_spell(&self, wizard: &Unit, spell: &RuleId) -> OpportunityCost {
        let (table, system) = (self.table, self.table.magic());
        if wizard.side != table.status.clock.side {
            return self.against_the_enemy(wizard.side);
        }
        let is_other = |it: &Prospect| (it.wizard.id, &it.spell.id) != (wizard.id, spell);
        let is_own = |it: &Prospect| it.wizard.id == wizard.id && is_other(it);
        let gains = match system.allowance(table, wizard) {
            None => return OpportunityCost::default(),
            Some(Allowance::Wizard(left)) => self.gains(left, is_own),
            Some(Allowance::Side(left)) => self.gains(left, is_other),
        };
        let stalls = system.failure_ends_casting();
        let own = self.plans().iter().filter(|(_, it)| stalls && is_own(it));
        let own = own.map(|(chance, it)| chance * it.best()).fold(0.0, f64::max);
        // A wizard's best spell goes first, and has nothing to fear from the lesser ones.
        let this = self.plans().iter().find(|(_, it)| !is_other(it)).map_or(0.0, |it| it.1.best());
        OpportunityCost { gains, stall: if own > this { own } else { 0.0 } }
    }

    /// For a side that takes dice from its pool to stop a spell.
    pub fn for_dispel(&self, side: Side) -> OpportunityCost {
        match side == self.table.status.clock.side {
            true => {
                OpportunityCost { gains: self.gains(self.table.pool(side), |_| true), stall: 0.0 }
            }
            false => self.against_the_enemy(side),
        }
    }

    /// What it costs a side to use up a dispel that it has only once in a turn.
    pub fn one_dispel(&self, side: Side) -> f64 {
        let theirs = self.plans().iter().filter(|(_, it)| it.wizard.side != side);
        STOPS * theirs.map(|(chance, it)| chance * it.best()).fold(0.0, f64::max)
    }

    /// The most that some of the plans can gain, with each number of dice or half actions.
    fn gains(&self, most: u8, counts: impl Fn(&Prospect) -> bool) -> Vec<f64> {
        let mut gains = vec![0.0; usize::from(most) + 1];
        for (chance, plan) in self.plans() {
            let again = self.table.magic().is_worth_recasting(plan.spell);
            for _ in 0..u8::from(counts(plan)) + u8::from(again) {
                let without = gains.clone();
                for (_, Effort { cost, gain, .. }) in &plan.ways {
                    for (with, rest) in gains.iter_mut().skip((*cost).into()).zip(&without) {
                        *with = (rest + chance * gain).max(*with);
                    }
                }
            }
        }
        gains
    }

    /// Dispel dice are kept for the worst spell that the enemy has yet to cast.
    fn against_the_enemy(&self, side: Side) -> OpportunityCost {
        let table = self.table;
        if table.magic().dispel_cost(None) != DispelCost::Dice {
            return OpportunityCost::default();
        }
        let ways = self.plans().iter().flat_map(|(chance, plan)| {
            plan.ways
                .iter()
                .map(move |(cast, effort)| (chance * effort.gain, plan.spell, cast.tier))
        });
        let Some((worst, spell, tier)) = ways.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return OpportunityCost::default();
        };
        let total = spell.tier(tier).map_or(0, |tier| i16::from(tier.value)) + MARGIN;
        let is_own = |id: Id| table.unit(id).is_some_and(|unit| unit.side == side);
        let level = table.wizards.iter().filter(|it| is_own(it.id)).map(|it| it.level).max();
        let stops = |dice| table.magic().chance_to_dispel(level.unwrap_or(0), dice, total);
        // It need not throw all that it has.
        let chances = (0..=table.pool(side)).scan(0.0, |best: &mut f64, dice| {
            *best = best.max(stops(dice));
            Some(*best)
        });
        OpportunityCost { gains: chances.map(|chance| chance * worst).collect(), stall: 0.0 }
    }
}
