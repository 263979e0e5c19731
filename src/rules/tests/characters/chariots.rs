//! A character's chariot, and its crew.

use crate::{
    content::{Change, Crew, Item, ItemKind, MagicWeapon, Mount, Stats},
    rules::tests::prelude::*,
};

/// Two horses of Initiative 1 draw two crew of Initiative 2 and Ballistic Skill 2.
fn car() -> Mount {
    let crew = Crew {
        name: "Crew".to_owned(),
        models: 2,
        stats: Stats([0, 3, 2, 3, 0, 0, 2, 1, 7]),
        weapon: MeleeWeapon::CavalrySpear,
        missile: Some(Longbow),
    };
    Mount {
        name: "Horse".to_owned(),
        troop: TroopType::LightChariot,
        base: (50, 100),
        stats: Stats([8, 3, 0, 3, 0, 0, 1, 1, 0]),
        beasts: Some(2),
        machine: Some(stat_line("Chariot", [0, 0, 0, 5, 4, 4, 0, 0, 0])),
        crew: Some(crew),
        armour: Armour::FullPlate,
        ..Mount::default()
    }
}

fn item(kind: ItemKind, changes: Vec<Change>) -> Item {
    Item { name: "Heirloom".to_owned(), kind, points: 10, text: String::new(), changes }
}

/// CHAR-MOUNT, CHAR-ITEMS.
#[test]
fn the_crew_fights_beside_the_character_with_its_own_weapons_and_none_of_its_items() {
    let sword = ItemKind::Weapon(MagicWeapon { strength: 2, ..MagicWeapon::default() });
    let lord = hero().carrying(item(sword, vec![Change::Add(Stat::A, 2)])).riding(&car());
    let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 1);
    let (game, [lord, _]) =
        clash(arena, lord.rushed(FOE, Face::Front, 0), infantry(5).stat(Stat::A, 0));
    assert_eq!(game.attacks_of(lord), [(3, 3), (2, 2), (2, 1)]);
    assert_eq!(game.needs(ToWound), [(3, 2), (2, 3), (2, 4)]);
}

/// CHAR-MOUNT, SHOOT-WHO.
#[test]
fn the_crew_shoots_with_its_own_skill_whether_or_not_the_character_does() {
    let shots = |missile, y| {
        let lord = hero().profile(|it| it.missile = missile).riding(&car());
        let (mut game, [unit, foe]) =
            Arena::at(Shooting).always(ToHit, 1).field([lord, infantry(5).blue(0.0, y)]);
        game.answer(shot(unit, foe));
        game.needs(ToHit)
    };
    assert_eq!(shots(None, 5.0), [(2, 5)]);
    assert_eq!(shots(Some(Pistol), 5.0), [(1, 4), (2, 5)]);
    assert_eq!(shots(Some(Pistol), 14.0), [(2, 5)]);
}

/// CHAR-MOUNT, DMG-ARMOUR, SR-ARMOURED-HIDE.
#[test]
fn neither_a_shield_nor_magic_armour_adds_to_a_mounts_armour_and_a_hide_adds_to_its_riders() {
    let save = |lord: Troop, mount: &Mount| {
        let (game, [lord, _]) = Arena::at(Rally).field([lord.riding(mount), onlookers()]);
        game.table().armour(game.unit(lord), None)
    };
    let helm = item(ItemKind::Armour, vec![Change::Armour(1)]);
    assert_eq!(save(hero().shielded(), &car()), 4);
    assert_eq!(save(hero().wearing(Armour::HeavyArmour).carrying(helm), &car()), 4);
    let scaly =
        Mount { armour: Armour::Unarmoured, rules: vec![Special::ArmouredHide(1)], ..car() };
    assert_eq!(save(hero().wearing(Armour::HeavyArmour), &scaly), 4);
}

/// COMBAT-WHO, TYPE-SPLIT.
#[test]
fn out_of_base_contact_each_of_a_chariots_crew_and_beasts_makes_one_attack() {
    let squadron = infantry(3).profile(|it| *it = (*chariot().muster(0).profile).clone());
    let (game, [unit, _]) = clash(bloodless(), squadron.stat(Stat::A, 2), infantry(1));
    assert_eq!(game.attacks_of(unit), [(2 * 2 + 2 + 2, 3), (3 * 2, 3)]);
}
