//! What players can write in RON: armies, lores, tables, terrain and scenarios.

mod ability;
mod amendment;
mod armoury;
mod army;
pub mod built_in;
mod caster;
mod change;
pub mod check;
mod composition;
mod dice;
mod draft;
mod effect;
mod faction;
mod figure;
mod file;
mod flaw;
mod idle;
mod item;
mod library;
mod load;
mod lore;
mod mishap;
mod mount;
mod muster;
mod outfit;
mod outline;
mod pack;
mod place;
mod printed;
mod profile;
mod rule_id;
mod rulebook;
mod scenario;
mod scenery;
mod seat;
mod source;
mod special;
mod study;
mod system;
mod targeting;
mod terrain;
mod troop;
mod tuple;
mod turn;
mod watch;
mod weapon;
pub mod words;

pub use ability::*;
pub use armoury::*;
pub use army::*;
pub use caster::*;
pub use change::*;
pub use composition::*;
pub use dice::*;
pub use draft::*;
pub use effect::*;
pub use faction::*;
pub use figure::*;
pub use file::*;
pub use flaw::*;
pub use idle::idle_effects;
pub use item::*;
pub use library::*;
pub use load::*;
pub use lore::*;
pub use mishap::*;
pub use mount::*;
pub use muster::{ArmyOptions, Lores};
pub use outfit::*;
pub use printed::Printed;
pub use profile::*;
pub use rule_id::*;
pub use rulebook::*;
pub use scenario::*;
pub use scenery::PlacedPiece;
pub use seat::*;
pub use source::Kind;
pub use special::*;
pub use study::*;
pub use system::*;
pub use terrain::*;
pub use troop::*;
pub use turn::*;
pub use watch::PackWatcher;
pub use weapon::*;

/// The newest version of content that can be read.
pub const VERSION: u32 = 2;

/// For `skip_serializing_if`: stored files leave out what is usual.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
