//! What a battle is made of. All of it is plain data that can be copied and saved.

mod apply;
mod conditions;
mod deeds;
mod form;
mod id_map;
mod lance;
mod layout;
mod ledger;
mod parts;
mod pieces;
mod ranks;
mod status;
mod tableau;
mod unit;

pub(super) use apply::Pieces;
use bevy_ecs::prelude::Component;
pub use conditions::*;
pub use deeds::*;
pub use form::*;
pub use id_map::IdMap;
pub use layout::*;
pub use ledger::*;
pub use parts::*;
pub use pieces::*;
pub use ranks::Span;
use serde::{Deserialize, Serialize};
pub use status::*;
pub use tableau::*;
pub use unit::*;

/// Names a piece for the whole battle. Unlike an `Entity`, it survives saving and gives an order.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub u16);

/// As it is written in a file, since errors quote a lesson's claims and answers.
impl std::fmt::Debug for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
