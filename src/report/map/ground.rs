//! The mat, the terrain and the spells that lie on it.

use std::collections::BTreeSet;

use super::Sheet;
use crate::{
    content::{Side, Terrain, TerrainKind},
    geometry::{Shape, Vector},
    report::svg::{self, At},
    rules::{Form, Table},
};

/// The inches between the lines of the grid.
pub(super) const FOOT: f64 = 12.0;
const TREE_INCHES: f64 = 1.9;
const MOST_TREES_ACROSS: f64 = 12.0;

pub(super) fn draw(sheet: &Sheet, table: &Table) -> String {
    let half = Vector::from(table.scenario.terms.table) / 2.0;
    let corner = sheet.at(half * Vector::new(-1.0, 1.0));
    let mut markup = svg::rect("band", Vector::ZERO, sheet.size)
        + &svg::rect("mat", corner, half * 2.0 * sheet.scale);
    if table.status.clock.turn == 0 {
        markup.extend(Side::PLAYERS.map(|side| zone(sheet, table, side)));
    }
    let steps = |half: f64| {
        (1..(2.0 * half / FOOT).ceil() as u32).map(move |nth| f64::from(nth) * FOOT - half)
    };
    let lines = steps(half.x).map(|x| [Vector::new(x, half.y), Vector::new(x, -half.y)]);
    let lines =
        lines.chain(steps(half.y).map(|y| [Vector::new(-half.x, y), Vector::new(half.x, y)]));
    let lines: String =
        lines.map(|[from, to]| format!("M{}L{}", At(sheet.at(from)), At(sheet.at(to)))).collect();
    markup += &format!(r#"<path class="grid" d="{lines}"/>"#);

    let mut features: Vec<_> = table.features.iter().map(|feature| &feature.terrain).collect();
    features.sort_by_key(|it| (it.kind != TerrainKind::Hill, it.kind != TerrainKind::River));
    markup.extend(features.iter().map(|terrain| feature(sheet, terrain)));
    markup.extend(names(sheet, table).map(|(at, name)| svg::text("place", at, name)));
    markup
}

/// Where each feature's name is written. Pieces that share a name are named once.
pub(super) fn names<'a>(
    sheet: &Sheet,
    table: &Table<'a>,
) -> impl Iterator<Item = (Vector, &'a str)> {
    let mut named = BTreeSet::new();
    let features = table.features.iter().map(|feature| &feature.terrain);
    features.filter(move |it| sheet.shows(it.at.vector()) && named.insert(&it.name)).map(
        |terrain| {
            let slim = terrain.size.0.min(terrain.size.1) * sheet.scale;
            let drop = if slim < 45.0 && terrain.kind != TerrainKind::River {
                slim / 2.0 + 14.0
            } else {
                4.0
            };
            let (at, margin) =
                (sheet.at(terrain.at.vector()), svg::width_of(&terrain.name, 12.0) / 2.0);
            (Vector::new(at.x.min(sheet.size.x - margin).max(margin), at.y + drop), &*terrain.name)
        },
    )
}

fn zone(sheet: &Sheet, table: &Table, side: Side) -> String {
    let (terms, rear) = (&table.scenario.terms, -table.status.zone(side).facing().forward().y);
    let (x, near, far) = (terms.table.0 / 2.0, terms.zone_gap * rear, terms.table.1 / 2.0 * rear);
    let corners = [(-x, near), (x, near), (x, far), (-x, far)].map(|spot| sheet.at(spot.into()));
    svg::polygon(&format!("zone {}", svg::class(side)), corners)
}

fn feature(sheet: &Sheet, terrain: &Terrain) -> String {
    use TerrainKind::*;
    let shape = terrain.shape();
    let (size, outline) = (shape.size(), shape.outline(5));
    let area = |class, share: f64| {
        svg::polygon(class, outline.iter().map(|&spot| sheet.at(shape.centre().lerp(spot, share))))
    };
    let stroke = |class, from: Vector, to: Vector| {
        svg::polyline(class, [from, to].map(|it| sheet.at(shape.spot(it * size / 2.0))))
    };
    let rows = |class| -> String {
        [-0.6, -0.2, 0.2, 0.6]
            .map(|y| stroke(class, Vector::new(-0.75, y), Vector::new(0.75, y)))
            .concat()
    };
    match terrain.kind {
        Hill => area("hill", 1.0) + &area("hill", 0.62),
        Wood => area("wood", 1.0) + &trees(sheet, &shape),
        River => area("water", 1.0),
        Marsh => area("marsh", 1.0) + &rows("tufts"),
        Field => area("field", 1.0) + &rows("furrow"),
        Ruin => area("ruin", 1.0),
        Graveyard => area("ruin", 1.0) + &rows("tufts"),
        Building | Tower => area("roof", 1.0) + &stroke("furrow", Vector::NEG_X, Vector::X),
        Bridge | Fence => area("timber", 1.0),
        Vent => area("vent", 1.0),
        _ => area("stone", 1.0),
    }
}

fn trees(sheet: &Sheet, wood: &Shape) -> String {
    let step = TREE_INCHES.max(wood.size().max_element() / MOST_TREES_ACROSS);
    let [columns, rows] = wood.size().to_array().map(|side| (side / step / 2.0).ceil() as i32);
    let cells =
        (-rows..=rows).flat_map(|row| (-columns..=columns).map(move |column| (column, row)));
    let spots = cells.map(|(column, row)| {
        // Staggered and a little askew, so that it is not an orchard.
        let askew = f64::from((column * 7 + row * 3).rem_euclid(5)) / 12.0;
        wood.spot(
            Vector::new(
                f64::from(column) + f64::from(row & 1) / 2.0 - 0.25,
                f64::from(row) + askew - 0.2,
            ) * step,
        )
    });
    let spots = spots.filter(|&spot| wood.gap_to(spot) < -0.4 * step);
    spots.map(|spot| svg::circle("tree", sheet.at(spot), 0.42 * step * sheet.scale)).collect()
}

pub(super) fn templates(sheet: &Sheet, table: &Table) -> String {
    table.templates.iter().map(|template| form(sheet, "template", &template.form)).collect()
}

pub(super) fn form(sheet: &Sheet, class: &str, form: &Form) -> String {
    match form {
        Form::Disc { centre, diameter } => {
            svg::circle(class, sheet.at(centre.vector()), diameter / 2.0 * sheet.scale)
        }
        Form::Square { .. } => {
            svg::polygon(class, form.shapes()[0].corners().into_iter().map(|spot| sheet.at(spot)))
        }
        Form::Line(points) => {
            svg::polyline(&format!("{class} line"), points.iter().map(|it| sheet.at(it.vector())))
        }
        Form::Flame { tip, .. } => {
            let head = form.shapes().pop().map(|head| head.outline(3)).unwrap_or_default();
            // The far half of its round end, from one side to the other.
            let axis = form.centre() - tip.vector();
            let mut edge: Vec<_> =
                head.into_iter().filter(|&spot| (spot - form.centre()).length() > 3.0).collect();
            edge.sort_by(|&one, &other| axis.perp_dot(one).total_cmp(&axis.perp_dot(other)));
            svg::polygon(class, edge.into_iter().chain([tip.vector()]).map(|spot| sheet.at(spot)))
        }
    }
}
