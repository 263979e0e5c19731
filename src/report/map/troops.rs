//! A unit: its tray, a dot for each model, and its side's emblem at the front.

use std::fmt::Write;

use super::{Layer, Piece, Sheet};
use crate::{
    geometry::Vector,
    report::svg::{self, At, Text},
    rules::{Table, Unit, Who},
};

pub(super) fn draw(sheet: &Sheet, table: &Table, unit: &Unit) -> Piece {
    let (size, places) = (unit.size() * sheet.scale, unit.places());
    let bearing = match (unit.conditions.fleeing, unit.skirmishes() && !unit.is_lone()) {
        (true, _) => " fleeing",
        (_, true) => " loose",
        _ => "",
    };
    let names: Vec<_> = table.party(unit).map(|member| &*member.name).collect();
    let mut markup = format!(
        r#"<g class="{}{bearing}" transform="{}"><title>{}</title>{}"#,
        svg::class(unit.side),
        sheet.transform(unit.placement.pose),
        Text(&names.join(", with ")),
        svg::rect("tray", Vector::NEG_X * size.x / 2.0, size),
    );
    let (mut ranks, mut girth, mut heroes) = (String::new(), 0.0, String::new());
    for place in places {
        let (centre, base) =
            (place.offset * Vector::new(1.0, -1.0) * sheet.scale, place.size * sheet.scale);
        if unit.profile.character || matches!(place.who, Who::Character(_)) {
            heroes += &svg::circle("hero", centre, base.min_element() * 0.34);
        } else {
            // A stroke with round ends is a dot on a square base, and a horse's back on a long one.
            let length = ((base.y - base.x) * 0.7).max(0.1);
            _ = write!(ranks, "M{}v{length:.1}", At(centre - Vector::Y * length / 2.0));
            girth = base.min_element() * 0.5;
        }
    }
    if !ranks.is_empty() {
        _ = write!(markup, r#"<path class="ranks" stroke-width="{girth:.1}" d="{ranks}"/>"#);
    }
    markup.extend([heroes, svg::emblem(unit.side, Vector::NEG_Y * 2.0, 3.6), "</g>".to_owned()]);
    Piece { layer: Layer::Troops, unit: Some(unit.id), markup }
}
