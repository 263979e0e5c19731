//! The face of each build, about the middle of the head.

use bevy::prelude::*;

use super::{Look, Pigment, Sculpture, at};
use crate::content::Build;

const WITCHFIRE: Pigment = Pigment::hex(0xA0_FFE0);

pub fn sculpt(model: &mut Sculpture, look: &Look) {
    let (build, skin) = (look.figure.build, look.skin);
    if build == Build::Skeleton {
        return skull(model, skin);
    }
    model.lump(Vec3::ZERO, Vec3::new(0.17, 0.19, 0.17), skin);
    match build {
        Build::Goblin => {
            ears(model, at(0.42, 0.14, -0.06), 0.08, skin);
            model.spike(at(0.0, -0.01, 0.12), at(0.0, -0.07, 0.36), 0.06, skin.shade(1.1));
        }
        Build::Orc | Build::Brute => {
            model.lump(at(0.0, -0.11, 0.09), Vec3::new(0.18, 0.1, 0.16), skin.shade(1.05));
            let droop = if build == Build::Brute { -0.08 } else { 0.12 };
            model.detail(|model| ears(model, at(0.33, droop, -0.06), 0.07, skin));
        }
        _ => {}
    }
    model.detail(|model| features(model, look));
}

fn features(model: &mut Sculpture, look: &Look) {
    let skin = look.skin;
    let nose = |model: &mut Sculpture| {
        model.spike(at(0.0, -0.02, 0.13), at(0.0, -0.04, 0.2), 0.04, skin.shade(0.95));
    };
    match look.figure.build {
        Build::Elf => {
            nose(model);
            eyes(model, 0.016, Pigment::BLACK);
            ears(model, at(0.26, 0.12, -0.08), 0.045, skin);
        }
        Build::Orc | Build::Brute => {
            eyes(model, 0.022, Pigment::hex(0xE8_3820));
            model.pair(|jaw| {
                jaw.spike(at(0.09, -0.08, 0.2), at(0.12, 0.07, 0.24), 0.035, Pigment::BONE)
            });
        }
        Build::Goblin => eyes(model, 0.022, Pigment::hex(0xE8_3820)),
        Build::Ghoul | Build::Wraith => {
            eyes(model, 0.028, Pigment::BLACK);
            patch(model, Vec2::new(0.0, -0.06), Vec2::new(0.04, 0.03), Pigment::BLACK);
        }
        Build::Daemon | Build::Flame => {
            let glare =
                if look.figure.build == Build::Flame { Pigment::BLACK } else { Pigment::FLAME };
            eyes(model, 0.024, glare);
            patch(model, Vec2::new(0.0, -0.065), Vec2::new(0.06, 0.022), Pigment::BLACK);
            model.spike(at(0.0, -0.1, 0.06), at(0.0, -0.28, 0.14), 0.09, skin);
        }
        Build::Bloated => {
            model.ball(at(0.0, 0.04, 0.14), 0.05, Pigment::FLAME);
            patch(model, Vec2::new(0.0, -0.06), Vec2::new(0.075, 0.025), Pigment::BLACK);
        }
        Build::Tree => {
            eyes(model, 0.024, WITCHFIRE);
            model.spike(at(0.0, -0.08, 0.09), at(0.0, -0.5, 0.2), 0.11, Pigment::GRASS);
        }
        _ => {
            nose(model);
            eyes(model, 0.018, Pigment::BLACK);
        }
    }
}

pub fn skull(model: &mut Sculpture, bone: Pigment) {
    model.lump(at(0.0, 0.02, 0.0), Vec3::new(0.17, 0.16, 0.17), bone);
    model.detail(|face| {
        face.block(at(0.0, -0.18, 0.06), Vec3::new(0.15, 0.13, 0.16), bone.shade(0.92));
        eyes(face, 0.033, Pigment::BLACK);
        patch(face, Vec2::new(0.0, -0.12), Vec2::new(0.06, 0.012), Pigment::BLACK);
    });
}

/// Paint on the flat front of the head.
fn patch(model: &mut Sculpture, centre: Vec2, half: Vec2, pigment: Pigment) {
    let corners = [(1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
    model.face(
        &corners.map(|(x, y)| at(centre.x + x * half.x, centre.y + y * half.y, 0.145)),
        pigment,
    );
}

fn eyes(model: &mut Sculpture, size: f32, pigment: Pigment) {
    model.pair(|eye| patch(eye, Vec2::new(0.052, 0.025), Vec2::new(size, size * 1.2), pigment));
}

fn ears(model: &mut Sculpture, tip: Vec3, radius: f32, skin: Pigment) {
    model.pair(|ear| ear.spike(at(0.13, 0.0, 0.0), tip, radius, skin));
}
