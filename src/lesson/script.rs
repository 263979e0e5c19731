//! A lesson as it is written. Its units are numbered from 0, through red's and then blue's.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    Choices, Lesson, Listing, Subject, claim::Claim, generated::Sources, rehearsal::Rehearsal,
    take::Take,
};
use crate::{
    content::{
        self, ArmyOptions, At, Book, Checked, Entry, Force, Livery, Lore, Muster, Opening, Post,
        Purpose, RuleId, Scenario, Side, SubPhase, Terms, check,
    },
    report::film::Mark,
    rules::{Answer, Id},
};

const LESSONS: &str = "assets/lessons";
/// The book of plain troops that lessons use.
const TROOPS: &str = "assets/lessons/troops.ron";
const BLUE_LIVERY: Livery = Livery { main: (44, 96, 176), trim: (52, 44, 42), skin: (96, 150, 62) };
const OPENING_WINDS: u8 = 3;

pub type Pinned = BTreeMap<Purpose, Vec<u8>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    #[serde(deserialize_with = "content::written_version::<{ content::VERSION }, _>")]
    version: u32,
    title: String,
    subject: Subject,
    summary: String,
    rules: Vec<RuleId>,
    pub table: Setting,
    steps: Vec<Step>,
    #[serde(default)]
    tips: BTreeMap<RuleId, String>,
}

/// The position that a lesson starts from.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    /// A point of red's first turn. With none, the lesson starts before deployment.
    pub opens: Option<SubPhase>,
    pub terms: Terms,
    pub red: Vec<(Entry, Post)>,
    pub blue: Vec<(Entry, Post)>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// With no caption, the step is played unseen.
    pub say: String,
    pub show: Vec<Mark>,
    /// The units that the camera closes in on. With none, it takes in the whole lesson.
    pub look: Vec<Id>,
    /// The dice to come, after those of earlier steps.
    pub dice: Pinned,
    /// Each is given as soon as it is legal. Other questions get their usual answers.
    pub answers: Vec<Answer>,
    /// Given in the same way, after the answers.
    pub takes: Vec<Take>,
    pub until: Option<Cue>,
    /// What the caption says, in a form that can be checked once the step is over.
    pub claims: Vec<Claim>,
}

/// Where a step ends.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Cue {
    /// At the first question after its answers, or else as that sub-phase ends.
    Question,
    /// The same, but questions that arise from an answer get their usual answers.
    Lull,
    /// After the next roll for this purpose.
    Roll(Purpose),
    /// After the next run of events that cite this rule.
    Rule(RuleId),
    Before(RuleId),
    Start(Side, SubPhase),
    End(SubPhase),
}

/// The id and text of each written lesson. A file's name is a number, for its order, and its id.
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    content::built_in::names(LESSONS, ".ron").into_iter().filter_map(|name| {
        let (_, id) = name.split_once('-')?;
        Some((id, content::built_in::text(&format!("{LESSONS}/{name}.ron"))))
    })
}

impl Script {
    pub fn listing(&self, id: &str) -> Listing {
        Listing {
            id: id.to_owned(),
            title: self.title.clone(),
            subject: self.subject,
            summary: self.summary.clone(),
            rules: self.rules.clone(),
            choices: Choices::default(),
        }
    }

    pub fn perform(self, id: &str, sources: &Sources) -> Checked<Lesson> {
        let (listing, mut pinned) = (self.listing(id), Pinned::new());
        for (&purpose, faces) in self.steps.iter().flat_map(|step| &step.dice) {
            pinned.entry(purpose).or_default().extend(faces);
        }
        let is_known =
            |rule| content::explain(rule).is_some() || sources.bare.spell(rule).is_some();
        let rules = self.rules.iter().map(|rule| {
            content::require(is_known(rule), format!("there is no rule or spell `{rule}`"))
        });
        content::all(rules).at_field("rules")?;
        let mut practice = self.table.scenario(&listing, sources).at_field("table")?;
        // Its steps were written when `book` played the second tiers.
        if self.version == 1 {
            practice.lores.values_mut().for_each(Lore::forget_the_printed);
        }
        let mut rehearsal = Rehearsal::begin(&practice, pinned)?;
        for (index, step) in self.steps.into_iter().enumerate() {
            rehearsal.play(step).at_index("step", index).via("steps")?;
        }
        Ok(Lesson { tips: self.tips, ..rehearsal.finish(listing, practice)? })
    }
}

impl Setting {
    pub fn scenario(self, listing: &Listing, sources: &Sources) -> Checked<Scenario> {
        let book: Book = content::parse(content::built_in::text(TROOPS))?;
        let stores =
            ArmyOptions { items: book.items.clone(), abilities: book.abilities.clone(), book };
        let force = |side: Side, livery, units: Vec<(Entry, Post)>| {
            let units = units.into_iter().map(|(entry, post)| {
                Ok(Muster {
                    post: Some(post),
                    ..stores.equip((&BTreeMap::new(), &BTreeMap::new()), &entry)?
                })
            });
            let mut units: Vec<_> =
                units.collect::<Checked<_>>().at_field(&side.to_string().to_lowercase())?;
            if units.iter().all(|unit: &Muster| !unit.entry.general)
                && let Some(leader) = units.iter_mut().find(|unit| unit.profile.can_lead())
            {
                leader.entry.general = true;
            }
            Ok(Force { name: side.to_string(), livery, units, ..Force::default() })
        };
        let opening = self.opens.map(|sub_phase| Opening {
            side: Side::Red,
            sub_phase,
            winds: OPENING_WINDS,
            miscast: None,
        });
        let mut scenario = Scenario {
            name: listing.title.clone(),
            description: listing.summary.clone(),
            terms: Terms { opening: self.terms.opening.or(opening), ..self.terms },
            red: force(Side::Red, stores.book.livery, self.red)?,
            blue: force(Side::Blue, BLUE_LIVERY, self.blue)?,
            ..sources.bare.clone()
        };
        let used = |key: &String, red: &Force, blue: &Force| {
            red.units.iter().chain(&blue.units).any(|unit| {
                let second = unit.entry.second_lore.iter().map(|it| &it.lore);
                unit.entry.lore.iter().chain(second).any(|it| it == key)
                    || unit.profile.lores().contains(&&key[..])
            })
        };
        scenario.lores.retain(|key, _| used(key, &scenario.red, &scenario.blue));
        check::scenario(&scenario).map(|()| scenario)
    }
}
