//! What players can write in RON: armies, lores, tables, terrain and scenarios.

mod figure;
mod terrain;

pub use figure::*;
pub use terrain::*;
