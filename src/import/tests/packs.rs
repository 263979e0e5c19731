//! Names that a faction's file gives a meaning, and what it says that its units come with.

use std::fs;

use super::*;
use crate::{
    content::{Armour, Borne, Faction, MeleeWeapon, Part, Section, Special},
    import::coverage,
};

const FENFOLK: &str = r#"(
    version: 2, faction: "Fenfolk",
    abilities: {
        "fen-fury": (name: "Fen Fury", does: [Attacks(1), Remind("Shout.")]),
        "fen-grit": (name: "The Grit", does: [Add(Ld, 1)]),
        "mud-armour-5": (name: "Mud Armour (5+)", does: [Grant(Ward(5))]),
        "rune-of-eels": (name: "Rune of Eels", does: [Force(1)]),
        "guild": (name: "Guild Charter", does: [ForLists]),
    },
    items: {
        "eel-charm": (name: "Eel's Charm", kind: Talisman, changes: [Grant(Ward(6))]),
        "reed-flag": (name: "Reed, Tall Flag", kind: Banner, changes: [CombatResult(1)]),
    },
    weapons: {
        "punt-pole-short": (name: "Punt Pole (single-handed)"),
        "punt-pole-long": (name: "Punt Pole (double-handed)", strength: Plus(1)),
        "mud-claws": (name: "Mud Claws", ap: -2),
        "peat-shot": (name: "Peat Shot", range: 48, strength: Fixed(5), engine: Bolt),
    },
    aliases: {"Stoutness": "fen-grit"},
    keywords: {"Lizard": ["Mud Dragon"], "Commoner": ["Reed Pikes"]},
    outfits: {
        "Reeve": (kind: Character, gear: ["Light armour"], rules: ["The Grit"]),
        "Marsh Seer": (kind: Character, wizard: 1, lore: "Elementalism"),
        "Mud Dragon": (
            kind: Mount, base: (100, 150), gear: ["Mud Claws", "Full plate armour"],
            rules: ["Fly (7)", "Fen Fury (Mud Dragon only)"],
        ),
        "Reed Pikes": (
            section: Special, aliases: ["Pikemen"], champions: ["Punt Master"],
            gear: ["Punt Poles", "Shields", "Heavy armour"], rules: ["Stubborn", "Grit"],
            variants: {"Levy": ["Levies"]},
            replaced: {"Shields": ["Halberds"], "Stubborn": ["Frenzy"]},
            means: {"Old Hands": ["Veteran", "Drilled"]},
        ),
        "Causeway Riders": (gear: ["Mud Claws"], beasts: ["Mud Claws"], rules: ["Webbed Feet"]),
        "Toad Herd": (handlers: 3),
        "Peat Catapult": (indexed: "peat catapult fenfolk", gear: ["Peat Shot"]),
    },
)"#;

const HILLFOLK: &str = r#"(
    version: 2, faction: "Hillfolk",
    abilities: {
        "hill-grit": (name: "Grit", does: [Add(T, 1)]),
        "sure-feet": (name: "Sure Feet", does: [Add(M, 1)]),
    },
    outfits: {"Peat Catapult": (indexed: "peat catapult hillfolk"), "Sapper": (kind: Character)},
)"#;

fn packed_library() -> Library {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("fenfolk.ron"), FENFOLK).unwrap();
    fs::write(folder.path().join("hillfolk.ron"), HILLFOLK).unwrap();
    let (library, broken) = Library::with_packs(&[folder.path().to_owned()]);
    assert!(broken.is_empty(), "{broken:?}");
    library.with_old_world(false)
}

#[track_caller]
fn packed(list: &str) -> Import {
    static LIBRARY: std::sync::LazyLock<Library> = std::sync::LazyLock::new(packed_library);
    crate::import::import(list.as_bytes(), &index(), &LIBRARY).unwrap()
}

/// The first unit's, in the army file.
fn ids(import: &Import) -> Vec<&str> {
    let abilities = import.army.profiles[&import.army.units[0].profile].abilities.iter();
    abilities
        .filter_map(|it| if let Borne::Named(id) = it { Some(&id[..]) } else { None })
        .collect()
}

fn arms(profile: &Profile) -> Vec<(&str, Part)> {
    profile.arms.iter().map(|it| (&it.name[..], it.by)).collect()
}

#[test]
fn abilities_and_items_are_named_by_id_however_the_list_spells_them() {
    for grit in ["The Grit", "grits*", "GRIT {fenfolk}", "Stoutness", "Grit (0-1 per 1000 points)"]
    {
        let import = packed(&format!("Fenfolk\n60 - 3 Otters, {grit}"));
        assert_eq!((ids(&import), import.reminders().len()), (vec!["fen-grit"], 0), "{grit}");
    }
    let import =
        packed("Fenfolk\n90 - Reeve, BSB, General, Eels Charm, Reed, Tall Flag, Sure Feet");
    assert_eq!(import.army.units[0].items, ["eel-charm", "reed-flag"]);
    assert_eq!(
        (ids(&import), &import.army.factions),
        (vec!["fen-grit", "sure-feet"], &vec!["Fenfolk".into(), "Hillfolk".into()])
    );
}

#[test]
fn a_slip_of_spelling_is_read_and_owned_up_to() {
    let import = packed("Fenfolk\n60 - 3 Otters, Guild Chrater");
    assert_eq!(ids(&import), ["guild"]);
    assert!(import.stand_ins().iter().any(|it| it.0.text.ends_with("read as Guild Charter.")));
}

#[test]
fn a_renegade_army_is_told_where_it_has_the_standard_rule() {
    for (army, is_told) in [("Fenfolk", false), ("Fenfolk, Renegade", true)] {
        let import = packed(&format!("{army}\n60 - 3 Otters, Grit {{renegade}}"));
        assert_eq!(names(&import.force.units[0].profile.stand_ins).contains(&"Grit"), is_told);
    }
}

#[test]
fn a_factions_own_entry_comes_before_anothers_of_that_name() {
    assert_eq!(ids(&packed("Hillfolk\n60 - 3 Otters, Grit")), ["hill-grit"]);
}

#[test]
fn one_value_does_not_stand_for_another() {
    let import = packed("Fenfolk\n60 - 3 Otters, Mud Armour (5+), Mud Armour (4+), Guild Charter");
    assert_eq!(ids(&import), ["guild", "mud-armour-5"]);
    assert_eq!(import.reminders_of(&import.units[0]), ["Mud Armour (4+)".to_owned()].into());
}

#[test]
fn a_unit_comes_with_its_standard_gear_and_rules_unless_it_gave_them_up() {
    let import = packed("100 - 20 Pikemen");
    let pikes = &import.force.units[0].profile;
    assert_eq!(
        (pikes.armour, pikes.shield, pikes.section),
        (Armour::HeavyArmour, true, Some(Section::Special))
    );
    assert_eq!(
        arms(pikes),
        [("Punt Pole (double-handed)", Part::Rider), ("Punt Pole (single-handed)", Part::Rider)]
    );
    assert_eq!((&pikes.rules[..], ids(&import)), (&[Special::Stubborn][..], vec!["fen-grit"]));
    assert_eq!(pikes.keywords, ["Fenfolk", "Commoner", "Reed Pikes"]);
    assert_eq!((import.stand_ins().len(), import.remarks.len()), (0, 0));

    let pikes =
        packed("100 - 20 Reed Pikes, Halberd, Frenzy, Old Hands").force.units.remove(0).profile;
    assert_eq!((pikes.shield, &pikes.weapons[..]), (false, &[MeleeWeapon::Halberd][..]));
    assert_eq!(pikes.rules, [Special::Drilled, Special::Frenzy, Special::Veteran]);
    let levy = packed("Fenfolk - Levy\n100 - 20 Reed Pikes").force.units.remove(0).profile;
    assert_eq!(levy.rules, [Special::Levies]);
}

#[test]
fn the_builder_lists_what_could_have_been_given_up_and_so_none_is_added() {
    let pikes = packed("20 Reed Pikes, Musician - 100").force.units.remove(0).profile;
    assert_eq!((pikes.armour, pikes.shield), (Armour::HeavyArmour, false));
}

#[test]
fn a_mount_brings_its_weapons_armour_base_and_rules_and_a_limited_rule_keeps_its_limit() {
    let import = packed("300 - Reeve, General, Mud Dragon");
    let reeve = &import.force.units[0].profile;
    assert_eq!((arms(reeve), reeve.base), (vec![("Mud Claws", Part::Mount)], (100, 150)));
    assert_eq!((reeve.armour, reeve.mount_armour), (Armour::LightArmour, Armour::FullPlate));
    assert_eq!((&reeve.rules[..], &reeve.stand_ins[..]), (&[Special::Fly(7)][..], &[][..]));
    assert_eq!(written(reeve)[0], r#"[If([Part(Mount)],[Attacks(1)]),Remind("Shout.")]"#);
    assert_eq!(reeve.keywords, ["Fenfolk", "Mud Dragon", "Lizard"]);
    assert_eq!(import.reminders()[0].0.text, "Shout.");
    let riders = packed("100 - 5 Causeway Riders").force.units.remove(0).profile;
    assert_eq!(arms(&riders), [("Mud Claws", Part::Mount)]);
}

#[test]
fn what_a_champion_bought_is_the_champions_alone() {
    let import =
        packed("130 - 20 Reed Pikes, Punt Master, Rune of Eels, Mud Claws, Eel's Charm, Musician");
    let pikes = &import.force.units[0];
    assert!(written(&pikes.profile).contains(&"[If([Part(Champion)],[Force(1)])]".to_owned()));
    assert!(arms(&pikes.profile).contains(&("Mud Claws", Part::Champion)));
    assert_eq!(pikes.entry.items, ["eel-charm"]);
}

#[test]
fn several_of_one_rune_add_up_but_an_item_is_carried_once() {
    let import = packed("Reeve, General, 2x Rune of Eels, 2x Eel's Charm - 130");
    assert_eq!(ids(&import), ["fen-grit", "rune-of-eels", "rune-of-eels"]);
    assert_eq!(import.reminders()[0].0.text, "The list has 2, and one is played.");
}

#[test]
fn a_banner_is_a_reminder_once_its_bearer_is_not_the_battle_standard_bearer() {
    let import = packed("Reeve, Battle Standard Bearer, Reed, Tall Flag - 130");
    assert_eq!(
        names(&import.force.units[0].profile.reminders),
        ["Battle Standard Bearer", "Reed, Tall Flag"]
    );
}

#[test]
fn a_list_that_names_no_faction_is_of_the_one_that_has_its_units() {
    for (leader, faction, toughness) in [("Reeve", "Fenfolk", 6), ("Sapper", "Hillfolk", 7)] {
        let import = packed(&format!("80 - Peat Catapult\n50 - {leader}, General"));
        let catapult = &import.force.units[0].profile;
        assert_eq!(
            (import.faction.as_deref(), catapult.machine.as_ref().unwrap().stats.0[4]),
            (Some(faction), toughness)
        );
    }
    let alone = packed("80 - Peat Catapult").force.units.remove(0).profile;
    assert!(alone.stand_ins[0].text.contains("may be Peat Catapult of Hillfolk"));
    assert_eq!((alone.missile, arms(&alone)), (None, vec![("Peat Shot", Part::Rider)]));
}

#[test]
fn a_wizard_and_a_pack_of_beasts_get_what_the_list_leaves_unsaid() {
    let army = packed("60 - Marsh Seer, General\n100 - 10 Toad Herd").force.units;
    assert_eq!(
        (army[0].profile.wizard, army[0].entry.lore.as_deref()),
        (Some(1), Some("elementalism"))
    );
    assert_eq!(army[1].profile.handlers.as_ref().map(|it| it.models), Some(3));
}

#[test]
fn hatred_knows_factions_and_keywords() {
    let otters = packed("60 - 3 Otters, Hatred (Hillfolk & Lizards)").force.units.remove(0).profile;
    assert_eq!(
        written(&otters),
        [r#"[If([Foe(Any([Called("Hillfolk"),Called("Lizard")]))],[Grant(Hatred)])]"#]
    );
}

#[test]
fn coverage_counts_the_units_that_lack_a_rule_or_a_part_of_one() {
    let fenfolk = coverage(&packed_library()).unwrap().remove(0);
    assert_eq!((fenfolk.units, fenfolk.automated), (7, 5));
    assert_eq!(fenfolk.missing, [("Webbed Feet".into(), vec!["Causeway Riders".into()])].into());
    assert_eq!(fenfolk.partial.into_keys().collect::<Vec<_>>(), ["Fen Fury (Mud Dragon only)"]);
}

#[test]
fn every_published_unit_is_automated_or_counted_as_lacking_something() {
    let library = Library::default();
    let (factions, counted) = (library.factions().unwrap(), coverage(&library).unwrap());
    assert!(counted.iter().map(|it| it.units).sum::<usize>() >= 574);
    for counted in counted {
        let outfits = &factions[&counted.faction].outfits;
        let lacking: Vec<_> =
            counted.missing.values().chain(counted.partial.values()).flatten().collect();
        let whole = outfits.keys().filter(|name| !lacking.contains(name)).count();
        assert_eq!(
            (counted.units, counted.automated),
            (outfits.len(), whole),
            "{}",
            counted.faction
        );
    }
}

#[test]
fn a_published_unit_is_imported_with_the_pack_or_without_it() {
    let list = b"100 - 10 Elven Spearmen\nSpecial Rules: Elven Reflexes";
    let with = crate::import::import(list, &Index::default(), &Library::default()).unwrap();
    assert_eq!((with.faction.as_deref(), with.reminders().len()), (Some("High Elf Realms"), 0));
    assert!(with.army.factions.contains(&Faction::SHARED.to_owned()));
    let without = crate::import::import(list, &Index::default(), &library()).unwrap();
    assert_eq!(
        (without.army.factions.len(), &without.reminders()[0].0.name[..]),
        (0, "Elven Reflexes")
    );
}
