//! The panels round the table. Each is a plain function from what it shows to what was asked for.

pub mod announcement;
pub mod card;
mod controls;
pub mod decision;
pub mod form;
pub mod keys;
pub mod layout;
pub mod log;
pub mod luck;
mod magic_status;
pub mod marks;
pub mod odds;
pub mod options;
pub mod overlay;
pub mod pause;
pub mod picker;
pub mod referee;
mod request;
pub mod result;
pub mod rulebook;
pub mod settings;
pub mod spells;
pub mod suggestion;
pub mod summary;
mod table_painter;
pub mod terrain_shelf;
#[cfg(test)]
mod tests;
pub mod top_bar;
pub mod unspent;

pub use request::{FileRequest, Request, Sheet};
pub use table_painter::TablePainter;
