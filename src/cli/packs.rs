//! The homebrew packs that a command uses.

use std::path::PathBuf;

use super::output::{Outcome, warn};
use crate::{content::Library, record};

/// What becomes of a command when a pack that it names is broken.
#[derive(Clone, Copy, PartialEq)]
pub enum IfBroken {
    /// Its results would mislead without the pack.
    Stop,
    GoOn,
}

/// The packs of the data folder, and then those named. A broken one of the former is left out.
pub fn library(named: &[PathBuf], if_broken: IfBroken) -> Outcome<Library> {
    let kept = Library::packs_in(&record::home().join("packs"));
    let kept = kept.iter().map(|folder| (folder, IfBroken::GoOn));
    let mut library = Library::default();
    for (folder, if_broken) in kept.chain(named.iter().map(|folder| (folder, if_broken))) {
        match library.add(folder) {
            Ok(_) => {}
            Err(error) if if_broken == IfBroken::Stop => return Err(error.into()),
            Err(error) => {
                error.to_string().lines().for_each(warn);
                warn(format_args!("the pack {} is left out", folder.display()));
            }
        }
    }
    Ok(library)
}
