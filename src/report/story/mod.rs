//! Events in words: one line for each action, which opens to its dice and its rules.

mod headline;
mod magic;
mod phrases;
mod reckonings;
mod result;
mod rolls;
mod summary;
#[cfg(test)]
mod tests;

pub use magic::{duration, terms};
pub use phrases::tally;
pub use rolls::{is_set_aside, needed, outcome};
pub use summary::{Gist, Kind};

use result::Upshot;

use crate::{
    content::{Phase, RuleId, Side},
    rules::{Action, ActionId, ActionKind, Clock, Event, Id, Modifier, Roll, Table, What},
};

#[derive(Clone, Debug, Default)]
pub struct Chronicle {
    pub entries: Vec<Entry>,
    /// The phase of the last entry, so that an empty one gets no heading.
    phase: Option<(u16, Phase)>,
    /// The entries of that phase which may yet be added to.
    open: Vec<Open>,
    /// The units of the latest combat.
    melee: Vec<Id>,
    /// The wizards who have steered in this phase.
    steerers: Vec<Id>,
}

/// An entry, and what has come of its action so far.
#[derive(Clone, Debug)]
struct Open {
    action: ActionId,
    kind: ActionKind,
    nth: usize,
    /// Whether an event has given it a fuller headline than its action could.
    is_named: bool,
    upshot: Upshot,
}

/// The result of an attack, until a wound replaces it.
pub const NO_HARM: &str = "no harm";
/// The result of a spell, until its harm replaces it.
const CAST: &str = "cast";

/// One action and what came of it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Set on the first entry of a phase.
    pub opens: Option<Clock>,
    pub side: Option<Side>,
    pub headline: String,
    pub result: String,
    pub details: Vec<Detail>,
    pub gist: Gist,
}

#[derive(Clone, Debug)]
pub struct Detail {
    pub text: String,
    pub rule: RuleId,
    pub roll: Option<Roll>,
    pub modifiers: Vec<Modifier>,
}

impl Chronicle {
    /// Adds an event, given the table as it stood before it.
    pub fn add(&mut self, table: &Table, event: &Event) {
        let Some(phrase) = phrases::phrase(table, event) else { return };
        let clock = table.status.clock;
        let opens = self.phase != Some((clock.turn, clock.sub_phase.phase()));
        if opens {
            self.phase = Some((clock.turn, clock.sub_phase.phase()));
            self.open.clear();
            self.steerers.clear();
        }
        match &event.what {
            What::MeleeBegan { units } => self.melee.clone_from(units),
            What::Steering { wizard } => self.steerers.push(*wizard),
            _ => {}
        }
        let action = heading(&event.action);
        let at = self.entry_for(action, &event.what).unwrap_or_else(|| {
            let side = action.actor.and_then(|id| table.any_unit(id)).map(|unit| unit.side);
            let stands_alone = stands_alone(action, &event.what);
            let own = headline::of(table, action).filter(|_| !stands_alone);
            let entry = Entry {
                opens: opens.then_some(clock),
                side: side.filter(|_| !stands_alone).or(phrase.side),
                headline: own.unwrap_or_else(|| phrase.text.clone()),
                result: String::new(),
                details: Vec::new(),
                gist: Gist::of(clock, action),
            };
            self.begin(action, entry, stands_alone)
        });

        let open = &mut self.open[at];
        let entry = &mut self.entries[open.nth];
        if let Some(named) = headline::given_by(table, event, &phrase, &self.melee, &self.steerers)
            && (!open.is_named || matches!(event.what, What::Steering { .. }))
        {
            (entry.headline, open.is_named) = (named, true);
            open.upshot.aim_at(&event.what);
        }
        entry.gist.add(table, event, &self.melee);
        open.upshot.add(table, event, action, &phrase);
        entry.result = open.upshot.words(table, &entry.headline);
        entry.details.extend(details(event, phrase.text));
    }

    /// The open entry that an event of this action goes in, unless it begins another.
    fn entry_for(&mut self, action: &Action, what: &What) -> Option<usize> {
        let last = self.open.len().checked_sub(1)?;
        if let (What::Miscast { .. }, ActionKind::Mishap) = (what, self.open[last].kind) {
            // The result of a roll on the table takes over that roll's entry.
            let upshot = Upshot::of(action);
            self.open[last] =
                Open { action: action.id, kind: action.kind, upshot, ..self.open[last] };
            return Some(last);
        }
        let at = self.open.iter().rposition(|open| open.action == action.id)?;
        let is_interrupted = matches!(what, What::SpellReleased(_)) && at != last;
        (!is_interrupted && !stands_alone(action, what)).then_some(at)
    }

    fn begin(&mut self, action: &Action, entry: Entry, stands_alone: bool) -> usize {
        // An entry for one event is open to no other, so it goes under its sub-phase.
        let sub_phase = action.lineage().last().unwrap_or(action);
        let action = if stands_alone { sub_phase } else { action };
        self.open.push(Open {
            action: action.id,
            kind: action.kind,
            nth: self.entries.len(),
            is_named: stands_alone,
            upshot: Upshot::of(action),
        });
        self.entries.push(entry);
        self.open.len() - 1
    }
}

/// The action whose entry tells of this one: itself, unless it is a detail of its parent.
fn heading(action: &Action) -> &Action {
    use ActionKind::*;
    let Some(parent) = action.parent.as_deref() else { return action };
    let is_a_detail = match action.kind {
        DangerousTerrain | Peril | Shift(_) => true,
        // What a spell ends as it takes effect is part of it.
        Expiry(_) => matches!(parent.kind, Cast | Counter | Dispel | Miscast | Effect(_) | Referee),
        _ => false,
    };
    if is_a_detail { heading(parent) } else { action }
}

/// Whether an event is news enough for an entry of its own.
fn stands_alone(action: &Action, what: &What) -> bool {
    let is_news = matches!(what, What::Destroyed { .. } | What::Summoned { .. });
    action.kind == ActionKind::SubPhase || (is_news && action.kind != ActionKind::Referee)
}

fn details(event: &Event, text: String) -> Vec<Detail> {
    let detail = |text, roll, modifiers| Detail { text, rule: event.rule.clone(), roll, modifiers };
    match &event.what {
        What::Roll(roll) => vec![detail(text, Some(roll.clone()), roll.modifiers.clone())],
        What::MeleeDecided { tallies, .. } => {
            tallies.iter().map(|it| detail(tally(it), None, it.items.clone())).collect()
        }
        What::Invoked { text: does, .. } => vec![detail(does.clone(), None, Vec::new())],
        _ => vec![detail(text, None, Vec::new())],
    }
}
