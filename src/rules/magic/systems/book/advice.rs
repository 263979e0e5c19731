//! The computer keeps its fated dispel for the spell that matters most.

use super::Book;
use crate::{
    content::{Change, Rolling},
    rules::{
        Id,
        magic::system::advice::{Advice, DispelCost},
    },
};

impl Advice for Book {
    fn reads(&self, change: &Change) -> bool {
        matches!(
            change,
            Change::Casting(_)
                | Change::Dispelling(_)
                | Change::Dispels(_)
                | Change::Reroll(Rolling::Casting, _)
        )
    }

    fn dispel_cost(&self, by: Option<Id>) -> DispelCost {
        if by.is_some() { DispelCost::Nothing } else { DispelCost::Attempt }
    }
}
