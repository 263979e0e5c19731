//! Old World Builder's JSON.

use super::*;
use crate::content::{Armour, MeleeWeapon, Officer, Section, Special};

fn taken(name: &str, points: u32) -> Value {
    json!({ "name_en": name, "points": points, "active": true })
}

fn list(characters: Value, core: Value) -> Import {
    let list = json!({
        "name": "Wardens", "game": "the-old-world", "army": "fenfolk", "armyComposition": "levy",
        "points": 500, "folder": null, "characters": characters, "core": core, "rare": null,
    });
    import(list.to_string())
}

/// A unit of ten Reed Pikes at 5 points each, with further fields.
fn pikes(further: Value) -> Import {
    let mut unit = json!({ "name_en": "Reed Pikes {levy}", "points": 5, "minimum": 10 });
    unit.as_object_mut().unwrap().extend(further.as_object().unwrap().clone());
    list(json!([]), json!([unit]))
}

fn seer(further: Value) -> Muster {
    let mut unit =
        json!({ "name_en": "Marsh Seer", "points": 60, "lores": ["battle-magic", "fog-magic"] });
    unit.as_object_mut().unwrap().extend(further.as_object().unwrap().clone());
    list(json!([unit]), json!([])).force.units.remove(0)
}

#[test]
fn points_follow_the_builders_formula() {
    let each = json!({ "name_en": "Shields", "points": 1, "active": true, "perModel": true });
    let charm = json!({ "name_en": "Charm", "points": 20, "perModelPoints": 2 });
    let banner = json!({ "selected": [{ "name_en": "Flag", "points": 25, "amount": 2 }] });
    let fixed = |composition| json!([{ "name_en": "Oath", "points": 9, "alwaysActive": true, "armyComposition": composition }]);
    for (further, points) in [
        (json!({}), 50),
        (json!({ "strength": 0 }), 50),
        (json!({ "strength": "12", "armor": [each], "options": null }), 72),
        (json!({ "options": [{ "name_en": "Shields", "points": 1, "perModel": true }] }), 50),
        (
            json!({ "options": [{ "name_en": "Nets", "points": 4, "perModel": true, "stackable": true, "stackableCount": 3 }] }),
            62,
        ),
        (
            json!({ "options": [{ "name_en": "Kit", "points": 3, "active": true, "options": [each] }] }),
            63,
        ),
        (json!({ "options": [{ "name_en": "Kit", "points": 3, "options": [each] }] }), 50),
        (
            json!({ "options": [{ "name_en": "Net", "points": 3, "active": true, "requiredMagicItem": "Charm" }] }),
            50,
        ),
        (json!({ "options": fixed(json!(["levy"])) }), 59),
        (json!({ "options": fixed(json!("guard")) }), 50),
        (json!({ "items": [{ "selected": [charm] }] }), 70),
        (
            json!({ "items": [{ "selected": [{ "name_en": "Charm", "points": 20, "perUnitPoints": 7 }] }] }),
            57,
        ),
        (
            json!({ "command": [{ "name_en": "Standard bearer", "points": 5, "active": true, "magic": banner }] }),
            105,
        ),
        (json!({ "command": [taken("Musician", 5)], "options": [taken("Detachment", 0)] }), 50),
    ] {
        assert_eq!(pikes(further.clone()).force.points(), points, "{further}");
    }
    assert_eq!(seer(json!({ "items": [{ "selected": [charm] }] })).points(), 80);
}

#[test]
fn equipment_command_and_rules_carry_over_and_the_rest_are_reminders() {
    let import = pikes(json!({
        "name": "Old Tom’s Lot ",
        "equipment": [{ "name_en": "Hand weapons (Bills, hooks), Halberds", "equippedDefault": true }],
        "armor": [taken("Waders (Light armour)*, Shields", 0)],
        "options": [taken("Drilled (0-1 per 1000 points)", 0), taken("Eel traps", 0)],
        "command": [taken("Punt Master", 5), taken("Standard bearer", 5), { "name_en": "Musician" }],
        "specialRules": { "name_en": "Stubborn" },
        "armyComposition": { "levy": { "specialRules": { "name_en": "Fire & Flee, Magic Resistance (-2), Webbed Feet {levy}" } } },
    }));
    let Muster { entry, profile, .. } = &import.force.units[0];
    assert_eq!((profile.name.as_str(), profile.section()), ("Old Tom's Lot", Section::Core));
    assert_eq!(
        (&profile.weapons[..], profile.armour, profile.shield),
        (&[MeleeWeapon::Halberd][..], Armour::LightArmour, true)
    );
    assert_eq!(
        profile.rules,
        [Special::Drilled, Special::FireAndFlee, Special::MagicResistance(2)]
    );
    assert_eq!(entry.command, [Officer::Champion, Officer::Standard]);
    assert_eq!(profile.champion.as_ref().unwrap().stats, Stats([4, 3, 3, 3, 3, 1, 3, 2, 7]));
    assert_eq!(names(&profile.reminders), ["Eel traps", "Webbed Feet"]);
    assert_eq!((names(&profile.stand_ins), import.force.limit), (vec![], Some(500)));
}

#[test]
fn a_wizards_level_is_the_one_taken_or_one_below_those_offered() {
    let offered = |level: u8, active: bool| json!({ "name_en": format!("Level {level} Wizard"), "active": active });
    let wizard = |levels| json!([{ "name_en": "Wizard", "active": true, "options": levels }]);
    let arts = json!([{ "selected": [{ "name_en": "Master Of The Black Arts" }] }]);
    for (further, level) in [
        (json!({ "options": wizard(json!([offered(1, false), offered(2, true)])) }), Some(2)),
        (json!({ "options": [offered(4, false)] }), Some(3)),
        (json!({ "options": [offered(1, false), offered(2, false)] }), None),
        (json!({ "options": [offered(2, true)], "items": arts }), Some(3)),
        (json!({}), None),
    ] {
        let seer = seer(further);
        assert_eq!(
            (seer.profile.wizard, seer.entry.lore.as_deref()),
            (level, level.map(|_| "battle-magic"))
        );
        assert!(!names(&seer.profile.reminders).iter().any(|it| it.contains("Wizard")));
    }
}

#[test]
fn an_unknown_lore_gets_a_marked_stand_in() {
    let seer = seer(
        json!({ "activeLore": "fog-magic", "command": [taken("General", 0)], "options": [taken("Level 1 Wizard", 0)] }),
    );
    assert_eq!(
        (seer.entry.lore.as_deref(), names(&seer.profile.stand_ins)),
        (Some("battle-magic"), vec!["Fog Magic"])
    );
}

#[test]
fn a_detachment_takes_the_field_and_counts_towards_its_unit() {
    let otters = json!({ "name_en": "Otter", "points": 8, "strength": 3 });
    let import = pikes(
        json!({ "detachments": [otters, { "name_en": "Otter", "points": 8, "strength": 0 }] }),
    );
    assert_eq!(unit_summaries(&import), [("Reed Pikes", 10, 50), ("Otter", 3, 24)]);
    let [unit] = &import.units[..] else { panic!("{:?}", import.units) };
    assert_eq!((unit.models, unit.points, unit.detachments.len()), (10, 74, 1));
}

#[test]
fn armour_is_read_under_either_spelling_and_as_a_bare_value() {
    let mailed = pikes(json!({ "armor": [], "armour": [taken("Heavy armour", 0)] }));
    assert_eq!(mailed.force.units[0].profile.armour, Armour::HeavyArmour);
    let cart = json!({ "name_en": "Eel Cart", "points": 45, "armor": [taken("3+", 0)] });
    let cart = list(json!([]), json!([cart])).force.units.remove(0).profile;
    assert_eq!((written(&cart), cart.reminders.len()), (vec!["[ArmourValue(3)]".to_owned()], 0));
}

#[test]
fn a_renegade_line_is_only_for_a_renegade_army() {
    for (composition, strength) in [("fenfolk", 3), ("ff-renegade", 4), ("renegade-crowns", 3)] {
        let otters = json!([{ "name_en": "Otter {renegade}", "points": 8, "strength": 5 }]);
        let list = json!({ "army": "fenfolk", "armyComposition": composition, "core": otters });
        assert_eq!(import(list.to_string()).force.units[0].profile.stats.0[3], strength);
    }
}

#[test]
fn an_option_takes_away_what_it_says_it_replaces() {
    let import = pikes(json!({
        "options": [taken("Veteran (Replaces Stubborn)", 0)],
        "specialRules": { "name_en": "Stubborn, Horde" },
    }));
    assert_eq!(import.force.units[0].profile.rules, [Special::Horde, Special::Veteran]);
}
