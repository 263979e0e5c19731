//! computer.
