//! Lessons: small demonstrations that are played through the real rules, and so cannot drift.
//!
//! A written lesson is a [`script`] in `assets/lessons`. Those of spells and miscasts are
//! [`generated`] from the content, so that homebrew has lessons too.

mod claim;
mod generated;
mod rehearsal;
mod script;
mod take;
mod telling;
#[cfg(test)]
mod tests;
mod understudy;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde::Deserialize;

use crate::{
    content::{self, Checked, FileError, Flaw, Library, RuleId, Scenario, unknown},
    geometry::Vector,
    record::Match,
    report::film::Mark,
    rules::Event,
};
use generated::Sources;
use script::Script;

/// The lesson whose tips guide a new player through a first battle.
pub const GUIDE: &str = "guided-battle";
/// The lesson that the list opens at.
pub const FIRST: &str = "the-turn";
const MOST_MEBIBYTES: u64 = 1;

/// What a lesson is about, in the order in which they are best learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
pub enum Subject {
    Basics,
    Movement,
    Charges,
    Shooting,
    Combat,
    Nerve,
    Characters,
    #[strum(to_string = "The Winds")]
    Winds,
    Spells,
    Miscasts,
    #[strum(to_string = "Other systems of magic")]
    Systems,
}

/// A lesson as a list shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub subject: Subject,
    pub summary: String,
    /// The rules that it shows, the chief one first.
    pub rules: Vec<RuleId>,
    pub choices: Choices,
}

/// The ways in which a generated lesson can be varied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    pub tiers: u8,
    /// The spell can be shown as it is printed.
    pub printed: bool,
    pub aspects: Vec<String>,
    /// It has a test, which can be passed or failed.
    pub tested: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub tier: u8,
    /// The spell is cast by the book, in place of any tier.
    pub printed: bool,
    pub aspect: u8,
    pub passes: bool,
}

impl Default for Variant {
    fn default() -> Self {
        Self { tier: 2, printed: false, aspect: 0, passes: false }
    }
}

/// A lesson that has been played through, and is ready to watch.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub listing: Listing,
    pub scenario: Arc<Scenario>,
    /// Never empty.
    pub scenes: Vec<Scene>,
    /// Advice for somebody who plays the position, by the rule of the question.
    pub tips: BTreeMap<RuleId, String>,
    /// The same position with free dice.
    practice: Arc<Scenario>,
}

/// One caption, and what happens under it.
#[derive(Clone, Debug)]
pub struct Scene {
    pub caption: String,
    pub marks: Vec<Mark>,
    /// The corners of the ground that the camera takes in.
    pub frame: [Vector; 2],
    /// What happens unseen since the last scene.
    pub skipped: Vec<Event>,
    pub events: Vec<Event>,
}

impl Listing {
    /// Whether every word is somewhere in its title, summary or rules.
    pub fn matches(&self, words: &str) -> bool {
        let rules: Vec<_> = self.rules.iter().map(RuleId::as_str).collect();
        let text = format!("{} {} {} {}", self.title, self.subject, self.summary, rules.join(" "));
        words.to_lowercase().split_whitespace().all(|word| text.to_lowercase().contains(word))
    }
}

impl Lesson {
    /// Its opening position, to be played.
    pub fn practice(&self, seed: u64) -> Match {
        Match::start(self.practice.clone(), seed)
    }
}

/// Every lesson, by subject.
pub fn list(library: &Library) -> Result<Vec<Listing>, FileError> {
    listings(&Sources::gather(library)?)
}

fn listings(sources: &Sources) -> Result<Vec<Listing>, FileError> {
    let mut all = Vec::new();
    for (id, text) in script::built_in() {
        all.push(content::parse::<Script>(text).map_err(|flaw| flaw.in_file(id))?.listing(id));
    }
    all.extend(sources.listings());
    all.sort_by_key(|listing| listing.subject);
    Ok(all)
}

/// The lesson that is most about a rule.
pub fn showing<'a>(lessons: &'a [Listing], rule: &RuleId) -> Option<&'a Listing> {
    let places =
        lessons.iter().filter_map(|it| Some((it.rules.iter().position(|it| it == rule)?, it)));
    places.min_by_key(|(place, _)| *place).map(|(_, listing)| listing)
}

/// The lesson with this id, or that shows this rule. The name of a file has none.
pub fn find(library: &Library, name: &str) -> Result<Option<Listing>, FileError> {
    find_among(&Sources::gather(library)?, name)
}

fn find_among(sources: &Sources, name: &str) -> Result<Option<Listing>, FileError> {
    let (lessons, row) = (listings(sources)?, sources.miscast_named(name));
    let name = row.as_ref().map_or(name, RuleId::as_str);
    let named =
        lessons.iter().find(|listing| listing.id.eq_ignore_ascii_case(name)).or_else(|| {
            let mut rules = lessons.iter().flat_map(|listing| &listing.rules);
            showing(&lessons, rules.find(|rule| rule.as_str().eq_ignore_ascii_case(name))?)
        });
    if named.is_none() && !name.contains(['.', '/', '\\']) {
        let ids = lessons.iter().map(|listing| &listing.id);
        return Err(Flaw::new(unknown("lesson", name, ids)).in_file(name));
    }
    Ok(named.cloned())
}

/// Plays through the lesson that [`find`] finds, or that is in this file.
pub fn open(library: &Library, name: &str, variant: Variant) -> Result<Lesson, FileError> {
    let sources = Sources::gather(library)?;
    let written = |id: &str, text: &str| content::parse::<Script>(text)?.perform(id, &sources);
    let lesson: Checked<Lesson> = match find_among(&sources, name)? {
        Some(listing) => match script::built_in().find(|(id, _)| *id == listing.id) {
            Some((id, text)) => written(id, text),
            None => sources.perform(&listing, variant),
        },
        None => content::read_text(Path::new(name), MOST_MEBIBYTES)
            .and_then(|text| written(name, &text).map_err(|flaw| flaw.with_lines(&text))),
    };
    lesson.map_err(|flaw| flaw.in_file(name))
}
