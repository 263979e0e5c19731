//! Motifs that pour between a wizard and a site.

use bevy::prelude::*;

use super::{Canvas, Pigment, Stroke, compass, swell};
use crate::rules::Form;

/// A straight ray through the site, which scorches the ground under it.
pub fn beam(canvas: &mut Canvas, stroke: &Stroke) {
    let (site, side) = (stroke.site, stroke.heading().cross(Vec3::Y));
    let far = site.heart() + stroke.heading() * site.radius;
    let width = 0.16 * stroke.size * stroke.strength * (1.0 + 0.15 * (stroke.seconds * 30.0).sin());
    let rays = stroke.many(1.0).count().min(2);
    for aside in &[[0.0, 0.0], [-0.45, 0.45]][rays - 1][..rays] {
        let from = stroke.source + side * *aside * 0.4;
        let to = from.lerp(far + side * *aside, (stroke.time * 4.0).min(1.0));
        let scorch = [from, to].map(|end| end.with_y(site.centre.y));
        canvas.line(&scorch, width * 3.0, Pigment::BLACK.smoke(0.5 * stroke.strength));
        canvas.line(&[from, to], width * 6.0, stroke.light(0.35));
        canvas.neon(&[from, to], width, stroke.hue, stroke.shine(1.3));
        for end in [from, to] {
            canvas.spark(end, 0.5 + width * 3.0, stroke.hue, stroke.shine(1.1));
        }
    }
}

/// A cone from the wizard, as long as a flame template.
pub fn gout(canvas: &mut Canvas, stroke: &Stroke) {
    let way = stroke.heading() * Form::FLAME_LENGTH as f32 * 0.9;
    for (_, rng) in stroke.many(90.0) {
        let (age, mut rng) = stroke.life(rng, 1.6);
        if age < stroke.time * 4.0 {
            let spot = stroke.source + (way + rng.offset(1.0) + Vec3::Y * 0.5) * age;
            let hue = stroke.hue.mix(Pigment::BONE, 0.5 - age * 1.5).shade(rng.between(0.6, 1.1));
            let tint = hue.light(stroke.shine(((1.0 - age) * 4.0).min(0.9)));
            canvas.puff(spot, (0.25 + age * 1.1) * stroke.size, tint);
        }
    }
}

/// One great ball with a billowing tail, which lands as its cue ends.
pub fn fireball(canvas: &mut Canvas, stroke: &Stroke) {
    let at = |share: f32| stroke.lob(stroke.site.heart(), share.max(0.0));
    let shown = (stroke.time * 6.0).min(1.0);
    for (share, rng) in stroke.many(40.0) {
        let (behind, (_, mut rng)) = (1.0 - share, stroke.life(rng, 5.0));
        let spot = at(stroke.time - behind * 0.35) + rng.offset(0.2 + behind * 0.5) * stroke.size;
        let tint = Pigment::BLACK.smoke(0.5).lerp(stroke.hue.light(1.0), (share * 1.6).min(1.0));
        canvas.puff(spot, (0.4 + share * 0.7) * stroke.size, tint * shown);
    }
    canvas.spark(at(stroke.time), 1.5 * stroke.size, stroke.hue, 1.3 * shown * stroke.glow);
}

/// A bank of smoke that rolls along the ground.
pub fn billow(canvas: &mut Canvas, stroke: &Stroke) {
    for (_, mut rng) in stroke.many(36.0) {
        let Some(age) = stroke.staggered(rng.between(0.0, 1.0), 0.5) else { continue };
        let to = stroke.site.anywhere(&mut rng) + rng.offset(1.2).with_y(0.9);
        let spot = stroke.source.lerp(to, EaseFunction::QuadraticOut.sample_clamped(age));
        let hue = stroke.hue.shade(rng.between(0.7, 1.15));
        canvas.puff(spot, (0.5 + age * 1.3) * stroke.size, hue.smoke(stroke.shine(swell(age))));
    }
}

/// Wisps that are drawn out of the site and into the wizard.
pub fn siphon(canvas: &mut Canvas, stroke: &Stroke) {
    for (_, rng) in stroke.many(12.0) {
        let (age, mut rng) = stroke.life(rng, 0.8);
        let (from, swerve) = (stroke.site.anywhere(&mut rng) + Vec3::Y * 1.5, rng.offset(1.4));
        let at = |gone: f32| stroke.lob(from, 1.0 - gone) + swerve * swell(gone);
        canvas.ribbon(8, |along| {
            let gone = (age - 0.25 * (1.0 - along)).max(0.0);
            (at(gone), 0.3 * stroke.size * along, stroke.light(along))
        });
        canvas.spark(at(age), 0.45 * stroke.size, stroke.hue, stroke.shine(1.0));
    }
    canvas.spark(stroke.source, 0.6 + stroke.time, stroke.hue, stroke.shine(1.0));
}

/// Ribbons that wind upwards round the site.
pub fn helix(canvas: &mut Canvas, stroke: &Stroke) {
    let (site, height) = (stroke.site, 4.0 * stroke.size * stroke.strength);
    for (share, _) in stroke.many(3.0) {
        canvas.ribbon(28, |up| {
            let out = compass(share + up * 1.2 - stroke.seconds * 0.7) * site.radius;
            (
                site.above(0.2 + up * height) + out * (1.0 - up * 0.35),
                0.22,
                stroke.light(1.4 * swell(up)),
            )
        });
    }
}
