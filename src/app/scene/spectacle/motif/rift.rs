//! Rifts and voids.

use bevy::prelude::*;

use super::{Canvas, Pigment, Stroke, compass, flight::bolt, swell};

/// From the ground to the middle of a rift, whence daemons come.
pub const RIFT_HEIGHT: f32 = 8.5;
const ABYSS: Pigment = Pigment::hex(0x08_0210);

/// A black sphere, and a disc of what is falling into it.
pub fn void(canvas: &mut Canvas, stroke: &Stroke) {
    let (heart, radius) = (stroke.site.above(1.8), stroke.reach() * 0.62 * stroke.grown());
    let eye = canvas.eye();
    canvas.pool(stroke.site.centre, radius * 3.0, ABYSS.smoke(stroke.strength));
    for (share, mut rng) in stroke.many(14.0) {
        let pace = rng.between(0.7, 1.2);
        canvas.ribbon(16, |out| {
            let point = heart
                + compass(share + stroke.seconds * pace - out * 0.8) * radius * (1.0 + out * 1.3);
            (point, 0.25 * (1.2 - out), stroke.light(swell(out * 0.8 + 0.2)))
        });
    }
    // Drawn nearer the eye, so that it swallows the models that stand in it.
    let near = heart + eye.back() * radius;
    let round = |step: u8| compass(f32::from(step) / 28.0);
    let rim: Vec<_> = (0..=28)
        .map(|step| near + (eye.right() * round(step).x + eye.up() * round(step).z) * radius)
        .collect();
    canvas.fan((near, ABYSS.smoke(1.0)), rim.iter().copied(), ABYSS.smoke(1.0));
    canvas.neon(&rim, 0.09, stroke.hue, stroke.shine(1.2));
}

/// A ragged tear that first splits from end to end, and is then pulled open.
pub fn rift(canvas: &mut Canvas, stroke: &Stroke) {
    let eye = canvas.eye();
    // Drawn further from the eye, so that what comes through it is seen whole.
    let heart = stroke.site.above(RIFT_HEIGHT * stroke.size) + eye.forward() * 2.5 * stroke.size;
    // It leans towards the eye, or from above it would be only a line.
    let up = Vec3::Y.lerp(*eye.up(), 0.6).normalize();
    let tall = 5.6 * stroke.size * (stroke.strength * 2.5).min(1.0);
    let open = EaseFunction::BackOut.sample_clamped(stroke.strength * 1.6 - 0.6);
    let wide = stroke.size * (0.1 + open * (3.5 + 0.15 * (stroke.seconds * 2.3).sin()));
    // From -1 to 1 across the tear and up it.
    let within = |across: f32, along: f32| {
        let crooked = (along * 4.5).sin() * 0.35 * stroke.size;
        heart + up * along * tall + eye.right() * (across * wide * (1.0 - along * along) + crooked)
    };
    let lip = |step: u8| {
        let (round, mut rng) = (f32::from(step % 36) / 18.0, stroke.rng.fork((step % 36).into()));
        let ragged = [1.0, 0.86][usize::from(step % 2)]
            + rng.spread(0.14)
            + 0.05 * (stroke.seconds * 7.0 + rng.angle()).sin();
        if round < 1.0 {
            within(ragged, round * 2.0 - 1.0)
        } else {
            within(-ragged, 3.0 - round * 2.0)
        }
    };
    let lips: Vec<_> = (0..=36).map(lip).collect();

    canvas.pool(
        stroke.site.centre,
        8.0 * stroke.size,
        stroke.hue.shade(0.7).light(stroke.shine(0.3)),
    );
    canvas.blot(heart, eye.right() * (wide * 2.0 + 1.0), up * tall * 1.45, stroke.light(0.5));
    canvas.fan((heart, ABYSS.smoke(1.0)), lips.iter().copied(), stroke.hue.shade(0.3).smoke(1.0));
    beyond(canvas, stroke, &within, open);
    canvas.neon(&lips, 0.15 * stroke.size.sqrt(), stroke.hue, stroke.shine(1.5));

    for (_, rng) in stroke.many(4.0) {
        let (age, mut rng) = stroke.life(rng, 1.7);
        if age < 0.45 {
            let earth = stroke.site.centre
                + compass(rng.between(0.0, 1.0)) * rng.between(3.0, 7.0) * stroke.size;
            bolt(
                canvas,
                (rng.pick(&lips), earth),
                stroke.hue,
                stroke.shine(open * (1.2 - age * 2.2)),
                rng,
            );
        }
    }
    for (share, rng) in stroke.many(14.0) {
        let (age, mut rng) = stroke.life(rng, 0.3);
        let torn_up =
            stroke.site.centre + compass(share + age * 0.5) * (5.0 - 2.0 * age) * stroke.size;
        let place = Transform::from_translation(torn_up.lerp(heart, age * age))
            .with_rotation(Quat::from_scaled_axis(rng.offset(5.0) * age));
        let size = Vec3::splat(rng.between(0.3, 0.8) * swell(age).sqrt() * stroke.size * open);
        canvas.solid.within(place, |clod| {
            clod.boulder(Vec3::ZERO, size, (Pigment::EARTH, Pigment::GRASS), rng)
        });
    }
}

/// What is seen through the tear: a maelstrom, and eyes.
fn beyond(canvas: &mut Canvas, stroke: &Stroke, within: &impl Fn(f32, f32) -> Vec3, open: f32) {
    const CURRENTS: [u32; 3] = [0xFF_4830, 0x48_78FF, 0xE8_55D8];
    for (share, mut rng) in stroke.many(12.0) {
        let hue = Pigment::hex(rng.pick(&CURRENTS)).mix(stroke.hue, 0.3);
        canvas.ribbon(16, |out| {
            let round = compass(share + stroke.seconds * 0.25 - out * 0.7) * out * 0.85;
            (
                within(round.x, round.z),
                0.32 * out * stroke.size * open,
                hue.light(stroke.shine(swell(out) * 0.5)),
            )
        });
    }
    let eye = canvas.eye();
    for (_, rng) in stroke.many(5.0) {
        let (age, mut rng) = stroke.life(rng, 0.4);
        let (face, size) =
            (within(rng.spread(0.5), rng.spread(0.6)), rng.between(0.25, 0.5) * stroke.size * open);
        let lid = (swell(age) * 2.5 - 0.8).clamp(0.0, 1.0);
        for side in [-1.0, 1.0] {
            let (centre, slant) =
                (face + eye.right() * side * size * 1.1, eye.right() * side + eye.up() * 0.4);
            canvas.blot(
                centre,
                slant * size,
                eye.up() * size * 0.5 * lid,
                Pigment::FLAME.light(stroke.shine(2.0 * lid)),
            );
        }
    }
}
