//! The homebrew packs that a command uses.

use std::path::PathBuf;

use super::output::{Outcome, note};
use crate::{content::Library, record};

/// The packs of the data folder, and then those named. Results would mislead without a pack that
/// was asked for, so a broken one of those is a failure.
pub fn library(named: &[PathBuf]) -> Outcome<Library> {
    let mut library = all_that_load(&[]);
    named.iter().try_for_each(|folder| library.add(folder).map(drop))?;
    Ok(library)
}

/// The same, leaving out each broken pack with a warning.
pub fn all_that_load(named: &[PathBuf]) -> Library {
    let (library, broken) = Library::with_packs(&record::pack_folders(named));
    for (folder, error) in broken {
        error.to_string().lines().for_each(|line| note(format_args!("warning: {line}")));
        note(format_args!("warning: the pack {} is left out", folder.display()));
    }
    library
}
