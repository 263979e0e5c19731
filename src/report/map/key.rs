//! The key and the scale, beneath a map.

use super::{Sheet, ground::FOOT, traces};
use crate::{
    geometry::Vector,
    report::svg::{self, At},
};

pub(super) const HEIGHT: f64 = 34.0;

/// Markup for a sample that runs from one point to another.
type Symbol = fn(Vector, Vector) -> String;

pub(super) fn draw(sheet: &Sheet) -> String {
    let entries: [(&str, Symbol); 8] = [
        ("Move", |from, to| traces::arrow("move ink", &[from, to])),
        ("Charge", |from, to| traces::arrow("charge ink", &[from, to])),
        ("Retreat", |from, to| traces::arrow("flight ink", &[from, to])),
        ("Shot", |from, to| traces::shot("ink", from, to)),
        ("Spell", traces::spell),
        ("Miscast", |_, at| traces::miscast(at)),
        ("Combat", |_, at| traces::melee(at)),
        ("Destroyed", |_, at| traces::fall("ink", at)),
    ];
    let mut markup =
        svg::rect("paper", Vector::Y * sheet.size.y, Vector::new(sheet.size.x, HEIGHT));
    let mut at = Vector::new(10.0, sheet.size.y + HEIGHT / 2.0);
    for (nth, (name, symbol)) in entries.into_iter().enumerate() {
        let (start, is_line) = (at, nth < 5);
        at.x += if is_line { 30.0 } else { 12.0 };
        markup.extend([
            symbol(start, at),
            svg::text("note", at + Vector::new(if nth < 3 { 5.0 } else { 14.0 }, 4.0), name),
        ]);
        at.x += svg::width_of(name, 12.0) + 24.0;
    }
    let inches =
        [FOOT, 6.0, 1.0].into_iter().find(|inches| inches * sheet.scale <= 170.0).unwrap_or(1.0);
    let (length, y) = (inches * sheet.scale, at.y + 5.0);
    let start = Vector::new(sheet.size.x - 10.0 - length, y);
    markup += &format!(r#"<path class="scale" d="M{}v5h{length:.1}v-5"/>"#, At(start));
    markup
        + &svg::text("note middle", start + Vector::new(length / 2.0, 0.0), &format!("{inches}\""))
}
