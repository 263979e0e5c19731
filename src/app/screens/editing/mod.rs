//! What the army builder and the battlefield editor share.

pub mod draft;
mod dropped;
pub mod toolbar;

pub use dropped::Dropped;
pub(super) use dropped::plugin;
