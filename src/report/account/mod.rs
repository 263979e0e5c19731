//! What mattered in a battle: its episodes in words, the score, each unit's deeds and the luck.

mod episode;
mod ledger;
mod luck;
mod names;
mod prose;
mod trace;

use std::ops::{Range, RangeInclusive};

pub use episode::{Episode, Kind};
pub use ledger::Ledger;
pub use luck::{Fortune, Luck};
pub use names::{Names, party};
pub use prose::Line;
pub use trace::Trace;

use crate::{
    content::{Phase, Scenario, Side},
    record::{Caption, Record},
    rules::{Clock, Event, Margin, Tableau, What, victory},
};

const MOST_TURNING_POINTS: usize = 4;
/// About the points of a small unit. Anything less turns nothing.
const LEAST_TURNING_WEIGHT: f64 = 100.0;

pub struct Account<'a> {
    pub record: &'a Record,
    pub events: Vec<&'a Event>,
    /// Every event is in one.
    pub episodes: Vec<Episode>,
    /// Deployment, and then each player turn.
    pub chapters: Vec<Chapter>,
    pub names: Names,
    pub ledger: Ledger,
    /// The table as the last event leaves it.
    pub last: Tableau,
}

pub struct Chapter {
    pub clock: Clock,
    pub events: Range<usize>,
    pub episodes: Range<usize>,
    /// Red's and Blue's victory points, had the battle ended with it.
    pub score: [i32; 2],
    pub winds: u8,
}

/// The story of one phase.
pub struct Passage<'a> {
    pub title: &'static str,
    pub events: Range<usize>,
    pub paragraphs: Vec<Vec<Line>>,
    pub captions: Vec<&'a Caption>,
}

impl<'a> Account<'a> {
    pub fn of(record: &'a Record) -> Self {
        let (scenario, events) = (record.scenario(), record.events().collect::<Vec<_>>());
        let (mut last, mut ledger) = (Tableau::muster(scenario), Ledger::default());
        let (names, voice) = (Names::of(&last, &events), prose::Voice::new(record.seed()));
        let (mut episodes, mut chapters) = (Vec::new(), Vec::<Chapter>::new());
        for mut episode in episode::divide(&events) {
            let (before, own) = (last.clone(), &events[episode.events.clone()]);
            for event in own {
                episode.weight += ledger.add(&last, event);
                episode.note(&last, scenario, &event.what);
                last.show(event);
            }
            let tables = [&before, &last].map(|tableau| tableau.table(scenario));
            episode.tell(prose::tell(tables, own, &names, &voice));

            let score = score(&last, scenario);
            let earlier = chapters.last().map_or(score, |chapter| chapter.score);
            episode.swing = (score[0] - score[1]) - (earlier[0] - earlier[1]);
            episode.weight += f64::from(episode.swing.abs()) / 2.0;

            let (clock, nth, winds) = (episode.clock, episodes.len(), last.status.winds);
            match chapters.last_mut().filter(|chapter| chapter.clock.turn == clock.turn) {
                Some(chapter) => {
                    (chapter.events.end, chapter.episodes.end) = (episode.events.end, nth + 1);
                    (chapter.score, chapter.winds) = (score, winds);
                }
                None => {
                    let (events, episodes) = (episode.events.clone(), nth..nth + 1);
                    chapters.push(Chapter { clock, events, episodes, score, winds });
                }
            }
            episodes.push(episode);
        }
        Self { record, events, episodes, chapters, names, ledger, last }
    }

    pub fn scenario(&self) -> &'a Scenario {
        self.record.scenario()
    }

    /// The table after this many events.
    pub fn tableau(&self, events: usize) -> Tableau {
        let mut tableau = Tableau::muster(self.scenario());
        self.events.iter().take(events).for_each(|event| tableau.show(event));
        tableau
    }

    /// The chapters of these player turns, where 0 is deployment.
    pub fn turns(&self, turns: &RangeInclusive<u16>) -> impl Iterator<Item = &Chapter> {
        self.chapters.iter().filter(|chapter| turns.contains(&chapter.clock.turn))
    }

    pub fn episodes_of(&self, chapter: &Chapter) -> &[Episode] {
        &self.episodes[chapter.episodes.clone()]
    }

    /// The captions written just after one of these events.
    pub fn captions(&self, events: &Range<usize>) -> Vec<&'a Caption> {
        let captions = self.record.captions().iter();
        captions.filter(|it| events.contains(&it.after.saturating_sub(1))).collect()
    }

    /// Phases in which nothing happened are left out.
    pub fn passages(&self, chapter: &Chapter) -> Vec<Passage<'a>> {
        let has_winds = self.scenario().terms.magic.channels();
        let title = |episode: &Episode| match episode.clock.sub_phase.phase() {
            Phase::SetUp => "The battle lines",
            Phase::Strategy | Phase::Winds if has_winds => "Strategy and the Winds",
            Phase::Strategy | Phase::Winds => "Strategy",
            Phase::Movement => "Movement",
            Phase::Shooting => "Shooting",
            Phase::Combat => "Combat",
            Phase::End => "End of the turn",
        };
        let phases = self.episodes_of(chapter).chunk_by(|one, next| title(one) == title(next));
        let passages = phases.map(|phase| {
            let events = phase[0].events.start..phase[phase.len() - 1].events.end;
            let runs = phase.chunk_by(|_, next| next.kind != Kind::Melee);
            let paragraphs = runs
                .map(|run| prose::paragraph(run, &self.names))
                .filter(|lines| !lines.is_empty());
            let (paragraphs, captions) = (paragraphs.collect(), self.captions(&events));
            Passage { title: title(&phase[0]), events, paragraphs, captions }
        });
        let mut passages: Vec<_> =
            passages.filter(|it| !it.paragraphs.is_empty() || !it.captions.is_empty()).collect();
        if let Some((last, standing)) = passages.last_mut().zip(self.standing(chapter)) {
            last.paragraphs.push(vec![standing]);
        }
        passages
    }

    /// One episode as a paragraph.
    pub fn told(&self, episode: &Episode) -> Vec<Line> {
        prose::paragraph(std::slice::from_ref(episode), &self.names)
    }

    /// A sentence on the score, for a turn that moved it and was not the last.
    fn standing(&self, chapter: &Chapter) -> Option<Line> {
        let lead = |chapter: &Chapter| chapter.score[0] - chapter.score[1];
        let before = lead(self.chapters.iter().rfind(|it| it.clock.turn < chapter.clock.turn)?);
        let is_last = chapter.events.end == self.events.len();
        (!is_last).then(|| prose::standing(before, lead(chapter)))?
    }

    /// The few episodes that counted most, in the order that they happened.
    pub fn turning_points(&self) -> Vec<&Episode> {
        let telling = |it: &&Episode| it.kind != Kind::Result && !it.lines.is_empty();
        let mut best: Vec<_> = self.episodes.iter().filter(telling).collect();
        best.retain(|episode| episode.weight >= LEAST_TURNING_WEIGHT);
        best.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        best.truncate(MOST_TURNING_POINTS);
        best.sort_by_key(|episode| episode.events.start);
        best
    }

    pub fn luck(&self, side: Side) -> Luck {
        let rolls = self.events.iter().filter_map(|event| match &event.what {
            What::Roll(roll) if roll.side == side => Some(roll),
            _ => None,
        });
        Luck::of(rolls)
    }

    pub fn score(&self) -> [i32; 2] {
        score(&self.last, self.scenario())
    }

    /// How it ended, or how far it has got.
    pub fn result(&self) -> String {
        let status = &self.last.status;
        match status.verdict.as_ref().map(|verdict| (verdict.winner, verdict.margin)) {
            None if status.clock.turn == 0 => "Unfinished: the armies are gathering".to_owned(),
            None => format!("Unfinished: {}", title(status.clock)),
            Some((None, _)) => "A draw".to_owned(),
            Some((Some(side), Margin::Crushing)) => format!("A crushing victory for {side}"),
            Some((Some(side), Margin::Conceded)) => {
                format!("Victory for {side}: {} conceded", side.opponent())
            }
            Some((Some(side), _)) => format!("Victory for {side}"),
        }
    }
}

/// The name of a player turn.
pub fn title(clock: Clock) -> String {
    match (clock.turn, clock.side) {
        (0, _) => "Deployment".to_owned(),
        (_, Side::Neutral) => format!("Round {}, the daemons’ turn", clock.round),
        (_, side) => format!("Round {}, {side}’s turn", clock.round),
    }
}

/// Red's and Blue's victory points: as they were declared, or else as they stand.
pub fn score(tableau: &Tableau, scenario: &Scenario) -> [i32; 2] {
    Side::PLAYERS.map(|side| {
        match tableau.status.verdict.as_ref().and_then(|verdict| verdict.tally(side)) {
            Some(tally) => tally.total(),
            None => victory::tally(&tableau.table(scenario), side).total(),
        }
    })
}
