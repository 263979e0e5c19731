//! Figures from a sample, with 95% confidence intervals.

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A share, with Wilson's interval, which holds for small samples too.
    pub fn share(part: u64, all: u64) -> Self {
        if all == 0 {
            return Self { value: 0.5, low: 0.0, high: 1.0 };
        }
        let (value, all) = (part as f64 / all as f64, all as f64);
        let middle = value + Z * Z / (2.0 * all);
        let reach = Z * (value * (1.0 - value) / all + Z * Z / (4.0 * all * all)).sqrt();
        let [low, high] =
            [middle - reach, middle + reach].map(|end| (end / (1.0 + Z * Z / all)).clamp(0.0, 1.0));
        Self { value, low, high }
    }

    pub fn allows(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Whether two estimates are further apart than chance explains, by Newcombe's method.
    pub fn differs_from(self, other: Self) -> bool {
        let (lower, higher) = if self.value < other.value { (self, other) } else { (other, self) };
        let (up, down) = (lower.high - lower.value, higher.value - higher.low);
        higher.value - lower.value > (up * up + down * down).sqrt()
    }
}

/// Counts from many games. Whole numbers, so that the order of adding them changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    games: u64,
    sum: u128,
    squares: u128,
}

impl Sample {
    pub fn add(&mut self, count: u64) {
        self.games += 1;
        self.sum += u128::from(count);
        self.squares = self.squares.saturating_add(u128::from(count).pow(2));
    }

    pub fn mean(self) -> Estimate {
        let games = self.games as f64;
        let value = self.sum as f64 / games.max(1.0);
        let variance = (self.squares as f64 - value * value * games).max(0.0) / (games - 1.0);
        let reach = if self.games > 1 { Z * (variance / games).sqrt() } else { f64::INFINITY };
        Estimate { value, low: (value - reach).max(0.0), high: value + reach }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Estimate) -> [f64; 3] {
        [estimate.low, estimate.value, estimate.high].map(|it| (it * 1e3).round() / 1e3)
    }

    #[test]
    fn intervals_match_worked_examples() {
        assert_eq!(rounded(Estimate::share(81, 263)), [0.255, 0.308, 0.366]);
        assert_eq!(rounded(Estimate::share(0, 20)), [0.0, 0.0, 0.161]);
        let mut sample = Sample::default();
        [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|count| sample.add(count));
        assert_eq!(rounded(sample.mean()), [3.518, 5.0, 6.482]);
    }

    #[test]
    fn a_gap_is_noise_until_there_are_games_enough() {
        assert!(!Estimate::share(6, 10).differs_from(Estimate::share(4, 10)));
        assert!(Estimate::share(400, 1000).differs_from(Estimate::share(600, 1000)));
    }
}
