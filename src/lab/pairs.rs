//! Counts kept by seed. Games on one seed share their dice, so a seed is one observation however
//! many of its games are played, and variants are compared seed by seed.

use std::collections::BTreeMap;

use super::Estimate;

/// With fewer, even seeds that all differ one way do so by chance more than 1 time in 20.
pub const FEWEST_DIFFERENCES: usize = 6;

/// What was counted in each seed's first game, and in its swapped one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample(BTreeMap<u64, [Option<u32>; 2]>);

fn average(counts: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, games) = counts.fold((0.0, 0.0), |(sum, games), count| (sum + count, games + 1.0));
    (games > 0.0).then(|| sum / games)
}

impl Sample {
    pub fn add(&mut self, seed: u64, swapped: bool, count: u32) {
        self.0.entry(seed).or_default()[usize::from(swapped)] = Some(count);
    }

    pub fn mean(&self) -> Estimate {
        let seeds = self.0.values().map(|games| games.iter().flatten().map(|&it| it.into()));
        let mean = Estimate::mean(seeds.filter_map(average));
        Estimate { low: mean.low.max(0.0), ..mean }
    }

    /// By how much it exceeds another, for each seed that has a game in both.
    fn differences(&self, other: &Self) -> impl Iterator<Item = f64> + Clone {
        self.0.iter().filter_map(|(seed, ours)| {
            let pairs = ours.iter().zip(other.0.get(seed)?);
            average(
                pairs
                    .filter_map(|(ours, theirs)| Some(f64::from((*ours)?) - f64::from((*theirs)?))),
            )
        })
    }

    pub fn shared_seeds(&self, other: &Self) -> usize {
        self.differences(other).count()
    }

    /// By how much it exceeds another in a game, if that is more than chance explains.
    pub fn real_difference(&self, other: &Self) -> Option<Estimate> {
        let differences = self.differences(other);
        let differing = differences.clone().filter(|&it| it != 0.0).count();
        Some(Estimate::mean(differences))
            .filter(|it| differing >= FEWEST_DIFFERENCES && !it.allows(0.0))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

    use super::*;

    fn sample(counts: impl IntoIterator<Item = u32>) -> Sample {
        let mut sample = Sample::default();
        (0..).zip(counts).for_each(|(seed, count)| sample.add(seed, false, count));
        sample
    }

    #[test]
    fn a_small_steady_gain_shows_through_seeds_that_differ_widely() {
        let before = [0, 40, 7, 90, 15, 62, 33, 4];
        let after = before.into_iter().zip([1, 2, 1, 3, 2, 1, 2, 4]).map(|(it, gain)| it + gain);
        let gain = sample(after).real_difference(&sample(before)).unwrap();
        let rounded = [gain.low, gain.value, gain.high].map(|it| (it * 1e3).round() / 1e3);
        assert_eq!(rounded, [1.106, 2.0, 2.894]);
    }

    #[test]
    fn a_few_seeds_that_agree_prove_nothing() {
        assert_eq!(sample([1; 5]).real_difference(&sample([0; 5])), None);
        assert!(sample([1; 6]).real_difference(&sample([0; 6])).is_some());
    }

    #[test]
    fn like_variants_are_told_apart_about_once_in_twenty_however_few_the_seeds() {
        let mut dice = ChaCha8Rng::seed_from_u64(0);
        for seeds in [2, 3, 6, 10, 30] {
            // Mostly small with the odd large one, as the points that spells destroy are.
            let mut draw = || sample((0..seeds).map(|_| dice.random_range(0..6_u32).pow(3)));
            let alarms = (0..2000).filter(|_| draw().real_difference(&draw()).is_some()).count();
            assert!(alarms < 125, "{alarms} false alarms in 2,000 studies of {seeds} seeds");
        }
    }

    #[test]
    fn a_seed_played_from_both_sides_counts_once() {
        let (once, mut twice) = (sample([1, 5, 6]), sample([1, 5, 6]));
        (0..).zip([1, 5, 6]).for_each(|(seed, count)| twice.add(seed, true, count));
        assert_eq!(twice.mean(), once.mean());
    }
}
