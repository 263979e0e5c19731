//! The replay, captions and the report, from the window.

use super::*;

/// At the result of a battle between computers, which is the autosave.
fn at_the_result(home: &Path) -> Window {
    let mut sim = Command::new(env!("CARGO_BIN_EXE_eightwinds"));
    sim.current_dir(home).args(["sim", "first-battle", "--seed", "3", "--save", "."]);
    assert!(sim.output().unwrap().status.success());
    fs::rename(home.join("winds-3.battle"), home.join("autosave.battle")).unwrap();
    let mut window = Window::open(home);
    window.press("Continue");
    window
}

#[test]
#[ignore = "needs a display"]
fn a_replay_is_scrubbed_captioned_and_played_on_from() {
    let home = tempfile::tempdir().unwrap();
    let mut window = at_the_result(home.path());
    window.press("Watch the replay");
    window.press("Timeline");
    window.press("Step on");
    let middle = window.look();
    assert!((3..10).contains(&middle["clock"]["turn"].as_u64().unwrap()), "{middle}");
    window.press("A turn on");
    window.key("Right");
    assert!(window.look()["clock"]["turn"].as_u64() > middle["clock"]["turn"].as_u64());
    window.press("Timeline");
    window.key("Right");
    assert_eq!(window.look()["unplayed"], middle["unplayed"]);

    window.key("c");
    window.press("Pin this view");
    "oops".chars().for_each(|letter| window.key(&letter.to_string()));
    window.press("Keep");
    window.press("Play on from here…");
    window.press("Play on");
    window.press("OK");
    let branch = window.until("a question", |seen| seen["prompt"].is_object());
    assert_eq!(branch["clock"]["turn"], middle["clock"]["turn"]);
    let kept = fs::read_to_string(home.path().join("battles/first-battle-1.battle")).unwrap();
    assert!(kept.contains("\"oops\"") && kept.contains("pitch:") && kept.contains("Ended("));
}

#[test]
#[ignore = "needs a display"]
fn the_replay_of_a_lessons_position_leaves_the_last_real_battle_alone() {
    let home = tempfile::tempdir().unwrap();
    drop(at_the_result(home.path()));
    let autosave = || fs::read(home.path().join("autosave.battle")).unwrap();
    let (before, mut window) = (autosave(), Window::open(home.path()));
    window.press_all(&["Lessons", "Try it yourself", "Menu", "Watch the replay", "Timeline"]);
    window.key("c");
    window.press_all(&["Pin this view", "Keep", "Back to the battle"]);
    window.until("a question", |seen| seen["screen"] == "Battle" && seen["idle"] == true);
    finish_the_step(&mut window);
    assert!(autosave() == before);
}

#[test]
#[ignore = "needs a display"]
fn one_click_writes_the_page_and_a_film_can_be_stopped() {
    let home = tempfile::tempdir().unwrap();
    let (mut window, folder) =
        (at_the_result(home.path()), home.path().join("reports/first-battle-1"));
    window.press("Write the report");
    window.until("the page", |seen| seen["buttons"]["Open report.html"].is_array());
    assert!(fs::read_to_string(folder.join("report.html")).unwrap().contains("The reckoning"));
    window.press("A short GIF");
    window.press("Stop");
    window.until("the film stopping", |seen| seen["buttons"]["A short GIF"].is_array());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}
