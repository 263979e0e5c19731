//! The limits on content, which `docs/formats.md` lists. Within them the rules can neither
//! overflow nor loop, so the rules need not check again.

mod ability;
mod army;
mod caster;
mod detachments;
mod faction;
pub(super) mod idle;
mod magic;
mod scenario;
mod tables;
#[cfg(test)]
mod tests;
mod weapon;

use std::{collections::BTreeMap, fmt::Display, ops::RangeInclusive};

pub use ability::{MOST_ABILITIES, abilities, ability};
pub use army::*;
pub use detachments::detachments;
pub use faction::faction;
pub use magic::{MOST_BORROWED, changes, lore, miscasts};
pub use scenario::{
    MOST_INCHES, MOST_LORES, MOST_ROUNDS, MOST_WINDS, feature, place, scenario, terms, terrain,
};
pub use tables::{lore_gaps, lore_references, miscast_gaps, miscast_references};

use super::{At, Checked, Flaw, all, require};

/// NaN is always out of range.
pub fn within<T: PartialOrd + Display>(
    what: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Flaw::new(format!("{what} must be from {least} to {most}, not {value}")))
}

/// The value of a field, which the fault is then placed at.
fn field_within<T: PartialOrd + Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Checked {
    within(format_args!("`{field}`"), value, range).via(field)
}

/// The number of items in a field.
fn count_within(field: &str, count: usize, range: RangeInclusive<usize>) -> Checked {
    within(format_args!("the number of `{field}`"), count, range).via(field)
}

pub fn name(name: &str) -> Checked {
    require(!name.trim().is_empty(), "the name is empty")?;
    within("a name's length", name.chars().count(), 1..=80)?;
    require(!name.contains(char::is_control), "the name has a control character in it")
}

pub fn text(text: &str) -> Checked {
    within("a text's length", text.chars().count(), 0..=2000)?;
    let strange = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    require(!text.contains(strange), "the text has a control character in it")
}

/// Checks every item of a list. The caller adds the step that leads to the list.
pub fn each<T>(
    what: &str,
    items: impl IntoIterator<Item = T>,
    mut check: impl FnMut(T) -> Checked,
) -> Checked {
    all(items.into_iter().enumerate().map(|(index, item)| check(item).at_index(what, index)))
}

/// Checks every entry of a map, and that its key is a valid name. The map's field is the plural
/// of `what`.
pub fn keyed<T>(
    what: &str,
    entries: &BTreeMap<String, T>,
    check: impl Fn(&T) -> Checked,
) -> Checked {
    let field = format!("{what}s");
    within(format_args!("the number of {field}"), entries.len(), 0..=500).via(field.as_str())?;
    let entries = entries.iter().map(|(key, entry)| {
        name(key).via(key.as_str()).at(&field)?;
        check(entry).at_key(what, key)
    });
    all(entries).via(field.as_str())
}

/// The first item that has come before.
fn repeated<T: PartialEq>(items: &[T]) -> Option<&T> {
    items.iter().enumerate().find(|(nth, item)| items[..*nth].contains(item)).map(|(_, item)| item)
}
