//! Griffons, dragons, great birds and the long-legged beasts of Chaos.

use bevy::prelude::*;

use super::{Saddle, frame::Frame};
use crate::app::scene::{
    Pigment, Sculpture, at,
    kit::{Look, weapons::pincer, wings},
    sculpture::pointing,
};

const PLUMAGE: Pigment = Pigment::hex(0xF0_EADC);
const TALON: Pigment = Pigment::hex(0xE8_B030);

const DRAGON: Frame = Frame {
    height: 0.6,
    reach: 0.36,
    chest: 0.3,
    haunch: 0.24,
    leg: 0.085,
    poll: at(0.0, 1.55, 0.8),
    skull: 0.15,
    snout: (at(0.0, -0.06, 0.38), 0.075),
};

fn birds_head(model: &mut Sculpture, poll: Vec3, size: f32) {
    model.ball(poll, size, PLUMAGE);
    let beak = [(at(0.0, 0.0, 0.5), 0.62), (at(0.0, -0.05, 1.6), 0.45), (at(0.0, -0.9, 2.1), 0.0)];
    model.tube(&beak.map(|(point, radius)| (poll + point * size, radius * size)), TALON);
    model.pair(|side| {
        side.ball(poll + at(0.68, 0.3, 0.5) * size, size * 0.16, Pigment::BLACK);
        side.spike(
            poll + at(0.4, 0.5, 0.0) * size,
            poll + at(0.7, 1.2, -1.6) * size,
            size * 0.4,
            PLUMAGE,
        );
    });
}

pub fn griffon(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    let frame = Frame {
        height: 0.72,
        reach: 0.42,
        chest: 0.34,
        poll: at(0.0, 1.3, 0.74),
        skull: 0.19,
        ..DRAGON
    };
    frame.trunk(model, coat);
    frame.legs(model, look, coat);
    frame.neck(model, 1.1, PLUMAGE);
    birds_head(model, frame.poll, frame.skull);
    frame.tail(
        model,
        look,
        [
            (0.0, 0.0, 0.05),
            (-0.1, 0.3, 0.035),
            (0.2, 0.5, 0.035),
            (0.34, 0.5, 0.09),
            (0.52, 0.44, 0.0),
        ],
        coat,
    );
    wings::feathered(model, at(0.24, 0.92, 0.3), 1.3, (coat.shade(0.65), PLUMAGE));
    frame.saddle(model, look)
}

/// The neck, head, legs and tail, in flesh or in bone.
fn wyrm(model: &mut Sculpture, look: &Look, coat: Pigment, flesh: f32) {
    let frame = Frame { leg: DRAGON.leg * flesh, ..DRAGON };
    frame.legs(model, look, coat.shade(0.9));
    let neck = [
        (at(0.0, 0.66, 0.34), 0.26),
        (at(0.0, 0.92, 0.66), 0.17),
        (at(0.0, 1.26, 0.62), 0.13),
        (frame.poll, 0.12),
    ];
    model.tube(&neck.map(|(point, radius)| (point, radius * flesh)), coat);
    for (point, radius) in &neck[1..] {
        let root = *point + at(0.0, 0.0, -radius * flesh * 0.7);
        model.spike(root, root + at(0.0, 0.12, -0.18), 0.06, Pigment::BONE);
    }
    frame.head(model, coat, Pigment::EMBER);
    frame.jaws(model, coat);
    frame.ridge(model, 0.2, Pigment::BONE);
    let brow = frame.poll + at(0.08, 0.08, 0.0);
    model.pair(|side| {
        side.tube(
            &[
                (brow, 0.05),
                (brow + at(0.08, 0.14, -0.18), 0.04),
                (brow + at(0.1, 0.34, -0.28), 0.0),
            ],
            Pigment::BONE,
        )
    });
    let tail = [
        (-0.04, -0.1, 0.19),
        (-0.24, 0.3, 0.12),
        (-0.18, 0.62, 0.08),
        (0.14, 0.76, 0.05),
        (0.26, 0.72, 0.11),
        (0.5, 0.62, 0.0),
    ];
    frame.tail(model, look, tail.map(|(up, back, radius)| (up, back, radius * flesh)), coat);
}

pub fn dragon(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    DRAGON.trunk(model, coat);
    wyrm(model, look, coat, 1.0);
    wings::leathery(model, at(0.2, 0.8, 0.25), 1.4, (coat, coat.mix(look.trim, 0.55)));
    DRAGON.saddle(model, look)
}

pub fn bone_dragon(model: &mut Sculpture, look: &Look, bone: Pigment) -> Saddle {
    DRAGON.ribs(model, bone);
    wyrm(model, look, bone, 0.55);
    wings::leathery(model, at(0.2, 0.8, 0.25), 1.4, (bone, look.main));
    DRAGON.saddle(model, look)
}

pub fn eagle(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    model.boulder(
        Vec3::ZERO,
        Vec3::new(0.8, 0.55, 0.8),
        (Pigment::STONE.shade(0.6), Pigment::STONE),
        look.rng,
    );
    let body = [
        (at(0.0, 0.8, -0.5), 0.08),
        (at(0.0, 0.92, -0.15), 0.24),
        (at(0.0, 1.05, 0.2), 0.25),
        (at(0.0, 1.24, 0.46), 0.14),
    ];
    model.tube(&body, coat);
    birds_head(model, at(0.0, 1.3, 0.52), 0.17);
    model.pair(|side| {
        side.limb((at(0.13, 0.5, 0.08), 0.05), (at(0.12, 0.9, -0.04), 0.1), TALON);
        side.sheet(&[at(0.0, 0.88, -0.4), at(0.3, 0.8, -0.85), at(0.0, 0.8, -0.98)], PLUMAGE);
    });
    wings::feathered(model, at(0.15, 1.08, 0.15), 1.15, (coat, coat.shade(0.55)));
    Saddle { seat: at(0.0, 1.18, -0.05), half_width: 0.22 }
}

pub fn stinger(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    let frame = Frame {
        height: 0.7,
        chest: 0.22,
        haunch: 0.2,
        leg: 0.05,
        poll: at(0.0, 1.4, 0.55),
        snout: (at(0.0, -0.25, 0.36), 0.04),
        ..DRAGON
    };
    let shell = coat.shade(0.45);
    frame.trunk(model, coat);
    frame.legs(model, look, coat);
    frame.neck(model, 0.95, coat);
    frame.head(model, coat, Pigment::BLACK);
    frame.ears(model, 0.4, shell);
    frame.tail(
        model,
        look,
        [
            (0.0, 0.0, 0.12),
            (0.3, 0.36, 0.11),
            (0.8, 0.36, 0.09),
            (1.1, 0.05, 0.12),
            (0.98, -0.36, 0.0),
        ],
        shell,
    );
    model.pair(|side| {
        let wrist = at(0.4, 0.95, 0.66);
        side.rod(at(0.1, 1.1, 0.45), wrist, 0.05, coat);
        side.within(pointing(wrist, at(0.0, 0.3, 1.0)), |claw| pincer(claw, shell));
    });
    frame.saddle(model, look)
}

pub fn strider(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    let nose = at(0.0, 1.26, 1.0);
    let spine = [
        (at(0.2 * look.sway, 1.3, -1.0), 0.0),
        (at(0.0, 0.92, -0.66), 0.07),
        (at(0.0, 0.86, -0.2), 0.22),
        (at(0.0, 0.88, 0.22), 0.21),
        (at(0.0, 1.1, 0.5), 0.1),
        (at(0.0, 1.42, 0.58), 0.09),
        (at(0.0, 1.44, 0.74), 0.11),
        (nose, 0.035),
    ];
    model.tube(&spine, coat);
    model.tube(
        &[(nose, 0.025), (nose + at(0.05, -0.3, 0.08), 0.025), (nose + at(-0.05, -0.45, 0.2), 0.0)],
        Pigment::hex(0xE0_48A0),
    );
    for side in [-1.0, 1.0] {
        let stride = 0.16 * side * (look.sway + 0.6);
        let leg = [(0.0, 0.1, 0.06), (0.28, -0.16, 0.04), (0.55, 0.14, 0.08), (0.86, -0.05, 0.14)];
        model.tube(
            &leg.map(|(up, ahead, radius)| {
                (at(0.16 * side, up, ahead + stride * (1.0 - up)), radius)
            }),
            coat.shade(0.8),
        );
    }
    Saddle { seat: at(0.0, 1.06, -0.05), half_width: 0.2 }
}
