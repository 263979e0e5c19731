//! How much of each faction's standard gear and rules is automated, from the packs alone.

use std::collections::BTreeMap;

use super::{
    Index,
    list::Role,
    pack::{KnownUnit, Pack, Shelf},
    unit::Vocabulary,
    words,
};
use crate::content::{Checked, Library};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coverage {
    pub faction: String,
    /// Its units and mounts.
    pub units: usize,
    /// Those that come with nothing that is left to the players.
    pub automated: usize,
    /// Names that nothing is known by, each with the units that have it.
    pub missing: BTreeMap<String, Vec<String>>,
    /// The same, for those that are played in part.
    pub partial: BTreeMap<String, Vec<String>>,
}

/// For each faction that says what its units come with.
pub fn coverage(library: &Library) -> Checked<Vec<Coverage>> {
    let (pack, index) = (Pack::open(library)?, Index::default());
    let shelves = pack.shelves().filter(|shelf| !shelf.faction.outfits.is_empty());
    Ok(shelves.map(|shelf| of_a_faction(shelf, &pack, &index)).collect())
}

fn of_a_faction(shelf: &Shelf, pack: &Pack, index: &Index) -> Coverage {
    let mut coverage = Coverage { faction: shelf.faction.name.clone(), ..Coverage::default() };
    for (KnownUnit { faction, name: unit, outfit, .. }, key) in
        shelf.every_unit().zip(shelf.faction.outfits.keys())
    {
        let vocabulary = Vocabulary { pack, index, homes: vec![faction], unit, is_renegade: false };
        let standard = outfit.gear.iter().chain(&outfit.rules);
        let spelt_out =
            standard.flat_map(|name| outfit.meaning_of(name).unwrap_or(std::slice::from_ref(name)));
        let mut is_automated = true;
        for name in spelt_out {
            let lacking = match vocabulary.read(name, Role::Rule) {
                Some(reading) if reading.is_automated() => continue,
                Some(_) => &mut coverage.partial,
                None => &mut coverage.missing,
            };
            lacking.entry(words::shown(name)).or_default().push(key.clone());
            is_automated = false;
        }
        coverage.units += 1;
        coverage.automated += usize::from(is_automated);
    }
    coverage
}
