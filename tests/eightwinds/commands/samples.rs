//! Files as each release stored them, in `tests/samples`. They are never written again.

use super::*;

/// Copies one version's samples to the desk, and returns the names of its battles.
fn unpack(desk: &Desk, version: &str) -> Vec<String> {
    let shelf = PathBuf::from("tests/samples").join(version);
    fs::create_dir(desk.path("pack")).unwrap();
    let files = ["", "pack"].into_iter().flat_map(|it| fs::read_dir(shelf.join(it)).unwrap());
    let names = files.map(|it| it.unwrap().path()).filter(|path| path.is_file()).map(|path| {
        let name = path.strip_prefix(&shelf).unwrap().to_str().unwrap().to_owned();
        fs::copy(&path, desk.path(&name)).unwrap();
        name
    });
    names.filter(|name| name.ends_with(".battle")).collect()
}

#[test]
fn the_content_of_version_1_is_still_played() {
    let desk = Desk::new();
    unpack(&desk, "v1");
    desk.run(0, "check pack fenfolk.ron wardens.ron ford.ron imported.ron step.ron");
    assert!(desk.run(0, "lesson step.ron --text").out.contains("The Swordsmen advance"));
    desk.run(0, "sim ford.ron --army imported.ron");
    desk.run(0, "sim low-tide --pack pack");
}

#[test]
fn the_battles_of_version_1_are_still_reported() {
    let desk = Desk::new();
    let battles = unpack(&desk, "v1");
    assert!(battles.len() >= 6, "{battles:?}");
    for battle in battles {
        desk.run(0, &format!("report {battle} --out story.html"));
        assert!(desk.read("story.html").contains("The reckoning"), "{battle}");
        desk.run(0, &format!("report {battle} --out events.json"));
        let report: Value = serde_json::from_str(&desk.read("events.json")).unwrap();
        let stored = desk.read(&battle).matches("what: ").count();
        assert_eq!(report["events"].as_array().unwrap().len(), stored, "{battle}");
    }
}

#[test]
fn the_battles_of_version_1_were_played_under_earlier_rules_and_are_not_damaged() {
    let desk = Desk::new();
    let battles = unpack(&desk, "v1");
    let printed = desk.run(0, &format!("verify {}", battles.join(" ")));
    assert_eq!(
        printed.out.matches("played under earlier rules (version 1;").count(),
        battles.len()
    );
}

#[test]
fn a_battle_is_told_the_same_after_the_rules_would_play_it_otherwise() {
    let desk = Desk::with_battle();
    desk.run(0, "report winds-3.battle --out before.json");
    // Under another seed every roll differs, as it would after a change to any rule that rolls.
    desk.write("old.battle", &desk.read("winds-3.battle").replacen("seed: 3", "seed: 4", 1));
    desk.run(1, "verify old.battle");
    desk.run(0, "report old.battle --out after.json");
    let events = |name| serde_json::from_str::<Value>(&desk.read(name)).unwrap()["events"].take();
    assert_eq!(events("before.json"), events("after.json"));
}

#[test]
fn a_battle_is_told_and_played_the_same_after_its_profiles_have_changed() {
    let desk = Desk::new();
    unpack(&desk, "v1");
    desk.run(0, "sim ford.ron --save old");
    desk.run(0, "report old/winds-0.battle --out before.html");
    desk.write("fenfolk.ron", &desk.read("fenfolk.ron").replace("(4, 3, 3, 3,", "(6, 5, 5, 5,"));
    desk.run(0, "sim ford.ron --save new");
    assert!(desk.read("old/winds-0.battle") != desk.read("new/winds-0.battle"));
    desk.run(0, "verify old/winds-0.battle");
    desk.run(0, "report old/winds-0.battle --out after.html");
    assert!(desk.read("before.html") == desk.read("after.html"));
}
