//! The score and the Winds, turn by turn.

use super::{
    account::{Account, Chapter},
    svg::{self, Drawing},
};
use crate::{content::Side, geometry::Vector, rules::magic::channelling::top_strength};

const SIZE: Vector = Vector::new(480.0, 250.0);
const CORNER: Vector = Vector::new(46.0, 46.0);
const PLOT: Vector = Vector::new(380.0, 170.0);

/// A column for each player turn, under a scale from nothing to `top`.
struct Axes<'a> {
    turns: Vec<&'a Chapter>,
    top: i32,
}

impl<'a> Axes<'a> {
    fn new(account: &'a Account, top: i32) -> Option<Self> {
        let turns: Vec<_> = account.chapters.iter().filter(|it| it.clock.turn > 0).collect();
        (!turns.is_empty()).then_some(Self { turns, top })
    }

    fn column(&self) -> f64 {
        PLOT.x / self.turns.len().max(4) as f64
    }

    fn at(&self, column: f64, value: i32) -> Vector {
        CORNER
            + Vector::new(
                column * self.column(),
                PLOT.y * (1.0 - f64::from(value) / f64::from(self.top)),
            )
    }

    fn drawing(&self, title: &str, step: i32, data: &str) -> Drawing {
        let mut markup = svg::rect("paper", Vector::ZERO, SIZE)
            + &svg::text("topic", Vector::new(10.0, 22.0), title);
        for value in (0..=self.top).step_by(step as usize) {
            let start = self.at(0.0, value);
            markup += &svg::polyline("rule", [start, start + Vector::X * PLOT.x]);
            markup += &svg::text("note end", start + Vector::new(-6.0, 4.0), &value.to_string());
        }
        let (mut column, below) = (0.0, Vector::Y * 20.0);
        markup += &svg::text("note end", self.at(0.0, 0) + below, "Round");
        for round in self.turns.chunk_by(|one, next| one.clock.round == next.clock.round) {
            let middle = self.at(column + round.len() as f64 / 2.0, 0);
            markup += &svg::text("note middle", middle + below, &round[0].clock.round.to_string());
            column += round.len() as f64;
            markup +=
                &svg::polyline("rule", [self.at(column, self.top), self.at(column, 0) + below]);
        }
        Drawing { size: SIZE, title: title.to_owned(), markup: markup + data }
    }
}

/// Nothing until a turn has begun.
pub fn charts(account: &Account) -> Vec<Drawing> {
    score(account).into_iter().chain(winds(account)).collect()
}

fn score(account: &Account) -> Option<Drawing> {
    let most = account.chapters.iter().flat_map(|chapter| chapter.score).max()?.clamp(200, 1 << 28);
    let steps = (1..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
    let step = steps.into_iter().find(|step| most / step < 5)?;
    let axes = Axes::new(account, (most + step - 1) / step * step)?;
    let mut data = String::new();
    for (nth, side) in Side::PLAYERS.into_iter().enumerate() {
        let scores =
            (1..).zip(&axes.turns).map(|(column, it)| axes.at(f64::from(column), it.score[nth]));
        let points: Vec<_> = std::iter::once(axes.at(0.0, 0)).chain(scores).collect();
        data += &svg::polyline(&format!("series {}", svg::class(side)), points.iter().copied());
        data.extend(points[1..].iter().map(|&at| svg::emblem(side, at, 4.0)));
        let last = axes.turns.last()?.score;
        let above = (last[nth], nth) > (last[1 - nth], 1 - nth);
        let at = *points.last()? + Vector::new(7.0, if above { -3.0 } else { 11.0 });
        data += &svg::text(&format!("total {}", svg::class(side)), at, &last[nth].to_string());
    }
    Some(axes.drawing("Victory points after each turn", step, &data))
}

fn winds(account: &Account) -> Option<Drawing> {
    account.scenario().terms.magic.channels().then_some(())?;
    let strongest = account.chapters.iter().map(|chapter| chapter.winds).max()?;
    let top = i32::from(top_strength(account.scenario().terms.era).max(strongest).max(1));
    let (axes, mut data) = (Axes::new(account, top)?, String::new());
    for (column, turn) in (0..).map(f64::from).zip(&axes.turns) {
        let (corner, side) = (axes.at(column + 0.15, turn.winds.into()), turn.clock.side);
        data += &svg::rect(
            &format!("bar {}", svg::class(side)),
            corner,
            axes.at(column + 0.85, 0) - corner,
        );
        data += &svg::emblem(side, axes.at(column + 0.5, 0) - Vector::Y * 9.0, 4.0);
        if account.episodes_of(turn).iter().any(|episode| episode.miscast) {
            data += &svg::star("miscast", axes.at(column + 0.5, turn.winds.into()), 10.0, 9);
        }
    }
    data += &svg::star("miscast", Vector::new(SIZE.x - 74.0, 18.0), 10.0, 9);
    data += &svg::text("note", Vector::new(SIZE.x - 60.0, 22.0), "Miscast");
    Some(axes.drawing("The Winds Strength in each turn", 1 + top / 10, &data))
}
