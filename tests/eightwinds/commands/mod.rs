//! The commands that need no display, run as a script would run them.

#[cfg(unix)]
mod browser;
mod download;
mod factions;
#[cfg(unix)]
mod faults;
mod files;
#[cfg(all(unix, feature = "app"))]
mod film;
mod homebrew;
mod keeping;
mod lessons;
mod odds;
mod reopening;
mod report;
mod samples;
mod sim;
mod systems;
mod usage;

use std::{fs, path::PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_eightwinds");

/// An empty folder to work in, with no display.
struct Desk(TempDir);

struct Printed {
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a finished battle in `winds-3.battle`.
    fn with_battle() -> Self {
        let desk = Self::new();
        desk.run(0, "sim first-battle --seed 3 --red random --blue random --save .");
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    #[track_caller]
    fn run(&self, status: i32, arguments: &str) -> Printed {
        self.finish(status, Command::new(PROGRAM).args(arguments.split_whitespace()))
    }

    /// Runs a shell script in which `$0` is the program.
    #[cfg(unix)]
    #[track_caller]
    fn shell(&self, status: i32, script: &str) -> Printed {
        self.finish(status, Command::new("sh").args(["-c", script, PROGRAM]))
    }

    #[track_caller]
    fn finish(&self, status: i32, command: &mut Command) -> Printed {
        command.current_dir(&self.0).env("EIGHTWINDS_HOME", self.0.path());
        let ended = command.env_remove("DISPLAY").env("NO_COLOR", "1").assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        Printed { out: text(&ended.get_output().stdout), err: text(&ended.get_output().stderr) }
    }
}

impl Printed {
    #[track_caller]
    fn complains(&self, of: &str) -> &Self {
        assert!(self.err.contains(of), "expected `{of}` in:\n{}", self.err);
        self
    }

    fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn keys(object: &Value) -> String {
    let mut keys: Vec<_> = object.as_object().unwrap().keys().map(String::as_str).collect();
    keys.sort_unstable();
    keys.join(" ")
}
