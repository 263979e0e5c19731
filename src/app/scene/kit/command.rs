//! What standard bearers and musicians carry in place of a weapon.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;

use super::{Look, Pigment, Role, Sculpture, arms::Grip, at, face::skull, vignette::stand};
use crate::{app::scene::sculpture::pointing, content::Build};

const TOP: f32 = 1.95;

/// A banner on a crossbar, leaning back so that it shows from above. Each people cuts its hem
/// and paints its device in its own way, and a battle standard is larger and has streamers.
pub fn banner(model: &mut Sculpture, look: &Look) -> Grip {
    const STRIPS: u8 = 6;
    let (hand, build) = (look.at(0.3, 0.76, 0.22), look.figure.build);
    let grand = look.role == Role::BattleStandard;
    let frame = pointing(hand, at(-0.06, 1.0, -0.12));
    model.within(frame.with_scale(Vec3::splat(if grand { 1.25 } else { 1.0 })), |model| {
        model.rod(Vec3::Y * -0.62, Vec3::Y * (TOP + 0.15), 0.035, Pigment::LEATHER);
        model.rod(at(-0.58, TOP, 0.0), at(0.58, TOP, 0.0), 0.035, Pigment::BRASS);
        match build {
            Build::Man | Build::Elf => {
                model.lump(Vec3::Y * (TOP + 0.22), Vec3::new(0.08, 0.11, 0.08), Pigment::BRASS);
            }
            _ => model
                .within(stand(Vec3::Y * (TOP + 0.24), 0.9, 0.0), |top| skull(top, Pigment::BONE)),
        }
        let (field, charge) = if grand { (look.trim, look.main) } else { (look.main, look.trim) };
        for strip in 0..STRIPS {
            let corners = |edge: u8| {
                let across = f32::from(edge) / 3.0 - 1.0;
                let hem = match build {
                    Build::Man => 0.95 + 0.3 * across.abs(),
                    Build::Elf => 1.4 - 0.5 * across.abs(),
                    _ => 0.95 + 0.28 * f32::from(edge % 2),
                };
                [0.0, hem].map(|down| cloth(Vec2::new(across * 0.5, -down), 0.0))
            };
            let ([left, left_hem], [right, right_hem]) = (corners(strip), corners(strip + 1));
            let pigment = if strip == 0 || strip == STRIPS - 1 { charge } else { field };
            model.sheet(&[left, left_hem, right_hem, right], pigment.shade(1.1));
        }
        for lift in [-0.02, 0.02] {
            for shape in device(build) {
                let corners = shape.map(|spot| cloth(spot - Vec2::Y * 0.48, lift));
                model.sheet(
                    &corners,
                    if build == Build::Skeleton && !grand { Pigment::BONE } else { charge },
                );
            }
        }
        if grand {
            model.pair(|side| {
                side.sheet(
                    &[at(0.56, TOP, 0.0), at(0.7, TOP, -0.04), at(0.8, TOP - 1.2, -0.2)],
                    look.main,
                );
            });
        }
    });
    Grip::one_handed(hand)
}

/// A point of the cloth, measured from the middle of the crossbar.
fn cloth(spot: Vec2, lift: f32) -> Vec3 {
    let ripple = 0.05 * (spot.x.abs() * 6.0 - 2.0).max(0.0);
    at(spot.x, TOP + spot.y, 0.06 - spot.y * (0.1 + ripple) + lift)
}

/// The triangles of a people's device, about its middle.
fn device(build: Build) -> Vec<[Vec2; 3]> {
    let mirrored = |half: &[[(f32, f32); 3]]| {
        let side = |sign: f32| half.iter().map(move |it| it.map(|(x, y)| Vec2::new(x * sign, y)));
        side(-1.0).chain(side(1.0)).collect()
    };
    match build {
        // A crescent moon, lying on its back.
        Build::Elf => mirrored(&[
            [(0.0, -0.28), (0.19, -0.2), (0.0, -0.1)],
            [(0.19, -0.2), (0.15, -0.03), (0.0, -0.1)],
            [(0.19, -0.2), (0.28, 0.0), (0.15, -0.03)],
            [(0.28, 0.0), (0.19, 0.24), (0.15, -0.03)],
            [(0.0, 0.02), (0.07, 0.14), (0.0, 0.28)],
        ]),
        // A scowl.
        Build::Orc | Build::Goblin => mirrored(&[
            [(0.04, 0.1), (0.24, 0.1), (0.29, 0.3)],
            [(0.0, -0.3), (0.28, -0.16), (0.0, -0.16)],
            [(0.15, -0.16), (0.28, -0.16), (0.26, 0.04)],
            [(0.01, -0.16), (0.13, -0.16), (0.07, -0.03)],
        ]),
        // An hourglass.
        Build::Skeleton => mirrored(&[
            [(0.0, -0.02), (0.22, 0.3), (0.0, 0.3)],
            [(0.0, 0.02), (0.22, -0.3), (0.0, -0.3)],
        ]),
        // A star with a point for each wind.
        _ => {
            let point = |nth: u8| {
                let way = Vec2::from_angle(f32::from(nth) * FRAC_PI_4);
                [way * [0.31, 0.21][usize::from(nth % 2)], way.perp() * 0.06, way.perp() * -0.06]
            };
            (0..8).map(point).collect()
        }
    }
}

pub fn drum(model: &mut Sculpture, look: &Look) -> Grip {
    model.within(
        pointing(at(-0.04, look.hip() * 0.68, 0.3 * look.physique.girth), at(0.15, 1.0, 0.25)),
        |drum| {
            drum.lathe(8, &[(0.23, 0.0), (0.23, 0.28)], look.main);
            drum.lathe(8, &[(0.25, 0.26), (0.25, 0.34), (0.21, 0.34)], Pigment::BRASS);
            drum.lathe(8, &[(0.22, 0.33), (0.0, 0.33)], Pigment::BONE.shade(1.15));
        },
    );
    let (right, left) = (look.at(0.36, 1.16, 0.18), look.at(-0.3, 0.86, 0.26));
    for (hand, reach) in [(right, at(-0.08, 0.3, 0.16)), (left, at(0.24, -0.06, 0.18))] {
        model.rod(hand, hand + reach, 0.025, Pigment::TIMBER);
        model.lump(hand + reach, Vec3::splat(0.05), Pigment::BONE);
    }
    Grip { right, left: Some(left) }
}

pub fn horn(model: &mut Sculpture, look: &Look) -> Grip {
    let (lips, towards) = (look.at(0.02, 1.1, 0.16), at(0.2, 0.6, 1.0));
    model.within(pointing(lips, towards), |horn| {
        horn.lathe(6, &[(0.025, 0.0), (0.05, 0.6), (0.18, 0.82), (0.0, 0.72)], Pigment::BRASS);
    });
    let [near, far] = [0.25, 0.52].map(|reach| lips + towards * reach);
    model.sheet(&[near, far, far - Vec3::Y * 0.36, near - Vec3::Y * 0.3], look.trim);
    Grip::one_handed(lips + towards * 0.18)
}
