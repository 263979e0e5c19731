//! The form in which a battle is written. The rules' pieces derive none of their own, so they can
//! be rearranged without changing a file, and a new field does not compile until it has a place here.

mod checkpoint;
mod unit;

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Caption, Mark, Record, VERSION, migration, verify::place};
use crate::{
    content::{self, At, Checked, Flaw, RuleId, Scenario, Seats, Side, is_default, require},
    rules::{self, ActionId, ActionKind, Answer, Id, What},
};

/// Far more actions than ever set one another off.
const MOST_NESTED: usize = 2000;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Record", deny_unknown_fields)]
pub(super) struct File<'a> {
    #[serde(deserialize_with = "content::version::<VERSION, _>")]
    version: u32,
    #[serde(default = "first_rules")]
    rules: u32,
    seed: u64,
    seats: Seats,
    scenario: Arc<Scenario>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    captions: Vec<Caption>,
    start: Outcome<'a>,
    answers: Vec<Entry<'a>>,
    checkpoints: Vec<Arc<Mark>>,
}

/// Files of version 1 do not name their rules.
fn first_rules() -> u32 {
    1
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry<'a> {
    side: Side,
    answer: Cow<'a, Answer>,
    outcome: Outcome<'a>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Outcome<'a> {
    hash: u64,
    /// Those that no earlier outcome lists, each after its parent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    actions: Vec<Action>,
    events: Vec<Event<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Action {
    id: ActionId,
    kind: ActionKind,
    source: RuleId,
    #[serde(default, skip_serializing_if = "is_default")]
    parent: Option<ActionId>,
    #[serde(default, skip_serializing_if = "is_default")]
    actor: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    target: Option<Id>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Event<'a> {
    rule: RuleId,
    what: Cow<'a, What>,
    /// Files of version 1 have none.
    #[serde(default)]
    action: ActionId,
}

impl<'a> File<'a> {
    pub(super) fn of(record: &'a Record) -> Self {
        let mut listed = BTreeSet::new();
        let start = Outcome::of(&record.start, &mut listed);
        let answers = record.answers.iter().map(|entry| Entry {
            side: entry.side,
            answer: Cow::Borrowed(&entry.answer),
            outcome: Outcome::of(&entry.outcome, &mut listed),
        });
        Self {
            version: VERSION,
            rules: record.rules,
            seed: record.seed,
            seats: record.seats,
            scenario: record.scenario.clone(),
            captions: record.captions.clone(),
            start,
            answers: answers.collect(),
            checkpoints: record.checkpoints.clone(),
        }
    }

    /// The battle that it holds, checked and brought up to date.
    pub(super) fn read(self) -> Checked<Record> {
        let Self { rules, seed, seats, scenario, captions, checkpoints, .. } = self;
        let (mut actions, is_version_1) = (Actions::new(), self.start.actions.is_empty());
        if is_version_1 {
            actions.insert(ActionId::default(), Arc::default());
        }
        let start = Arc::new(self.start.read(&mut actions).at(place(0))?);
        let answers = self.answers.into_iter().zip(1..).map(|(entry, nth)| {
            let Entry { side, answer, outcome } = entry;
            let outcome = outcome.read(&mut actions).at(place(nth))?;
            Ok(Arc::new(super::Entry { side, answer: answer.into_owned(), outcome }))
        });
        let answers = answers.collect::<Checked<_>>()?;
        let mut record =
            Record { rules, seed, seats, scenario, captions, start, answers, checkpoints };
        record.check()?;
        if is_version_1 {
            migration::from_version_1(&mut record);
        }
        Ok(record)
    }
}

type Actions = BTreeMap<ActionId, Arc<rules::Action>>;

impl<'a> Outcome<'a> {
    fn of(outcome: &'a super::Outcome, listed: &mut BTreeSet<ActionId>) -> Self {
        let (mut actions, mut events) = (Vec::new(), Vec::new());
        for rules::Event { rule, what, action } in &outcome.events {
            let new: Vec<_> = action.lineage().take_while(|it| listed.insert(it.id)).collect();
            actions.extend(new.into_iter().rev().map(Action::of));
            events.push(Event { rule: rule.clone(), what: Cow::Borrowed(what), action: action.id });
        }
        Self { hash: outcome.hash, actions, events }
    }

    fn read(self, actions: &mut Actions) -> Checked<super::Outcome> {
        for Action { id, kind, source, parent, actor, target } in self.actions {
            let parent = parent.map(|parent| find(actions, parent)).transpose()?;
            let action = Arc::new(rules::Action { id, parent, kind, actor, target, source });
            let too_deep = format_args!("action {} lies within over {MOST_NESTED} others", id.0);
            require(action.lineage().nth(MOST_NESTED).is_none(), too_deep)?;
            require(
                actions.insert(id, action).is_none(),
                format_args!("action {} is listed twice", id.0),
            )?;
        }
        let events = self.events.into_iter().map(|Event { rule, what, action }| {
            Ok(rules::Event { rule, what: what.into_owned(), action: find(actions, action)? })
        });
        Ok(super::Outcome { hash: self.hash, events: events.collect::<Checked<_>>()? })
    }
}

fn find(actions: &Actions, id: ActionId) -> Checked<Arc<rules::Action>> {
    actions.get(&id).cloned().ok_or_else(|| Flaw::new(format!("there is no action {}", id.0)))
}

impl Action {
    fn of(action: &rules::Action) -> Self {
        let &rules::Action { id, kind, actor, target, ref parent, ref source } = action;
        let parent = parent.as_ref().map(|parent| parent.id);
        Self { id, kind, source: source.clone(), parent, actor, target }
    }
}
