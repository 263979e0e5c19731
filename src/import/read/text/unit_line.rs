//! The line that begins a unit, once its points are taken out: nickname, count, name and options.

use crate::import::{list::ListedUnit, read::Knows, words};

/// The options on the line, and the unit. A line that `stands_alone` has none.
pub fn read(text: &str, stands_alone: bool, knows: Knows) -> Option<(String, ListedUnit)> {
    let is_known = |name: &str| knows(name) == Some(true);
    let (leading, text) = count(text).map_or((None, text), |(count, rest)| (Some(count), rest));
    let (nickname, text) = quoted(text).map_or((None, text), |(name, rest)| (Some(name), rest));
    let (models, text) = count(text).map_or((leading, text), |(count, rest)| (Some(count), rest));
    let (name, options) = if stands_alone { (text, "") } else { name_and_options(text, &is_known) };
    let name = name.trim_matches([' ', '*', '_', ':', ',']);
    let (models, name) = trailing_count(name).map_or((models, name), |(it, name)| (Some(it), name));
    let mut unit = ListedUnit {
        name: name.to_owned(),
        nickname: nickname.map(str::to_owned),
        models,
        ..ListedUnit::default()
    };
    if !is_known(name) {
        separate_nickname(&mut unit, &is_known);
    }
    name.contains(char::is_alphanumeric).then(|| (options.trim().to_owned(), unit))
}

/// More than any unit has is part of a name, as in `2000 Point Army`.
fn count(text: &str) -> Option<(u32, &str)> {
    let (count, rest) = words::counted(text).filter(|it| it.0 < 1000)?;
    Some((count, rest.strip_prefix("x ").unwrap_or(rest)))
}

/// `'Old Eel' Fen Seer`. An apostrophe within the nickname has no space after it.
fn quoted(text: &str) -> Option<(&str, &str)> {
    ['\'', '"'].into_iter().find_map(|quote| {
        let (nickname, rest) = text.strip_prefix(quote)?.split_once(&format!("{quote} "))?;
        Some((nickname, rest.trim_start_matches([' ', '-'])))
    })
}

/// A few names have a comma in them.
fn name_and_options<'a>(text: &'a str, is_known: &impl Fn(&str) -> bool) -> (&'a str, &'a str) {
    let mut depth = 0_usize;
    let mut ends = text.char_indices().filter(|&(_, letter)| {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(letter, ',' | ':')
    });
    let mut next = || ends.next().map_or(text.len(), |(place, _)| place);
    let (first, second) = (next(), next());
    let is_one_name =
        text[first..].starts_with(',') && !text[..first].contains('(') && is_known(&text[..second]);
    let end = if is_one_name { second } else { first };
    (&text[..end], text.get(end + 1..).unwrap_or_default())
}

/// `Name (20)`, `Name (x20)` or `Name x20`.
fn trailing_count(name: &str) -> Option<(u32, &str)> {
    let bracketed = name.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let (name, count) = bracketed.or_else(|| name.rsplit_once(" x"))?;
    let count = count.trim_end_matches(" models").trim_matches(['x', ' ']);
    Some((count.parse().ok()?, name.trim()))
}

/// `Old Eel (Fen Seer)`, `Old Eel - Fen Seer` or `The Stilts 20 Reed Guard`.
fn separate_nickname(unit: &mut ListedUnit, is_known: &impl Fn(&str) -> bool) {
    let name = unit.name.clone();
    let (outer, inner) = words::bracketed(&name);
    let spaces = name.match_indices(' ').map(|(place, _)| (&name[..place], &name[place + 1..]));
    let counted = spaces.filter(|(_, rest)| count(rest).is_some()).take(2);
    let splits = inner.map(|inner| (outer, inner)).into_iter().chain(name.rsplit_once(" - "));
    for (nickname, rest) in splits.chain(counted) {
        let (models, rest) = count(rest).map_or((unit.models, rest), |(it, rest)| (Some(it), rest));
        if is_known(rest) {
            (unit.nickname, unit.name, unit.models) =
                (Some(nickname.to_owned()), rest.to_owned(), models);
            return;
        }
    }
}
