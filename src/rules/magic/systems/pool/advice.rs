//! The computer shares a pool out among the spells of a turn, and among its dispels.

use super::{Edition, Learning, Limit, odds::dispelling};
use crate::{
    content::{Change, Spell, SpellKind},
    rules::{
        Id, Table, Unit,
        magic::system::advice::{Advice, Allowance, DispelCost, Effort},
    },
};

impl Advice for Edition {
    fn expected_efforts(&self, efforts: Vec<Effort>) -> Vec<Effort> {
        match self.limit {
            Limit::Rolled => (1..=efforts.len()).map(|most| limited(&efforts[..most])).collect(),
            Limit::LevelAndOne | Limit::Six => efforts,
        }
    }

    fn allowance(&self, table: &Table, wizard: &Unit) -> Option<Allowance> {
        Some(Allowance::Side(table.pool(wizard.side)))
    }

    fn failure_ends_casting(&self) -> bool {
        self.breaks_concentration
    }

    fn is_worth_recasting(&self, spell: &Spell) -> bool {
        self.learning == Learning::Everything && spell.kind == SpellKind::MagicMissile
    }

    fn reads(&self, change: &Change) -> bool {
        matches!(change, Change::Casting(_))
    }

    fn dispel_cost(&self, _: Option<Id>) -> DispelCost {
        DispelCost::Dice
    }

    fn chance_to_dispel(&self, level: u8, dice: u8, total: i16) -> f64 {
        dispelling(self, level, dice, total)
    }
}

/// The last of some efforts, which go from one die upwards, if a D6 has yet to limit the dice.
fn limited(efforts: &[Effort]) -> Effort {
    let allowed = || (0..6).map(|limit| efforts[limit.min(efforts.len() - 1)]);
    Effort {
        cost: (allowed().map(|effort| f64::from(effort.cost)).sum::<f64>() / 6.0).ceil() as u8,
        success: allowed().map(|effort| effort.success).sum::<f64>() / 6.0,
        gain: allowed().map(|effort| effort.gain).sum::<f64>() / 6.0,
    }
}
