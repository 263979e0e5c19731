//! Lists of invented units, in each format.

mod builder;
mod detachments;
mod languages;
mod layouts;
mod packs;
mod parts;
mod published;
mod roster;
mod text;
mod units;

use serde_json::{Map, Value, json};

use super::{Import, Index};
use crate::content::{Checked, Library, Muster, Note, Profile, Stats};

/// An entry of an index: a name, a troop type, and lines as `Name: M WS BS S T W I A Ld`.
type Indexed = (&'static str, &'static str, &'static [&'static str]);

const PROFILES: [Indexed; 19] = [
    ("marsh seer", "RI", &["Marsh Seer: 4 3 3 3 3 2 3 1 8"]),
    ("reeve", "RI", &["Reeve: 4 5 4 4 4 3 4 3 9"]),
    ("reed pikes", "RI", &["Reed Pike: 4 3 3 3 3 1 3 1 7", "Punt Master: 4 3 3 3 3 1 3 2 7"]),
    (
        "causeway riders",
        "HCa",
        &[
            "Causeway Rider: - 4 3 3 3 1 3 1 8",
            "Outrider: - 4 3 3 3 1 3 2 8",
            "Fen Pony: 7 3 - 3 - - 3 1 -",
        ],
    ),
    ("otter", "WB", &["Otter: 8 3 - 3 3 1 4 1 5"]),
    ("mud dragon", "Be", &["Mud Dragon: 5 5 - 6 (+2) (+4) 2 4 -"]),
    ("great heron", "MCr", &["Great Heron: 3 4 0 4 4 3 5 3 6"]),
    ("great heron mount", "MCr", &["Great Heron (Mount): 3 4 - 4 - (+2) 5 3 -"]),
    (
        "eel cart",
        "HCh",
        &[
            "Cart: - - - 5 5 4 - - -",
            "Carter (x3): - 3 3 3 - - 3 1 7",
            "Ox (x2): 6 2 - 4 - - 1 1 -",
        ],
    ),
    (
        "peat catapult fenfolk",
        "WM",
        &["Peat Catapult: - - - - 6 3 - - -", "Cutters: 4 3 3 3 3 3 3 3 7"],
    ),
    (
        "peat catapult hillfolk",
        "WM",
        &["Peat Catapult: - - - - 7 3 - - -", "Cutters: 3 3 3 3 4 3 2 3 9"],
    ),
    ("walking hut", "Be", &["Walking Hut: 6 2 - 5 6 5 1 3 -", "Lodger (x4): - 3 3 3 - - 3 1 7"]),
    ("toad herd", "RI", &["Toad Herder: 4 2 3 3 3 1 3 1 6", "Great Toad: 4 4 - 5 3 1 4 2 3"]),
    ("mire hydra", "Be", &["Mire Hydra: 6 4 0 5 5 5 3 2 6", "Goaders (x2): 6 4 - 3 - - 4 1 8"]),
    (
        "fen levy",
        "RI",
        &["Fenman: 4 3 3 3 3 1 3 1 6", "Bogling: 4 2 3 2 3 1 4 1 5", "Headman: 4 3 3 3 3 1 3 2 6"],
    ),
    ("sapper", "HI", &["Sapper: 3 4 5 4 4 2 2 2 9"]),
    ("fenfolk sapper", "RI", &["Fenfolk Sapper: 4 3 4 3 3 2 3 1 7"]),
    ("otter renegade", "WB", &["Otter: 8 4 - 4 3 1 4 1 5"]),
    ("bog horror", "MCr", &["Bog Horror: 2D6 3 0 5 5 4 2 D6+1 10"]),
];

fn index() -> Index {
    Index::read(index_file().as_bytes()).unwrap()
}

fn index_file() -> String {
    file_of(&PROFILES)
}

fn file_of(profiles: &[Indexed]) -> String {
    let row = |line: &&str| {
        let (name, cells) = line.split_once(": ").unwrap();
        let cells = "M WS BS S T W I A Ld".split(' ').zip(cells.split(' ')).chain([("Name", name)]);
        Value::Object(cells.map(|(stat, cell)| (stat.to_owned(), cell.into())).collect())
    };
    let entries = profiles.iter().map(|(name, troop, lines)| {
        (
            name.to_string(),
            json!({ "troopType": troop, "stats": lines.iter().map(row).collect::<Value>() }),
        )
    });
    Value::Object(entries.collect::<Map<_, _>>()).to_string()
}

fn attempt(list: impl AsRef<[u8]>) -> Checked<Import> {
    super::import(list.as_ref(), &index(), &library())
}

/// Without the published game's names, so that these tests do not depend on them.
fn library() -> Library {
    Library::default().with_old_world(false)
}

/// What each of its abilities that is written out does.
fn written(profile: &Profile) -> Vec<String> {
    profile.abilities().map(|it| ron::to_string(&it.does).unwrap()).collect()
}

#[track_caller]
fn import(list: impl AsRef<[u8]>) -> Import {
    attempt(list).unwrap()
}

#[track_caller]
fn refusal(list: impl AsRef<[u8]>) -> String {
    attempt(list).map(drop).unwrap_err().in_file("list").to_string()
}

fn names(notes: &[Note]) -> Vec<&str> {
    notes.iter().map(|note| note.name.as_str()).collect()
}

/// The name, models and points of each unit.
fn unit_summaries(import: &Import) -> Vec<(&str, u16, u32)> {
    import.force.units.iter().map(|unit| (unit.name(), unit.entry.models, unit.points())).collect()
}

#[test]
fn what_is_not_a_list_is_refused_with_the_reason() {
    let huge = " ".repeat((16 << 20) + 1);
    let deep = format!("{{\"army\": {}", "[".repeat(5000));
    for (list, reason) in [
        (" \n", "the list is empty"),
        ("Dear Sir,\nI have no army.", "line 1: this is not an army list"),
        ("{\"shopping\": []}", "this JSON is not an army list"),
        ("{\"army\": \"fenfolk\",\n\"core\": [", "line 2: the JSON ends too soon"),
        ("{\"army\": \"fenfolk\"}", "no units"),
        ("{\"game\": \"space-war\"}", "is for `space-war`"),
        (
            "{\"army\": \"a\", \"core\": [{\"points\": \"many\"}]}",
            "core, unit 1: expected a number",
        ),
        (
            "{\"army\": \"a\", \"core\": [{\"name_en\": \"A\", \"strength\": 999}]}",
            "from 1 to 200, not 999",
        ),
        ("<html></html>", "not a roster"),
        ("<roster>\n<forces>\n</roster>", "line 3: damaged XML"),
        ("PK\u{3}\u{4} and no more", "a damaged ZIP file"),
        (&deep, "recursion limit"),
        (&huge, "the limit of 16 MiB"),
    ] {
        assert!(refusal(list).contains(reason), "{reason}: {}", refusal(list));
    }
    assert!(Index::read(b"{\"army\": \"fenfolk\"}").is_err());
}
