//! The rules, one file to a topic. Each test arranges a small table and plays it through
//! [`Battle`](super::Battle), with the dice that matter pinned.

mod arena;
mod game;
pub mod prelude;
mod troop;

mod abilities;
mod arms;
mod artillery;
mod awkward;
mod basics;
mod breath;
mod challenge;
mod characters;
mod charge;
mod command;
mod crush;
mod damage;
mod defeat;
mod evasive;
mod fanatics;
mod garrison;
mod items;
mod lance;
mod leadership;
mod lore_pages;
mod magic;
mod manual;
mod melee;
mod mixed;
mod movement;
mod old_world;
mod order;
mod panic;
mod pursuit;
mod rally;
mod referee;
mod regiments;
mod result;
mod setup;
mod shooting;
mod sight;
mod skirmish;
mod special;
mod types;
mod victory;
mod walls;
mod weapons;

pub use arena::*;
pub use game::*;
pub use troop::*;
