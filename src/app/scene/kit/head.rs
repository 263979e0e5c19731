//! Faces, hats and helmets.

use bevy::prelude::*;

use super::{Look, Pigment, Role, Sculpture, at};
use crate::{app::scene::sculpture::around, content::Head};

const HAIR: [Pigment; 3] =
    [Pigment::hex(0x4A_2F1C), Pigment::hex(0xB0_7A35), Pigment::hex(0x2A_2420)];

pub fn sculpt(model: &mut Sculpture, look: &Look) {
    let neck = Transform::from_translation(at(0.0, 1.16, 0.02))
        .with_rotation(Quat::from_rotation_y(look.sway * 0.3));
    model.within(neck, |model| {
        if look.figure.head != Head::GreatHelm {
            face(model, look);
        }
        let crest = headgear(model, look);
        if matches!(look.role, Role::Champion | Role::General) && look.figure.head != Head::Crown {
            plume(model, crest, 1.3, look.trim);
        }
    });
}

fn face(model: &mut Sculpture, look: &Look) {
    model.lump(Vec3::ZERO, Vec3::new(0.17, 0.19, 0.17), look.skin);
    model.limb((at(0.0, -0.02, 0.13), 0.04), (at(0.0, -0.04, 0.2), 0.0), look.skin.shade(0.95));
    for side in [-0.055, 0.055] {
        let eye = [(0.018, -0.005), (-0.018, -0.005), (-0.018, 0.045), (0.018, 0.045)];
        model.face(&eye.map(|(x, y)| at(side + x, y, 0.143)), Pigment::BLACK);
    }
}

fn beard(model: &mut Sculpture, length: f32, pigment: Pigment) {
    model.limb((at(0.0, -0.07, 0.08), 0.12), (at(0.0, -0.1 - length, 0.22), 0.0), pigment);
}

/// Returns the height at which a plume would sit.
fn headgear(model: &mut Sculpture, look: &Look) -> f32 {
    let hair = look.whim.fork(1).pick(&HAIR);
    match look.figure.head {
        Head::Bare => {
            model.lump(at(0.0, 0.06, -0.04), Vec3::new(0.19, 0.17, 0.18), hair);
            0.2
        }
        Head::Hood => {
            let cloth = look.main.shade(1.1);
            model.lump(at(0.0, 0.04, -0.06), Vec3::new(0.22, 0.23, 0.2), cloth);
            model.limb((at(0.0, 0.13, -0.12), 0.12), (at(0.0, 0.1, -0.42), 0.0), cloth);
            model.lathe(6, &[(0.3, -0.26), (0.13, -0.1)], cloth);
            0.24
        }
        Head::KettleHat => {
            let profile = [(0.0, 0.07), (0.28, 0.05), (0.17, 0.12), (0.13, 0.23), (0.0, 0.27)];
            model.lathe(7, &profile, Pigment::STEEL);
            0.25
        }
        Head::GreatHelm => {
            model.lathe(
                6,
                &[(0.19, -0.17), (0.19, 0.12), (0.14, 0.21), (0.0, 0.22)],
                Pigment::STEEL,
            );
            let slit = [(0.09, 0.01), (-0.09, 0.01), (-0.09, 0.06), (0.09, 0.06)];
            model.face(&slit.map(|(x, y)| at(x, y, 0.168)), Pigment::BLACK);
            model.rod(at(0.0, -0.16, 0.165), at(0.0, 0.12, 0.165), 0.022, Pigment::BRASS);
            plume(model, 0.2, 0.8, look.main);
            0.26
        }
        Head::TallHelm => {
            model.lathe(6, &[(0.195, 0.05), (0.19, 0.11)], Pigment::BRASS);
            model.lathe(6, &[(0.19, 0.11), (0.13, 0.3), (0.0, 0.54)], Pigment::STEEL);
            model.lump(at(0.0, -0.04, -0.09), Vec3::new(0.19, 0.17, 0.12), Pigment::IRON);
            0.42
        }
        Head::Crown => {
            model.lump(at(0.0, 0.03, -0.05), Vec3::new(0.19, 0.19, 0.17), hair);
            beard(model, 0.16, hair);
            model.lathe(6, &[(0.19, 0.09), (0.2, 0.19)], Pigment::BRASS);
            for way in (0..6).map(|point| around(point, 6)) {
                let root = way * 0.17 + Vec3::Y * 0.17;
                model.limb((root, 0.055), (way * 0.23 + Vec3::Y * 0.36, 0.0), Pigment::BRASS);
            }
            0.3
        }
        Head::PointedHat => {
            beard(model, 0.4, Pigment::BONE);
            model.lump(at(0.0, -0.03, -0.08), Vec3::new(0.18, 0.18, 0.13), Pigment::BONE);
            model.lathe(8, &[(0.0, 0.09), (0.38, 0.07), (0.18, 0.14)], look.main);
            model.lathe(6, &[(0.2, 0.12), (0.17, 0.21)], look.trim);
            let bend = at(0.0, 0.5, -0.04);
            model.limb((at(0.0, 0.19, 0.0), 0.175), (bend, 0.08), look.main);
            model.limb((bend - Vec3::Y * 0.04, 0.095), (at(0.08, 0.72, -0.2), 0.0), look.main);
            0.3
        }
    }
}

fn plume(model: &mut Sculpture, height: f32, size: f32, pigment: Pigment) {
    let root = Vec3::Y * height;
    let arch = root + at(0.0, 0.2, -0.08) * size;
    model.limb((root, 0.03), (arch, 0.085 * size), pigment);
    model.lump(arch, Vec3::splat(0.075 * size), pigment);
    model.limb((arch, 0.085 * size), (root + at(0.0, 0.08, -0.36) * size, 0.0), pigment);
}
