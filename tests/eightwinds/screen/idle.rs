//! A window that is left alone. It has no probe here, since that keeps it drawing.

use std::{fs, process::Command, thread, time::Duration};

/// Only a window that never rests takes this many seconds.
const PATIENCE: u32 = 120;

/// The processor time that a process has used, in ticks.
fn ticks(process: u32) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let fields = stat.rsplit_once(')').unwrap().1.split_whitespace();
    fields.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

#[test]
#[ignore = "needs a display"]
fn a_window_that_is_left_waiting_stops_drawing() {
    for arguments in [&[][..], &["play", "first-battle", "--seed", "1"]] {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("settings.ron"), "(quality: Low, speed: Instant)").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_eightwinds"));
        let mut game = command.args(arguments).env("EIGHTWINDS_HOME", home.path()).spawn().unwrap();
        let rests = (0..PATIENCE).any(|_| {
            let before = ticks(game.id());
            thread::sleep(Duration::from_secs(1));
            before > 0 && ticks(game.id()) == before
        });
        let is_open = game.try_wait().unwrap().is_none();
        game.kill().unwrap();
        game.wait().unwrap();
        assert!(is_open && rests, "{arguments:?}: open {is_open}, resting {rests}");
    }
}
