//! Eightwinds: a tabletop simulator for rank-and-flank fantasy battles.

// Previews, wording and looks that only the window asks for are unused in a headless build.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

mod content;
mod geometry;
mod rules;
