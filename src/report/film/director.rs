//! Picks the shots: time and a close camera for what mattered, and little for the routine.

use std::ops::{Range, RangeInclusive};

use super::{Cut, Framing, Shot, Words, highlights, titles};
use crate::{
    content::Purpose,
    report::account::{self, Account, Episode, Kind, Line},
    rules::{Event, Table, Tableau, What},
};

/// The weights from which an episode gets a sentence, a close shot, and its full time.
const WORTH_WORDS: f64 = 3.0;
const NOTABLE: f64 = 30.0;
const GREAT: f64 = 90.0;

const TRAVEL_SECONDS: f64 = 1.1;
const ROLL_SECONDS: f64 = 1.9;
const DEPLOYMENT_SECONDS: f64 = 5.0;
/// In a replay every event has an instant of its own, so that one can stop between any two.
const LEAST_BEAT: f64 = 1e-3;

/// What is wanted of a film.
#[derive(Clone, Debug)]
pub struct Brief {
    /// Player turns, where 0 is deployment.
    pub turns: RangeInclusive<u16>,
    /// The length to cut the best moments to.
    pub seconds: Option<f64>,
}

/// Which rolls are seen.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::EnumIter, strum::EnumString,
)]
#[strum(ascii_case_insensitive)]
pub enum Dice {
    None,
    /// Those on which a notable charge, spell or combat hung.
    #[default]
    Key,
    All,
}

pub struct Director<'a> {
    pub(super) account: &'a Account<'a>,
    dice: Dice,
    /// The seconds that each event takes in play.
    lengths: Vec<f64>,
}

/// Where a shot begins.
struct Cue {
    event: usize,
    words: Words,
    pinned: Option<Framing>,
}

impl<'a> Director<'a> {
    /// `length` gives the seconds that an event takes in play, from the table as it was before.
    pub fn new(account: &'a Account, dice: Dice, length: impl Fn(&Table, &Event) -> f64) -> Self {
        let mut tableau = Tableau::muster(account.scenario());
        let lengths = account.events.iter().map(|event| {
            let seconds = length(&tableau.table(account.scenario()), event);
            tableau.show(event);
            seconds
        });
        Self { account, dice, lengths: lengths.collect() }
    }

    /// Nothing if the battle has none of the turns.
    pub fn film(&self, brief: &Brief) -> Option<Cut> {
        let chapters: Vec<_> = self.account.turns(&brief.turns).collect();
        let (first, last) = (*chapters.first()?, *chapters.last()?);
        let mut shots = titles::opening(self.account, first);
        shots.extend(chapters.iter().flat_map(|chapter| self.chapter(chapter)));
        shots.push(titles::result(self.account, last));
        let shots = joined(shots);
        let length: f64 = shots.iter().map(Shot::seconds).sum();
        Some(self.cut(match brief.seconds.filter(|&seconds| seconds < length) {
            Some(seconds) => highlights::of(self, &chapters, seconds, shots),
            None => shots,
        }))
    }

    /// Every event in order, with no titles.
    pub fn replay(&self) -> Cut {
        let shots = self.account.chapters.iter().flat_map(|chapter| self.chapter(chapter));
        let mut shots = joined(shots.collect());
        let beats = shots.iter_mut().flat_map(|shot| &mut shot.beats);
        beats.for_each(|beat| *beat = beat.max(LEAST_BEAT));
        self.cut(shots)
    }

    fn cut(&self, shots: Vec<Shot>) -> Cut {
        let (scenario, events) = (self.account.record.scenario(), &self.account.events);
        let events = events.iter().copied().cloned().collect();
        Cut::new(scenario.name.clone(), scenario.clone(), events, shots)
    }

    fn chapter(&self, chapter: &account::Chapter) -> Vec<Shot> {
        if chapter.clock.turn == 0 {
            return self.deployment(chapter);
        }
        let is_routine =
            |episode: &Episode| episode.weight < NOTABLE || episode.kind == Kind::Moves;
        let runs = self.account.episodes_of(chapter).chunk_by(|one, next| {
            is_routine(one)
                && is_routine(next)
                && one.clock.sub_phase.phase() == next.clock.sub_phase.phase()
        });
        let runs = runs.flat_map(|run| {
            let (framing, routine) = (self.framing(run), is_routine(&run[0]));
            run.iter().flat_map(move |episode| {
                let lines = match routine {
                    true => {
                        Vec::from_iter(episode.headline().filter(|it| it.weight >= WORTH_WORDS))
                    }
                    false => episode.lines.iter().collect(),
                };
                self.scene(episode, &lines, &framing)
            })
        });
        runs.collect()
    }

    pub(super) fn deployment(&self, chapter: &account::Chapter) -> Vec<Shot> {
        let lines = self.account.episodes_of(chapter).iter().flat_map(|episode| &episode.lines);
        let cues = lines.filter(|line| line.weight >= WORTH_WORDS).map(|line| Cue {
            event: chapter.events.end,
            words: self.words(line),
            pinned: None,
        });
        let placing = |nth: usize| match self.account.events[nth].what {
            What::Roll(_) => 0.0,
            _ => self.lengths[nth],
        };
        let pace = (DEPLOYMENT_SECONDS / chapter.events.clone().map(placing).sum::<f64>()).min(1.0);
        let mould = Shot {
            framing: Framing::table(self.account.scenario(), 89.0),
            chapter: account::title(chapter.clock),
            ..Shot::default()
        };
        self.shots(chapter.events.clone(), cues.collect(), &mould, |nth| placing(nth) * pace)
    }

    /// One view of all the ground that some episodes cover.
    pub(super) fn framing(&self, episodes: &[Episode]) -> Framing {
        let scenario = self.account.scenario();
        let close = match episodes {
            [one] if one.kind != Kind::Moves && one.weight >= NOTABLE => {
                let pitch = if one.weight >= GREAT { 30.0 } else { 38.0 };
                Framing::around(scenario, &one.ground, &one.monsters, pitch)
            }
            _ => None,
        };
        close.unwrap_or_else(|| Framing::table(scenario, 48.0))
    }

    /// An episode, with a shot for each of these lines and for each caption.
    pub(super) fn scene(&self, episode: &Episode, lines: &[&Line], framing: &Framing) -> Vec<Shot> {
        let cues = lines.iter().enumerate().map(|(nth, line)| Cue {
            event: if nth == 0 { episode.events.start } else { line.event },
            words: self.words(line),
            pinned: None,
        });
        let mould = Shot {
            framing: framing.clone(),
            chapter: account::title(episode.clock),
            weight: episode.weight,
            ..Shot::default()
        };
        let mut shots = self
            .shots(episode.events.clone(), cues.collect(), &mould, |nth| self.beat(episode, nth));
        let headline = episode.headline().map(|line| self.words(line));
        for shot in shots.iter_mut().filter(|it| Some(&it.words) == headline.as_ref()) {
            shot.weight += 1.0;
        }
        shots
    }

    fn beat(&self, episode: &Episode, nth: usize) -> f64 {
        use Purpose::*;
        let pace = match episode.weight {
            _ if episode.kind == Kind::Moves => 0.5,
            ..NOTABLE => 0.6,
            ..GREAT => 0.8,
            _ => 1.1,
        };
        match &self.account.events[nth].what {
            What::Roll(roll) => {
                let decisive = matches!(roll.purpose, ChargeRange | Casting | Miscast | BreakTest);
                let is_seen = match self.dice {
                    Dice::None => false,
                    Dice::Key => decisive && episode.weight >= NOTABLE,
                    Dice::All => true,
                };
                if is_seen { ROLL_SECONDS } else { 0.0 }
            }
            What::Began(_) => self.lengths[nth] * 1.2,
            _ => self.lengths[nth] * pace,
        }
    }

    /// Splits some events at each cue. The action stops for a player's caption.
    fn shots(
        &self,
        events: Range<usize>,
        lines: Vec<Cue>,
        mould: &Shot,
        beat: impl Fn(usize) -> f64,
    ) -> Vec<Shot> {
        let silent = |event| Cue { event, words: Words::default(), pinned: None };
        let mut cues = vec![silent(events.start)];
        for caption in self.account.captions(&events) {
            let words = Words { quoted: true, ..Words::new(&caption.text, None) };
            let (event, pinned) = (caption.after, caption.view.map(Framing::Pinned));
            cues.extend([Cue { event, words, pinned }, silent(event)]);
        }
        cues.extend(lines);
        cues.sort_by_key(|cue| cue.event);
        let ends: Vec<_> = cues.iter().skip(1).map(|cue| cue.event).chain([events.end]).collect();
        let shots = cues.into_iter().zip(ends).map(|(Cue { event, words, pinned }, end)| Shot {
            first: event,
            beats: (event..end).map(&beat).collect(),
            hold: if words.quoted { 2.0 } else { 0.0 },
            // What the players chose to show comes before anything that the director would.
            weight: mould.weight
                + 1e4 * f64::from(u8::from(words.quoted) + u8::from(pinned.is_some())),
            framing: pinned.unwrap_or_else(|| mould.framing.clone()),
            words,
            arrows_from: events.start,
            ..mould.clone()
        });
        shots.collect()
    }

    fn words(&self, line: &Line) -> Words {
        let spans = self.account.names.spans(&line.text).into_iter();
        Words { spans: spans.map(|(text, side)| (text.to_owned(), side)).collect(), quoted: false }
    }
}

/// The camera eases from shot to shot where the action runs on, and cuts where it jumps. It stays
/// where it is for a shot with nothing to see.
pub(super) fn joined(shots: Vec<Shot>) -> Vec<Shot> {
    let mut joined = Vec::<Shot>::new();
    for mut shot in shots {
        let is_empty = shot.seconds() + shot.words.reading_seconds() < 0.3;
        if let Some(before) = joined.last().filter(|it| it.events().end == shot.first) {
            if is_empty {
                shot.framing = before.framing.clone();
            } else if before.framing != shot.framing {
                shot.travel = TRAVEL_SECONDS;
            }
        }
        joined.push(shot.held());
    }
    joined
}
