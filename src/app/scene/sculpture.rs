//! Builds one painted mesh out of simple solids.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    math::Affine3A,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::Pigment;
use crate::app::base::CosmeticRng;

/// A point of a model that faces Bevy's forward direction.
pub const fn at(right: f32, up: f32, ahead: f32) -> Vec3 {
    Vec3::new(right, up, -ahead)
}

/// A frame at `origin` whose up axis points along `direction`.
pub fn pointing(origin: Vec3, direction: Vec3) -> Transform {
    Transform::from_translation(origin)
        .with_rotation(Quat::from_rotation_arc(Vec3::Y, direction.normalize()))
}

#[derive(Default)]
pub struct Sculpture {
    positions: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
    frame: Affine3A,
    /// It will be seen from far off, so curves have fewer sides and details are left out.
    coarse: bool,
}

impl Sculpture {
    pub fn coarse() -> Self {
        Self { coarse: true, ..default() }
    }

    /// Sculpts a part that shows only from close by.
    pub fn detail(&mut self, part: impl FnOnce(&mut Self)) {
        if !self.coarse {
            part(self);
        }
    }

    /// Sculpts a part on the right, and its mirror image on the left.
    pub fn pair(&mut self, part: impl Fn(&mut Self)) {
        part(self);
        let first = self.indices.len();
        self.within(Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)), part);
        self.indices[first..].reverse();
    }

    /// Sculpts a part in a frame of its own.
    pub fn within(&mut self, frame: Transform, part: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * frame.compute_affine();
        part(self);
        self.frame = outer;
    }

    fn vertex(&mut self, position: Vec3, pigment: Pigment) -> u32 {
        self.positions.push(self.frame.transform_point3(position));
        self.colours.push(pigment.vertex());
        self.positions.len() as u32 - 1
    }

    /// A convex polygon, seen from where its corners run anticlockwise.
    pub fn face(&mut self, corners: &[Vec3], pigment: Pigment) {
        let corners: Vec<_> = corners.iter().map(|&corner| self.vertex(corner, pigment)).collect();
        for pair in corners[1..].windows(2) {
            self.indices.extend([corners[0], pair[0], pair[1]]);
        }
    }

    /// A polygon seen from both sides: cloth, or a blade.
    pub fn sheet(&mut self, corners: &[Vec3], pigment: Pigment) {
        let first = self.indices.len();
        self.face(corners, pigment);
        let reverse: Vec<_> = self.indices[first..].iter().rev().copied().collect();
        self.indices.extend(reverse);
    }

    /// A surface of `columns` by `rows` cells, seen from where columns run right and rows up.
    pub fn surface(
        &mut self,
        (columns, rows): (usize, usize),
        mut point: impl FnMut(usize, usize) -> (Vec3, Pigment),
    ) {
        let (first, stride) = (self.positions.len() as u32, columns as u32 + 1);
        for row in 0..=rows {
            for column in 0..=columns {
                let (position, pigment) = point(column, row);
                self.vertex(position, pigment);
            }
        }
        for row in 0..rows as u32 {
            for low in (0..columns as u32).map(|column| first + row * stride + column) {
                self.triangle([low, low + 1, low + stride + 1]);
                self.triangle([low, low + stride + 1, low + stride]);
            }
        }
    }

    /// Leaves out the slivers where a surface closes to a point.
    fn triangle(&mut self, corners: [u32; 3]) {
        let [a, b, c] = corners.map(|corner| self.positions[corner as usize]);
        if a != b && b != c && c != a {
            self.indices.extend(corners);
        }
    }

    /// A profile of radii and heights, from the bottom up, turned round the up axis. The paint
    /// is darker low down, as a wash leaves it.
    pub fn lathe(&mut self, sides: usize, profile: &[(f32, f32)], pigment: Pigment) {
        let rows = profile.len() - 1;
        let sides = if self.coarse && sides > 4 { (sides - 2).min(6) } else { sides };
        self.surface((sides, rows), |side, row| {
            let (radius, height) = profile[row];
            let wash = 0.84 + 0.2 * row as f32 / rows as f32;
            (around(side, sides) * radius + Vec3::Y * height, pigment.shade(wash))
        });
    }

    /// An open tube through these points, with a radius at each.
    pub fn tube(&mut self, path: &[(Vec3, f32)], pigment: Pigment) {
        let thick = path.iter().any(|(_, radius)| *radius > 0.1);
        let sides = if self.coarse { [3, 4] } else { [4, 6] }[usize::from(thick)];
        let (rows, mut turn) = (path.len() - 1, Quat::IDENTITY);
        self.surface((sides, rows), |side, row| {
            if side == 0 {
                let along = path[(row + 1).min(rows)].0 - path[row.saturating_sub(1)].0;
                turn = Quat::from_rotation_arc(turn * Vec3::Y, along.normalize()) * turn;
            }
            let (centre, radius) = path[row];
            let wash = 0.84 + 0.2 * row as f32 / rows as f32;
            (centre + turn * around(side, sides) * radius, pigment.shade(wash))
        });
    }

    pub fn limb(&mut self, from: (Vec3, f32), to: (Vec3, f32), pigment: Pigment) {
        self.tube(&[from, to], pigment);
    }

    pub fn spike(&mut self, root: Vec3, tip: Vec3, radius: f32, pigment: Pigment) {
        self.limb((root, radius), (tip, 0.0), pigment);
    }

    pub fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, pigment: Pigment) {
        self.limb((from, radius), (to, radius), pigment);
    }

    /// An ellipsoid, cruder when it is small.
    pub fn lump(&mut self, centre: Vec3, radii: Vec3, pigment: Pigment) {
        self.within(Transform::from_translation(centre).with_scale(radii), |lump| {
            if radii.max_element() > 0.3 && !lump.coarse {
                let profile = [(0.0, -1.0), (0.75, -0.7), (1.05, 0.0), (0.75, 0.7), (0.0, 1.0)];
                lump.lathe(8, &profile, pigment);
            } else if radii.max_element() > 0.11 {
                lump.lathe(6, &[(0.0, -1.0), (0.95, -0.5), (0.95, 0.5), (0.0, 1.0)], pigment);
            } else {
                lump.lathe(4, &[(0.0, -1.2), (1.2, 0.0), (0.0, 1.2)], pigment);
            }
        });
    }

    pub fn ball(&mut self, centre: Vec3, radius: f32, pigment: Pigment) {
        self.lump(centre, Vec3::splat(radius), pigment);
    }

    /// A round band about the up axis, with a square section.
    pub fn hoop(&mut self, sides: usize, radius: f32, half_width: f32, pigment: Pigment) {
        let section = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
        self.lathe(
            sides,
            &section.map(|(out, up)| (radius + out * half_width, up * half_width)),
            pigment,
        );
    }

    /// A box that stands on `foot`. It has no underside.
    pub fn block(&mut self, foot: Vec3, size: Vec3, pigment: Pigment) {
        let corner = 0.5_f32.sqrt();
        self.within(Transform::from_translation(foot).with_scale(size), |block| {
            block.lathe(4, &[(corner, 0.0), (corner, 1.0)], pigment);
            block.face(&[0, 1, 2, 3].map(|side| around(side, 4) * corner + Vec3::Y), pigment);
        });
    }

    /// The rear side of a mitred frame round an opening that reaches `half` from the origin. The
    /// profile gives distances from the opening and heights, from the outside in.
    pub fn moulding(&mut self, half: Vec2, profile: &[(f32, f32)], pigment: Pigment) {
        self.surface((1, profile.len() - 1), |end, row| {
            let (out, height) = profile[row];
            (Vec3::new((half.x + out) * [-1.0, 1.0][end], height, half.y + out), pigment)
        });
    }

    /// A rough dome on `foot`, shading from one pigment below to another on top.
    pub fn boulder(
        &mut self,
        foot: Vec3,
        size: Vec3,
        (low, high): (Pigment, Pigment),
        rng: CosmeticRng,
    ) {
        const SIDES: usize = 7;
        const PROFILE: [(f32, f32); 5] =
            [(0.3, 0.0), (0.5, 0.25), (0.46, 0.6), (0.28, 0.9), (0.0, 1.0)];
        self.surface((SIDES, PROFILE.len() - 1), |side, row| {
            let (radius, height) = PROFILE[row];
            let mut rng = rng.fork(row * SIDES + side % SIDES);
            let point = around(side, SIDES) * radius + Vec3::Y * height + rng.offset(0.2) * radius;
            (foot + point * size, low.mix(high, height + rng.spread(0.15)))
        });
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Each triangle, and how pale its paint is.
    pub fn facets(&self) -> impl Iterator<Item = ([Vec3; 3], f32)> {
        self.indices.as_chunks::<3>().0.iter().map(|corners| {
            let paleness = Vec3::from_slice(&self.colours[corners[0] as usize]).max_element();
            (corners.map(|corner| self.positions[corner as usize]), paleness)
        })
    }

    /// Each face is lit as a facet. The shader finds its slope, so the mesh needs no normals.
    pub fn faceted(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.indices))
    }

    /// For the glow material: all in one see-through light, brighter where the paint was paler.
    pub fn spectral(mut self, light: Vec4) -> Mesh {
        for colour in &mut self.colours {
            *colour = (light * (0.5 + Vec3::from_slice(colour).max_element())).into();
        }
        let unfaded = vec![Vec2::ZERO; self.positions.len()];
        self.faceted().with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, unfaded)
    }

    pub fn smooth(self) -> Mesh {
        self.faceted().with_computed_area_weighted_normals()
    }
}

/// The direction of one of a regular polygon's corners. A flat side faces the rear.
pub fn around(side: usize, sides: usize) -> Vec3 {
    let (sin, cos) = (((side % sides) as f32 + 0.5) / sides as f32 * TAU).sin_cos();
    Vec3::new(sin, 0.0, cos)
}
