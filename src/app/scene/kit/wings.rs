//! Wings, half raised so that they show from above and from the side.

use bevy::prelude::*;

use super::{Look, Pigment, Sculpture, at, vignette::stand};
use crate::content::Wings;

const WRIST: Vec3 = at(0.42, 0.46, 0.1);

/// On the back, in the trunk's frame.
pub fn sculpt(model: &mut Sculpture, look: &Look) {
    let root = at(0.1, 0.9, -0.2);
    match look.figure.wings {
        Wings::Wingless => {}
        Wings::Leathery => {
            leathery(model, root, 0.95, (look.skin.shade(0.8), look.skin.mix(look.main, 0.6)))
        }
        Wings::Feathered => feathered(model, root, 1.0, (look.main, Pigment::hex(0xE8_68B0))),
    }
}

/// A pair, whose right one starts at `root` and reaches about `span` from there.
pub fn leathery(model: &mut Sculpture, root: Vec3, span: f32, (bone, web): (Pigment, Pigment)) {
    const TIPS: [Vec3; 4] =
        [at(1.05, 0.7, -0.1), at(1.0, 0.24, -0.42), at(0.6, -0.02, -0.56), at(0.02, -0.16, -0.3)];
    model.pair(|side| {
        side.within(stand(root, span, 0.0), |wing| {
            wing.limb((Vec3::ZERO, 0.06), (WRIST, 0.045), bone);
            wing.detail(|it| it.spike(WRIST, WRIST + at(-0.02, 0.18, 0.1), 0.04, Pigment::BONE));
            wing.sheet(&[WRIST, TIPS[3], Vec3::ZERO], web);
            for (panel, shade) in TIPS.windows(2).zip([1.15, 1.0, 0.88]) {
                let scallop = panel[0].midpoint(panel[1]).lerp(WRIST, 0.25);
                wing.sheet(&[WRIST, panel[0], scallop, panel[1]], web.shade(shade));
                wing.detail(|it| it.limb((WRIST, 0.035), (panel[0], 0.012), bone));
            }
        });
    });
}

/// The same in feathers, which shade from one pigment at the arm to another at their tips.
pub fn feathered(model: &mut Sculpture, root: Vec3, span: f32, (arm, tips): (Pigment, Pigment)) {
    const FEATHERS: u8 = 8;
    model.pair(|side| {
        side.within(stand(root, span, 0.0), |wing| {
            let hand = at(0.72, 0.64, 0.04);
            wing.tube(&[(Vec3::ZERO, 0.09), (WRIST, 0.07), (hand, 0.02)], arm);
            for feather in 0..FEATHERS {
                let out = f32::from(feather) / f32::from(FEATHERS - 1);
                let quill =
                    if out < 0.5 { WRIST * out * 2.0 } else { WRIST.lerp(hand, out * 2.0 - 1.0) };
                let way = at(0.05, -0.2, -0.45).lerp(at(0.52, 0.16, -0.16), out * out);
                let (edge, lap) =
                    (at(0.07, 0.06, 0.07 * out), Vec3::Y * 0.012 * f32::from(feather % 2));
                let [near, far] = [quill + lap, quill + lap + way * 0.6];
                wing.sheet(
                    &[near - edge, near + edge, far + edge, far - edge],
                    arm.shade(0.9 + 0.2 * out),
                );
                wing.sheet(&[far - edge, far + edge, far + way * 0.55], tips);
            }
        });
    });
}
