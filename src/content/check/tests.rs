//! Small content files, each with one thing changed.

use std::{collections::BTreeMap, fs};

use strum::IntoEnumIterator;

use crate::content::{Kind, Library, Scenario, load_scenario};

const SCENARIO: &str = r#"(
    version: 1, name: "Ford",
    terms: (table: (48, 36), terrain: [(name: "Elms", kind: Wood, at: (5, 0), size: (6, 4))]),
    red: (army: "lists/army.ron", ready: {"Pikes": At((at: (0, -12))), "Seer": With("Pikes")}),
    blue: (army: "silverbough-patrol"),
)"#;
const ARMY: &str = r#"(
    version: 1, name: "Wardens", book: "../book.ron",
    units: [
        (profile: "pikes", models: 20, files: 5, command: [Standard]),
        (profile: "seer", general: true, lore: "lore.ron"),
    ],
)"#;
const BOOK: &str = r#"(
    version: 1, name: "Fenfolk", livery: (main: (1, 2, 3), trim: (4, 5, 6), skin: (7, 8, 9)),
    profiles: {
        "pikes": (name: "Pikes", troop: RegularInfantry, base: (25, 25), points: 7,
            stats: (4, 3, 3, 3, 3, 1, 3, 1, 7), rules: [Drilled]),
        "seer": (name: "Seer", troop: RegularInfantry, base: (20, 20), points: 90,
            stats: (4, 3, 3, 3, 3, 2, 3, 1, 8), character: true, wizard: 2),
    },
)"#;
const SPELL: &str = r#"(id: "FEN-#", name: "Mire", kind: MagicMissile, winds: [Ghyran], tiers: (
    (value: 7, range: Inches(18), text: "", effects: [Winds(1)]),
    (value: 8, range: Inches(18), text: "", effects: []),
    (value: 9, range: Inches(18), text: "", effects: []),
))"#;

/// Loads the scenario, with the first `from` in each named file replaced.
fn load(edits: &[(&str, &str, &str)]) -> Result<Scenario, String> {
    let spell = |nth: u8| SPELL.replace('#', &nth.to_string());
    let (signature, spells) = (spell(0), [1, 2, 3, 4, 5, 6].map(spell).join(","));
    let lore = format!("(version: 1, name: \"Fen\", signature: {signature}, spells: ({spells}))");
    let mut files = BTreeMap::from([
        ("scenario", ("scenario.ron", SCENARIO.to_owned())),
        ("army", ("lists/army.ron", ARMY.to_owned())),
        ("book", ("book.ron", BOOK.to_owned())),
        ("lore", ("lists/lore.ron", lore)),
    ]);
    for (file, from, to) in edits {
        let text = &mut files.get_mut(file).unwrap().1;
        assert!(text.contains(from), "{from}");
        *text = text.replacen(from, to, 1);
    }
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lists")).unwrap();
    files.values().for_each(|(path, text)| fs::write(folder.path().join(path), text).unwrap());
    let path = folder.path().join("scenario.ron");
    load_scenario(path.to_str().unwrap()).map_err(|error| error.to_string())
}

/// Each change is refused, in a message that names the changed file.
#[track_caller]
fn refuses(file: &str, cases: &[(&str, &str, &str)]) {
    for (from, to, expected) in cases {
        let complaint = load(&[(file, from, to)]).map(drop).expect_err(to);
        let (blamed, _) = complaint.split_once(".ron").unwrap();
        assert!(blamed.ends_with(file) && complaint.contains(expected), "{to}: {complaint}");
    }
}

#[test]
fn all_built_in_content_is_valid_and_recognised() {
    assert!(Kind::Scenario.ids().contains(&"first-battle"));
    let folders = [
        "scenarios",
        "assets/armies",
        "assets/books",
        "assets/items",
        "assets/packs/old-world",
        "assets/lores",
        "assets/tables",
    ];
    for (kind, folder) in Kind::iter().zip(folders) {
        for id in kind.ids() {
            let path = std::path::PathBuf::from(format!("{folder}/{id}.ron"));
            assert_eq!(Kind::of(&path), Ok(kind));
            assert_eq!(Library::default().check(&path, kind).err(), None);
        }
    }
}

#[test]
fn paths_start_from_the_file_that_gives_them() {
    let scenario = load(&[]).unwrap();
    assert_eq!((scenario.red.points(), scenario.lores.len()), (20 * 7 + 6 + 90, 3));
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let typed = |mark, description| {
        let opening = format!("{mark}(description: \"{description}\",");
        load(&[("scenario", "(", &opening)]).unwrap()
    };
    assert_eq!(typed("\u{feff}", "Two\r\nlines"), typed("", "Two\nlines"));
}

#[test]
fn a_flawed_scenario_is_refused() {
    let opening = "terms: (opening: (side: Red, sub_phase: Deployment, winds: 3), ";
    refuses(
        "scenario",
        &[
            ("version: 1", "version: 3, fog: true", "line 2, column 15: version 3 needs a newer"),
            ("table:", "tabel:", "unknown field `tabel`; did you mean `table`?"),
            ("Wood", "wood", "did you mean `Wood`?"),
            ("(48, 36)", "(NaN, 36)", "terms: the table's width must be from 12 to 240, not NaN"),
            ("(48, 36)", "(48, 20)", "`zone_gap` must be from 0 to 8, not 12"),
            ("(6, 4)", "(6, -4)", "terms, terrain 1: its depth must be"),
            ("(5, 0)", "(30, 0)", "must be from -24 to 24, not 30"),
            ("terms: (", "terms: (rounds: 0, ", "`rounds` must be"),
            ("terms: (", "terms: (pinned: {ToHit: [6, 7]}, ", "pinned ToHit: a face must be"),
            ("terms: (", "terms: (zone_gap: 15, ", "red, Pikes: it is 4.9\" wide and 3.9\" deep"),
            ("terms: (", opening, "`sub_phase` must be part of a turn"),
            ("\"Pikes\":", "\"Pike\":", "red, ready: unknown unit `Pike`; did you mean `Pikes`?"),
            ("With(\"Pikes\")", "With(\"Seer\")", "characters cannot join each other"),
            ("(0, -12)", "(0, 12)", "to be in its deployment zone"),
            ("lists/army.ron", "army.ron", "red, army: there is no army file at"),
            ("silverbough-patrol", "silverbow-patrol", "did you mean `silverbough-patrol`?"),
            ("Ford", "\\u{1b}[2J", "control character"),
        ],
    );
}

#[test]
fn a_slip_of_punctuation_gets_its_likely_fix() {
    refuses(
        "army",
        &[
            ("models: 20,", "models: 20", "a comma or a closing bracket is missing"),
            ("models: 20", "models 20", "a colon is missing"),
            ("\"Wardens\"", "Wardens", "in double quotes"),
            ("general: true", "general: yes", "write `true` or `false`"),
            ("[Standard]", "Standard", "in square brackets"),
            ("[Standard]", "[\"Standard\"]", "a name belongs here, without quotes"),
        ],
    );
}

#[test]
fn a_fault_is_given_the_line_of_the_value_that_has_it() {
    let mount = r#"mounts: {"seer": (name: "Pony", troop: LightCavalry, base: (25, 50), points: 9,
        stats: (8, 3, 0, 3, 0, 0, 3, 1, 0))}, profiles: {"#;
    let nested = "Repeat(2, [Heal,\nOffer(question: \"\", then: [Heal,\nWinds(99)])])";
    let woken = "Modify(on: Caster, until: EndOfGame, changes: [Frog,\n\
        On(StartOfRound, [Heal,\nWinds(99)])])";
    let blast = "Hits(on: Target, count: WindsStrength, harm: Some((strength: 3,\nap: 2)))";
    for (edits, expected) in [
        (&[("book", "wizard: 2", "\nwizard: 5")][..], "book.ron, line 8, profile `seer`: "),
        (&[("book", "profiles: {", mount), ("book", "(20, 20)", "(1, 20)")], "line 7, profile"),
        (&[("army", "general: true", "general: true,\nfiles: 0")], "line 6, unit 2 (Seer): "),
        (&[("army", "\"pikes\"", "\n\"pi`ke\"")], "line 5, unit 1: unknown profile"),
        (&[("scenario", "size: (6, 4)", "\nsize: (6, 0)")], "line 4, terms, terrain 1: "),
        (&[("scenario", "\"Seer\": With(\"Pikes\")", "\n\"Seer\": InAmbush")], "line 5, red, Seer"),
        (
            &[("lore", "Winds(1)", nested)],
            "line 4, spell `FEN-0`, tier 1, effect 1, effect 2, then",
        ),
        (&[("lore", "Winds(1)", woken)], "line 4, spell `FEN-0`, tier 1, effect 1, change 2"),
        (&[("lore", "Winds(1)", blast)], "line 3, spell `FEN-0`, tier 1, effect 1: `ap`"),
    ] {
        let complaint = load(edits).map(drop).unwrap_err();
        assert!(complaint.contains(expected), "{expected}: {complaint}");
    }
}

#[test]
fn a_flawed_army_is_refused() {
    refuses(
        "army",
        &[
            ("\"pikes\"", "\"pike\"", "unit 1: unknown profile `pike`; did you mean `pikes`?"),
            ("models: 20", "models: 0", "unit 1 (Pikes): `models` must be from 1 to 200, not 0"),
            ("files: 5", "files: 0", "`files` must be"),
            ("[Standard]", "[Standard, Standard]", "an officer twice"),
            ("general: true,", "", "exactly one character must have `general: true`, not 0"),
            ("files: 5", "general: true", "only a character can be the general"),
            ("general: true", "general: true, models: 2", "a character is one model"),
            (", lore: \"lore.ron\"", "", "a wizard needs a `lore`"),
            ("files: 5", "lore: \"battle-magic\"", "only a wizard"),
            ("general: true", "general: true, spells: [\"FEN-9\"]", "unknown spell `FEN-9`"),
        ],
    );
}

#[test]
fn a_flawed_book_is_refused() {
    refuses(
        "book",
        &[
            ("wizard: 2", "wizard: 5", "profile `seer`: a wizard's level must be from 1 to 4"),
            ("character: true,", "", "a wizard must have `character: true`"),
            ("3, 1, 3, 1, 7", "3, 0, 3, 1, 7", "Wounds must be from 1 to 20, not 0"),
            ("(25, 25)", "(1, 1)", "in millimetres must be"),
            ("Drilled", "Ward(1)", "Ward must be from 2 to 6"),
        ],
    );
}

#[test]
fn effects_that_could_run_away_are_refused() {
    let nested = |depth| "If(when: Mounted, then: [".repeat(depth) + &"])".repeat(depth);
    let (deep, abyssal) = (nested(11), nested(5000));
    let test_all = "Test(on: Everyone, against: T, fail: [Test(on: Everyone, against: T)])";
    let waking = |effect| {
        format!("Modify(on: Caster, until: EndOfGame, changes: [On(StartOfRound, [{effect}])])")
    };
    refuses(
        "lore",
        &[
            ("Winds(1)", &deep, "nested at most 10 deep"),
            ("Winds(1)", &abyssal, "nested too deeply"),
            ("Winds(1)", test_all, "cannot test many units again"),
            ("Winds(1)", &waking(waking(String::new())), "cannot hold another"),
            ("Winds(1)", "Describe([])", "spell `FEN-0`, tier 1, effect 1: the number of lines"),
            ("Winds(1)", "Blast(diameter: inf, harm: (strength: 3))", "not inf"),
            ("Winds(1)", "Blast(diameter: 3, harm: (strength: 3, ap: 2))", "`ap` must be"),
            ("Winds(1)", "Roll(dice: \"D6\", rows: [(on: [7], name: \"x\")])", "cannot roll 7"),
            ("FEN-0", "FEN-1", "two spells have the id `FEN-1`"),
        ],
    );
}

#[test]
fn a_miscast_cannot_lead_back_to_itself() {
    let table = "(version: 1, rows: [(on: [11], name: \"Loop\", effects: [MiscastResult(11)])])";
    let flaw = super::miscasts(&crate::content::parse(table).unwrap()).unwrap_err();
    assert!(flaw.in_file("table").to_string().contains("result 11, effect 1: `MiscastResult`"));
}

#[test]
fn files_that_do_not_go_together_are_refused() {
    let complaint = |edit| load(&[edit]).map(drop).unwrap_err();
    assert!(complaint(("lore", "FEN-0", "BATTLE-BLAST")).contains("different spells with the id"));
    assert!(complaint(("army", "../book.ron", "lore.ron")).ends_with("expected book, found lore"));
    let twin = "units: [(profile: \"pikes\", models: 5),";
    assert!(complaint(("army", "units: [", twin)).contains("several units are called `Pikes`"));
    assert!(complaint(("book", "(", &" ".repeat(1 << 20))).ends_with("the limit of 1 MiB"));
}

#[test]
fn tables_with_gaps_or_loops_are_refused() {
    let refusal = |tables: &str, effect: &str| {
        let all: Vec<_> = (11..=66).filter(|&total| super::magic::is_d66(total)).collect();
        let rows = format!("rows: [(on: {all:?}, name: \"All\", effects: [{effect}])]");
        let table = crate::content::parse(&format!("(version: 1, {rows}, tables: {{{tables}}})"));
        let table = table.unwrap();
        super::miscasts(&table).and(super::miscast_gaps(&table)).unwrap_err().to_string()
    };
    let table = |name, on, next| {
        format!("\"{name}\": [(on: {on}, name: \"x\", effects: [RollOn(\"{next}\")])],")
    };
    let round = table("a", "[1, 2, 3, 4, 5, 6]", "b") + &table("b", "[1, 2, 3, 4, 5, 6]", "a");
    assert!(refusal(&round, "").contains("table `a`: its rolls lead round in a loop"));
    assert!(refusal(&table("a", "[1, 2, 4]", "z"), "").contains("no row for 3, 5, 6"));
    assert!(refusal("", "Miscast").contains("rows: its rolls lead round in a loop"));
}

/// Serde lists an enum's variants when it meets an unknown one.
#[test]
fn the_manual_has_every_word_of_the_vocabulary() {
    use crate::content::*;
    fn variants<T: serde::de::DeserializeOwned>() -> &'static [&'static str] {
        match ron::from_str::<T>("Strange").err().map(|error| error.code) {
            Some(ron::Error::NoSuchEnumVariant { expected, .. }) => expected,
            other => panic!("{other:?}"),
        }
    }
    let manual = fs::read_to_string("docs/homebrew.md").unwrap();
    let words: Vec<_> = manual.split(|letter: char| !letter.is_alphanumeric()).collect();
    let vocabulary = [
        variants::<Effect>(),
        variants::<Change>(),
        variants::<Whom>(),
        variants::<Amount>(),
        variants::<Moment>(),
        variants::<Until>(),
        variants::<Condition>(),
        variants::<Range>(),
        variants::<Special>(),
        variants::<Cue>(),
        variants::<Rolling>(),
        variants::<Reroll>(),
        variants::<Forbidden>(),
        variants::<Penalty>(),
        variants::<Scope>(),
        variants::<Radius>(),
        variants::<Part>(),
        variants::<AttackKind>(),
    ];
    let mut missing = vocabulary.concat();
    missing.retain(|word| !words.contains(word));
    assert_eq!(missing, [""; 0]);
}

#[test]
fn a_weapon_of_a_profiles_own_is_read_and_a_bad_one_is_named_by_file_and_line() {
    let with = |fields: &str| {
        let arms = format!("arms: [(name: \"Reed\", range: 12,\n{fields})]");
        load(&[("book", "rules: [Drilled]", &arms)])
    };
    assert!(with("strength: Fixed(3), does: [Ignores(Cover)]").is_ok());
    for bad in ["ap: 1", "braced: 1", "rules: [ArmourBane(9)]", "does: [Range(3)]", "rnge: 2"] {
        let fault = with(bad).unwrap_err();
        assert!(fault.contains("book.ron, line 6"), "{fault}");
    }
}
