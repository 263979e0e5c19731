//! Arrows and symbols for what happened.

use super::{Layer, Piece, Sheet, ground};
use crate::{
    geometry::{Shape, Vector, length},
    report::{
        account::Trace,
        svg::{self, At},
    },
    rules::Gait,
};

/// A shorter move, in inches, gets no arrow.
const SHORTEST: f64 = 1.0;

pub(super) fn draw(sheet: &Sheet, traces: &[&Trace]) -> [Piece; 2] {
    let (mut tracks, mut marks, mut seen) = (String::new(), String::new(), Vec::new());
    for trace in traces {
        let spots: Vec<_> = trace.spots().into_iter().map(|spot| sheet.at(spot)).collect();
        match trace {
            Trace::Move { unit, side, gait, path, size } => {
                let (Some(&start), Some(&end)) = (path.first(), path.last()) else { continue };
                if spots[0].distance(spots[spots.len() - 1]) < SHORTEST * sheet.scale {
                    continue;
                }
                if !seen.contains(unit) {
                    seen.push(*unit);
                    let corners =
                        Shape::behind(start, size.x, size.y).corners().map(|it| sheet.at(it));
                    tracks += &svg::polygon(&format!("ghost {}", svg::class(*side)), corners);
                }
                let class = format!("{} {}", style(*gait), svg::class(*side));
                // An arrow stops at the edge of the unit, unless the move is too short for that.
                let tray = Shape::behind(end, size.x, size.y).grown(0.1);
                let outside = clear_of(&tray, trace.spots()).into_iter().map(|spot| sheet.at(spot));
                match outside.collect::<Vec<_>>() {
                    line if length(&line) > 14.0 => tracks += &arrow(&class, &line),
                    _ => marks += &arrow(&class, &spots),
                }
            }
            Trace::Shot { side, from, to } => {
                marks += &shot(svg::class(*side), sheet.at(*from), sheet.at(*to))
            }
            Trace::Spell { from, to, .. } => marks += &spell(sheet.at(*from), sheet.at(*to)),
            Trace::Blast { form, magical } => {
                marks += &ground::form(sheet, if *magical { "template" } else { "blast" }, form)
            }
            Trace::Miscast { at } => marks += &miscast(sheet.at(*at)),
            Trace::Melee { at } => marks += &melee(sheet.at(*at)),
            Trace::Fall { side, at, .. } => marks += &fall(svg::class(*side), inside(sheet, *at)),
            Trace::Loss { .. } => {}
        }
    }
    [Piece::new(Layer::Tracks, tracks), Piece::new(Layer::Marks, marks)]
}

/// A unit that fled the field is marked where it left.
pub(super) fn inside(sheet: &Sheet, spot: Vector) -> Vector {
    let at = sheet.at(spot);
    let near = at.min(sheet.size - 9.0).max(Vector::splat(9.0));
    if near.distance(at) < 12.0 * sheet.scale && sheet.centre == Vector::ZERO { near } else { at }
}

fn style(gait: Gait) -> &'static str {
    match gait {
        Gait::Charge | Gait::Pursue => "charge",
        Gait::Flee | Gait::FallBack | Gait::GiveGround => "flight",
        _ => "move",
    }
}

/// A line up to where it enters a shape.
fn clear_of(shape: &Shape, mut line: Vec<Vector>) -> Vec<Vector> {
    let Some(first) = line.iter().position(|&spot| shape.gap_to(spot) <= 0.0) else { return line };
    let within = line[first];
    line.truncate(first);
    if let Some(&last) = line.last() {
        let free = crate::geometry::farthest(last.distance(within), |by| {
            shape.gap_to(last.move_towards(within, by)) > 0.0
        });
        line.push(last.move_towards(within, free));
    }
    line
}

pub(super) fn arrow(class: &str, line: &[Vector]) -> String {
    let head = if class.starts_with("charge") { 14.0 } else { 10.0 };
    let Some((&tip, rest)) = line.split_last() else { return String::new() };
    let shaft = rest.iter().rposition(|spot| spot.distance(tip) > head).unwrap_or(0);
    let Some(&bend) = rest.get(shaft) else { return String::new() };
    let back = (bend - tip).normalize_or(Vector::Y) * head;
    let shaft = svg::polyline("shaft", rest[..=shaft].iter().copied().chain([tip + back * 0.9]));
    let head =
        svg::polygon("head", [tip, tip + back + back.perp() * 0.5, tip + back - back.perp() * 0.5]);
    format!(r#"<g class="{class}">{shaft}{head}</g>"#)
}

pub(super) fn shot(class: &str, from: Vector, to: Vector) -> String {
    format!(
        r#"<g class="{class}">{}{}</g>"#,
        svg::polyline("shot", [from, to]),
        svg::circle("strike", to, 3.5)
    )
}

pub(super) fn spell(from: Vector, to: Vector) -> String {
    // A curve, so that it is not hidden by a shot between the same units.
    let bend = from.midpoint(to) + (to - from).perp() * 0.15;
    let path = format!(r#"<path class="spell" d="M{}Q{} {}"/>"#, At(from), At(bend), At(to));
    path + &svg::star("spark", to, 9.0, 4)
}

pub(super) fn miscast(at: Vector) -> String {
    svg::star("miscast", at, 13.0, 9)
}

pub(super) fn melee(at: Vector) -> String {
    let swords = "M-4.5,4.5L5,-5M4.5,4.5L-5,-5M-5,1L-1,5M5,1L1,5";
    format!(
        r#"<g transform="translate({})">{}<path class="swords" d="{swords}"/></g>"#,
        At(at),
        svg::circle("clash", Vector::ZERO, 9.0)
    )
}

pub(super) fn fall(class: &str, at: Vector) -> String {
    let cross = format!("M{}l12,12m0,-12l-12,12", At(at - 6.0));
    format!(r#"<path class="halo" d="{cross}"/><path class="fall {class}" d="{cross}"/>"#)
}
