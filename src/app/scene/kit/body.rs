//! Legs, trunks and cloaks.

use bevy::prelude::*;

use super::{Look, Pigment, Role, Sculpture, at};
use crate::content::Body;

pub const HIP: f32 = 0.5;
pub const SHOULDER: Vec3 = at(0.25, 0.92, 0.0);

pub fn sculpt(model: &mut Sculpture, look: &Look) {
    let body = look.figure.body;
    if body != Body::Robe || look.is_mounted() {
        legs(model, look);
    }
    model.within(Transform::from_scale(Vec3::new(1.0, 1.0, 0.78)), |model| trunk(model, look));
    if matches!(body, Body::Plate | Body::Mail) {
        let plate = if look.role == Role::General { Pigment::BRASS } else { Pigment::STEEL };
        let pigment = if body == Body::Plate { plate } else { look.main };
        for side in [-1.0, 1.0] {
            model.lump(at(0.27 * side, 0.95, 0.0), Vec3::new(0.11, 0.075, 0.11), pigment);
        }
    }
    match look.role {
        Role::General | Role::Hero => cloak(model, look, 0.46, look.main.shade(0.9)),
        Role::Champion => cloak(model, look, 0.34, look.trim),
        _ if body == Body::Cloak => cloak(model, look, 0.33, look.main.shade(0.85)),
        _ => {}
    }
}

/// The colour of the arms.
pub fn sleeve(look: &Look) -> Pigment {
    match look.figure.body {
        Body::Tunic => look.trim,
        Body::Mail => Pigment::IRON,
        Body::Plate => Pigment::STEEL,
        Body::Cloak | Body::Robe => look.main,
    }
}

fn legs(model: &mut Sculpture, look: &Look) {
    let (hose, boot) = match look.figure.body {
        Body::Plate => (Pigment::IRON, Pigment::STEEL),
        Body::Tunic => (look.trim.shade(0.8), Pigment::LEATHER),
        _ => (Pigment::LEATHER, Pigment::LEATHER.shade(0.7)),
    };
    for side in [-1.0, 1.0] {
        let stride = -side * (0.1 + 0.05 * look.sway);
        let (knee, heel) = if look.is_mounted() {
            (at(0.33 * side, 0.34, 0.16), at(0.37 * side, 0.02, 0.1))
        } else {
            (at(0.14 * side, 0.26, stride + 0.04), at(0.17 * side, 0.0, stride))
        };
        model.limb((knee, 0.09), (at(0.11 * side, HIP + 0.04, 0.0), 0.1), hose);
        model.limb((heel, 0.08), (knee, 0.1), boot);
        model.limb(
            (heel + at(0.0, 0.05, 0.0), 0.08),
            (heel + at(0.03 * side, 0.02, 0.2), 0.0),
            boot,
        );
    }
}

fn trunk(model: &mut Sculpture, look: &Look) {
    const CHEST: [(f32, f32); 4] = [(0.21, 0.62), (0.28, 0.86), (0.24, 0.98), (0.0, 1.04)];
    let (chest, skirt, belt) = match look.figure.body {
        Body::Tunic => (look.main, look.main, Pigment::LEATHER),
        Body::Mail => (look.main, Pigment::IRON, Pigment::LEATHER),
        Body::Plate => (Pigment::STEEL, look.main, look.trim),
        Body::Cloak => (Pigment::LEATHER.shade(1.3), look.trim.shade(0.8), Pigment::BLACK),
        Body::Robe => (look.main, look.main, look.trim),
    };
    model.lathe(6, &CHEST, chest);
    model.lathe(6, &[(0.235, 0.57), (0.225, 0.65)], belt);
    if look.figure.body == Body::Robe && !look.is_mounted() {
        model.lathe(8, &[(0.42, 0.0), (0.38, 0.1)], look.trim);
        model.lathe(8, &[(0.38, 0.1), (0.27, 0.36), (0.22, 0.6)], skirt);
    } else {
        model.lathe(6, &[(0.3, 0.36), (0.22, 0.6)], skirt);
    }
    match look.figure.body {
        Body::Robe => model.lathe(6, &[(0.34, 0.86), (0.27, 1.0), (0.1, 1.06)], look.trim),
        // A tabard, so that armoured troops still wear their colours.
        Body::Plate | Body::Mail => {
            let pigment = if look.figure.body == Body::Plate { look.main } else { look.trim };
            let half = if look.figure.body == Body::Plate { 0.14 } else { 0.06 };
            for face in [-1.0, 1.0] {
                let corners = [
                    (-half, 0.64, 0.215),
                    (half, 0.64, 0.215),
                    (half, 0.96, 0.275),
                    (-half, 0.96, 0.275),
                ];
                model.face(&corners.map(|(x, y, z)| Vec3::new(x * face, y, z * face)), pigment);
            }
        }
        Body::Tunic | Body::Cloak => {}
    }
}

/// Hangs from the shoulders in folds, and is blown a little to one side.
fn cloak(model: &mut Sculpture, look: &Look, width: f32, pigment: Pigment) {
    const FOLDS: usize = 4;
    let hem = if look.is_mounted() { 0.42 } else { 0.14 };
    let edge = |fold: usize| {
        let across = fold as f32 / FOLDS as f32 * 2.0 - 1.0;
        let billow = 0.22 * (1.0 - across * across) + 0.07 * (fold % 2) as f32;
        let low = at(across * width + 0.05 * look.sway, hem, -0.2 - billow);
        (low, at(across * 0.24, 1.02, -0.1 - billow * 0.5))
    };
    for fold in 0..FOLDS {
        let ((low, high), (next_low, next_high)) = (edge(fold), edge(fold + 1));
        model
            .sheet(&[low, next_low, next_high, high], pigment.shade(1.0 - 0.1 * (fold % 2) as f32));
    }
    if look.role == Role::General {
        model.lump(at(0.0, 1.0, -0.07), Vec3::new(0.33, 0.09, 0.22), Pigment::BONE);
    }
}
