//! Whom to charge.

use super::{best, melee, spells, units, worth};
use crate::{
    odds,
    rules::{Answer, Ask, Deed, Id, Table, Unit, charge::prospect},
};

/// A failed charge wastes the unit's turn, and leaves it within the enemy's reach.
const STUMBLE: f64 = 20.0;
/// More than any charge can lose.
const COMPULSION: f64 = 1e6;

/// A charge that may be declared.
pub struct Sally {
    pub unit: Id,
    pub target: Id,
    /// Its chance.
    pub arrives: f64,
    pub gain: f64,
}

impl Sally {
    pub fn answer(&self) -> Answer {
        Answer::Charge { unit: self.unit, target: self.target }
    }
}

pub(super) fn charge(table: &Table, ask: &Ask) -> Option<Answer> {
    best(charges(table, ask).into_iter().map(|sally| (sally.gain, sally.answer())))
}

pub fn charges(table: &Table, ask: &Ask) -> Vec<Sally> {
    let chargers = units(table, ask).filter(|_| ask.allows_charges());
    let pairs = chargers.flat_map(|unit| table.enemies_of(unit.side).map(move |it| (unit, it)));
    pairs.filter_map(|(unit, target)| sally(table, unit, target)).collect()
}

pub(super) fn sally(table: &Table, unit: &Unit, target: &Unit) -> Option<Sally> {
    let prospect = prospect(table, unit, target).ok()?;
    let distance = prospect.shortest.distance;
    let (distance, prize) = if unit.is_column() {
        (distance, -STUMBLE)
    } else if target.fleeing {
        // It runs again, by 7" on average.
        (distance + 7.0, worth(table, target))
    } else {
        (distance, melee::gain(table, unit, target, prospect.face))
    };
    let arrives = odds::charge(prospect.roll, distance);
    let forgone = if super::is_a_shooter(table, unit) { STUMBLE } else { 0.0 };
    let compelled = if unit.conditions.must_charge { COMPULSION } else { 0.0 };
    let mut gain = arrives * prize - (1.0 - arrives) * STUMBLE - forgone + compelled;
    // Spells are slow to weigh, and cannot make a bad charge good.
    if gain > 0.0 {
        gain -= spells::forfeit(table, unit);
    }
    Some(Sally { unit: unit.id, target: target.id, arrives, gain })
}
