//! The miniature kit: a [`Figure`] in a [`Livery`] becomes one mesh, base and all.
//!
//! Parts are sculpted in inches for a man on a 25 mm base, with heroic heads, hands and weapons
//! so that they can be told apart from across the table.

mod arms;
mod artillery;
mod body;
mod chariot;
mod command;
mod face;
mod frog;
mod head;
mod look;
mod steed;
#[cfg(test)]
mod tests;
mod uncanny;
mod vignette;
mod weapons;
mod wings;

use std::collections::BTreeMap;

use bevy::prelude::*;
use look::Look;

use super::{Imports, Pigment, Sculpture, at, imports::ImportId};
use crate::{
    app::base::CosmeticRng,
    content::{Colour, Figure, Livery, Profile, Stat, TroopType},
};

/// How many slightly different poses each figure comes in.
pub const STANCES: u8 = 3;
const MIRAGE: Vec4 = Vec4::new(0.1, 0.2, 0.3, 0.16);

/// Everything that decides a miniature's mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Miniature {
    figure: Figure,
    livery: Livery,
    /// Width and depth in millimetres.
    base: (u16, u16),
    pub subject: Subject,
    pub role: Role,
    pub stance: u8,
    /// The colour of its base's edge, which shows its side when it has no tray.
    pub rim: Option<Colour>,
    pub finish: Finish,
}

/// What stands on the base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// A soldier, a beast, or one on the other.
    Single,
    Swarm,
    Chariot {
        heavy: bool,
        crew: u8,
        beasts: u8,
    },
    Artillery {
        gun: artillery::Gun,
        crew: u8,
    },
    Frog,
    /// A player's own figure.
    Imported(ImportId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Trooper,
    Champion,
    StandardBearer,
    Musician,
    Hero,
    BattleStandard,
    General,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    Fine,
    /// With fewer triangles, for the ranks when they are far from the eye.
    Coarse,
    /// A mirror image, for the glow material.
    Spectral,
}

/// The meshes made so far. Equal miniatures share one, and are drawn as instances of it.
#[derive(Resource, Default)]
pub struct MeshCache(BTreeMap<Miniature, Handle<Mesh>>);

impl MeshCache {
    pub fn get(
        &mut self,
        miniature: Miniature,
        imports: &Imports,
        meshes: &mut Assets<Mesh>,
    ) -> Handle<Mesh> {
        self.0.entry(miniature).or_insert_with(|| meshes.add(miniature.mesh(imports))).clone()
    }
}

/// A figure with no base, in proportion to one that is an inch deep.
pub fn effigy(figure: Figure) -> Sculpture {
    let profile = Profile { figure, base: (25, 25), ..default() };
    let mut model = Sculpture::default();
    vignette::single(&mut model, Vec2::ONE, &Look::of(&Miniature::of(&profile, Livery::default())));
    model
}

impl Miniature {
    /// A plain trooper or hero of this profile.
    pub fn of(profile: &Profile, livery: Livery) -> Self {
        let (crew, beasts) = profile.team.unwrap_or((1, 1));
        let subject = match profile.troop {
            TroopType::Swarm => Subject::Swarm,
            TroopType::LightChariot => Subject::Chariot { heavy: false, crew, beasts },
            TroopType::HeavyChariot => Subject::Chariot { heavy: true, crew, beasts },
            TroopType::WarMachine => Subject::Artillery {
                gun: profile.usual_missile().map(|it| it.shown_as()).into(),
                crew: profile.stats[Stat::W],
            },
            _ => Subject::Single,
        };
        Self {
            figure: profile.figure,
            livery,
            base: profile.base,
            subject,
            role: if profile.character { Role::Hero } else { Role::Trooper },
            stance: 0,
            rim: None,
            finish: Finish::Fine,
        }
    }

    /// The same from far off. Only small troopers are numerous enough to be worth a second mesh.
    pub fn distant(self) -> Self {
        let small = self.base.0 <= 30 && self.role < Role::Hero && self.finish == Finish::Fine;
        Self { finish: if small { Finish::Coarse } else { self.finish }, ..self }
    }

    fn mesh(self, imports: &Imports) -> Mesh {
        let mut model = if self.finish == Finish::Coarse { Sculpture::coarse() } else { default() };
        vignette::sculpt(&mut model, &self, imports);
        if self.finish == Finish::Spectral { model.spectral(MIRAGE) } else { model.faceted() }
    }
}
