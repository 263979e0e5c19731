//! The rules, one file to a topic. Each test arranges a small table and plays it through
//! [`Battle`](super::Battle), with the dice that matter pinned.

mod arena;
mod game;
mod prelude;
mod troop;

mod barrier;
mod casting;
mod characters;
mod charge;
mod counterspells;
mod damage;
mod generation;
mod manual;
mod melee;
mod miscasts;
mod movement;
mod mutations;
mod panic;
mod pursuit;
mod rally;
mod result;
mod setup;
mod shooting;
mod sight;
mod special;
mod spells;
mod victory;
mod winds;

pub use arena::*;
pub use game::*;
pub use troop::*;
