//! Figures from a sample, with 95% confidence intervals.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, StudentsT};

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

    /// The mean of independent values, with Student's interval. Fewer than two give no bounds.
    pub fn mean(values: impl Iterator<Item = f64> + Clone) -> Self {
        let count = values.clone().count() as f64;
        let value = values.clone().sum::<f64>() / count.max(1.0);
        let variance = values.map(|it| (it - value).powi(2)).sum::<f64>() / (count - 1.0);
        let reach = StudentsT::new(0.0, 1.0, count - 1.0)
            .map_or(f64::INFINITY, |t| t.inverse_cdf(0.975) * (variance / count).sqrt());
        Self { value, low: value - reach, high: value + reach }
    }
}

/// Whether an even match would give so lopsided a score less than 1 time in 20.
pub fn is_lopsided([one, other]: [u64; 2]) -> bool {
    Binomial::new(0.5, one + other).is_ok_and(|even| 2.0 * even.cdf(one.min(other)) < 0.05)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_run_of_wins_is_not_lopsided() {
        assert_eq!([[0, 0], [4, 0], [0, 5], [7, 1], [60, 40]].map(is_lopsided), [false; 5]);
        assert_eq!([[6, 0], [1, 8], [61, 39]].map(is_lopsided), [true; 3]);
    }

    fn rounded(estimate: Estimate) -> [f64; 3] {
        [estimate.low, estimate.value, estimate.high].map(|it| (it * 1e3).round() / 1e3)
    }

    #[test]
    fn intervals_match_worked_examples() {
        assert_eq!(rounded(Estimate::share(81, 263)), [0.255, 0.308, 0.366]);
        assert_eq!(rounded(Estimate::share(0, 20)), [0.0, 0.0, 0.161]);
        let mean = |values: &[f64]| rounded(Estimate::mean(values.iter().copied()));
        assert_eq!(mean(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]), [3.213, 5.0, 6.787]);
        assert_eq!(mean(&[1.0, 3.0]), [-10.706, 2.0, 14.706]);
        assert_eq!(mean(&[3.0]), [f64::NEG_INFINITY, 3.0, f64::INFINITY]);
    }
}
