//! Prices are rough, and a spell that is always second best would never be tested. So in some turns
//! a wizard has a favourite among their spells, and rates it above its price.

use std::hash::Hasher;

use super::appraisal::value;
use crate::rules::{Cast, Table, Threat, magic};

/// A wizard has a favourite in one turn of so many.
const SELDOM: u64 = 6;
/// What it adds to a price: about as much as a good missile is worth.
const FAVOURITE_BONUS: f64 = 60.0;

/// What a player expects of a spell of their own. One that would do no good stays worthless.
pub fn prize(table: &Table, cast: &Cast, threat: Option<&Threat>) -> f64 {
    let price = value(table, cast, threat);
    if price > 0.0 && is_favourite(table, cast) { price + FAVOURITE_BONUS } else { price }
}

/// It is drawn from what stays the same through a turn and differs between games.
fn is_favourite(table: &Table, cast: &Cast) -> bool {
    let clock = table.status.clock;
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&[clock.turn, cast.wizard.0].map(u16::to_le_bytes).concat());
    for waiting in table.bodies().filter(|unit| unit.side != clock.side) {
        hasher.write(&(waiting.placement.pose.at.vector().element_sum() as i16).to_le_bytes());
    }
    let spells = magic::repertoire(table, cast.wizard);
    let nth = (hasher.finish() >> 8) % (SELDOM * spells.len().max(1) as u64);
    clock.round > 1 && spells.get(nth as usize).is_some_and(|spell| spell.id == cast.spell)
}
