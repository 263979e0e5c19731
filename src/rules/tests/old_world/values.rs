//! The commonest entries.
