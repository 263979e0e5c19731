//! The gallery's figures and terrain.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{Subject, event, muster};
use crate::{
    app::scene::CameraPose,
    content::{Book, Force, Profile, Scenario, Side, Terrain, TerrainKind},
    geometry::{Facing, Pose},
    rules::{Id, Unit, What},
};

pub(super) fn figures(book: &Book) -> Vec<Subject> {
    let profiles = book.profiles.values().map(|profile| Profile::clone(profile));
    let hero = profiles.clone().find(|profile| profile.character && profile.mount.is_none());
    let riders = book.mounts.values().filter_map(|mount| {
        Some(Profile { name: mount.name.clone(), ..hero.clone()?.riding(mount) })
    });
    let subject = |profile: Profile| {
        let (name, muster) = (format!("figure {} {}", book.name, profile.name), muster(profile));
        let unit = Unit::muster(Id(0), Side::Red, &muster);
        let (size, bulk) =
            (unit.size(), f32::from(unit.profile.base.0 + unit.profile.base.1) / 50.0);
        let deployed = What::Deployed {
            unit: unit.id,
            pose: Pose::new((0.0, size.y / 2.0), Facing::default()),
            files: unit.formation.files,
        };
        let red = Force { livery: book.livery, units: vec![muster], ..default() };
        let radius = (size.length() as f32 * 1.7).max(4.0 + bulk * 3.2);
        let shot = CameraPose {
            yaw: PI + 0.55,
            pitch: 0.42,
            focus: Vec3::Y * (0.6 + bulk * 0.45),
            radius,
        };
        Subject::new(&name, Scenario { red, ..default() }, vec![event(deployed)], shot)
    };
    profiles.chain(riders).map(subject).collect()
}

pub(super) fn terrain(kind: TerrainKind) -> Subject {
    use TerrainKind::*;
    let size = match kind {
        Hill | Wood | Field | Marsh | Graveyard => (10.0, 7.0),
        River => (14.0, 4.0),
        Wall | Fence => (8.0, 0.6),
        Building | Ruin | Crag | Vent | Bridge => (6.0, 4.5),
        _ => (3.0, 3.0),
    };
    let piece = Terrain { kind, size, ..default() };
    let height = piece.height() as f32;
    let shot = CameraPose {
        yaw: 0.5,
        pitch: 0.6,
        focus: Vec3::Y * height * 0.4,
        radius: 9.0 + size.0 as f32 + height * 1.2,
    };
    let mut scenario = Scenario::default();
    scenario.terms.terrain.push(piece);
    Subject::new(&format!("terrain {kind}"), scenario, Vec::new(), shot)
}
