//! Motifs that travel.

use bevy::prelude::*;

use super::{Canvas, CosmeticRng, Pigment, Stroke, compass, swell};

pub fn comets(canvas: &mut Canvas, stroke: &Stroke) {
    for (share, mut rng) in stroke.many(3.0) {
        let Some(age) = stroke.staggered(share, 0.35) else { continue };
        let (to, swerve) = (stroke.site.anywhere(&mut rng) + Vec3::Y, rng.offset(1.6));
        let at = |share: f32| stroke.lob(to, share) + swerve * swell(share);
        let (head, tail) = ((age * 1.5).min(1.0), (age * 1.5 - 0.45).clamp(0.0, 1.0));
        canvas.ribbon(14, |along| {
            (at(tail.lerp(head, along)), 0.6 * stroke.size * along, stroke.hue.light(along * 1.3))
        });
        let landed = (age * 3.0 - 2.0).max(0.0);
        canvas.spark(
            at(head),
            (1.0 + landed * 1.6) * stroke.size,
            stroke.hue,
            1.3 * (1.0 - landed),
        );
    }
}

/// A jagged stroke with a few forks.
pub fn bolt(
    canvas: &mut Canvas,
    (from, to): (Vec3, Vec3),
    hue: Pigment,
    strength: f32,
    mut rng: CosmeticRng,
) {
    let steps = (from.distance(to) * 0.9).clamp(5.0, 24.0) as u8;
    let kink = |step: u8| {
        let share = f32::from(step) / f32::from(steps);
        from.lerp(to, share) + rng.offset(0.75) * swell(share).sqrt()
    };
    let path: Vec<_> = (0..=steps).map(kink).collect();
    canvas.neon(&path, 0.11, hue, strength);
    for mut rng in rng.forks(2) {
        let (root, way) = (rng.pick(&path), (to - from).normalize_or_zero() * 0.7);
        let elbow = root + way + rng.offset(0.7);
        canvas.neon(&[root, elbow, elbow + way + rng.offset(0.8)], 0.06, hue, strength * 0.7);
    }
    canvas.spark(to, 1.0, hue, strength);
}

pub fn lightning(canvas: &mut Canvas, stroke: &Stroke) {
    for (_, rng) in stroke.many(2.0) {
        let (age, mut rng) = stroke.life(rng, 7.0);
        let to = stroke.site.anywhere(&mut rng) + Vec3::Y;
        bolt(canvas, (stroke.source, to), stroke.hue, stroke.shine(1.3 - age), rng);
    }
}

pub fn thunderbolt(canvas: &mut Canvas, stroke: &Stroke) {
    for (_, rng) in stroke.many(3.0) {
        let (age, mut rng) = stroke.life(rng, 1.1);
        let to = stroke.site.anywhere(&mut rng);
        let sky = to + rng.offset(1.0).with_y(6.0 * stroke.size);
        if age < 0.4 {
            bolt(
                canvas,
                (sky, to),
                stroke.hue,
                stroke.shine(1.4 - age * 3.0),
                rng.fork((age * 8.0) as usize),
            );
        }
    }
}

/// Strands that twist about each other.
pub fn tether(canvas: &mut Canvas, stroke: &Stroke) {
    let (to, out) = (stroke.site.heart(), (stroke.time * 2.5).min(1.0));
    let (side, twists) = (stroke.heading().cross(Vec3::Y), stroke.source.distance(to) * 0.2);
    for (strand, _) in stroke.many(2.0) {
        canvas.ribbon(40, |along| {
            let share = along * out;
            let twist = compass(strand + share * twists - stroke.seconds);
            let point = stroke.lob(to, share)
                + (side * twist.x + Vec3::Y * twist.z) * 0.7 * stroke.size * swell(share);
            (point, 0.2, stroke.light(1.2))
        });
    }
    canvas.spark(stroke.lob(to, out), 1.0, stroke.hue, stroke.shine(1.0));
}

pub fn gale(canvas: &mut Canvas, stroke: &Stroke) {
    for (_, rng) in stroke.many(22.0) {
        let (age, mut rng) = stroke.life(rng, 1.5);
        let to = stroke.site.anywhere(&mut rng)
            + Vec3::Y * rng.between(0.3, 2.5)
            + stroke.heading() * 4.0;
        let phase = rng.between(0.0, 1.0);
        canvas.ribbon(10, |along| {
            let share = (age * 1.35 - 0.35 + along * 0.35).clamp(0.0, 1.0);
            let curl = compass(phase + share * 1.5).xzy() * share * 0.7;
            (
                stroke.source.lerp(to, share) + curl,
                0.16 * stroke.size,
                stroke.light(swell(along) * swell(share) * 1.4),
            )
        });
    }
}

/// A billowing stream from the start of the site's edge, which is the tip of a flame.
pub fn jet(canvas: &mut Canvas, stroke: &Stroke) {
    let mouth = stroke.site.along(0.0) + Vec3::Y * 2.0;
    for (_, rng) in stroke.many(70.0) {
        let (age, mut rng) = stroke.life(rng, 1.8);
        if age < stroke.time * 4.0 {
            let to = stroke.site.centre + rng.offset(0.9).with_y(rng.between(0.4, 1.4));
            let hue = Pigment::FLAME.mix(stroke.hue, age * 1.8);
            canvas.puff(
                mouth.lerp(to, age * 1.1),
                0.3 + age * 1.3,
                hue.light(stroke.shine(((1.0 - age) * 3.0).min(0.9))),
            );
        }
    }
}

pub fn spray(canvas: &mut Canvas, stroke: &Stroke) {
    for (_, rng) in stroke.many(30.0) {
        let (age, mut rng) = stroke.life(rng, 1.2);
        let out = compass(rng.between(0.0, 1.0)) * rng.between(0.3, 1.0) * stroke.site.radius;
        let (rise, heart) = (rng.between(0.8, 2.4) * stroke.size, stroke.site.heart());
        let at = |age: f32| {
            heart.lerp(stroke.site.centre + out, age) + Vec3::Y * 4.0 * age * (1.0 - age) * rise
        };
        canvas.streak(at((age - 0.12).max(0.0)), at(age), 0.17, stroke.smoke(1.0));
        canvas.pool(stroke.site.centre + out, 0.45, stroke.smoke((age - 0.6) * 2.5));
    }
}
