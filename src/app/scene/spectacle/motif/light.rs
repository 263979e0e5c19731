//! Motifs of pure light.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{Canvas, Stroke, compass, swell};

pub fn gather(canvas: &mut Canvas, stroke: &Stroke) {
    let heart = stroke.site.heart();
    for (share, mut rng) in stroke.many(8.0) {
        let rise = rng.between(0.1, 0.6);
        canvas.ribbon(14, |along| {
            let left = (1.4 - stroke.time * 1.4 - along * 0.4).clamp(0.0, 1.0);
            let out = compass(share + left * 0.4).with_y(rise) * left * stroke.reach();
            (heart + out, 0.3, stroke.light(swell(along)))
        });
    }
    canvas.spark(heart, (0.6 + stroke.time) * stroke.size, stroke.hue, stroke.shine(stroke.time));
}

pub fn burst(canvas: &mut Canvas, stroke: &Stroke) {
    let (reach, heart) = (stroke.reach(), stroke.site.above(0.8));
    let out = EaseFunction::CubicOut.sample_clamped(stroke.time) * reach;
    let left = (1.0 - stroke.time) * stroke.glow;
    canvas.ring(stroke.site.centre, out, 0.5, stroke.hue.light(left));
    canvas.spark(heart, reach * (0.7 + stroke.time * 0.5), stroke.hue, left * left * 1.4);
    for (_, mut rng) in stroke.many(26.0) {
        let way = rng.direction();
        let flung = way.with_y(way.y.abs()) * out * rng.between(0.7, 1.4);
        canvas.streak(heart + flung * 0.6, heart + flung, 0.18, stroke.hue.light(left * 1.5));
    }
}

pub fn ripples(canvas: &mut Canvas, stroke: &Stroke) {
    for age in stroke.many(3.0).filter_map(|(share, _)| stroke.staggered(share, 0.5)) {
        let out = EaseFunction::QuadraticOut.sample_clamped(age) * stroke.reach();
        canvas.ring(
            stroke.site.above(0.3),
            out,
            0.25 + out * 0.02,
            stroke.light(1.3 * (1.0 - age)),
        );
    }
}

pub fn implosion(canvas: &mut Canvas, stroke: &Stroke) {
    let heart = stroke.site.heart();
    for age in stroke.many(3.0).filter_map(|(share, _)| stroke.staggered(share, 0.5)) {
        canvas.ring(
            stroke.site.above(0.3),
            (1.0 - age * age) * stroke.reach(),
            0.3,
            stroke.light(age),
        );
    }
    for (_, rng) in stroke.many(30.0) {
        let (age, mut rng) = stroke.life(rng, 1.4);
        let way = rng.direction();
        let out = way.with_y(way.y.abs() * 0.6) * stroke.reach() * (1.0 - age * age);
        canvas.streak(heart + out * 1.25, heart + out, 0.14, stroke.light(swell(age)));
    }
}

pub fn pillar(canvas: &mut Canvas, stroke: &Stroke) {
    let (site, height) = (stroke.site, 12.0 * stroke.size * stroke.strength);
    canvas.pool(site.centre, site.radius * 2.0, stroke.light(0.7));
    canvas.curtain(site.edge.iter().map(|&foot| (foot, height * 0.7, stroke.light(0.35))));
    canvas.ribbon(6, |up| {
        (site.above(height * up), site.radius * 1.1, stroke.light(0.6 * (1.0 - up)))
    });
    for (_, rng) in stroke.many(16.0) {
        let (age, mut rng) = stroke.life(rng, 1.3);
        let head = site.anywhere(&mut rng) + Vec3::Y * height * age;
        canvas.streak(head, head + Vec3::Y * 1.6, 0.12, stroke.light(1.6 * swell(age)));
    }
}

pub fn dome(canvas: &mut Canvas, stroke: &Stroke) {
    let site = stroke.site;
    let height = (site.top + site.radius.min(4.0) * 0.35) * stroke.size * stroke.grown();
    let shell = |round: f32, up: f32| {
        let (sin, cos) = (up * FRAC_PI_2).sin_cos();
        site.centre.lerp(site.along(round), cos * 1.15) + Vec3::Y * sin * height
    };
    let wave = |up: f32| 0.35 + 0.5 * swell((up - stroke.seconds * 0.5).rem_euclid(1.0)).powi(4);
    canvas.curtain(
        (0..=32_u8).map(|post| (shell(f32::from(post) / 32.0, 0.0), height, stroke.light(0.25))),
    );
    for up in [0.0, 0.3, 0.6] {
        canvas.ribbon(32, |round| (shell(round, up), 0.13, stroke.light(wave(up) * 1.4)));
    }
    for (round, _) in stroke.many(10.0) {
        canvas.ribbon(8, |up| (shell(round, up), 0.11, stroke.light(wave(up))));
    }
}

pub fn circle(canvas: &mut Canvas, stroke: &Stroke) {
    let (centre, reach, turn) =
        (stroke.site.centre, stroke.reach() * stroke.grown(), stroke.seconds * 0.06);
    let (points, ink) = (stroke.many(7.0).count().max(5) as f32, stroke.light(1.2));
    for share in [1.0, 0.78] {
        canvas.ring(centre, reach * share, 0.13, ink);
    }
    for point in 0..points as u16 {
        let corner =
            |step: u16| centre + compass(f32::from(point + step) / points + turn) * reach * 0.78;
        canvas.line(&[corner(0), corner(2)], 0.1, ink);
    }
    for (share, mut rng) in stroke.many(18.0) {
        let rune = [0.83, 0.95, 0.86]
            .map(|out| centre + compass(share - turn + rng.spread(0.014)) * reach * out);
        canvas.line(&rune, 0.08, ink);
    }
}

pub fn veil(canvas: &mut Canvas, stroke: &Stroke) {
    canvas.line(&stroke.site.edge, 0.14, stroke.light(1.0));
    canvas.curtain(stroke.site.edge.iter().map(|&foot| {
        let flicker =
            stroke.rng.blotches(Vec2::new((foot.x + foot.z * 0.7) * 1.3, stroke.seconds * 2.0));
        (foot, 1.6 * stroke.size * stroke.strength * (0.6 + 0.8 * flicker), stroke.light(0.6))
    }));
}

pub fn motes(canvas: &mut Canvas, stroke: &Stroke) {
    for (_, rng) in stroke.many(16.0) {
        let (age, mut rng) = stroke.life(rng, 0.6);
        let sway = compass(rng.between(0.0, 1.0) + age) * 0.3;
        let mote =
            stroke.site.anywhere(&mut rng) + sway + Vec3::Y * (0.4 + age * 3.0 * stroke.size);
        canvas.spark(mote, rng.between(0.2, 0.4), stroke.hue, stroke.shine(swell(age)));
    }
}

pub fn grid(canvas: &mut Canvas, stroke: &Stroke) {
    let (centre, reach) = (stroke.site.centre, stroke.reach());
    for (across, along) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
        for step in -(reach as i16)..=reach as i16 {
            let out = f32::from(step);
            let half = (reach * reach - out * out).max(0.0).sqrt()
                * (stroke.time * 2.5 - out.abs() / reach).clamp(0.0, 1.0);
            canvas.line(
                &[-half, half].map(|end| centre + across * out + along * end),
                0.09,
                stroke.light(1.0),
            );
        }
    }
    canvas.ring(centre, reach, 0.16, stroke.light(1.0));
}
