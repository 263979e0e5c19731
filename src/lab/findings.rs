//! What a study found. It does not depend on the order of its games.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    Estimate, Line, Summary,
    estimate::is_lopsided,
    pairs::{FEWEST_DIFFERENCES, Sample},
    worth::Worths,
};
use crate::content::words;

const MOST_DRAMATIC: usize = 5;

/// Something counted in every game: its name, and how to count it.
type Measure = (&'static str, fn(&Summary) -> u32);

pub const MEASURES: [Measure; 6] = [
    ("casts", |game| game.casts),
    ("counters", |game| game.counters),
    ("miscasts", |game| game.miscasts),
    ("wizards lost", |game| game.wizards_lost),
    ("spell points", |game| game.spells.iter().fold(0, |sum, it| sum.saturating_add(it.points))),
    ("miscast points", |game| game.miscast_points),
];

/// The variants, in the order in which they first appeared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings(pub Vec<Finding>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finding {
    pub scenario: String,
    pub variant: String,
    pub rivals: [String; 2],
    pub games: u64,
    pub wins: [u64; 2],
    /// One for each of the [`MEASURES`].
    pub samples: [Sample; 6],
    /// 100 for each game that the first rival won, so that its mean is a percentage.
    victories: Sample,
    /// For each player turn, in how many games it ended at each Strength.
    winds: Vec<BTreeMap<u8, usize>>,
    /// Attempts and points destroyed, by spell, tier and the wizard's level.
    pub spells: BTreeMap<(String, u8, u8), (u64, u64)>,
    worths: BTreeMap<String, Worths>,
    /// In how many games each spell was known and not attempted.
    unattempted: BTreeMap<String, u64>,
    /// In how many games each unit had no room to deploy.
    undeployed: BTreeMap<String, u64>,
    /// The most dramatic first, each with whether it was swapped.
    pub dramas: Vec<(Summary, bool)>,
}

impl Findings {
    /// Returns the place of the game's variant.
    pub fn add(&mut self, line: &Line) -> usize {
        let Line { scenario, variant, rivals, .. } = line;
        let is_its =
            |it: &Finding| (&it.scenario, &it.variant, &it.rivals) == (scenario, variant, rivals);
        let nth = self.0.iter().position(is_its).unwrap_or_else(|| {
            self.0.push(Finding {
                scenario: scenario.clone(),
                variant: variant.clone(),
                rivals: rivals.clone(),
                ..Finding::default()
            });
            self.0.len() - 1
        });
        self.0[nth].add(&line.summary, line.swapped);
        nth
    }

    pub fn games(&self) -> u64 {
        self.0.iter().map(|it| it.games).sum()
    }

    /// In plain sentences, each variant against the first.
    pub fn conclusions(&self) -> Vec<String> {
        let Some((first, others)) = self.0.split_first() else { return Vec::new() };
        let leads = self.0.iter().map(Finding::lead);
        let comparisons = others.iter().map(|other| other.against(first));
        leads.chain(comparisons).chain(self.0.iter().flat_map(Finding::omissions)).collect()
    }
}

impl Finding {
    fn add(&mut self, game: &Summary, swapped: bool) {
        self.games += 1;
        let winner = game.winner.as_ref().map(|winner| usize::from((winner == "red") == swapped));
        if let Some(rival) = winner {
            self.wins[rival] += 1;
        }
        self.victories.add(game.seed, swapped, if winner == Some(0) { 100 } else { 0 });
        for (sample, (_, count)) in self.samples.iter_mut().zip(MEASURES) {
            sample.add(game.seed, swapped, count(game));
        }
        self.winds.resize(self.winds.len().max(game.winds.len()), BTreeMap::new());
        for (games, &strength) in self.winds.iter_mut().zip(&game.winds) {
            *games.entry(strength).or_default() += 1;
        }
        for spell in &game.unattempted {
            *self.unattempted.entry(spell.clone()).or_default() += 1;
        }
        for worth in &game.worths {
            self.worths.entry(worth.spell.clone()).or_default().add(worth.points);
        }
        for unit in &game.undeployed {
            *self.undeployed.entry(unit.clone()).or_default() += 1;
        }
        for showing in &game.spells {
            let (attempts, points) = self
                .spells
                .entry((showing.spell.clone(), showing.tier, showing.level))
                .or_default();
            *attempts += u64::from(showing.attempts);
            *points += u64::from(showing.points);
        }
        self.dramas.push((game.clone(), swapped));
        self.dramas.sort_by_key(|(game, swapped)| (Reverse(game.drama()), game.seed, *swapped));
        self.dramas.truncate(MOST_DRAMATIC);
    }

    /// Each spell's mean worth and the games behind it, the best first.
    pub fn worths(&self) -> Vec<(&str, Estimate, usize)> {
        let each = self.worths.iter().map(|(spell, it)| (&spell[..], it.mean(), it.games()));
        let mut all: Vec<_> = each.collect();
        all.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        all
    }

    /// The mean Strength after each player turn.
    pub fn winds(&self) -> impl Iterator<Item = Estimate> {
        self.winds.iter().map(|games| {
            let each = games.iter().flat_map(|(&it, &games)| std::iter::repeat_n(it.into(), games));
            Estimate::mean(each)
        })
    }

    pub fn decided(&self) -> u64 {
        self.wins.iter().sum()
    }

    /// The first rival's share of the decided games.
    pub fn win_rate(&self) -> Estimate {
        Estimate::share(self.wins[0], self.decided())
    }

    fn lead(&self) -> String {
        let (leader, variant) = (usize::from(self.wins[1] > self.wins[0]), &self.variant);
        let (rate, name) =
            (Estimate::share(self.wins[leader], self.decided()), &self.rivals[leader]);
        let verdict = if is_lopsided(self.wins) {
            "which is more than noise"
        } else {
            "which is within noise of an even match"
        };
        match self.decided() {
            0 => format!("{variant}: no game was decided."),
            decided => format!(
                "{variant}: {name} won {} of {decided} decided, {}, {verdict}.",
                self.wins[leader],
                percent(rate)
            ),
        }
    }

    fn against(&self, first: &Self) -> String {
        let title = format!("{} against {}", self.variant, first.variant);
        match self.victories.shared_seeds(&first.victories) {
            0 => return format!("{title}: they share no seed, and so cannot be compared."),
            1..FEWEST_DIFFERENCES => return format!("{title}: too few seeds to compare."),
            _ => {}
        }
        let counts = MEASURES.iter().zip(self.samples.iter().zip(&first.samples));
        let counts = counts.map(|((name, _), samples)| (*name, "a game", samples));
        let wins =
            ("wins for the first rival", "in 100 games", (&self.victories, &first.victories));
        let real = counts.chain([wins]).filter_map(|(name, unit, (ours, theirs))| {
            let Estimate { value, low, high } = ours.real_difference(theirs)?;
            let (way, least, most) =
                if value > 0.0 { ("more", low, high) } else { ("fewer", -high, -low) };
            let places = if least < 1.0 { 2 } else { 1 };
            Some(format!("{way} {name} (by {least:.places$} to {most:.places$} {unit})"))
        });
        match real.collect::<Vec<_>>().join(", ") {
            real if real.is_empty() => format!("{title}: every difference is within noise."),
            real => format!("{title}: {real}; any other difference is within noise."),
        }
    }

    /// What took no part in the games, and so has not been tested by them.
    fn omissions(&self) -> impl Iterator<Item = String> {
        let listed = |title: &str, entries: Vec<(&String, &u64)>| {
            let entries = entries
                .iter()
                .map(|(name, games)| format!("{name} ({})", words::count(**games, "game")));
            let entries = entries.collect::<Vec<_>>().join(", ");
            (!entries.is_empty()).then(|| format!("{}: {title}: {entries}.", self.variant))
        };
        let was_attempted =
            |name: &String| self.spells.iter().any(|(key, sums)| key.0 == *name && sums.0 > 0);
        let idle = self.unattempted.iter().filter(|(spell, _)| !was_attempted(spell));
        let homeless = self.undeployed.iter().collect();
        listed("known and never attempted", idle.collect())
            .into_iter()
            .chain(listed("lost for want of room at deployment", homeless))
    }
}

/// Such as "58% (48 to 67%)".
pub fn percent(share: Estimate) -> String {
    format!("{:.0}% ({:.0} to {:.0}%)", share.value * 100.0, share.low * 100.0, share.high * 100.0)
}
