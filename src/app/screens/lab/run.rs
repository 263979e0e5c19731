//! A study being played on threads of its own.

use std::{
    ops::ControlFlow,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use bevy::tasks::{AsyncComputeTaskPool, Task};

use crate::{
    lab::{Findings, Plan, Trial},
    record::{self, Match},
};

/// Dropping it cancels it.
pub struct Run {
    shared: Arc<Shared>,
    worker: JoinHandle<()>,
}

struct Shared {
    plan: Plan,
    cancelled: AtomicBool,
    progress: Mutex<Progress>,
}

#[derive(Default)]
pub struct Progress {
    pub played: u64,
    pub findings: Findings,
    /// Each with its seed, and where it is saved.
    pub faults: Vec<String>,
}

impl Run {
    pub fn start(plan: Plan) -> Result<Self, rayon::ThreadPoolBuildError> {
        let pool = rayon::ThreadPoolBuilder::new().build()?;
        let shared = Arc::new(Shared { plan, cancelled: false.into(), progress: Mutex::default() });
        let theirs = shared.clone();
        Ok(Self { shared, worker: thread::spawn(move || theirs.work(&pool)) })
    }

    pub fn is_going(&self) -> bool {
        !self.worker.is_finished()
    }

    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    pub fn games(&self) -> u64 {
        self.shared.plan.games()
    }

    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        self.shared.progress()
    }

    /// A game of `strong` takes too long for the frame's thread.
    pub fn play_again(&self, variant: usize, seed: u64, swapped: bool) -> Task<Option<Match>> {
        let plan = Plan { seeds: seed..=seed, ..self.shared.plan.clone() };
        AsyncComputeTaskPool::get().spawn(async move {
            let game =
                plan.trials().find(|it| (it.variant, it.swapped) == (variant, swapped))?.game;
            game.recorded(&game.play().ok()?.answers).ok()
        })
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Shared {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, pool: &rayon::ThreadPool) {
        let play = |trial: &Trial| {
            let outcome = self.plan.play(trial, &self.cancelled)?;
            self.progress().played += 1;
            Some(outcome.map(|played| played.summary))
        };
        let _ = self.plan.run(pool, play, |trial, outcome| {
            match outcome {
                Some(Ok(summary)) => {
                    _ = self.progress().findings.add(&self.plan.line(trial, summary))
                }
                Some(Err(fault)) => {
                    let saved =
                        self.plan.save(trial, fault.before(), &record::home().join("failed"));
                    self.progress().faults.push(match saved {
                        Ok(path) => format!("{fault}. It is saved as {}", path.display()),
                        Err(error) => format!("{fault}. {error}"),
                    });
                }
                None => return ControlFlow::Break(()),
            }
            ControlFlow::Continue(())
        });
    }
}
