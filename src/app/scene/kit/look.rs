//! What the parts of one figure share: its paint, its pose and its proportions.

use bevy::prelude::*;

use super::{CosmeticRng, Miniature, Pigment, Role, STANCES, at};
use crate::content::{Build, Figure};

/// The height of a man's hips.
pub const HIP: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Look {
    pub figure: Figure,
    pub role: Role,
    pub main: Pigment,
    pub trim: Pigment,
    pub skin: Pigment,
    /// From -1 to 1: how this stance differs from the plain one.
    pub sway: f32,
    pub rng: CosmeticRng,
    pub physique: Physique,
    /// Half the width of the beast between a rider's knees.
    pub straddle: Option<f32>,
}

/// Proportions, against a man's.
#[derive(Clone, Copy)]
pub struct Physique {
    pub legs: f32,
    pub torso: f32,
    pub girth: f32,
    /// The thickness of arms and legs.
    pub brawn: f32,
    /// How far the trunk leans forward, in radians.
    pub stoop: f32,
    pub head: f32,
}

impl Physique {
    fn of(build: Build) -> Self {
        let (legs, torso, girth, brawn, stoop, head) = match build {
            Build::Man | Build::Riderless => (1.0, 1.0, 1.0, 1.0, 0.0, 1.0),
            Build::Elf => (1.3, 1.02, 0.86, 0.82, 0.0, 0.9),
            Build::Orc => (0.75, 1.0, 1.2, 1.3, 0.35, 1.08),
            Build::Goblin => (0.6, 0.68, 0.82, 0.7, 0.25, 1.05),
            Build::Brute => (0.85, 1.2, 1.2, 1.3, 0.45, 1.0),
            Build::Giant => (1.2, 1.1, 0.9, 1.0, 0.08, 0.78),
            Build::Tree => (1.25, 1.25, 0.75, 1.0, 0.1, 0.85),
            Build::Skeleton => (1.12, 0.98, 0.85, 0.48, 0.05, 0.98),
            Build::Ghoul => (0.95, 1.0, 0.88, 0.72, 0.55, 1.0),
            Build::Wraith => (1.4, 1.0, 0.9, 0.75, 0.3, 1.0),
            Build::Daemon => (1.25, 1.0, 0.92, 0.88, 0.18, 0.9),
            Build::Bloated => (0.62, 1.1, 1.12, 0.95, 0.08, 0.95),
            Build::Horror => (0.7, 0.85, 1.15, 0.8, 0.0, 1.0),
            Build::Flame => (1.0, 0.95, 0.85, 0.8, 0.1, 0.95),
        };
        Self { legs, torso, girth, brawn, stoop, head }
    }
}

impl Look {
    pub fn of(miniature: &Miniature) -> Self {
        let Miniature { figure, livery, role, stance, .. } = *miniature;
        let plain = Self {
            figure,
            role,
            main: Pigment::bytes(figure.cloth.unwrap_or(livery.main)),
            trim: Pigment::bytes(livery.trim),
            skin: Pigment::bytes(figure.skin.unwrap_or(livery.skin)),
            sway: 0.0,
            rng: CosmeticRng::new(0),
            physique: Physique::of(figure.build),
            straddle: None,
        };
        plain.fellow(stance.into())
    }

    /// The same figure in another stance.
    pub fn fellow(self, nth: usize) -> Self {
        let sway = [0.0, 1.0, -1.0][nth % usize::from(STANCES)];
        Self { sway, rng: self.rng.fork(nth), ..self }
    }

    pub fn is_mounted(&self) -> bool {
        self.straddle.is_some()
    }

    pub fn is_character(&self) -> bool {
        self.role >= Role::Hero
    }

    /// What its people forge their arms and armour from.
    pub fn metal(&self) -> Pigment {
        match self.figure.build {
            Build::Orc | Build::Goblin | Build::Brute => Pigment::IRON,
            Build::Skeleton | Build::Bloated => Pigment::BRONZE,
            Build::Daemon => Pigment::BRASS,
            _ => Pigment::STEEL,
        }
    }

    pub fn hip(&self) -> f32 {
        HIP * self.physique.legs
    }

    /// The frame in which a man's upper body becomes this one's.
    pub fn trunk(&self) -> Transform {
        let Physique { torso, girth, stoop, .. } = self.physique;
        let (rotation, scale) = (Quat::from_rotation_x(-stoop), Vec3::new(girth, torso, girth));
        let translation = Vec3::Y * self.hip() - rotation * (scale * Vec3::Y * HIP);
        Transform { translation, rotation, scale }
    }

    /// Where a point by a man's upper body is by this one's.
    pub fn at(&self, right: f32, up: f32, ahead: f32) -> Vec3 {
        self.trunk() * at(right, up, ahead)
    }
}
