//! The Winds phase, and the rules that every spell follows.

mod bound;
mod casting;
mod counterspells;
mod generation;
mod nexi;
mod phase;
mod reference;
mod remains;

use super::*;
