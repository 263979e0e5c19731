//! The table from above, to scale, with what happened on it.

mod ground;
mod key;
mod labels;
mod reel;
mod traces;
mod troops;

use std::ops::RangeInclusive;

pub(super) use reel::reel;

use super::{
    account::{self, Account, Episode, Trace},
    svg::{self, Drawing},
};
use crate::{
    content::Scenario,
    geometry::{Pose, Vector},
    record::Vantage,
    rules::{Id, Tableau},
};

/// A table is drawn as large as fits in this.
const WHOLE: Vector = Vector::new(960.0, 900.0);
const CLOSE_UP: Vector = Vector::new(560.0, 340.0);
/// The least width of a close-up, in inches.
const NARROWEST: f64 = 26.0;
const TITLE_HEIGHT: f64 = 38.0;
const CAPTION_LETTERS: usize = 100;
const CAPTION_HEIGHT: f64 = 22.0;

/// The part of the table that a map shows.
#[derive(Clone, Copy)]
struct Sheet {
    size: Vector,
    /// The spot in the middle.
    centre: Vector,
    /// Pixels to the inch.
    scale: f64,
}

/// From the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Ground,
    Templates,
    Tracks,
    Troops,
    Marks,
    Labels,
}

/// Something drawn. One that belongs to a unit is a group, placed by its transform.
struct Piece {
    layer: Layer,
    unit: Option<Id>,
    markup: String,
}

impl Piece {
    fn new(layer: Layer, markup: String) -> Self {
        Self { layer, unit: None, markup }
    }
}

impl Sheet {
    fn whole(scenario: &Scenario) -> Self {
        let table = Vector::from(scenario.terms.table);
        let scale = (WHOLE / table).min_element();
        Self { size: Vector::new(WHOLE.x, (table.y * scale).ceil()), centre: Vector::ZERO, scale }
    }

    fn close_up(scenario: &Scenario, centre: Vector, extent: Vector) -> Self {
        let table = Vector::from(scenario.terms.table);
        let scale = (CLOSE_UP / extent.max(Vector::new(NARROWEST, 1.0))).min_element();
        let slack = ((table - CLOSE_UP / scale) / 2.0).max(Vector::ZERO);
        Self { size: CLOSE_UP, centre: centre.clamp(-slack, slack), scale }
    }

    fn at(&self, spot: Vector) -> Vector {
        self.size / 2.0 + (spot - self.centre) * Vector::new(self.scale, -self.scale)
    }

    fn shows(&self, spot: Vector) -> bool {
        let at = self.at(spot);
        at.min_element() >= 0.0 && at.cmple(self.size).all()
    }

    /// Places a group whose own upward direction is forward.
    fn transform(&self, pose: Pose) -> String {
        format!(
            "translate({}) rotate({:.1})",
            svg::At(self.at(pose.at.vector())),
            pose.facing.in_degrees()
        )
    }

    /// The table as a tableau has it, and the traces that led there.
    fn pieces(&self, scenario: &Scenario, tableau: &Tableau, traces: &[&Trace]) -> Vec<Piece> {
        let table = tableau.table(scenario);
        let mut pieces = vec![Piece::new(Layer::Ground, ground::draw(self, &table))];
        pieces.push(Piece::new(Layer::Templates, ground::templates(self, &table)));
        pieces.extend(traces::draw(self, traces));
        pieces.extend(table.bodies().map(|unit| troops::draw(self, &table, unit)));
        pieces.extend(labels::draw(self, &table, traces));
        pieces.sort_by_key(|piece| piece.layer);
        pieces
    }

    fn still(&self, scenario: &Scenario, tableau: &Tableau, episodes: &[&Episode]) -> String {
        let traces: Vec<_> = episodes.iter().flat_map(|episode| &episode.traces).collect();
        self.pieces(scenario, tableau, &traces).into_iter().map(|piece| piece.markup).collect()
    }

    /// With a key beneath. What strays from the sheet is cut off.
    fn keyed(&self, title: String, markup: &str) -> Drawing {
        let (width, height) = self.size.into();
        let markup =
            format!(r#"<svg width="{width}" height="{height}">{markup}</svg>{}"#, key::draw(self));
        Drawing { size: self.size + Vector::Y * key::HEIGHT, title, markup }
    }
}

/// The table at the end of some player turns, with all that happened in them. Nothing if the
/// battle has none of them.
pub fn of_turns(account: &Account, turns: &RangeInclusive<u16>) -> Option<Drawing> {
    let (first, last) = (account.turns(turns).next()?, account.turns(turns).last()?);
    let episodes: Vec<_> = account.turns(turns).flat_map(|it| account.episodes_of(it)).collect();
    let title = match first.clock.turn == last.clock.turn {
        true => account::title(first.clock),
        false => format!("{} to {}", account::title(first.clock), account::title(last.clock)),
    };
    let sheet = Sheet::whole(account.scenario());
    Some(sheet.keyed(
        title,
        &sheet.still(account.scenario(), &account.tableau(last.events.end), &episodes),
    ))
}

/// Puts a heading on a map that will be seen apart from its page.
pub fn titled(account: &Account, map: Drawing) -> Drawing {
    let title = format!("{}: {}", account.scenario().name, map.title);
    let band = svg::rect("band", Vector::ZERO, Vector::new(map.size.x, TITLE_HEIGHT));
    let heading = svg::text("heading", Vector::new(12.0, 25.0), &title);
    let markup =
        format!(r#"{band}{heading}<g transform="translate(0,{TITLE_HEIGHT})">{}</g>"#, map.markup);
    Drawing { size: map.size + Vector::Y * TITLE_HEIGHT, title, markup }
}

/// Quotes the players' captions of some turns beneath a map that has no story beside it.
pub fn captioned(account: &Account, turns: &RangeInclusive<u16>, mut map: Drawing) -> Drawing {
    let captions = account.turns(turns).flat_map(|chapter| account.captions(&chapter.events));
    for caption in captions.filter(|it| !it.text.is_empty()) {
        for line in textwrap::wrap(&format!("“{}”", caption.text), CAPTION_LETTERS) {
            let corner = Vector::Y * map.size.y;
            map.markup += &svg::rect("paper", corner, Vector::new(map.size.x, CAPTION_HEIGHT));
            map.markup += &svg::text("topic", corner + Vector::new(12.0, 15.0), &line);
            map.size.y += CAPTION_HEIGHT;
        }
    }
    map
}

pub(super) fn of_episode(account: &Account, episode: &Episode) -> Option<Drawing> {
    let (centre, extent) = episode.extent()?;
    let sheet = Sheet::close_up(account.scenario(), centre, extent + 10.0);
    let markup = sheet.still(account.scenario(), &account.tableau(episode.events.end), &[episode]);
    Some(Drawing { size: sheet.size, title: episode.headline()?.text.clone(), markup })
}

/// What a pinned view looks at, after this many events.
pub(super) fn of_view(account: &Account, events: usize, view: Vantage) -> Drawing {
    let sheet = Sheet::close_up(account.scenario(), view.focus.vector(), Vector::X * view.distance);
    let markup = sheet.still(account.scenario(), &account.tableau(events), &[]);
    Drawing { size: sheet.size, title: "A view that the players pinned".to_owned(), markup }
}
