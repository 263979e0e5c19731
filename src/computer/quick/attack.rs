//! Whom to charge.

use super::{best, melee, spells, units, worth};
use crate::{
    odds,
    rules::{Answer, Ask, Id, Table, Unit, charge::prospect},
};

/// A failed charge wastes the unit's turn, and leaves it within the enemy's reach.
const FAILED_CHARGE: f64 = 20.0;
/// More than any charge can lose.
const COMPULSION: f64 = 1e6;

/// A charge that may be declared.
pub struct ChargeOption {
    pub unit: Id,
    pub target: Id,
    /// Its chance.
    pub arrives: f64,
    pub gain: f64,
}

impl ChargeOption {
    pub fn answer(&self) -> Answer {
        Answer::Charge { unit: self.unit, target: self.target }
    }
}

pub(super) fn charge(table: &Table, ask: &Ask) -> Option<Answer> {
    best(
        charges(table, ask)
            .into_iter()
            .map(|charge_option| (charge_option.gain, charge_option.answer())),
    )
}

pub fn charges(table: &Table, ask: &Ask) -> Vec<ChargeOption> {
    let chargers = units(table, ask).filter(|_| ask.allows_charges());
    let pairs = chargers.flat_map(|unit| table.enemies_of(unit.side).map(move |it| (unit, it)));
    pairs.filter_map(|(unit, target)| charge_option(table, unit, target)).collect()
}

pub(super) fn charge_option(table: &Table, unit: &Unit, target: &Unit) -> Option<ChargeOption> {
    let prospect = prospect(table, unit, target).ok()?;
    let distance = prospect.shortest.distance;
    let (distance, prize) = if unit.is_column() {
        (distance, -FAILED_CHARGE)
    } else if target.conditions.fleeing {
        // It runs again, by 7" on average.
        (distance + 7.0, worth(table, target))
    } else {
        (distance, melee::gain(table, unit, target, prospect.face))
    };
    let arrives = odds::charge(prospect.roll, distance);
    let forgone = if super::is_a_shooter(table, unit) { FAILED_CHARGE } else { 0.0 };
    let compelled = if unit.conditions.must_charge { COMPULSION } else { 0.0 };
    let mut gain = arrives * prize - (1.0 - arrives) * FAILED_CHARGE - forgone + compelled;
    // Spells are slow to weigh, and cannot make a bad charge good.
    if gain > 0.0 {
        gain -= spells::forgone_spells(table, unit);
    }
    Some(ChargeOption { unit: unit.id, target: target.id, arrives, gain })
}
