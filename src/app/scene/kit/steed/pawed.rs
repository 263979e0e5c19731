//! Wolves, hounds and bears.

use bevy::prelude::*;

use super::{Saddle, frame::Frame};
use crate::app::scene::{Pigment, Sculpture, around, at, kit::Look, sculpture::pointing};

const WOLF: Frame = Frame {
    height: 0.56,
    reach: 0.36,
    chest: 0.26,
    haunch: 0.18,
    leg: 0.055,
    poll: at(0.0, 0.78, 0.62),
    skull: 0.16,
    snout: (at(0.0, -0.05, 0.33), 0.06),
};

fn canine(model: &mut Sculpture, frame: &Frame, look: &Look, coat: Pigment) -> Saddle {
    frame.trunk(model, coat);
    frame.legs(model, look, coat.shade(0.9));
    frame.neck(model, 1.05, coat.shade(1.1));
    frame.head(model, coat, Pigment::FLAME);
    frame.jaws(model, coat);
    frame.saddle(model, look)
}

pub fn wolf(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    WOLF.ears(model, 0.2, coat.shade(0.7));
    WOLF.tail(
        model,
        look,
        [(0.0, 0.0, 0.04), (0.0, 0.25, 0.11), (-0.18, 0.55, 0.0)],
        coat.shade(0.7),
    );
    model.lump(at(0.0, 0.72, 0.34), Vec3::new(0.26, 0.22, 0.24), coat.shade(0.7));
    canine(model, &WOLF, look, coat)
}

pub fn hound(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    let frame = Frame { skull: 0.19, leg: 0.065, snout: (at(0.0, -0.04, 0.24), 0.1), ..WOLF };
    frame.ears(model, 0.1, coat.shade(0.5));
    frame.tail(model, look, [(0.0, 0.0, 0.05), (0.12, 0.2, 0.04), (0.38, 0.26, 0.0)], coat);
    model.within(pointing(at(0.0, 0.71, 0.47), at(0.0, 0.5, 1.0)), |collar| {
        collar.hoop(6, 0.21, 0.045, look.main)
    });
    canine(model, &frame, look, coat)
}

pub fn frilled_hound(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    model.within(pointing(at(0.0, 0.78, 0.5), at(0.0, 0.5, 1.0)), |frill| {
        for ray in 0..8 {
            let [from, to] = [ray, ray + 1].map(|edge| around(edge, 8) * 0.3);
            frill
                .sheet(&[Vec3::ZERO, from, (from + to) * 0.8 - Vec3::Y * 0.08, to], Pigment::EMBER);
        }
    });
    WOLF.ridge(model, 0.2, Pigment::BLACK);
    WOLF.tail(model, look, [(0.0, 0.0, 0.09), (0.0, 0.3, 0.05), (0.26, 0.5, 0.0)], coat);
    canine(model, &WOLF, look, coat)
}

pub fn bear(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    let frame = Frame {
        height: 0.62,
        reach: 0.38,
        chest: 0.4,
        haunch: 0.39,
        leg: 0.125,
        poll: at(0.0, 0.82, 0.74),
        skull: 0.23,
        snout: (at(0.0, -0.06, 0.28), 0.095),
    };
    model.pair(|ear| ear.ball(frame.poll + at(0.16, 0.19, -0.04), 0.07, coat.shade(0.7)));
    canine(model, &frame, look, coat)
}
