//! What a transmogrified wizard is left as.

use bevy::prelude::*;

use super::{Look, Pigment, Sculpture, at, head::wizards_hat, vignette::stand};

const SKIN: Pigment = Pigment::hex(0x58_C83C).glossy(0.7);

pub fn sculpt(model: &mut Sculpture, look: &Look) {
    model.lump(at(0.0, 0.28, -0.06), Vec3::new(0.31, 0.26, 0.36), SKIN);
    model.lump(at(0.0, 0.5, 0.18), Vec3::new(0.31, 0.14, 0.26), SKIN);
    model.lump(at(0.0, 0.36, 0.2), Vec3::new(0.24, 0.16, 0.2), Pigment::hex(0xF0_E8A0));
    model.pair(|side| {
        side.ball(at(0.17, 0.66, 0.22), 0.115, Pigment::FLAME);
        side.ball(at(0.19, 0.68, 0.31), 0.05, Pigment::BLACK);
        side.lump(at(0.33, 0.2, -0.14), Vec3::new(0.13, 0.18, 0.24), SKIN.shade(0.85));
        side.rod(at(0.2, 0.34, 0.18), at(0.26, 0.0, 0.3), 0.06, SKIN);
        for foot in [at(0.26, 0.02, 0.28), at(0.38, 0.02, 0.0)] {
            side.face(&[foot, foot + at(0.14, 0.0, 0.16), foot + at(-0.08, 0.0, 0.2)], SKIN);
        }
    });
    model.within(stand(at(0.0, 0.56, -0.04), 0.75, 0.0), |hat| wizards_hat(hat, look));
}
