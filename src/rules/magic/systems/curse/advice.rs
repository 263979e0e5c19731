//! What dice, circles and second rolls are worth to the computer.

use super::{Curse, odds::after_reroll};
use crate::{
    content::{Change, SpellKind},
    rules::{
        Gambit, Id, Table, Unit,
        magic::system::advice::{Advice, DispelCost, Effort, Judge, Stakes},
    },
};

impl Advice for Curse {
    /// Dice are free.
    fn weigh_effort(&self, _: &Table, _: &Gambit, stakes: Stakes) -> Option<Effort> {
        Some(stakes.at_cost(0))
    }

    /// Most Curses are minor.
    fn mishap_cost(&self, _: &Table, _: &Unit, _: &Gambit, curse: f64) -> Option<f64> {
        Some(curse * 0.05)
    }

    fn dispel_cost(&self, _: Option<Id>) -> DispelCost {
        DispelCost::Attempt
    }

    fn reads(&self, change: &Change) -> bool {
        matches!(change, Change::Circle(..) | Change::Silenced | Change::Casting(_))
    }

    fn own_gambit_gain(&self, table: &Table, gambit: &Gambit, _: &dyn Judge) -> Option<f64> {
        match *gambit {
            Gambit::Circle { ref formula, .. } => {
                let is_missile =
                    table.scenario.spell(&formula.spell)?.kind == SpellKind::MagicMissile;
                Some(f64::from(formula.tier) * if is_missile { 2.0 } else { 0.5 })
            }
            Gambit::Reroll { ref dice, nth, needs, .. } => {
                let [again, kept] = [Some(nth), None].map(|nth| after_reroll(dice, nth, needs));
                Some(again.success - kept.success - 0.3 * (again.miscast - kept.miscast))
            }
            _ => None,
        }
    }
}
