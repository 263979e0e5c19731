//! Noticing that a pack's file has been saved, added or removed.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer,
    notify::{RecommendedWatcher, RecursiveMode},
};

use super::{
    FileError, Flaw, absolute,
    pack::{is_hidden, is_ron},
};

/// An editor may take several steps to save a file, and they should count as one change.
const SETTLING_TIME: Duration = Duration::from_millis(200);

/// Watches folders that are packs, or that hold packs. They need not exist yet.
///
/// Folders are watched and not files, since many editors save by renaming a new file over the old.
pub struct PackWatcher {
    folders: Vec<PathBuf>,
    changes: Receiver<DebounceEventResult>,
    _debouncer: Debouncer<RecommendedWatcher>,
}

impl PackWatcher {
    /// Make it before reading the packs, so that no change falls between the two.
    pub fn new(folders: &[PathBuf]) -> Result<Self, FileError> {
        let failure = |path: &Path, error| {
            Flaw::new(format!("cannot be watched for changes: {error}")).in_file(path.display())
        };
        let folders: Vec<PathBuf> = folders.iter().map(|it| absolute(it).into()).collect();
        let (sender, changes) = mpsc::channel();
        let mut debouncer = new_debouncer(SETTLING_TIME, sender)
            .map_err(|error| failure(Path::new("the packs"), error))?;
        // The folder above shows one being made or replaced. Edits are seen without it.
        for above in folders.iter().filter_map(|it| it.ancestors().skip(1).find(|it| it.is_dir())) {
            debouncer.watcher().watch(above, RecursiveMode::NonRecursive).ok();
        }
        for folder in folders.iter().filter(|it| it.is_dir()) {
            let watched = debouncer.watcher().watch(folder, RecursiveMode::Recursive);
            watched.map_err(|error| failure(folder, error))?;
        }
        Ok(Self { folders, changes, _debouncer: debouncer })
    }

    /// Blocks until the packs may have changed. Read them after each call, even one that fails.
    pub fn wait(&mut self) -> Result<(), FileError> {
        self.wait_for(Duration::MAX).map(drop)
    }

    /// Returns false if nothing happens for this long.
    fn wait_for(&mut self, timeout: Duration) -> Result<bool, FileError> {
        loop {
            let changed = match self.changes.recv_timeout(timeout) {
                Ok(Ok(DebouncedEventBatch::Events(events))) => {
                    events.iter().any(|event| self.is_affected_by(&event.path))
                }
                Err(RecvTimeoutError::Timeout) => return Ok(false),
                // Events were lost.
                _ => true,
            };
            if changed {
                // A folder may be new, and a watch does not pass to one that takes another's name.
                *self = Self::new(&self.folders)?;
                return Ok(true);
            }
        }
    }

    fn is_affected_by(&self, path: &Path) -> bool {
        // What is no longer there may have been a folder.
        let may_hold_content = is_ron(path) || !path.is_file();
        self.folders.iter().any(|folder| match path.strip_prefix(folder) {
            Ok(inner) => may_hold_content && !inner.iter().any(is_hidden),
            Err(_) => folder.starts_with(path),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    /// A watcher of `pack`, which holds `lore.ron`.
    fn watching() -> (TempDir, PathBuf, PackWatcher) {
        let home = tempfile::tempdir().unwrap();
        let pack = home.path().join("pack");
        fs::create_dir(&pack).unwrap();
        fs::write(pack.join("lore.ron"), "old").unwrap();
        let watcher = PackWatcher::new(std::slice::from_ref(&pack)).unwrap();
        (home, pack, watcher)
    }

    #[track_caller]
    fn assert_notices(watcher: &mut PackWatcher) {
        assert_eq!(watcher.wait_for(Duration::from_secs(30)), Ok(true));
    }

    #[test]
    fn every_save_is_noticed_whether_in_place_or_by_renaming() {
        let (_home, pack, mut watcher) = watching();
        for _ in 0..2 {
            fs::write(pack.join(".draft"), "new").unwrap();
            fs::rename(pack.join(".draft"), pack.join("lore.ron")).unwrap();
            assert_notices(&mut watcher);
            fs::write(pack.join("lore.ron"), "newer").unwrap();
            assert_notices(&mut watcher);
        }
        fs::remove_file(pack.join("lore.ron")).unwrap();
        assert_notices(&mut watcher);
    }

    #[test]
    fn a_folder_is_followed_when_it_is_removed_and_made_again() {
        let (_home, pack, mut watcher) = watching();
        fs::remove_dir_all(&pack).unwrap();
        assert_notices(&mut watcher);
        fs::create_dir_all(pack.join("lores")).unwrap();
        assert_notices(&mut watcher);
        fs::write(pack.join("lores/frost.ron"), "new").unwrap();
        assert_notices(&mut watcher);
    }

    #[cfg(unix)]
    #[test]
    fn a_pack_that_is_linked_into_the_folder_is_watched() {
        let ((_home, packs, mut watcher), elsewhere) = (watching(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(elsewhere.path(), packs.join("frost")).unwrap();
        assert_notices(&mut watcher);
        fs::write(elsewhere.path().join("frost.ron"), "new").unwrap();
        assert_notices(&mut watcher);
    }

    #[test]
    fn reading_a_pack_and_saving_other_files_are_not_changes() {
        let (home, pack, mut watcher) = watching();
        fs::read(pack.join("lore.ron")).unwrap();
        for other in [pack.join(".lore.ron.swp"), pack.join("notes.txt"), home.path().join("a.ron")]
        {
            fs::write(other, "new").unwrap();
        }
        assert_eq!(watcher.wait_for(SETTLING_TIME * 5), Ok(false));
    }
}
