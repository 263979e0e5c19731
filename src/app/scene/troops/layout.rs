//! Which miniatures a unit is shown as, and where on its footprint each stands.

use bevy::prelude::*;

use super::TRAY_HEIGHT;
use crate::{
    app::{
        base::CosmeticRng,
        scene::{
            Imports, Pigment, at,
            kit::{Finish, Miniature, Role, STANCES, Subject},
        },
    },
    content::{Change, Officer, Special, Wings},
    geometry::Vector,
    rules::{Id, Place, Table, Unit, Who},
};

/// A unit is built afresh when this changes.
#[derive(Component, PartialEq)]
#[require(Transform, Visibility)]
pub struct UnitLayout {
    pub id: Id,
    /// The colour of its tray's rim. Skirmishers, garrisons and single models have no tray.
    pub tray: Option<Pigment>,
    pub slots: Vec<ModelSlot>,
}

/// One model.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct ModelSlot {
    pub miniature: Miniature,
    /// The regiment's, or a character's own.
    pub unit: Id,
    /// Its offset is from the middle of the footprint.
    pub place: Place,
    /// Its place in the order of [`Unit::places`].
    pub nth: u16,
    /// How many of its fellows fall before it.
    pub turn_to_fall: u16,
    /// From the way that its unit faces, in radians.
    askew: f32,
}

impl UnitLayout {
    pub fn of(table: &Table, imports: &Imports, unit: &Unit) -> Self {
        let loose =
            (unit.skirmishes() && !unit.formation.closed_up) || unit.placement.lodging.is_some();
        let has_tray = !loose && unit.mustered + unit.company.guests.len() as u16 > 1;
        let rim = (!has_tray).then_some(unit.side.colour());
        let (trooper, places) = (miniature(table, imports, unit), places(unit));
        let mut troopers =
            places.iter().filter(|it| !matches!(it.who, Who::Character(_))).count() as u16;
        let slot = |(place, nth): (Place, u16)| {
            let (id, mut miniature) = match place.who {
                Who::Character(id) => (id, miniature(table, imports, table.unit(id)?)),
                _ => (unit.id, trooper),
            };
            miniature.role = match place.who {
                Who::Officer(Officer::Champion) => Role::Champion,
                Who::Officer(Officer::Standard) => Role::StandardBearer,
                Who::Officer(Officer::Musician) => Role::Musician,
                Who::Trooper | Who::Character(_) => miniature.role,
            };
            (miniature.stance, miniature.rim) =
                (((place.file + place.rank * 2) % u16::from(STANCES)) as u8, rim);
            troopers -= u16::from(id == unit.id);
            let is_astray = loose && !unit.profile.character;
            let askew = if is_astray {
                CosmeticRng::new(unit.id.0.into()).fork(nth.into()).spread(0.35)
            } else {
                0.0
            };
            Some(ModelSlot {
                miniature,
                unit: id,
                place,
                nth,
                turn_to_fall: if id == unit.id { troopers } else { 0 },
                askew,
            })
        };
        let slots = places.into_iter().zip(0..).filter_map(slot).collect();
        Self { id: unit.id, tray: has_tray.then(|| Pigment::bytes(unit.side.colour())), slots }
    }
}

/// With offsets from the middle of the footprint. A garrison shows as many as its roof holds.
pub fn places(unit: &Unit) -> Vec<Place> {
    let (mut places, size) = (unit.places(), unit.size());
    if unit.placement.lodging.is_none() {
        places.iter_mut().for_each(|place| place.offset.y += size.y / 2.0);
        return places;
    }
    let base = Vector::new(unit.profile.base.0.into(), unit.profile.base.1.into()) / 25.4;
    let cells = ((size - 0.4) / base).floor().max(Vector::ONE);
    places.truncate(cells.element_product() as usize);
    for (nth, place) in (0_u16..).zip(&mut places) {
        (place.rank, place.file, place.size) = (nth / cells.x as u16, nth % cells.x as u16, base);
        let cell = Vector::new(place.file.into(), place.rank.into());
        place.offset = (cell - (cells - 1.0) / 2.0) * base * Vector::new(1.0, -1.0);
    }
    places
}

/// A unit's own model, as magic and wounds have left it.
fn miniature(table: &Table, imports: &Imports, unit: &Unit) -> Miniature {
    let mut profile = (*unit.profile).clone();
    let mut own = table.effects_on(unit).flat_map(|lasting| &lasting.changes);
    if own.any(|change| matches!(change, Change::Grant(Special::Fly(_))))
        && profile.figure.wings == Wings::Wingless
    {
        profile.figure.wings = Wings::Leathery;
    }
    let mut miniature = Miniature::of(&profile, table.scenario.livery(unit.army));
    if let Subject::Artillery { crew, .. } = &mut miniature.subject {
        *crew = crew.saturating_sub(unit.wounds.hurt);
    }
    if let Some(id) = profile.figure_file.as_ref().and_then(|file| imports.find(file)) {
        miniature.subject = Subject::Imported(id);
    }
    if table.is_frog(unit) {
        miniature.subject = Subject::Frog;
    }
    if unit.image_of.is_some() {
        miniature.finish = Finish::Spectral;
    }
    if unit.battle_standard {
        miniature.role = Role::BattleStandard;
    } else if unit.general {
        miniature.role = Role::General;
    }
    miniature
}

impl ModelSlot {
    pub fn rest(&self) -> Transform {
        let spot = self.place.offset;
        Transform::from_translation(at(spot.x as f32, TRAY_HEIGHT, spot.y as f32))
            .with_rotation(Quat::from_rotation_y(self.askew))
    }
}
