//! How the dice of a roll move. The rules' seed decides each face, and the physics shows it.

mod animation;
mod marking;
mod solid;
mod throw;

pub use animation::{Die, FELT, ROUND_RADIUS, RollAnimation};
pub use marking::Marking;
pub use solid::Solid;
