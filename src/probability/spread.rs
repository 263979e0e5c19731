//! Distributions of counts.

use crate::content::DiceExpr;

/// The chance of each count, from none upwards.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread(Vec<f64>);

impl Spread {
    /// The successes among so many tries.
    pub fn of(tries: u16, each: f64) -> Self {
        Self(vec![1.0]).and(tries, each)
    }

    /// The same for each number of tries, from none to `most`.
    pub fn up_to(most: u16, each: f64) -> impl Iterator<Item = Self> {
        let one_more = move |fewer: &Self| Some(fewer.clone().and(1, each));
        std::iter::successors(Some(Self::of(0, each)), one_more).take(usize::from(most) + 1)
    }

    pub fn new(chances: Vec<f64>) -> Self {
        Self(chances)
    }

    pub fn and(mut self, tries: u16, each: f64) -> Self {
        for _ in 0..tries {
            self.0.push(0.0);
            for count in (1..self.0.len()).rev() {
                self.0[count] = self.0[count] * (1.0 - each) + self.0[count - 1] * each;
            }
            self.0[0] *= 1.0 - each;
        }
        self
    }

    /// The sum of two counts.
    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = vec![0.0; self.0.len() + other.0.len() - 1];
        for (count, chance) in self.0.iter().enumerate() {
            sum[count..].iter_mut().zip(&other.0).for_each(|(sum, share)| *sum += chance * share);
        }
        Self(sum)
    }

    /// The total of a roll, which is never below 0.
    pub fn of_roll(dice: DiceExpr) -> Self {
        let mut die = vec![1.0 / f64::from(dice.sides); usize::from(dice.sides) + 1];
        die[0] = 0.0;
        let die = Self(die);
        let sum = (0..dice.count).fold(Self::of(0, 0.0), |sum, _| sum.plus(&die));
        sum.then(|total| Self::of(total.saturating_add_signed(dice.bonus.into()), 1.0))
    }

    /// The count that follows from this one.
    pub fn then(&self, next: impl Fn(u16) -> Self) -> Self {
        let mut all = Vec::new();
        for (&chance, count) in self.0.iter().zip(0..).filter(|(chance, _)| **chance > 0.0) {
            add(&mut all, &next(count).0, chance);
        }
        Self(all)
    }

    pub fn chances(&self) -> &[f64] {
        &self.0
    }

    /// The counts that can come up, with their chances, but for those that rounding would lose.
    pub fn possible(&self) -> impl Iterator<Item = (usize, f64)> {
        self.0.iter().copied().enumerate().filter(|&(_, chance)| chance > 1e-14)
    }

    /// The counts that are worth showing, with their chances. Each of the others is under 0.05%.
    pub fn likely(&self) -> impl Iterator<Item = (usize, f64)> {
        let is_likely = |chance: &f64| *chance >= 0.0005;
        let first = self.0.iter().position(is_likely).unwrap_or(0);
        let last = self.0.iter().rposition(is_likely).unwrap_or(0);
        (first..=last).map(|count| (count, self.0[count]))
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().zip(0..).map(|(chance, count)| chance * f64::from(count)).sum()
    }

    pub fn at_least(&self, count: usize) -> f64 {
        self.0.iter().skip(count).sum()
    }
}

/// Adds a share of some chances to a running sum.
pub fn add(sum: &mut Vec<f64>, chances: &[f64], share: f64) {
    sum.resize(sum.len().max(chances.len()), 0.0);
    sum.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance * share);
}
