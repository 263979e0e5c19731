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

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::{
    interruption,
    output::{Outcome, note},
};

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

    pub fn note(&mut self, done: usize, all: usize) -> ControlFlow<()> {
        if done == 0 {
            self.began = Instant::now();
        } else if done < all {
            let left = self.began.elapsed().mul_f64((all - done) as f64 / done as f64);
            let percent = done * 100 / all;
            let line = format!("Filming: {percent}%, {} left", HumanDuration(left));
            if io::stderr().is_terminal() {
                self.bar.set_position(percent as u64);
                self.bar.set_message(line);
            } else if done == 1 || (self.said.0 != line && self.said.1.elapsed() >= LINE_INTERVAL) {
                note(&line);
                self.said = (line, Instant::now());
            }
        }
        match self.stopped.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
