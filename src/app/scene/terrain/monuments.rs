//! The things that the Winds gather at: waystones, idols, obelisks, orreries and portals.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::{Diorama, land::ROCK, masonry::on_each_wall};
use crate::app::{
    base::CosmeticRng,
    scene::{Pigment, Sculpture, around, at, sculpture::pointing},
};

const OBSIDIAN: Pigment = Pigment::hex(0x3A_3244).glossy(0.7);
const SANDSTONE: Pigment = Pigment::hex(0xD8_B878);
const WITCHLIGHT: Pigment = Pigment::hex(0xFF_68E8);

impl Diorama<'_> {
    pub(super) fn waystone(&mut self) {
        self.cover(&[0.0, 0.1, 0.4], 0.06, |_, _| Pigment::STONE.shade(0.7));
        let (place, half, rng) = (self.place(Vec2::ZERO), self.size() / 2.0, self.rng);
        let girth = half.min_element() * 0.5;
        let height = self.height();
        self.fixed.within(place, |stone| {
            stone.within(Transform::from_scale(Vec3::new(half.x, 1.0, half.y)), |steps| {
                let profile = [(0.8, 0.0), (0.8, 0.2), (0.62, 0.2), (0.62, 0.4), (0.0, 0.4)];
                steps.lathe(8, &profile, Pigment::STONE);
            });
            let shaft = [(girth, 0.4), (girth * 0.62, height * 0.86), (0.0, height)];
            stone.lathe(4, &shaft, Pigment::hex(0xCF_CDC4));
            for (index, rng) in rng.forks(8).enumerate() {
                let foot = around(index, 8) * Vec3::new(half.x, 0.0, half.y) * 0.86;
                stone.boulder(foot, Vec3::new(0.34, 0.7, 0.34), ROCK, rng);
            }
            for side in 0..4_u8 {
                let turn = Quat::from_rotation_y(f32::from(side) * FRAC_PI_2);
                stone
                    .within(Transform::from_rotation(turn), |face| runes(face, girth, height, rng));
            }
        });
        self.shadow(place.translation, girth * 1.4, height);
    }

    /// A monument on ground of one colour. It is sculpted to fill a base of `design.x` by
    /// `design.z` and a height of `design.y`, and stretched to the piece.
    fn monument(
        &mut self,
        ground: Pigment,
        design: Vec3,
        sculpt: impl FnOnce(&mut Sculpture, CosmeticRng),
    ) {
        self.cover(&[0.0, 0.1, 0.4], 0.05, |_, _| ground);
        let (place, size, rng) = (self.place(Vec2::ZERO), self.size(), self.rng);
        let scale = Vec3::new(size.x, self.height().max(0.1), size.y) / design;
        self.fixed.within(place.with_scale(scale), |model| sculpt(model, rng));
        self.shadow(place.translation, size.min_element() * 0.4, self.height());
    }

    pub(super) fn idol(&mut self) {
        self.monument(Pigment::hex(0x3C_3030), Vec3::new(3.0, 4.5, 3.0), |idol, rng| {
            idol.lathe(
                8,
                &[(1.35, 0.0), (1.3, 0.3), (1.05, 0.3), (1.0, 0.6), (0.0, 0.6)],
                OBSIDIAN.shade(1.3),
            );
            idol.lathe(
                6,
                &[(0.75, 0.6), (0.55, 1.6), (0.9, 2.9), (0.5, 3.3), (0.0, 3.4)],
                OBSIDIAN,
            );
            idol.lump(at(0.0, 3.85, 0.1), Vec3::new(0.52, 0.65, 0.55), OBSIDIAN.shade(1.15));
            idol.lump(at(0.0, 3.55, 0.52), Vec3::new(0.26, 0.16, 0.12), WITCHLIGHT);
            idol.lathe(8, &[(0.62, 1.5), (0.62, 1.75)], Pigment::BRASS);
            idol.pair(|side| {
                side.ball(at(0.22, 4.0, 0.55), 0.1, WITCHLIGHT);
                let horn = [
                    (at(0.3, 4.15, 0.0), 0.24),
                    (at(1.0, 4.2, -0.1), 0.19),
                    (at(1.35, 4.7, 0.1), 0.11),
                    (at(1.05, 5.2, 0.3), 0.0),
                ];
                side.tube(&horn, Pigment::BONE);
                let hand = at(0.95, 2.1, 0.85);
                side.tube(
                    &[(at(0.7, 2.9, 0.0), 0.3), (at(1.1, 2.1, 0.1), 0.22), (hand, 0.17)],
                    OBSIDIAN,
                );
                side.within(Transform::from_translation(hand), |bowl| {
                    bowl.lathe(6, &[(0.1, 0.0), (0.36, 0.3), (0.0, 0.2)], Pigment::BRASS);
                    bowl.spike(Vec3::Y * 0.2, Vec3::Y * 0.85, 0.22, WITCHLIGHT);
                });
            });
            for (nth, mut rng) in rng.forks(8).enumerate() {
                let foot = (around(nth, 8) * 1.18).with_y(0.3);
                idol.spike(
                    foot,
                    foot * 1.2 + Vec3::Y * rng.between(0.5, 1.0),
                    0.11,
                    Pigment::BRASS.shade(0.7),
                );
            }
        });
    }

    pub(super) fn totem(&mut self) {
        const WAR_PAINT: [Pigment; 3] =
            [Pigment::hex(0x5C_8C34), Pigment::hex(0xB8_4028), Pigment::hex(0xD8_A028)];
        self.monument(Pigment::EARTH, Vec3::new(2.5, 4.5, 2.5), |totem, rng| {
            for (nth, rng) in rng.forks(7).enumerate() {
                totem.boulder(around(nth, 7) * 0.8, Vec3::new(0.8, 0.6, 0.8), ROCK, rng);
            }
            totem.lathe(6, &[(0.45, 0.0), (0.4, 4.3)], Pigment::LEATHER);
            for (nth, paint) in (0..3_u8).zip(WAR_PAINT.into_iter().rev()) {
                let size = 0.8 + 0.18 * f32::from(nth);
                let head = Transform::from_xyz(0.0, [0.75, 1.85, 3.2][usize::from(nth)], 0.0)
                    .with_scale(Vec3::splat(size));
                totem.within(head, |head| leering_head(head, paint));
            }
            totem.rod(at(-1.3, 3.0, 0.0), at(1.3, 3.05, 0.0), 0.08, Pigment::TIMBER);
            totem.pair(|side| {
                side.sheet(
                    &[
                        at(0.75, 3.0, 0.0),
                        at(1.25, 3.0, 0.0),
                        at(1.3, 1.9, 0.1),
                        at(1.0, 2.2, 0.05),
                        at(0.8, 1.7, 0.1),
                    ],
                    WAR_PAINT[1],
                );
                side.ball(at(1.3, 3.2, 0.0), 0.18, Pigment::BONE);
            });
        });
    }

    pub(super) fn obelisk(&mut self) {
        self.monument(SANDSTONE.shade(0.9), Vec3::new(2.5, 6.0, 2.5), |obelisk, rng| {
            obelisk.block(Vec3::ZERO, Vec3::new(2.1, 0.3, 2.1), SANDSTONE.shade(0.85));
            obelisk.block(Vec3::Y * 0.3, Vec3::new(1.6, 0.45, 1.6), SANDSTONE);
            obelisk.lathe(4, &[(0.85, 0.75), (0.55, 5.3)], SANDSTONE.shade(1.08));
            obelisk.lathe(4, &[(0.57, 5.3), (0.0, 6.0)], Pigment::BRASS);
            obelisk.lathe(4, &[(0.86, 0.9), (0.84, 1.15)], Pigment::hex(0x28_8C9C));
            on_each_wall(obelisk, Vec2::ZERO, |face, side, _| {
                for (row, mut rng) in (0..7_u8).zip(rng.fork(side.into()).forks(7)) {
                    let height = 1.45 + 0.53 * f32::from(row);
                    let out = 0.85_f32.lerp(0.55, (height - 0.75) / 4.55) * 0.5_f32.sqrt();
                    let size =
                        Vec3::new(rng.pick(&[0.1, 0.25, 0.42]), rng.pick(&[0.1, 0.34]), 0.03);
                    face.block(
                        Vec3::new(rng.spread(0.08), height, out),
                        size,
                        Pigment::hex(0x24_6478),
                    );
                }
            });
            for (nth, rng) in rng.forks(3).enumerate() {
                let sand = (SANDSTONE.shade(0.85), SANDSTONE);
                obelisk.boulder(around(nth, 3) * 0.7, Vec3::new(1.3, 0.5, 1.1), sand, rng);
            }
        });
    }

    pub(super) fn orrery(&mut self) {
        const PLANETS: [u32; 4] = [0xD8_5038, 0x48_8CE0, 0x58_B868, 0xA0_68D8];
        self.monument(Pigment::STONE.shade(0.7), Vec3::splat(4.0), |engine, rng| {
            engine.lathe(12, &[(1.85, 0.0), (1.8, 0.3), (0.0, 0.3)], Pigment::STONE);
            engine.lathe(12, &[(1.3, 0.3), (1.3, 0.48), (0.0, 0.48)], Pigment::BRONZE);
            for tooth in 0..12 {
                engine.block(
                    (around(tooth, 12) * 1.38).with_y(0.3),
                    Vec3::new(0.26, 0.17, 0.26),
                    Pigment::BRONZE,
                );
            }
            engine.lathe(
                6,
                &[(0.55, 0.48), (0.2, 0.9), (0.1, 2.0), (0.06, 4.0), (0.0, 4.0)],
                Pigment::BRASS.shade(0.85),
            );
            let sun = Vec3::Y * 2.4;
            engine.ball(sun, 0.5, Pigment::FLAME.glossy(1.0));
            for ((nth, mut rng), planet) in (0..4_u8).zip(rng.forks(4)).zip(PLANETS) {
                let (radius, tilt) =
                    (0.95 + 0.24 * f32::from(nth), [1.3, 0.9, 0.5, 0.12][usize::from(nth)]);
                let axis = Quat::from_rotation_y(f32::from(nth) * 2.0)
                    * Quat::from_rotation_x(tilt)
                    * Vec3::Y;
                engine.within(pointing(sun, axis), |orbit| {
                    orbit.hoop(18, radius, 0.055, Pigment::BRASS);
                    let spot = Quat::from_rotation_y(rng.angle()) * Vec3::X * radius;
                    orbit.rod(Vec3::ZERO, spot, 0.035, Pigment::BRONZE);
                    orbit.ball(spot, 0.25, Pigment::hex(planet).glossy(0.8));
                });
            }
        });
    }

    pub(super) fn portal(&mut self) {
        const STONES: u8 = 9;
        self.monument(OBSIDIAN, Vec3::new(4.0, 4.5, 2.0), |gate, mut rng| {
            gate.block(Vec3::ZERO, Vec3::new(3.7, 0.18, 1.7), Pigment::STONE.shade(0.7));
            gate.block(Vec3::ZERO, Vec3::new(3.5, 0.36, 1.15), Pigment::STONE.shade(0.85));
            let mut stone = |gate: &mut Sculpture, place: Transform| {
                gate.within(place, |it| {
                    it.block(
                        Vec3::Y * -0.3,
                        Vec3::new(0.56, 0.6, 0.8),
                        Pigment::STONE.shade(rng.between(0.75, 1.05)),
                    );
                    it.block(Vec3::Y * -0.12, Vec3::new(0.12, 0.24, 0.84), Pigment::hex(0x90_E8FF));
                });
            };
            for (side, course) in
                [-1.0, 1.0].into_iter().flat_map(|side| (0..4_u8).map(move |it| (side, it)))
            {
                let place = Transform::from_xyz(side * 1.4, 0.64 + 0.56 * f32::from(course), 0.0);
                stone(gate, place.with_rotation(Quat::from_rotation_z(FRAC_PI_2)));
            }
            for nth in 0..STONES {
                let turn =
                    Quat::from_rotation_z(PI * f32::from(nth) / f32::from(STONES - 1) - FRAC_PI_2);
                stone(
                    gate,
                    Transform::from_translation(Vec3::Y * 2.8 + turn * Vec3::Y * 1.4)
                        .with_rotation(turn),
                );
            }
            let opening =
                [(-1.2, 0.3), (1.2, 0.3), (1.2, 3.3), (0.6, 4.0), (-0.6, 4.0), (-1.2, 3.3)];
            gate.sheet(&opening.map(|(x, y)| at(x, y, 0.0)), Pigment::hex(0x2C_2070).glossy(1.0));
        });
    }
}

/// A carved head, one unit tall, that scowls both ways.
fn leering_head(head: &mut Sculpture, paint: Pigment) {
    head.block(Vec3::ZERO, Vec3::new(1.15, 1.1, 1.0), paint);
    head.pair(|side| {
        side.spike(at(0.5, 0.7, 0.0), at(1.05, 1.15, 0.0), 0.22, paint.shade(0.9));
        for ahead in [-0.52, 0.52] {
            side.block(at(0.22, 0.12, ahead), Vec3::new(0.46, 0.24, 0.04), Pigment::BLACK);
            side.spike(
                at(0.33, 0.08, ahead * 1.08),
                at(0.42, 0.62, ahead * 1.3),
                0.11,
                Pigment::BONE,
            );
            side.ball(at(0.26, 0.72, ahead), 0.1, Pigment::FLAME);
            side.rod(
                at(0.05, 0.78, ahead * 1.1),
                at(0.52, 0.98, ahead * 1.1),
                0.08,
                Pigment::BLACK,
            );
        }
    });
}

/// A column of angular marks up the +z face of a waystone.
fn runes(face: &mut Sculpture, girth: f32, height: f32, rng: CosmeticRng) {
    let ink = Pigment::hex(0x58_C8D8).shade(1.2);
    for (index, mut rng) in rng.forks(5).enumerate() {
        let mut mark = |step: f32| {
            let share = (index as f32 + step + 0.6) / 6.2;
            let out = girth.lerp(girth * 0.62, share) * 0.5_f32.sqrt();
            Vec3::new(rng.spread(out * 0.6), 0.4_f32.lerp(height * 0.86, share), out)
        };
        let strokes = [mark(0.0), mark(0.7), mark(0.2), mark(0.55)];
        for pair in strokes.windows(2) {
            face.rod(pair[0], pair[1], 0.035, ink);
        }
    }
}
