//! A bug in the rules or in a computer player must not cost anybody their battle.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
};

use super::{Match, RecordError};

/// What a panic said.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Breakdown(String);

/// Whatever `work` was changing must not be used after a breakdown.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Breakdown> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Breakdown(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message").into())
    })
}

impl Match {
    /// After a breakdown the battle is as it was before.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, Breakdown> {
        let before = self.record().clone();
        guarded(|| work(self)).inspect_err(|_| *self = Self::resume(before).0)
    }

    /// Saves a copy for a bug report, and returns its path.
    pub fn keep_as_evidence(&self, home: &Path) -> Result<PathBuf, RecordError> {
        let record = self.record();
        let path = home.join(format!("failed/{}-{}.battle", record.seed(), record.answers()));
        record.save_beside(&path)
    }
}
