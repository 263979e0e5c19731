//! Where a line of text has its points.

use std::ops::Range;

use super::{Line, heading::frame};
use crate::import::words;

/// Each program has one, in order of how little else can be mistaken for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `90 - Name`.
    First,
    /// `Name - 90`.
    Last,
    /// `Name (90 pts)`.
    Round,
    /// `Name [90 pts]`.
    Square,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::First, Self::Last, Self::Round, Self::Square];

    /// The one that most lines have. A title often has another.
    pub fn of(lines: &[Line]) -> Option<Self> {
        let lines: Vec<_> = lines.iter().filter(|line| frame(**line).is_none()).collect();
        let count = |style: &Self| {
            let is_priced = |line: &&&Line| {
                let is_bracketed = matches!(style, Self::Round | Self::Square);
                (is_bracketed || line.bullet.is_none()) && split(line.text, *style).is_some()
            };
            lines.iter().filter(is_priced).count()
        };
        Self::ALL.into_iter().rev().max_by_key(count).filter(|style| count(style) > 0)
    }
}

/// A whole number, with or without separators of thousands.
pub fn amount(text: &str) -> Option<u32> {
    let text = text.trim();
    let text = [".0", ".00"].iter().find_map(|it| text.strip_suffix(it)).unwrap_or(text);
    let mut groups = text.split([',', ' ', '.', '\'']);
    let first = groups.next().filter(|it| it.starts_with(|it: char| it.is_ascii_digit()))?;
    let rest: Vec<_> = groups.collect();
    let digits = [first].into_iter().chain(rest.iter().copied()).collect::<String>();
    digits.parse().ok().filter(|_| rest.iter().all(|it| it.len() == 3))
}

fn is_the_unit(word: &str) -> bool {
    let units =
        ["pts", "pt", "points", "point", "p", "pkte", "pkt", "punkte", "p ti", "puntos", "分"];
    units.contains(&&*words::plain(word))
}

/// `90 pts`, in any of the builder's languages, and whether it had a unit at all.
pub fn priced(text: &str) -> Option<(u32, bool)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let points = amount(number).filter(|_| unit.is_empty() || is_the_unit(unit))?;
    Some((points, !unit.is_empty()))
}

/// The first price in brackets, and where it is.
pub fn tag(text: &str, style: Style) -> Option<(Range<usize>, u32)> {
    let (open, close) = if style == Style::Round { ('(', ')') } else { ('[', ']') };
    text.match_indices(open).find_map(|(start, _)| {
        let length = text[start..].find(close)?;
        let (points, has_a_unit) = priced(&text[start + 1..start + length])?;
        has_a_unit.then_some((start..start + length + 1, points))
    })
}

/// A line without its points, and those.
pub fn split(text: &str, style: Style) -> Option<(String, u32)> {
    let trimmed = |text: &str| text.trim_matches([' ', '*', '_']).to_owned();
    match style {
        Style::First => {
            let (points, rest) = text.split_once('-')?;
            // `0-1 per 1,000 points` is a range.
            let is_spaced =
                points.ends_with(' ') || !rest.starts_with(|it: char| it.is_ascii_digit());
            let is_a_unit = is_spaced && rest.contains(char::is_alphabetic);
            Some((trimmed(rest), priced(points.trim()).filter(|_| is_a_unit)?.0))
        }
        Style::Last => {
            let (rest, points) = text.trim_end_matches([',', ' ']).rsplit_once(" -")?;
            Some((trimmed(rest), priced(points.trim())?.0))
        }
        Style::Round | Style::Square => {
            let (place, points) = tag(text, style)?;
            let (before, after) = (trimmed(&text[..place.start]), trimmed(&text[place.end..]));
            let after = if after == "," { "" } else { &after };
            let is_whole = after.is_empty() || after.starts_with([':', ',']);
            (is_whole && !before.is_empty()).then(|| (before + after, points))
        }
    }
}

/// Whether a line has a price anywhere outside a remark such as `(0-1 per 1000 points)`.
pub fn are_mentioned(text: &str) -> bool {
    let plain = words::plain(text);
    let all: Vec<_> = plain.split(' ').collect();
    let is_a_price = |(nth, word): (usize, &&str)| {
        let next = all.get(nth + 1).filter(|it| it.len() > 1 && is_the_unit(it));
        let is_a_rate = all[nth.saturating_sub(2)..nth].contains(&"per");
        !is_a_rate && priced(word).is_some_and(|(_, has_a_unit)| has_a_unit || next.is_some())
    };
    all.iter().enumerate().any(is_a_price)
}
