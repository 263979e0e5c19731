//! What is on the faces of each kind of die.

use bevy::prelude::*;

use crate::app::{
    scene::{Pigment, Sculpture, around},
    stage::dice::Marking,
};

const SURFACE: f32 = 0.008;

impl Marking {
    /// Paints one face on the level, upright when seen from the south.
    pub(super) fn paint(self, die: &mut Sculpture, face: u8, (body, ink): (Pigment, Pigment)) {
        match (self, face) {
            (Self::Pips, _) => pips(die, face, (body, ink)),
            (Self::Lot(number), _) | (Self::Ten | Self::Twelve, number) => {
                numeral(die, &number.to_string(), ink)
            }
            (Self::Tens, _) => numeral(die, &format!("{}0", face % 10), ink),
            (Self::Units, _) => numeral(die, &(face % 10).to_string(), ink),
            (Self::Artillery, 6) => {
                let ray = |nth: usize| around(nth, 18).xz() * [0.36, 0.2][nth % 2];
                for nth in 0..18 {
                    patch(die, &[Vec2::ZERO, ray(nth), ray(nth + 1)], 0.0, Pigment::hex(0xD8_2818));
                }
                patch(
                    die,
                    &[Vec2::new(-0.05, 0.17), Vec2::new(0.05, 0.17), Vec2::new(0.0, -0.08)],
                    0.004,
                    body,
                );
                stroke(die, &[(0.0, -0.1), (0.0, -0.16)].map(Vec2::from), 0.03, 0.004, body);
            }
            (Self::Artillery, _) => numeral(die, &(face * 2).to_string(), ink),
            (Self::Scatter, ..=2) => {
                let ring: Vec<_> = (0..=16).map(|nth| around(nth, 16).xz() * 0.17).collect();
                stroke(die, &ring, 0.028, 0.0, ink);
                for way in [Vec2::X, Vec2::Y] {
                    stroke(die, &[way * -0.27, way * 0.27], 0.022, 0.0, ink);
                }
                patch(die, &[(-0.09, 0.25), (0.09, 0.25), (0.0, 0.38)].map(Vec2::from), 0.0, ink);
            }
            (Self::Scatter, _) => {
                stroke(die, &[Vec2::Y * -0.32, Vec2::Y * 0.1], 0.06, 0.0, ink);
                patch(die, &[(-0.22, 0.04), (0.22, 0.04), (0.0, 0.37)].map(Vec2::from), 0.0, ink);
            }
        }
    }
}

fn pips(die: &mut Sculpture, face: u8, (body, ink): (Pigment, Pigment)) {
    // A paler rim keeps a pip round without anti-aliasing. It is flat, since multisampling
    // overshoots a gradient that is seen edge on.
    let size = if face == 1 { 1.5 } else { 1.0 };
    let discs = [(0.106, 0.0, body.mix(ink, 0.4)), (0.09, 0.003, ink)];
    let pairs = [(1.0, 1.0), (1.0, -1.0), (1.0, 0.0)].into_iter().take(usize::from(face / 2));
    let middle = (face % 2 == 1).then_some((0.0, 0.0));
    for (x, z) in pairs.flat_map(|(x, z)| [(x, z), (-x, -z)]).chain(middle) {
        let centre = Vec2::new(x * 0.235, z * -0.245);
        for (radius, lift, paint) in discs {
            let rim: Vec<_> =
                (0..14).map(|nth| centre + around(nth, 14).xz() * radius * size).collect();
            patch(die, &rim, lift, paint);
        }
    }
}

fn numeral(die: &mut Sculpture, digits: &str, ink: Pigment) {
    // Each is one stroke, on a grid four wide and six tall.
    const DIGITS: [&[(i8, i8)]; 10] = [
        &[(-1, 3), (1, 3), (2, 2), (2, -2), (1, -3), (-1, -3), (-2, -2), (-2, 2), (-1, 3)],
        &[(-1, 2), (0, 3), (0, -3)],
        &[(-2, 2), (-1, 3), (1, 3), (2, 2), (2, 1), (-2, -3), (2, -3)],
        &[(-2, 3), (2, 3), (0, 0), (1, 0), (2, -1), (2, -2), (1, -3), (-2, -3)],
        &[(1, -3), (1, 3), (-2, -1), (2, -1)],
        &[(2, 3), (-2, 3), (-2, 0), (1, 0), (2, -1), (2, -2), (1, -3), (-2, -3)],
        &[(1, 3), (0, 3), (-2, 1), (-2, -2), (-1, -3), (1, -3), (2, -2), (2, -1), (1, 0), (-2, 0)],
        &[(-2, 3), (2, 3), (-1, -3)],
        &[
            (1, 0),
            (2, 1),
            (2, 2),
            (1, 3),
            (-1, 3),
            (-2, 2),
            (-2, 1),
            (-1, 0),
            (1, 0),
            (2, -1),
            (2, -2),
            (1, -3),
            (-1, -3),
            (-2, -2),
            (-2, -1),
            (-1, 0),
        ],
        &[(-1, -3), (0, -3), (2, -1), (2, 2), (1, 3), (-1, 3), (-2, 2), (-2, 1), (-1, 0), (2, 0)],
    ];
    if matches!(digits, "6" | "9") {
        stroke(die, &[(-0.14, -0.38), (0.14, -0.38)].map(Vec2::from), 0.03, 0.0, ink);
    }
    let count = digits.len() as f32;
    let unit = Vec2::new((0.13 / count).min(0.08), 0.085);
    for (digit, nth) in digits.bytes().zip(0_u8..) {
        let middle = Vec2::X * (f32::from(nth) - (count - 1.0) / 2.0) * 5.6;
        let place = |&(x, y): &(i8, i8)| (middle + Vec2::new(x.into(), y.into())) * unit;
        let points: Vec<_> = DIGITS[usize::from(digit - b'0')].iter().map(place).collect();
        stroke(die, &points, unit.x * 0.6, 0.0, ink);
    }
}

fn stroke(die: &mut Sculpture, points: &[Vec2], half_width: f32, lift: f32, ink: Pigment) {
    for leg in points.windows(2) {
        let way = (leg[1] - leg[0]).normalize() * half_width;
        let (from, to, out) = (leg[0] - way * 0.45, leg[1] + way * 0.45, way.perp());
        patch(die, &[from - out, to - out, to + out, from + out], lift, ink);
    }
}

fn patch(die: &mut Sculpture, corners: &[Vec2], lift: f32, ink: Pigment) {
    let corners: Vec<_> = corners.iter().map(|it| Vec3::new(it.x, SURFACE + lift, -it.y)).collect();
    // One side only, or smoothing would cancel its normals.
    let is_upwards = (corners[1] - corners[0]).cross(corners[2] - corners[0]).y > 0.0;
    die.face(&if is_upwards { corners } else { corners.into_iter().rev().collect() }, ink);
}
