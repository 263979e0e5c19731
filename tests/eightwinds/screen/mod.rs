//! Battles played in the real window, with real mouse and key input. `scripts/test` runs them.

mod command;
mod dialogs;
mod editors;
mod idle;
mod replay;
mod rough;
mod window;

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};
use window::Window;

const HEX: &str = "Curse of Arrow Attraction";
/// Red goes first and knows a hex; blue knows Dispel Magic. Both are cast, and the hex is lost.
const PINNED: &str = "terms: (
    pinned: {
        SpellGeneration: [2, 5, 6, 3, 4, 1, 5, 6, 1, 3],
        WindsStrength: [4, 4], RollOff: [6, 1, 6, 1], Drift: [3], Channelling: [2, 2],
        Casting: [4, 4, 4, 4], Dispel: [1, 1], ChargeRange: [6, 6],
    },";

fn begin_first_battle(home: &Path) -> Window {
    let scenario = fs::read_to_string("scenarios/first-battle.ron").unwrap();
    fs::create_dir(home.join("scenarios")).unwrap();
    let pinned = scenario.replacen("terms: (", PINNED, 1).replacen("First Battle", "Pinned", 1);
    fs::write(home.join("scenarios/pinned.ron"), pinned).unwrap();
    let mut window = Window::open(home);
    for button in ["New battle", "Scenario", "Pinned", "Begin the battle", "Speed: Instant"] {
        window.press(button);
    }
    window
}

fn advance(window: &mut Window, name: &str) {
    let unit = window.unit(name);
    window.drag(&unit["at"], &unit["ahead"]);
    window.answer("Return");
}

/// Drags the left corner handle of a unit that faces up the screen.
fn wheel(window: &mut Window, name: &str) {
    window.click_unit(name);
    let handle = window.look()["handles"][0].clone();
    window.drag(&handle, &json!([handle[0], handle[1].as_f64().unwrap() - 20.0]));
    let legs = window.look()["draft"]["Move"]["legs"].clone();
    assert!(legs[0]["Wheel"].as_f64() > Some(5.0), "{legs}");
    window.answer("Return");
}

/// Answers one question as the script has it, and otherwise does as little as it can.
fn take_a_step(window: &mut Window, seen: &Value) {
    let (kind, ask) = seen["prompt"]["ask"].as_object().unwrap().iter().next().unwrap();
    match (seen["clock"]["turn"].as_u64().unwrap(), kind.as_str()) {
        (_, "Choose") if ask["topic"] == "Steer" => return window.press("Do not steer"),
        (_, "Choose") | (1, "Channel" | "Counter") => return window.answer("Return"),
        (1, "Conjure") if seen["buttons"][HEX].is_array() => {
            window.press(HEX);
            return window.answer("Return");
        }
        (1, "Move") => {
            wheel(window, "Beacon Knights");
            advance(window, "Toll Guard");
        }
        (3, "Move") => advance(window, "Toll Guard"),
        (2 | 4, "Move") => advance(window, "Thorn Spears"),
        (2, "Shoot") if ask["units"] != json!([]) => {
            window.press("Larkbows");
            window.click_unit("Powdermen");
            return window.answer("Return");
        }
        (5, "Charge")
            if ask["units"].as_array().unwrap().contains(&window.unit("Toll Guard")["id"]) =>
        {
            window.key("Escape");
            window.click_unit("Toll Guard");
            window.click_unit("Thorn Spears");
            return window.answer("Return");
        }
        _ => {}
    }
    finish_the_step(window);
}

/// The first time that it is warned of orders unspent, it asks not to be again.
fn finish_the_step(window: &mut Window) {
    let before = window.look()["answers"].clone();
    window.key("f");
    let is_warned = |seen: &Value| seen["buttons"]["End it"].is_array();
    if is_warned(
        &window.until("the step's end", |seen| seen["answers"] != before || is_warned(seen)),
    ) {
        window.press("Always warn me");
        window.answer("f");
    }
}

fn events(home: &Path) -> Vec<Value> {
    let mut report = Command::new(env!("CARGO_BIN_EXE_eightwinds"));
    report.current_dir(home).args(["report", "autosave.battle", "--out", "report.json"]);
    assert!(report.status().unwrap().success());
    let report: Value =
        serde_json::from_slice(&fs::read(home.join("report.json")).unwrap()).unwrap();
    report["events"].as_array().unwrap().clone()
}

#[test]
#[ignore = "needs a display"]
fn the_first_battle_is_played_from_the_menu_to_the_result() {
    let home = tempfile::tempdir().unwrap();
    let mut window = begin_first_battle(home.path());
    loop {
        let seen = window.until("a question", |seen| seen["idle"] == true);
        if seen["over"] == true {
            assert_eq!(seen["clock"]["round"], 6);
            break;
        }
        take_a_step(&mut window, &seen);
    }
    window.press("Main menu");
    window.until("the menu", |seen| seen["buttons"]["Continue"].is_array());

    let events = events(home.path());
    let all = |kind: &'static str| events.iter().filter(move |event| event["kind"] == kind);
    let wheeled = |moved: &Value| {
        let path = moved["path"].as_array().unwrap();
        moved["rule"] == "MOVE-BASIC" && path[0]["facing"] != path[path.len() - 1]["facing"]
    };
    assert!(all("moved").any(wheeled));
    assert!(all("charge_ended").any(|charge| charge["rule"] == "CHARGE-MOVE"));
    assert!(all("cast_declared").any(|cast| cast["rule"] == "WIND-COUNTER"));
    assert!(all("countered").any(|spell| spell["spell"] == "BATTLE-ARROWS"));
    for kind in ["shot", "melee_decided", "ended"] {
        assert!(all(kind).next().is_some(), "no {kind}");
    }
}

#[test]
#[ignore = "needs a display"]
fn undo_takes_an_answer_back_and_continue_survives_a_kill() {
    let home = tempfile::tempdir().unwrap();
    let mut window = begin_first_battle(home.path());
    while window.look()["prompt"]["ask"]["Deploy"].is_null() {
        window.answer("Return");
    }
    window.answer("Return");
    window.answer("Return");
    assert_eq!(window.look()["units"].as_array().unwrap().len(), 2);
    window.answer("ctrl+z");
    let before = window.look();
    assert_eq!(before["units"].as_array().unwrap().len(), 1);
    let saved = || events(home.path()).iter().filter(|event| event["kind"] == "deployed").count();
    window.until("the autosave", |_| saved() == 1);
    drop(window);

    let mut window = Window::open(home.path());
    window.press("Continue");
    let after = window.until("the battle", |seen| seen["screen"] == "Battle");
    assert_eq!((&after["answers"], &after["prompt"]), (&before["answers"], &before["prompt"]));
}

#[test]
#[ignore = "needs a display"]
fn a_conceded_battle_is_fought_again_and_the_settings_outlast_the_window() {
    let home = tempfile::tempdir().unwrap();
    let mut window = begin_first_battle(home.path());
    window.answer("Return");
    for button in ["Menu", "Blue concedes", "Rematch", "Menu", "Settings", "125%", "Close"] {
        window.press(button);
    }
    let rematch = window.look();
    assert_eq!((&rematch["screen"], &rematch["answers"]), (&json!("Battle"), &json!(0)));
    drop(window);

    let mut window = Window::open(home.path());
    window.press("Continue");
    let resumed = window.until("the battle", |seen| seen["buttons"]["Menu"].is_array());
    assert_eq!(resumed["buttons"]["Menu"], rematch["buttons"]["Menu"], "the text is as large");
}
