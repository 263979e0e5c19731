//! Keeping what a save would otherwise destroy.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use super::{Record, RecordError, replace_file};
use crate::content::{FileError, Flaw, numbered};

/// The path with this ending, and with a number after its stem if that is taken.
fn free_name(path: &Path, ending: &str, is_taken: impl Fn(&Path) -> bool) -> PathBuf {
    let named = |stem: &str| path.with_file_name(format!("{stem}.{ending}"));
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    named(&numbered(&stem, "-", |stem| is_taken(&named(stem))))
}

/// Copies a RON file to `NAME.ron.bak`, or to the next such name that holds nothing else.
pub fn back_up(path: &Path) -> Result<PathBuf, FileError> {
    let copied = fs::read(path).and_then(|bytes| {
        let holds_another = |it: &Path| it.exists() && fs::read(it).ok().as_ref() != Some(&bytes);
        let backup = free_name(path, "ron.bak", holds_another);
        replace_file(&backup, |file| file.write_all(&bytes)).map(|()| backup)
    });
    let failure =
        |error| Flaw::new(format!("is left as it was, since no backup could be made: {error}"));
    copied.map_err(|error| failure(error).in_file(path.display()))
}

impl Record {
    /// Saves it under this name, or a numbered one if a file there holds anything that this battle
    /// does not. Returns the name.
    pub fn save_beside(&self, path: &Path) -> Result<PathBuf, RecordError> {
        let is_its_own = |old: Self| self.continues(&old);
        let is_taken = |it: &Path| it.exists() && !Self::load(it).is_ok_and(is_its_own);
        let path = free_name(path, "battle", is_taken);
        self.save(&path).map(|()| path)
    }
}
