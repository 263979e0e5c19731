//! Drives the real window with xdotool, and reads its probe to know what it shows.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

/// Only a window that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Window {
    game: Child,
    probe: PathBuf,
    /// The keys, clicks and drags so far.
    pub inputs: u32,
}

impl Window {
    /// Opens the menu, with the player's files in `home`.
    pub fn open(home: &Path) -> Self {
        Self::run(home, &[], "New battle")
    }

    /// Runs a command, and waits for a button of the screen that it opens.
    pub fn run(home: &Path, arguments: &[&str], button: &str) -> Self {
        let probe = home.join("probe.json");
        let _ = fs::remove_file(&probe);
        let mut command = Command::new(env!("CARGO_BIN_EXE_eightwinds"));
        command
            .args(arguments)
            .current_dir(home)
            .env("EIGHTWINDS_HOME", home)
            .env("EIGHTWINDS_PROBE", &probe);
        let mut window = Self { game: command.spawn().unwrap(), probe, inputs: 0 };
        window.until(button, |seen| seen["buttons"][button].is_array());
        window.input(&["search", "--name", "Eightwinds", "windowfocus"]);
        window
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let seen = fs::read(&self.probe)
                .map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap());
            if !seen.is_null() && holds(&seen) {
                return seen;
            }
            assert_eq!(self.game.try_wait().unwrap(), None, "the game ended before {what}");
            assert!(start.elapsed() < PATIENCE, "never saw {what}: {seen}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn look(&mut self) -> Value {
        self.until("a frame", |_| true)
    }

    pub fn send(&self, words: &[&str]) {
        let sent = Command::new("xdotool").args(words).status().expect("xdotool is installed");
        assert!(sent.success());
    }

    pub fn resize(&mut self, (width, height): (u32, u32)) {
        let (width, height) = (width.to_string(), height.to_string());
        self.input(&["search", "--name", "Eightwinds", "windowsize", &width, &height]);
    }

    /// Waits until the input has been read, acted on and drawn.
    fn input(&mut self, words: &[&str]) {
        self.inputs += u32::from(matches!(words[0], "key" | "click" | "mousedown"));
        self.send(words);
        let sent = self.look()["frame"].as_u64();
        self.until("three frames", |seen| seen["frame"].as_u64() >= sent.map(|frame| frame + 3));
    }

    pub fn key(&mut self, key: &str) {
        self.input(&["key", key]);
    }

    fn point(&mut self, at: &Value) {
        let [x, y] =
            [0, 1].map(|axis| format!("{:.0}", at[axis].as_f64().expect("a place on screen")));
        self.input(&["mousemove", "--", &x, &y]);
    }

    pub fn click(&mut self, at: &Value) {
        self.point(at);
        self.input(&["click", "1"]);
    }

    pub fn drag(&mut self, from: &Value, to: &Value) {
        self.point(from);
        self.input(&["mousedown", "1"]);
        self.point(to);
        self.input(&["mouseup", "1"]);
    }

    /// A panel that has just opened may yet move, so the pointer follows the button.
    pub fn press(&mut self, label: &str) {
        let mut pointed = Value::Null;
        loop {
            let mut seen = self.until(label, |seen| seen["buttons"][label].is_array());
            let at = seen["buttons"][label].take();
            if at == pointed {
                return self.input(&["click", "1"]);
            }
            self.point(&at);
            pointed = at;
        }
    }

    pub fn press_all(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.press(label));
    }

    pub fn unit(&mut self, name: &str) -> Value {
        let seen = self.look();
        let mut units = seen["units"].as_array().unwrap().iter();
        units.find(|unit| unit["name"] == name).expect("the unit is on the table").clone()
    }

    pub fn click_unit(&mut self, name: &str) {
        let unit = self.unit(name);
        self.click(&unit["at"]);
    }

    /// Presses a key that must be taken as an answer.
    pub fn answer(&mut self, key: &str) {
        let before = self.look()["answers"].clone();
        self.key(key);
        self.until("the answer being taken", |seen| {
            seen["answers"] != before && seen["idle"] == true
        });
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.game.kill();
        let _ = self.game.wait();
    }
}
