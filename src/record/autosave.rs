//! Saving after every answer without holding up the frame.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, mpsc},
    thread,
};

use super::{Record, RecordError, autosave_path};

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
            while let Ok(record) = records.recv() {
                let saved = records.try_iter().last().unwrap_or(record).save(&path);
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
