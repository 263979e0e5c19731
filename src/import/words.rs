//! Names as lists write them. Programs differ in case, plurals, apostrophes and marks.

pub use crate::content::words::clipped;
use crate::content::{plain_punctuation, words::capitalised};

/// Some systems write an accent as a character of its own.
const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// A name for people to read: on one line, without `{tags}` or footnote stars.
pub fn shown(name: &str) -> String {
    let mut tagged = false;
    let untagged = plain_punctuation(name).replace(
        |letter: char| {
            let within = tagged || letter == '{';
            tagged = within && letter != '}';
            within || letter == '*' || (letter.is_control() && letter != '\n')
        },
        "",
    );
    untagged.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name, and what follows it in round brackets.
pub fn bracketed(name: &str) -> (&str, Option<&str>) {
    let Some((outer, rest)) = name.split_once('(') else { return (name.trim(), None) };
    (outer.trim(), Some(rest.rsplit_once(')').map_or(rest, |(inner, _)| inner).trim()))
}

/// What a name has in `{braces}`.
pub fn tags(name: &str) -> String {
    let tags = name.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    tags.collect::<Vec<_>>().join(" ")
}

/// In lower case, with a space between words and no punctuation.
pub fn plain(name: &str) -> String {
    let name = shown(name).to_lowercase().replace('\'', "").replace('&', " and ");
    let name: String = name.chars().filter(|it| !ACCENTS.contains(it)).map(unaccented).collect();
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

fn unaccented(letter: char) -> char {
    let rows = [("àáâä", 'a'), ("èéêë", 'e'), ("ìíîï", 'i'), ("òóôö", 'o'), ("ùúûü", 'u')];
    let row = rows.iter().find(|row| !letter.is_ascii() && row.0.contains(letter));
    row.map_or(letter, |row| row.1)
}

/// The plain name with each word cut to its singular, for comparing.
pub fn key(name: &str) -> String {
    let singular = |word: &str| {
        let endings = [("lves", "lf"), ("rves", "rf"), ("ies", "y"), ("men", "man"), ("ss", "ss")];
        let hissing = [("sses", "ss"), ("shes", "sh"), ("ches", "ch"), ("ie", "y")];
        let mut endings =
            hissing.into_iter().chain(endings).chain([("s", ""), ("armor", "armour")]);
        let cut = endings.find_map(|(old, new)| Some(word.strip_suffix(old)?.to_owned() + new));
        cut.unwrap_or_else(|| word.to_owned())
    };
    plain(name).split(' ').map(singular).collect::<Vec<_>>().join(" ")
}

/// The key without its spaces or a leading `The`, for looking a name up.
pub fn tight(name: &str) -> String {
    let key = key(name);
    key.strip_prefix("the ").unwrap_or(&key).replace(' ', "")
}

pub fn same(one: &str, other: &str) -> bool {
    tight(one) == tight(other)
}

/// Whether a name is among others, whatever either has in brackets.
pub fn among(name: &str, others: &[String]) -> bool {
    let name = tight(bracketed(name).0);
    others.iter().any(|it| tight(bracketed(it).0) == name)
}

/// Whether a name has these words in it, whole and in order.
pub fn has(name: &str, words: &str) -> bool {
    format!(" {} ", key(name)).contains(&format!(" {} ", key(words)))
}

/// Whether a name has one of these phrases, which commas separate.
pub fn has_any(name: &str, phrases: &str) -> bool {
    phrases.split(", ").any(|phrase| has(name, phrase))
}

/// Whether a name is one of these, which commas separate.
pub fn is_any(name: &str, names: &str) -> bool {
    names.split(", ").any(|other| same(name, other))
}

/// The value of the first row that has a word or phrase of the name. Commas separate a row's phrases.
pub fn pick<T: Copy>(name: &str, rows: &[(&str, T)]) -> Option<T> {
    let name = format!(" {} ", key(name));
    let fits =
        |phrases: &str| phrases.split(", ").any(|it| name.contains(&format!(" {} ", key(it))));
    rows.iter().find(|(phrases, _)| fits(phrases)).map(|&(_, value)| value)
}

/// The value of the row that has just this name.
pub fn exactly<T: Copy>(name: &str, rows: &[(&str, T)]) -> Option<T> {
    let name = tight(name);
    rows.iter().find(|(names, _)| names.split(", ").any(|it| tight(it) == name)).map(|row| row.1)
}

/// Splits at a mark, but not within brackets.
pub fn split(text: &str, mark: char) -> Vec<&str> {
    let mut depth = 0_usize;
    let pieces = text.split(|letter: char| {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && letter == mark
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// The count that a text begins with, as in `20 Spears` or `2x Hound`, and the rest.
pub fn counted(text: &str) -> Option<(u32, &str)> {
    let (count, rest) = text.split_once(' ')?;
    Some((count.trim_end_matches(['x', 'X', '×']).parse().ok()?, rest.trim()))
}

/// The level in `Level 3 Wizard` or `Wizard Level 3`.
pub fn wizard_level(name: &str) -> Option<u8> {
    let key = key(name);
    let (before, rest) = key.split_once("level ").or_else(|| key.split_once("lvl "))?;
    let (level, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let is_a_wizards = has(name, "wizard") || (before.is_empty() && after.is_empty());
    level.parse().ok().filter(|level| is_a_wizards && (1..=4).contains(level))
}

/// `high-magic` as `High Magic`.
pub fn title(slug: &str) -> String {
    slug.split('-').map(capitalised).collect::<Vec<_>>().join(" ")
}

/// With what is in `{braces}` kept as words, which `shown` would leave out.
pub fn with_tags(name: &str) -> String {
    name.replace('{', "(").replace('}', ")")
}
