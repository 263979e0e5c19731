//! `verify`, `check` and `report`.

use super::*;

const ARMY: &str = r#"(version: 1, name: "Watch", book: "marchlands",
    units: [(profile: "spearmen", models: 10)])"#;

#[test]
fn verify_finds_a_changed_battle_and_goes_on_to_the_next() {
    let desk = Desk::with_battle();
    desk.write("changed.battle", &desk.read("winds-3.battle").replacen("seed: 3", "seed: 4", 1));
    desk.write("army.ron", ARMY);
    let printed = desk.run(1, "verify changed.battle missing.battle army.ron winds-3.battle");
    printed
        .complains("changed.battle, before the first answer: the file has")
        .complains("missing.battle: cannot be read")
        .complains("expected battle, found army");
    assert!(printed.out.starts_with("winds-3.battle: ok, "), "{}", printed.out);
}

#[test]
fn every_command_refuses_a_damaged_or_newer_battle() {
    let desk = Desk::with_battle();
    let text = desk.read("winds-3.battle");
    desk.write("cut.battle", &text[..text.len() / 2]);
    desk.write("newer.battle", &text.replacen("version: 2", "version: 99", 1));
    for command in ["verify", "check", "play", "report --out out.json"] {
        desk.run(1, &format!("{command} cut.battle")).complains("cut.battle, line ");
        desk.run(1, &format!("{command} newer.battle")).complains("needs a newer Eightwinds");
    }
    assert!(!desk.path("out.json").exists());
}

#[test]
fn check_tells_the_kinds_of_file_apart() {
    let desk = Desk::with_battle();
    desk.write("army.ron", ARMY);
    assert_eq!(
        desk.run(0, "check army.ron winds-3.battle").out,
        "army.ron: ok, army: Watch, 60 points\nwinds-3.battle: ok, battle: First Battle\n"
    );
    desk.write("typo.ron", &ARMY.replace("models", "modles"));
    desk.run(1, "check typo.ron").complains("typo.ron, line 2, ").complains("mean `models`?");
}

#[test]
fn a_figure_is_found_beside_the_file_that_names_it_and_within_its_pack() {
    let desk = Desk::new();
    let army = |figure: &str| {
        let profile = format!(
            "(name: \"Guard\", points: 5, troop: RegularInfantry, base: (25, 25), \
             stats: (4, 3, 3, 3, 3, 1, 3, 1, 7), figure_file: \"{figure}\")"
        );
        format!(
            "(version: 1, name: \"Own\", book: \"marchlands\", profiles: {{\"guard\": {profile}}}, \
             units: [(profile: \"guard\", models: 5)])"
        )
    };
    fs::create_dir(desk.path("own")).unwrap();
    desk.write("own/army.ron", &army("guard.glb"));
    let warns = || {
        let printed = desk.run(0, "check own/army.ron");
        (printed.out + &printed.err).contains("there is no figure")
    };
    desk.write("guard.glb", "");
    assert!(warns());
    desk.write("own/guard.glb", "");
    assert!(!warns());
    desk.write("own/army.ron", &army("../guard.glb"));
    desk.run(1, "list armies --pack own").complains("outside the pack");
}

#[test]
fn the_manuals_example_is_sound() {
    let desk = Desk::new();
    for example in include_str!("../../../docs/formats.md").split("```ron\n// ").skip(1) {
        let (name, rest) = example.split_once('\n').unwrap();
        desk.write(name, rest.split_once("```").unwrap().0);
    }
    assert_eq!(desk.run(0, "check ford.ron").out, "ford.ron: ok, scenario: The Ford\n");
    desk.run(0, "sim ford.ron --red random --blue random");
}

#[test]
fn text_from_a_file_cannot_drive_the_terminal() {
    let desk = Desk::new();
    desk.write("army.ron", &ARMY.replace("spearmen", "\u{1b}[2J"));
    assert!(!desk.run(1, "check army.ron").complains("\\u{1b}[2J").err.contains('\u{1b}'));
}

#[test]
fn a_report_has_flat_events_and_names_for_their_ids() {
    let desk = Desk::with_battle();
    assert_eq!(desk.run(0, "report winds-3.battle --out out.json").out, "");
    let report: Value = serde_json::from_str(&desk.read("out.json")).unwrap();
    assert_eq!(
        keys(&report),
        "actions captions era events magic neutral scenario seed sides spells table terrain units version"
    );
    assert_eq!(keys(&report["units"][0]), "id models name points side");
    let (events, units) = (report["events"].as_array().unwrap(), &report["units"]);
    let manual = include_str!("../../../docs/commands.md");
    for event in events {
        let kind = format!("`{}`", event["kind"].as_str().unwrap());
        let listed = |line: &&str| line.split('|').nth(1).is_some_and(|it| it.contains(&kind));
        let row = manual.lines().rfind(listed).expect(&kind);
        let common = ["kind", "rule", "action", "parent", "actor", "source"];
        for key in keys(event).split(' ').filter(|key| !common.contains(key)) {
            assert!(row.contains(&format!("`{key}`")), "the manual lacks `{key}` of {kind}");
        }
        assert!(event["rule"].is_string(), "{event}");
        let mut actions = report["actions"].as_array().unwrap().iter();
        let action = actions.find(|action| action["id"] == event["action"]).unwrap();
        for key in ["parent", "actor", "source"] {
            assert_eq!(event.get(key), Some(&action[key]), "{event}");
        }
        let kind = format!(" {}", action["kind"].as_str().unwrap());
        assert!(manual.contains(&kind), "the manual lacks the action{kind}");
        assert!(
            event["unit"].as_u64().is_none_or(|id| units
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it["id"] == id)),
            "{event}"
        );
    }
    let roll = events.iter().find(|event| event["purpose"] == "roll_off").unwrap();
    assert_eq!((roll["kind"].as_str(), roll["sides"].as_u64()), (Some("roll"), Some(6)));
    assert_eq!(roll["dice"][0], roll["score"]);
    assert_eq!(events.last().unwrap()["kind"], "ended");
}
