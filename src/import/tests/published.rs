//! Published units, as the built-in pack knows them. Their stat lines here are invented.

use super::*;
use crate::content::{MeleeWeapon, Officer, Special, TroopType};

const LINES: [Indexed; 6] = [
    ("slann mage-priest renegade", "MI", &["Slann Mage-Priest: 3 3 3 3 3 4 3 1 8"]),
    (
        "wood elf beast pack",
        "RI",
        &[
            "Beast Keeper: 4 3 3 3 3 1 3 1 7",
            "Deepwood Hound: 8 3 - 3 3 1 4 1 4",
            "Forest Cat: 6 3 - 3 3 1 5 1 4",
        ],
    ),
    ("deepwood hound", "WB", &["Deepwood Hound: 8 3 - 3 3 1 4 1 4"]),
    ("beast keeper", "RI", &["Beast Keeper: 4 3 3 3 3 1 3 1 7"]),
    ("slayers", "RI", &["Troll Slayer: 4 3 3 3 3 1 3 1 9", "Giant Slayer: 4 4 3 4 3 1 3 2 9"]),
    (
        "prince ulther's dragon company",
        "HI",
        &[
            "Prince Ulther Stonehammer: 4 4 4 4 4 2 3 3 9",
            "Borri Forkbeard (champion): 4 3 3 3 3 1 3 2 8",
            "Dragon Company trooper: 4 3 3 3 3 1 3 1 8",
        ],
    ),
];

#[track_caller]
fn published(list: &str) -> Vec<Muster> {
    static LIBRARY: std::sync::LazyLock<Library> = std::sync::LazyLock::new(Library::default);
    let index = Index::read(file_of(&LINES).as_bytes()).unwrap();
    crate::import::import(list.as_bytes(), &index, &LIBRARY).unwrap().force.units
}

#[track_caller]
fn one(list: &str) -> Muster {
    let mut units = published(list);
    assert_eq!(units.len(), 1, "{list}");
    units.remove(0)
}

fn built(army: &str, unit: Value) -> String {
    json!({ "army": army, "special": [unit] }).to_string()
}

#[test]
fn a_general_who_cannot_lead_is_a_stand_in() {
    for list in ["90 - Reeve, General, Loner", "60 - 10 Slayers, General"] {
        let profile = one(list).profile;
        assert!(names(&profile.stand_ins).contains(&"General"), "{list}");
        assert!(!names(&profile.reminders).contains(&"General"), "{list}");
    }
}

#[test]
fn a_wizard_listed_without_a_level_has_its_least() {
    for (name, level) in [("Grey Seer", 3), ("Slann Mage-Priest", 4)] {
        let profile = one(&format!("{name}, General, Battle Magic - 200")).profile;
        assert_eq!((profile.wizard, names(&profile.reminders)), (Some(level), vec![]));
    }
}

#[test]
fn a_covens_spells_are_left_to_its_rule() {
    let sisters = json!({
        "name_en": "Sisters of the Thorn", "points": 9, "strength": 5, "spellCount": 1,
        "lores": ["battle-magic"],
    });
    for list in [&built("wood-elf-realms", sisters), "5 Sisters of the Thorn, Battle Magic - 45"] {
        assert_eq!(names(&one(list).profile.reminders), [""; 0], "{list}");
    }
}

#[test]
fn the_black_arts_add_one_level_whether_or_not_the_list_has_added_it() {
    for (name, listed, level) in
        [("Count", 2, 3), ("Count", 3, 3), ("Thrall", 1, 2), ("Thrall", 2, 2)]
    {
        let list = format!("200 - Vampire {name}, Wizard Level {listed}, Master of the Black Arts");
        assert_eq!(one(&list).profile.wizard, Some(level), "{list}");
    }
}

#[test]
fn a_special_rule_is_not_the_item_of_that_name() {
    let rider = one("Wood Elves\n200 - Glade Lord, General, Great Stag");
    assert!(rider.entry.items.is_empty() && rider.profile.is_called("Crown of Antlers"));
    assert_eq!(one("Wood Elves\n200 - Glade Lord, Crown of Antlers").entry.items.len(), 1);
}

#[test]
fn a_unit_has_the_rules_that_lists_leave_out() {
    for (unit, rule) in [
        ("Necrosphinx\nSpecial Rules: Terror", "Soul Reaper"),
        ("Settra the Imperishable", "The Chariot of the Gods"),
        ("Field Trebuchet", "Immovable Object"),
        ("10 Slayers, 2x Giant Slayers", "\"Fight Me!\""),
    ] {
        assert!(one(&format!("200 - {unit}")).profile.is_called(rule), "{rule}");
    }
    assert!(!one("200 - 10 Slayers").profile.is_called("\"Fight Me!\""));
}

#[test]
fn knights_have_only_the_hatred_that_their_order_gives() {
    let order = "Order of the Knights of Morr";
    for list in [
        format!("Empire of Man - {order}\n100 - 5 Empire Knights"),
        format!("100 - 5 Empire Knights\nSpecial Rules: {order}, Hatred (Undead models)"),
    ] {
        let knights = one(&list).profile;
        assert!(knights.is_called(order), "{list}");
        assert!(!knights.rules.iter().any(|it| matches!(it, Special::Hates(_))), "{list}");
    }
}

#[test]
fn a_company_with_named_officers_is_one_regiment() {
    let name = "Prince Ulther's Dragon Company";
    let officers = ["Prince Ulther", "Borri Forkbeard (champion)", "Standard bearer", "Musician"];
    let company = json!({
        "name_en": name, "points": 100,
        "command": officers.map(|it| json!({ "name_en": it, "active": true })),
        "options": [{ "name_en": "Additional Dragon Company Troopers", "stackable": true, "stackableCount": 6 }],
    });
    for list in [built("empire-of-man", company), format!("100 - 10 {name}")] {
        let Muster { entry, profile, .. } = one(&list);
        assert_eq!((entry.models, profile.stats.0[7], entry.items.len()), (10, 1, 1), "{list}");
        assert_eq!(entry.command, [Officer::Champion, Officer::Standard, Officer::Musician]);
        assert_eq!(profile.champion.as_ref().unwrap().name, "Prince Ulther Stonehammer");
        assert_eq!(profile.mixed[0].weapon, MeleeWeapon::GreatWeapon);
        assert_eq!(names(&profile.reminders), [""; 0], "{list}");
    }
}

#[test]
fn the_hierophant_is_the_one_named_or_a_king_who_casts_or_the_highest_priest() {
    for (first, place) in [
        ("Mortuary Priest", 1),
        ("Mortuary Priest, The Hierophant", 0),
        ("Tomb King", 1),
        ("Tomb King, Level 1 Wizard", 0),
    ] {
        let army = published(&format!("Tomb Kings\n90 - {first}\n90 - High Priest"));
        let called: Vec<_> = army.iter().map(|it| it.profile.is_called("The Hierophant")).collect();
        assert_eq!(called, [place == 0, place == 1], "{first}");
    }
}

#[test]
fn a_rune_is_counted_however_the_list_counts_it() {
    for bearer in ["Thane", "Cannon"] {
        for runes in [
            "2x Rune of Might",
            "Rune of Might (2)",
            "Rune of Might (x2)",
            "Rune of Might, Rune of Might",
        ] {
            let profile = one(&format!("Dwarfs\n90 - {bearer}, {runes}")).profile;
            let copies = profile.abilities().filter(|it| it.name == "Rune of Might").count();
            assert_eq!(copies, 2, "{bearer}, {runes}");
        }
    }
    assert!(one("90 - Thane, Rune of Shielding (2)").profile.is_called("Rune of Shielding (2)"));
}

#[test]
fn a_beast_pack_is_one_unit_of_beasts_and_their_keepers() {
    let pack = json!({
        "name_en": "Wood Elf Beast Pack", "points": 10, "strength": 2,
        "detachments": [{ "name_en": "Deepwood Hound", "points": 8, "strength": 5 }],
    });
    for list in [
        &built("wood-elf-realms", pack),
        "2 Wood Elf Beast Pack [60 pts]\n- 5x Deepwood Hound",
        "Wood Elf Beast Packs [60 pts]:\n• 2x Beast Keeper [10 pts]\n• 5x Deepwood Hound [8 pts]",
    ] {
        let pack = one(list);
        assert_eq!((pack.entry.models, pack.points()), (5, 60), "{list}");
        let profile = pack.profile;
        assert_eq!((profile.troop, names(&profile.reminders)), (TroopType::WarBeast, vec![]));
        assert_eq!(profile.handlers.as_ref().map(|it| it.models), Some(2), "{list}");
    }
}

#[test]
fn a_renegade_has_its_own_troop_type() {
    let troop = |army| one(&format!("{army}\n300 - Slann Mage-Priest")).profile.troop;
    assert_eq!(troop("Lizardmen"), TroopType::MonstrousCreature);
    assert_eq!(troop("Lizardmen - Renegade"), TroopType::MonstrousInfantry);
}
