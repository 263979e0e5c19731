use serde_json::Value;

use super::Desk;

fn listed(desk: &Desk, shelf: &str) -> Vec<Value> {
    serde_json::from_str(&desk.run(0, &format!("list {shelf} --json")).out).unwrap()
}

#[test]
fn every_spell_has_a_lesson() {
    let desk = Desk::new();
    let lessons = listed(&desk, "lessons");
    for spell in listed(&desk, "spells") {
        assert!(lessons.iter().any(|lesson| lesson["rules"][0] == spell["id"]), "{}", spell["id"]);
    }
}

#[test]
fn a_lesson_is_told_in_words_with_its_dice_and_at_the_chosen_tier() {
    let desk = Desk::new();
    let charge = desk.run(0, "lesson charge-roll --text").out;
    assert!(charge.contains("\n1. ") && charge.contains("needing"), "{charge}");
    assert!(desk.run(0, "lesson BATTLE-BLAST --tier 3 --text").out.contains("Tier 3 is cast on"));
}

#[test]
fn the_manuals_lesson_plays_from_a_file_however_it_was_saved() {
    let (desk, manual) = (Desk::new(), include_str!("../../../docs/lessons.md"));
    let example = manual.split("```ron").nth(1).unwrap().split("```").next().unwrap();
    desk.write("mine.ron", &format!("\u{feff}{}", example.replace('\n', "\r\n")));
    assert!(desk.run(0, "lesson mine.ron --text").out.contains("2. The Swordsmen advance"));
    desk.write("mine.ron", &example.replace("Moves(0, 4)", "Moves(0, 5)"));
    desk.run(1, "lesson mine.ron --text").complains("mine.ron, line ").complains("step 2");
}

#[test]
fn a_lesson_or_a_choice_that_does_not_exist_is_refused() {
    let desk = Desk::new();
    desk.run(1, "lesson weeling --text").complains("did you mean `wheeling`?");
    desk.run(1, "lesson wheeling").complains("no display");
    desk.run(2, "lesson wheeling --tier 3 --text").complains("--tier");
    desk.run(2, "lesson wheeling --out film.avi").complains(".mp4");
    desk.run(2, "lesson wheeling --fps 10").complains("--out");
}
