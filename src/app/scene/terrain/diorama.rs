//! What every kind of terrain is modelled with.

use bevy::prelude::*;

use super::Loose;
use crate::{
    app::{
        base::CosmeticRng,
        scene::{
            Ground, Pigment, Sculpture,
            glow::Glow,
            ground::{spot_under, turned_to},
            lamp::SHADOW_FALL,
        },
    },
    content::{Terrain, TerrainKind},
    geometry::{Shape, Vector},
};

/// One piece of terrain while it is being modelled.
pub struct Diorama<'a> {
    pub ground: &'a Ground,
    pub piece: &'a Terrain,
    pub shape: Shape,
    pub rng: CosmeticRng,
    /// What is covered in flock, in the scene's own coordinates so that it matches the mat.
    pub flocked: Sculpture,
    /// What is painted and fixed in place, also in the scene's coordinates.
    pub fixed: Sculpture,
    pub shadows: Glow,
    pub loose: Vec<(Transform, Sculpture, Loose)>,
}

impl<'a> Diorama<'a> {
    pub fn of(piece: &'a Terrain, ground: &'a Ground) -> Self {
        let seed = piece.name.bytes().fold(CosmeticRng::new(0), |rng, byte| rng.fork(byte.into()));
        let mut diorama = Self {
            ground,
            piece,
            shape: piece.shape(),
            rng: seed,
            flocked: default(),
            fixed: default(),
            shadows: default(),
            loose: default(),
        };
        match piece.kind {
            TerrainKind::Hill => diorama.hill(),
            TerrainKind::Wood => diorama.wood(),
            TerrainKind::Crag => diorama.crag(),
            TerrainKind::Field => diorama.field(),
            TerrainKind::Marsh => diorama.marsh(),
            TerrainKind::Building => diorama.building(),
            TerrainKind::Ruin => diorama.ruin(),
            TerrainKind::Tower => diorama.tower(),
            TerrainKind::Graveyard => diorama.graveyard(),
            TerrainKind::River => diorama.river(),
            TerrainKind::Bridge => diorama.bridge(),
            TerrainKind::Wall => diorama.wall(),
            TerrainKind::Fence => diorama.fence(),
            TerrainKind::Vent => diorama.vent(),
            TerrainKind::Waystone => diorama.waystone(),
            TerrainKind::Idol => diorama.idol(),
            TerrainKind::Totem => diorama.totem(),
            TerrainKind::Obelisk => diorama.obelisk(),
            TerrainKind::Orrery => diorama.orrery(),
            TerrainKind::Portal => diorama.portal(),
        }
        diorama
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.piece.size.0 as f32, self.piece.size.1 as f32)
    }

    pub fn height(&self) -> f32 {
        self.piece.height() as f32
    }

    /// A frame on the ground that faces as the piece does, at an offset from its centre.
    pub fn place(&self, offset: Vec2) -> Transform {
        let spot = self.shape.spot(Vector::new(offset.x.into(), offset.y.into()));
        Transform::from_translation(self.ground.point(spot))
            .with_rotation(turned_to(self.piece.facing))
    }

    /// Covers the ground with rings that lie at these distances inside the edge, and then up to
    /// the centre. The painter is given a point and the number of its ring.
    pub fn cover(&mut self, insets: &[f64], lift: f32, paint: impl Fn(Vec3, usize) -> Pigment) {
        const SPOKES: usize = 56;
        let (shape, ground) = (self.shape, self.ground);
        let corners = shape.outline(10);
        let edge: Vec<_> = if corners.len() > 4 {
            corners
        } else {
            let along = |spoke: usize| {
                let (side, step) = (spoke / (SPOKES / 4), spoke % (SPOKES / 4));
                corners[side].lerp(corners[(side + 1) % 4], step as f64 / (SPOKES / 4) as f64)
            };
            (0..SPOKES).map(along).collect()
        };
        self.flocked.surface((edge.len(), insets.len()), |spoke, ring| {
            let offset = shape.offset_of(edge[(edge.len() - spoke) % edge.len()]);
            let shrink = |inset: &f64| (1.0 - 2.0 * inset / shape.size()).max(Vector::splat(0.02));
            let point =
                ground.point(shape.spot(offset * insets.get(ring).map_or(Vector::ZERO, shrink)));
            (point + Vec3::Y * if ring == 0 { 0.005 } else { lift }, paint(point, ring))
        });
    }

    /// Points about `spacing` apart that lie at least `margin` inside the edge.
    pub fn scatter(&self, spacing: f32, margin: f64) -> Vec<(Vec3, CosmeticRng)> {
        let cells = (self.size() / spacing).round().max(Vec2::ONE);
        let (columns, count) = (cells.x as usize, cells.element_product() as usize);
        let points = self.rng.fork(count).forks(count).enumerate().map(|(index, mut rng)| {
            let cell = Vec2::new((index % columns) as f32, (index / columns) as f32);
            let offset = ((cell + 0.5 + rng.offset(0.32).xy()) / cells - 0.5) * self.size();
            (self.place(offset).translation, rng)
        });
        points.filter(|(point, _)| self.shape.gap_to(spot_under(*point)) < -margin).collect()
    }

    /// The painted shadow of something that stands on `foot`.
    pub fn shadow(&mut self, foot: Vec3, radius: f32, height: f32) {
        let centre = self.ground.point(spot_under(foot + SHADOW_FALL * height * 0.45));
        self.shadows.shadow(centre + Vec3::Y * 0.06, radius * 1.7);
    }
}
