//! Eightwinds: a tabletop simulator for rank-and-flank fantasy battles.
//!
//! The lasting interfaces are the commands, their JSON and the files, which the manual describes.
//! The library has one item, [`run`], so that another binary can be the whole program:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     eightwinds::run()
//! }
//! ```

// Previews, wording and looks that only the window asks for are unused in a headless build.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

#[cfg(feature = "app")]
mod app;
mod cli;
mod computer;
mod content;
#[cfg(test)]
mod fuzz;
mod geometry;
mod import;
mod lab;
mod lesson;
mod odds;
mod probability;
mod record;
mod report;
mod rules;

pub use cli::run;
