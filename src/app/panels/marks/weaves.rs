//! Each spell that is carried over to a later turn: a thread to its target, as solid as it is woven.

use super::{TablePainter, theme};
use crate::{
    app::panels::magic_status,
    rules::{Aim, Table},
};

pub fn draw(painter: &TablePainter, table: &Table) {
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
        painter.line([from, reached], (3.0, colour));
        painter.dashes([reached, to], (1.5, colour));
        painter.tag_at(reached, magic_status::holding(table, id).unwrap_or_default(), colour);
    }
}
