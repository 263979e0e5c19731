//! Abilities at work: on rolls, and at their cues.
//!
//! What an ability changes while it stands is found by the [`Table`](super::Table).

mod cues;
mod invocation;
mod remarks;
mod sway;

pub(super) use cues::{
    cue, cue_party, cue_side, fell, friend_lost, hits_landed, misfired, rolled_to_hit,
};
pub use invocation::Invocation;
pub(super) use invocation::{Step, resolve};
pub use remarks::Remark;
pub use sway::{Again, Sway};
