//! How stat lines and options become a profile, whatever the format.

use super::*;
use crate::content::{FormationKind, Kin, MissileWeapon, Special, Steed, TroopType};

/// Imports some lines of a regular text list that gives special rules.
fn units(section: &str, lines: &str) -> Vec<Muster> {
    let header = "Wardens\nWarhammer: The Old World, Fenfolk";
    import(format!("{header}\n++ {section} ++\n{lines}\nSpecial Rules: Close Order")).force.units
}

fn unit(lines: &str) -> Muster {
    units("Rare Units", lines).remove(0)
}

fn character(lines: &str) -> Muster {
    units("Characters", &format!("{lines}\n- General")).remove(0)
}

#[test]
fn split_profiles_are_sorted_into_crew_beasts_and_body() {
    let cart = unit("Eel Cart [90 pts]").profile;
    assert_eq!(
        (cart.troop, cart.team, cart.stats),
        (TroopType::HeavyChariot, Some((3, 2)), Stats([0, 3, 3, 3, 0, 0, 3, 1, 7]))
    );
    assert_eq!(
        (cart.machine.as_ref().unwrap().stats.0[5], cart.mount.as_ref().unwrap().name.as_str()),
        (4, "Ox")
    );
    let hut = unit("Walking Hut [200 pts]").profile;
    assert_eq!((hut.team, hut.stats), (Some((4, 1)), Stats([0, 3, 3, 3, 6, 5, 3, 1, 7])));
    assert_eq!(hut.mount.as_ref().unwrap().stats, Stats([6, 2, 0, 5, 6, 5, 1, 3, 0]));
    assert!([cart, hut].iter().all(|it| it.reminders.is_empty() && it.stand_ins.is_empty()));
}

#[test]
fn the_faction_picks_between_namesakes_and_a_strange_engine_gets_a_stand_in() {
    let engine = unit("Peat Catapult [80 pts]").profile;
    assert_eq!(
        (engine.machine.as_ref().unwrap().stats.0[4], engine.missile),
        (6, Some(MissileWeapon::StoneThrower))
    );
    assert_eq!(names(&engine.stand_ins), ["Its weapon"]);
}

#[test]
fn rolled_movement_and_attacks_are_played() {
    let horror = unit("Bog Horror [90 pts]\n- Random Movement\n- Random Attacks").profile;
    let (attacks, movement) = ("D6+1".parse().unwrap(), "2D6".parse().unwrap());
    assert_eq!(horror.rules, [Special::RandomAttacks(attacks), Special::RandomMovement(movement)]);
    assert_eq!((names(&horror.stand_ins), names(&horror.reminders)), (vec![], vec![]));
}

#[test]
fn a_mount_adds_its_bonuses_and_its_assumed_rules_are_marked() {
    let rider = character("Reeve [300 pts]\n- Mud Dragon").profile;
    assert_eq!(
        (rider.troop, rider.stats, rider.figure.steed),
        (TroopType::Behemoth, Stats([4, 5, 4, 4, 6, 7, 4, 3, 9]), Steed::Dragon)
    );
    assert!(
        rider.rules.contains(&Special::Fly(10)) && rider.stand_ins[0].text.contains("Fly (10)")
    );
    let carted = character("Reeve [200 pts]\n- Eel Cart").profile;
    let crew = carted.crew.as_ref().unwrap();
    assert_eq!((carted.machine.as_ref().unwrap().stats.0[5], carted.reminders.len()), (7, 0));
    assert_eq!((&crew.name[..], crew.models, crew.stats.0[1]), ("Carter", 3, 3));
}

#[test]
fn a_name_that_is_not_in_the_index_is_never_guessed_at_in_silence() {
    let stand_ins = |name: &str| unit(&format!("10 {name} [60 pts]")).profile.stand_ins.clone();
    assert_eq!(stand_ins("Tom's Lot (Reed Pike)"), []);
    assert!(stand_ins("Tom's Reed Pikes")[0].text.ends_with("those of Reed Pikes."));
    assert!(stand_ins("Read Pikes")[0].text.ends_with("those of Reed Pikes."));
    assert!(stand_ins("Tom's Lot")[0].text.contains("made up, for Regular Infantry"));
}

#[test]
fn a_weapon_that_is_not_quite_ours_keeps_a_reminder_and_a_minoritys_is_mixed_in() {
    let pikes = unit("10 Reed Pikes [60 pts]\n- Willow longbows\n- Slings\n- 6x Halberds\n- 2x Flails\n- Skirmishers").profile;
    assert_eq!((pikes.missile, pikes.weapons.len()), (Some(MissileWeapon::Longbow), 1));
    assert_eq!(
        (names(&pikes.stand_ins), names(&pikes.reminders)),
        (vec![], vec!["Willow longbows"])
    );
    let mixed: Vec<_> = pikes.mixed.iter().map(|it| (it.models, it.weapon.to_string())).collect();
    assert_eq!(mixed, [(2, "Flail".to_owned()), (2, "Hand Weapon".to_owned())]);
    assert_eq!(pikes.sidearms, [MissileWeapon::Sling]);
    assert_eq!(
        (pikes.formation, &pikes.formations[..]),
        (FormationKind::Skirmish, &[FormationKind::CloseOrder][..])
    );
}

#[test]
fn an_army_gets_one_general_who_bears_the_standard_only_if_the_list_says_so() {
    let army = units("Characters", "Marsh Seer [60 pts]\nReeve [80 pts]\nReeve [80 pts]");
    assert_eq!(
        army.iter().map(|it| (it.name(), it.entry.general)).collect::<Vec<_>>(),
        [("Marsh Seer", false), ("Reeve", true), ("Reeve 2", false)]
    );
    assert_eq!(names(&army[1].profile.stand_ins), ["General"]);
    let both = character("Reeve [105 pts]\n- Battle Standard Bearer");
    assert!(both.entry.general && both.entry.battle_standard);
    let only = units("Characters", "Reeve [105 pts]\n- Battle Standard Bearer").remove(0);
    assert_eq!(
        (only.entry.battle_standard, names(&only.profile.reminders)),
        (false, vec!["Battle Standard Bearer"])
    );
}

#[test]
fn a_lone_caster_becomes_a_character_and_a_coven_keeps_a_reminder() {
    let heron = unit("Great Heron [90 pts]\n- Level 1 Wizard\n- Battle Magic").profile;
    assert_eq!(
        (heron.character, heron.wizard, heron.section().to_string()),
        (true, Some(1), "Rare".to_owned())
    );
    let coven = unit("5 Reed Pikes [90 pts]\n- Level 1 Wizard\n- Battle Magic").profile;
    assert_eq!((coven.wizard, names(&coven.reminders)), (None, vec!["Wizard"]));
}

#[test]
fn dwarfs_are_dwarfs_unless_they_are_sworn_to_chaos() {
    for (faction, kin) in [("Dwarfen Holds", Kin::Dwarf), ("Chaos Dwarfs", Kin::Chaos)] {
        let list = format!(
            "Hold\nWarhammer: The Old World, {faction}\n++ Core Units ++\n10 Miners [90 pts]"
        );
        assert_eq!(import(list).force.units[0].profile.kin, kin, "{faction}");
    }
}

#[test]
fn namesakes_are_told_apart_by_the_faction_or_else_owned_up_to() {
    let own = character("Sapper [50 pts]").profile;
    assert_eq!((own.stats.0[0], own.stand_ins.len()), (4, 0));
    let army = import("55 - Sapper, General\n80 - Peat Catapult").force.units;
    assert!(army[0].profile.stand_ins[0].text.contains("may be Fenfolk Sapper"));
    assert!(army[1].profile.stand_ins[0].text.contains("may be Peat Catapult Hillfolk"));
}

#[test]
fn hatred_of_an_unknown_people_is_of_their_kin_and_says_so() {
    let pikes =
        unit("10 Reed Pikes [60 pts]\nSpecial Rules: Hatred (Moor Elves), Hatred (Tax Men)");
    let profile = pikes.profile;
    assert_eq!(profile.rules, [Special::Hates(Kin::Elf)]);
    assert_eq!(
        (names(&profile.stand_ins), names(&profile.reminders)),
        (vec!["Hatred (Moor Elves)"], vec!["Hatred (Tax Men)"])
    );
}

#[test]
fn only_cavalry_with_the_rule_can_form_a_lance() {
    let formations = |name| {
        let profile = unit(&format!("6 {name} [90 pts]\n- Lance Formation")).profile.clone();
        (profile.formation, profile.formations.clone())
    };
    assert_eq!(
        formations("Causeway Riders"),
        (FormationKind::Lance, vec![FormationKind::CloseOrder])
    );
    assert_eq!(formations("Reed Pikes"), (FormationKind::CloseOrder, vec![]));
}
