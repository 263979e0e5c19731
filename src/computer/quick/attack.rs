//! Whom to charge, and whom to shoot at.

use super::{best, harm, melee, units, worth};
use crate::{
    odds,
    rules::{
        Answer, Ask, Deed, Id, Table,
        charge::prospect,
        shooting::{Fire, volley},
    },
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
        let forgone = if unit.profile.missile.is_some() { STUMBLE } else { 0.0 };
        Some(arrives * prize - (1.0 - arrives) * STUMBLE - forgone)
    };
    gain().unwrap_or(f64::NEG_INFINITY)
}

pub(super) fn shoot(table: &Table, ask: &Ask) -> Option<Answer> {
    let unit = units(table, ask).next()?;
    let shots = table.enemies_of(unit.side).flat_map(|enemy| [(enemy, false), (enemy, true)]);
    best(shots.filter_map(|(enemy, rapid)| {
        let volley = volley(table, unit, enemy, Fire::chosen(rapid)).ok()?;
        let wounds = odds::volley(table, unit, enemy, &volley).mean();
        // Only a unit that is all but destroyed scores, so the weakened come first.
        let weakened = 2.0 - f64::from(enemy.models) / f64::from(enemy.mustered);
        let gain = harm(table, enemy, wounds) * weakened + f64::EPSILON;
        Some((gain, Answer::Shoot { unit: unit.id, target: enemy.id, rapid }))
    }))
}
