//! What a study found. It does not depend on the order of its games.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    Line, Summary,
    estimate::{Estimate, Sample},
};

const MOST_DRAMATIC: usize = 5;

/// Something counted in every game: its name, and how to count it.
type Measure = (&'static str, fn(&Summary) -> u64);

pub const MEASURES: [Measure; 6] = [
    ("casts", |game| game.casts.into()),
    ("counters", |game| game.counters.into()),
    ("miscasts", |game| game.miscasts.into()),
    ("wizards lost", |game| game.wizards_lost.into()),
    ("spell points", |game| game.spells.iter().map(|it| u64::from(it.points)).sum()),
    ("miscast points", |game| game.miscast_points.into()),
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
    /// By player turn.
    pub winds: Vec<Sample>,
    /// Attempts and points destroyed, by spell, tier and the wizard's level.
    pub spells: BTreeMap<(String, u8, u8), (u64, u64)>,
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

    /// In plain sentences, each variant against the first.
    pub fn conclusions(&self) -> Vec<String> {
        let Some((first, others)) = self.0.split_first() else { return Vec::new() };
        let leads = self.0.iter().map(Finding::lead);
        leads.chain(others.iter().map(|other| other.against(first))).collect()
    }
}

impl Finding {
    fn add(&mut self, game: &Summary, swapped: bool) {
        self.games += 1;
        if let Some(winner) = &game.winner {
            self.wins[usize::from((winner == "red") == swapped)] += 1;
        }
        self.samples
            .iter_mut()
            .zip(MEASURES)
            .for_each(|(sample, (_, count))| sample.add(count(game)));
        self.winds.resize(self.winds.len().max(game.winds.len()), Sample::default());
        self.winds
            .iter_mut()
            .zip(&game.winds)
            .for_each(|(sample, &strength)| sample.add(strength.into()));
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
        let verdict = if rate.allows(0.5) {
            "which is within noise of an even match"
        } else {
            "which is more than noise"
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
        let means = MEASURES.iter().zip(self.samples.iter().zip(&first.samples));
        let pairs = means.map(|((name, _), (ours, theirs))| (*name, ours.mean(), theirs.mean()));
        let pairs = pairs.chain([("wins for the first rival", self.win_rate(), first.win_rate())]);
        let real = pairs.filter(|(_, ours, theirs)| ours.differs_from(*theirs));
        let real: Vec<_> = real
            .map(|(name, ours, theirs)| {
                format!("{} {name}", if ours.value > theirs.value { "more" } else { "fewer" })
            })
            .collect();
        let differences = if real.is_empty() {
            "every".to_owned()
        } else {
            format!("{}; any other", real.join(", "))
        };
        format!(
            "{} against {}: {differences} difference is within noise.",
            self.variant, first.variant
        )
    }
}

/// Such as "58% (48 to 67%)".
pub fn percent(share: Estimate) -> String {
    format!("{:.0}% ({:.0} to {:.0}%)", share.value * 100.0, share.low * 100.0, share.high * 100.0)
}
