//! What players can write in RON: armies, lores, tables, terrain and scenarios.

mod army;
mod change;
pub mod check;
mod dice;
mod effect;
mod figure;
mod file;
mod item;
mod library;
mod load;
mod lore;
mod mount;
mod profile;
mod rule_id;
mod rulebook;
mod scenario;
mod source;
mod special;
mod terrain;
mod troop;
mod turn;
mod weapon;

pub use army::*;
pub use change::*;
pub use dice::*;
pub use effect::*;
pub use figure::*;
pub use file::*;
pub use item::*;
pub use library::*;
pub use load::*;
pub use lore::*;
pub use mount::*;
pub use profile::*;
pub use rule_id::*;
pub use rulebook::*;
pub use scenario::*;
pub use source::Kind;
pub use special::*;
pub use terrain::*;
pub use troop::*;
pub use turn::*;
pub use weapon::*;

/// The newest version of content that can be read.
const VERSION: u32 = 1;

/// For `skip_serializing_if`: stored files leave out what is usual.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
