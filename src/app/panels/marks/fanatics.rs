//! A name beside each fanatic, which is too small to find among the regiments without one.

use super::{TablePainter, theme};
use crate::rules::Table;

pub fn draw(painter: &TablePainter, table: &Table) {
    for lasting in table.lastings.iter().filter(|it| it.whirl().is_some()) {
        if let Some(template) = table.template(lasting.id) {
            painter.tag_at(
                template.form.centre() - crate::geometry::Vector::Y * 1.5,
                "Fanatic".to_owned(),
                theme::BAD,
            );
        }
    }
}
