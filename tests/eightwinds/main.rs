//! Tests of the built program. They share one binary, since each more would link Bevy again.

#[cfg(feature = "app")]
mod screen;
