//! Arms: how each weapon is held, and the shield.

use bevy::prelude::*;

use super::{Look, Pigment, Role, Sculpture, at, body::sleeve, command, weapons};
use crate::{
    app::scene::sculpture::pointing,
    content::{Body, Build, Held, Shield},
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
        Role::StandardBearer | Role::BattleStandard => command::banner(model, look),
        Role::Musician if look.is_mounted() || look.figure.build == Build::Elf => {
            command::horn(model, look)
        }
        Role::Musician => command::drum(model, look),
        _ => wield(model, look),
    };
    let free_hand = match (look.figure.holds, look.figure.shield) {
        (Held::Staff | Held::SkullStaff, Shield::Unshielded) => look.at(-0.4, 1.02, 0.3),
        (_, Shield::Unshielded) => look.at(-0.36, 0.6, 0.16),
        _ => look.at(-0.28, 0.7, 0.16),
    };
    arm(model, look, 1.0, grip.right);
    arm(model, look, -1.0, grip.left.unwrap_or(free_hand));
    let (spot, facing) = match grip.left {
        None => (free_hand + at(0.04, 0.02, 0.11), at(-0.45, 0.25, 1.0)),
        Some(_) => (look.at(0.0, 0.76, -0.27), at(0.0, 0.2, -1.0)),
    };
    let carried = Transform::from_translation(spot).looking_to(facing, Vec3::Y);
    model.within(carried.with_scale(heft(look)), |model| shield(model, look));
}

/// The size of what it carries.
fn heft(look: &Look) -> Vec3 {
    Vec3::splat(if look.figure.build == Build::Goblin { 0.76 } else { 1.0 })
}

fn arm(model: &mut Sculpture, look: &Look, side: f32, hand: Vec3) {
    let shoulder = look.at(0.24 * side, 0.93, 0.0);
    let elbow = shoulder.midpoint(hand) + at(0.07 * side, -0.07, -0.05);
    let robed = look.figure.body == Body::Robe && look.figure.build != Build::Daemon;
    let thick = 0.08 * if robed { 1.0 } else { look.physique.brawn };
    let cuff = thick * if robed { 1.25 } else { 0.8 };
    model.tube(&[(hand, cuff), (elbow, thick), (shoulder, thick * 1.2)], sleeve(look));
    let glove = if look.figure.body == Body::Plate { Pigment::IRON } else { look.skin };
    model.detail(|model| {
        model.ball(hand, (thick * 0.9).max(0.055), glove);
        model.ball(shoulder, thick * 1.1, sleeve(look));
    });
}

fn wield(model: &mut Sculpture, look: &Look) -> Grip {
    let (sway, held) = (look.sway, look.figure.holds);
    let mut hold = |hand: Vec3, towards: Vec3| {
        let frame = pointing(hand, towards).with_scale(heft(look));
        model.within(frame, |model| weapons::sculpt(model, look));
        hand
    };
    match held {
        Held::Sword | Held::Axe | Held::Club | Held::MorningStar if look.role != Role::Trooper => {
            Grip::one_handed(hold(look.at(0.38, 1.22, 0.1), at(0.15, 1.0, 0.35)))
        }
        Held::Sword | Held::Axe | Held::Club | Held::MorningStar => {
            let hand = look.at(0.36, 0.84 + 0.12 * sway, 0.2);
            Grip::one_handed(hold(hand, at(0.1, 1.0, 0.4 - 0.3 * sway)))
        }
        Held::TwoBlades => Grip {
            right: hold(look.at(0.36, 1.1 + 0.1 * sway, 0.1), at(0.2, 1.0, -0.2)),
            left: Some(hold(look.at(-0.36, 0.82, 0.2), at(-0.2, 1.0, 0.7 + 0.3 * sway))),
        },
        Held::GreatSword | Held::GreatAxe | Held::Flail | Held::Scythe => {
            let towards = at(0.3 + 0.1 * sway, 1.0, 0.05);
            let right = hold(look.at(0.2, 0.86, 0.32), towards);
            Grip { right, left: Some(right - towards * 0.16) }
        }
        Held::Spear | Held::Halberd | Held::Rammer => {
            let upright = at(0.04 * sway, 1.0, 0.16 + 0.07 * sway);
            Grip::one_handed(hold(look.at(0.33, 0.72, 0.16), upright))
        }
        Held::Lance => Grip::one_handed(hold(
            look.at(0.33, 0.7, 0.18),
            at(0.03 * sway, 1.0, 0.5 + 0.08 * sway),
        )),
        Held::Staff | Held::SkullStaff => {
            Grip::one_handed(hold(look.at(0.4, 0.82, 0.2), at(0.08, 1.0, 0.06)))
        }
        Held::Javelin => {
            Grip::one_handed(hold(look.at(0.36, 1.3, -0.1), at(0.0, 0.4 + 0.15 * sway, 1.0)))
        }
        Held::Sling => {
            Grip::one_handed(hold(look.at(0.34, 1.36, -0.05), at(0.5 * sway, 1.0, -0.6)))
        }
        Held::Pistol => {
            Grip::one_handed(hold(look.at(0.36, 1.0, 0.34), at(0.2, 0.5 + 0.3 * sway, 1.0)))
        }
        Held::Bow => {
            let left = hold(look.at(-0.14, 1.04 + 0.05 * sway, 0.46), at(0.35, 1.0, -0.25));
            model.detail(|model| model.within(look.trunk(), weapons::quiver));
            Grip { right: look.at(0.06, 0.98, 0.14), left: Some(left) }
        }
        Held::Crossbow | Held::Handgun => {
            let towards = at(-0.12, 0.45 + 0.15 * sway, 1.0);
            let right = hold(look.at(0.16, 0.82, 0.18), towards);
            Grip { right, left: Some(right + towards * 0.22) }
        }
        Held::Claws | Held::Pincers | Held::Flames => {
            let up = if held == Held::Claws { 0.1 } else { 0.7 };
            let [left, right] = [-1.0, 1.0].map(|side: f32| {
                let hand = look.at(0.4 * side, 0.95 + 0.14 * side * (sway + 0.5), 0.3);
                hold(hand, at(0.1 * side, up, 0.6))
            });
            Grip { right, left: Some(left) }
        }
    }
}

/// Faces forward from the origin, and is halved in the army's colours.
pub fn shield(model: &mut Sculpture, look: &Look) {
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
        model.detail(|rim| rim.sheet(&half(1.12, 0.03), Pigment::LEATHER));
        model.sheet(&half(1.0, 0.045), pigment);
    }
    model.detail(|boss| boss.ball(at(0.0, 0.03, 0.05), 0.055, Pigment::BRASS));
}
