//! A film, as far as it can be made with no renderer: the shots, and the files that frames go into.
//!
//! A [`Cut`] says what is on the screen at any second. The [`Director`] makes one from a battle,
//! the window's projector shows it, and an [`Encoder`] stores the frames.

mod cut;
mod director;
mod encode;
mod framing;
mod highlights;
#[cfg(test)]
mod tests;
mod titles;

pub use cut::{Card, Cut, Mark, Moment, Shot, Words};
pub use director::{Brief, Dice, Director};
pub use encode::{Encoder, Medium, Size, Stock};
pub use framing::Framing;
