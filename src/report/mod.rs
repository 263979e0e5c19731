//! A battle told from its events.

pub mod json;
pub mod story;
