//! Armour and wards.

use super::*;

/// The armour and ward of a hero in light armour, who is struck or shot with these rules.
fn saves(id: &str, phase: crate::content::SubPhase, rules: &[Special]) -> (u8, Option<u8>) {
    let foe = shooters(1, Longbow).profile(|it| it.rules = rules.into());
    let victim = hero().wearing(Armour::LightArmour).stat(Stat::A, 0).with(id);
    let arena = Arena::at(phase).always(ToHit, 6).always(ToWound, 5).always(ArmourSave, 1);
    let apart = if phase == Shooting { 8.0 } else { 0.0 };
    let (mut game, [foe, victim]) = arena.field([foe.red(0.0, 0.0), victim.blue(0.0, apart)]);
    match phase {
        Shooting => game.answer(shot(foe, victim)),
        _ => game.finish(Combat),
    }
    (first(&game, ArmourSave).unwrap(), first(&game, WardSave))
}

/// DMG-ORDER, ABILITY-IF.
#[test]
fn wards_hold_against_plain_magical_and_flaming_blows() {
    let attacks = [&[][..], &[Special::MagicalAttacks], &[Special::FlamingAttacks]];
    let wanted = [
        ("daemonic", [Some(5), None, Some(5)]),
        ("hellbound", [Some(6), None, Some(6)]),
        ("enchanted-shield", [Some(6), None, Some(6)]),
        ("anointed-of-asuryan", [Some(6), None, Some(5)]),
        ("blessings-of-asuryan", [None, None, Some(5)]),
        ("blackshard-armour", [None, None, Some(5)]),
        ("warpaint", [Some(6); 3]),
        ("talismanic-tattoos", [Some(6); 3]),
        ("dragon-armour", [Some(6); 3]),
        ("blood-of-caledor", [Some(6); 3]),
        ("the-grail-vow", [Some(6); 3]),
        ("arcane-shield", [Some(5); 3]),
        ("talisman-of-protection", [Some(5); 3]),
        ("armour-of-destiny", [Some(4); 3]),
    ];
    assert_eq!(wanted.map(|(id, _)| (id, attacks.map(|it| saves(id, Combat, it).1))), wanted);
}

/// DMG-ARMOUR, ABILITY-IF.
#[test]
fn armour_holds_against_blows_shots_and_magical_shots() {
    let attacks = [(Combat, &[][..]), (Shooting, &[]), (Shooting, &[Special::MagicalAttacks])];
    let wanted = [
        ("lion-cloak", [6, 5, 6]),
        ("sea-dragon-cloak", [6, 5, 6]),
        ("chracian-hunter", [6, 5, 6]),
        ("ironfist", [5; 3]),
        ("enchanted-shield", [4, 5, 5]),
        ("armour-of-destiny", [5; 3]),
        ("armour-of-meteoric-iron", [5; 3]),
    ];
    let found = wanted.map(|(id, _)| (id, attacks.map(|(at, rules)| saves(id, at, rules).0)));
    assert_eq!(found, wanted);
}

/// SR-BLESSED.
#[test]
fn the_blessing_is_stronger_against_strong_blows() {
    for (blessed, strength, ward) in [(false, 5, None), (true, 4, Some(6)), (true, 5, Some(5))] {
        let knight = post().with("blessings-of-the-lady").condition(Condition::Blessed(blessed));
        let (game, _) = clash(murderous(Combat), infantry(1).stat(Stat::S, strength), knight);
        assert_eq!(first(&game, WardSave), ward);
    }
}

/// SR-UNSTABLE.
#[test]
fn the_indomitable_and_the_favoured_lose_one_fewer() {
    let left = |dead: Troop| {
        let winner = infantry(5).stat(Stat::A, 0).able("CombatResult(8)");
        let arena = bloodless().always(FearTest, 1).always(Instability, 4);
        clash(arena, winner, dead).0.unit(FOE).formation.models
    };
    for (kind, endurance) in [
        ("necromantic-undead", "indomitable-1"),
        ("nehekharan-undead", "indomitable-1"),
        ("daemonic", "infernal-favour-1"),
    ] {
        let host = || infantry(20).with(kind);
        assert!(left(host()) < 19, "{kind}");
        assert_eq!(left(host().with(endurance)), left(host()) + 1, "{kind}");
    }
}
