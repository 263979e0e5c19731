//! `report`, run as a child process so that the window never waits for it.

use std::{
    env, fmt,
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread::{self, JoinHandle},
    time::Duration,
};

use indicatif::HumanDuration;
use serde::{Deserialize, Serialize};

/// What `report --attended` tells the window. Each is one line of JSON on its standard output.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobStatus {
    Filming(Progress),
    /// With the reason, for the player.
    Failed(String),
}

/// How far filming has got.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    percent: usize,
    seconds_left: u64,
}

impl Progress {
    /// There is none before the first frame has been timed, or after the last.
    pub fn new(frames_done: usize, frames: usize, elapsed: Duration) -> Option<Self> {
        (1..frames).contains(&frames_done).then(|| {
            let left = elapsed.mul_f64((frames - frames_done) as f64 / frames_done as f64);
            Self {
                percent: frames_done * 100 / frames,
                seconds_left: left.as_secs_f64().round() as u64,
            }
        })
    }

    /// From 0 to 1.
    pub fn share(self) -> f32 {
        self.percent as f32 / 100.0
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let left = HumanDuration(Duration::from_secs(self.seconds_left));
        write!(f, "Filming: {}%, {left} left", self.percent)
    }
}

/// It stops when its input is closed, so it never outlives the window.
pub struct Job {
    pub out: PathBuf,
    child: Child,
    statuses: Receiver<JobStatus>,
    /// The threads that read its two outputs. They end when it does.
    readers: [JoinHandle<()>; 2],
    progress: Option<Progress>,
    failure: Option<String>,
    /// The lines of its standard error. The last is shown if it dies without giving a reason.
    complaints: Receiver<String>,
}

pub enum End {
    Made,
    Cancelled,
    Failed(String),
}

impl Job {
    pub fn start(battle: &Path, out: PathBuf, options: &str) -> io::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.args(["report", "--attended"]).args(options.split_whitespace());
        command
            .arg("--out")
            .arg(std::path::absolute(&out)?)
            .arg("--")
            .arg(battle)
            .env("NO_COLOR", "1");
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (stdout, stderr) =
            child.stdout.take().zip(child.stderr.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (statuses, out_reader) = read_lines(stdout, |line| serde_json::from_str(&line).ok());
        let (complaints, error_reader) = read_lines(stderr, Some);
        let readers = [out_reader, error_reader];
        Ok(Self { out, child, statuses, readers, progress: None, failure: None, complaints })
    }

    pub fn progress(&self) -> Option<Progress> {
        self.progress
    }

    pub fn cancel(&mut self) {
        self.child.stdin = None;
    }

    /// Takes in what it has reported. Returns how it ended, once it has.
    pub fn poll(&mut self) -> Option<End> {
        let is_finished = self.readers.iter().all(JoinHandle::is_finished);
        for status in self.statuses.try_iter() {
            match status {
                JobStatus::Filming(progress) => self.progress = Some(progress),
                JobStatus::Failed(why) => self.failure = Some(why),
            }
        }
        let status = is_finished.then(|| self.child.try_wait().ok())???;
        Some(match self.failure.take().or(self.complaints.try_iter().last()) {
            _ if status.success() => End::Made,
            _ if self.child.stdin.is_none() => End::Cancelled,
            why => End::Failed(why.map_or(status.to_string(), |why| why.trim().to_owned())),
        })
    }
}

fn read_lines<T: Send + 'static>(
    pipe: impl io::Read + Send + 'static,
    parse: fn(String) -> Option<T>,
) -> (Receiver<T>, JoinHandle<()>) {
    let (sender, receiver) = mpsc::channel();
    let reader = thread::spawn(move || {
        for item in BufReader::new(pipe).lines().map_while(Result::ok).filter_map(parse) {
            sender.send(item).ok();
        }
    });
    (receiver, reader)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_crosses_between_the_processes_and_is_put_into_words() {
        let progress = Progress::new(40, 100, Duration::from_secs(80)).unwrap();
        let line = serde_json::to_string(&JobStatus::Filming(progress)).unwrap();
        assert_eq!(line, r#"{"filming":{"percent":40,"seconds_left":120}}"#);
        assert_eq!(serde_json::from_str::<JobStatus>(&line).unwrap(), JobStatus::Filming(progress));
        assert_eq!(progress.to_string(), "Filming: 40%, 2 minutes left");
        assert_eq!(Progress::new(0, 100, Duration::ZERO), None);
    }
}
