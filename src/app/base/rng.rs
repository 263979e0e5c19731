//! Randomness for looks only. It never touches the rules' dice, and one seed always looks the same.

use std::f32::consts::TAU;

use bevy::prelude::*;

/// A SplitMix64 generator: free to seed, so that every spark can have its own on every frame.
#[derive(Clone, Copy, Debug)]
pub struct CosmeticRng(u64);

impl CosmeticRng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// An unrelated generator for each `index`.
    pub fn fork(self, index: usize) -> Self {
        Self(Self(self.0 ^ (index as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)).bits())
    }

    pub fn forks(self, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| self.fork(index))
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low.lerp(high, (self.bits() >> 40) as f32 / (1 << 24) as f32)
    }

    pub fn spread(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn angle(&mut self) -> f32 {
        self.between(0.0, TAU)
    }

    /// A point in a cube that reaches this far from its centre.
    pub fn offset(&mut self, reach: f32) -> Vec3 {
        Vec3::new(self.spread(reach), self.spread(reach), self.spread(reach))
    }

    pub fn direction(&mut self) -> Vec3 {
        self.offset(1.0).normalize_or(Vec3::Y)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.bits() as usize % choices.len()]
    }

    /// Smooth noise from 0 to 1, with blotches about one unit wide.
    pub fn blotches(self, at: Vec2) -> f32 {
        let (cell, share) = (at.floor().as_ivec2(), at.fract_gl());
        let share = share * share * (3.0 - 2.0 * share);
        let corner =
            |x, y| self.fork((cell.x + x) as usize).fork((cell.y + y) as usize).between(0.0, 1.0);
        let row = |y| corner(0, y).lerp(corner(1, y), share.x);
        row(0).lerp(row(1), share.y)
    }
}
