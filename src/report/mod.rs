//! A battle told from its events.
//!
//! [`story`] is the log, a line for each action. An [`account`] reads the battle as a historian
//! would, and the [`page`], the [`markdown`], the [`map`]s and the film all present that.

pub mod account;
mod chart;
pub mod equipment;
pub mod film;
pub mod json;
pub mod map;
pub mod markdown;
pub mod muster;
pub mod page;
pub mod picture;
pub mod story;
mod svg;
#[cfg(test)]
pub mod tests;
