//! Motifs of fire, air and water.

use bevy::prelude::*;

use super::{Canvas, Pigment, Stroke, compass, swell};

pub fn flames(canvas: &mut Canvas, stroke: &Stroke) {
    let heart = stroke.hue.mix(Pigment::FLAME.shade(1.1), 0.7);
    for (_, rng) in stroke.many(10.0 + stroke.site.perimeter().min(50.0) * 2.2) {
        let (age, mut rng) = stroke.life(rng, 1.3);
        let foot = stroke.site.anywhere(&mut rng) + Vec3::Y * age * 0.5;
        let height = rng.between(1.4, 3.0) * stroke.size * stroke.strength * swell(age).sqrt();
        let phase = rng.between(0.0, 1.0);
        for (hue, scale) in [(stroke.hue, 1.0), (heart, 0.55)] {
            canvas.ribbon(5, |up| {
                let lick = compass(phase + up * 0.7 - stroke.seconds) * up * 0.3;
                let width = 0.62 * stroke.size.sqrt() * scale * swell(0.22 + up * 0.78);
                (
                    foot + lick + Vec3::Y * height * up * scale,
                    width,
                    hue.light(stroke.shine(1.1 * swell(age) * (up * 5.0).min(1.0))),
                )
            });
        }
    }
}

pub fn fog(canvas: &mut Canvas, stroke: &Stroke) {
    for (_, rng) in stroke.many(12.0) {
        let (age, mut rng) = stroke.life(rng, 0.35);
        let roll = compass(rng.between(0.0, 1.0) + age * 0.4) * 0.6;
        let centre =
            stroke.site.anywhere(&mut rng) + roll + Vec3::Y * (0.9 + age * 1.3) * stroke.size;
        let smoke = stroke.hue.shade(rng.between(0.75, 1.1)).smoke(stroke.shine(0.75 * swell(age)));
        canvas.puff(centre, (1.1 + age * 0.9) * stroke.size, smoke);
    }
}

pub fn cloud(canvas: &mut Canvas, stroke: &Stroke) {
    for (share, mut rng) in stroke.many(14.0) {
        let drift = compass(share + stroke.seconds * 0.05) * 0.5;
        let centre = stroke.site.anywhere(&mut rng) + drift + Vec3::Y * (6.0 + share);
        let radius = rng.between(1.3, 2.0) * stroke.size;
        canvas.puff(centre, radius, stroke.hue.shade(0.3).smoke(stroke.shine(0.9)));
        canvas.puff(
            centre + Vec3::Y * 0.6,
            radius * 0.7,
            stroke.hue.shade(0.65).smoke(stroke.shine(0.7)),
        );
    }
}

pub fn rain(canvas: &mut Canvas, stroke: &Stroke) {
    const SLANT: Vec3 = Vec3::new(0.25, 1.0, 0.0);
    for (_, rng) in stroke.many(24.0 + stroke.site.perimeter()) {
        let (age, mut rng) = stroke.life(rng, 1.6);
        let drop = stroke.site.anywhere(&mut rng) + SLANT * (1.0 - age) * 5.0 * stroke.size;
        canvas.streak(
            drop + SLANT * 0.9 * stroke.size,
            drop,
            0.09,
            stroke.light(swell(age).sqrt()),
        );
    }
}

pub fn vortex(canvas: &mut Canvas, stroke: &Stroke) {
    let (site, height) =
        (stroke.site, (3.0 + stroke.site.radius * 1.6) * stroke.size * stroke.strength);
    let funnel = |round: f32, up: f32| {
        let sway = compass(up * 0.6 + stroke.seconds * 0.3) * up * 0.5;
        site.above(height * up)
            + sway
            + compass(round) * site.radius * (0.2 + 0.85 * up * up.sqrt())
    };
    canvas.ribbon(8, |up| {
        (
            funnel(0.0, up).midpoint(funnel(0.5, up)),
            site.radius * (0.3 + up),
            stroke.hue.shade(0.5).smoke(stroke.shine(0.55 * swell(up * 0.9 + 0.1))),
        )
    });
    for (share, mut rng) in stroke.many(22.0) {
        let start = rng.between(0.0, 1.0) + stroke.seconds * (2.0 - share);
        canvas.ribbon(12, |along| {
            (
                funnel(start + along * 0.6, share + along * 0.05),
                0.17,
                stroke.light(swell(along) * 0.9),
            )
        });
    }
}

pub fn whirlpool(canvas: &mut Canvas, stroke: &Stroke) {
    let (centre, reach) = (stroke.site.centre, stroke.reach() * stroke.strength);
    let deep = stroke.hue.shade(0.45).smoke(stroke.shine(0.9));
    canvas.fan(
        (centre, deep),
        (0..=24_u8).map(|spoke| centre + compass(f32::from(spoke) / 24.0) * reach),
        stroke.smoke(0.55),
    );
    for (share, _) in stroke.many(7.0) {
        canvas.ribbon(14, |out| {
            let point = centre + compass(share + stroke.seconds * 0.4 - out * 0.6) * reach * out;
            (
                point + Vec3::Y * (0.1 + out * out * 0.4),
                0.1 + out * 0.18,
                stroke.hue.mix(Pigment::BONE, 0.6).light(stroke.shine(swell(out * 0.9))),
            )
        });
    }
}

pub fn swarm(canvas: &mut Canvas, stroke: &Stroke) {
    for (_, mut rng) in stroke.many(60.0) {
        let (home, pace) =
            (stroke.site.anywhere(&mut rng), rng.between(0.6, 1.5) * rng.pick(&[-1.0, 1.0]));
        let (phase, height, wide) =
            (rng.between(0.0, 1.0), rng.between(0.8, 3.0), rng.between(0.4, 1.2));
        let at = |seconds: f32| {
            let round = compass(phase + seconds * pace);
            home + round * wide / stroke.strength.max(0.25)
                + Vec3::Y * (height * stroke.size + 0.4 * (seconds * 9.0 * pace).sin())
        };
        canvas.streak(at(stroke.seconds - 0.05), at(stroke.seconds), 0.09, stroke.smoke(0.7));
        canvas.puff(at(stroke.seconds), 0.2, stroke.smoke(1.5));
    }
}
