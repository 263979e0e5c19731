//! Hair, hats, helmets and horns.

use bevy::prelude::*;

use super::{Look, Pigment, Role, Sculpture, at, face, uncanny::FOLIAGE, vignette::stand};
use crate::{
    app::scene::around,
    content::{Build, Head},
};

const HAIR: [Pigment; 3] =
    [Pigment::hex(0x4A_2F1C), Pigment::hex(0xB0_7A35), Pigment::hex(0x2A_2420)];
const FLAXEN: Pigment = Pigment::hex(0xEC_D488);
const HORN: Pigment = Pigment::hex(0x34_2828);

pub fn sculpt(model: &mut Sculpture, look: &Look) {
    let Look { figure, physique, .. } = *look;
    if figure.build == Build::Horror {
        return;
    }
    let neck = look.at(0.0, 1.0, 0.02)
        + at(0.0, 0.16 - 0.1 * physique.stoop, 0.2 * physique.stoop) * physique.head;
    model.within(stand(neck, physique.head, look.sway * 0.3), |model| {
        if figure.head != Head::GreatHelm {
            face::sculpt(model, look);
        }
        let crest = headgear(model, look);
        if let (Role::Champion | Role::General, Some(height)) = (look.role, crest) {
            plume(model, height, 1.3, look.trim);
        }
    });
}

/// Returns the height at which a leader's plume would sit, if one would suit it.
fn headgear(model: &mut Sculpture, look: &Look) -> Option<f32> {
    match look.figure.head {
        Head::KettleHat
        | Head::GreatHelm
        | Head::TallHelm
        | Head::WingedHelm
        | Head::HornedHelm => {
            return Some(helmet(model, look));
        }
        Head::Bare => {
            model.lump(at(0.0, 0.06, -0.04), Vec3::new(0.19, 0.17, 0.18), hair(look));
            if look.figure.build == Build::Giant {
                beard(model, 0.25, hair(look));
            }
        }
        Head::Bald => {}
        Head::Topknot => {
            let knot = [
                (at(0.0, 0.15, -0.02), 0.04),
                (at(0.0, 0.33, -0.07), 0.08),
                (at(0.0, 0.2, -0.32), 0.0),
            ];
            model.tube(&knot, Pigment::BLACK);
        }
        Head::Circlet => {
            model.lump(at(0.0, 0.05, -0.05), Vec3::new(0.19, 0.18, 0.18), hair(look));
            model.spike(at(0.0, 0.04, -0.12), at(0.1 * look.sway, -0.5, -0.36), 0.17, hair(look));
            model.detail(|band| band.lathe(6, &[(0.2, 0.07), (0.195, 0.11)], Pigment::BRASS));
        }
        Head::Crown => crown(model, look),
        Head::Hood => {
            let cloth = look.main.shade(1.1);
            model.lump(at(0.0, 0.04, -0.06), Vec3::new(0.22, 0.23, 0.2), cloth);
            let peak = if look.figure.build == Build::Goblin { 0.45 } else { 0.1 };
            model.spike(at(0.0, 0.13, -0.1), at(0.0, peak, -0.42), 0.12, cloth);
            model.detail(|cape| cape.lathe(6, &[(0.3, -0.26), (0.13, -0.1)], cloth));
        }
        Head::PointedHat => pointed_hat(model, look),
        Head::FeatheredHat => {
            let profile = [(0.0, 0.08), (0.31, 0.1), (0.18, 0.15), (0.17, 0.24), (0.0, 0.26)];
            model.lathe(7, &profile, look.main.shade(0.6));
            let feather = [
                (at(0.14, 0.16, 0.08), 0.02),
                (at(0.2, 0.36, -0.08), 0.08),
                (at(0.16, 0.36, -0.4), 0.0),
            ];
            model.tube(&feather, Pigment::BONE.shade(1.1));
        }
        Head::Feathers => {
            for (nth, pigment) in
                (-2..=2_i8).zip([Pigment::BLOOD.shade(1.4), Pigment::BONE].into_iter().cycle())
            {
                let way = Quat::from_rotation_z(f32::from(nth) * 0.42);
                let vane = [(0.0, 0.1), (0.07, 0.38), (0.0, 0.56), (-0.07, 0.38)];
                model.sheet(&vane.map(|(x, y)| way * at(x, y, -y * 0.4)), pigment);
            }
        }
        _ => growths(model, look),
    }
    None
}

fn hair(look: &Look) -> Pigment {
    match look.figure.build {
        Build::Elf => FLAXEN,
        Build::Wraith | Build::Skeleton => Pigment::BONE,
        _ => look.rng.fork(1).pick(&HAIR),
    }
}

fn beard(model: &mut Sculpture, length: f32, pigment: Pigment) {
    model.spike(at(0.0, -0.07, 0.08), at(0.0, -0.1 - length, 0.22), 0.12, pigment);
}

/// Returns the height of its top.
fn helmet(model: &mut Sculpture, look: &Look) -> f32 {
    let metal = look.metal();
    match look.figure.head {
        Head::KettleHat => {
            model.lathe(7, &[(0.28, 0.05), (0.17, 0.12), (0.13, 0.23), (0.0, 0.27)], metal);
            0.25
        }
        Head::GreatHelm => {
            model.lathe(6, &[(0.19, -0.17), (0.19, 0.12), (0.14, 0.21), (0.0, 0.22)], metal);
            model.detail(|visor| {
                let slit = [(0.09, 0.01), (-0.09, 0.01), (-0.09, 0.06), (0.09, 0.06)];
                visor.face(&slit.map(|(x, y)| at(x, y, 0.168)), Pigment::BLACK);
                visor.rod(at(0.0, -0.16, 0.165), at(0.0, 0.12, 0.165), 0.022, Pigment::BRASS);
            });
            plume(model, 0.2, 0.8, look.main);
            0.26
        }
        Head::TallHelm => {
            model.lathe(6, &[(0.195, 0.08), (0.13, 0.3), (0.0, 0.56)], metal);
            model.detail(|helm| {
                helm.lathe(6, &[(0.2, 0.06), (0.195, 0.12)], Pigment::BRASS);
                helm.lump(at(0.0, -0.04, -0.09), Vec3::new(0.19, 0.17, 0.12), Pigment::IRON);
            });
            0.42
        }
        head => {
            model.lathe(6, &[(0.2, 0.07), (0.16, 0.2), (0.0, 0.29)], metal);
            model.pair(|side| {
                if head == Head::WingedHelm {
                    let wing = [
                        at(0.16, 0.06, 0.08),
                        at(0.26, 0.3, 0.02),
                        at(0.36, 0.56, -0.18),
                        at(0.2, 0.12, -0.16),
                    ];
                    side.sheet(&wing, look.trim.shade(1.1));
                } else {
                    let horn = [
                        (at(0.14, 0.14, 0.0), 0.07),
                        (at(0.33, 0.2, 0.02), 0.055),
                        (at(0.37, 0.44, 0.08), 0.0),
                    ];
                    side.tube(&horn, Pigment::BONE);
                }
            });
            0.27
        }
    }
}

fn crown(model: &mut Sculpture, look: &Look) {
    if look.figure.build == Build::Man {
        model.lump(at(0.0, 0.03, -0.05), Vec3::new(0.19, 0.19, 0.17), hair(look));
        beard(model, 0.16, hair(look));
    }
    model.lathe(6, &[(0.19, 0.09), (0.2, 0.19)], Pigment::BRASS);
    for way in (0..6).map(|point| around(point, 6)) {
        model.spike(
            way * 0.17 + Vec3::Y * 0.17,
            way * 0.23 + Vec3::Y * 0.38,
            0.055,
            Pigment::BRASS,
        );
    }
}

fn pointed_hat(model: &mut Sculpture, look: &Look) {
    if look.figure.build == Build::Man {
        beard(model, 0.4, Pigment::BONE);
        model.lump(at(0.0, -0.03, -0.08), Vec3::new(0.18, 0.18, 0.13), Pigment::BONE);
    }
    wizards_hat(model, look);
}

pub fn wizards_hat(model: &mut Sculpture, look: &Look) {
    model.lathe(8, &[(0.0, 0.09), (0.38, 0.07), (0.18, 0.14)], look.main);
    model.lathe(6, &[(0.2, 0.12), (0.17, 0.21)], look.trim);
    let cone =
        [(at(0.0, 0.19, 0.0), 0.175), (at(0.0, 0.5, -0.04), 0.08), (at(0.08, 0.72, -0.2), 0.0)];
    model.tube(&cone, look.main);
}

/// Whatever grows from the head itself.
fn growths(model: &mut Sculpture, look: &Look) {
    match look.figure.head {
        Head::Antlers => {
            if matches!(look.figure.build, Build::Man | Build::Elf) {
                model.lump(at(0.0, 0.03, -0.06), Vec3::new(0.19, 0.2, 0.18), hair(look));
            }
            antlers(model, 0.8, Pigment::BONE);
        }
        Head::Boughs => {
            antlers(model, 0.8, look.skin);
            let crowns = [at(-0.3, 0.42, -0.1), at(0.32, 0.46, -0.08), at(0.0, 0.56, -0.24)];
            for (foot, rng) in crowns.into_iter().zip(look.rng.forks(3)) {
                model.boulder(foot, Vec3::new(0.62, 0.34, 0.6), FOLIAGE, rng);
            }
        }
        Head::Horns => model.pair(|side| {
            let horn = [
                (at(0.1, 0.1, 0.0), 0.08),
                (at(0.34, 0.16, 0.0), 0.065),
                (at(0.42, 0.36, 0.1), 0.04),
                (at(0.32, 0.52, 0.18), 0.0),
            ];
            side.tube(&horn, Pigment::BONE.shade(0.85));
        }),
        Head::TallHorns => {
            model.spike(at(0.0, 0.06, -0.03), at(0.0, 0.36, -0.4), 0.15, look.skin);
            model.pair(|side| {
                let horn = [
                    (at(0.1, 0.08, 0.0), 0.06),
                    (at(0.26, 0.34, -0.04), 0.05),
                    (at(0.15, 0.72, -0.02), 0.0),
                ];
                side.tube(&horn, HORN);
            });
        }
        Head::OneHorn => {
            let horn = [
                (at(0.0, 0.12, 0.04), 0.08),
                (at(0.0, 0.34, 0.12), 0.055),
                (at(0.0, 0.56, 0.06), 0.0),
            ];
            model.tube(&horn, Pigment::BONE);
        }
        Head::Crest => {
            for (side, up) in [(-0.2, 0.36), (0.0, 0.56), (0.2, 0.36)] {
                let lock = [
                    (at(side * 0.3, 0.1, 0.0), 0.1),
                    (at(side, up * 0.7, -0.16), 0.08),
                    (at(side * 1.4, up, -0.44), 0.0),
                ];
                model.tube(&lock, Pigment::hex(0xE0_48A0));
            }
        }
        _ => {
            let beak = [
                (at(0.0, -0.02, 0.1), 0.11),
                (at(0.0, -0.02, 0.32), 0.075),
                (at(0.0, -0.18, 0.46), 0.0),
            ];
            model.tube(&beak, Pigment::BRASS);
            plume(model, 0.14, 1.1, look.skin.shade(1.2));
        }
    }
}

pub fn antlers(model: &mut Sculpture, size: f32, pigment: Pigment) {
    model.within(Transform::from_scale(Vec3::splat(size)), |model| {
        model.pair(|side| {
            let (fork, crown) = (at(0.24, 0.36, -0.04), at(0.36, 0.6, -0.12));
            let beam = [
                (at(0.05, 0.1, 0.02), 0.045),
                (fork, 0.04),
                (crown, 0.035),
                (at(0.26, 0.86, -0.02), 0.0),
            ];
            side.tube(&beam, pigment);
            let tines = [
                (fork, at(0.2, 0.56, 0.2)),
                (fork, at(0.52, 0.44, 0.04)),
                (crown, at(0.56, 0.78, -0.18)),
            ];
            for (root, tip) in tines {
                side.spike(root, tip, 0.035, pigment);
            }
        });
    });
}

fn plume(model: &mut Sculpture, height: f32, size: f32, pigment: Pigment) {
    let point =
        |up, ahead, radius: f32| (Vec3::Y * height + at(0.0, up, ahead) * size, radius * size);
    let arch = [
        point(0.0, 0.0, 0.03),
        point(0.2, -0.04, 0.075),
        point(0.22, -0.2, 0.075),
        point(0.05, -0.4, 0.0),
    ];
    model.tube(&arch, pigment);
}
