//! Each weapon is sculpted along the up axis, with the hand at the origin.

use bevy::prelude::*;

use super::{Look, Pigment, Sculpture, at, face::skull, vignette::stand};
use crate::content::{Build, Held};

pub fn sculpt(model: &mut Sculpture, look: &Look) {
    let edge = match look.figure.build {
        Build::Daemon => Pigment::hex(0x4C_3C44).glossy(0.9),
        Build::Orc | Build::Goblin => Pigment::STEEL.shade(0.9),
        _ => look.metal().shade(1.15),
    };
    match look.figure.holds {
        Held::TwoBlades if look.figure.build == Build::Orc => axe(model, 0.55, edge),
        Held::Sword | Held::TwoBlades => sword(model, 0.7, edge),
        Held::GreatSword if look.figure.build == Build::Daemon => {
            sword(model, 1.1, Pigment::EMBER.shade(1.2))
        }
        Held::GreatSword => sword(model, 1.2, edge),
        Held::Axe => axe(model, 0.6, edge),
        Held::GreatAxe => {
            haft(model, -0.35, 1.05);
            model.pair(|side| axe_head(side, at(0.0, 0.82, 0.0), at(1.25, 0.0, 0.0), edge));
        }
        Held::Club => {
            let knot = [(-0.12, 0.04), (0.3, 0.07), (0.62, 0.14), (0.74, 0.0)];
            model
                .tube(&knot.map(|(up, radius)| (Vec3::Y * up, radius)), Pigment::TIMBER.shade(0.8));
        }
        Held::MorningStar => {
            haft(model, -0.1, 0.55);
            spiked_ball(model, Vec3::Y * 0.6, edge);
        }
        Held::Flail => {
            haft(model, -0.3, 0.75);
            let ball = at(0.12 + 0.15 * look.sway, 0.9, -0.42);
            model.rod(Vec3::Y * 0.74, ball, 0.022, Pigment::IRON);
            spiked_ball(model, ball, edge);
        }
        Held::Scythe => {
            haft(model, -0.7, 1.0);
            let sweep = [(0.0, 0.84), (-0.4, 0.9), (-0.85, 0.72), (-0.45, 1.06), (0.02, 1.04)];
            model.sheet(
                &[1, 2, 3, 4, 0].map(|nth| at(sweep[nth].0, sweep[nth].1, -sweep[nth].0 * 0.3)),
                edge,
            );
        }
        Held::Spear => {
            haft(model, -0.66, 1.25);
            blade(model, (1.22, 1.6), 0.09, edge);
        }
        Held::Javelin => {
            haft(model, -0.5, 0.55);
            blade(model, (0.52, 0.82), 0.07, edge);
        }
        Held::Halberd => {
            haft(model, -0.66, 1.1);
            blade(model, (1.08, 1.42), 0.05, edge);
            axe_head(model, Vec3::Y, at(0.8, 0.0, 0.6), edge);
        }
        Held::Lance => lance(model, look, edge),
        Held::Rammer => {
            haft(model, -0.66, 0.7);
            model.lathe(
                5,
                &[(0.0, 0.62), (0.1, 0.64), (0.1, 0.92), (0.0, 0.94)],
                Pigment::BONE.shade(0.7),
            );
        }
        Held::Sling => {
            model.rod(Vec3::ZERO, Vec3::Y * 0.55, 0.025, Pigment::TIMBER);
            model.ball(Vec3::Y * 0.6, 0.1, Pigment::STONE);
        }
        Held::Bow => bow(model),
        Held::Crossbow => crossbow(model),
        Held::Handgun => gun(model, 1.0),
        Held::Pistol => gun(model, 0.55),
        Held::Staff | Held::SkullStaff => staff(model, look),
        Held::Claws => {
            for finger in [-0.07, 0.0, 0.07] {
                model.spike(
                    at(finger * 0.5, 0.0, 0.0),
                    at(finger * 1.5, 0.24, 0.06),
                    0.035,
                    look.skin.shade(0.7),
                );
            }
        }
        Held::Pincers => pincer(model, look.main.mix(look.skin, 0.25)),
        Held::Flames => fire(model, Vec3::ZERO, 0.5, look.skin.mix(Pigment::hex(0x80_F0FF), 0.5)),
    }
}

fn haft(model: &mut Sculpture, from: f32, to: f32) {
    model.rod(Vec3::Y * from, Vec3::Y * to, 0.036, Pigment::TIMBER);
}

fn blade(model: &mut Sculpture, (from, to): (f32, f32), half_width: f32, edge: Pigment) {
    model.within(Transform::from_scale(Vec3::new(1.0, 1.0, 0.5)), |blade| {
        let profile =
            [(half_width * 0.7, from), (half_width, (to - 0.2).max(from + 0.08)), (0.0, to)];
        blade.lathe(4, &profile, edge);
    });
}

fn sword(model: &mut Sculpture, length: f32, edge: Pigment) {
    blade(model, (0.08, length), 0.05 + length * 0.03, edge);
    let guard = at(0.08 + length * 0.08, 0.08, 0.0);
    model.detail(|hilt| hilt.rod(guard, guard.with_x(-guard.x), 0.03, Pigment::BRASS));
}

fn axe(model: &mut Sculpture, length: f32, edge: Pigment) {
    haft(model, -0.12, length);
    axe_head(model, Vec3::Y * (length - 0.12), at(0.6, 0.0, 0.8), edge);
}

fn axe_head(model: &mut Sculpture, eye: Vec3, out: Vec3, edge: Pigment) {
    let outline = [(0.0, -0.07), (0.22, -0.2), (0.3, 0.0), (0.22, 0.2), (0.0, 0.07)];
    model.sheet(&outline.map(|(along, up)| eye + out * along + Vec3::Y * up * out.length()), edge);
}

fn spiked_ball(model: &mut Sculpture, centre: Vec3, edge: Pigment) {
    model.ball(centre, 0.12, edge.shade(0.7));
    model.detail(|model| {
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::Z, Vec3::NEG_Z] {
            model.spike(centre + way * 0.07, centre + way * 0.22, 0.05, edge);
        }
    });
}

fn lance(model: &mut Sculpture, look: &Look, edge: Pigment) {
    model.lathe(4, &[(0.03, -0.4), (0.04, 0.06)], Pigment::TIMBER);
    model.detail(|guard| guard.lathe(5, &[(0.0, 0.06), (0.14, 0.06), (0.05, 0.24)], look.metal()));
    for (band, pigment) in (0..4_u8).zip([look.main, look.trim].into_iter().cycle()) {
        let ring = |band: u8| (0.06 - 0.008 * f32::from(band), 0.06 + 0.42 * f32::from(band));
        model.lathe(4, &[ring(band), ring(band + 1)], pigment);
    }
    blade(model, (1.72, 1.98), 0.055, edge);
    model.sheet(&[at(0.0, 1.68, 0.0), at(0.0, 1.4, 0.0), at(0.28, 1.3, -0.42)], look.trim);
}

fn staff(model: &mut Sculpture, look: &Look) {
    model.limb((Vec3::Y * -0.8, 0.03), (Vec3::Y * 0.8, 0.045), Pigment::LEATHER.shade(1.3));
    if look.figure.holds == Held::SkullStaff {
        model.within(stand(Vec3::Y * 0.9, 0.8, 0.0), |top| skull(top, Pigment::BONE));
        return fire(model, Vec3::Y, 0.45, Pigment::hex(0x60_F090));
    }
    model.pair(|side| {
        let prong =
            [(Vec3::Y * 0.76, 0.035), (at(0.17, 0.95, 0.0), 0.035), (at(0.08, 1.2, 0.0), 0.0)];
        side.tube(&prong, Pigment::BRASS);
    });
    let jewel = look.trim.mix(Pigment::hex(0x9F_F0FF), 0.7).shade(1.25).glossy(1.0);
    model.lump(Vec3::Y, Vec3::new(0.1, 0.13, 0.1), jewel);
}

fn bow(model: &mut Sculpture) {
    let stave =
        [(-0.62, -0.26, 0.022), (-0.3, -0.03, 0.04), (0.3, -0.03, 0.04), (0.62, -0.26, 0.022)];
    let stave = stave.map(|(up, ahead, radius)| (at(0.0, up, ahead), radius));
    model.tube(&stave, Pigment::TIMBER.shade(1.25));
    model.detail(|model| {
        model.rod(stave[0].0, stave[3].0, 0.012, Pigment::BONE);
        model.rod(at(0.03, 0.03, -0.3), at(0.03, 0.03, 0.22), 0.018, Pigment::BONE);
    });
}

/// On the back, in the trunk's frame.
pub fn quiver(model: &mut Sculpture) {
    let mouth = at(0.2, 1.04, -0.3);
    model.rod(at(-0.04, 0.56, -0.36), mouth, 0.08, Pigment::LEATHER);
    model.limb((mouth, 0.05), (mouth + at(0.09, 0.18, 0.02), 0.09), Pigment::BONE);
}

fn crossbow(model: &mut Sculpture) {
    model.rod(Vec3::Y * -0.2, Vec3::Y * 0.5, 0.05, Pigment::TIMBER);
    model.pair(|side| {
        let tip = at(0.34, 0.3, 0.0);
        side.limb((Vec3::Y * 0.46, 0.045), (tip, 0.025), Pigment::STEEL);
        side.detail(|string| string.rod(tip, Vec3::Y * 0.1, 0.012, Pigment::BONE));
    });
}

fn gun(model: &mut Sculpture, length: f32) {
    model.limb((Vec3::Y * -0.26 * length, 0.08), (Vec3::Y * 0.3 * length, 0.05), Pigment::TIMBER);
    let barrel = [(0.045, 0.2), (0.04, 0.7), (0.075, 0.8), (0.0, 0.76)];
    model.lathe(5, &barrel.map(|(radius, up)| (radius, up * length)), Pigment::IRON);
}

pub fn pincer(model: &mut Sculpture, shell: Pigment) {
    model.pair(|jaw| {
        jaw.tube(
            &[(at(0.0, -0.08, 0.0), 0.06), (at(0.1, 0.16, 0.0), 0.08), (at(0.03, 0.5, 0.0), 0.0)],
            shell,
        );
    });
}

/// A tongue of flame, with a pale heart.
pub fn fire(model: &mut Sculpture, foot: Vec3, height: f32, colour: Pigment) {
    let tongue = |model: &mut Sculpture, lean: f32, tall: f32, pigment| {
        let path = [(0.0, 0.0, 0.1), (lean * 0.6, 0.3, 0.24), (lean, 1.0, 0.0)];
        model.tube(
            &path.map(|(out, up, radius)| {
                (foot + at(out, up * tall, 0.0) * height, radius * height * tall)
            }),
            pigment,
        );
    };
    tongue(model, 0.05, 1.0, colour.mix(Pigment::FLAME, 0.3).shade(1.3));
    for lean in [-0.38, 0.36] {
        model.detail(|model| tongue(model, lean, 0.7, colour.shade(1.15)));
    }
}
