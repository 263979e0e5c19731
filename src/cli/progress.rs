//! Watches over filming: says how long is left, and notices a wish to stop.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{
    interruption,
    output::{Outcome, note},
};
use crate::app::Progress;

/// Where there is no terminal to draw a bar on, lines are written no oftener than this.
const LINE_INTERVAL: Duration = Duration::from_secs(2);

pub struct Watch {
    stopped: Arc<AtomicBool>,
    bar: ProgressBar,
    began: Instant,
    /// The last line written, and when.
    said: (String, Instant),
}

impl Watch {
    /// An `attended` one is stopped by the end of standard input as well as by a signal.
    pub fn new(attended: bool) -> Outcome<Self> {
        let stopped = interruption::flag()?;
        if attended {
            let stopped = stopped.clone();
            thread::spawn(move || {
                io::copy(&mut io::stdin(), &mut io::sink()).ok();
                stopped.store(true, Ordering::Relaxed);
            });
        }
        let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:30} {msg}")?);
        let (bar, began) = (bar.with_finish(ProgressFinish::AndClear), Instant::now());
        Ok(Self { stopped, bar, began, said: (String::new(), began) })
    }

    /// How far filming has got after so many frames.
    pub fn progress(&mut self, done: usize, all: usize) -> Option<Progress> {
        if done == 0 {
            self.began = Instant::now();
        }
        Progress::new(done, all, self.began.elapsed())
    }

    pub fn show(&mut self, progress: Progress) {
        let line = progress.to_string();
        if io::stderr().is_terminal() {
            self.bar.set_position((progress.share() * 100.0).round() as u64);
            self.bar.set_message(line);
        } else if self.said.0.is_empty()
            || (self.said.0 != line && self.said.1.elapsed() >= LINE_INTERVAL)
        {
            note(&line);
            self.said = (line, Instant::now());
        }
    }

    pub fn carry_on(&self) -> ControlFlow<()> {
        match self.stopped.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
