//! Arms, and the weapons and shields that they carry.

use bevy::prelude::*;

use super::{
    Look, Pigment, Role, Sculpture, at,
    body::{SHOULDER, sleeve},
    command,
};
use crate::{
    app::scene::sculpture::pointing,
    content::{Body, Held, Shield},
};

/// Where the hands are. The left is free for a shield unless the weapon needs it.
pub struct Grip {
    pub right: Vec3,
    pub left: Option<Vec3>,
}

impl Grip {
    pub fn one_handed(right: Vec3) -> Self {
        Self { right, left: None }
    }
}

pub fn sculpt(model: &mut Sculpture, look: &Look) {
    let grip = match look.role {
        Role::StandardBearer => command::banner(model, look),
        Role::Musician if look.is_mounted() => command::horn(model, look),
        Role::Musician => command::drum(model, look),
        _ => weapon(model, look),
    };
    let free_hand = match (look.figure.holds, look.figure.shield) {
        (Held::Staff, Shield::Unshielded) => at(-0.4, 1.02, 0.3),
        _ => at(-0.28, 0.66, 0.2),
    };
    arm(model, look, 1.0, grip.right);
    arm(model, look, -1.0, grip.left.unwrap_or(free_hand));
    let carried = match grip.left {
        None => Transform::from_translation(at(-0.24, 0.68, 0.3))
            .looking_to(at(-0.45, 0.25, 1.0), Vec3::Y),
        Some(_) => Transform::from_translation(at(0.0, 0.76, -0.27))
            .looking_to(at(0.0, 0.2, -1.0), Vec3::Y),
    };
    model.within(carried, |model| shield(model, look));
}

fn arm(model: &mut Sculpture, look: &Look, side: f32, hand: Vec3) {
    let shoulder = SHOULDER * Vec3::new(side, 1.0, 1.0);
    let elbow = shoulder.midpoint(hand) + at(0.07 * side, -0.07, -0.05);
    let cuff = if look.figure.body == Body::Robe { 0.1 } else { 0.065 };
    model.limb((elbow, 0.08), (shoulder, 0.095), sleeve(look));
    model.limb((hand, cuff), (elbow, 0.08), sleeve(look));
    let glove = if look.figure.body == Body::Plate { Pigment::IRON } else { look.skin };
    model.lump(hand, Vec3::splat(0.07), glove);
}

fn weapon(model: &mut Sculpture, look: &Look) -> Grip {
    let (sway, leads) = (look.sway, look.role != Role::Trooper);
    let mut hold = |hand: Vec3, towards: Vec3, part: &dyn Fn(&mut Sculpture)| {
        model.within(pointing(hand, towards), part);
        hand
    };
    let upright = at(0.04 * sway, 1.0, 0.16 + 0.07 * sway);
    let at_the_hip = at(0.33, 0.7, 0.18);
    match look.figure.holds {
        Held::Sword if leads => {
            Grip::one_handed(hold(at(0.38, 1.24, 0.14), at(0.15, 1.0, 0.35), &|s| sword(s, 0.8)))
        }
        Held::Sword => {
            let hand = at(0.35, 0.82 + 0.12 * sway, 0.22);
            Grip::one_handed(hold(hand, at(0.1, 1.0, 0.45 - 0.3 * sway), &|s| sword(s, 0.62)))
        }
        Held::GreatSword => {
            let right =
                hold(at(0.16, 0.84, 0.3), at(0.3 + 0.1 * sway, 1.0, -0.1), &|s| sword(s, 1.2));
            Grip { right, left: Some(at(0.11, 0.72, 0.31)) }
        }
        Held::Spear => Grip::one_handed(hold(at_the_hip, upright, &spear)),
        Held::Halberd => Grip::one_handed(hold(at_the_hip, upright, &halberd)),
        Held::Lance => {
            let towards = at(0.03 * sway, 1.0, 0.5 + 0.08 * sway);
            Grip::one_handed(hold(at_the_hip, towards, &|s| lance(s, look)))
        }
        Held::Staff => {
            Grip::one_handed(hold(at(0.4, 0.82, 0.2), at(0.08, 1.0, 0.06), &|s| staff(s, look)))
        }
        Held::Bow => {
            let left = hold(at(-0.14, 1.02 + 0.05 * sway, 0.46), at(0.35, 1.0, -0.25), &bow);
            quiver(model);
            Grip { right: at(0.06, 0.98, 0.14), left: Some(left) }
        }
        Held::Crossbow | Held::Handgun => {
            let towards = at(-0.12, 0.45 + 0.15 * sway, 1.0);
            let part = if look.figure.holds == Held::Handgun { handgun } else { crossbow };
            let right = hold(at(0.16, 0.82, 0.18), towards, &part);
            Grip { right, left: Some(right + towards * 0.22) }
        }
    }
}

// Each weapon is sculpted along the up axis, with the hand at the origin.

fn blade(model: &mut Sculpture, (from, to): (f32, f32), half_width: f32) {
    model.within(Transform::from_scale(Vec3::new(1.0, 1.0, 0.5)), |blade| {
        let profile =
            [(half_width * 0.7, from), (half_width, (to - 0.2).max(from + 0.08)), (0.0, to)];
        blade.lathe(4, &profile, Pigment::STEEL.shade(1.15));
    });
}

fn sword(model: &mut Sculpture, length: f32) {
    blade(model, (0.08, length), 0.05 + length * 0.03);
    let guard = at(0.08 + length * 0.08, 0.08, 0.0);
    model.rod(guard, guard.with_x(-guard.x), 0.03, Pigment::BRASS);
}

fn spear(model: &mut Sculpture) {
    model.rod(Vec3::Y * -0.66, Vec3::Y * 1.25, 0.036, Pigment::TIMBER);
    blade(model, (1.22, 1.6), 0.09);
}

fn halberd(model: &mut Sculpture) {
    model.rod(Vec3::Y * -0.66, Vec3::Y * 1.1, 0.036, Pigment::TIMBER);
    blade(model, (1.08, 1.42), 0.05);
    let axe = [(-0.16, 1.0), (0.0, 0.92), (0.24, 0.78), (0.3, 0.98), (0.24, 1.18), (0.0, 1.06)];
    model.sheet(&axe.map(|(out, up)| at(out * 0.8, up, out * 0.6)), Pigment::STEEL);
}

fn lance(model: &mut Sculpture, look: &Look) {
    model.lathe(4, &[(0.03, -0.4), (0.04, 0.06)], Pigment::TIMBER);
    model.lathe(5, &[(0.0, 0.06), (0.14, 0.06), (0.05, 0.24)], Pigment::STEEL);
    for (band, pigment) in (0..4_u8).zip([look.main, look.trim].into_iter().cycle()) {
        let ring = |band: u8| (0.06 - 0.008 * f32::from(band), 0.22 + 0.38 * f32::from(band));
        model.lathe(4, &[ring(band), ring(band + 1)], pigment);
    }
    blade(model, (1.72, 1.98), 0.055);
    model.sheet(&[at(0.0, 1.68, 0.0), at(0.0, 1.4, 0.0), at(0.28, 1.3, -0.42)], look.trim);
}

fn staff(model: &mut Sculpture, look: &Look) {
    model.limb((Vec3::Y * -0.8, 0.03), (Vec3::Y * 0.8, 0.045), Pigment::LEATHER.shade(1.3));
    for side in [-1.0, 1.0] {
        let bend = at(0.16 * side, 0.95, 0.0);
        model.rod(Vec3::Y * 0.76, bend, 0.035, Pigment::BRASS);
        model.limb((bend, 0.035), (at(0.08 * side, 1.2, 0.0), 0.0), Pigment::BRASS);
    }
    let jewel = look.trim.mix(Pigment::hex(0x9F_F0FF), 0.7).shade(1.25).glossy(1.0);
    model.lump(Vec3::Y, Vec3::new(0.1, 0.13, 0.1), jewel);
}

fn bow(model: &mut Sculpture) {
    let tip = |side: f32| at(0.0, 0.62 * side, -0.26);
    for side in [-1.0, 1.0] {
        let bend = at(0.0, 0.34 * side, -0.05);
        model.rod(Vec3::ZERO, bend, 0.04, Pigment::TIMBER.shade(1.25));
        model.limb((bend, 0.04), (tip(side), 0.022), Pigment::TIMBER.shade(1.25));
    }
    model.rod(tip(-1.0), tip(1.0), 0.012, Pigment::BONE);
    model.rod(at(0.03, 0.03, -0.3), at(0.03, 0.03, 0.22), 0.018, Pigment::BONE);
}

fn quiver(model: &mut Sculpture) {
    let mouth = at(0.2, 1.04, -0.3);
    model.rod(at(-0.04, 0.56, -0.36), mouth, 0.08, Pigment::LEATHER);
    model.limb((mouth, 0.05), (mouth + at(0.09, 0.18, 0.02), 0.09), Pigment::BONE);
}

fn crossbow(model: &mut Sculpture) {
    model.rod(Vec3::Y * -0.2, Vec3::Y * 0.5, 0.05, Pigment::TIMBER);
    for side in [-1.0, 1.0] {
        let tip = at(0.34 * side, 0.3, 0.0);
        model.limb((Vec3::Y * 0.46, 0.045), (tip, 0.025), Pigment::STEEL);
        model.rod(tip, Vec3::Y * 0.1, 0.012, Pigment::BONE);
    }
}

fn handgun(model: &mut Sculpture) {
    model.limb((Vec3::Y * -0.26, 0.08), (Vec3::Y * 0.3, 0.05), Pigment::TIMBER);
    model.lathe(5, &[(0.045, 0.2), (0.04, 0.66), (0.075, 0.76), (0.0, 0.72)], Pigment::IRON);
}

/// Faces forward from the origin, and is halved in the army's colours.
fn shield(model: &mut Sculpture, look: &Look) {
    let outline: &[(f32, f32)] = match look.figure.shield {
        Shield::Unshielded => return,
        Shield::Round => &[(0.0, -0.28), (0.2, -0.2), (0.28, 0.0), (0.2, 0.2), (0.0, 0.28)],
        Shield::Kite => &[(0.0, -0.42), (0.19, -0.12), (0.23, 0.26), (0.0, 0.32)],
    };
    for (side, pigment) in [(-1.0, look.main), (1.0, look.trim)] {
        let half = |scale: f32, ahead: f32| -> Vec<_> {
            let bowed =
                |&(x, y): &(f32, f32)| at(x * side * scale, y * scale, ahead - x * scale * 0.25);
            outline.iter().map(bowed).collect()
        };
        model.sheet(&half(1.12, 0.03), Pigment::LEATHER);
        model.sheet(&half(1.0, 0.045), pigment);
    }
    model.lump(at(0.0, 0.03, 0.05), Vec3::splat(0.055), Pigment::BRASS);
}
