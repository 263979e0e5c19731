//! `report`, run as a child process so that the window never waits for it.

use std::{
    env,
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
};

/// It stops when its input is closed, so it never outlives the window.
pub struct Job {
    pub out: PathBuf,
    child: Child,
    /// The lines that it has written.
    said: Arc<Mutex<Vec<String>>>,
    listener: JoinHandle<()>,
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
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?).lines();
        let said = Arc::<Mutex<Vec<_>>>::default();
        let heard = said.clone();
        let listener = thread::spawn(move || {
            for line in lines.map_while(Result::ok) {
                heard.lock().into_iter().for_each(|mut heard| heard.push(line.clone()));
            }
        });
        Ok(Self { out, child, said, listener })
    }

    /// The share that is done, and the line that says so, such as "Filming: 40%, 2 minutes left".
    pub fn progress(&self) -> Option<(f32, String)> {
        self.said.lock().ok()?.iter().rev().find_map(|line| {
            let percent: f32 = line.strip_prefix("Filming: ")?.split_once('%')?.0.parse().ok()?;
            Some((percent / 100.0, line.clone()))
        })
    }

    pub fn cancel(&mut self) {
        self.child.stdin = None;
    }

    /// Nothing while it is at work.
    pub fn end(&mut self) -> Option<End> {
        let status = self.listener.is_finished().then(|| self.child.try_wait().ok())???;
        let said = self.said.lock().ok()?;
        let error = said.iter().find_map(|line| line.trim().strip_prefix(['×', 'x']));
        Some(match error.or(said.last().map(String::as_str)) {
            _ if status.success() => End::Made,
            _ if self.child.stdin.is_none() => End::Cancelled,
            why => End::Failed(why.map_or(status.to_string(), |why| why.trim().to_owned())),
        })
    }
}
