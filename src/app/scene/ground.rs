//! The ground's heights: where a spot on the table is in the scene, and how a tray rests there.

use bevy::prelude::*;

use crate::{
    app::stage::Stage,
    content::{Going, Terrain, TerrainKind},
    geometry::{Facing, Shape, Vector},
    rules::HILL_SLOPE,
};

/// How far the middle of a bridge stands above its ends.
const CAMBER: f32 = 0.55;

/// The table's size and what stands on it.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Ground {
    pub(super) size: Vec2,
    pub(super) terrain: Vec<Terrain>,
    /// With their heights.
    hills: Vec<(Shape, f32)>,
    bridges: Vec<Shape>,
}

impl Ground {
    pub(super) fn of(stage: &Stage) -> Self {
        let terrain = stage.shown.features.values().map(|feature| feature.terrain.clone());
        Self::new(stage.scenario.terms.table.into(), terrain.collect())
    }

    pub(super) fn new(size: Vector, terrain: Vec<Terrain>) -> Self {
        let all = |kind| terrain.iter().filter(move |piece| piece.kind == kind);
        let hills =
            all(TerrainKind::Hill).map(|hill| (hill.shape(), hill.height() as f32)).collect();
        let bridges = all(TerrainKind::Bridge).map(Terrain::shape).collect();
        Self { size: Vec2::new(size.x as f32, size.y as f32), terrain, hills, bridges }
    }

    pub fn height(&self, spot: Vector) -> f32 {
        // Every mark on the table asks this of each of its points, and most lie on the flat.
        let is_near = |hill: &Shape| {
            hill.centre().distance_squared(spot) * 4.0 < hill.size().length_squared()
        };
        let hills = self.hills.iter().filter(|(hill, _)| is_near(hill)).map(|(hill, height)| {
            height
                * EaseFunction::SmoothStep
                    .sample_clamped((-hill.gap_to(spot) / hill_slope(hill)) as f32)
        });
        let bridges =
            self.bridges.iter().filter(|bridge| bridge.gap_to(spot) <= 0.0).map(|bridge| {
                let along = (2.0 * bridge.offset_of(spot).y / bridge.size().y) as f32;
                CAMBER * (1.0 - along * along)
            });
        hills.chain(bridges).fold(0.0, f32::max)
    }

    /// How far above the ground a model stands at a spot, which it can share with a building or
    /// a crag only by being on top.
    pub(super) fn perch(&self, spot: Vector) -> f32 {
        let solid = self.terrain.iter().filter(|piece| piece.going() == Going::Impassable);
        solid.filter(|piece| piece.shape().gap_to(spot) < 0.0).map(deck).fold(0.0, f32::max)
    }

    /// Where a model at a spot has its feet.
    pub(super) fn footing(&self, spot: Vector) -> Vec3 {
        self.point(spot) + Vec3::Y * self.perch(spot)
    }

    /// Where a spot is in the scene, on top of any hill.
    pub fn point(&self, spot: Vector) -> Vec3 {
        level(spot).with_y(self.height(spot))
    }

    /// Where a ray first meets the ground, which carries on level beyond the table's edge.
    pub(super) fn hit(&self, ray: Ray3d) -> Option<Vector> {
        const LAYERS: u8 = 40;
        let highest = self.hills.iter().map(|hill| hill.1).fold(CAMBER, f32::max);
        (0..=LAYERS).rev().find_map(|layer| {
            let height = highest * f32::from(layer) / f32::from(LAYERS);
            let distance = ray.intersect_plane(Vec3::Y * height, InfinitePlane3d::new(Vec3::Y))?;
            let spot = spot_under(ray.get_point(distance));
            (self.height(spot) >= height).then_some(spot)
        })
    }

    /// The frame of a rigid tray with this footprint: tilted with the slope, and resting on
    /// whatever is highest beneath it. Its origin is the footprint's centre.
    pub(super) fn rest(&self, footprint: &Shape) -> Transform {
        let half = footprint.size() / 2.0;
        let point = |x: f64, y: f64| self.point(footprint.spot(half * Vector::new(x, y)));
        let ahead = point(0.0, 1.0) - point(0.0, -1.0);
        let up = (point(1.0, 0.0) - point(-1.0, 0.0)).cross(ahead).normalize_or(Vec3::Y);
        let centre = level(footprint.centre());
        let steps = [-1.0, -0.5, 0.0, 0.5, 1.0];
        let samples = steps.into_iter().flat_map(|x| steps.map(|y| point(x, y)));
        let lift = samples.map(|sample| (sample - centre).dot(up) / up.y).fold(0.0, f32::max);
        Transform::from_translation(centre.with_y(lift)).looking_to(ahead, up)
    }
}

/// The height of what a model on a piece stands on: a house's loft, or a tower's roof.
pub(super) fn deck(piece: &Terrain) -> f32 {
    let share = match piece.kind {
        TerrainKind::Building => 0.58,
        TerrainKind::Tower => 0.93,
        TerrainKind::Hill => 0.0,
        _ => 1.0,
    };
    piece.height() as f32 * share
}

pub(super) fn hill_slope(hill: &Shape) -> f64 {
    HILL_SLOPE.min(hill.size().min_element() * 0.45)
}

/// A spot or a direction on the table, at the level of the mat.
pub fn level(spot: Vector) -> Vec3 {
    Vec3::new(spot.x as f32, 0.0, -spot.y as f32)
}

pub(super) fn spot_under(point: Vec3) -> Vector {
    Vector::new(point.x.into(), (-point.z).into())
}

/// Turns a model that faces forward to a compass bearing.
pub(super) fn turned_to(facing: Facing) -> Quat {
    Quat::from_rotation_y(-facing.in_degrees().to_radians() as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Point, Pose};

    fn hilly() -> Ground {
        let hill = Terrain {
            name: "Hill".into(),
            kind: TerrainKind::Hill,
            at: Point::new(10.0, 5.0),
            facing: Facing::degrees(30.0),
            size: (14.0, 9.0),
            ..default()
        };
        Ground::new(Vector::new(72.0, 48.0), vec![hill])
    }

    #[test]
    fn a_ray_at_a_spot_on_a_hill_finds_that_spot() {
        let (ground, eye) = (hilly(), Vec3::new(0.0, 50.0, 55.0));
        for spot in (0..20).map(|step| Vector::new(f64::from(step), 4.0)) {
            let ray = Ray3d::new(eye, Dir3::new(ground.point(spot) - eye).unwrap());
            assert!(ground.hit(ray).unwrap().distance(spot) < 0.06, "missed {spot}");
        }
    }

    #[test]
    fn a_tray_crossing_a_hill_never_sinks_into_it() {
        let ground = hilly();
        for step in 0..40 {
            let front = Pose::new((f64::from(step) / 2.0, 3.0), Facing::degrees(70.0));
            let tray = Shape::behind(front, 5.0, 4.0);
            let rest = ground.rest(&tray);
            for spot in tray.corners().into_iter().chain([tray.centre()]) {
                assert!((ground.point(spot) - rest.translation).dot(*rest.up()) < 0.01);
            }
        }
    }
}
