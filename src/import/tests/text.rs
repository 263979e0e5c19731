//! The same army in each layout of Old World Builder's text.

use super::*;
use crate::content::{Kin, Officer, Special, TroopType};

pub const REGULAR: &str = "===
Wardens [1,215 pts]
Warhammer: The Old World, Fenfolk, Open War
===

++ Characters [1090 pts] ++

Marsh Seer [1090 pts] 
- Hand weapon (Stick
- knobbly)
- Wizard [Level 2 Wizard] [Rulebook p. 106]
- General
- Great Heron
- 2x Lucky Eel
- Battle Magic

++ Core Units [125 pts] ++

20 Reed Pikes [125 pts] 
- Thrusting spears
- Punt Master
- Standard bearer [Gallows Flag]
- Musician
- 3x Otter [Hand weapons (Teeth + claws)]

---
Created with \"Old World Builder\"

[https://old-world-builder.com]";

const SEER: &str = "Hand weapon (Stick, knobbly), Wizard [Level 2 Wizard], General, Great Heron, 2x Lucky Eel, Battle Magic";
const PIKES: &str = "Thrusting spears, Punt Master, Standard bearer [Gallows Flag], Musician, 3x Otter [Hand weapons (Teeth + claws)]";

/// What a layout must keep, whatever else it leaves out.
fn substance(list: impl AsRef<[u8]>) -> Vec<Muster> {
    let mut units = import(list).force.units;
    for unit in &mut units {
        std::sync::Arc::make_mut(&mut unit.profile).section = None;
    }
    units
}

#[test]
fn the_regular_layout_carries_everything_over() {
    let import = import(REGULAR);
    assert_eq!(
        unit_summaries(&import),
        [("Marsh Seer", 1, 1090), ("Reed Pikes", 20, 125), ("Otter", 3, 0)]
    );
    let [seer, pikes, _] = &import.force.units[..] else { unreachable!() };
    assert_eq!(
        (import.force.name.as_str(), seer.entry.general, seer.profile.wizard),
        ("Wardens", true, Some(2))
    );
    assert_eq!((seer.profile.troop, seer.profile.stats.0[5]), (TroopType::MonstrousCreature, 4));
    assert_eq!(
        (names(&seer.profile.reminders), seer.entry.lore.as_deref()),
        (vec!["Lucky Eel"], Some("battle-magic"))
    );
    assert_eq!(pikes.entry.command, [Officer::Champion, Officer::Standard, Officer::Musician]);
    assert_eq!(
        (names(&pikes.profile.reminders), &pikes.entry.items[..]),
        (vec![], &["gallows-flag".to_owned()][..])
    );
    assert_eq!(import.discrepancy, None);
}

#[test]
fn every_layout_gives_the_same_units() {
    let full = PIKES.replace(
        "Punt Master, Standard bearer [Gallows Flag], Musician",
        "Full Command, Gallows Flag",
    );
    for layout in [
        format!(
            "++ Characters [1090 pts] ++\nMarsh Seer [1090 pts] \n({SEER})\n\n++ Core Units [125 pts] ++\n20 Reed Pikes [125 pts] \n({PIKES})"
        ),
        format!(
            "## Wardens [1215 pts]\nWarhammer: The Old World, Fenfolk\n\n### Characters [1090 pts]\n- Marsh Seer [1090 pts]\n -# ({SEER})\n### Core Units [125 pts]\n- 20 Reed Pikes [125 pts]\n -# ({PIKES})\n\n*Created with \"Old World Builder\"* - https://old-world-builder.com"
        ),
        format!(
            "Wardens [1215 pts]\nWarhammer: The Old World, Fenfolk\n\nMarsh Seer, {SEER} - 1090\n20 Reed Pikes, {full} - 125"
        ),
    ] {
        assert_eq!(substance(&layout), substance(REGULAR), "{layout}");
    }
}

#[test]
fn a_list_from_a_chat_or_from_windows_reads_like_a_clean_one() {
    let wide: Vec<u8> =
        format!("\u{feff}{REGULAR}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(substance(wide), substance(REGULAR));
    for pasted in [
        format!("\u{feff}{}", REGULAR.replace('\n', "\r\n")),
        REGULAR.replace('\n', "\n\n  "),
        REGULAR.replace(' ', "\u{a0}").replace('"', "”"),
        REGULAR.replace("\n- ", "\n• "),
        REGULAR.replace("Warhammer: The", "The game is the"),
        REGULAR.replace("\n- ", "\n").replace("++", ""),
        format!("Here it is:\n```\n{}\n```", REGULAR.replace('\n', "\n> ")),
    ] {
        assert_eq!(substance(&pasted), substance(REGULAR), "{pasted}");
    }
}

#[test]
fn what_is_left_out_or_missing_is_remarked_on() {
    let remarks = |list: &str| import(list).remarks.concat();
    assert!(
        remarks(&format!("Hello!\n{REGULAR}"))
            .contains("Line 1 is not part of a unit, and is left out: Hello!")
    );
    let cut = REGULAR.split("++ Core").next().unwrap();
    assert!(import(cut).summary()[0].1[0].contains("says 1215 points, but its units come to 1090"));
    let secret =
        REGULAR.replace(" [1,215 pts]", "").replace(" [1090 pts]", "").replace(" [125 pts]", "");
    assert!(remarks(&secret).contains("has no points"));
    assert_eq!(
        unit_summaries(&import(secret)),
        [("Marsh Seer", 1, 0), ("Reed Pikes", 20, 0), ("Otter", 3, 0)]
    );
}

#[test]
fn stat_rows_and_special_rules_serve_a_renamed_unit_with_no_index() {
    let list = "### Core Units [90 pts]
- 5 The Mudguards [90 pts]
 -# (Lances, Outrider)
 - __Special Rules:__ *Swiftstride, Poisoned Attacks (Darts only)*
 - __Note:__ *Painted by Ada*
 - [Causeway\u{a0}Rider]\u{a0}M(-)\u{a0}WS(4) BS(3) S(3) T(3) W(1) I(3) A(1) Ld(8)
 - [Outrider] M(-) WS(4) BS(3) S(3) T(3) W(1) I(3) A(2) Ld(8)
 - [Fen Pony] M(7) WS(3) BS(-) S(3) T(-) W(-) I(3) A(1) Ld(-)";
    let unaided = crate::import::import(list.as_bytes(), &Index::default(), &library()).unwrap();
    let profile = &unaided.force.units[0].profile;
    assert_eq!(
        (profile.troop, profile.mount.as_ref().unwrap().stats.0[0]),
        (TroopType::HeavyCavalry, 7)
    );
    assert_eq!(
        (&profile.rules[..], profile.champion.is_some()),
        (&[Special::Swiftstride][..], true)
    );
    assert_eq!(names(&profile.reminders), ["Note", "Poisoned Attacks (Darts only)"]);
    assert_eq!((names(&profile.stand_ins), unaided.wants_an_index), (vec!["Troop type"], false));
    assert_eq!(names(&import(list).force.units[0].profile.stand_ins), [""; 0]);
}

#[test]
fn with_no_sections_engines_and_chariots_are_not_characters_and_a_title_is_no_unit() {
    let list = "Wardens [300 pts]\nFenfolk\n\nPeat Catapult - 100\nEel Cart - 90\nReeve - 110";
    let import = import(list);
    let characters: Vec<_> = import.force.units.iter().map(|it| it.profile.character).collect();
    assert_eq!((import.force.name.as_str(), characters), ("Wardens", vec![false, false, true]));
}

#[test]
fn a_detachment_may_be_counted_without_an_x() {
    let list = REGULAR.replace("3x Otter [Hand weapons (Teeth + claws)]", "3 Otter");
    assert_eq!(unit_summaries(&import(list))[2], ("Otter", 3, 0));
}

#[test]
fn characters_that_would_each_be_a_unit_are_counted_against_the_limit() {
    let list = format!("Wardens\n++ Characters ++\n{}", "200 Hero [200 pts]\n\n".repeat(100));
    assert!(refusal(list).contains("not 200"));
}

#[test]
fn a_rule_that_is_limited_to_a_people_a_weapon_or_a_mount_becomes_an_ability() {
    let list = "### Core Units [90 pts]
- 5 The Mudguards [90 pts]
 -# (Javelins)
 - __Special Rules:__ *Armour Bane (1, Fen Ponies only), Poisoned Attacks (Javelins only), \
     Hatred (High Elf Realms, Orcs & Goblins), Hatred (Dwarfs), Fly (8, Fen Pony only), \
     Stubborn (Fen Pony only), \
     Strike First (does not apply to this model's mount, should it have one)*
 - [Causeway Rider] M(-) WS(4) BS(3) S(3) T(3) W(1) I(3) A(1) Ld(8)
 - [Fen Pony] M(7) WS(3) BS(-) S(3) T(-) W(-) I(3) A(1) Ld(-)";
    let profile = import(list).force.units[0].profile.clone();
    assert_eq!(
        written(&profile),
        [
            "[If([Part(Mount)],[Grant(ArmourBane(1))])]",
            "[If([Foe(Any([Called(\"High Elf Realms\"),Kin(Greenskin)]))],[Grant(Hatred)])]",
            "[If([Firing(Javelin)],[Grant(PoisonedAttacks)])]",
            "[If([Not(Part(Mount))],[Grant(StrikeFirst)])]",
        ]
    );
    assert_eq!(profile.rules, [Special::Fly(8), Special::Hates(Kin::Dwarf)]);
    assert_eq!(names(&profile.reminders), ["Stubborn (Fen Pony only)"]);
}
