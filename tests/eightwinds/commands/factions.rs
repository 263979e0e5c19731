//! Listing a faction's entries, upgrading an army with them, and turning the built-in ones off.

use super::*;

fn with_a_faction() -> Desk {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("packs/fen")).unwrap();
    desk.write(
        "packs/fen/fen.ron",
        r#"(version: 2, faction: "Fenfolk",
            abilities: {"eel-oil": (name: "Eel Oil", does: [Add(M, 1)])},
            items: {"bog-axe": (name: "Bog Axe", kind: Weapon((like: GreatWeapon, strength: 1)))})"#,
    );
    desk
}

#[test]
fn a_factions_items_and_abilities_are_listed_in_words() {
    let desk = with_a_faction();
    assert!(desk.run(0, "list items --faction fenfolk").out.contains("S+3, AP -2"));
    assert_eq!(
        desk.run(0, "list abilities --faction Fenf").out,
        "eel-oil  Eel Oil  +1 Movement.\n"
    );
    desk.run(1, "list items --faction Fenfalk").complains("Fenfolk");
    desk.run(2, "list lores --faction Fenfolk").complains("`items` or `abilities`");
}

#[test]
fn the_built_in_pack_can_be_turned_off() {
    let desk = with_a_faction();
    desk.run(0, "list abilities --faction old-world");
    desk.run(0, "list abilities --faction fenfolk --no-old-world");
    desk.run(1, "--no-old-world list abilities --faction old-world").complains("pack is off");
}

#[test]
fn check_offers_an_upgrade_which_keeps_the_old_file() {
    let (desk, old) =
        (with_a_faction(), fs::read_to_string("tests/samples/v1/imported.ron").unwrap());
    desk.write("army.ron", &old);
    desk.run(0, "check army.ron").complains("eightwinds upgrade army.ron");
    assert!(desk.run(0, "upgrade army.ron").out.contains("Eel Oil (Reed Pikes)"));
    assert_eq!(desk.read("army.ron.bak"), old);
    assert!(desk.read("army.ron").contains("\"eel-oil\""));
    assert!(!desk.run(0, "check army.ron").err.contains("upgrade"));
    assert!(desk.run(0, "upgrade army.ron").out.contains("nothing to upgrade"));
    desk.run(1, "upgrade packs/fen/fen.ron").complains("expected army");
}
