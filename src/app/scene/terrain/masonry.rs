//! Houses and towers.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::{Diorama, Loose};
use crate::app::{
    base::CosmeticRng,
    scene::{Pigment, Sculpture, at, ground::deck},
};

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
        let eaves = deck(self.piece);
        self.fixed.within(place, |house| {
            house.block(Vec3::ZERO, Vec3::new(size.x + 0.1, FOOTING, size.y + 0.1), Pigment::STONE);
            house.block(Vec3::ZERO, Vec3::new(size.x, eaves - 0.05, size.y), PLASTER);
            house.block(
                Vec3::Y * (eaves - 0.05),
                Vec3::new(size.x, 0.05, size.y),
                Pigment::TIMBER.shade(0.75),
            );
            on_each_wall(house, size, |wall, side, half| {
                timber_frame(wall, half, eaves, side % 2 == 0)
            });
        });
        // The roof lifts off to show a garrison.
        let mut lid = Sculpture::default();
        roof(&mut lid, size / 2.0, (eaves, self.height()), self.rng);
        self.loose.push((place, lid, Loose { reach: 0.3 }));
        for along in [-0.3, 0.0, 0.3] {
            self.shadow(place * (Vec3::X * size.x * along), size.y * 0.5, eaves * 1.6);
        }
    }

    pub(super) fn tower(&mut self) {
        self.cover(&[0.0, 0.08, 0.5], 0.05, |_, _| Pigment::STONE.shade(0.75));
        let (place, size) = (self.place(Vec2::ZERO), (self.size() - 0.5).max(Vec2::splat(0.5)));
        let (top, rng) = (deck(self.piece), self.rng);
        self.fixed.within(place, |tower| {
            tower.block(
                Vec3::ZERO,
                Vec3::new(size.x + 0.3, FOOTING, size.y + 0.3),
                Pigment::STONE.shade(0.8),
            );
            tower.block(
                Vec3::Y * (top - 0.5),
                Vec3::new(size.x + 0.45, 0.48, size.y + 0.45),
                Pigment::STONE,
            );
            tower.block(
                Vec3::Y * (top - 0.1),
                Vec3::new(size.x, 0.1, size.y),
                Pigment::TIMBER.shade(0.75),
            );
            on_each_wall(tower, size, |wall, side, half| {
                ashlar(wall, half, top, side == 0, rng.fork(side.into()))
            });
        });
        for share in [0.5, 1.1] {
            self.shadow(place.translation, size.min_element() * 0.6, top * share);
        }
    }
}

/// Sculpts each of four walls as though it faced +z from the origin, given its number and half
/// its width.
pub fn on_each_wall(model: &mut Sculpture, size: Vec2, part: impl Fn(&mut Sculpture, u8, f32)) {
    for side in 0..4_u8 {
        let half = if side % 2 == 0 { size } else { size.yx() } / 2.0;
        let turn = Quat::from_rotation_y(f32::from(side) * FRAC_PI_2);
        let wall = Transform::from_translation(turn * Vec3::Z * half.y).with_rotation(turn);
        model.within(wall, |wall| part(wall, side, half.x));
    }
}

/// Dressed stone, with a window to each floor and battlements on top.
fn ashlar(wall: &mut Sculpture, half: f32, top: f32, has_door: bool, mut rng: CosmeticRng) {
    let (courses, stones) = ((top / 0.45).ceil().clamp(1.0, 40.0), (half * 2.4).ceil().min(20.0));
    for (course, stone) in
        (0..courses as u8).flat_map(|course| (0..=stones as u8).map(move |it| (course, it)))
    {
        let corner = |(right, up): (f32, f32)| {
            let along = (f32::from(stone) + right - 0.5 * f32::from(course % 2)) / stones;
            Vec3::new(
                half * (along.clamp(0.0, 1.0) * 2.0 - 1.0),
                (top - 0.1) * (f32::from(course) + up) / courses,
                0.0,
            )
        };
        let moss = rng.between(0.0, 0.45) - 0.07 * f32::from(course);
        let paint = Pigment::STONE.shade(rng.between(0.88, 1.14)).mix(Pigment::GRASS, moss);
        wall.face(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(corner), paint);
    }
    for floor in 1..((top - 1.2) / 2.1 + 1.0) as u8 {
        let sill = Vec3::Y * (f32::from(floor) * 2.1 - 0.1);
        wall.block(sill, Vec3::new(0.56, 0.95, 0.1), PLASTER);
        wall.block(sill + Vec3::Y * 0.1, Vec3::new(0.26, 0.72, 0.14), Pigment::BLACK);
    }
    if has_door {
        wall.block(Vec3::ZERO, Vec3::new(1.05, 1.55, 0.36), PLASTER);
        wall.block(Vec3::ZERO, Vec3::new(0.75, 1.35, 0.42), Pigment::LEATHER);
    }
    let merlons = (half * 2.0).round().clamp(1.0, 20.0);
    for merlon in 0..merlons as u8 {
        let along = (half + 0.1) * (2.0 * f32::from(merlon) / merlons - 1.0);
        wall.block(
            Vec3::new(along, top - 0.05, 0.1),
            Vec3::new(0.5, 0.6, 0.26),
            Pigment::STONE.shade(1.1),
        );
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

fn roof(house: &mut Sculpture, half: Vec2, (eaves, ridge): (f32, f32), mut rng: CosmeticRng) {
    const COURSES: u8 = 6;
    let tile = rng.pick(&ROOFS);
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
                        (eaves - 0.12).lerp(ridge, rise) + lap,
                        (half.y + 0.25) * (1.0 - rise),
                    )
                };
                let corners = [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)];
                side.sheet(&corners, tile.shade(rng.between(0.86, 1.08)));
                let [left, right] = [corners[0], corners[1]];
                side.sheet(
                    &[left - Vec3::Y * 0.1, right - Vec3::Y * 0.1, right, left],
                    tile.shade(0.6),
                );
            }
        });
    }
    house.rod(at(-length, ridge + 0.05, 0.0), at(length, ridge + 0.05, 0.0), 0.1, tile.shade(0.7));
    let chimney = at(half.x * 0.55, eaves, half.y * 0.25);
    house.block(chimney, Vec3::new(0.55, ridge - eaves + 0.5, 0.55), Pigment::STONE);
    house.block(chimney.with_y(ridge + 0.5), Vec3::new(0.35, 0.04, 0.35), Pigment::BLACK);
}
