//! Saving after every answer without holding up the frame.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, mpsc},
    thread,
};

use super::{Record, RecordError, autosave_path};
use crate::content::slug;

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

/// Keeps any other battle that is in the autosave, from earlier or from a second copy of the game.
fn make_way(path: &Path, newcomer: &Record) -> Result<(), RecordError> {
    let is_other =
        |old: &Record| (old.seed(), old.scenario()) != (newcomer.seed(), newcomer.scenario());
    let Some(old) = Record::load(path).ok().filter(|old| old.answers() > 0 && is_other(old)) else {
        return Ok(());
    };
    // A battle and one played on from it share their first seed, but not their last.
    let seed = old.seeds().last().unwrap_or_default();
    let name = format!("{}-seed-{seed}.battle", slug(&old.scenario().name));
    old.save(&path.with_file_name("battles").join(name))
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
