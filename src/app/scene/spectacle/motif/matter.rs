//! Motifs that are sculpted, and lit by the lamp like the miniatures.

use bevy::prelude::*;

use super::{Canvas, Pigment, Stroke, compass, swell};
use crate::app::scene::{Sculpture, sculpture::pointing};

pub fn rubble(canvas: &mut Canvas, stroke: &Stroke) {
    for (share, mut rng) in stroke.many(16.0) {
        let Some(age) = stroke.staggered(share, 0.3) else { continue };
        let foot = stroke.site.anywhere(&mut rng);
        let (out, rise) = ((foot - stroke.site.centre).normalize_or_zero(), rng.between(1.0, 3.5));
        let place =
            foot + (out * age * 1.5 + Vec3::Y * 4.0 * age * (1.0 - age) * rise) * stroke.size;
        let tumble = Transform::from_translation(place)
            .with_rotation(Quat::from_scaled_axis(rng.offset(6.0) * age));
        let size = Vec3::splat(rng.between(0.25, 0.65) * stroke.size * (swell(age) * 4.0).min(1.0));
        canvas.solid.within(tumble, |rock| {
            rock.boulder(Vec3::ZERO, size, (stroke.hue.shade(0.55), stroke.hue), rng)
        });
    }
}

pub fn cracks(canvas: &mut Canvas, stroke: &Stroke) {
    for (share, mut rng) in stroke.many(9.0) {
        let end = stroke
            .site
            .centre
            .lerp(stroke.site.along(share), stroke.strength * rng.between(0.75, 1.0));
        let jag = (stroke.site.radius * 0.07).min(0.5);
        let path: Vec<_> = (1..=7_u8)
            .map(|step| {
                stroke.site.centre.lerp(end, f32::from(step) / 7.0) + rng.offset(jag).with_y(0.0)
            })
            .collect();
        let fork = [
            path[3],
            path[4] + rng.offset(jag * 3.0).with_y(0.0),
            path[5] + rng.offset(jag * 5.0).with_y(0.0),
        ];
        for (path, width) in [(&path[..], 0.3), (&fork[..], 0.2)] {
            canvas.line(path, width * stroke.size, Pigment::BLACK.smoke(stroke.strength));
            canvas.line(
                path,
                width * stroke.size * 0.45,
                stroke.light(1.0 + 0.3 * (stroke.seconds * 3.0).sin()),
            );
        }
    }
}

pub fn spikes(canvas: &mut Canvas, stroke: &Stroke) {
    for (share, mut rng) in stroke.many(14.0) {
        let foot = stroke.site.along(share);
        let lean =
            (foot - stroke.site.centre).normalize_or_zero() * 0.45 + rng.offset(0.15) + Vec3::Y;
        let length = rng.between(1.0, 2.4) * stroke.size * stroke.grown();
        canvas.solid.spike(
            foot - Vec3::Y * 0.2,
            foot + lean * length,
            length * 0.16,
            stroke.hue.shade(rng.between(0.7, 1.1)).glossy(0.6),
        );
    }
}

pub fn crystal(canvas: &mut Canvas, stroke: &Stroke) {
    let (site, tallest) =
        (stroke.site, (3.5 + stroke.site.radius * 1.5) * stroke.size * stroke.grown());
    let mut prism = |foot: Vec3, lean: Vec3, girth: f32, height: f32, paint: Pigment| {
        canvas.solid.within(pointing(foot - Vec3::Y * 0.2, lean + Vec3::Y), |prism| {
            prism.lathe(
                6,
                &[(girth * 0.8, 0.0), (girth, height * 0.78), (0.0, height)],
                paint.glossy(1.0),
            );
        });
    };
    prism(site.centre, Vec3::ZERO, site.radius * 0.55, tallest, stroke.hue.shade(1.15));
    for (share, mut rng) in stroke.many(9.0) {
        let paint = stroke.hue.mix(Pigment::hex(0xB8_90F0), rng.between(0.0, 0.7));
        let foot = site.centre + compass(share) * site.radius * 0.62;
        prism(
            foot,
            compass(share) * 0.16,
            site.radius * 0.28,
            tallest * rng.between(0.25, 0.65),
            paint,
        );
    }
}

pub fn ramparts(canvas: &mut Canvas, stroke: &Stroke) {
    for (share, mut rng) in stroke.many(stroke.site.perimeter() * 1.5) {
        let size = Vec3::new(0.95, rng.between(0.6, 1.0) * stroke.size * stroke.grown(), 0.95);
        let top = rng.pick(&[stroke.hue, stroke.hue, Pigment::GRASS]);
        canvas.solid.boulder(
            stroke.site.along(share) - Vec3::Y * 0.15,
            size,
            (stroke.hue.shade(0.5), top),
            rng,
        );
    }
}

/// One unit long, from its hilt at the origin.
fn blade(model: &mut Sculpture, steel: Pigment) {
    model.within(Transform::from_scale(Vec3::new(1.0, 1.0, 0.35)), |flat| {
        flat.lathe(4, &[(0.07, 0.0), (0.08, 0.82), (0.0, 1.0)], steel.glossy(1.0));
    });
    model.rod(Vec3::X * -0.15, Vec3::X * 0.15, 0.025, Pigment::BRASS);
    model.rod(Vec3::Y * -0.2, Vec3::ZERO, 0.025, Pigment::LEATHER);
}

pub fn sword(canvas: &mut Canvas, stroke: &Stroke) {
    let (hilt, length) = (stroke.source + Vec3::Y * 0.8, 6.0 * stroke.size * stroke.grown());
    let way = |time: f32| {
        let swung = EaseFunction::CubicInOut.sample_clamped(time * 1.5 - 0.3);
        Quat::from_rotation_y(1.3 - 2.5 * swung)
            * stroke.heading().with_y(1.6 * (1.0 - swung).powi(3) - 0.15).normalize()
    };
    let now = way(stroke.time);
    canvas.solid.within(pointing(hilt, now).with_scale(Vec3::splat(length)), |it| {
        blade(it, stroke.hue.mix(Pigment::FLAME, 0.7).shade(1.3))
    });
    let wake = (0..=10_u8).map(|step| hilt + way(stroke.time - f32::from(step) * 0.015) * length);
    canvas.fan((hilt, Vec4::ZERO), wake, stroke.light(0.8));
    for (share, rng) in stroke.many(24.0) {
        let (age, mut rng) = stroke.life(rng, 3.0);
        let flame = hilt + now * length * (0.1 + share * 0.9) + rng.offset(0.2) + Vec3::Y * age;
        canvas.puff(flame, 0.75 * (1.0 - age * 0.6), stroke.light(1.0 - age));
    }
}

pub fn blades(canvas: &mut Canvas, stroke: &Stroke) {
    for (share, mut rng) in stroke.many(9.0) {
        let Some(age) = stroke.staggered(rng.between(0.0, 1.0), 0.45) else { continue };
        let (mark, length) = (stroke.site.anywhere(&mut rng) + Vec3::Y * 0.6, 2.2 * stroke.size);
        let back = compass(share).with_y(0.8).normalize();
        let hilt =
            mark + back * (length + 3.0 * (1.0 - EaseFunction::BackIn.sample_clamped(age * 1.3)));
        let size = Vec3::splat(length * (swell(age) * 4.0).min(1.0));
        canvas.solid.within(pointing(hilt, -back).with_scale(size), |it| {
            blade(it, stroke.hue.mix(Pigment::STEEL, 0.5).shade(1.2))
        });
        canvas.streak(hilt + back, hilt - back * length, 0.4, stroke.light(0.6 * swell(age)));
        canvas.spark(mark, 1.0, stroke.hue, swell(age * 4.0 - 3.0));
    }
}

/// They hang in the air, straining towards the site.
pub fn arrows(canvas: &mut Canvas, stroke: &Stroke) {
    for (share, mut rng) in stroke.many(10.0) {
        let foot = stroke.site.along((share + stroke.seconds * 0.03).fract());
        let back = (foot - stroke.site.centre).normalize_or_zero().with_y(0.7).normalize();
        let strain =
            (stroke.seconds * 4.0 + rng.angle()).sin() * 0.2 + (1.0 - stroke.strength) * 5.0;
        let place = pointing(foot + Vec3::Y * 1.6 + back * strain, back);
        canvas.solid.within(place.with_scale(Vec3::splat(stroke.size * stroke.grown())), |arrow| {
            arrow.spike(Vec3::Y * 0.45, Vec3::ZERO, 0.17, stroke.hue.shade(1.3));
            arrow.rod(Vec3::Y * 0.4, Vec3::Y * 1.7, 0.05, Pigment::BONE);
            arrow.limb((Vec3::Y * 1.35, 0.04), (Vec3::Y * 1.8, 0.17), stroke.hue.shade(1.2));
        });
    }
}

pub fn chains(canvas: &mut Canvas, stroke: &Stroke) {
    for (share, _) in stroke.many(5.0) {
        let (stake, shackle) = (stroke.site.along(share), stroke.site.above(1.1));
        let links = (stake.distance(shackle) / (0.3 * stroke.size)).clamp(2.0, 24.0);
        canvas.solid.spike(
            stake + Vec3::Y * 0.4 * stroke.grown(),
            stake - Vec3::Y * 0.3,
            0.14,
            stroke.hue.shade(0.7),
        );
        for link in 0..(links * stroke.strength) as u8 {
            let along = (f32::from(link) + 0.5) / links;
            let mut place = pointing(
                stake.lerp(shackle, along) - Vec3::Y * swell(along) * 0.15,
                shackle - stake,
            );
            place.rotate_local_y(f32::from(link) * 1.57);
            place.rotate_local_x(1.57);
            let oval = place.with_scale(Vec3::new(0.7, 1.0, 1.1) * stroke.size);
            canvas.solid.within(oval, |link| link.hoop(6, 0.17, 0.045, stroke.hue.glossy(0.8)));
        }
    }
}

pub fn tentacles(canvas: &mut Canvas, stroke: &Stroke) {
    for (share, mut rng) in stroke.many(7.0) {
        let (root, phase) =
            (stroke.site.centre.lerp(stroke.site.along(share), 0.8), rng.between(0.0, 1.0));
        let (out, length) = (
            (root - stroke.site.centre).normalize_or_zero(),
            rng.between(2.4, 4.0) * stroke.size * stroke.grown(),
        );
        let joint = |step: u8| {
            let up = f32::from(step) / 7.0;
            let writhe = compass(phase + up * 0.9 - stroke.seconds * 0.6) * up * 0.2;
            (
                root + (Vec3::Y * up + out * swell(up) * 0.25 + writhe) * length,
                0.085 * length * (1.0 - up),
            )
        };
        let path: Vec<_> = (0..=7).map(joint).collect();
        canvas.solid.tube(&path, stroke.hue.shade(rng.between(0.65, 1.0)).glossy(0.8));
    }
}
