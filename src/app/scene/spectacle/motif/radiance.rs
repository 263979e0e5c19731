//! Motifs that cover a site in light or shade, or open a way through it.

use bevy::prelude::*;

use super::{Canvas, Pigment, Stroke, compass, swell};

/// Its very outline, filled.
pub fn flash(canvas: &mut Canvas, stroke: &Stroke) {
    let site = stroke.site;
    canvas.fan((site.centre, stroke.light(0.5)), site.edge.iter().copied(), stroke.light(0.9));
    canvas.curtain(site.edge.iter().map(|&foot| (foot, 3.0 * stroke.size, stroke.light(0.7))));
    canvas.neon(&site.edge, 0.07, stroke.hue, stroke.shine(1.2));
}

/// Its ground, dyed.
pub fn stain(canvas: &mut Canvas, stroke: &Stroke) {
    let (site, deep) = (stroke.site, stroke.hue.shade(0.5).smoke(stroke.shine(0.85)));
    canvas.fan((site.centre, deep), site.edge.iter().copied(), stroke.smoke(0.6));
}

/// Shafts that slant down from one point in the sky.
pub fn shafts(canvas: &mut Canvas, stroke: &Stroke) {
    let sky = stroke.site.above(10.0 * stroke.size) + Vec3::X * 1.5;
    for (_, rng) in stroke.many(9.0) {
        let (age, mut rng) = stroke.life(rng, 0.6);
        let (foot, shine) = (stroke.site.anywhere(&mut rng), swell(age));
        canvas.ribbon(4, |down| {
            (sky.lerp(foot, down), 0.1 + down * 0.5, stroke.light(shine * down * 0.7))
        });
        canvas.pool(foot, 1.0, stroke.light(shine));
    }
}

/// An upright oval, and the maelstrom within it.
pub fn gateway(canvas: &mut Canvas, stroke: &Stroke) {
    let (eye, wide) = (canvas.eye(), stroke.reach() * stroke.grown());
    let up = Vec3::Y.lerp(*eye.up(), 0.4).normalize();
    let heart = stroke.site.centre + up * wide * 1.3 + eye.forward().with_y(0.0) * 0.6;
    let within = |turns: f32, out: f32| {
        heart + (eye.right() * compass(turns).x + up * compass(turns).z * 1.4) * wide * out
    };
    let rim: Vec<_> = (0..=32_u8).map(|step| within(f32::from(step) / 32.0, 1.0)).collect();
    let depths = Pigment::BLACK.smoke(stroke.strength);
    canvas.fan((heart, depths), rim.iter().copied(), stroke.hue.shade(0.5).smoke(stroke.strength));
    for (share, _) in stroke.many(6.0) {
        canvas.ribbon(14, |out| {
            let spot = within(share + stroke.seconds * 0.5 - out * 0.7, out);
            (spot, 0.1 * wide * out, stroke.light(swell(out)))
        });
    }
    canvas.neon(&rim, 0.08, stroke.hue, stroke.shine(1.3));
}

pub fn bubbles(canvas: &mut Canvas, stroke: &Stroke) {
    let eye = canvas.eye();
    for (_, rng) in stroke.many(12.0) {
        let (age, mut rng) = stroke.life(rng, 0.6);
        let centre = stroke.site.anywhere(&mut rng) + Vec3::Y * (0.4 + age * 3.2) * stroke.size;
        let radius = rng.between(0.25, 0.6) * stroke.size * age.sqrt();
        canvas.puff(centre, radius * 1.3, stroke.light(0.35));
        canvas.ribbon(12, |round| {
            let out = eye.right() * compass(round).x + eye.up() * compass(round).z;
            (centre + out * radius, 0.07, stroke.light(1.2))
        });
    }
}
