//! Whom to charge.

use super::{best, melee, units, worth};
use crate::{
    odds,
    rules::{Answer, Ask, Deed, Id, Table, charge::prospect},
};

/// A failed charge wastes the unit's turn, and leaves it within the enemy's reach.
const STUMBLE: f64 = 20.0;

pub(super) fn charge(table: &Table, ask: &Ask) -> Option<Answer> {
    let chargers = units(table, ask).filter(|_| ask.allows_charges());
    best(chargers.flat_map(|unit| {
        let compelled = if unit.deeds.has(Deed::MustCharge) { 1e6 } else { 0.0 };
        table.enemies_of(unit.side).map(move |enemy| {
            let (unit, target) = (unit.id, enemy.id);
            (charge_gain(table, unit, target) + compelled, Answer::Charge { unit, target })
        })
    }))
}

pub(super) fn charge_gain(table: &Table, unit: Id, target: Id) -> f64 {
    let gain = || {
        let (unit, target) = (table.unit(unit)?, table.unit(target)?);
        let prospect = prospect(table, unit, target).ok().filter(|_| !unit.is_column())?;
        let distance = prospect.shortest.distance;
        let (distance, prize) = if target.fleeing {
            // It runs again, by 7" on average.
            (distance + 7.0, worth(table, target))
        } else {
            (distance, melee::gain(table, unit, target, prospect.face))
        };
        let arrives = odds::charge(prospect.roll, distance);
        let forgone = if super::is_a_shooter(table, unit) { STUMBLE } else { 0.0 };
        Some(arrives * prize - (1.0 - arrives) * STUMBLE - forgone)
    };
    gain().unwrap_or(f64::NEG_INFINITY)
}
