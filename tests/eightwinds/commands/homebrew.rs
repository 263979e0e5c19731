//! `import`, and packs.

use super::*;

const TIDES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/packs/tides");
const LIST: &str = "Wardens [215 pts]\nWarhammer: The Old World, Fenfolk\n
++ Characters [90 pts] ++\nMarsh Seer [90 pts]\n- Level 2 Wizard\n- General\n- Lucky Eel\n- Fog Magic\n
++ Core Units [125 pts] ++\n20 Reed Pikes [125 pts]\n- Thrusting spears\n- Musician";
const INDEX: &str = r#"{"reed pikes": {"troopType": "RI", "stats": [{"Name": "Reed Pike", "M": "5",
    "WS": "4", "BS": "3", "S": "3", "T": "3", "W": "1", "I": "3", "A": "1", "Ld": "7"}]}}"#;
const DUEL: &str = r#"(version: 1, name: "Duel", terms: (rounds: 2),
    red: (army: "army.ron"), blue: (army: "army.ron"))"#;

impl Desk {
    fn with_the_example_pack(folder: &str) -> Self {
        let desk = Self::new();
        fs::create_dir_all(desk.path(folder)).unwrap();
        for file in fs::read_dir(TIDES).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), desk.path(folder).join(file.file_name())).unwrap();
        }
        desk
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "{from}");
        self.write(name, &text.replacen(from, to, 1));
    }
}

#[test]
fn an_imported_list_keeps_its_points_owns_up_to_its_guesses_and_plays() {
    let desk = Desk::new();
    desk.write("list.txt", LIST);
    desk.write("index.json", INDEX);
    let summary = desk.run(0, "import list.txt --profiles index.json --out army.ron --json");
    let summary = &summary.json_lines()[0];
    assert_eq!((&summary["points"], &summary["units"][1]["models"]), (&215.into(), &20.into()));
    assert_eq!(summary["unsupported"], serde_json::json!(["Fog Magic", "Lucky Eel", "Marsh Seer"]));
    assert!(desk.read("army.ron").contains("(5, 4, 3, 3, 3, 1, 3, 1, 7)"));
    assert_eq!(desk.run(0, "check army.ron").out, "army.ron: ok, army: Wardens, 215 points\n");
    desk.write("duel.ron", DUEL);
    assert_eq!(desk.run(0, "sim duel.ron --json").json_lines()[0]["rounds"], 2);
}

#[test]
fn the_index_is_asked_for_until_the_data_folder_has_it() {
    let desk = Desk::new();
    desk.write("list.txt", LIST);
    desk.run(0, "import list.txt --out army.ron").complains("get rules-index-export.json from");
    desk.write("rules-index-export.json", INDEX);
    assert_eq!(desk.run(0, "import list.txt --out other.ron").err, "");
}

#[test]
fn a_failed_import_loses_nothing() {
    let desk = Desk::new();
    desk.write("list.ron", LIST);
    desk.write("letter.txt", "Dear Sir,");
    desk.run(1, "import list.ron --out list.ron").complains("would replace a file");
    desk.run(1, "import letter.txt --out list.ron")
        .complains("letter.txt, line 1: this is not an army list");
    assert_eq!(desk.read("list.ron"), LIST);
}

#[test]
fn a_battle_with_the_example_pack_casts_its_spells_and_then_stands_alone() {
    let desk = Desk::with_the_example_pack("tides");
    desk.run(1, "sim low-tide").complains("unknown scenario `low-tide`");
    let game = desk.run(0, "sim low-tide --pack tides --red random --blue random --save . --json");
    let spells = game.json_lines()[0]["spells"].to_string();
    let tides = ["Breaker", "Undertow", "Barnacle", "Whirlpool", "Following Sea", "Flotsam"];
    assert!(tides.iter().any(|spell| spells.contains(spell)), "{spells}");
    fs::remove_dir_all(desk.path("tides")).unwrap();
    desk.run(0, "verify winds-0.battle");
    let battle = desk.read("winds-0.battle");
    for packed in ["Harpooners", "The Grey Conch", "Sodden", "Lighthouse"] {
        assert!(battle.contains(packed), "{packed}");
    }
}

#[test]
fn the_manuals_spell_takes_the_place_of_another() {
    let desk = Desk::new();
    let (_, example) = include_str!("../../../docs/homebrew.md").split_once("```ron\n").unwrap();
    fs::create_dir(desk.path("frost")).unwrap();
    desk.write("frost/hoarfrost.ron", example.split_once("```").unwrap().0);
    desk.run(0, "check frost");
    let spells = desk.run(0, "list spells --pack frost").out;
    assert!(spells.contains("FROST-HOAR") && !spells.contains("BATTLE-ARROWS"), "{spells}");
}

#[test]
fn the_manuals_rule_and_item_are_sound_and_a_mistake_in_them_is_placed() {
    let desk = Desk::new();
    let example = include_str!("../../../docs/homebrew.md").split("```ron\n").nth(2).unwrap();
    fs::create_dir(desk.path("frost")).unwrap();
    desk.write("frost/wardens.ron", example.split_once("```").unwrap().0);
    desk.write(
        "frost/mine.ron",
        r#"(version: 2, name: "Mine", book: "marchlands", units: [
            (profile: "halberdiers", models: 20, abilities: ["troll-wardens"]),
            (profile: "captain", general: true, items: ["rime-horn"]),
        ])"#,
    );
    assert_eq!(desk.run(0, "check frost").err, "");
    desk.edit("frost/wardens.ron", "Passes(Fear)", "Passes(Charge)");
    desk.run(1, "check frost").complains("wardens.ron, line 10").complains("cannot sway `Charge`");
}

#[test]
fn check_warns_of_an_effect_that_cannot_act_and_the_pack_still_plays() {
    let desk = Desk::with_the_example_pack("tides");
    assert_eq!(desk.run(0, "check tides").err, "");
    desk.edit("tides/tides.ron", "effects: [", "effects: [Scorch((strength: 5)), ");
    for path in ["tides", "tides/tides.ron"] {
        let printed = desk.run(0, &format!("check {path}"));
        printed.complains("tides.ron, line ").complains("effect 1: `Scorch` acts only in an `On`");
        assert!(printed.out.ends_with(", but with 1 warning\n"), "{}", printed.out);
    }
    desk.run(0, "sim low-tide --pack tides");
}

#[test]
fn every_fault_of_a_pack_is_told_at_once_with_its_file_and_line() {
    let desk = Desk::with_the_example_pack("tides");
    desk.edit("tides/coast-units.ron", "MoveThroughCover", "Swiftstrid");
    desk.edit("tides/coast-units.ron", "wizard: 3", "wizard: 7");
    desk.edit("tides/tides.ron", "on: [4, 5, 6]", "on: [4, 5]");
    desk.edit("tides/low-tide.ron", "\"lighthouse\"", "\"lighthose\"");
    desk.run(1, "check tides")
        .complains("coast-units.ron, line 14, ")
        .complains("unknown rule `Swiftstrid`; did you mean `Swiftstride`?")
        .complains("coast-units.ron, line 7, profile `tide-caller`: a wizard's level must be")
        .complains("spell `TIDE-FLOTSAM`, tier 1: the table has no row for 6")
        .complains("low-tide.ron, line 12, scenery 2: unknown piece `lighthose`; did you mean");
}

#[test]
fn a_broken_pack_in_the_data_folder_is_left_out_and_the_others_load() {
    let desk = Desk::with_the_example_pack("packs/tides");
    fs::create_dir(desk.path("packs/broken")).unwrap();
    desk.write("packs/broken/lore.ron", "(version: 1, spells: (");
    let printed = desk.run(0, "list scenarios");
    assert!(printed.complains("broken is left out").out.contains("low-tide"));
    desk.run(1, "list scenarios --pack packs/broken").complains("lore.ron, line 1");
}

#[test]
fn a_pack_reads_nothing_outside_its_folder() {
    let desk = Desk::with_the_example_pack("tides");
    desk.write("secret.ron", &desk.read("tides/coast-watch.ron"));
    let absolute = desk.path("secret.ron").display().to_string().replace('\\', "/");
    let scenario = desk.read("tides/low-tide.ron");
    for path in ["../secret.ron", &absolute] {
        desk.write("tides/low-tide.ron", &scenario.replace("coast-watch", path));
        desk.run(1, "check tides").complains("is outside the pack");
    }
    desk.write("tides/low-tide.ron", &scenario);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(desk.path("secret.ron"), desk.path("tides/link.ron")).unwrap();
        desk.run(1, "check tides").complains("link.ron: not a plain file inside the pack");
    }
}
