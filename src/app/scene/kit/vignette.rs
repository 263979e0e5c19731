//! The base, and how the figures are sized and set out on it.

use bevy::prelude::*;

use super::{
    Imports, Look, Miniature, Pigment, Sculpture, Subject, arms, artillery, at, body, chariot,
    frog, head, steed,
};
use crate::{
    app::scene::around,
    content::{Build, Steed},
};

const BASE_HEIGHT: f32 = 0.1;

pub fn sculpt(model: &mut Sculpture, miniature: &Miniature, imports: &Imports) {
    let look = Look::of(miniature);
    let size = Vec2::new(miniature.base.0.into(), miniature.base.1.into()) / 25.4;
    base(model, size, miniature.rim.map_or(Pigment::hex(0x2E_241C), Pigment::bytes), &look);
    model.within(Transform::from_xyz(0.0, BASE_HEIGHT, 0.0), |model| match miniature.subject {
        Subject::Single => single(model, size, &look),
        Subject::Swarm => swarm(model, size, &look),
        Subject::Chariot { heavy, crew, beasts } => {
            chariot::sculpt(model, size, &look, heavy, (crew, beasts));
        }
        Subject::Artillery { gun, crew } => artillery::sculpt(model, size, &look, gun, crew),
        Subject::Frog => frog::sculpt(model, &look),
        Subject::Imported(id) => {
            imports.imported_mesh(id).into_iter().for_each(|it| it.stand(model, size))
        }
    });
}

/// A frame at `foot`, with a size and a turn to the left.
pub fn stand(foot: Vec3, scale: f32, turn: f32) -> Transform {
    Transform {
        translation: foot,
        rotation: Quat::from_rotation_y(turn),
        scale: Vec3::splat(scale),
    }
}

/// One two-legged figure, with its feet at the frame's origin.
pub fn soldier(model: &mut Sculpture, frame: Transform, look: &Look) {
    if look.figure.build != Build::Riderless {
        model.within(frame, |model| {
            body::sculpt(model, look);
            head::sculpt(model, look);
            arms::sculpt(model, look);
        });
    }
}

pub fn single(model: &mut Sculpture, size: Vec2, look: &Look) {
    let stature = if look.is_character() { 1.2 } else { 1.08 };
    if let Some(saddle) = steed::sculpt(model, size, look) {
        let rider = Look { straddle: Some(saddle.half_width / stature), ..*look };
        let feet = saddle.seat - Vec3::Y * (rider.hip() - 0.06) * stature;
        return soldier(model, stand(feet, stature, 0.0), &rider);
    }
    let mut feet = Vec3::ZERO;
    if look.is_character() && size.x < 1.5 {
        // Heroes stand on a rock, as is the custom.
        let rock = (Pigment::STONE.shade(0.6), Pigment::STONE);
        let bulk = Vec3::new(size.x * 0.9, 0.3, size.y * 0.9);
        model.boulder(Vec3::Y * -0.05, bulk, rock, look.rng);
        feet.y = 0.18;
    }
    soldier(model, stand(feet, size.min_element() * stature, look.sway * -0.12), look);
}

fn swarm(model: &mut Sculpture, size: Vec2, look: &Look) {
    const HEAP: [(f32, f32); 5] =
        [(-0.27, 0.26), (0.26, 0.28), (0.0, 0.0), (-0.25, -0.27), (0.28, -0.24)];
    for (nth, (right, ahead)) in HEAP.into_iter().enumerate() {
        let mut one = look.fellow(nth);
        let (bulk, turn) = (one.rng.between(0.85, 1.15), one.rng.spread(0.7));
        // Flyers are stacked, so that their wings do not tangle.
        let rise = if look.figure.steed == Steed::Bat { one.rng.between(0.0, 0.7) } else { 0.0 };
        let foot = at(right * size.x, rise, ahead * size.y);
        model.within(stand(foot, bulk, turn), |model| single(model, size * 0.36, &one));
    }
}

/// A bevelled base with a flocked top, darker where the figure shades it.
fn base(model: &mut Sculpture, size: Vec2, rim: Pigment, look: &Look) {
    let turf = Pigment::GRASS.mix(Pigment::EARTH, 0.72 + look.sway * 0.15);
    let (foot, top) = (size * 0.5_f32.sqrt(), (size - 0.14) * 0.5_f32.sqrt());
    let corner = |side, reach: Vec2, up| (around(side, 4) * reach.extend(0.0).xzy()).with_y(up);
    model.surface((4, 1), |side, row| {
        ([corner(side, foot, 0.0), corner(side, top, BASE_HEIGHT)][row], rim)
    });
    model.surface((4, 1), |side, row| {
        [(corner(side, top, BASE_HEIGHT), turf), (Vec3::Y * BASE_HEIGHT, turf.shade(0.5))][row]
    });
    // The underside shows when the model topples.
    model.face(&[3, 2, 1, 0].map(|side| corner(side, foot, 0.0)), rim);
    if size.element_product() > 3.0 {
        for mut rng in look.rng.forks(5) {
            let spot = (rng.offset(0.38) * size.extend(0.0).xzy()).with_y(BASE_HEIGHT);
            let paint = rng.pick(&[Pigment::STONE, Pigment::GRASS.shade(1.15)]);
            model.lump(spot, Vec3::new(0.11, 0.07, 0.1), paint);
        }
    }
}
