//! What follows a unit's name in a text list: options, stat rows, rules, notes and its models.

use super::{
    Line,
    points::{self, Style},
};
use crate::import::{
    list::{Choice, Format, Role},
    stat_line::{Cell, StatLine},
    words,
};

const DEEPEST_BRACKETS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Rules,
    Note,
    /// What New Recruit and BattleScribe may add, which says nothing that is needed.
    Idle,
}

const LABELS: [(&str, Label); 3] = [
    ("special rules, rules", Label::Rules),
    ("note, your notes", Label::Note),
    ("categories", Label::Idle),
];

const FOREIGN_LABELS: [(&str, Label); 2] = [
    (
        "sonderregeln, règles spéciales, reglas especiales, regole speciali, zasady specjalne, 特殊规则",
        Label::Rules,
    ),
    ("deine notizen, vos notes, tus notas, 你的笔记", Label::Note),
];

pub enum Detail {
    /// None for a blank row.
    Stats(Option<StatLine>),
    Choices(Vec<Choice>),
    Note(String),
}

pub fn read(line: Line, format: Format) -> Option<Detail> {
    let text = line.text.trim_end_matches([',', ' ']);
    let models = || models(text).filter(|_| format != Format::BuilderText);
    stat_row(text).or_else(|| labelled(text)).or_else(|| Some(Detail::Choices(vec![models()?])))
}

pub fn is_foreign(line: Line) -> bool {
    let label = line.text.split_once(':').map_or("", |(label, _)| words::bracketed(label).0);
    let is_a_row = stat_row(line.text.trim_end_matches([',', ' '])).is_some();
    words::exactly(label, &FOREIGN_LABELS).is_some() || (is_a_row && !line.text.contains("WS("))
}

/// `[Name] M(4) WS(3) ...`, with the cells in their usual order.
fn stat_row(line: &str) -> Option<Detail> {
    let named = line.strip_prefix('[').and_then(|it| it.split_once(']'));
    let (name, rest) = named.unwrap_or(("", line));
    let rest = rest.replace("( )", "()");
    let cell = |word: &str| Some(Cell::read(word.split_once('(')?.1.strip_suffix(')')?));
    let cells: Vec<_> = rest.split_whitespace().map(cell).collect::<Option<_>>()?;
    let cells: [Cell; 9] = cells.try_into().ok()?;
    Some(Detail::Stats((cells != [Cell::Dash; 9]).then(|| StatLine::new(name, cells))))
}

/// `Special Rules: ...` or `Note: ...`. A detachment's rules have its name in brackets.
fn labelled(line: &str) -> Option<Detail> {
    let (label, text) = line.split_once(':')?;
    let ((label, whose), text) = (words::bracketed(label), text.trim_matches(['_', '*', ' ']));
    let rules =
        || words::split(text, ',').into_iter().map(|it| Choice::new(Role::Rule, it)).collect();
    Some(
        match (
            words::exactly(label, &LABELS).or_else(|| words::exactly(label, &FOREIGN_LABELS))?,
            whose,
        ) {
            (Label::Rules, None) => Detail::Choices(rules()),
            (Label::Rules, Some(whose)) => Detail::Choices(vec![Choice {
                parts: rules(),
                ..Choice::new(Role::Detached, whose)
            }]),
            (Label::Note, _) => Detail::Note(text.to_owned()),
            (Label::Idle, _) => Detail::Choices(Vec::new()),
        },
    )
}

/// `7x Name [24 pts]: Shield` or `7x Name, Shield`.
fn models(line: &str) -> Option<Choice> {
    let (count, rest) = times(line)?;
    let (head, options) = match (&words::split(rest, ':')[..], &words::split(rest, ',')[..]) {
        ([first, ..], [other, ..]) => rest.split_at(first.len().min(other.len())),
        _ => return None,
    };
    let mut models = choice(head, 0);
    models.parts.extend(choices(options.trim_start_matches([':', ',', ' '])));
    Some(Choice { role: Role::Models, count: Some(count), ..models })
}

/// `2x Name`, but not `2 Name`.
fn times(text: &str) -> Option<(u32, &str)> {
    let has_an_x = text.split(' ').next()?.ends_with(['x', 'X', '×']);
    words::counted(text)
        .filter(|(_, rest)| has_an_x && rest.starts_with(|it| !matches!(it, ':' | ',')))
}

pub fn choices(text: &str) -> Vec<Choice> {
    words::split(text, ',').into_iter().map(|it| choice(it, 0)).collect()
}

/// The builder's `2x Name [Part + Part] [Book p. 12]`, or New Recruit's
/// `Name [42 pts] (Part [35 pts], Part)`.
fn choice(text: &str, depth: usize) -> Choice {
    let (count, mut name) = times(text).map_or((None, text), |(count, name)| (Some(count), name));
    let is_page =
        |inner: &str| inner.contains("p. ") && inner.ends_with(|it: char| it.is_ascii_digit());
    if let Some((before, inner)) = name.strip_suffix(']').and_then(|it| it.rsplit_once('['))
        && is_page(inner)
    {
        name = before.trim();
    }
    let (name, parts) = match points::tag(name, Style::Square) {
        Some((place, _)) => priced_parts(name, place),
        None => name.strip_suffix(']').and_then(|it| it.split_once('[')).unwrap_or((name, "")),
    };
    let parts = if depth < DEEPEST_BRACKETS { words::split(parts, '+') } else { Vec::new() };
    let parts = parts.into_iter().flat_map(|it| words::split(it, ','));
    let parts = parts.map(|part| choice(part, depth + 1)).collect();
    Choice { count, parts, ..Choice::option(name.trim()) }
}

/// A name and its parts, given the first price in it. That is a part's if the whole is free.
fn priced_parts(text: &str, price: std::ops::Range<usize>) -> (&str, &str) {
    let (before, after) = (&text[..price.start], text[price.end..].trim());
    let is_within = before.matches('(').count() > before.matches(')').count();
    match text.split_once('(').filter(|_| is_within) {
        Some((name, parts)) => (name, parts.strip_suffix(')').unwrap_or(parts)),
        None => {
            let inner = after.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
            (before, inner.unwrap_or(after.trim_start_matches(':')))
        }
    }
}
