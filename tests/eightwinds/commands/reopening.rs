//! Whatever sound content is played, the battle that is saved opens again, and is told truly.

use super::*;

const WIZARD: &str = r#"(version: 1, name: "Coven", book: "marchlands",
    units: [(profile: "magister", general: true, lore: "LORE")])"#;

/// Two wizards face each other, with these terms and each with a lore.
fn duel(terms: &str, lores: [&str; 2]) -> Desk {
    let desk = Desk::new();
    desk.write("red.ron", &WIZARD.replace("LORE", lores[0]));
    desk.write("blue.ron", &WIZARD.replace("LORE", lores[1]));
    desk.write(
        "duel.ron",
        &format!(
            r#"(version: 1, name: "Duel", terms: (rounds: 2, {terms}),
            red: (army: "red.ron", ready: {{"Magister": At((at: (0, -13)))}}),
            blue: (army: "blue.ron", ready: {{"Magister": At((at: (0, 13), facing: 180))}}))"#
        ),
    );
    desk
}

#[test]
fn dice_pinned_for_one_system_are_playable_under_another() {
    let desk = duel("magic: Curse, pinned: {Casting: [9, 9]}", ["battle-magic"; 2]);
    desk.run(0, "sim duel.ron --magic winds --save .");
    desk.run(0, "verify winds-0.battle");
}

#[test]
fn a_lesser_daemon_may_possess_a_wizard() {
    let desk =
        duel("opening: (side: Red, sub_phase: Winds, winds: 3, miscast: 66)", ["battle-magic"; 2]);
    fs::create_dir(desk.path("pack")).unwrap();
    desk.write(
        "pack/taken.ron",
        r#"(version: 1, amends: "winds-miscasts",
        rows: [(on: [66], name: "Taken", effects: [Possess("lesser")])])"#,
    );
    desk.run(0, "sim duel.ron --pack pack --save .");
    assert!(desk.read("winds-0.battle").contains("Summoned("));
    desk.run(0, "verify winds-0.battle");
}

#[test]
fn weavers_learn_a_lore_that_two_armies_give_by_different_paths() {
    let desk = duel("magic: Miracles", ["own.ron", "./own.ron"]);
    fs::copy("assets/packs/tides/tides.ron", desk.path("own.ron")).unwrap();
    desk.run(0, "sim duel.ron --save .");
    desk.run(0, "report miracles-0.battle --out duel.json");
    let report: Value = serde_json::from_str(&desk.read("duel.json")).unwrap();
    let events = report["events"].as_array().unwrap().iter();
    assert_eq!(events.filter(|event| event["kind"] == "learned").count(), 2);
    assert!(report["spells"].as_array().unwrap().iter().any(|it| it["id"] == "MIR-IMMORTALITY"));

    desk.run(0, "report miracles-0.battle --out duel.md");
    let article = desk.read("duel.md");
    assert!(article.contains("Mana weaving") && article.contains(" mana"), "{article}");
}
