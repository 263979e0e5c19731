//! The miniature kit: a [`Figure`] in a [`Livery`] becomes one mesh, base and all.
//!
//! Parts are sculpted in inches for a man on a 25 mm base, with heroic heads, hands and weapons
//! so that they can be told apart from across the table.

mod arms;
mod body;
mod command;
mod head;
mod steed;

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Pigment, Sculpture, Whim, at};
use crate::content::{Figure, Livery, Steed};

/// How many slightly different poses each figure comes in.
pub const STANCES: u8 = 3;
const BASE_HEIGHT: f32 = 0.1;

/// Everything that decides a miniature's mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Miniature {
    pub figure: Figure,
    pub livery: Livery,
    pub role: Role,
    pub stance: u8,
    /// Width and depth in millimetres.
    pub base: (u16, u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Trooper,
    Champion,
    StandardBearer,
    Musician,
    Hero,
    General,
}

/// The meshes made so far. Equal miniatures share one, and are drawn as instances of it.
#[derive(Resource, Default)]
pub struct Moulds(BTreeMap<Miniature, Handle<Mesh>>);

impl Moulds {
    pub fn cast(&mut self, miniature: Miniature, meshes: &mut Assets<Mesh>) -> Handle<Mesh> {
        self.0.entry(miniature).or_insert_with(|| meshes.add(miniature.mesh())).clone()
    }
}

/// What the parts of one miniature share.
struct Look {
    figure: Figure,
    role: Role,
    main: Pigment,
    trim: Pigment,
    skin: Pigment,
    /// From -1 to 1: how this stance differs from the plain one.
    sway: f32,
    whim: Whim,
}

impl Look {
    fn is_mounted(&self) -> bool {
        self.figure.steed != Steed::OnFoot
    }

    fn is_character(&self) -> bool {
        self.role >= Role::Hero
    }
}

impl Miniature {
    fn mesh(self) -> Mesh {
        let look = Look {
            figure: self.figure,
            role: self.role,
            main: Pigment::bytes(self.livery.main),
            trim: Pigment::bytes(self.livery.trim),
            skin: Pigment::bytes(self.livery.skin),
            sway: [0.0, 1.0, -1.0][usize::from(self.stance % STANCES)],
            whim: Whim::new(self.stance.into()),
        };
        let size = Vec2::new(self.base.0.into(), self.base.1.into()) / 25.4;
        let mut model = Sculpture::default();
        base(&mut model, size, &look);

        let bulk = if look.is_mounted() { size.y / 2.3 } else { size.x };
        let stature = bulk.clamp(0.88, 2.0) * if look.is_character() { 1.2 } else { 1.08 };
        let mut feet = Transform::from_xyz(0.0, BASE_HEIGHT, 0.0).with_scale(Vec3::splat(stature));
        if look.is_character() && !look.is_mounted() {
            // Heroes stand on a rock, as is the custom.
            let rock = (Pigment::STONE.shade(0.6), Pigment::STONE);
            model.boulder(Vec3::ZERO, Vec3::new(size.x * 0.9, 0.36, size.y * 0.9), rock, look.whim);
            feet.translation.y = 0.28;
        }
        model.within(feet, |model| {
            let seat = steed::sculpt(model, &look);
            model.within(seat, |model| {
                body::sculpt(model, &look);
                head::sculpt(model, &look);
                arms::sculpt(model, &look);
            });
        });
        model.faceted()
    }
}

/// A bevelled base with a flocked top, darker where the figure shades it.
fn base(model: &mut Sculpture, size: Vec2, look: &Look) {
    let corner = 0.5_f32.sqrt();
    let turf = Pigment::GRASS.mix(Pigment::EARTH, 0.35 + look.sway * 0.15);
    model.within(Transform::from_scale(at(size.x, BASE_HEIGHT, -size.y)), |base| {
        let rim = Pigment::hex(0x2E_241C);
        base.lathe(4, &[(0.0, 0.0), (corner, 0.0), (corner * 0.92, 1.0)], rim);
        base.surface((4, 1), |side, row| {
            let edge = super::sculpture::around(side, 4) * corner * 0.92;
            [(edge + Vec3::Y, turf), (Vec3::Y, turf.shade(0.45))][row]
        });
    });
}
