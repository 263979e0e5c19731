//! Every piece in the order of its id, which unlike a query's order is repeatable.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::{Feature, Id, Lasting, Template, Unit, Wizard};

/// A kind of piece. A wizard shares its unit's entity, and a template its lasting effect's.
pub trait Piece: Component {
    /// Which of the roster's lists it is on.
    const LIST: usize;
}

impl Piece for Unit {
    const LIST: usize = 0;
}

impl Piece for Wizard {
    const LIST: usize = 1;
}

impl Piece for Feature {
    const LIST: usize = 2;
}

impl Piece for Template {
    const LIST: usize = 3;
}

impl Piece for Lasting {
    const LIST: usize = 4;
}

#[derive(Resource, Default)]
pub struct Roster {
    entities: BTreeMap<Id, Entity>,
    /// A table is gathered many times for each answer, so each kind has a list of its own.
    lists: [Vec<(Id, Entity)>; 5],
}

impl Roster {
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub fn list<T: Piece>(&self) -> &[(Id, Entity)] {
        &self.lists[T::LIST]
    }

    pub fn gather<'a, T: Piece>(&self, fetch: impl Fn(Entity) -> Option<&'a T>) -> Vec<&'a T> {
        let mut pieces = Vec::with_capacity(self.list::<T>().len());
        pieces.extend(self.list::<T>().iter().filter_map(|&(_, entity)| fetch(entity)));
        pieces
    }

    /// The entity for a piece, spawned if its id is new.
    pub fn enrol<T: Piece>(&mut self, id: Id, spawn: impl FnOnce() -> Entity) -> Entity {
        let entity = *self.entities.entry(id).or_insert_with(spawn);
        let list = &mut self.lists[T::LIST];
        if let Err(place) = list.binary_search_by_key(&id, |&(id, _)| id) {
            list.insert(place, (id, entity));
        }
        entity
    }

    pub fn strike_off(&mut self, id: Id) -> Option<Entity> {
        self.lists.iter_mut().for_each(|list| list.retain(|&(other, _)| other != id));
        self.entities.remove(&id)
    }

    pub fn into_entities(self) -> impl Iterator<Item = Entity> {
        self.entities.into_values()
    }
}
