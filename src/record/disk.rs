//! Where battles are kept, and how they are read and written.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;
use ron::ser::PrettyConfig;

use super::{Record, stored::File};
use crate::content::{
    At, Checked, Editable, FileError, Flaw, Kind, absolute, parse, read_text, require,
};

const MOST_MEBIBYTES: u64 = 256;

/// Why a battle could not be loaded or saved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(transparent)]
pub struct RecordError(FileError);

/// The folder for the autosave and for the player's own files.
pub fn home() -> PathBuf {
    let chosen = env::var_os("EIGHTWINDS_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let usual = || Some(ProjectDirs::from("", "", "eightwinds")?.data_dir().to_owned());
    chosen.or_else(usual).unwrap_or_else(|| ".".into())
}

/// Where the player's own packs are kept, a folder each.
pub fn packs_folder() -> PathBuf {
    home().join("packs")
}

/// The packs of the data folder in order of name, and then some others.
pub fn pack_folders(named: &[PathBuf]) -> Vec<PathBuf> {
    let mut packs = kept_in(&packs_folder());
    packs.retain(|path| path.is_dir());
    [&packs, named].concat()
}

/// Where the player's own armies or scenarios are kept.
pub fn own_folder(kind: Kind, home: &Path) -> PathBuf {
    home.join(if kind == Kind::Army { "armies" } else { "scenarios" })
}

/// Their absolute paths. A book or a lore that is kept beside them is left out.
pub fn own_files(kind: Kind, home: &Path) -> Vec<String> {
    let is_ron = |it: &&PathBuf| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
    let is_wanted = |it: &&PathBuf| Kind::of(it).ok().is_none_or(|found| found == kind);
    kept_in(&own_folder(kind, home))
        .iter()
        .filter(is_ron)
        .filter(is_wanted)
        .map(|it| absolute(it))
        .collect()
}

/// What is in a folder and is not hidden, in order of name.
fn kept_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = shown.map(|it| it.path()).collect();
    paths.sort();
    paths
}

pub fn autosave_path() -> PathBuf {
    home().join("autosave.battle")
}

impl Record {
    pub fn load(path: &Path) -> Result<Self, RecordError> {
        let record = read_text(path, MOST_MEBIBYTES).and_then(|text| Self::read(&text));
        record.map_err(|flaw| RecordError(flaw.in_file(path.display())))
    }

    /// If this fails, any file already there is left as it was. It fails rather than write what
    /// would not load.
    pub fn save(&self, path: &Path) -> Result<(), RecordError> {
        let saved = self
            .check()
            .at("cannot be saved")
            .and_then(|()| self.written())
            .and_then(|text| save_text(path, &text));
        saved.map_err(|flaw| RecordError(flaw.in_file(path.display())))
    }

    pub(super) fn read(text: &str) -> Checked<Self> {
        parse::<File>(text)?.read()
    }

    /// A line for each answer, so that an error's line number is a place in the battle.
    pub(super) fn written(&self) -> Checked<String> {
        let layout = PrettyConfig::new().depth_limit(2).indentor(" ").new_line("\n");
        let abridged = self.abridged();
        let file = File::of(&abridged);
        let text = ron::ser::to_string_pretty(&file, layout).map_err(Flaw::new)? + "\n";
        let too_large = format!("cannot be saved: larger than the limit of {MOST_MEBIBYTES} MiB");
        require(text.len() as u64 <= MOST_MEBIBYTES << 20, too_large).map(|()| text)
    }
}

/// Saves an army or a scenario. If this fails, any file already there is left as it was.
pub fn save_content(content: &impl Editable, path: &Path) -> Result<(), FileError> {
    let text = content.written(path.parent().unwrap_or(path));
    text.and_then(|text| save_text(path, &text)).map_err(|flaw| flaw.in_file(path.display()))
}

pub(super) fn move_file(from: &Path, to: &Path) -> Result<(), RecordError> {
    let moved = fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::rename(from, to));
    let failure = |error| Flaw::new(format!("cannot be moved to {}: {error}", to.display()));
    moved.map_err(|error| RecordError(failure(error).in_file(from.display())))
}

fn save_text(path: &Path, text: &str) -> Checked {
    replace_file(path, |file| file.write_all(text.as_bytes()))
        .map_err(|error| Flaw::new(format!("cannot be saved: {error}")))
}

/// Writes a file whole or not at all, making its folder if need be.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // Made with `create_new` to have ordinary permissions, where a temporary file's are private.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
