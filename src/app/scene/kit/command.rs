//! What a regiment's standard bearer and musician carry in place of a weapon.

use bevy::prelude::*;

use super::{Look, Pigment, Sculpture, arms::Grip, at};
use crate::app::scene::sculpture::pointing;

/// A swallow-tailed banner on a crossbar, leaning back so that it shows from above.
pub fn banner(model: &mut Sculpture, look: &Look) -> Grip {
    const STRIPS: u8 = 6;
    const HALF_WIDTH: f32 = 0.5;
    const TOP: f32 = 1.95;
    let hand = at(0.3, 0.76, 0.22);
    model.within(pointing(hand, at(-0.06, 1.0, -0.06)), |model| {
        model.rod(Vec3::Y * -0.72, Vec3::Y * (TOP + 0.15), 0.035, Pigment::LEATHER);
        model.lump(Vec3::Y * (TOP + 0.22), Vec3::new(0.08, 0.11, 0.08), Pigment::BRASS);
        model.rod(at(-0.58, TOP, 0.0), at(0.58, TOP, 0.0), 0.035, Pigment::BRASS);

        let cloth = |across: f32, down: f32, lift: f32| {
            let ripple = 0.06 + down * (0.1 + 0.06 * (across * 5.0).sin());
            at(across * HALF_WIDTH, TOP - down, ripple + lift)
        };
        for strip in 0..STRIPS {
            let [left, right] = [strip, strip + 1].map(|edge| f32::from(edge) / 3.0 - 1.0);
            let tail = |across: f32| cloth(across, 0.95 + 0.3 * across.abs(), 0.0);
            let pigment = if strip == 0 || strip == STRIPS - 1 { look.trim } else { look.main };
            let corners = [cloth(left, 0.0, 0.0), tail(left), tail(right), cloth(right, 0.0, 0.0)];
            model.sheet(&corners, pigment.shade(1.1));
        }
        // The device, on both faces, is a star with a point for each wind.
        for lift in [-0.05, 0.05] {
            let centre = cloth(0.0, 0.47, lift);
            for point in 0..8_u8 {
                let way = Vec2::from_angle(f32::from(point) * std::f32::consts::FRAC_PI_4);
                let reach = if point % 2 == 0 { 0.31 } else { 0.21 };
                let star = [way * reach, way.perp() * 0.06, way.perp() * -0.06];
                model
                    .sheet(&star.map(|spot| centre + at(spot.x, spot.y, -0.1 * spot.y)), look.trim);
            }
        }
    });
    Grip::one_handed(hand)
}

pub fn drum(model: &mut Sculpture, look: &Look) -> Grip {
    model.within(pointing(at(-0.04, 0.34, 0.3), at(0.15, 1.0, 0.25)), |drum| {
        drum.lathe(8, &[(0.23, 0.0), (0.23, 0.28)], look.main);
        drum.lathe(8, &[(0.25, 0.26), (0.25, 0.34), (0.21, 0.34)], Pigment::BRASS);
        drum.lathe(8, &[(0.22, 0.33), (0.0, 0.33)], Pigment::BONE.shade(1.15));
    });
    let (right, left) = (at(0.36, 1.16, 0.18), at(-0.3, 0.86, 0.26));
    for (hand, reach) in [(right, at(-0.08, 0.3, 0.16)), (left, at(0.24, -0.06, 0.18))] {
        model.rod(hand, hand + reach, 0.025, Pigment::TIMBER);
        model.lump(hand + reach, Vec3::splat(0.05), Pigment::BONE);
    }
    Grip { right, left: Some(left) }
}

pub fn horn(model: &mut Sculpture, look: &Look) -> Grip {
    let (lips, towards) = (at(0.02, 1.1, 0.16), at(0.2, 0.6, 1.0));
    model.within(pointing(lips, towards), |horn| {
        horn.lathe(6, &[(0.025, 0.0), (0.05, 0.6), (0.18, 0.82), (0.0, 0.72)], Pigment::BRASS);
    });
    let [near, far] = [0.25, 0.52].map(|reach| lips + towards * reach);
    model.sheet(&[near, far, far - Vec3::Y * 0.36, near - Vec3::Y * 0.3], look.trim);
    Grip::one_handed(lips + towards * 0.18)
}
