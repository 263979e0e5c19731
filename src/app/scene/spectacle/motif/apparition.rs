//! Motifs with a body.

use bevy::prelude::*;

use super::{Canvas, Pigment, Stroke, compass, swell};
use crate::{
    app::scene::{Sculpture, at, kit::effigy},
    content::{Figure, Steed},
};

/// It fills its site and faces away from its wizard. A beast flies, and beats its wings.
pub fn apparition(canvas: &mut Canvas, stroke: &Stroke, figure: Figure) {
    let flies = figure.steed != Steed::OnFoot;
    let (size, beat) = (stroke.reach() * 1.7 * stroke.grown(), (stroke.seconds * 3.5).sin());
    let feet = stroke.site.above(if flies { 1.6 - beat * 0.2 } else { 0.3 + beat * 0.1 });
    let place = Transform::from_translation(feet)
        .looking_to(stroke.heading(), Vec3::Y)
        .with_scale(Vec3::splat(size));
    let flap = if flies { beat * 0.6 } else { 0.0 };
    let posed = |point: Vec3| place * (point + Vec3::Y * (point.x.abs() - 0.2).max(0.0) * flap);
    draw_in_light(canvas, stroke, &effigy(figure), posed, 1.0, 0.0);
}

pub fn phantoms(canvas: &mut Canvas, stroke: &Stroke) {
    let model = effigy(stroke.caster);
    for (share, mut rng) in stroke.many(4.0) {
        let Some(age) = stroke.staggered(share, 0.3) else { continue };
        let (home, post) = (
            stroke.source - Vec3::Y * 1.3,
            stroke.site.along((share + rng.spread(0.05)).rem_euclid(1.0)),
        );
        let feet = home.lerp(post, EaseFunction::CubicOut.sample_clamped(age * 1.6));
        let facing = (stroke.site.centre - feet).with_y(0.0).normalize_or(Vec3::Z);
        let place = Transform::from_translation(feet)
            .looking_to(facing, Vec3::Y)
            .with_scale(Vec3::splat(1.5 * stroke.size));
        draw_in_light(
            canvas,
            stroke,
            &model,
            |point| place * point,
            (swell(age) * 3.0).min(1.0),
            0.0,
        );
    }
}

/// Draws a model in light, brightest where it turns away from the eye. Paint that is less pale
/// than `dark_below` is drawn in shade.
pub fn draw_in_light(
    canvas: &mut Canvas,
    stroke: &Stroke,
    model: &Sculpture,
    posed: impl Fn(Vec3) -> Vec3,
    presence: f32,
    dark_below: f32,
) {
    let towards_eye = canvas.eye().back();
    for (corners, paleness) in model.facets() {
        let [a, b, c] = corners.map(&posed);
        let facing = (b - a).cross(c - a).normalize_or_zero().dot(*towards_eye);
        if facing > 0.0 && paleness < dark_below {
            canvas.facet([a, b, c], Pigment::BLACK.smoke(stroke.shine(presence * 0.8)));
        } else if facing > 0.0 {
            let shimmer = swell((a.y * 0.3 + a.x * 0.2 - stroke.seconds * 0.5).rem_euclid(1.0));
            let hue = stroke.hue.mix(Pigment::BONE, shimmer.powi(6) * 0.5 + paleness * 0.25);
            let tint = hue.light(stroke.shine(presence * (1.05 - 0.7 * facing)));
            canvas.facet([a, b, c], tint.with_w(tint.w.max(stroke.shine(presence * 0.55))));
        }
    }
}

/// Boulders that hold together in the shape of a giant.
pub fn golem(canvas: &mut Canvas, stroke: &Stroke) {
    let (size, sway) = (stroke.reach() * stroke.grown(), (stroke.seconds * 1.6).sin());
    let place =
        Transform::from_translation(stroke.site.centre).looking_to(stroke.heading(), Vec3::Y);
    let (stone, rng) = ((stroke.hue.shade(0.5), stroke.hue.mix(Pigment::STONE, 0.5)), stroke.rng);
    canvas.solid.within(place.with_scale(Vec3::splat(size)), |giant| {
        giant.boulder(at(0.0, 0.55, -0.05), Vec3::new(0.8, 0.6, 0.65), stone, rng.fork(0));
        giant.boulder(at(0.0, 0.95, 0.0), Vec3::new(1.25, 0.85, 0.9), stone, rng.fork(1));
        giant.boulder(at(0.0, 1.6, 0.25), Vec3::splat(0.5), stone, rng.fork(2));
        for side in [-1.0, 1.0] {
            giant.boulder(
                at(side * 0.32, -0.05, 0.0),
                Vec3::new(0.55, 0.8, 0.6),
                stone,
                rng.fork(3),
            );
            giant.boulder(
                at(side * 0.68, 1.3, 0.0),
                Vec3::new(0.62, 0.55, 0.62),
                (stone.0, Pigment::GRASS),
                rng.fork(4),
            );
            giant.boulder(
                at(side * 0.88, 0.9, 0.1 + side * sway * 0.06),
                Vec3::new(0.4, 0.55, 0.42),
                stone,
                rng.fork(5),
            );
            giant.boulder(
                at(side * 0.9, 0.4 + side * sway * 0.1, 0.3),
                Vec3::splat(0.6),
                stone,
                rng.fork(6),
            );
            giant.ball(at(side * 0.1, 1.86, 0.46), 0.055, Pigment::FLAME.shade(1.4));
        }
        for (share, mut rng) in stroke.many(6.0) {
            let orbit =
                (compass(share + stroke.seconds * 0.12) * 1.1).with_y(rng.between(0.2, 1.2));
            giant.boulder(orbit, Vec3::splat(0.18), stone, rng);
        }
    });
}
