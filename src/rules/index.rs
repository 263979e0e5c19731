//! A copy of the world's pieces, in the order of their ids.
//!
//! A query's order is not repeatable, and the rules ask their questions of whole units many times
//! for each answer. With the index, a [`Table`] costs nothing to make.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::{Feature, Id, IdMap, Lasting, Part, Status, Table, Tableau, Template, Unit, Wizard};
use crate::content::Scenario;

#[derive(Resource, Default)]
pub struct Index {
    /// A wizard shares its unit's entity, and a template its lasting effect's.
    pub entities: BTreeMap<Id, Entity>,
    pub units: IdMap<Unit>,
    pub wizards: IdMap<Wizard>,
    pub features: IdMap<Feature>,
    pub templates: IdMap<Template>,
    pub lastings: IdMap<Lasting>,
}

/// Something that the index has a list of.
pub trait Piece: Bundle + Clone {
    fn list(index: &mut Index) -> &mut IdMap<Self>;
}

macro_rules! pieces {
    ($($list:ident: $piece:ty),*) => {$(
        impl Piece for $piece {
            fn list(index: &mut Index) -> &mut IdMap<Self> {
                &mut index.$list
            }
        }
    )*};
}

pieces!(units: Unit, wizards: Wizard, features: Feature, templates: Template, lastings: Lasting);

impl Index {
    pub fn table<'a>(&'a self, scenario: &'a Scenario, status: &'a Status) -> Table<'a> {
        Table {
            scenario,
            status,
            units: self.units.as_slice(),
            wizards: self.wizards.as_slice(),
            features: self.features.as_slice(),
            templates: self.templates.as_slice(),
            lastings: self.lastings.as_slice(),
            lens: Default::default(),
        }
        .focused()
    }

    pub fn tableau(&self, status: Status) -> Tableau {
        Tableau {
            status,
            units: self.units.clone(),
            wizards: self.wizards.clone(),
            features: self.features.clone(),
            templates: self.templates.clone(),
            lastings: self.lastings.clone(),
        }
    }

    /// Takes a feature or a lasting effect off the lists, and gives its entity.
    pub fn remove(&mut self, id: Id) -> Option<Entity> {
        self.features.remove(&id);
        self.lastings.remove(&id);
        self.templates.remove(&id);
        self.entities.remove(&id)
    }
}

/// Puts a piece on the entity for its id, which is spawned if the id is new.
pub fn put<T: Piece>(world: &mut World, id: Id, piece: T) {
    let known = world.resource::<Index>().entities.get(&id).copied();
    let entity = match known {
        Some(entity) => world.entity_mut(entity).insert(piece.clone()).id(),
        None => world.spawn(piece.clone()).id(),
    };
    let mut index = world.resource_mut::<Index>();
    index.entities.insert(id, entity);
    T::list(&mut index).insert(id, piece);
}

/// Replaces all the world's pieces.
pub fn fill(world: &mut World, tableau: &Tableau) {
    fn put_all<T: Piece>(world: &mut World, pieces: &IdMap<T>) {
        pieces.iter().for_each(|(&id, piece)| put(world, id, piece.clone()));
    }
    let old = std::mem::take(&mut *world.get_resource_or_init::<Index>());
    for entity in old.entities.into_values() {
        world.despawn(entity);
    }
    put_all(world, &tableau.units);
    put_all(world, &tableau.wizards);
    put_all(world, &tableau.features);
    put_all(world, &tableau.templates);
    put_all(world, &tableau.lastings);
}

/// Follows a system that changes a component by a query of its own.
pub fn refresh<P: Part>(changed: Query<(&Id, &P), Changed<P>>, mut index: ResMut<Index>) {
    for (id, part) in &changed {
        if let Some(unit) = index.units.get_mut(id) {
            P::of_copy(unit).clone_from(part);
        }
    }
}
