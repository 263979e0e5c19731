//! Legs, trunks and cloaks.

use bevy::prelude::*;

use super::{Look, Pigment, Role, Sculpture, at, uncanny, wings};
use crate::{
    app::scene::around,
    content::{Body, Build},
};

pub fn sculpt(model: &mut Sculpture, look: &Look) {
    let (build, body) = (look.figure.build, look.figure.body);
    match build {
        Build::Flame => return uncanny::flame(model, look),
        Build::Wraith => uncanny::shroud(model, look),
        _ if body == Body::Robe && !look.is_mounted() => robe(model, look),
        _ => legs(model, look),
    }
    model.within(look.trunk(), |model| {
        if build == Build::Horror {
            return uncanny::maw(model, look);
        }
        model.within(Transform::from_scale(Vec3::new(1.0, 1.0, 0.78)), |model| trunk(model, look));
        uncanny::deformities(model, look);
        if matches!(body, Body::Plate | Body::Mail) {
            model.detail(|model| pauldrons(model, look));
        }
        wings::sculpt(model, look);
        let dressed = body != Body::Naked && build != Build::Daemon;
        match look.role {
            _ if !dressed => {}
            _ if look.is_character() => cloak(model, look, 0.46, look.main.shade(0.9)),
            Role::Champion => cloak(model, look, 0.34, look.trim),
            _ if body == Body::Cloak => cloak(model, look, 0.33, look.main.shade(0.85)),
            _ => {}
        }
    });
}

/// The colour of the arms. Only men and elves wear sleeves under anything but robes and plate.
pub fn sleeve(look: &Look) -> Pigment {
    match look.figure.body {
        Body::Plate if look.figure.build != Build::Orc => look.metal(),
        Body::Robe if look.figure.build != Build::Daemon => look.main,
        Body::Rags | Body::Naked => look.skin,
        _ if !matches!(look.figure.build, Build::Man | Build::Elf) => look.skin,
        Body::Tunic => look.trim,
        Body::Mail => Pigment::IRON,
        _ => look.main,
    }
}

fn legs(model: &mut Sculpture, look: &Look) {
    let (build, physique) = (look.figure.build, look.physique);
    let (hose, boot) = match look.figure.body {
        _ if matches!(build, Build::Skeleton | Build::Daemon) => (look.skin, look.skin.shade(0.85)),
        Body::Rags | Body::Naked => (look.skin, look.skin.shade(0.85)),
        Body::Plate => (Pigment::IRON, look.metal()),
        Body::Tunic => (look.trim.shade(0.8), Pigment::LEATHER),
        _ => (Pigment::LEATHER, Pigment::LEATHER.shade(0.7)),
    };
    let (hip, thick) = (look.hip(), 0.095 * physique.brawn);
    for side in [-1.0, 1.0] {
        let (stride, out) = (-side * (0.1 + 0.05 * look.sway), side * physique.girth);
        let (knee, heel) = match look.straddle {
            Some(half) => (
                at((half + 0.04) * side, hip * 0.7, 0.16),
                at((half + 0.09) * side, hip * 0.05, 0.1),
            ),
            None if build == Build::Daemon => {
                (at(0.17 * out, hip * 0.62, stride + 0.17), at(0.19 * out, 0.0, stride))
            }
            None => (at(0.15 * out, hip * 0.52, stride + 0.05), at(0.17 * out, 0.0, stride)),
        };
        model.limb((knee, thick), (at(0.11 * out, hip + 0.04, 0.0), thick * 1.15), hose);
        if build == Build::Daemon {
            let hock = knee.midpoint(heel) + at(0.0, 0.0, -0.2);
            model.tube(&[(heel, thick * 0.8), (hock, thick * 0.65), (knee, thick * 1.1)], boot);
        } else {
            let ankle = if build == Build::Tree { 1.6 } else { 0.85 };
            model.limb((heel, thick * ankle), (knee + Vec3::Y * 0.03, thick * 1.05), boot);
        }
        let toe = heel + at(0.03 * side, 0.02, 0.22);
        model.detail(|foot| foot.spike(heel + Vec3::Y * 0.05, toe, thick.max(0.07) * 0.9, boot));
    }
}

fn robe(model: &mut Sculpture, look: &Look) {
    let scale = Vec3::new(look.physique.girth, look.physique.legs, look.physique.girth * 0.85);
    model.within(Transform::from_scale(scale), |skirt| {
        skirt.lathe(8, &[(0.42, 0.0), (0.38, 0.1)], look.trim);
        skirt.lathe(8, &[(0.38, 0.1), (0.27, 0.36), (0.21, 0.62)], look.main);
    });
}

fn trunk(model: &mut Sculpture, look: &Look) {
    const CHEST: [(f32, f32); 4] = [(0.21, 0.55), (0.28, 0.86), (0.24, 0.98), (0.0, 1.04)];
    let (build, body) = (look.figure.build, look.figure.body);
    let (chest, skirt, belt) = match body {
        Body::Tunic => (look.main, look.main, Pigment::LEATHER),
        Body::Mail => (look.main, Pigment::IRON, Pigment::LEATHER),
        Body::Plate => (look.metal(), look.main, look.trim),
        Body::Cloak => (Pigment::LEATHER.shade(1.3), look.trim.shade(0.8), Pigment::BLACK),
        Body::Robe => (look.main, look.main, look.trim),
        Body::Rags if matches!(build, Build::Giant | Build::Brute) => {
            (look.skin, look.main.shade(0.85), Pigment::LEATHER)
        }
        Body::Rags => (look.main.shade(0.85), look.main.shade(0.75), Pigment::TIMBER),
        Body::Naked if build == Build::Tree => (look.skin, look.skin, look.skin),
        Body::Naked => (look.skin, look.main, Pigment::LEATHER),
    };
    if build == Build::Skeleton && body == Body::Naked {
        uncanny::ribcage(model, look);
    } else {
        model.lathe(6, &CHEST, chest);
    }
    model.detail(|model| model.lathe(6, &[(0.245, 0.56), (0.24, 0.64)], belt));
    match body {
        Body::Rags | Body::Naked => tatters(model, skirt),
        Body::Robe if !look.is_mounted() => {}
        _ => model.lathe(6, &[(0.3, 0.36), (0.22, 0.6)], skirt),
    }
    match body {
        Body::Robe if build != Build::Wraith => {
            model.lathe(6, &[(0.34, 0.86), (0.27, 1.0), (0.1, 1.06)], look.trim);
        }
        Body::Plate => tabard(model, 0.14, look.main),
        Body::Mail => model.detail(|model| tabard(model, 0.06, look.trim)),
        _ => {}
    }
}

/// So that armoured troops still wear their colours.
fn tabard(model: &mut Sculpture, half: f32, pigment: Pigment) {
    let corners =
        [(-half, 0.64, 0.225), (half, 0.64, 0.225), (half, 0.96, 0.275), (-half, 0.96, 0.275)];
    for face in [-1.0, 1.0] {
        model.face(&corners.map(|(x, y, z)| Vec3::new(x * face, y, z * face)), pigment);
    }
}

fn tatters(model: &mut Sculpture, pigment: Pigment) {
    model.surface((8, 1), |side, row| {
        let hem = [(0.3, 0.28), (0.28, 0.44)][side % 2];
        let (radius, height) = [hem, (0.22, 0.6)][row];
        (around(side, 8) * radius + Vec3::Y * height, pigment)
    });
}

fn pauldrons(model: &mut Sculpture, look: &Look) {
    let plate = if look.role == Role::General { Pigment::BRASS } else { look.metal() };
    let pigment = if look.figure.body == Body::Plate { plate } else { look.main };
    model.pair(|model| {
        model.lump(at(0.27, 0.95, 0.0), Vec3::new(0.11, 0.075, 0.11), pigment);
        if look.figure.build == Build::Orc {
            model.spike(at(0.3, 0.98, 0.0), at(0.44, 1.2, 0.0), 0.05, Pigment::BONE);
        }
    });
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
