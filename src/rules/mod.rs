//! The battle: its state, its phases, and the one door through which it is played.
//!
//! [`Battle`] owns a headless ECS world. Each sub-phase is a schedule that queues steps, each
//! step is resolved by a system, and every change that a player can see is an [`Event`].

pub mod ability;
mod action;
mod agenda;
mod answer;
mod battle;
mod board;
mod candidates;
pub mod charge;
pub mod combat;
pub mod damage;
mod dice;
mod event;
mod index;
mod legality;
pub mod magic;
pub mod movement;
mod order;
mod panic;
mod play;
mod prompt;
pub mod referee;
mod roll;
pub mod rule;
mod settle;
pub mod setup;
pub mod shooting;
mod special;
mod state;
pub mod strategy;
mod table;
pub mod template;
#[cfg(test)]
pub mod tests;
mod timber;
mod turn;
pub mod victory;

pub use ability::{Again, Invocation, Remark, Sway};
pub use action::*;
pub use answer::*;
pub use battle::*;
pub use candidates::candidates;
pub use dice::Dice;
pub use event::*;
pub use magic::gambit::{Boost, Gambit};
use play::Play;
pub use prompt::*;
pub use roll::*;
pub use special::fears;
pub use state::*;
pub use table::*;

/// It rises with each release in which the same scenario, seed and answers may play out otherwise.
pub const VERSION: u32 = 2;
