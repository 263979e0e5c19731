//! A battle told from its events.

pub mod story;
