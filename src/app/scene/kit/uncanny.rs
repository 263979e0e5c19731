//! The bodies of things that are not built like men.

use bevy::prelude::*;

use super::{Look, Pigment, Sculpture, at, weapons::fire};
use crate::content::{Body, Build};

pub const FOLIAGE: (Pigment, Pigment) = (Pigment::hex(0x3C_6428), Pigment::hex(0x9C_C050));

pub fn ribcage(model: &mut Sculpture, look: &Look) {
    model.lathe(4, &[(0.06, 0.52), (0.2, 0.76), (0.2, 0.94)], Pigment::BLACK.shade(1.8));
    for (radius, height) in [(0.21, 0.7), (0.26, 0.8)] {
        model.lathe(6, &[(radius, height), (radius + 0.01, height + 0.055)], look.skin);
    }
    model.lathe(6, &[(0.28, 0.9), (0.26, 0.97), (0.0, 1.03)], look.skin);
    model.detail(|spine| spine.rod(at(0.0, 0.5, -0.1), at(0.0, 0.96, -0.25), 0.05, look.skin));
}

/// What a build adds to the trunk.
pub fn deformities(model: &mut Sculpture, look: &Look) {
    let bare = matches!(look.figure.body, Body::Naked | Body::Rags);
    match look.figure.build {
        Build::Bloated => {
            model.lump(at(0.0, 0.62, 0.07), Vec3::new(0.35, 0.3, 0.33), look.skin.shade(1.12));
            model.detail(|sores| {
                sores.lump(at(0.08, 0.6, 0.35), Vec3::new(0.12, 0.1, 0.07), Pigment::BLOOD);
                let gut = [at(0.08, 0.58, 0.38), at(0.12, 0.46, 0.43), at(0.02, 0.36, 0.38)];
                sores.tube(&gut.map(|point| (point, 0.035)), Pigment::hex(0xC8_7C84));
                for boil in [at(-0.2, 0.76, 0.24), at(0.2, 0.96, -0.12), at(-0.12, 0.9, -0.2)] {
                    sores.ball(boil, 0.045, Pigment::hex(0xE0_C860));
                }
            });
        }
        Build::Brute | Build::Giant if bare => {
            model.lump(at(0.0, 0.68, 0.08), Vec3::new(0.25, 0.21, 0.22), look.skin.shade(1.15));
            if look.figure.build == Build::Brute {
                model.lump(at(0.0, 0.92, -0.08), Vec3::new(0.27, 0.2, 0.2), look.skin.shade(0.8));
                spines(model, look.skin.shade(0.5));
            }
        }
        Build::Daemon => {
            let curl = 0.15 * look.sway;
            let tail = [
                (at(0.0, 0.54, -0.12), 0.06),
                (at(curl, 0.3, -0.4), 0.04),
                (at(curl * 2.0, 0.42, -0.62), 0.0),
            ];
            model.tube(&tail, look.skin.shade(0.85));
            if bare {
                model.detail(|model| spines(model, Pigment::BLACK));
            }
        }
        Build::Ghoul if look.figure.body == Body::Naked => {
            model.detail(|model| spines(model, Pigment::BONE));
        }
        Build::Tree => {
            for (side, rng) in [-1.0, 1.0].into_iter().zip(look.rng.forks(2)) {
                let tip = at(0.52 * side, 1.16, -0.12);
                model.limb((at(0.16 * side, 0.92, 0.0), 0.09), (tip, 0.03), look.skin);
                model.boulder(tip - Vec3::Y * 0.06, Vec3::new(0.6, 0.24, 0.55), FOLIAGE, rng);
            }
        }
        _ => {}
    }
}

fn spines(model: &mut Sculpture, pigment: Pigment) {
    for (up, back) in [(0.72, -0.17), (0.86, -0.22), (1.0, -0.16)] {
        model.spike(at(0.0, up, back), at(0.0, up + 0.12, back - 0.18), 0.055, pigment);
    }
}

/// A robe that trails off into nothing.
pub fn shroud(model: &mut Sculpture, look: &Look) {
    let (hip, drift) = (look.hip(), 0.1 * look.sway);
    let trail = [
        (at(drift, 0.0, -0.36), 0.03),
        (at(-drift, hip * 0.3, -0.2), 0.17),
        (at(0.0, hip * 0.7, -0.05), 0.26),
        (at(0.0, hip + 0.1, 0.02), 0.19),
    ];
    model.tube(&trail, look.main.shade(1.15));
    model.pair(|rag| {
        rag.sheet(
            &[at(0.16, hip + 0.4, 0.05), at(0.2, hip, 0.05), at(0.42, hip * 0.5, -0.5)],
            look.main,
        );
    });
}

/// A trunk that is all face, under a crown of tentacles.
pub fn maw(model: &mut Sculpture, look: &Look) {
    model.lump(at(0.0, 0.82, 0.0), Vec3::new(0.3, 0.36, 0.27), look.skin);
    model.lump(at(0.0, 0.76, 0.19), Vec3::new(0.2, 0.14, 0.13), Pigment::BLACK);
    model.pair(|side| {
        let tentacle = [
            (at(0.1, 1.08, -0.04), 0.08),
            (at(0.2, 1.36, -0.1), 0.055),
            (at(0.1, 1.58, -0.22), 0.0),
        ];
        side.tube(&tentacle, look.skin.mix(look.main, 0.5));
        side.detail(|face| {
            face.ball(at(0.11, 1.0, 0.2), 0.06, Pigment::FLAME);
            for tooth in [0.04, 0.12] {
                face.spike(at(tooth, 0.88, 0.28), at(tooth, 0.75, 0.33), 0.035, Pigment::BONE);
            }
        });
    });
}

/// A living flame on a spreading foot.
pub fn flame(model: &mut Sculpture, look: &Look) {
    let stalk = [
        (Vec3::ZERO, 0.38),
        (at(0.03 * look.sway, 0.2, -0.04), 0.2),
        (look.at(0.0, 0.55, 0.0), 0.13),
        (look.at(0.0, 0.9, 0.0), 0.22),
        (look.at(0.0, 1.1, 0.0), 0.1),
    ];
    model.tube(&stalk, look.skin.shade(1.15));
    fire(model, look.at(0.0, 1.2, -0.02), 0.6, look.skin);
    model.pair(|side| fire(side, at(0.26, 0.05, -0.1), 0.4, look.skin));
}
