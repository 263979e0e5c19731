//! Other programs' army lists. A reader turns a list into what it says, in its own words (`list`),
//! and `unit` turns each of its units into a profile and an entry of ours.

mod army;
mod coverage;
pub mod download;
mod glossary;
mod hierophant;
mod index;
mod language;
mod list;
mod pack;
mod people;
mod read;
mod stat_line;
mod summary;
#[cfg(test)]
mod tests;
mod unit;
pub mod upgrade;
mod words;

pub use army::{Import, ImportedUnit};
pub use coverage::{Coverage, coverage};
pub use index::Index;

use crate::content::{Checked, Library};

/// The most that a list or an index may be, zipped or not.
pub const MOST_MEBIBYTES: u64 = 16;

/// Files of Old World Builder's repository that are read if they are beside the index, under their
/// file names. The first has its synonyms, and the rest its translations.
pub const BUILDER_FILES: [&str; 22] = [
    "src/components/rules-index/rules-map.js",
    "src/pages/magic/name-map.js",
    "src/assets/the-old-world.json",
    "public/games/the-old-world/magic-items.json",
    "public/games/the-old-world/beastmen-brayherds.json",
    "public/games/the-old-world/chaos-dwarfs.json",
    "public/games/the-old-world/daemons-of-chaos.json",
    "public/games/the-old-world/dark-elves.json",
    "public/games/the-old-world/dwarfen-mountain-holds.json",
    "public/games/the-old-world/empire-of-man.json",
    "public/games/the-old-world/grand-cathay.json",
    "public/games/the-old-world/high-elf-realms.json",
    "public/games/the-old-world/kingdom-of-bretonnia.json",
    "public/games/the-old-world/lizardmen.json",
    "public/games/the-old-world/ogre-kingdoms.json",
    "public/games/the-old-world/orc-and-goblin-tribes.json",
    "public/games/the-old-world/renegade-crowns.json",
    "public/games/the-old-world/skaven.json",
    "public/games/the-old-world/tomb-kings-of-khemri.json",
    "public/games/the-old-world/vampire-counts.json",
    "public/games/the-old-world/warriors-of-chaos.json",
    "public/games/the-old-world/wood-elf-realms.json",
];

/// Converts a file's bytes, or pasted text, whose format is told by what it holds. Its names are
/// matched with the library's, and stat lines that it lacks come from the index.
pub fn import(bytes: &[u8], index: &Index, library: &Library) -> Checked<Import> {
    let pack = pack::Pack::open(library)?;
    let knows = |name: &str| {
        let is_known = !pack.units_called(name).is_empty() || index.has_a_namesake(name);
        (is_known || !index.is_empty()).then_some(is_known)
    };
    let mut list = read::read(bytes, &knows)?;
    language::translate(&mut list, index)?;
    army::convert(list, index, &pack, library)
}
