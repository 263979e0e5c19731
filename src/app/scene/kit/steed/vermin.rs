//! Things that scuttle, flap, buzz and ooze.

use bevy::prelude::*;

use super::Saddle;
use crate::app::scene::{
    Pigment, Sculpture, at,
    kit::{Look, wings},
};

/// The peg that holds up a flying model.
fn peg(model: &mut Sculpture, height: f32) {
    model.limb((Vec3::ZERO, 0.07), (Vec3::Y * height, 0.035), Pigment::BLACK.shade(2.0));
}

pub fn spider(model: &mut Sculpture, _: &Look, coat: Pigment) -> Saddle {
    model.lump(at(0.0, 0.58, -0.42), Vec3::new(0.3, 0.3, 0.4), coat);
    model.lump(at(0.0, 0.8, -0.44), Vec3::new(0.15, 0.11, 0.26), Pigment::hex(0xE0_4828));
    model.lump(at(0.0, 0.42, 0.16), Vec3::new(0.22, 0.17, 0.3), coat.shade(1.2));
    model.pair(|side| {
        for (out, ahead) in [(0.42, 0.85), (0.72, 0.38), (0.74, -0.2), (0.56, -0.75)] {
            let knee = at(out * 0.65, 0.8, 0.15 + ahead * 0.5);
            side.tube(
                &[(at(0.1, 0.42, 0.15), 0.06), (knee, 0.055), (at(out, 0.0, ahead), 0.02)],
                coat.shade(1.5),
            );
        }
        side.spike(at(0.08, 0.4, 0.42), at(0.05, 0.18, 0.56), 0.05, Pigment::BONE);
    });
    Saddle { seat: at(0.0, 0.6, 0.1), half_width: 0.2 }
}

pub fn bat(model: &mut Sculpture, _: &Look, coat: Pigment) -> Saddle {
    // The peg runs on below, since a swarm lifts its bats to different heights.
    model.rod(Vec3::Y * -1.6, Vec3::Y * 1.1, 0.035, Pigment::BLACK.shade(2.0));
    model.lump(at(0.0, 1.15, 0.0), Vec3::new(0.16, 0.17, 0.28), coat);
    model.ball(at(0.0, 1.26, 0.3), 0.13, coat.shade(1.2));
    model.pair(|ear| ear.spike(at(0.07, 1.32, 0.28), at(0.16, 1.58, 0.3), 0.07, coat));
    wings::leathery(
        model,
        at(0.1, 1.15, 0.1),
        1.0,
        (coat, coat.mix(Pigment::BLOOD, 0.4).shade(1.3)),
    );
    Saddle { seat: Vec3::Y * 1.3, half_width: 0.16 }
}

pub fn blowfly(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    peg(model, 0.9);
    model.lump(
        at(0.0, 0.92, -0.55),
        Vec3::new(0.38, 0.36, 0.5),
        look.skin.mix(Pigment::BLOOD, 0.2),
    );
    model.spike(at(0.0, 0.8, -0.9), at(0.0, 0.45, -1.1), 0.1, Pigment::BLACK);
    model.lump(at(0.0, 1.1, 0.1), Vec3::new(0.29, 0.27, 0.36), coat.glossy(0.7));
    model.ball(at(0.0, 1.08, 0.56), 0.19, coat);
    model.tube(
        &[(at(0.0, 1.04, 0.68), 0.08), (at(0.0, 0.85, 0.92), 0.05), (at(0.0, 0.5, 0.9), 0.07)],
        look.skin,
    );
    model.pair(|side| {
        side.ball(at(0.14, 1.16, 0.62), 0.12, Pigment::BLOOD.shade(1.4).glossy(1.0));
        for ahead in [-0.1, 0.12, 0.34] {
            side.tube(
                &[
                    (at(0.2, 1.0, ahead), 0.04),
                    (at(0.48, 0.8, ahead + 0.1), 0.035),
                    (at(0.34, 0.4, ahead + 0.15), 0.0),
                ],
                coat.shade(0.6),
            );
        }
        for tip in [at(1.0, 1.75, -0.3), at(0.85, 1.4, -0.75)] {
            let (root, edge) = (at(0.18, 1.3, 0.0), at(0.05, 0.05, 0.16));
            side.sheet(
                &[root, root.lerp(tip, 0.7) + edge, tip, root.lerp(tip, 0.7) - edge],
                Pigment::hex(0xD0_DCC8).glossy(1.0),
            );
        }
    });
    Saddle { seat: at(0.0, 1.36, 0.05), half_width: 0.26 }
}

pub fn slug(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    let crown = at(0.0, 1.05, 0.36);
    let body = [
        (at(0.2 * look.sway, 0.05, -0.85), 0.0),
        (at(0.0, 0.16, -0.45), 0.3),
        (at(0.0, 0.28, 0.1), 0.48),
        (at(0.0, 0.72, 0.34), 0.42),
        (crown, 0.28),
        (crown + Vec3::Y * 0.1, 0.0),
    ];
    model.tube(&body, coat.glossy(0.5));
    model.lump(at(0.0, 0.74, 0.68), Vec3::new(0.26, 0.13, 0.12), Pigment::BLACK);
    model.tube(
        &[(at(0.0, 0.72, 0.7), 0.1), (at(0.05, 0.6, 0.88), 0.09), (at(0.08, 0.3, 0.9), 0.0)],
        Pigment::hex(0xC8_6C7C),
    );
    model.pair(|side| {
        side.ball(at(0.14, 0.98, 0.62), 0.06, Pigment::FLAME);
        side.limb((at(0.32, 0.55, 0.35), 0.15), (at(0.6, 0.0, 0.6), 0.11), coat.shade(0.85));
        for lean in [at(0.1, 0.5, 0.2), at(0.42, 0.34, 0.0), at(0.2, 0.42, -0.34)] {
            let root = crown + lean.with_y(0.0) * 0.4;
            side.tube(
                &[(root, 0.07), (root + lean * at(0.4, 0.8, -0.4), 0.05), (root + lean, 0.0)],
                Pigment::hex(0xA8_6C88),
            );
        }
        for boil in [at(0.2, 0.62, -0.1), at(0.12, 0.42, -0.42)] {
            side.ball(boil, 0.08, Pigment::hex(0xE0_C860));
        }
    });
    Saddle { seat: at(0.0, 0.6, -0.25), half_width: 0.36 }
}

pub fn sky_ray(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    let height = 1.05 + 0.25 * look.sway;
    peg(model, height);
    let banking = Transform::from_xyz(0.0, height, 0.0)
        .with_rotation(Quat::from_rotation_z(0.25 * look.sway));
    model.within(banking, |ray| {
        ray.lump(Vec3::ZERO, Vec3::new(0.26, 0.13, 0.55), coat);
        ray.tube(
            &[(at(0.0, 0.0, -0.4), 0.08), (at(0.1, 0.1, -0.8), 0.04), (at(-0.05, 0.3, -1.1), 0.0)],
            coat,
        );
        ray.pair(|side| {
            let (front, back) = (at(0.55, 0.02, 0.25), at(0.48, 0.02, -0.25));
            side.sheet(&[at(0.1, 0.04, 0.5), front, back, at(0.1, 0.04, -0.45)], coat.shade(1.1));
            side.sheet(&[front, at(0.92, 0.24, -0.3), back], Pigment::hex(0xC0_70E0));
            side.tube(
                &[
                    (at(0.14, 0.0, 0.42), 0.06),
                    (at(0.24, 0.0, 0.68), 0.045),
                    (at(0.1, 0.04, 0.92), 0.0),
                ],
                Pigment::BONE,
            );
            side.ball(at(0.12, 0.1, 0.3), 0.045, Pigment::FLAME);
            side.spike(at(0.1, 0.08, -0.1), at(0.16, 0.3, -0.26), 0.05, Pigment::BONE);
        });
    });
    Saddle { seat: Vec3::Y * (height + 0.12), half_width: 0.26 }
}
