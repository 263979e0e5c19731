//! Other programs' army lists. A reader turns a list into what it says, in its own words (`list`),
//! and `unit` turns each of its units into a profile and an entry of ours.

mod army;
mod index;
mod list;
mod read;
mod stat_line;
#[cfg(test)]
mod tests;
mod unit;
mod words;

pub use army::{Import, ImportedUnit};
pub use index::Index;

use crate::content::{Checked, Library};

/// The most that a list or an index may be, zipped or not.
pub const MOST_MEBIBYTES: u64 = 16;

/// Converts a file's bytes, or pasted text, whose format is told by what it holds. Lores and items
/// are matched with the library's by name, and stat lines that the list lacks come from the index.
pub fn import(bytes: &[u8], index: &Index, library: &Library) -> Checked<Import> {
    army::convert(read::read(bytes)?, index, library)
}
