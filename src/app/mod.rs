//! The window: the 3D table, the dice tray and the panels.
//!
//! It is built in layers, listed here from the lowest. Each uses only those before it, and tells
//! those after it what has happened with Bevy messages.
//!
//! | layer | holds |
//! |---|---|
//! | [`base`] | Settings, theme, notices, homebrew and the cosmetic generator |
//! | [`stage`] | Events, played a beat at a time onto a copy of the pieces |
//! | [`scene`], [`dice`] | The table and the dice tray, drawn from the stage alone |
//! | [`game`] | The battle, its seats and the autosave |
//! | [`input`] | Clicks and drags, turned into a draft answer |
//! | [`panels`] | Plain functions from what they show to what was asked for |
//! | [`screens`] | One state and one plugin for each screen, and the dialogs over them |
//! | [`window`] | The whole, put together in a window |
//! | [`tools`] | The benchmark and the gallery |

// A Bevy system spells out its queries in its parameters' types.
#![allow(clippy::type_complexity)]

mod base;
mod dice;
mod game;
mod input;
mod panels;
mod scene;
mod screens;
mod stage;
#[cfg(test)]
mod tests;
mod tools;
mod window;

pub use base::{PackChoice, Quality};
pub use screens::{JobStatus, OpenLesson, Progress, film, lesson_cut};
pub use tools::{bench, gallery};
pub use window::{run, show_lesson, watch};
