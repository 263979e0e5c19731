//! Signs written in the air, which say what a spell or a miscast has done.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{Canvas, Pigment, Stroke, swell};
use crate::app::stage::spectacle::catalogue::{EMBLEMS, PenStroke};

pub fn emblem(canvas: &mut Canvas, stroke: &Stroke, name: &str) {
    let size = 1.5 * stroke.size * stroke.grown();
    let aside = stroke.place_in_row() * size * 2.4;
    let bob = (stroke.seconds * 2.0).sin() * 0.08;
    let centre = stroke.site.above(stroke.site.top + 0.6 + bob)
        + canvas.eye().up() * size * 1.2
        + canvas.eye().right() * aside;
    canvas.puff(centre, size * 2.0, Pigment::BLACK.smoke(0.8 * stroke.strength));
    write(canvas, name, facing_the_eye(canvas, centre, size), stroke.hue, stroke.shine(1.2));
}

pub fn sigil(canvas: &mut Canvas, stroke: &Stroke, name: &str) {
    let (centre, size) = (stroke.site.centre, stroke.reach() * stroke.grown());
    let page = Transform::from_translation(centre)
        .looking_to(Vec3::NEG_Y, canvas.eye().up().with_y(0.0).normalize_or(Vec3::Z))
        .with_scale(Vec3::splat(size));
    canvas.pool(centre, size * 1.7, Pigment::BLACK.smoke(0.7 * stroke.strength));
    write(canvas, name, page, stroke.hue, stroke.shine(1.2));
}

pub fn flock(canvas: &mut Canvas, stroke: &Stroke, name: &str) {
    let is_home = stroke.source.xz().distance(stroke.site.centre.xz()) < 0.5;
    for (share, mut rng) in stroke.many(7.0) {
        let Some(age) = stroke.staggered(rng.between(0.0, 1.0), 0.4) else { continue };
        let to = if is_home { stroke.site.along(share) } else { stroke.site.anywhere(&mut rng) }
            + Vec3::Y * 2.0;
        let swerve = rng.offset(1.5);
        let at = |share: f32| stroke.lob(to, share) + swerve * swell(share);
        let (strength, size) = ((swell(age) * 3.0).min(1.0), (0.35 + age * 0.6) * stroke.size);
        canvas.ribbon(8, |along| {
            (
                at((age - 0.3 + along * 0.27).max(0.0)),
                size * along,
                stroke.hue.light(0.4 * along * strength),
            )
        });
        canvas.puff(at(age), size * 1.7, Pigment::BLACK.smoke(0.7 * strength));
        write(
            canvas,
            name,
            facing_the_eye(canvas, at(age), size),
            stroke.hue,
            strength * stroke.glow,
        );
    }
}

fn facing_the_eye(canvas: &Canvas, centre: Vec3, size: f32) -> Transform {
    canvas.eye().with_translation(centre).with_scale(Vec3::splat(size))
}

fn write(canvas: &mut Canvas, name: &str, page: Transform, hue: Pigment, strength: f32) {
    let (size, place) = (page.scale.x, |(x, y): (f32, f32)| page * Vec3::new(x, y, 0.0));
    let mut trace = |points: Vec<Vec3>| {
        for leg in points.windows(2) {
            // Each leg overshoots a little, which closes sharp corners.
            let over = (leg[1] - leg[0]).normalize_or_zero() * size * 0.03;
            let pen = hue.mix(Pigment::BONE, 0.15).light(strength * 1.2);
            canvas.line(&[leg[0] - over, leg[1] + over], 0.05 + size * 0.085, pen);
        }
    };
    for part in EMBLEMS.get(name).into_iter().flatten() {
        match part {
            PenStroke::Line(points) => trace(points.iter().copied().map(place).collect()),
            PenStroke::Pair(points) => {
                for side in [-1.0, 1.0] {
                    trace(points.iter().map(|&(x, y)| place((x * side, y))).collect());
                }
            }
            &PenStroke::Ring(x, y, radius) => {
                let round =
                    (0..=14_u8).map(|step| Vec2::from_angle(f32::from(step) / 14.0 * TAU) * radius);
                trace(round.map(|out| place((x + out.x, y + out.y))).collect());
            }
        }
    }
}
