//! A seeded writer of homebrew, who notes each word of the vocabulary that it uses.

use std::{any::type_name, fmt::Debug, ops::RangeInclusive};

use rand::{
    RngExt, SeedableRng,
    distr::uniform::SampleUniform,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};
use strum::IntoEnumIterator;

use crate::content::{DiceExpr, Harm, Special};

pub struct Author {
    pub rng: ChaCha8Rng,
    /// The daemons that can be summoned.
    pub daemons: Vec<String>,
    /// Now and then it breaks a limit.
    careless: bool,
    words: Vec<String>,
}

/// Such as `Effect::Hits`.
pub fn word<T: Debug>(variant: T) -> String {
    let name = type_name::<T>().rsplit("::").next().unwrap();
    format!("{}::{variant:?}", name.trim_end_matches("Discriminants"))
}

impl Author {
    pub fn new(seed: u64) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { rng, daemons: Vec::new(), careless: seed % 10 == 9, words: Vec::new() }
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.rng.random_bool(chance)
    }

    pub fn slips(&mut self) -> bool {
        self.careless && self.chance(0.02)
    }

    pub fn number<T: SampleUniform + PartialOrd>(&mut self, range: RangeInclusive<T>) -> T {
        self.rng.random_range(range)
    }

    pub fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options.choose(&mut self.rng).unwrap().clone()
    }

    pub fn any<T: IntoEnumIterator>(&mut self) -> T {
        T::iter().choose(&mut self.rng).unwrap()
    }

    /// Any variant, which is noted.
    pub fn pick<T: IntoEnumIterator + Debug + Copy>(&mut self) -> T {
        let variant = self.any();
        self.note(variant)
    }

    pub fn note<T: Debug + Copy>(&mut self, variant: T) -> T {
        self.words.push(word(variant));
        variant
    }

    /// What `write` makes, and the words that it noted.
    pub fn noting<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (T, String) {
        let start = self.words.len();
        (write(self), self.words.split_off(start).join(" "))
    }

    pub fn several<T>(
        &mut self,
        count: RangeInclusive<usize>,
        mut write: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.number(count)).map(|_| write(self)).collect()
    }

    /// One of the `usual` values, or seldom one at the `limits`.
    pub fn value<T: Clone>(&mut self, usual: &[T], limits: &[T]) -> T {
        let options = if self.chance(0.06) { limits } else { usual };
        self.one_of(options)
    }

    pub fn dice(&mut self) -> DiceExpr {
        let usual = ["1", "3", "D3", "D3+1", "D6", "D6-2", "2D6", "3D6"];
        self.value(&usual, &["0", "D3-128", "127", "30D6+127"]).parse().unwrap()
    }

    pub fn inches(&mut self) -> f64 {
        if self.slips() { 100.0 } else { self.value(&[1.0, 3.0, 5.0, 8.0, 12.0], &[0.5, 48.0]) }
    }

    pub fn modifier(&mut self) -> i8 {
        self.value(&[-2, -1, 1, 2], &[-10, 0, 10])
    }

    pub fn harm(&mut self) -> Harm {
        let strength = if self.slips() { 11 } else { self.value(&[2, 3, 4], &[1, 10]) };
        let (ap, rules) = (self.value(&[0, -1], &[-6]), self.several(0..=2, Self::special));
        Harm { strength, ap, rules }
    }

    /// A rule that takes a new kind of value is refused until it is given one here.
    pub fn special(&mut self) -> Special {
        use Special::*;
        let small = self.value(&["2", "D3", "D6"], &["1", "D3+7"]).parse().unwrap();
        match self.any() {
            ArmourBane(_) => ArmourBane(self.number(1..=6)),
            ArmouredHide(_) => ArmouredHide(self.number(1..=6)),
            MagicResistance(_) => MagicResistance(self.number(1..=6)),
            Regeneration(_) => Regeneration(self.number(2..=6)),
            Ward(_) => Ward(self.number(2..=6)),
            Fly(_) => Fly(self.number(1..=20)),
            BreathWeapon(..) => BreathWeapon(self.number(1..=10), self.number(-6..=0)),
            Hates(_) => Hates(self.any()),
            MultipleShots(_) => MultipleShots(small),
            ExtraAttacks(_) => ExtraAttacks(small),
            RandomAttacks(_) => RandomAttacks(small),
            ImpactHits(_) => ImpactHits(small),
            StompAttacks(_) => StompAttacks(small),
            RandomMovement(_) => RandomMovement(small),
            MultipleWounds(_) => MultipleWounds(self.dice()),
            plain => plain,
        }
    }
}
