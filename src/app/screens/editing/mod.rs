//! What the army builder and the battlefield editor share.

pub mod draft;
mod dropped;
pub mod toolbar;

pub(super) use dropped::plugin;
pub use dropped::{Dropped, is_ours};
