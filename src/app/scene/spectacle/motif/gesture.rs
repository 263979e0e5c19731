//! Where the copies of a prop are, at one instant of a gesture.

use bevy::prelude::*;

use super::{Stroke, compass, swell};
use crate::app::stage::spectacle::prop::Gesture;

/// The share of its cue at which a stamp or a swing lands, and jaws meet.
const BLOW: f32 = 0.5;

pub fn places(stroke: &Stroke, gesture: Gesture, eye: Transform) -> Vec<Transform> {
    let site = stroke.site;
    // A thing is best known by its outline, so it turns nearly side on to the eye.
    let across = (*eye.right() + eye.back().with_y(0.0) * 0.5).normalize();
    let (whole, grown) =
        (stroke.reach() * (stroke.strength * 2.0).min(1.0), stroke.reach() * stroke.grown());
    let (to_come, bob) =
        (1.0 - (stroke.time / BLOW).min(1.0).powi(4), (stroke.seconds * 2.0).sin());
    let one = |spot, facing| vec![place(spot, facing, whole)];
    match gesture {
        Gesture::Stand => vec![place(site.centre, across, grown)],
        Gesture::Face => vec![place(site.centre, eye.back().with_y(0.0), grown)],
        Gesture::Hover => one(site.above(site.top + 0.8 + bob * 0.3), across),
        Gesture::Loom => {
            let aside = eye.right() * stroke.place_in_row() * 2.2;
            let spot = site.above(site.top + 0.4 + bob * 0.1) + eye.up() * grown + aside;
            vec![place(spot, *eye.back(), grown).looking_to(eye.back(), eye.up())]
        }
        Gesture::Stamp => one(site.above(to_come * 5.0), across),
        Gesture::Lift => one(site.above(5.0 * (1.0 - swell(stroke.time)).powi(2)), across),
        Gesture::Swing => {
            let mut head = place(site.centre, across, whole);
            let grip = site.centre - across * whole * 2.0;
            head.rotate_around(grip, Quat::from_axis_angle(*head.right(), to_come * 0.9));
            vec![head]
        }
        Gesture::Bite => [across, -across]
            .map(|side| {
                let mut jaw = place(site.centre - side * whole * 0.35, side, grown);
                jaw.rotate_local_x(0.15 + to_come * 0.9);
                jaw
            })
            .into(),
        Gesture::Sprout => sprout(stroke),
        Gesture::Ring => ring(stroke),
        Gesture::Trail => trail(stroke),
        Gesture::Hurl => hurl(stroke),
        Gesture::Charge => charge(stroke),
        Gesture::Beset => beset(stroke),
        Gesture::Orbit => circle(stroke, site.top + 0.3, 1.8),
        Gesture::Prowl => circle(stroke, 0.0, 0.0),
        Gesture::Fall => drift(stroke, |age| 6.0 * (1.0 - age * age), 0.9),
        Gesture::Ascend => drift(stroke, |age| 0.8 + age * 4.0, 0.45),
    }
}

fn place(spot: Vec3, facing: Vec3, size: f32) -> Transform {
    let size = Vec3::splat(size.max(0.01));
    Transform::from_translation(spot).looking_to(facing, Vec3::Y).with_scale(size)
}

/// The size of what appears and vanishes within one life.
fn passing(stroke: &Stroke, age: f32) -> f32 {
    stroke.size * (swell(age) * 4.0).min(1.0)
}

fn sprout(stroke: &Stroke) -> Vec<Transform> {
    // Steps of the golden ratio keep them apart.
    let copies = stroke.many(8.0).zip(0_u16..).map(|((share, mut rng), nth)| {
        let edge = stroke.site.along((f32::from(nth) * 0.618).fract());
        let foot = stroke.site.centre.lerp(edge, (share * 0.9 + 0.05).sqrt());
        let size = stroke.size * rng.between(0.8, 1.15);
        let sunk = (1.0 - stroke.strength).powf(rng.between(0.6, 1.6)) * size * 1.8;
        let facing = compass(rng.between(0.0, 1.0)) * 0.8 - stroke.heading();
        let mut copy = place(foot - Vec3::Y * (sunk + 0.1), facing, size * stroke.strength.sqrt());
        copy.rotate_local_x((stroke.seconds * 2.5 + rng.angle()).sin() * 0.1);
        copy
    });
    copies.collect()
}

fn ring(stroke: &Stroke) -> Vec<Transform> {
    let site = stroke.site;
    // A tier's `amount` would open gaps in a wall, so only the size sets how many there are.
    let count = (site.perimeter() / stroke.size).round().clamp(3.0, 60.0);
    let copies = (0..count as u8).map(|nth| {
        let [from, to] = [nth, nth + 1].map(|post| site.along(f32::from(post) / count));
        let (foot, square) = (from.midpoint(to), (to - from).cross(Vec3::Y));
        let out = square * square.dot(foot - site.centre).signum();
        let mut copy = place(foot - Vec3::Y * 0.1, out, stroke.size);
        copy.scale.y *= stroke.grown();
        copy
    });
    copies.collect()
}

fn trail(stroke: &Stroke) -> Vec<Transform> {
    let (start, heading) = (stroke.source.with_y(stroke.site.centre.y), stroke.heading());
    let end = stroke.site.centre + heading * stroke.site.radius;
    let copies = stroke.many(start.distance(end).max(4.0)).filter_map(|(share, mut rng)| {
        let grown = EaseFunction::BackOut.sample_clamped((stroke.time * 2.0 - share) * 5.0);
        let foot = start.lerp(end, 0.08 + share * 0.92) + rng.offset(0.45).with_y(-0.1);
        let size = stroke.size * grown * stroke.strength * (0.6 + share * 0.7);
        (size > 0.01).then(|| place(foot, heading + rng.offset(0.5).with_y(0.0), size))
    });
    copies.collect()
}

fn hurl(stroke: &Stroke) -> Vec<Transform> {
    let copies = stroke.many(1.0).filter_map(|(share, mut rng)| {
        let age = stroke.staggered(share, 0.35)?;
        let (to, swerve) = (stroke.site.anywhere(&mut rng) + Vec3::Y * 1.2, rng.offset(2.0));
        let at = |share: f32| stroke.lob(to, share) + swerve * swell(share);
        Some(place(at(age), at(age) - at(age - 0.05), passing(stroke, age)))
    });
    copies.collect()
}

fn charge(stroke: &Stroke) -> Vec<Transform> {
    let (site, heading) = (stroke.site, stroke.heading());
    let run_up = stroke.source.distance(site.centre).max(5.0);
    let copies = stroke.many(3.0).filter_map(|(share, mut rng)| {
        let age = stroke.staggered(rng.between(0.0, 1.0), 0.25)?;
        let abreast = ((share + 0.5).fract() - 0.5) * site.radius.max(2.0) * 2.4;
        let leap = (age * 14.0 + rng.angle()).sin().abs() * 0.5;
        let foot = site.above(leap)
            + heading * (-run_up).lerp(site.radius, age)
            + heading.cross(Vec3::Y) * abreast;
        Some(place(foot, heading, passing(stroke, age)))
    });
    copies.collect()
}

fn beset(stroke: &Stroke) -> Vec<Transform> {
    let copies = stroke.many(6.0).map(|(share, mut rng)| {
        let post = stroke.site.along(share);
        let out = (post - stroke.site.centre).with_y(0.0).normalize_or(Vec3::Z);
        let lunge = (stroke.seconds * 7.0 + rng.angle()).sin() * 0.25;
        let gap = 0.3 + 3.0 * (1.0 - stroke.time).powi(3) + lunge;
        place(post + out * gap, -out, stroke.size * stroke.grown())
    });
    copies.collect()
}

fn circle(stroke: &Stroke, lowest: f32, depth: f32) -> Vec<Transform> {
    let copies = stroke.many(5.0).map(|(share, mut rng)| {
        let turns = share + stroke.seconds * 0.22;
        let out = stroke.site.radius * (1.0 - rng.between(0.0, 0.2) * depth);
        let hop = (stroke.seconds * 5.0 + rng.angle()).sin().abs() * 0.2;
        let spot = stroke.site.above(lowest + rng.between(0.0, 1.0) * depth + hop);
        place(spot + compass(turns) * out, compass(turns + 0.25), stroke.size * stroke.grown())
    });
    copies.collect()
}

fn drift(stroke: &Stroke, height: fn(f32) -> f32, per_second: f32) -> Vec<Transform> {
    let copies = stroke.many(6.0).map(|(_, rng)| {
        let (age, mut rng) = stroke.life(rng, per_second);
        let spot = stroke.site.anywhere(&mut rng) + Vec3::Y * height(age);
        let facing = compass(rng.between(0.0, 1.0) + age * 0.3) * 0.7 - stroke.heading();
        place(spot, facing, passing(stroke, age) * stroke.strength)
    });
    copies.collect()
}
