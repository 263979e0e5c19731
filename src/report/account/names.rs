//! What to call each unit in a sentence.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use crate::{
    content::Side,
    rules::{Event, Id, Tableau, Unit, What},
};

pub struct Names {
    spoken: BTreeMap<Id, String>,
    plural: BTreeSet<Id>,
    /// What to look for in a text, longest first.
    known: Vec<(String, Side)>,
}

impl Names {
    pub(super) fn of(mustered: &Tableau, events: &[&Event]) -> Self {
        let summoned = events.iter().filter_map(|event| match &event.what {
            What::Summoned { unit, .. } => Some(&**unit),
            _ => None,
        });
        let units: Vec<_> = mustered.units.values().chain(summoned).collect();
        let (mut spoken, mut known) = (BTreeMap::<Id, String>::new(), Vec::new());
        for unit in &units {
            if let Some(wizard) = unit.image_of.and_then(|id| spoken.get(&id)) {
                spoken.insert(unit.id, format!("an image of {wizard}"));
                continue;
            }
            let shared =
                units.iter().any(|other| other.name == unit.name && other.army != unit.army);
            let name = match unit.army {
                Side::Red | Side::Blue if shared => format!("{}’s {}", unit.army, unit.name),
                _ => unit.name.to_string(),
            };
            let article = if name == *unit.name && is_common_noun(unit) { "the " } else { "" };
            spoken.insert(unit.id, format!("{article}{name}"));
            known.push((name, unit.army));
        }
        known.sort_by_key(|(name, _)| Reverse(name.len()));
        let plural = units.iter().filter(|it| !it.is_singular()).map(|it| it.id).collect();
        Self { spoken, plural, known }
    }

    /// Such as "the Spearmen", or "Red’s Spearmen" where both armies have some.
    pub fn the(&self, unit: Id) -> &str {
        self.spoken.get(&unit).map_or("a unit", |name| name)
    }

    pub(super) fn is_plural(&self, unit: Id) -> bool {
        self.plural.contains(&unit)
    }

    /// The one unit that a sentence begins with, and the rest of the sentence.
    pub(super) fn subject<'t>(&self, sentence: &'t str) -> Option<(Id, &'t str)> {
        let openings = self.spoken.iter().filter_map(|(&unit, name)| {
            let (opening, rest) = sentence.split_at_checked(name.len())?;
            Some((unit, rest.strip_prefix(' ').filter(|_| opening.eq_ignore_ascii_case(name))?))
        });
        openings.min_by_key(|(_, rest)| rest.len()).filter(|(_, rest)| !rest.starts_with("and "))
    }

    /// A text in pieces, of which those that name a unit have its army.
    pub fn spans<'t>(&self, text: &'t str) -> Vec<(&'t str, Option<Side>)> {
        let (mut spans, mut done) = (Vec::new(), 0);
        for (at, _) in text.char_indices() {
            if at < done || text[..at].ends_with(char::is_alphanumeric) {
                continue;
            }
            let ends_a_word = |rest: &str| !rest.starts_with(char::is_alphanumeric);
            let mut known = self.known.iter();
            if let Some((name, side)) =
                known.find(|it| text[at..].strip_prefix(&it.0).is_some_and(ends_a_word))
            {
                spans.extend([(&text[done..at], None), (&text[at..at + name.len()], Some(*side))]);
                done = at + name.len();
            }
        }
        spans.push((&text[done..], None));
        spans
    }
}

/// "Spearmen" and "Left Spearmen" take an article; "Aldric" and "Aldric's Own" do not.
fn is_common_noun(unit: &Unit) -> bool {
    let name = &*unit.name;
    let owned = ["'s ", "’s ", "s' ", "s’ "].iter().any(|mark| name.contains(mark));
    let personal = unit.is_singular() && !name.ends_with(&unit.profile.name);
    name == unit.profile.name || !(name.starts_with("The ") || owned || personal)
}

/// A side, in a sentence.
pub fn party(side: Side) -> &'static str {
    match side {
        Side::Red => "Red",
        Side::Blue => "Blue",
        Side::Neutral => "the daemons",
    }
}
