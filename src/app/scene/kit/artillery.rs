//! War machines, with their crews about them.

use bevy::prelude::*;

use super::{
    Look, Pigment, Sculpture, at,
    chariot::{timber, wheel},
    vignette::{soldier, stand},
};
use crate::{
    app::scene::sculpture::pointing,
    content::{Build, Held, MissileWeapon},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gun {
    Cannon,
    Mortar,
    Catapult,
    Ballista { bolts: u8 },
}

impl From<Option<MissileWeapon>> for Gun {
    fn from(weapon: Option<MissileWeapon>) -> Self {
        match weapon {
            Some(
                MissileWeapon::Cannon
                | MissileWeapon::GreatCannon
                | MissileWeapon::OrganGun
                | MissileWeapon::FireThrower,
            ) => Self::Cannon,
            Some(MissileWeapon::Mortar) => Self::Mortar,
            Some(MissileWeapon::StoneThrower) => Self::Catapult,
            Some(MissileWeapon::RepeaterBoltThrower) => Self::Ballista { bolts: 3 },
            _ => Self::Ballista { bolts: 1 },
        }
    }
}

pub fn sculpt(model: &mut Sculpture, size: Vec2, look: &Look, gun: Gun, crew: u8) {
    let scale = (size / Vec2::new(2.0, 2.6)).min_element().max(size.y / 3.1);
    model.within(stand(at(0.0, 0.0, size.y * 0.12), scale, 0.0), |model| match gun {
        Gun::Cannon => cannon(model, look),
        Gun::Mortar => mortar(model, look),
        Gun::Catapult => catapult(model, look),
        Gun::Ballista { bolts } => ballista(model, look, bolts),
    });
    let posts = [(-0.34, -0.24, -0.5), (0.34, -0.3, 0.5), (-0.05, -0.41, 0.1)];
    for (nth, (right, ahead, turn)) in posts.into_iter().enumerate().take(crew.into()) {
        let mut hand = look.fellow(nth);
        if nth > 0 {
            hand.figure.holds = [Held::Club, Held::Sword][nth % 2];
        }
        soldier(model, stand(at(right * size.x, 0.0, ahead * size.y), 0.95, turn), &hand);
    }
}

/// Bored along the up axis, with its breech at the origin.
fn barrel(model: &mut Sculpture, length: f32, radius: f32) {
    let profile = [
        (0.0, -0.12),
        (1.0, 0.0),
        (1.1, 0.1),
        (0.95, 0.14),
        (0.78, 0.88),
        (0.98, 0.92),
        (0.98, 1.0),
        (0.6, 1.0),
    ];
    model.lathe(
        8,
        &profile.map(|(out, up)| (out * radius, up * length)),
        Pigment::BRASS.shade(0.85),
    );
    model.lathe(8, &[(radius * 0.62, length), (0.0, length * 0.9)], Pigment::BLACK);
    model.lathe(8, &[(radius, length * 0.46), (radius, length * 0.52)], Pigment::IRON);
}

fn shot(model: &mut Sculpture, foot: Vec3, pigment: Pigment) {
    for ball in [at(-0.11, 0.1, 0.0), at(0.11, 0.1, 0.0), at(0.0, 0.1, 0.19), at(0.0, 0.27, 0.06)] {
        model.ball(foot + ball, 0.12, pigment);
    }
}

fn cannon(model: &mut Sculpture, look: &Look) {
    model.within(pointing(at(0.0, 0.62, -0.45), at(0.0, 0.16, 1.0)), |gun| barrel(gun, 1.6, 0.22));
    model.pair(|side| {
        wheel(side, at(0.55, 0.5, 0.2), 0.5, timber(look));
        side.tube(
            &[
                (at(0.14, 0.08, -1.0), 0.09),
                (at(0.26, 0.46, -0.1), 0.13),
                (at(0.26, 0.52, 0.5), 0.12),
            ],
            look.main,
        );
    });
    shot(model, at(0.7, 0.0, -0.55), Pigment::BLACK.shade(2.0));
}

fn mortar(model: &mut Sculpture, look: &Look) {
    model.block(Vec3::ZERO, Vec3::new(1.1, 0.18, 1.4), timber(look));
    model.pair(|side| {
        side.block(at(0.44, 0.18, 0.0), Vec3::new(0.16, 0.42, 0.9), look.main);
        side.ball(at(0.54, 0.48, 0.0), 0.09, Pigment::IRON);
    });
    model.within(pointing(at(0.0, 0.32, -0.2), at(0.0, 1.0, 0.7)), |gun| barrel(gun, 1.0, 0.4));
    shot(model, at(0.72, 0.0, 0.6), Pigment::BLACK.shade(2.0));
}

fn catapult(model: &mut Sculpture, look: &Look) {
    let (wood, top) = (timber(look), at(0.42, 1.3, 0.3));
    model.pair(|side| {
        side.block(at(0.42, 0.16, 0.0), Vec3::new(0.16, 0.16, 1.9), wood);
        for ahead in [-0.5, 0.3, 0.85] {
            side.rod(at(0.42, 0.25, ahead), top, 0.075, wood);
        }
        for ahead in [-0.65, 0.65] {
            wheel(side, at(0.6, 0.26, ahead), 0.26, wood);
        }
    });
    model.rod(top + Vec3::X * 0.1, at(-0.52, top.y, 0.3), 0.1, wood);
    model.sheet(
        &[
            at(-0.36, 1.28, 0.42),
            at(0.36, 1.28, 0.42),
            at(0.36, 0.6, 0.72),
            at(0.0, 0.45, 0.78),
            at(-0.36, 0.6, 0.72),
        ],
        look.main,
    );
    let cup = at(0.0, 1.45, -0.85);
    model.limb((at(0.0, 0.28, 0.2), 0.11), (cup, 0.06), wood.shade(1.15));
    model.lump(cup, Vec3::new(0.25, 0.1, 0.25), Pigment::LEATHER);
    let load =
        if look.figure.build == Build::Skeleton { Pigment::hex(0x80_F0B0) } else { Pigment::STONE };
    model.ball(cup + Vec3::Y * 0.16, 0.2, load);
}

fn ballista(model: &mut Sculpture, look: &Look, bolts: u8) {
    let (wood, pivot) = (timber(look), at(0.0, 0.75, 0.1));
    for foot in [at(-0.5, 0.0, 0.5), at(0.5, 0.0, 0.5), at(0.0, 0.0, -0.6)] {
        model.rod(foot, pivot, 0.08, wood.shade(0.85));
    }
    model.within(
        Transform::from_translation(pivot).with_rotation(Quat::from_rotation_x(0.2)),
        |bow| {
            bow.block(Vec3::ZERO, Vec3::new(0.24, 0.14, 1.7), wood);
            bow.pair(|side| {
                let tip = at(1.05, 0.14, 0.15);
                side.tube(
                    &[(at(0.0, 0.1, 0.62), 0.11), (at(0.55, 0.12, 0.55), 0.09), (tip, 0.04)],
                    look.main,
                );
                side.rod(tip, at(0.0, 0.2, -0.55), 0.02, Pigment::BONE);
            });
            for bolt in 0..bolts {
                let head = at(0.0, 0.2 + 0.15 * f32::from(bolt), 0.85);
                bow.rod(head + at(0.0, 0.0, -1.4), head, 0.04, Pigment::TIMBER.shade(1.3));
                bow.spike(head, head + at(0.0, 0.0, 0.36), 0.1, Pigment::STEEL);
            }
        },
    );
}
