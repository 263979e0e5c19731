//! Houses, ruins and standing stones.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::{Diorama, land::ROCK};
use crate::app::scene::{Pigment, Sculpture, Whim, at, sculpture::around};

const PLASTER: Pigment = Pigment::hex(0xDD_CFAC);
const BEAM: Pigment = Pigment::hex(0x45_2E20);
const ROOFS: [Pigment; 2] = [Pigment::hex(0x9C_5236), Pigment::hex(0x5C_6470)];
const FOOTING: f32 = 0.55;

impl Diorama<'_> {
    pub(super) fn building(&mut self) {
        self.cover(&[0.0, 0.08, 0.5], 0.05, |_, _| Pigment::STONE.shade(0.75));
        let (mut place, mut size) = (self.place(Vec2::ZERO), (self.size() - 0.6).max(Vec2::ONE));
        if size.y > size.x {
            place.rotate_y(FRAC_PI_2);
            size = size.yx();
        }
        let (eaves, whim) = ((size.y * 0.6).clamp(1.5, 2.6), self.whim);
        self.fixed.within(place, |house| {
            house.block(Vec3::ZERO, Vec3::new(size.x + 0.1, FOOTING, size.y + 0.1), Pigment::STONE);
            house.block(Vec3::ZERO, Vec3::new(size.x, eaves, size.y), PLASTER);
            for side in 0..4_u8 {
                let half = if side % 2 == 0 { size } else { size.yx() } / 2.0;
                let turn = Quat::from_rotation_y(f32::from(side) * FRAC_PI_2);
                let wall = Transform::from_translation(turn * Vec3::Z * half.y).with_rotation(turn);
                house.within(wall, |wall| timber_frame(wall, half.x, eaves, side % 2 == 0));
            }
            roof(house, size / 2.0, eaves, whim);
        });
        for along in [-0.3, 0.0, 0.3] {
            self.shadow(place * (Vec3::X * size.x * along), size.y * 0.5, eaves * 1.6);
        }
    }

    pub(super) fn ruin(&mut self) {
        self.cover(&[0.0, 0.1, 0.8], 0.04, |_, _| Pigment::hex(0x5E_5C48));
        for (foot, mut whim) in self.scatter(0.95, 0.6) {
            let stone = Pigment::STONE.mix(Pigment::GRASS, whim.between(-0.3, 0.4));
            let slab = Transform::from_translation(foot).with_rotation(
                self.place(Vec2::ZERO).rotation * Quat::from_rotation_y(whim.spread(0.25)),
            );
            let size = Vec3::new(whim.between(0.5, 0.8), whim.between(0.06, 0.13), 0.6);
            self.fixed.within(slab, |floor| floor.block(Vec3::ZERO, size, stone.shade(0.8)));
        }
        self.along_edge(1.7, broken_wall);
    }

    pub(super) fn waystone(&mut self) {
        self.cover(&[0.0, 0.1, 0.4], 0.06, |_, _| Pigment::STONE.shade(0.7));
        let (place, half, whim) = (self.place(Vec2::ZERO), self.size() / 2.0, self.whim);
        let girth = half.min_element() * 0.5;
        let height = (girth * 6.0).clamp(3.0, 5.2);
        self.fixed.within(place, |stone| {
            stone.within(Transform::from_scale(Vec3::new(half.x, 1.0, half.y)), |steps| {
                let profile = [(0.8, 0.0), (0.8, 0.2), (0.62, 0.2), (0.62, 0.4), (0.0, 0.4)];
                steps.lathe(8, &profile, Pigment::STONE);
            });
            let shaft = [(girth, 0.4), (girth * 0.62, height * 0.86), (0.0, height)];
            stone.lathe(4, &shaft, Pigment::hex(0xCF_CDC4));
            for (index, whim) in whim.forks(8).enumerate() {
                let foot = around(index, 8) * Vec3::new(half.x, 0.0, half.y) * 0.86;
                stone.boulder(foot, Vec3::new(0.34, 0.7, 0.34), ROCK, whim);
            }
            for side in 0..4_u8 {
                let turn = Quat::from_rotation_y(f32::from(side) * FRAC_PI_2);
                stone.within(Transform::from_rotation(turn), |face| {
                    runes(face, girth, height, whim)
                });
            }
        });
        self.shadow(place.translation, girth * 1.4, height);
    }
}

/// The beams, windows and door of a wall that faces +z from the origin.
fn timber_frame(wall: &mut Sculpture, half: f32, eaves: f32, has_door: bool) {
    let bays = (half * 2.0 / 1.1).round().max(1.0) as usize;
    let post = |index: usize| half * (2.0 * index as f32 / bays as f32 - 1.0);
    for height in [FOOTING, eaves] {
        wall.rod(at(-half, height, 0.0), at(half, height, 0.0), 0.08, BEAM);
    }
    for bay in 0..bays {
        let (left, right) = (post(bay), post(bay + 1));
        let middle = left.midpoint(right);
        wall.rod(at(left, FOOTING, 0.0), at(left, eaves, 0.0), 0.08, BEAM);
        if has_door && bay == bays / 2 {
            wall.block(Vec3::X * middle, Vec3::new(0.65, 1.3, 0.2), Pigment::LEATHER);
        } else if bay % 2 == 1 || bays < 3 {
            let sill = at(middle, FOOTING.lerp(eaves, 0.3), 0.0);
            wall.block(sill, Vec3::new(0.56, 0.62, 0.08), BEAM);
            wall.block(sill + Vec3::Y * 0.07, Vec3::new(0.42, 0.48, 0.1), Pigment::hex(0xE8_B45A));
        } else {
            wall.rod(at(left, FOOTING, 0.0), at(right, eaves, 0.0), 0.06, BEAM);
        }
    }
}

fn roof(house: &mut Sculpture, half: Vec2, eaves: f32, mut whim: Whim) {
    const COURSES: u8 = 6;
    let (tile, ridge) = (whim.pick(&ROOFS), eaves + half.y * 0.95);
    let (length, tiles) = (half.x + 0.25, (half.x * 3.0).ceil() as u8);
    for turn in [0.0, PI] {
        house.within(Transform::from_rotation(Quat::from_rotation_y(turn)), |side| {
            let gable =
                [at(half.x, eaves, -half.y), at(half.x, eaves, half.y), at(half.x, ridge, 0.0)];
            side.face(&gable, PLASTER);
            side.rod(at(half.x, eaves, 0.0), gable[2], 0.07, BEAM);
            for (course, column) in
                (0..COURSES).flat_map(|course| (0..tiles).map(move |c| (course, c)))
            {
                let corner = |right: u8, up: u8| {
                    let rise = f32::from(course + up) / f32::from(COURSES);
                    let along = length * (2.0 * f32::from(column + right) / f32::from(tiles) - 1.0);
                    let lap = if up == 0 { 0.14 } else { 0.05 };
                    Vec3::new(
                        along,
                        (eaves - 0.22).lerp(ridge, rise) + lap,
                        (half.y + 0.25) * (1.0 - rise),
                    )
                };
                let corners = [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)];
                side.sheet(&corners, tile.shade(whim.between(0.86, 1.08)));
            }
        });
    }
    house.rod(at(-length, ridge + 0.05, 0.0), at(length, ridge + 0.05, 0.0), 0.1, tile.shade(0.7));
    let chimney = at(half.x * 0.55, eaves, half.y * 0.25);
    house.block(chimney, Vec3::new(0.55, ridge - eaves + 0.5, 0.55), Pigment::STONE);
    house.block(chimney.with_y(ridge + 0.5), Vec3::new(0.35, 0.04, 0.35), Pigment::BLACK);
}

/// Courses of stone that have fallen away towards one end.
fn broken_wall(wall: &mut Sculpture, length: f32, mut whim: Whim) {
    const STONES: u8 = 3;
    let heights = [0.0, 1.0, 2.0, 4.0, 7.0];
    let (left, right): (f32, f32) = (whim.pick(&heights), whim.pick(&heights));
    let width = length / f32::from(STONES);
    for column in 0..STONES {
        let share = (f32::from(column) + 0.5) / f32::from(STONES);
        for course in 0..=left.lerp(right, share) as u8 {
            let bond = width * if course % 2 == 0 { 0.12 } else { -0.12 };
            let foot =
                at((share - 0.5) * length + bond, f32::from(course) * 0.3, whim.spread(0.03));
            let moss = whim.between(0.0, 0.5) - 0.1 * f32::from(course);
            let stone = Pigment::STONE.shade(whim.between(0.85, 1.15)).mix(Pigment::GRASS, moss);
            wall.block(foot, Vec3::new(width * 0.97, 0.3, 0.36), stone);
        }
    }
}

/// A column of angular marks up the +z face of a waystone.
fn runes(face: &mut Sculpture, girth: f32, height: f32, whim: Whim) {
    let ink = Pigment::hex(0x58_C8D8).shade(1.2);
    for (index, mut whim) in whim.forks(5).enumerate() {
        let mut mark = |step: f32| {
            let share = (index as f32 + step + 0.6) / 6.2;
            let out = girth.lerp(girth * 0.62, share) * 0.5_f32.sqrt();
            Vec3::new(whim.spread(out * 0.6), 0.4_f32.lerp(height * 0.86, share), out)
        };
        let strokes = [mark(0.0), mark(0.7), mark(0.2), mark(0.55)];
        for pair in strokes.windows(2) {
            face.rod(pair[0], pair[1], 0.035, ink);
        }
    }
}
