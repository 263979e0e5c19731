//! Saving after every answer without holding up the frame.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, mpsc},
    thread,
};

use super::{Record, RecordError, autosave_path, disk::move_file};
use crate::content::{numbered, slug};

/// Writes the newest record that it has been given, on its own thread.
pub struct Autosaver {
    /// Taken on drop, to let the thread finish.
    worker: Option<(mpsc::Sender<Record>, thread::JoinHandle<()>)>,
    failure: Arc<Mutex<Option<RecordError>>>,
}

impl Autosaver {
    pub fn new(path: PathBuf) -> Self {
        let (sender, records) = mpsc::channel::<Record>();
        let failure = Arc::<Mutex<_>>::default();
        let report = failure.clone();
        let thread = thread::spawn(move || {
            let modified = || path.metadata().and_then(|it| it.modified()).ok();
            let mut written = None;
            while let Ok(record) = records.recv() {
                let record = records.try_iter().last().unwrap_or(record);
                let kept = if modified() == written { Ok(()) } else { make_way(&path, &record) };
                let saved = kept.and_then(|()| record.save(&path)).map(|()| written = modified());
                if let Ok(mut failure) = report.lock() {
                    *failure = saved.err();
                }
            }
        });
        Self { worker: Some((sender, thread)), failure }
    }

    pub fn save(&self, record: Record) {
        if let Some((sender, _)) = &self.worker {
            // The thread listens until the sender is dropped.
            sender.send(record).ok();
        }
    }

    /// Why the latest write failed. One that succeeds clears it.
    pub fn failure(&self) -> Option<RecordError> {
        self.failure.lock().ok()?.clone()
    }
}

/// Keeps whatever the autosave holds that the newcomer does not: an earlier battle, a later point
/// of this one, or the battle of a second copy of the game.
fn make_way(path: &Path, newcomer: &Record) -> Result<(), RecordError> {
    let kept = |name: &str| path.with_file_name("battles").join(format!("{name}.battle"));
    match Record::load(path) {
        Ok(old) if old.answers() == 0 || newcomer.continues(&old) => Ok(()),
        Ok(old) => {
            // A battle and one played on from it share their first seed, but not their last.
            let seed = old.seeds().last().unwrap_or_default();
            let name = format!("{}-seed-{seed}", slug(&old.scenario().name));
            old.save_beside(&kept(&name)).map(drop)
        }
        // A newer release may have written it.
        Err(_) if path.exists() => {
            move_file(path, &kept(&numbered("unread", "-", |name| kept(name).exists())))
        }
        Err(_) => Ok(()),
    }
}

impl Default for Autosaver {
    fn default() -> Self {
        Self::new(autosave_path())
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}
