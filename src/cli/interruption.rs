//! Noticing Ctrl+C, so that a long command can finish its files before it stops.

use std::{
    io,
    sync::{Arc, atomic::AtomicBool},
};

use signal_hook::{consts::TERM_SIGNALS, flag};

/// From now on, a signal to stop sets this flag and does not end the process.
pub fn flag() -> io::Result<Arc<AtomicBool>> {
    let stopped = Arc::<AtomicBool>::default();
    for &signal in TERM_SIGNALS {
        flag::register(signal, stopped.clone())?;
    }
    Ok(stopped)
}
