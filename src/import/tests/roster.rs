//! One roster as New Recruit's JSON, as a `.ros` and as a `.rosz`.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;
use crate::content::{MeleeWeapon, Officer, Section, Special, TroopType};

fn profile(kind: &str, name: &str, cells: &[(&str, &str)]) -> Value {
    let cells = cells.iter().map(|(name, text)| json!({ "name": name, "$text": text }));
    json!({ "name": name, "typeName": kind, "characteristics": cells.collect::<Value>() })
}

fn model(name: &str, line: &str) -> Value {
    profile(
        "Model",
        name,
        &"M WS BS S T W I A Ld".split(' ').zip(line.split(' ')).collect::<Vec<_>>(),
    )
}

fn rule(name: &str) -> Value {
    profile("Special Rule", name, &[("Description", &format!("All about {name}."))])
}

fn body(troop: &str, base: &str) -> [Value; 2] {
    [profile("Unit", "", &[("Troop Type", troop)]), profile("Base", "", &[("Base Size", base)])]
}

/// `what` is a type, or a type and a group.
fn node(
    what: &str,
    name: &str,
    (number, points): (u32, u32),
    profiles: &[Value],
    selections: &[Value],
) -> Value {
    let (kind, group) = what.split_once(' ').unwrap_or((what, ""));
    json!({
        "type": kind, "group": group, "name": name, "number": number, "profiles": profiles,
        "costs": [{ "name": "pts", "value": points }], "selections": selections,
    })
}

fn roster() -> Value {
    let upgrade = |name, cost| node("upgrade", name, cost, &[], &[]);
    let [troop, base] = body("Monstrous creature", "50x100");
    let heron = [troop, base, model("Heron", "3 4 - 4 - (+2) 5 3 -"), rule("Fly (9)")];
    let eel = profile("Talisman", "Lucky Eel", &[("Description", "Re-roll one die.")]);
    let [troop, base] = body("Regular infantry (character)", "25x25");
    let seer = node(
        "model",
        "Marsh Seer",
        (1, 60),
        &[model("Marsh Seer", "4 3 3 3 3 2 3 1 8"), base],
        &[
            upgrade("General", (1, 0)),
            upgrade("Wizard Level 2", (1, 30)),
            node(
                "upgrade Lores of Magic",
                "Battle Magic",
                (1, 0),
                &[profile("Spell", "Zap", &[])],
                &[],
            ),
            node("upgrade Magic Items::Talismans", "Lucky Eel", (1, 15), &[eel], &[]),
            node("mount", "Heron", (1, 50), &heron, &[]),
        ],
    );
    let mut seer = node("unit", "Marsh Seer", (1, 0), &[troop], &[seer]);
    seer["categories"] =
        json!([{ "name": "Wizard", "primary": false }, { "name": "Characters", "primary": true }]);

    let [troop, base] = body("Heavy cavalry", "30x60");
    let maul = [profile("Weapon", "Great Weapon", &[("S", "S+2")]), rule("Strike Last")];
    let rider = node(
        "model",
        "Rider",
        (5, 100),
        &[model("Rider", "- 4 3 3 3 1 3 1 8"), base],
        &[
            node("upgrade", "Great Weapon", (5, 10), &maul, &[]),
            upgrade("Hand Weapon", (5, 0)),
            upgrade("Hand Weapon", (5, 0)),
            node(
                "mount",
                "Pony",
                (5, 0),
                &[model("Pony", "7 3 - 3 - - 3 1 -")],
                &[upgrade("Barding", (5, 0))],
            ),
        ],
    );
    let mut riders = node(
        "unit",
        "Causeway Riders",
        (1, 0),
        &[troop, rule("Swiftstride"), rule("Sure-footed")],
        &[
            node(
                "crew Command",
                "Outrider",
                (1, 6),
                &[model("Outrider", "- 4 3 3 3 1 3 2 8")],
                &[],
            ),
            node("crew Command", "Musician", (1, 6), &[], &[]),
            rider,
        ],
    );
    riders["categories"] = json!([{ "name": "Special", "primary": true }]);
    json!({
        "name": "Wardens", "gameSystemName": "Warhammer The Old World", "battleScribeVersion": 2.03,
        "costs": [{ "name": "pts", "value": 277 }], "costLimits": [{ "name": "pts", "value": 300 }],
        "forces": [{ "name": "Open War", "catalogueName": "Fenfolk", "selections": [seer, riders] }],
    })
}

fn xml(tag: &str, element: &Value) -> String {
    let (mut attributes, mut inside) = (String::new(), String::new());
    for (key, value) in element.as_object().unwrap() {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match value.as_array() {
            Some(items) => {
                let singular = key.replace("ies", "ys");
                let items: String =
                    items.iter().map(|it| xml(&singular[..singular.len() - 1], it)).collect();
                inside += &format!("\n<{key}>{items}</{key}>");
            }
            None if key == "$text" => inside += &text,
            None => attributes += &format!(" {key}=\"{text}\""),
        }
    }
    format!("<{tag}{attributes}>{inside}</{tag}>")
}

fn zipped(name: &str, text: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(text.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_roster_brings_its_own_lines_bases_and_texts() {
    let list = json!({ "roster": roster() }).to_string();
    let import = crate::import::import(list.as_bytes(), &Index::default(), &library()).unwrap();
    assert_eq!(unit_summaries(&import), [("Marsh Seer", 1, 155), ("Causeway Riders", 5, 122)]);
    assert_eq!(
        (import.stand_ins().len(), import.remarks.len(), import.force.limit),
        (0, 0, Some(300))
    );
    let [seer, riders] = &import.force.units[..] else { unreachable!() };
    let profile = &seer.profile;
    assert_eq!(
        (profile.troop, profile.base, profile.wizard),
        (TroopType::MonstrousCreature, (50, 100), Some(2))
    );
    assert_eq!(
        (profile.stats, &profile.rules[..]),
        (Stats([4, 3, 3, 3, 3, 4, 3, 1, 8]), &[Special::Fly(9)][..])
    );
    assert_eq!(
        profile.reminders,
        [Note { name: "Lucky Eel".into(), text: "Re-roll one die.".into(), at: None }]
    );
    let profile = &riders.profile;
    assert_eq!(
        (profile.section(), profile.base, profile.barding),
        (Section::Special, (30, 60), true)
    );
    assert_eq!(
        (profile.stats, profile.champion.as_ref().unwrap().stats.0[7]),
        (Stats([0, 4, 3, 3, 3, 1, 3, 1, 8]), 2)
    );
    assert_eq!(
        (&profile.weapons[..], &profile.rules[..]),
        (&[MeleeWeapon::GreatWeapon][..], &[Special::Swiftstride][..])
    );
    assert_eq!(
        (&riders.entry.command[..], names(&profile.reminders)),
        (&[Officer::Champion, Officer::Musician][..], vec!["Sure-footed"])
    );
}

#[test]
fn its_three_wrappings_give_the_same_army() {
    let mut roster = roster();
    let army = import(json!({ "roster": roster }).to_string()).army;
    roster["xmlns"] = "http://www.battlescribe.net/schema/rosterSchema".into();
    let ros = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", xml("roster", &roster));
    assert_eq!(import(&ros).army, army);
    assert_eq!(import(format!("My list:\n```xml\n{ros}\n```")).army, army);
    assert_eq!(import(zipped("Wardens.ros", &ros)).army, army);
}

/// BattleScribe's schema has no types but `unit`, `model` and `upgrade`, and no `group`.
#[test]
fn mounts_and_officers_are_models_with_a_subtype_or_with_none() {
    fn restyle(node: &mut Value, has_subtypes: bool) {
        let kind = node["type"].as_str().unwrap_or_default().to_owned();
        if kind == "mount" || kind == "crew" {
            (node["type"], node["group"]) = ("model".into(), "".into());
            node["subType"] = if has_subtypes { kind.into() } else { "".into() };
        }
        for key in ["forces", "selections"] {
            let children = node.get_mut(key).and_then(Value::as_array_mut);
            children.into_iter().flatten().for_each(|it| restyle(it, has_subtypes));
        }
    }
    let army = import(json!({ "roster": roster() }).to_string()).army;
    for has_subtypes in [true, false] {
        let mut roster = roster();
        restyle(&mut roster, has_subtypes);
        assert_eq!(import(xml("roster", &roster)).army, army, "{has_subtypes}");
    }
}

#[test]
fn a_characters_hounds_are_a_unit_and_a_steed_that_only_it_rides_is_part_of_it() {
    let [troop, _] = body("Heavy cavalry (character)", "30x60");
    let steed = node("mount", "Old Grey", (1, 0), &[model("Old Grey", "8 3 - 3 - - 3 1 -")], &[]);
    let models = [
        node("model", "Huntsman", (1, 90), &[model("Huntsman", "- 5 4 4 4 3 4 3 9")], &[steed]),
        node("model", "Hound", (2, 20), &[model("Hound", "9 4 0 4 4 1 4 1 6")], &[]),
    ];
    let mut roster = roster();
    roster["forces"][0]["selections"] =
        json!([node("unit", "Huntsman", (1, 0), &[troop], &models)]);
    let import = import(json!({ "roster": roster }).to_string());
    assert_eq!(unit_summaries(&import), [("Huntsman", 1, 110), ("Hound", 2, 0)]);
    let huntsman = &import.force.units[0].profile;
    assert_eq!(
        (huntsman.troop, huntsman.mount.as_ref().unwrap().stats.0[0]),
        (TroopType::HeavyCavalry, 8)
    );
}

#[test]
fn rosters_past_the_limits_or_for_other_games_are_refused() {
    assert!(
        refusal(zipped("a.ros", &" ".repeat(17 << 20)))
            .contains("the roster in it: larger than the limit of 16 MiB")
    );
    assert!(refusal(zipped("a.txt", "")).contains("no .ros roster"));
    let nested = "<selections><selection>".repeat(5000) + &"</selection></selections>".repeat(5000);
    assert!(refusal(format!("<roster>{nested}</roster>")).contains("nested more than"));
    assert!(refusal("<roster gameSystemName=\"Space War\"/>").contains("is for `Space War`"));
}

#[test]
fn fuzzed_lists_are_refused_or_imported() {
    let pikes = json!({
        "name_en": "Reed Pikes", "strength": 10, "points": 5,
        "command": [{ "name_en": "Musician", "points": 5, "active": true }],
    });
    let built = json!({ "game": "the-old-world", "army": "fenfolk", "core": [pikes] });
    let texts =
        [json!({ "roster": roster() }).to_string(), built.to_string(), text::REGULAR.into()];
    let (ros, index, library) = (xml("roster", &roster()), index(), library());
    let mut samples = vec![zipped("it.ros", &ros), ros.into_bytes()];
    samples.extend(texts.map(String::into_bytes));
    samples.extend(layouts::ALL.map(|it| it.as_bytes().to_vec()));
    crate::fuzz::survives(&samples, 200, |bytes| {
        crate::import::import(bytes, &index, &library).is_ok()
    });
}
