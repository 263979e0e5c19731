//! An episode in sentences. Each takes the later events of its action
//! for its own, so that a volley and its dead are one sentence. Each can be read alone, as the
//! caption of a film must be.

mod ability;
mod aftermath;
mod attack;
mod magic;
mod manoeuvre;
mod melee;
mod paragraph;
mod voice;

use std::cell::Cell;

pub(super) use paragraph::paragraph;
pub(super) use voice::Voice;
use voice::{counted, inches, number};

use super::Names;
use crate::{
    content::{
        Side,
        words::{capitalised, listed},
    },
    rules::{Action, Event, Gait, Id, Loss, Table, What},
};

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// The event that it tells of, or a later one that it is to be placed at.
    pub event: usize,
    pub text: String,
    /// The rule's own words for what happened.
    pub gloss: String,
    /// Its interest, besides the harm done.
    pub weight: f64,
    /// Who shot and did no harm. A paragraph names them all at once.
    futile: Option<String>,
}

impl Line {
    fn new(weight: impl Into<f64>, words: impl AsRef<str>) -> Self {
        Self { text: capitalised(words.as_ref()) + ".", weight: weight.into(), ..Self::default() }
    }
}

struct Teller<'a> {
    /// The table as the episode begins and ends.
    before: Table<'a>,
    after: Table<'a>,
    events: &'a [&'a Event],
    told: Vec<Cell<bool>>,
    names: &'a Names,
    voice: &'a Voice,
}

pub(super) fn tell(
    tables: [Table; 2],
    events: &[&Event],
    names: &Names,
    voice: &Voice,
) -> Vec<Line> {
    let ([before, after], told) = (tables, vec![Cell::new(false); events.len()]);
    let teller = Teller { before, after, events, told, names, voice };
    let untold = (0..events.len()).filter(|&at| !teller.told[at].get());
    let lines = untold.filter_map(|at| {
        let tellers = [
            Teller::ability,
            Teller::magic,
            Teller::attack,
            Teller::melee,
            Teller::manoeuvre,
            Teller::aftermath,
        ];
        let line = tellers.iter().find_map(|tell| tell(&teller, at))?;
        Some(Line { event: line.event.max(at), ..line })
    });
    let mut lines: Vec<_> = lines.collect();
    lines.sort_by_key(|line| line.event);
    lines
}

/// What a turn did to Red's lead in victory points.
pub(super) fn standing(before: i32, now: i32) -> Option<Line> {
    let (leader, by) = (if now > 0 { Side::Red } else { Side::Blue }, now.abs());
    let words = match (before.signum(), now.signum()) {
        _ if before == now => return None,
        (_, 0) => "the score was level again".to_owned(),
        (0, _) => format!("that put {leader} {by} victory points ahead"),
        (was, is) if was != is => format!("with that, {leader} took the lead, by {by} points"),
        _ if by > before.abs() => format!("{leader}’s lead had grown to {by} points"),
        _ => format!("{leader}’s lead was cut to {by} points"),
    };
    Some(Line::new(0, words))
}

impl<'a> Teller<'a> {
    fn the(&self, unit: &Id) -> &'a str {
        self.names.the(*unit)
    }

    fn all(&self, units: &[Id]) -> String {
        listed(&units.iter().map(|unit| self.the(unit)).collect::<Vec<_>>())
    }

    fn is_singular(&self, unit: &Id) -> bool {
        self.after.any_unit(*unit).is_some_and(|unit| unit.is_singular())
    }

    fn was(&self, unit: &Id) -> &'static str {
        if self.is_singular(unit) { "was" } else { "were" }
    }

    /// The events after this one that no sentence has taken.
    fn ahead(&self, at: usize) -> impl Iterator<Item = (usize, &'a What)> {
        let later = self.events.iter().enumerate().skip(at + 1);
        later.filter(|(nth, _)| !self.told[*nth].get()).map(|(nth, event)| (nth, &event.what))
    }

    /// Takes the next event that yields something.
    fn take<T>(&self, at: usize, pick: impl Fn(&'a What) -> Option<T>) -> Option<(usize, T)> {
        self.take_from(self.ahead(at), pick)
    }

    fn take_from<T>(
        &self,
        mut events: impl Iterator<Item = (usize, &'a What)>,
        pick: impl Fn(&'a What) -> Option<T>,
    ) -> Option<(usize, T)> {
        let found = events.find_map(|(nth, what)| Some((nth, pick(what)?)))?;
        self.told[found.0].set(true);
        Some(found)
    }

    fn takes(&self, at: usize, wanted: impl Fn(&What) -> bool) -> bool {
        self.take(at, |what| wanted(what).then_some(())).is_some()
    }

    /// Takes every later event that yields something.
    fn take_all<T>(&self, at: usize, pick: impl Fn(&'a What) -> Option<T>) -> Vec<T> {
        std::iter::from_fn(|| self.take(at, &pick)).map(|(_, found)| found).collect()
    }

    /// Takes a unit's next move of this kind, and gives its length.
    fn take_move(&self, at: usize, id: &Id, how: Gait) -> Option<f64> {
        let moved = self.take(at, |what| match what {
            What::Moved { unit, gait, distance, .. } if unit == id && *gait == how => {
                Some(*distance)
            }
            _ => None,
        });
        moved.map(|(_, distance)| distance)
    }

    fn action(&self, at: usize) -> &'a Action {
        &self.events[at].action
    }

    /// The later events of the same action, whether or not a sentence has taken them.
    fn sequel(&self, at: usize) -> impl Iterator<Item = (usize, &'a What)> + use<'a> {
        let (later, id) = (self.events.iter().enumerate().skip(at + 1), self.action(at).id);
        later.filter(move |(_, event)| event.action.id == id).map(|(nth, event)| (nth, &event.what))
    }

    /// Takes the next event of the same action that yields something.
    fn take_own<T>(&self, at: usize, pick: impl Fn(&'a What) -> Option<T>) -> Option<(usize, T)> {
        self.take_from(self.sequel(at).filter(|(nth, _)| !self.told[*nth].get()), pick)
    }

    /// Takes the losses that follow an event in its action.
    fn toll(&self, at: usize) -> Vec<Loss> {
        let mut toll = Vec::<Loss>::new();
        for (nth, what) in self.sequel(at) {
            // A champion's fall has a sentence of its own as well.
            if matches!(what, What::Wounded { .. } | What::Dented { .. } | What::Blast { .. }) {
                self.told[nth].set(true);
            }
            what.loss().into_iter().for_each(|loss| loss.add_to(&mut toll));
        }
        toll
    }

    /// Such as ", killing three and wounding the Warlord". The target has been named already.
    fn harm(&self, toll: &[Loss], target: Option<Id>) -> String {
        let (dead, hurt): (Vec<&Loss>, Vec<&Loss>) =
            toll.iter().partition(|it| it.slain > 0 && !self.is_singular(&it.unit));
        // Beside another unit's, a bare figure would be taken for part of that.
        let target = target.filter(|_| toll.len() == 1);
        let whose = |loss: &Loss, link: &str| match Some(loss.unit) == target {
            true => String::new(),
            false => format!(" {link} {}", self.the(&loss.unit)),
        };
        let dead: Vec<_> = dead.iter().map(|it| number(it.slain) + &whose(it, "of")).collect();
        let hurt: Vec<_> =
            hurt.iter().map(|it| counted(it.wounds, "wound") + &whose(it, "on")).collect();
        let killing =
            || self.voice.one_of(["killing", "felling", "killing", "striking down", "slaying"]);
        let parts = [
            (!dead.is_empty()).then(|| format!("{} {}", killing(), listed(&dead))),
            (!hurt.is_empty()).then(|| format!("inflicting {}", listed(&hurt))),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if parts.is_empty() { String::new() } else { format!(", {}", parts.join(" and ")) }
    }
}
