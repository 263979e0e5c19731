//! Where a motif is drawn: a unit, a template or a stretch of ground.

use bevy::prelude::*;

use crate::{
    app::{
        base::CosmeticRng,
        scene::{Ground, ground::spot_under},
    },
    geometry::{Shape, Vector, length},
    rules::{Form, Unit},
};

const STEP: f64 = 0.5;
const MOST_STEPS: f64 = 100.0;

pub struct Site {
    /// On the ground.
    pub centre: Vec3,
    /// Evenly spaced. The last point of a loop is its first.
    pub edge: Vec<Vec3>,
    pub radius: f32,
    /// The height of what stands there.
    pub top: f32,
    /// A line has no inside.
    is_line: bool,
}

impl Site {
    pub fn of_unit(ground: &Ground, unit: &Unit) -> Self {
        let mut site = Self::of_shape(ground, &unit.footprint().grown(0.4));
        let (lift, (width, depth)) = (ground.perch(unit.centre()), unit.profile.base);
        site.edge.iter_mut().chain([&mut site.centre]).for_each(|point| point.y += lift);
        Self { top: 1.0 + f32::from(width + depth) / 42.0, ..site }
    }

    pub fn of_shape(ground: &Ground, shape: &Shape) -> Self {
        let mut edge = shape.outline(8);
        edge.extend(edge.first().copied());
        Self::new(ground, shape.centre(), &edge)
    }

    pub fn of_form(ground: &Ground, form: &Form) -> Self {
        match form {
            Form::Disc { .. } | Form::Square { .. } => Self::of_shape(ground, &form.shapes()[0]),
            Form::Line(points) => {
                let points: Vec<_> = points.iter().map(|point| point.vector()).collect();
                Self { is_line: true, ..Self::new(ground, form.centre(), &points) }
            }
            Form::Flame { tip, towards } => {
                let head = form.shapes().pop().map(|head| head.outline(6)).unwrap_or_default();
                let middle = head.iter().sum::<Vector>() / head.len() as f64;
                let mut far: Vec<_> = head
                    .into_iter()
                    .filter(|&it| (it - middle).dot(towards.forward()) > -0.2)
                    .collect();
                far.sort_by(|a, b| {
                    (*a - middle)
                        .angle_to(towards.forward())
                        .total_cmp(&(*b - middle).angle_to(towards.forward()))
                });
                Self::new(ground, middle, &[&[tip.vector()], &far[..], &[tip.vector()]].concat())
            }
        }
    }

    /// The same place as a disc.
    pub fn reaching(&self, ground: &Ground, radius: f32) -> Self {
        let centre = spot_under(self.centre);
        let disc = Self::of_shape(ground, &Shape::disc(centre, f64::from(radius) * 2.0));
        Self { centre: self.centre, top: self.top, ..disc }
    }

    /// Whatever lies beyond the table is drawn along its edge.
    fn new(ground: &Ground, centre: Vector, path: &[Vector]) -> Self {
        let length = length(path);
        let steps = (length / STEP).ceil().clamp(16.0, MOST_STEPS);
        let along = |mut left: f64| {
            let found = path.windows(2).find_map(|leg| {
                left -= leg[0].distance(leg[1]);
                (left <= 0.0).then(|| leg[1].move_towards(leg[0], -left))
            });
            found.or(path.last().copied()).unwrap_or(centre)
        };
        let spots: Vec<_> =
            (0..=steps as u32).map(|step| along(length * f64::from(step) / steps)).collect();
        let radius =
            spots.iter().map(|spot| spot.distance(centre)).sum::<f64>() / spots.len() as f64;
        let half = Vector::new(ground.size.x.into(), ground.size.y.into()) / 2.0;
        let point = |spot: Vector| ground.point(spot.clamp(-half, half)) + Vec3::Y * 0.12;
        Self {
            centre: point(centre),
            edge: spots.into_iter().map(point).collect(),
            radius: (radius as f32).max(0.5),
            top: 2.0,
            is_line: false,
        }
    }

    pub fn above(&self, height: f32) -> Vec3 {
        self.centre + Vec3::Y * height
    }

    /// At the height of a figure's hands.
    pub fn heart(&self) -> Vec3 {
        self.above(self.top * 0.65)
    }

    /// From 0 to 1 along the edge.
    pub fn along(&self, share: f32) -> Vec3 {
        let step = share.clamp(0.0, 1.0) * (self.edge.len() - 1) as f32;
        self.edge[step as usize]
            .lerp(self.edge[(step as usize + 1).min(self.edge.len() - 1)], step.fract())
    }

    pub fn perimeter(&self) -> f32 {
        self.edge.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }

    pub fn anywhere(&self, rng: &mut CosmeticRng) -> Vec3 {
        let (edge, out) = (self.along(rng.between(0.0, 1.0)), rng.between(0.0, 0.9).sqrt());
        if self.is_line { edge } else { self.centre.lerp(edge, out) }
    }
}
