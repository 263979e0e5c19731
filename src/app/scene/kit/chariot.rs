//! Chariots and wagons, with their teams and crews.

use bevy::prelude::*;

use super::{
    Look, Pigment, Role, Sculpture,
    arms::shield,
    at, steed,
    vignette::{soldier, stand},
};
use crate::{
    app::scene::{around, sculpture::pointing},
    content::{Build, Shield},
};

/// Everything is sculpted for a base of this size, and scaled.
const BASE: Vec2 = Vec2::new(2.0, 3.9);
const FLOOR: f32 = 0.5;

pub fn sculpt(
    model: &mut Sculpture,
    size: Vec2,
    look: &Look,
    heavy: bool,
    (crew, beasts): (u8, u8),
) {
    let wood = timber(look);
    let half = Vec2::new(if heavy { 0.66 } else { 0.56 }, if heavy { 0.75 } else { 0.5 });
    let cab = at(0.0, FLOOR, -1.1);
    model.within(stand(Vec3::ZERO, (size / BASE).min_element(), 0.0), |model| {
        for (nth, right) in abreast(beasts.min(3), 0.88) {
            let beast = Look { role: Role::Trooper, ..look.fellow(nth) };
            model.within(stand(at(right, 0.0, 0.85), 1.0, 0.0), |model| {
                steed::sculpt(model, Vec2::new(0.9, 1.9), &beast);
            });
        }
        model.rod(cab, at(0.0, 0.85, 1.2), 0.055, wood);
        model.rod(at(-0.66, 0.95, 1.1), at(0.66, 0.95, 1.1), 0.055, wood);
        model.within(Transform::from_translation(cab), |model| {
            model.block(Vec3::Y * -0.1, at(half.x, 0.05, -half.y) * 2.0, wood.shade(0.8));
            if heavy { wagon(model, half, look) } else { car(model, half, look) }
        });
        let axles: &[_] = if crew > 2 { &[-0.62, -1.52] } else { &[-1.25] };
        for &ahead in axles {
            let radius = if crew > 2 { 0.42 } else { 0.56 };
            let hub = at(half.x + 0.14, radius, ahead);
            model.pair(|side| {
                wheel(side, hub, radius, wood);
                if heavy {
                    side.spike(hub, hub + at(0.45, 0.0, -0.1), 0.08, Pigment::STEEL);
                }
            });
        }
        for (nth, right) in abreast(crew.min(3), if crew > 2 { 0.36 } else { 0.52 }) {
            let role = if nth == 0 { look.role } else { Role::Trooper };
            let ahead = if crew > 2 { [-0.3, 0.36][nth % 2] } else { [0.1, -0.14][nth % 2] };
            soldier(
                model,
                stand(cab + at(right, 0.0, ahead), 1.0, -right),
                &Look { role, ..look.fellow(nth) },
            );
        }
    });
}

/// The places of some things side by side.
fn abreast(count: u8, apart: f32) -> impl Iterator<Item = (usize, f32)> {
    (0..count).map(move |nth| (nth.into(), (f32::from(nth) - f32::from(count - 1) / 2.0) * apart))
}

/// What a people builds its chariots and engines from.
pub fn timber(look: &Look) -> Pigment {
    match look.figure.build {
        Build::Skeleton => Pigment::BONE.shade(0.9),
        Build::Elf => Pigment::hex(0xE0_D4B4),
        Build::Orc | Build::Goblin => Pigment::TIMBER.shade(0.72),
        _ => Pigment::TIMBER,
    }
}

/// A curved breastwork that sweeps up to a prow.
fn car(model: &mut Sculpture, half: Vec2, look: &Look) {
    let posts = [
        at(half.x, 0.2, -half.y),
        at(half.x, 0.45, 0.1),
        at(half.x * 0.7, 0.58, half.y),
        at(0.0, 0.68, half.y + 0.2),
    ];
    model.pair(|side| {
        for panel in posts.windows(2) {
            side.sheet(
                &[panel[0].with_y(-0.1), panel[1].with_y(-0.1), panel[1], panel[0]],
                look.main,
            );
        }
        side.tube(&posts.map(|post| (post, 0.05)), look.trim);
    });
    model.spike(posts[3], posts[3] + at(0.0, 0.4, 0.2), 0.08, look.trim);
}

/// Planked walls, hung with shields.
fn wagon(model: &mut Sculpture, half: Vec2, look: &Look) {
    let wood = timber(look);
    let mut pictures_written = *look;
    pictures_written.figure.shield = Shield::Round;
    for (plank, shade) in [(0.0, 0.85), (0.2, 1.0), (0.4, 0.9)] {
        model.block(
            at(0.0, plank, half.y),
            Vec3::new(half.x * 2.0, 0.18, 0.08),
            look.main.shade(shade),
        );
        model.pair(|side| {
            side.block(
                at(half.x, plank, 0.0),
                Vec3::new(0.08, 0.18, half.y * 2.0),
                wood.shade(shade),
            )
        });
    }
    model.pair(|side| {
        for ahead in [-half.y, half.y] {
            side.spike(at(half.x, 0.0, ahead), at(half.x + 0.08, 1.0, ahead), 0.1, wood.shade(0.8));
            let hook = Transform::from_translation(at(half.x + 0.06, 0.5, ahead * 0.45));
            side.within(hook.looking_to(at(1.0, 0.3, 0.0), Vec3::Y), |side| {
                shield(side, &pictures_written)
            });
        }
    });
}

/// A spoked wheel whose axle runs to the middle of the model.
pub fn wheel(model: &mut Sculpture, hub: Vec3, radius: f32, wood: Pigment) {
    model.rod(hub.with_x(0.0), hub, 0.06, wood.shade(0.6));
    model.within(pointing(hub, Vec3::X), |wheel| {
        wheel.hoop(10, radius - 0.06, 0.05, wood);
        wheel.lathe(10, &[(radius, -0.055), (radius, 0.055)], Pigment::IRON.shade(0.7));
        wheel.ball(Vec3::ZERO, 0.1, Pigment::IRON);
        for spoke in (0..4).map(|spoke| around(spoke, 8) * (radius - 0.08)) {
            wheel.rod(-spoke, spoke, 0.035, wood);
        }
    });
}
