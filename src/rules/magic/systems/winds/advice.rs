//! What the computer needs to know beyond steering and channelling, which it weighs for itself.

use super::Winds;
use crate::{
    content::{Change, Rolling},
    rules::magic::system::advice::Advice,
};

impl Advice for Winds {
    fn reads(&self, change: &Change) -> bool {
        matches!(
            change,
            Change::Spared
                | Change::Casting(_)
                | Change::When(_)
                | Change::Witchlight
                | Change::SteersOnlyDown
                | Change::Dispelling(_)
                | Change::Reroll(Rolling::Casting, _)
        )
    }
}
