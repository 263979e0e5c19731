//! The rules, one file to a topic. Each test arranges a small table and plays it through
//! [`Battle`](super::Battle), with the dice that matter pinned.

mod arena;
mod game;
mod troop;

mod charge;
mod movement;
mod pursuit;
mod shooting;

pub use arena::*;
pub use game::*;
pub use troop::*;
