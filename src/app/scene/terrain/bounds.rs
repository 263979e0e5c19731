//! Walls and fences, in sections that lift out as troops cross them.

use bevy::prelude::*;

use super::{Diorama, Loose};
use crate::app::{
    base::CosmeticRng,
    scene::{Pigment, Sculpture, at},
};

/// Troops who defend a wall stand against it, so it gives way only to those on top of it.
const UNDERFOOT: f32 = 0.12;

impl Diorama<'_> {
    pub(super) fn wall(&mut self) {
        let (height, thickness) = (self.height(), self.size().min_element() * 0.85);
        self.along_middle(|wall, length, rng| {
            dry_stone(wall, Vec3::new(length, height, thickness), rng)
        });
    }

    pub(super) fn fence(&mut self) {
        let height = self.height();
        self.along_middle(|fence, length, rng| rails(fence, length, height, rng));
    }

    fn along_middle(&mut self, section: impl Fn(&mut Sculpture, f32, CosmeticRng)) {
        self.cover(&[0.0, 0.08], 0.02, |_, _| Pigment::EARTH.mix(Pigment::GRASS, 0.25));
        let size = self.size();
        let end = if size.x >= size.y { Vec2::X * size.x } else { Vec2::Y * size.y } / 2.0;
        self.line_up((-end, end), 1.2, UNDERFOOT, &section);
    }

    /// Lines a rectangular edge with sections.
    pub(super) fn along_edge(
        &mut self,
        length: f32,
        section: impl Fn(&mut Sculpture, f32, CosmeticRng),
    ) {
        let half = (self.size() - 0.4).max(Vec2::splat(0.2)) / 2.0;
        for out in [Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X] {
            let (middle, along) = (out * half, out.perp() * half);
            self.line_up((middle - along, middle + along), length, 0.8, &section);
        }
    }

    /// Loose sections of about this length between two offsets, each sculpted along its x axis.
    pub(super) fn line_up(
        &mut self,
        (from, to): (Vec2, Vec2),
        length: f32,
        reach: f32,
        section: &impl Fn(&mut Sculpture, f32, CosmeticRng),
    ) {
        let count = (from.distance(to) / length).round().max(1.0);
        for nth in 0..count as usize {
            let mut place = self.place(from.lerp(to, (nth as f32 + 0.5) / count));
            place.rotate_y((to - from).to_angle());
            let mut model = Sculpture::default();
            section(&mut model, from.distance(to) / count, self.rng.fork(self.loose.len()));
            self.loose.push((place, model, Loose { reach }));
        }
    }
}

pub fn rails(fence: &mut Sculpture, length: f32, height: f32, mut rng: CosmeticRng) {
    for end in [-0.5, 0.5] {
        fence.block(Vec3::X * length * end, Vec3::new(0.14, height, 0.14), Pigment::LEATHER);
    }
    for share in [0.4, 0.8] {
        let [left, right] =
            [-0.5, 0.5].map(|end| at(length * end, height * share + rng.spread(0.04), 0.0));
        fence.rod(left, right, 0.06, Pigment::TIMBER.shade(rng.between(0.9, 1.15)));
    }
}

/// Courses of rough stone under a coping.
pub fn dry_stone(wall: &mut Sculpture, size: Vec3, mut rng: CosmeticRng) {
    let courses = (size.y / 0.27).round().clamp(2.0, 12.0) as u8;
    let rise = size.y / f32::from(courses);
    for course in 0..courses {
        let stones = if course == courses - 1 { 5 } else { 2 + course % 2 };
        let width = size.x / f32::from(stones);
        for stone in 0..stones {
            let foot = at(
                (f32::from(stone) + 0.5) * width - size.x / 2.0,
                f32::from(course) * rise,
                rng.spread(0.02),
            );
            let moss = rng.between(0.0, 0.4) - 0.12 * f32::from(course);
            let paint = Pigment::STONE.shade(rng.between(0.8, 1.15)).mix(Pigment::GRASS, moss);
            let depth = size.z * (1.0 - 0.25 * f32::from(course) / f32::from(courses));
            wall.block(foot, Vec3::new(width * 0.96, rise * rng.between(0.9, 1.1), depth), paint);
        }
    }
}
