//! Horses and stags.

use bevy::prelude::*;

use super::{Look, Pigment, Sculpture, at, body::HIP};
use crate::{app::scene::sculpture::pointing, content::Steed};

const COATS: [Pigment; 3] =
    [Pigment::hex(0x7A_4A2A), Pigment::hex(0xC9_C2B4), Pigment::hex(0x44_3229)];
const SADDLE: f32 = 1.14;
const POLL: Vec3 = at(0.0, 1.46, 0.72);
const MUZZLE: Vec3 = at(0.0, 1.16, 1.06);

/// Returns the frame in which the rider is sculpted as if he stood on the ground.
pub fn sculpt(model: &mut Sculpture, look: &Look) -> Transform {
    let steed = look.figure.steed;
    let coat = match steed {
        Steed::OnFoot => return Transform::from_rotation(Quat::from_rotation_y(look.sway * -0.12)),
        Steed::Stag => Pigment::hex(0xA9_7745).shade(1.0 + 0.1 * look.sway),
        _ if look.is_character() => Pigment::BONE,
        _ => COATS[(look.sway + 1.0) as usize],
    };
    let barded = steed == Steed::BardedHorse;
    legs(model, look, coat);
    model.within(pointing(at(0.0, 0.84, 0.0), at(0.0, 0.04, 1.0)), |barrel| {
        let profile = [(0.0, -0.76), (0.27, -0.6), (0.28, 0.0), (0.3, 0.42), (0.0, 0.66)];
        barrel.lathe(6, &profile, if barded { look.main } else { coat });
    });
    neck_and_head(model, coat, if barded { look.main } else { coat }, barded);
    if steed == Steed::Stag {
        antlers(model);
        model.lump(at(0.0, 1.0, -0.74), Vec3::splat(0.1), Pigment::BONE);
        model.lump(at(0.0, 0.98, 0.58), Vec3::new(0.19, 0.26, 0.16), Pigment::BONE);
    } else {
        mane_and_tail(model, look, if barded { look.trim } else { coat.shade(0.45) });
    }
    if barded {
        caparison(model, look);
    } else {
        model.within(Transform::from_scale(Vec3::new(0.62, 1.0, 0.6)), |cloth| {
            cloth.lathe(4, &[(0.74, 0.68), (0.68, 1.0), (0.3, SADDLE), (0.0, SADDLE)], look.main);
        });
    }
    Transform::from_translation(at(0.0, SADDLE - HIP + 0.06, -0.02))
}

fn legs(model: &mut Sculpture, look: &Look, coat: Pigment) {
    for (side, end) in [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)] {
        let top = at(0.16 * side, 0.76, 0.44 * end - 0.04);
        let pawing = end > 0.0 && side == 1.0_f32.copysign(look.sway);
        let (knee, hoof) = if pawing {
            (top + at(0.0, -0.16, 0.32), top + at(0.0, -0.48, 0.3))
        } else {
            let stride = 0.08 * side * end;
            (top + at(0.0, -0.38, stride + 0.06 * end), top + at(0.0, -0.76, stride * 1.8))
        };
        model.limb((knee, 0.07), (top, 0.14), coat);
        model.limb((hoof, 0.075), (knee, 0.06), coat.shade(0.65));
    }
}

fn neck_and_head(model: &mut Sculpture, coat: Pigment, neck: Pigment, armoured: bool) {
    let face = if armoured { Pigment::STEEL } else { coat };
    model.limb((at(0.0, 0.9, 0.38), 0.25), (POLL, 0.13), neck);
    model.lump(POLL, Vec3::splat(0.15), face);
    model.limb((MUZZLE, 0.085), (POLL, 0.15), face);
    model.lump(MUZZLE, Vec3::splat(0.08), coat.shade(0.55));
    for side in [-1.0, 1.0] {
        let ear = POLL + at(0.08 * side, 0.08, -0.03);
        model.limb((ear, 0.05), (ear + at(0.04 * side, 0.18, 0.0), 0.0), coat);
        model.rod(
            MUZZLE + at(0.08 * side, 0.03, -0.06),
            at(0.2 * side, 1.3, 0.2),
            0.015,
            Pigment::LEATHER,
        );
    }
}

fn mane_and_tail(model: &mut Sculpture, look: &Look, hair: Pigment) {
    model.limb((at(0.0, 1.14, 0.22), 0.08), (POLL + at(0.0, 0.12, -0.08), 0.07), hair);
    let sweep = at(0.08 * look.sway, 0.88, -0.94);
    model.limb((at(0.0, 1.0, -0.68), 0.04), (sweep, 0.1), hair);
    model.limb((sweep + Vec3::Y * 0.05, 0.1), (at(0.14 * look.sway, 0.36, -1.02), 0.0), hair);
}

fn antlers(model: &mut Sculpture) {
    for side in [-1.0, 1.0] {
        let point = |x: f32, y, z| POLL + at(x * side, y, z);
        let (fork, crown) = (point(0.24, 0.34, -0.04), point(0.36, 0.6, -0.12));
        model.rod(point(0.05, 0.1, 0.02), fork, 0.04, Pigment::BONE);
        model.rod(fork, crown, 0.035, Pigment::BONE);
        let tines = [
            (fork, point(0.2, 0.56, 0.2)),
            (fork, point(0.5, 0.44, 0.04)),
            (crown, point(0.26, 0.84, -0.02)),
            (crown, point(0.54, 0.78, -0.18)),
        ];
        for (root, tip) in tines {
            model.limb((root, 0.035), (tip, 0.0), Pigment::BONE);
        }
    }
}

/// A cloth that hangs to the knees all round.
fn caparison(model: &mut Sculpture, look: &Look) {
    let oval =
        Transform::from_translation(at(0.0, 0.0, -0.05)).with_scale(Vec3::new(0.46, 1.0, 1.0));
    model.within(oval, |cloth| {
        cloth.lathe(10, &[(0.86, 0.34), (0.83, 0.47)], look.trim);
        cloth.lathe(10, &[(0.83, 0.47), (0.74, 0.96), (0.5, 1.12), (0.0, SADDLE)], look.main);
    });
}
