//! How a battle stands: the victory points scored, and those that wounds and flight promise.

use crate::{
    content::{Side, Stat},
    rules::{Table, Unit, victory},
};

/// With this many player turns left, harm done so far has time to tell in full.
const TIME_ENOUGH: f64 = 5.0;

/// A side's expected lead, in victory points.
pub(super) fn lead(table: &Table, side: Side) -> f64 {
    let left =
        (2 * u16::from(table.scenario.terms.rounds) + 1).saturating_sub(table.status.clock.turn);
    let over = table.status.verdict.is_some();
    let time = if over { 0.0 } else { (f64::from(left) / TIME_ENOUGH).min(1.0) };
    let score = |side: Side| {
        let enemies = table.units.iter().filter(|it| it.army == side.opponent());
        let promised: f64 = enemies.map(|unit| wounds_value(table, unit)).sum();
        f64::from(victory::tally(table, side).total()) + time * promised
    };
    score(side) - score(side.opponent())
}

/// What a unit's wounds are worth, beyond any points that it gives away already.
fn wounds_value(table: &Table, unit: &Unit) -> f64 {
    if unit.is_gone() || unit.image_of.is_some() {
        return 0.0;
    }
    let all = f64::from(unit.mustered) * f64::from(table.stat(unit, Stat::W).max(1));
    let lost = (1.0 - f64::from(table.wounds_left(unit)) / all).max(0.0);
    let given = unit.conditions.fleeing || victory::is_spent(table, unit);
    f64::from(unit.points) * lost * if given { 0.5 } else { 1.0 }
}
