//! Soft light and soft shade, drawn as quads that fade towards their edges.
//!
//! Effects keep no particles. They draw on the [`Canvas`] afresh each frame, from a time and a
//! seed, and all of it becomes one mesh.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    light::NotShadowCaster,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::{ArtState, Paints, Pigment, SceneSystems, camera::TableCamera};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>().add_systems(OnEnter(ArtState::Ready), spawn).add_systems(
        Update,
        (
            face_the_camera.in_set(SceneSystems::Pose),
            // Also without a stage, so that the last frame's light is wiped.
            develop.after(SceneSystems::Draw),
        ),
    );
}

/// A colour whose red, green and blue are added, after its alpha has hidden what lies behind.
pub type Tint = Vec4;

impl Pigment {
    /// Hides a little of the grass as well, or every colour would come out green.
    pub fn light(self, strength: f32) -> Tint {
        let strength = strength.max(0.0);
        (self.linear() * strength * 1.2).extend((strength * 0.65).min(0.9))
    }

    pub fn smoke(self, opacity: f32) -> Tint {
        self.linear().extend(1.0) * opacity.clamp(0.0, 1.0)
    }
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Canvas(Glow);

#[derive(Default)]
pub struct Glow {
    eye: Transform,
    positions: Vec<Vec3>,
    /// The light fades to nothing where these are one unit from zero.
    falloffs: Vec<Vec2>,
    tints: Vec<Tint>,
    indices: Vec<u32>,
}

impl Glow {
    /// Joins pairs of points into a band.
    fn band(&mut self, rungs: impl IntoIterator<Item = ([Vec3; 2], [Vec2; 2], Tint)>) {
        for (rung, (ends, falloffs, tint)) in rungs.into_iter().enumerate() {
            let next = self.positions.len() as u32;
            if rung > 0 {
                self.indices.extend([next - 2, next - 1, next, next, next - 1, next + 1]);
            }
            self.positions.extend(ends);
            self.falloffs.extend(falloffs);
            self.tints.extend([tint; 2]);
        }
    }

    /// An ellipse with these two half-axes.
    pub fn blot(&mut self, centre: Vec3, across: Vec3, along: Vec3, tint: Tint) {
        self.band([-1.0, 1.0].map(|y| {
            let ends = [-1.0, 1.0].map(|x| centre + across * x + along * y);
            (ends, [Vec2::new(-1.0, y), Vec2::new(1.0, y)], tint)
        }));
    }

    /// A ball of light or smoke.
    pub fn puff(&mut self, centre: Vec3, radius: f32, tint: Tint) {
        self.blot(centre, self.eye.right() * radius, self.eye.up() * radius, tint);
    }

    /// A coloured light with a white heart.
    pub fn spark(&mut self, centre: Vec3, radius: f32, colour: Pigment, strength: f32) {
        self.puff(centre, radius, colour.light(strength));
        self.puff(centre, radius * 0.4, Vec3::splat(strength.max(0.0) * 0.9).extend(0.0));
    }

    /// A patch that lies level.
    pub fn pool(&mut self, centre: Vec3, radius: f32, tint: Tint) {
        self.blot(centre, Vec3::X * radius, Vec3::Z * radius, tint);
    }

    pub fn shadow(&mut self, centre: Vec3, radius: f32) {
        self.pool(centre, radius, Pigment::BLACK.smoke(0.6));
    }

    /// A band that faces the eye. `at` gives its middle, half-width and tint from 0 to 1 along it.
    pub fn ribbon(&mut self, steps: u16, at: impl Fn(f32) -> (Vec3, f32, Tint)) {
        let (eye, step) = (self.eye.translation, 1.0 / f32::from(steps));
        let points: Vec<_> = (0..=steps).map(|index| at(f32::from(index) * step)).collect();
        self.band(points.iter().enumerate().map(|(index, &(middle, width, tint))| {
            let along =
                points[(index + 1).min(points.len() - 1)].0 - points[index.saturating_sub(1)].0;
            let out = along.cross(eye - middle).normalize_or_zero() * width;
            ([middle - out, middle + out], [Vec2::NEG_X, Vec2::X], tint)
        }));
    }

    pub fn streak(&mut self, tail: Vec3, head: Vec3, width: f32, tint: Tint) {
        self.ribbon(1, |along| (tail.lerp(head, along), width, tint * along.max(0.25)));
    }

    /// A level ring.
    pub fn ring(&mut self, centre: Vec3, radius: f32, width: f32, tint: Tint) {
        const STEPS: u8 = 40;
        self.band((0..=STEPS).map(|step| {
            let out = Quat::from_rotation_y(f32::from(step) / f32::from(STEPS) * TAU) * Vec3::X;
            (
                [-width, width].map(|edge| centre + out * (radius + edge).max(0.0)),
                [Vec2::NEG_X, Vec2::X],
                tint,
            )
        }));
    }

    /// A sheet that rises from a line and fades upwards. Each post is a foot, a height and a tint.
    pub fn curtain(&mut self, posts: impl IntoIterator<Item = (Vec3, f32, Tint)>) {
        self.band(posts.into_iter().map(|(foot, height, tint)| {
            ([foot, foot + Vec3::Y * height], [Vec2::ZERO, Vec2::X], tint)
        }));
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.falloffs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.tints)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

#[derive(Component)]
#[require(NoFrustumCulling, NotShadowCaster)]
struct CanvasMesh;

fn spawn(mut commands: Commands, paints: Res<Paints>, meshes: Res<Assets<Mesh>>) {
    commands.spawn((
        CanvasMesh,
        Mesh3d(meshes.reserve_handle()),
        paints.glow.clone(),
        Visibility::Hidden,
    ));
}

fn face_the_camera(mut canvas: ResMut<Canvas>, eye: Single<&Transform, With<TableCamera>>) {
    canvas.eye = **eye;
}

fn develop(
    mut canvas: ResMut<Canvas>,
    target: Single<(&Mesh3d, &mut Visibility), With<CanvasMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let (mesh, mut visibility) = target.into_inner();
    visibility.set_if_neq(if canvas.is_empty() { Visibility::Hidden } else { Visibility::Visible });
    if !canvas.is_empty() {
        meshes.insert(mesh, std::mem::take(&mut canvas.0).mesh())?;
    }
    Ok(())
}
