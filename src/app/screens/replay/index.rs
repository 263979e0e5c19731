//! What the timeline shows of a cut: its phases, its key moments, and where a step may stop.

use std::ops::Range;

use crate::{
    app::base::theme::icon,
    report::{
        account::{Account, Episode, Kind},
        film::Cut,
    },
    rules::Clock,
};

/// An episode that weighs less has no mark.
const LEAST_MARKED: f64 = 120.0;
/// Times that are nearer than this are the same.
const TOLERANCE: f64 = 1e-4;

/// All its times are seconds of the cut.
#[derive(Default)]
pub struct TimelineIndex {
    pub phases: Vec<(Range<f64>, Clock)>,
    /// The most important first.
    pub marks: Vec<Mark>,
    /// Every decision, and the end of every shot.
    stops: Vec<f64>,
}

pub struct Mark {
    pub seconds: f64,
    pub icon: &'static str,
    pub text: String,
    /// For a player's caption, how many events it comes after.
    pub caption: Option<usize>,
}

impl TimelineIndex {
    pub fn of(account: &Account, cut: &Cut) -> Self {
        let phase = |episode: &Episode| (episode.clock.turn, episode.clock.sub_phase.phase());
        let phases = account.episodes.chunk_by(|one, next| phase(one) == phase(next)).map(|run| {
            let events = run[0].events.start..run[run.len() - 1].events.end;
            (cut.time_of(events.start)..cut.time_of(events.end), run[0].clock)
        });

        let captions =
            cut.shots().filter(|(_, shot)| shot.words.quoted).map(|(seconds, shot)| Mark {
                seconds: seconds.end,
                icon: icon::CHAT_TEXT,
                text: Some(shot.words.text())
                    .filter(|it| !it.is_empty())
                    .unwrap_or("A pinned view".into()),
                caption: Some(shot.first),
            });
        let mut great: Vec<_> =
            account.episodes.iter().filter(|it| it.weight >= LEAST_MARKED).collect();
        great.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        let great = great.into_iter().filter_map(|episode| {
            let icon = match episode.kind {
                _ if episode.miscast => icon::LIGHTNING,
                Kind::Spell => icon::SPARKLE,
                Kind::Charge => icon::HORSE,
                Kind::Shooting => icon::CROSSHAIR,
                Kind::Melee => icon::SWORD,
                _ => icon::FLAG,
            };
            let (seconds, text) =
                (cut.time_of(episode.events.start), episode.headline()?.text.clone());
            Some(Mark { seconds, icon, text, caption: None })
        });

        let ends = cut.shots().filter(|(_, shot)| !shot.words.spans.is_empty());
        let ends = ends.map(|(seconds, shot)| match shot.beats.is_empty() {
            true => seconds.end,
            false => cut.time_of(shot.events().end),
        });
        let decisions = account.record.decisions().map(|events| cut.time_of(events));
        let mut stops: Vec<_> = ends.chain(decisions).collect();
        stops.sort_by(f64::total_cmp);
        Self { phases: phases.collect(), marks: captions.chain(great).collect(), stops }
    }

    pub fn caption_at(&self, events: usize) -> Option<f64> {
        self.marks.iter().find(|mark| mark.caption == Some(events)).map(|mark| mark.seconds)
    }

    /// Each player turn, with the clock at its start.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = (Range<f64>, Clock)> {
        let turns = self.phases.chunk_by(|one, next| one.1.turn == next.1.turn);
        turns.map(|run| (run[0].0.start..run[run.len() - 1].0.end, run[0].1))
    }

    pub fn step(&self, from: f64, forwards: bool) -> f64 {
        neighbour(self.stops.iter().copied(), from, forwards)
    }

    pub fn step_turn(&self, from: f64, forwards: bool) -> f64 {
        neighbour(self.turns().map(|(seconds, _)| seconds.end), from, forwards)
    }
}

fn neighbour(mut times: impl DoubleEndedIterator<Item = f64>, from: f64, forwards: bool) -> f64 {
    match forwards {
        true => times.find(|&time| time > from + TOLERANCE).unwrap_or(from),
        false => times.rfind(|&time| time < from - TOLERANCE).unwrap_or(0.0),
    }
}
