//! The dialogs that open over a battle.

use super::begin_first_battle;

#[test]
#[ignore = "needs a display"]
fn the_file_dialog_keeps_the_keys_from_the_battle_behind_it() {
    let home = tempfile::tempdir().unwrap();
    let mut window = begin_first_battle(home.path());
    let answers = window.until("a question", |seen| seen["idle"] == true)["answers"].clone();
    window.key("ctrl+s");
    // The first leaves the field for the name, and the second closes the dialog.
    window.key("Escape");
    window.key("Escape");
    assert!(window.look()["buttons"]["Back to the table"].is_null(), "Escape opened the menu");
    window.press_all(&["Menu", "Save as…"]);
    window.key("Return");
    window.press("OK");
    assert!(home.path().join("my.battle").exists());
    assert_eq!(window.look()["answers"], answers);
}

#[test]
#[ignore = "needs a display"]
fn the_rulebook_leads_to_a_lesson_and_the_lesson_back_to_the_battle() {
    let home = tempfile::tempdir().unwrap();
    let mut window = begin_first_battle(home.path());
    window.answer("Return");
    let before = window.look();
    window.key("F2");
    window.until("the rulebook", |seen| seen["buttons"]["Search the rules"].is_array());
    window.send(&["type", "a disordered charge"]);
    window.press("Show me");
    window.until("the lesson", |seen| seen["screen"] == "Lessons");
    window.press_all(&["Read the rule", "Close", "Back to the battle"]);
    let after = window.until("the battle", |seen| seen["screen"] == "Battle");
    assert_eq!(after["answers"], before["answers"]);
}
