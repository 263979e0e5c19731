//! Each spell that is carried over to a later turn: a thread to its target, as solid as it is woven.

use super::{super::ledger, Chalk, theme};
use crate::rules::{Aim, Table};

pub fn draw(chalk: &Chalk, table: &Table) {
    for (&id, held) in &table.status.ledger.held {
        let Some((wizard, spell)) = table.unit(id).zip(table.scenario.spell(&held.cast.spell))
        else {
            continue;
        };
        let (from, colour) = (wizard.centre(), theme::wind(spell.wind(held.cast.aspect)));
        let to = match &held.cast.aim {
            Aim::Unit(target) => table.unit(*target).map_or(from, |target| target.centre()),
            Aim::Template(form) => form.centre(),
        };
        let woven = f64::from(held.casting.thrown.total) / f64::from(held.casting.value.max(1));
        let reached = from.lerp(to, woven.clamp(0.0, 1.0));
        chalk.line([from, reached], (3.0, colour));
        chalk.dashes([reached, to], (1.5, colour));
        chalk.tag_at(reached, ledger::holding(table, id).unwrap_or_default(), colour);
    }
}
