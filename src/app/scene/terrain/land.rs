//! Hills, woods, crags, fields, marshes and burning ground.

use bevy::prelude::*;

use super::{Diorama, Loose, bounds::rails};
use crate::app::{
    base::CosmeticRng,
    scene::{
        Pigment, Sculpture, around,
        ground::{hill_slope, spot_under},
        table::turf,
    },
};

pub const ROCK: (Pigment, Pigment) = (Pigment::hex(0x55_524D), Pigment::hex(0xA8_A398));
const LEAVES: [(Pigment, Pigment); 4] = [
    (Pigment::hex(0x24_4422), Pigment::hex(0x5F_9038)),
    (Pigment::hex(0x2B_4A20), Pigment::hex(0x7F_A23C)),
    (Pigment::hex(0x22_4026), Pigment::hex(0x4E_8240)),
    (Pigment::hex(0x56_481C), Pigment::hex(0xC2_9535)),
];

impl Diorama<'_> {
    pub(super) fn hill(&mut self) {
        let slope = hill_slope(&self.shape);
        let insets =
            [0.0, 0.1, 0.22, 0.36, 0.5, 0.64, 0.78, 0.9, 1.0, 1.25].map(|share| share * slope);
        // Bare banks and a dry top, so that the height shows even from straight above.
        self.cover(&insets, 0.01, |point, ring| {
            let bare = CosmeticRng::new(5).blotches(point.xz() / 1.1);
            match ring {
                0 => turf(point).shade(0.8),
                1 | 2 => turf(point).shade(0.78),
                3..=5 => turf(point).mix(Pigment::hex(0x85_6C45), 0.2 + bare * 0.7),
                _ => turf(point).mix(Pigment::hex(0x9C_A855), 0.55),
            }
        });
        for (foot, mut rng) in self.scatter(1.5, 0.4) {
            if self.shape.gap_to(spot_under(foot)) > -slope * 0.7 && rng.between(0.0, 1.0) < 0.4 {
                let size = Vec3::new(0.6, 0.28, 0.5) * rng.between(0.6, 1.3);
                self.fixed.boulder(foot - Vec3::Y * 0.08, size, ROCK, rng);
            }
        }
    }

    pub(super) fn wood(&mut self) {
        self.cover(&[0.0, 0.15, 0.7, 1.5, 2.4], 0.04, |point, ring| {
            let litter = CosmeticRng::new(6).blotches(point.xz());
            let floor = Pigment::hex(0x35_4A26).mix(Pigment::hex(0x5C_4A2A), litter);
            if ring < 2 { Pigment::EARTH.shade(0.85) } else { floor }
        });
        for (foot, mut rng) in self.scatter(2.1, 0.5) {
            let height = self.height() * rng.between(0.62, 0.95);
            let mut tree = Sculpture::default();
            rng.pick(&[oak, oak, fir])(&mut tree, height, rng);
            self.loose.push((Transform::from_translation(foot), tree, Loose { reach: 2.2 }));
            self.shadow(foot, 0.9, height);
        }
        for (foot, mut rng) in self.scatter(1.4, 0.2) {
            let size = Vec3::new(0.55, 0.2, 0.55) * rng.between(0.5, 1.1);
            self.fixed.boulder(foot, size, rng.pick(&[LEAVES[0], LEAVES[1], LEAVES[2]]), rng);
        }
    }

    pub(super) fn crag(&mut self) {
        self.cover(&[0.0, 0.15, 0.8], 0.05, |_, ring| {
            ROCK.0.mix(Pigment::EARTH, 0.7 - 0.3 * ring as f32)
        });
        let (tallest, girth) = (self.height(), self.size().min_element().min(5.0) * 0.55);
        let peak = self.place(Vec2::ZERO).translation;
        self.fixed.boulder(peak, Vec3::new(girth, tallest, girth), ROCK, self.rng);
        for (foot, mut rng) in self.scatter(1.15, 0.3) {
            let depth = -self.shape.gap_to(spot_under(foot)) as f32;
            let width = (depth * 2.0).min(2.6);
            let height = (depth * 0.5).min(0.8) * tallest * rng.between(0.6, 1.2);
            self.fixed.boulder(foot - Vec3::Y * 0.1, Vec3::new(width, height, width), ROCK, rng);
            self.shadow(foot, width * 0.45, height);
        }
    }

    pub(super) fn field(&mut self) {
        self.cover(&[0.0, 0.12, 1.0], 0.04, |_, ring| {
            Pigment::EARTH.shade(0.85 + 0.07 * ring as f32)
        });
        let inner = (self.size() - 0.7).max(Vec2::splat(0.3));
        let cells = (inner / Vec2::new(0.3, 0.62)).ceil().min(Vec2::splat(60.0));
        for row in 0..cells.y as usize {
            for column in 0..cells.x as usize {
                let mut rng = self.rng.fork(row).fork(column);
                let share = (Vec2::new(column as f32, row as f32) + 0.5) / cells - 0.5;
                let wheat = Pigment::hex(0xD8_B858).mix(Pigment::GRASS, rng.between(0.0, 0.3));
                // Low enough that a movement tray and its bases cover it.
                let (place, ear) =
                    (self.place(share * inner), rng.offset(0.12).with_y(rng.between(0.2, 0.3)));
                self.fixed.within(place, |crop| {
                    crop.spike(rng.offset(0.05).with_y(0.0), ear, 0.21, wheat)
                });
            }
        }
        self.along_edge(1.5, |fence, length, rng| rails(fence, length, 0.62, rng));
    }

    pub(super) fn marsh(&mut self) {
        self.cover(&[0.0, 0.2, 0.6, 0.9, 1.4, 2.0], 0.03, |point, ring| {
            let weed = CosmeticRng::new(7).blotches(point.xz() / 0.9);
            match ring {
                0..=2 => Pigment::hex(0x4A_4228).mix(Pigment::hex(0x4A_5A2C), weed),
                _ => Pigment::hex(0x2C_4C50).mix(Pigment::hex(0x48_7068), weed),
            }
        });
        for (foot, mut rng) in self.scatter(1.3, 0.25) {
            let size = Vec3::new(0.8, 0.14, 0.7) * rng.between(0.5, 1.1);
            self.fixed.boulder(foot, size, (Pigment::hex(0x33_3620), Pigment::hex(0x6B_7C38)), rng);
            let mut reeds = Sculpture::default();
            for mut rng in rng.forks(5) {
                let root = rng.offset(0.15).with_y(0.0);
                let tip = (root * 2.2).with_y(rng.between(0.5, 0.95));
                reeds.limb((root, 0.04), (tip, 0.01), Pigment::hex(0xA5_A855));
                reeds.rod(tip * 0.82, tip, 0.04, Pigment::LEATHER);
            }
            self.loose.push((Transform::from_translation(foot), reeds, Loose { reach: 0.5 }));
        }
    }

    pub(super) fn vent(&mut self) {
        const BASALT: (Pigment, Pigment) = (Pigment::hex(0x1C_1818), Pigment::hex(0x4C_4442));
        self.cover(&[0.0, 0.2, 0.5], 0.03, |_, ring| {
            Pigment::EARTH.mix(BASALT.0, 0.3 + 0.3 * ring as f32)
        });
        let (place, half) = (self.place(Vec2::ZERO), (self.size() / 2.0).extend(1.0).xzy());
        let rng = self.rng;
        self.fixed.within(place, |floor| {
            floor.surface((12, 2), |spoke, ring| {
                let ragged = rng.fork(spoke % 12).between(0.6, 1.0);
                let (reach, paint) = [
                    (0.42, Pigment::BLOOD),
                    (0.3, Pigment::EMBER.shade(1.2)),
                    (0.0, Pigment::FLAME.shade(1.2)),
                ][ring];
                ((around(spoke, 12) * half * reach * ragged).with_y(0.06), paint)
            });
            for (nth, mut rng) in rng.forks(9).enumerate() {
                let crack = [0.2, 0.42, 0.64, 0.88].map(|reach: f32| {
                    let way = Quat::from_rotation_y(rng.spread(0.22)) * around(nth, 9);
                    ((way * half * reach).with_y(0.02), 0.16 * (1.0 - reach))
                });
                floor.tube(&crack, Pigment::EMBER.shade(1.15));
            }
        });
        for (foot, mut rng) in self.scatter(0.9, 0.15) {
            if ((place.rotation.inverse() * (foot - place.translation)) / half).length() > 0.42 {
                let size = Vec3::new(0.6, 0.3, 0.6) * rng.between(0.5, 1.1);
                self.fixed.boulder(foot, size, BASALT, rng);
            }
        }
    }
}

fn oak(tree: &mut Sculpture, height: f32, mut rng: CosmeticRng) {
    let leaves = rng.pick(&[LEAVES[0], LEAVES[0], LEAVES[1], LEAVES[1], LEAVES[2], LEAVES[3]]);
    tree.lathe(5, &[(0.3, 0.0), (0.15, 0.3), (0.12, height * 0.6)], Pigment::LEATHER);
    tree.boulder(Vec3::Y * height * 0.52, Vec3::new(1.6, height * 0.48, 1.6), leaves, rng);
    let turn = rng.angle();
    for (index, mut rng) in rng.forks(3).enumerate() {
        let bough = Quat::from_rotation_y(turn + index as f32 * 2.1) * Vec3::X * 0.55;
        let foot = bough.with_y(height * rng.between(0.32, 0.45));
        tree.boulder(foot, Vec3::new(1.25, height * 0.36, 1.25), leaves, rng);
    }
}

fn fir(tree: &mut Sculpture, height: f32, mut rng: CosmeticRng) {
    let needles = Pigment::hex(0x2C_5C3A).shade(rng.between(0.85, 1.1));
    tree.lathe(5, &[(0.22, 0.0), (0.1, height * 0.3)], Pigment::LEATHER);
    for (radius, low, high) in [(0.95, 0.18, 0.62), (0.72, 0.44, 0.86), (0.48, 0.7, 1.15)] {
        tree.within(Transform::from_rotation(Quat::from_rotation_y(rng.angle())), |tier| {
            let profile = [(0.0, height * low), (radius, height * low), (0.0, height * high)];
            tier.lathe(7, &profile, needles.shade(0.9 + low * 0.4));
        });
    }
}
