//! The one source of chance in a battle.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use crate::content::Purpose;

/// Only a seed and a place in its stream are kept, so that the state is small and readable.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dice {
    seed: u64,
    drawn: u64,
    pinned: BTreeMap<Purpose, VecDeque<u8>>,
    /// What the referee has set the next dice to, whatever they are for.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    next: VecDeque<u8>,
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

    #[test]
    fn every_face_comes_up_about_as_often() {
        let faces = unpinned(3).draw(Purpose::ToHit, 60_000, 6);
        for face in 1..=6 {
            let count = faces.iter().filter(|&&rolled| rolled == face).count();
            assert!((9_700..10_300).contains(&count), "{count} of face {face}");
        }
    }
}
