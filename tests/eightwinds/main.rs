//! Tests of the built program. They share one binary, since each more would link Bevy again.

mod commands;
#[cfg(feature = "app")]
mod screen;
