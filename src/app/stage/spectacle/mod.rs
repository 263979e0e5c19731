//! Which animation goes with a spell, a miscast or a summoning, and how long it lasts.
//!
//! What they look like is data: the files of `assets/art` compose each from [`Motif`]s.

pub mod catalogue;
pub mod instance;
mod motif;
pub mod prop;

pub use catalogue::{Anchor, CATALOGUE, Cue, Happening, Hue};
pub use instance::{Instance, Target};
pub use motif::Motif;

use crate::rules::{Event, Table};

/// The ids of the rules that have a spectacle of their own.
pub fn rules() -> impl Iterator<Item = &'static str> {
    CATALOGUE.rules.keys().map(String::as_str)
}

/// How long an event's spectacle lasts, if it has one.
pub fn seconds(table: &Table, event: &Event) -> Option<f32> {
    Instance::of_event(table, event).map(|instance| instance.spectacle.seconds)
}
