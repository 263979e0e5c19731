//! The homebrew packs that a command uses.

use std::path::PathBuf;

use clap::Args;

use super::output::{Outcome, note};
use crate::{content::Library, record};

#[derive(Args)]
pub struct Packs {
    /// A folder of homebrew to use, after the packs in the data folder; give it once for each
    #[arg(long = "pack", value_name = "DIR", global = true)]
    named: Vec<PathBuf>,
    /// Leave out the built-in old-world pack: the published game's faction rules and magic items
    #[arg(long, global = true)]
    no_old_world: bool,
}

#[cfg(feature = "app")]
impl From<&Packs> for crate::app::PackChoice {
    fn from(packs: &Packs) -> Self {
        Self { named: packs.named.clone(), without_old_world: packs.no_old_world }
    }
}

/// The packs of the data folder, and then those named. Results would mislead without a pack that
/// was asked for, so a broken one of those is a failure.
pub fn library(packs: &Packs) -> Outcome<Library> {
    let mut library = loaded(&[]);
    packs.named.iter().try_for_each(|folder| library.add(folder).map(drop))?;
    Ok(library.with_old_world(!packs.no_old_world))
}

/// The same, leaving out each broken pack with a warning.
pub fn all_that_load(packs: &Packs) -> Library {
    loaded(&packs.named).with_old_world(!packs.no_old_world)
}

fn loaded(named: &[PathBuf]) -> Library {
    let (library, broken) = Library::with_packs(&record::pack_folders(named));
    for (folder, error) in broken {
        error.to_string().lines().for_each(|line| note(format_args!("warning: {line}")));
        note(format_args!("warning: the pack {} is left out", folder.display()));
    }
    library
}
