//! Commands for those who work on what is drawn.

pub mod bench;
pub mod gallery;
