//! Names beside the units, each where it hides least.

use super::{Layer, Piece, Sheet, ground, traces};
use crate::{
    content::words::clipped,
    geometry::{Vector, extent},
    report::{
        account::Trace,
        svg::{self, At, Text},
    },
    rules::{Table, Unit},
};

const FONT: f64 = 13.0;
const HEIGHT: f64 = 15.0;
const MOST_LETTERS: usize = 26;
/// How far from its unit a label may go, in steps of its height.
const RINGS: u8 = 5;

#[derive(Clone, Copy)]
struct Area {
    centre: Vector,
    half: Vector,
}

impl Area {
    fn around(spots: [Vector; 4]) -> Self {
        let (centre, size) = extent(spots).unwrap_or_default();
        Self { centre, half: size / 2.0 }
    }

    fn overlap(&self, other: &Self) -> f64 {
        let shared = (self.half + other.half - (self.centre - other.centre).abs())
            .min(self.half.min(other.half) * 2.0);
        shared.max(Vector::ZERO).element_product()
    }
}

/// What is on the sheet already, and how much it matters if that is covered.
struct Crowd<'a> {
    sheet: &'a Sheet,
    taken: Vec<(Area, f64)>,
}

impl Crowd<'_> {
    /// Finds a place for words near an area, by preference on the side that `behind` points to.
    fn place(&mut self, words: &str, near: Area, behind: Vector) -> Area {
        let half = Vector::new(svg::width_of(words, FONT) + 4.0, HEIGHT) / 2.0;
        let reach = Area { half: near.half + 2.0 * half + f64::from(RINGS) * HEIGHT, ..near };
        let others: Vec<_> =
            self.taken.iter().filter(|(area, _)| area.overlap(&reach) > 0.0).collect();
        let down = if behind.y >= 0.0 { 1.0 } else { -1.0 };
        let ways = [
            (0.0, down),
            (0.0, -down),
            (1.0, 0.0),
            (-1.0, 0.0),
            (0.5, down),
            (-0.5, down),
            (0.5, -down),
            (-0.5, -down),
        ];
        let mut best = (f64::INFINITY, near);
        for ring in (0..RINGS).map(|ring| f64::from(ring) * HEIGHT) {
            for (nth, way) in (0..).zip(ways) {
                let inconvenience = ring * 5.0 + f64::from(nth) * 6.0;
                if inconvenience < best.0 {
                    let centre = near.centre + Vector::from(way) * (near.half + half + 2.0 + ring);
                    let area = Area { centre: centre.min(self.sheet.size - half).max(half), half };
                    let hidden: f64 =
                        others.iter().map(|(other, worth)| other.overlap(&area) * worth).sum();
                    best = if inconvenience + hidden < best.0 {
                        (inconvenience + hidden, area)
                    } else {
                        best
                    };
                }
            }
        }
        self.taken.push((best.1, 3.0));
        best.1
    }

    /// A group that is placed at `origin`. `sequel` is set in another style.
    fn label(
        &mut self,
        class: &str,
        [words, sequel]: [&str; 2],
        near: Area,
        behind: Vector,
        origin: Vector,
    ) -> String {
        let area = self.place(&format!("{words}{sequel}"), near, behind);
        let (at, edge) = (
            area.centre - origin,
            near.centre.clamp(area.centre - area.half, area.centre + area.half),
        );
        let apart = ((area.centre - near.centre).abs() - area.half - near.half).max_element()
            > HEIGHT / 2.0;
        let leader = if apart {
            svg::polyline("leader", [edge - origin, near.centre - origin])
        } else {
            String::new()
        };
        let sequel = if sequel.is_empty() {
            String::new()
        } else {
            format!(r#"<tspan class="loss">{}</tspan>"#, Text(sequel))
        };
        format!(
            r#"<g transform="translate({})">{leader}<text class="label {class}" x="{:.0}" y="{:.0}">{}{sequel}</text></g>"#,
            At(origin),
            at.x,
            at.y + FONT * 0.35,
            Text(words),
        )
    }
}

pub(super) fn draw(sheet: &Sheet, table: &Table, traces: &[&Trace]) -> Vec<Piece> {
    let tray = |unit: &Unit| Area::around(unit.footprint().corners().map(|spot| sheet.at(spot)));
    let dot = |centre| Area { centre, half: Vector::splat(8.0) };
    let mut crowd = Crowd { sheet, taken: table.bodies().map(|unit| (tray(unit), 1.0)).collect() };
    crowd.taken.extend(ground::names(sheet, table).map(|(at, name)| {
        (
            Area {
                centre: at - Vector::Y * 4.0,
                half: Vector::new(svg::width_of(name, 12.0), HEIGHT) / 2.0,
            },
            0.5,
        )
    }));
    crowd.taken.extend(traces.iter().filter_map(|trace| match trace {
        Trace::Fall { at, .. } | Trace::Melee { at } | Trace::Miscast { at } => {
            Some((dot(traces::inside(sheet, *at)), 1.0))
        }
        _ => None,
    }));

    let mut pieces = Vec::new();
    for unit in table.bodies().filter(|unit| sheet.shows(unit.centre())) {
        let models =
            if unit.is_singular() { String::new() } else { format!(" {}", unit.formation.models) };
        let words = [&*(shortened(&unit.name) + &models), &losses(unit, traces)];
        let behind = unit.placement.pose.facing.forward() * Vector::new(-1.0, 1.0);
        let markup = crowd.label(
            svg::class(unit.side),
            words,
            tray(unit),
            behind,
            sheet.at(unit.placement.pose.at.vector()),
        );
        pieces.push(Piece { layer: Layer::Labels, unit: Some(unit.id), markup });
    }

    let lasting = table
        .templates
        .iter()
        .filter_map(|it| Some((it.form.centre(), &table.lasting(it.id)?.source.name)));
    let mut notes: Vec<_> =
        lasting.map(|(spot, name)| ("magic".to_owned(), shortened(name), sheet.at(spot))).collect();
    for trace in traces {
        let note = match trace {
            Trace::Spell { name, to, .. } => ("magic".to_owned(), shortened(name), sheet.at(*to)),
            Trace::Fall { unit, side, at } => (
                format!("fallen {}", svg::class(*side)),
                shortened(table.name(*unit)),
                traces::inside(sheet, *at),
            ),
            _ => continue,
        };
        if notes.iter().all(|other| other.1 != note.1 || other.2.distance(note.2) > 4.0 * HEIGHT) {
            notes.push(note);
        }
    }
    notes.retain(|(.., at)| at.min_element() >= 0.0 && at.cmple(sheet.size).all());
    let notes = notes
        .iter()
        .map(|(class, words, at)| crowd.label(class, [words, ""], dot(*at), Vector::Y, *at));
    pieces.extend(notes.map(|markup| Piece::new(Layer::Labels, markup)));
    pieces
}

fn shortened(name: &str) -> String {
    clipped(name, MOST_LETTERS)
}

/// The models that a unit lost, or else the wounds.
fn losses(unit: &Unit, traces: &[&Trace]) -> String {
    let (models, wounds) = traces.iter().fold((0, 0), |sum, trace| match trace {
        Trace::Loss { unit: id, models, wounds } if *id == unit.id => {
            (sum.0 + u32::from(*models), sum.1 + u32::from(*wounds))
        }
        _ => sum,
    });
    match (models, wounds) {
        (0, 0) => String::new(),
        (0, wounds) => format!("\u{A0}(−{wounds}W)"),
        (models, _) => format!("\u{A0}(−{models})"),
    }
}
