//! The army builder, the battlefield editor, and placing terrain in turns.

use super::*;

impl Window {
    /// Presses the first button whose label has these words in it.
    fn press_like(&mut self, words: &str) {
        let label = |seen: &Value| {
            seen["buttons"].as_object()?.keys().find(|label| label.contains(words)).cloned()
        };
        let seen = self.until(words, |seen| label(seen).is_some());
        self.press(&label(&seen).unwrap());
    }

    fn feature(&mut self, name: &str) -> Value {
        let find = |seen: &Value| {
            seen["features"].as_array()?.iter().find(|it| it["name"] == name).cloned()
        };
        find(&self.until(name, |seen| find(seen).is_some())).unwrap()["at"].take()
    }

    fn drag_by(&mut self, from: &Value, [x, y]: [f64; 2]) {
        let to = json!([from[0].as_f64().unwrap() + x, from[1].as_f64().unwrap() + y]);
        self.drag(from, &to);
    }
}

/// The report of the battle that has just begun.
fn opening(window: &mut Window, home: &Path) -> Value {
    let saved = home.join("autosave.battle");
    window.until("the battle", |seen| seen["screen"] == "Battle" && saved.exists());
    let mut command = Command::new(env!("CARGO_BIN_EXE_eightwinds"));
    command.current_dir(home).args(["report", "autosave.battle", "--out", "report.json"]);
    assert!(command.status().unwrap().success());
    serde_json::from_slice(&fs::read(home.join("report.json")).unwrap()).unwrap()
}

#[test]
#[ignore = "needs a display"]
fn an_army_is_built_and_a_table_edited_and_a_battle_begins_with_them() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.press_all(&["Army builder", "Add a unit"]);
    window.press_like("Levy Spears");
    window.press_all(&["More models", "Musician", "Add a unit"]);
    window.press_like("Captain");
    window.press_all(&["L2", "Save", "Menu"]);

    window.press_all(&["Battlefield editor", "Ruin"]);
    window.click(&json!([600, 400]));
    let ruin = window.feature("Ruin");
    window.drag_by(&ruin, [120.0, 0.0]);
    let corner = window.look()["buttons"]["Corner handle"].clone();
    window.drag_by(&corner, [-30.0, 20.0]);
    window.press("Wood");
    window.click(&json!([480, 400]));
    window.feature("Wood");
    window.press_all(&["Undo", "Battle", "Red army"]);
    window.press_like("My army");
    window.press_all(&["Fight here", "Begin the battle"]);

    let report = opening(&mut window, home.path());
    assert_eq!(report["scenario"], "My battlefield");
    let red = &report["sides"][0];
    assert_eq!((&red["army"], &red["points"]), (&json!("My army"), &json!(21 * 6 + 6 + 55 + 70)));
    let [piece] = &report["terrain"].as_array().unwrap()[..] else { panic!("{report}") };
    let ruin = &piece["terrain"];
    assert!(ruin["at"]["x"].as_f64() > Some(3.0) && ruin["width"].as_f64() > Some(7.0), "{ruin}");
}

#[test]
#[ignore = "needs a display"]
fn terrain_is_placed_in_turns_and_a_piece_at_the_centre_is_refused() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.press_all(&["New battle", "Placed in turns", "Begin the battle", "Tower"]);
    window.click(&json!([800, 370]));
    assert_eq!(window.look()["features"], json!([]));
    window.click(&json!([1100, 370]));
    window.feature("Tower");
    window.press_all(&["Place one for me", "Pass", "Pass", "Begin the battle"]);
    let terrain = opening(&mut window, home.path())["terrain"].take();
    assert_eq!(
        (terrain.as_array().unwrap().len(), &terrain[0]["terrain"]["name"]),
        (2, &json!("Tower"))
    );
}

#[test]
#[ignore = "needs a display"]
fn a_list_is_pasted_on_the_set_up_sheet_and_is_still_there_in_the_next_run() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.press_all(&["New battle", "Import a list for Blue", "The list's text"]);
    // The game's own field puts it on the clipboard.
    let list = "Wardens [125 pts]\n++ Core Units [125 pts] ++\n25 Reed Pikes [125 pts]";
    for line in list.lines() {
        window.send(&["type", line]);
        window.key("Return");
    }
    ["ctrl+a", "ctrl+c"].into_iter().for_each(|key| window.key(key));
    window.press("Cancel");
    window.key("ctrl+v");
    window.press("Play it as Red");
    window.until("the army", |seen| seen["buttons"]["Use the scenario's armies"].is_array());
    drop(window);

    let mut window = Window::open(home.path());
    window.press_all(&["New battle", "Begin the battle"]);
    assert_eq!(opening(&mut window, home.path())["sides"][0]["army"], "Wardens");
}
