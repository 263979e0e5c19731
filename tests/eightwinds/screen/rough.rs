//! Rough handling. `ROUGH=50` is fifty times as rough, from a new seed.

use std::{thread, time::Duration};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use super::*;

const KEYS: [&str; 26] = [
    "Return",
    "Return",
    "Return",
    "Return",
    "f",
    "f",
    "n",
    "Escape",
    "ctrl+z",
    "space",
    "Left",
    "Right",
    "Up",
    "Down",
    "m",
    "r",
    "x",
    "b",
    "l",
    "g",
    "c",
    "1",
    "3",
    "bracketleft",
    "F1",
    "F2",
];

fn roughness() -> (u32, ChaCha8Rng) {
    let asked = std::env::var("ROUGH").ok().map(|it| it.parse().unwrap());
    let seed = asked.map_or(1, |_| rand::random());
    println!("seed {seed}");
    (asked.unwrap_or(1), ChaCha8Rng::seed_from_u64(seed))
}

/// These leave the game, start another program, or reach files outside the data folder.
fn leads_outside(label: &str) -> bool {
    let words = ["Quit", "Open", "Save as", "Load", "Watch a", "Import", "Choose", "Write the"];
    words.iter().any(|word| label.starts_with(word))
}

#[test]
#[ignore = "needs a display"]
fn the_window_outlasts_random_clicks_keys_and_resizing() {
    let (home, (roughness, mut rng)) = (tempfile::tempdir().unwrap(), roughness());
    let mut window = Window::open(home.path());
    window.press_all(&["New battle", "Begin the battle"]);
    for _ in 0..40 * roughness {
        let seen = window.look();
        let all = seen["buttons"].as_object().unwrap().iter();
        let (outside, safe): (Vec<_>, Vec<_>) = all.partition(|it| leads_outside(it.0));
        let unit = seen["units"].as_array().unwrap().choose(&mut rng).map(|it| &it["at"]);
        let unit = unit.filter(|at| at[0].as_f64() > Some(0.0) && at[1].as_f64() > Some(0.0));
        let spot = json!([rng.random_range(0..1024), rng.random_range(0..600)]);
        match (rng.random_range(0..20), safe.choose(&mut rng)) {
            (0, _) => {
                window.resize(*[(1024, 600), (1280, 720), (1100, 700)].choose(&mut rng).unwrap())
            }
            (1..7, Some((_, button))) => window.click(button),
            (7..10, _) if outside.is_empty() => window.click(unit.unwrap_or(&spot)),
            (10..12, _) if outside.is_empty() => window.drag(unit.unwrap_or(&spot), &spot),
            _ => window.key(KEYS.choose(&mut rng).unwrap()),
        }
    }
    drop(window);
    assert!(!home.path().join("failed").exists(), "the rules broke down");
    assert!(!events(home.path()).is_empty());
}

#[test]
#[ignore = "needs a display"]
fn however_the_game_is_killed_it_continues_at_most_one_answer_behind() {
    let (home, (roughness, mut rng)) = (tempfile::tempdir().unwrap(), roughness());
    let mut window = begin_first_battle(home.path());
    for _ in 0..2 * roughness {
        let seen = window.until("a question", |seen| seen["idle"] == true);
        if seen["over"] == true {
            window.press("Rematch");
        }
        let before = window.look()["answers"].as_u64().unwrap();
        window.send(&["key", "Return", "key", "f"]);
        thread::sleep(Duration::from_millis(rng.random_range(0..500)));
        drop(window);
        window = Window::open(home.path());
        window.press("Continue");
        let after = window.until("the battle", |seen| seen["screen"] == "Battle");
        assert!(after["answers"].as_u64() >= Some(before), "{before}, then {after}");
    }
}
