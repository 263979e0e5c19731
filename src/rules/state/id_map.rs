//! Pieces in the order of their ids, kept side by side so that they can be lent as a slice.

use std::{
    collections::BTreeMap,
    iter::Zip,
    ops::Index,
    slice::{Iter, IterMut},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Id;

#[derive(Clone, Debug, PartialEq)]
pub struct IdMap<T> {
    ids: Vec<Id>,
    pieces: Vec<T>,
}

impl<T> IdMap<T> {
    pub fn as_slice(&self) -> &[T] {
        &self.pieces
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn keys(&self) -> Iter<'_, Id> {
        self.ids.iter()
    }

    pub fn values(&self) -> Iter<'_, T> {
        self.pieces.iter()
    }

    pub fn values_mut(&mut self) -> IterMut<'_, T> {
        self.pieces.iter_mut()
    }

    pub fn iter(&self) -> Zip<Iter<'_, Id>, Iter<'_, T>> {
        self.keys().zip(self.values())
    }

    pub fn contains_key(&self, id: &Id) -> bool {
        self.get(id).is_some()
    }

    pub fn get(&self, id: &Id) -> Option<&T> {
        self.ids.binary_search(id).ok().map(|nth| &self.pieces[nth])
    }

    pub fn get_mut(&mut self, id: &Id) -> Option<&mut T> {
        self.ids.binary_search(id).ok().map(|nth| &mut self.pieces[nth])
    }

    pub fn insert(&mut self, id: Id, piece: T) {
        match self.ids.binary_search(&id) {
            Ok(nth) => self.pieces[nth] = piece,
            Err(nth) => {
                self.ids.insert(nth, id);
                self.pieces.insert(nth, piece);
            }
        }
    }

    pub fn remove(&mut self, id: &Id) {
        if let Ok(nth) = self.ids.binary_search(id) {
            self.ids.remove(nth);
            self.pieces.remove(nth);
        }
    }
}

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self { ids: Vec::new(), pieces: Vec::new() }
    }
}

impl<T> Index<&Id> for IdMap<T> {
    type Output = T;

    fn index(&self, id: &Id) -> &T {
        self.get(id).expect("a piece has that id")
    }
}

impl<'a, T> IntoIterator for &'a IdMap<T> {
    type Item = (&'a Id, &'a T);
    type IntoIter = Zip<Iter<'a, Id>, Iter<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T> Extend<(Id, T)> for IdMap<T> {
    fn extend<I: IntoIterator<Item = (Id, T)>>(&mut self, pieces: I) {
        pieces.into_iter().for_each(|(id, piece)| self.insert(id, piece));
    }
}

impl<T> FromIterator<(Id, T)> for IdMap<T> {
    fn from_iter<I: IntoIterator<Item = (Id, T)>>(pieces: I) -> Self {
        let mut map = Self::default();
        map.extend(pieces);
        map
    }
}

impl<T: Serialize> Serialize for IdMap<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for IdMap<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(deserializer).map(Self::from_iter)
    }
}
