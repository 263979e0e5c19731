//! Units of several parts: handlers, crews, mixed models and champions.

use super::*;
use crate::content::{Crew, MeleeWeapon, Part};

fn unit(lines: &str) -> Muster {
    import(lines).force.units.remove(0)
}

fn who(crew: &Crew) -> (&str, u8, MeleeWeapon) {
    (&crew.name, crew.models, crew.weapon)
}

#[test]
fn a_pack_is_its_beasts_and_their_keepers_are_handlers() {
    for list in [
        "106 - 10 Toad Herd, 2x Toad Herder, Halberds for Toad Herder",
        "106 - 12 Toad Herd\n• 2x Toad Herder, Halberd\n• 10x Great Toad",
        "Toad Herd [106 pts]:\n• 2x Toad Herder [3 pts]: Halberd\n• 10x Great Toad [10 pts]",
    ] {
        let Muster { entry, profile, .. } = unit(list);
        assert_eq!(
            (entry.models, profile.stats),
            (10, Stats([4, 4, 0, 5, 3, 1, 4, 2, 3])),
            "{list}"
        );
        assert_eq!(
            profile.handlers.as_ref().map(who),
            Some(("Toad Herder", 2, MeleeWeapon::Halberd))
        );
        assert_eq!((profile.weapons.len(), profile.reminders.len()), (0, 0), "{list}");
    }
    assert_eq!(names(&unit("100 - 10 Toad Herd").profile.reminders), ["Toad Herder"]);
}

#[test]
fn those_who_walk_beside_a_monster_are_its_handlers() {
    let hydra = unit("200 - Mire Hydra, Whips (Goaders)").profile;
    assert_eq!(hydra.handlers.as_ref().map(who), Some(("Goaders", 2, MeleeWeapon::Whip)));
}

#[test]
fn the_commonest_model_is_the_soldier_and_the_others_are_mixed_in() {
    let levy =
        unit("Fen Levy [90 pts]:\n• 5x Fenman [5 pts]: Flail\n• 15x Bogling [4 pts]: Halberd");
    assert_eq!((levy.entry.models, levy.profile.stats.0[3]), (20, 2));
    assert_eq!(levy.profile.weapons, [MeleeWeapon::Halberd]);
    assert_eq!(
        levy.profile.mixed.iter().map(who).collect::<Vec<_>>(),
        [("Fenman", 5, MeleeWeapon::Flail)]
    );
}

#[test]
fn a_crew_is_counted_apart_from_the_models() {
    for crew in ["4x Carter", "Fourth Carter"] {
        let cart = unit(&format!("90 - Eel Cart, {crew}"));
        assert_eq!((cart.entry.models, cart.profile.team), (1, Some((4, 2))));
        assert_eq!(cart.profile.reminders, []);
    }
}

#[test]
fn a_characters_crew_has_the_weapons_that_are_listed_under_the_mount() {
    let reeve =
        unit("Reeve, General, Flail, Walking Hut [Halberds + Slings + Heavy armour] - 300").profile;
    let crew = reeve.crew.as_ref().unwrap();
    assert_eq!((who(crew), crew.missile.is_some()), (("Lodger", 4, MeleeWeapon::Halberd), true));
    assert_eq!((&reeve.weapons[..], reeve.missile), (&[MeleeWeapon::Flail][..], None));
    assert_eq!((reeve.armour.value(), reeve.mount_armour.value()), (7, 5));
}

#[test]
fn models_that_the_builder_lists_as_detachments_of_an_empty_unit_are_the_unit() {
    let kind = |name, models| json!({ "name_en": name, "points": 5, "strength": models });
    let levy = json!({ "name_en": "Fen Levy", "points": 0, "detachments": [kind("Fenmen", 12), kind("Boglings", 8)] });
    let import = import(json!({ "army": "fenfolk", "core": [levy] }).to_string());
    assert_eq!(unit_summaries(&import), [("Fen Levy", 20, 100)]);
    assert_eq!(
        who(&import.force.units[0].profile.mixed[0]),
        ("Bogling", 8, MeleeWeapon::HandWeapon)
    );
}

#[test]
fn a_detachment_of_the_units_own_kind_is_not_taken_into_it() {
    let import = import("20 Reed Pikes, Regimental Unit, 10x Reed Pikes [Halberds] - 150");
    assert_eq!(unit_summaries(&import), [("Reed Pikes", 20, 150), ("Reed Pikes 2", 10, 0)]);
}

#[test]
fn a_champions_weapon_is_not_the_units() {
    for (list, is_guessed) in [
        ("110 - 20 Reed Pikes, Punt Master, Great Weapon, Musician", true),
        ("20 Reed Pikes, Punt Master [Great weapon] - 110", false),
        (
            "Reed Pikes [110 pts]:\n• 19x Reed Pike\n• 1x Reed Pike: Great Weapon, Punt Master",
            false,
        ),
    ] {
        let pikes = unit(list).profile;
        let arms: Vec<_> = pikes.arms.iter().map(|it| (&it.name[..], it.by)).collect();
        assert_eq!(
            (arms, pikes.weapons.len()),
            (vec![("Great Weapon", Part::Champion)], 0),
            "{list}"
        );
        assert_eq!(names(&pikes.stand_ins).contains(&"Great Weapon"), is_guessed);
    }
    let before = unit("110 - 20 Reed Pikes, Great Weapon, Punt Master").profile;
    assert_eq!(before.weapons, [MeleeWeapon::GreatWeapon]);
}

#[test]
fn a_champions_reminder_does_not_hide_the_units() {
    let pikes = unit("10 Reed Pikes, Eel traps, Punt Master [Eel trap] - 100").profile;
    assert_eq!(names(&pikes.reminders), ["Eel traps", "Eel trap (champion)"]);
}
