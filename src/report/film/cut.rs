//! Shots in order. Any instant can be looked up, so a cut is scrubbed as easily as it is played.

use std::{ops::Range, sync::Arc};

use serde::Deserialize;

use super::Framing;
use crate::{
    content::{Scenario, Side},
    rules::{Event, Id, What},
};

pub struct Cut {
    pub title: String,
    pub scenario: Arc<Scenario>,
    pub events: Vec<Event>,
    /// Never empty.
    shots: Vec<Shot>,
    /// The second at which each shot ends.
    ends: Vec<f64>,
}

/// The camera travels, the events are played, and the picture is held.
#[derive(Clone, Debug, Default)]
pub struct Shot {
    /// How many events have happened as it opens.
    pub first: usize,
    /// The seconds for each of its events.
    pub beats: Vec<f64>,
    /// The seconds that the camera takes to come from the shot before. With none, it is a cut.
    pub travel: f64,
    pub hold: f64,
    pub framing: Framing,
    pub card: Option<Card>,
    pub words: Words,
    /// Moves from this event on have arrows.
    pub arrows_from: usize,
    pub marks: Vec<Mark>,
    pub chapter: String,
    /// How much it matters. A still is of the weightiest.
    pub weight: f64,
}

/// Something drawn on the table during a shot.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Mark {
    Arcs(Id),
    /// All the ground within so many inches of a unit.
    Range(Id, f64),
    /// The distance between two units.
    Gap(Id, Id),
    /// A line from each lookout of one unit that sees the other.
    Sight(Id, Id),
    Nexi,
}

/// Words over the picture, such as a title.
#[derive(Clone, Debug, Default)]
pub struct Card {
    /// An army's card stands aside, so that the army can be seen.
    pub army: Option<Side>,
    pub kicker: String,
    pub title: String,
    pub lines: Vec<Words>,
}

/// A text in pieces, some of which are in a side's colour.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words {
    pub spans: Vec<(String, Option<Side>)>,
    /// A player wrote them.
    pub quoted: bool,
}

/// One instant of a cut.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub shot: &'a Shot,
    /// How many events are over.
    pub events: usize,
    /// How far the next has run, from 0 to 1, if it has begun.
    pub progress: Option<f64>,
    /// The shot that the camera is coming from, and how much of the way it has come.
    pub travel: Option<(&'a Shot, f64)>,
}

impl Words {
    pub fn new(text: impl Into<String>, side: Option<Side>) -> Self {
        Self { spans: vec![(text.into(), side)], quoted: false }
    }

    pub fn text(&self) -> String {
        self.spans.iter().map(|(text, _)| &**text).collect()
    }

    pub fn reading_seconds(&self) -> f64 {
        const LETTERS_A_SECOND: f64 = 24.0;
        match self.text().chars().count() {
            0 => 0.0,
            letters => 0.6 + letters as f64 / LETTERS_A_SECOND,
        }
    }
}

impl Shot {
    pub fn events(&self) -> Range<usize> {
        self.first..self.first + self.beats.len()
    }

    pub fn seconds(&self) -> f64 {
        self.start_of(self.beats.len()) + self.hold
    }

    /// The action begins as the camera slows.
    fn start_of(&self, beat: usize) -> f64 {
        self.travel * 0.7 + self.beats[..beat].iter().sum::<f64>()
    }

    /// Holds the picture for as long as the camera and the reader need.
    pub fn held(mut self) -> Self {
        let needed = self.words.reading_seconds().max(self.travel);
        self.hold += (needed - self.seconds()).max(0.0);
        self
    }

    pub(super) fn stretch(&mut self, by: f64) {
        let parts = self.beats.iter_mut().chain([&mut self.travel, &mut self.hold]);
        parts.for_each(|seconds| *seconds *= by);
    }
}

impl Cut {
    /// Shots that take no time are left out.
    pub fn new(
        title: String,
        scenario: Arc<Scenario>,
        events: Vec<Event>,
        mut shots: Vec<Shot>,
    ) -> Self {
        shots.retain(|shot| shot.seconds() > 0.0);
        if shots.is_empty() {
            shots.push(Shot { first: events.len(), hold: 1.0, ..Shot::default() });
        }
        let ends = shots.iter().scan(0.0, |end, shot| {
            *end += shot.seconds();
            Some(*end)
        });
        Self { title, scenario, events, ends: ends.collect(), shots }
    }

    pub fn seconds(&self) -> f64 {
        self.ends[self.ends.len() - 1]
    }

    /// Each shot, with the seconds that it fills.
    pub fn shots(&self) -> impl Iterator<Item = (Range<f64>, &Shot)> {
        let starts = std::iter::once(0.0).chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| start..end).zip(&self.shots)
    }

    pub fn chapters(&self) -> Vec<(Range<f64>, &str)> {
        let mut chapters = Vec::<(Range<f64>, &str)>::new();
        for (seconds, shot) in self.shots() {
            match chapters.last_mut().filter(|(_, title)| *title == shot.chapter) {
                Some((open, _)) => open.end = seconds.end,
                None => chapters.push((seconds, &shot.chapter)),
            }
        }
        chapters
    }

    /// The second at which two shots meet belongs to the earlier.
    pub fn at(&self, seconds: f64) -> Moment<'_> {
        const HAIR: f64 = 1e-6;
        let nth = self.ends.partition_point(|&end| end < seconds - HAIR).min(self.ends.len() - 1);
        let (shot, before) = (&self.shots[nth], nth.checked_sub(1));
        let into = seconds - before.map_or(0.0, |before| self.ends[before]);
        let travel = before.filter(|_| into < shot.travel - HAIR);
        let travel = travel.map(|before| (&self.shots[before], into / shot.travel));
        let (mut left, mut events, mut progress) = (into - shot.start_of(0), shot.first, None);
        for &beat in &shot.beats {
            if left < beat - HAIR {
                progress = (left > HAIR).then(|| left / beat);
                break;
            }
            (left, events) = (left - beat, events + 1);
        }
        Moment { shot, events, progress, travel }
    }

    /// The first second at which this many events are over, in a cut that runs in order.
    pub fn time_of(&self, events: usize) -> f64 {
        let found = self.shots().find(|(_, shot)| events <= shot.events().end);
        found.map_or(self.seconds(), |(seconds, shot)| {
            seconds.start + shot.start_of(events.saturating_sub(shot.first))
        })
    }

    /// The second that best stands for the whole: late in the longest beat of the weightiest shot.
    pub fn poster(&self) -> f64 {
        let best = self.shots().max_by(|one, other| one.1.weight.total_cmp(&other.1.weight));
        best.map_or(0.0, |(seconds, shot)| {
            let is_dice = |nth: &usize| matches!(self.events[shot.first + nth].what, What::Roll(_));
            let beats = (0..shot.beats.len()).filter(|nth| !is_dice(nth));
            let longest =
                beats.max_by(|&one, &other| shot.beats[one].total_cmp(&shot.beats[other]));
            longest.map_or(seconds.end, |nth| {
                seconds.start + (shot.start_of(nth) + shot.beats[nth] * 0.6).max(shot.travel)
            })
        })
    }
}
