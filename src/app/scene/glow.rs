//! Soft light and soft shade, drawn as quads that fade towards their edges.
//!
//! Effects keep no particles. They draw on the [`Canvas`] afresh each frame, from a time and a
//! seed, and all of it becomes one mesh.

use std::{f32::consts::TAU, mem::take};

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    light::NotShadowCaster,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::{ArtState, Paints, Pigment, SceneSystems, Sculpture, camera::TableCamera};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>().add_systems(OnEnter(ArtState::Ready), spawn).add_systems(
        Update,
        (
            face_the_camera.in_set(SceneSystems::Pose),
            upload.after(SceneSystems::Glow).run_if(in_state(ArtState::Ready)),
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
pub struct Canvas {
    #[deref]
    pub glow: Glow,
    /// What is lit by the lamp, like the miniatures.
    pub solid: Sculpture,
}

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
    pub fn eye(&self) -> Transform {
        self.eye
    }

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
        // One that the table would cut off is brought towards the eye, which keeps it round.
        let way = (self.eye.translation - centre).normalize_or_zero();
        let sunk = (self.eye.up().y * radius * 0.85 - centre.y).max(0.0);
        let centre = centre + way * (sunk / way.y.max(0.3)).min(radius);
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
        let points = (0..=steps).map(|index| at(f32::from(index) / f32::from(steps)));
        self.strip(&points.collect::<Vec<_>>());
    }

    pub fn line(&mut self, path: &[Vec3], width: f32, tint: Tint) {
        self.strip(&path.iter().map(|&point| (point, width, tint)).collect::<Vec<_>>());
    }

    /// A coloured line with a white heart.
    pub fn neon(&mut self, path: &[Vec3], width: f32, colour: Pigment, strength: f32) {
        self.line(path, width * 3.5, colour.light(strength * 0.8));
        self.line(path, width, Vec3::splat(strength.clamp(0.0, 1.2)).extend(0.0));
    }

    /// Fills an outline, shading from a point within it to the rim.
    pub fn fan(
        &mut self,
        (hub, inner): (Vec3, Tint),
        rim: impl IntoIterator<Item = Vec3>,
        outer: Tint,
    ) {
        let first = self.corner(hub, inner);
        for point in rim {
            let latest = self.corner(point, outer);
            if latest > first + 1 {
                self.indices.extend([first, latest - 1, latest]);
            }
        }
    }

    pub fn facet(&mut self, corners: [Vec3; 3], tint: Tint) {
        let corners = corners.map(|corner| self.corner(corner, tint));
        self.indices.extend(corners);
    }

    fn corner(&mut self, position: Vec3, tint: Tint) -> u32 {
        self.positions.push(position);
        self.falloffs.push(Vec2::ZERO);
        self.tints.push(tint);
        self.positions.len() as u32 - 1
    }

    fn strip(&mut self, points: &[(Vec3, f32, Tint)]) {
        let eye = self.eye.translation;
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

/// One of the canvas's two meshes.
#[derive(Component)]
#[require(NoFrustumCulling, Visibility::Hidden)]
enum Layer {
    Glow,
    Solid,
}

fn spawn(mut commands: Commands, paints: Res<Paints>, meshes: Res<Assets<Mesh>>) {
    let mesh = || Mesh3d(meshes.reserve_handle());
    commands.spawn((Layer::Glow, mesh(), paints.glow.clone(), NotShadowCaster));
    commands.spawn((Layer::Solid, mesh(), paints.table.plain.clone()));
}

fn face_the_camera(mut canvas: ResMut<Canvas>, eye: Single<&Transform, With<TableCamera>>) {
    canvas.glow.eye = **eye;
}

fn upload(
    mut canvas: ResMut<Canvas>,
    mut layers: Query<(&Layer, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for (layer, handle, mut visibility) in &mut layers {
        let drawn = match layer {
            Layer::Glow => (!canvas.glow.is_empty()).then(|| take(&mut canvas.glow).mesh()),
            Layer::Solid => (!canvas.solid.is_empty()).then(|| take(&mut canvas.solid).faceted()),
        };
        visibility.set_if_neq(if drawn.is_some() {
            Visibility::Visible
        } else {
            Visibility::Hidden
        });
        if let Some(mesh) = drawn {
            meshes.insert(handle, mesh)?;
        }
    }
    Ok(())
}
