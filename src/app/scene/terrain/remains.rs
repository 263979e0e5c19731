//! Ruins and graveyards.

use bevy::prelude::*;

use super::{Diorama, Loose};
use crate::{
    app::{
        base::CosmeticRng,
        scene::{Pigment, Sculpture, at},
    },
    content::Tag,
};

impl Diorama<'_> {
    pub(super) fn ruin(&mut self) {
        self.cover(&[0.0, 0.1, 0.8], 0.04, |_, _| Pigment::hex(0x5E_5C48));
        for (foot, mut rng) in self.scatter(0.95, 0.6) {
            let stone = Pigment::STONE.mix(Pigment::GRASS, rng.between(-0.3, 0.4));
            let slab = Transform::from_translation(foot).with_rotation(
                self.place(Vec2::ZERO).rotation * Quat::from_rotation_y(rng.spread(0.25)),
            );
            let size = Vec3::new(rng.between(0.5, 0.8), rng.between(0.06, 0.13), 0.6);
            self.fixed.within(slab, |floor| floor.block(Vec3::ZERO, size, stone.shade(0.8)));
        }
        self.along_edge(1.7, broken_wall);
    }

    pub(super) fn graveyard(&mut self) {
        self.cover(&[0.0, 0.1, 0.8, 1.5], 0.04, |point, _| {
            Pigment::hex(0x44_4C38)
                .mix(Pigment::hex(0x5C_5444), CosmeticRng::new(9).blotches(point.xz()))
        });
        let turn = self.place(Vec2::ZERO).rotation;
        for (nth, (foot, mut rng)) in self.scatter(1.45, 0.65).into_iter().enumerate() {
            let plot = Transform::from_translation(foot).with_rotation(turn);
            let is_open = self.piece.is(Tag::CharnelPit) && nth % 3 == 1;
            self.fixed
                .within(plot, |grave| if is_open { pit(grave, rng) } else { mound(grave, rng) });
            let mut marker = Sculpture::default();
            let lean = Transform::from_rotation(Quat::from_rotation_z(rng.spread(0.2)));
            marker.within(lean, |marker| {
                if nth == 3 { dead_tree(marker, rng) } else { headstone(marker, rng) }
            });
            self.loose.push((
                plot.with_translation(plot * at(0.0, 0.0, 0.5)),
                marker,
                Loose { reach: 0.6 },
            ));
        }
        self.along_edge(1.5, railings);
    }
}

fn mound(grave: &mut Sculpture, rng: CosmeticRng) {
    grave.boulder(Vec3::ZERO, Vec3::new(0.55, 0.16, 1.0), (Pigment::LEATHER, Pigment::EARTH), rng);
}

fn pit(grave: &mut Sculpture, rng: CosmeticRng) {
    grave.lathe(8, &[(0.75, 0.04), (0.6, 0.14), (0.5, 0.06)], Pigment::EARTH);
    grave.lathe(8, &[(0.52, 0.06), (0.0, 0.06)], Pigment::BLACK);
    for mut rng in rng.forks(5) {
        let [from, to] = [0.1, 0.16].map(|up| rng.offset(0.35).with_y(up));
        grave.rod(from, to, 0.03, Pigment::BONE);
        grave.ball(to, 0.07, Pigment::BONE);
    }
}

fn headstone(marker: &mut Sculpture, mut rng: CosmeticRng) {
    let (stone, height) = (Pigment::STONE.shade(rng.between(0.95, 1.3)), rng.between(0.5, 0.8));
    if rng.pick(&[true, false, false]) {
        marker.block(Vec3::ZERO, Vec3::new(0.15, height + 0.25, 0.13), stone);
        marker.block(Vec3::Y * (height - 0.12), Vec3::new(0.52, 0.15, 0.12), stone);
    } else {
        marker.block(Vec3::ZERO, Vec3::new(0.48, height, 0.14), stone);
        marker.lump(Vec3::Y * height, Vec3::new(0.24, 0.16, 0.07), stone);
    }
}

fn dead_tree(tree: &mut Sculpture, rng: CosmeticRng) {
    let (bark, fork) = (Pigment::hex(0x3C_3430), at(0.15, 1.3, 0.0));
    tree.tube(&[(Vec3::ZERO, 0.24), (at(-0.08, 0.6, 0.0), 0.14), (fork, 0.12)], bark);
    for mut rng in rng.forks(6) {
        let elbow = fork + rng.offset(0.6).with_y(rng.between(0.2, 0.7));
        tree.tube(
            &[(fork, 0.08), (elbow, 0.05), (elbow + rng.offset(0.5).with_y(0.55), 0.0)],
            bark,
        );
    }
}

fn railings(fence: &mut Sculpture, length: f32, mut rng: CosmeticRng) {
    let iron = Pigment::IRON.shade(0.45);
    fence.block(Vec3::ZERO, Vec3::new(length, 0.2, 0.2), Pigment::STONE.shade(0.8));
    fence.block(Vec3::X * length / 2.0, Vec3::new(0.26, 0.85, 0.26), Pigment::STONE);
    fence.rod(at(-length / 2.0, 0.58, 0.0), at(length / 2.0, 0.58, 0.0), 0.03, iron);
    for along in [-0.32, -0.16, 0.0, 0.16, 0.32] {
        let foot = Vec3::X * length * along;
        fence.spike(foot, foot + at(rng.spread(0.06), 0.95, 0.0), 0.055, iron);
    }
}

/// Courses of stone that have fallen away towards one end.
fn broken_wall(wall: &mut Sculpture, length: f32, mut rng: CosmeticRng) {
    const STONES: u8 = 3;
    let heights = [0.0, 1.0, 2.0, 4.0, 7.0];
    let (left, right): (f32, f32) = (rng.pick(&heights), rng.pick(&heights));
    let width = length / f32::from(STONES);
    for column in 0..STONES {
        let share = (f32::from(column) + 0.5) / f32::from(STONES);
        for course in 0..=left.lerp(right, share) as u8 {
            let bond = width * if course % 2 == 0 { 0.12 } else { -0.12 };
            let foot = at((share - 0.5) * length + bond, f32::from(course) * 0.3, rng.spread(0.03));
            let moss = rng.between(0.0, 0.5) - 0.1 * f32::from(course);
            let stone = Pigment::STONE.shade(rng.between(0.85, 1.15)).mix(Pigment::GRASS, moss);
            wall.block(foot, Vec3::new(width * 0.97, 0.3, 0.36), stone);
        }
    }
}
