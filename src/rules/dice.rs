//! The one source of chance in a battle.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use crate::content::Purpose;

/// Only a seed and a place in its stream are kept, so that the state is small and readable.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Dice {
    pub seed: u64,
    pub drawn: u64,
    pub pinned: BTreeMap<Purpose, VecDeque<u8>>,
    /// What the referee has set the next dice to, whatever they are for.
    pub next: VecDeque<u8>,
}

impl Dice {
    pub fn new(seed: u64, pinned: &BTreeMap<Purpose, Vec<u8>>) -> Self {
        let pinned = pinned.iter().map(|(&purpose, faces)| (purpose, faces.clone().into()));
        Self { seed, drawn: 0, pinned: pinned.collect(), next: VecDeque::new() }
    }

    pub fn set_next(&mut self, faces: &[u8]) {
        self.next = faces.iter().copied().collect();
    }

    pub fn reseed(&mut self, seed: u64) {
        (self.seed, self.drawn) = (seed, 0);
    }

    pub fn draw(&mut self, purpose: Purpose, count: u16, sides: u8) -> Vec<u8> {
        let mut stream = ChaCha8Rng::seed_from_u64(self.seed);
        stream.set_word_pos(self.drawn.into());
        let mut face = || {
            let set = if purpose == Purpose::Direction { None } else { self.next.pop_front() };
            let pinned = set.or_else(|| self.pinned.get_mut(&purpose)?.pop_front());
            pinned.map(|face| face.clamp(1, sides)).unwrap_or_else(|| {
                self.drawn = self.drawn.wrapping_add(1);
                // Scaled here because `rand` may change how it samples a range. The bias is 1e-9.
                ((u64::from(stream.next_u32()) * u64::from(sides)) >> 32) as u8 + 1
            })
        };
        (0..count).map(|_| face()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unpinned(seed: u64) -> Dice {
        Dice::new(seed, &BTreeMap::new())
    }

    #[test]
    fn the_first_dice_of_a_seed_never_change() {
        assert_eq!(unpinned(1).draw(Purpose::ToHit, 10, 6), [4, 3, 6, 1, 2, 4, 3, 2, 5, 2]);
    }

    #[test]
    fn dice_drawn_in_handfuls_are_the_dice_drawn_at_once() {
        let mut dice = unpinned(7);
        let handfuls: Vec<_> = (0..20).flat_map(|_| dice.draw(Purpose::ToHit, 7, 6)).collect();
        assert_eq!(handfuls, unpinned(7).draw(Purpose::ToHit, 140, 6));
    }

    /// Pearson's test on a million rolls taken in pairs, so that it finds streaks as well as bias.
    #[test]
    fn every_die_is_fair_and_forgets_its_last_roll() {
        for sides in [2_u8, 3, 4, 6, 8, 10, 12, 20, 100] {
            let (mut dice, faces) = (unpinned(sides.into()), usize::from(sides));
            let mut seen = vec![0.0; faces * faces];
            for _ in 0..100 {
                for pair in dice.draw(Purpose::ToHit, 10_000, sides).chunks(2) {
                    seen[usize::from(pair[0] - 1) * faces + usize::from(pair[1] - 1)] += 1.0;
                }
            }
            let (due, freedom) = (500_000.0 / seen.len() as f64, seen.len() as f64 - 1.0);
            let chi_squared: f64 =
                seen.iter().map(|count| (count - due) * (count - due) / due).sum();
            assert!(
                chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(),
                "D{sides}: {chi_squared}"
            );
        }
    }
}
