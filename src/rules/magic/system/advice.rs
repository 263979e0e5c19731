//! What a system tells the computer. Gains are in army points. The defaults suit a system in
//! which a wizard may try each spell once a turn, at no cost but the risk of a miscast.

use crate::{
    content::{Change, Singular, Spell},
    rules::{Cast, Gambit, Id, Lasting, Table, Unit},
};

/// The share of a wizard's worth that a miscast costs, as a careful player reckons it.
pub const MISCAST_COST: f64 = 0.3;

pub trait Advice {
    /// What one of the system's `efforts` would cost and gain, its risks aside.
    fn weigh_effort(&self, _: &Table, effort: &Gambit, stakes: Stakes) -> Option<Effort> {
        Some(stakes.at_cost(effort.dice()?))
    }

    /// What can be expected of each effort before the cast is declared, where a roll comes between.
    fn expected_efforts(&self, efforts: Vec<Effort>) -> Vec<Effort> {
        efforts
    }

    /// The share of a wizard's worth that a gambit's mishaps cost, given the chance of any.
    fn mishap_cost(&self, _: &Table, _wizard: &Unit, _: &Gambit, miscast: f64) -> Option<f64> {
        Some(miscast * MISCAST_COST)
    }

    /// What is left in this turn to pay the cost of a wizard's efforts, if it can run out.
    fn allowance(&self, _: &Table, _wizard: &Unit) -> Option<Allowance> {
        None
    }

    /// Whether a wizard who fails casts nothing else in that turn.
    fn failure_ends_casting(&self) -> bool {
        false
    }

    /// Whether a spell is worth planning to cast twice in a turn.
    fn is_worth_recasting(&self, _: &Spell) -> bool {
        false
    }

    /// What a dispel uses up: a wizard's, or else the army's.
    fn dispel_cost(&self, _by: Option<Id>) -> DispelCost {
        DispelCost::Nothing
    }

    /// Where dispels cost dice, the chance that so many stop a casting of this total.
    fn chance_to_dispel(&self, _level: u8, _dice: u8, _total: i16) -> f64 {
        0.0
    }

    /// Whether its rules read a change that only some systems read, such as `Silenced`.
    fn reads(&self, _: &Change) -> bool {
        false
    }

    /// The chance that one of its own effects takes hold on a model of a unit, if it may not. It
    /// is asked under any system.
    fn chance_to_affect(&self, _: &Table, _: &Singular, _wizard: &Unit, _: &Unit) -> Option<f64> {
        None
    }

    /// What a gambit that only this system offers is worth, where declining is worth nothing.
    fn own_gambit_gain(&self, _: &Table, _: &Gambit, _: &dyn Judge) -> Option<f64> {
        None
    }
}

/// What rides on an attempt.
#[derive(Clone, Copy)]
pub struct Stakes<'a> {
    pub wizard: &'a Unit,
    /// What it would cost to lose the wizard.
    pub worth: f64,
    /// What the spell gains if it works.
    pub prize: f64,
    pub success: f64,
}

impl Stakes<'_> {
    /// An effort that wins the prize or nothing.
    pub fn at_cost(self, cost: u8) -> Effort {
        Effort { cost, success: self.success, gain: self.prize * self.success }
    }
}

/// One way to make an attempt.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// What it takes from the allowance.
    pub cost: u8,
    pub success: f64,
    /// It leaves out what else its cost could buy.
    pub gain: f64,
}

/// So many dice or actions, and whose spells share them.
pub enum Allowance {
    Side(u8),
    Wizard(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DispelCost {
    Nothing,
    /// The one attempt of the turn.
    Attempt,
    /// Dice from the side's pool.
    Dice,
}

/// What the computer can work out for a system, for the side that is choosing.
pub trait Judge {
    /// What a spell is worth to its caster if it works.
    fn cast_value(&self, cast: &Cast) -> f64;

    /// What a lasting effect has left to do for its caster's side.
    fn lasting_value(&self, lasting: &Lasting) -> f64;

    /// What a roll to stop a spell with this prize gains, its risks allowed for.
    fn stopping(&self, gambit: &Gambit, by: Option<Id>, prize: f64) -> Option<f64>;

    /// A gain less the price of its dice from the pool: those chosen, or else the best number.
    fn with_dice(&self, chosen: Option<u8>, gain: &dyn Fn(u8) -> Option<f64>) -> Option<f64>;
}
