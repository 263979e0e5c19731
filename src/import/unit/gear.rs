//! Weapons and armour, by their names.

use super::Draft;
use crate::{
    content::{
        Armour,
        MeleeWeapon::{self, *},
        MissileWeapon::{self, *},
        TroopType,
    },
    import::{
        list::{Choice, ListedUnit, Role},
        words::{self, key},
    },
};

#[derive(Clone, Copy)]
enum Gear {
    Melee(MeleeWeapon),
    Missile(MissileWeapon),
    Suit(Armour),
    Shield,
    Barding,
}

/// The first name of each is ours. A name comes before any that it ends with.
const GEAR: [(&str, Gear); 41] = [
    ("two hand weapons, additional hand weapon", Gear::Melee(TwoHandWeapons)),
    ("hand weapon", Gear::Melee(HandWeapon)),
    ("great weapon", Gear::Melee(GreatWeapon)),
    ("halberd", Gear::Melee(Halberd)),
    ("flail", Gear::Melee(Flail)),
    ("morning star, morningstar", Gear::Melee(MorningStar)),
    ("whip", Gear::Melee(Whip)),
    ("lance", Gear::Melee(Lance)),
    ("cavalry spear", Gear::Melee(CavalrySpear)),
    ("thrusting spear", Gear::Melee(ThrustingSpear)),
    ("throwing spear", Gear::Melee(ThrowingSpear)),
    ("shortbow, short bow", Gear::Missile(Shortbow)),
    ("warbow, war bow", Gear::Missile(Warbow)),
    ("longbow, long bow", Gear::Missile(Longbow)),
    ("repeater crossbow", Gear::Missile(RepeaterCrossbow)),
    ("crossbow", Gear::Missile(Crossbow)),
    (
        "brace of repeater handbows, braces of repeater handbows",
        Gear::Missile(BraceOfRepeaterHandbows),
    ),
    ("repeater handbow", Gear::Missile(RepeaterHandbow)),
    ("repeater handgun", Gear::Missile(RepeaterHandgun)),
    ("handgun", Gear::Missile(Handgun)),
    ("brace of pistols, braces of pistols", Gear::Missile(BraceOfPistols)),
    ("repeater pistol", Gear::Missile(RepeaterPistol)),
    ("pistol", Gear::Missile(Pistol)),
    ("sling", Gear::Missile(Sling)),
    ("javelin", Gear::Missile(Javelin)),
    ("throwing axe", Gear::Missile(ThrowingAxe)),
    ("throwing weapons, throwing weapon", Gear::Missile(ThrowingWeapons)),
    ("repeater bolt thrower", Gear::Missile(RepeaterBoltThrower)),
    ("bolt thrower", Gear::Missile(BoltThrower)),
    ("great cannon", Gear::Missile(GreatCannon)),
    ("cannon", Gear::Missile(Cannon)),
    ("stone thrower", Gear::Missile(StoneThrower)),
    ("mortar", Gear::Missile(Mortar)),
    ("organ gun", Gear::Missile(OrganGun)),
    ("fire thrower", Gear::Missile(FireThrower)),
    ("no armour, unarmoured", Gear::Suit(Armour::Unarmoured)),
    ("light armour, armour value 6", Gear::Suit(Armour::LightArmour)),
    ("heavy armour, armour value 5", Gear::Suit(Armour::HeavyArmour)),
    ("full plate armour, full plate, armour value 4", Gear::Suit(Armour::FullPlate)),
    ("shield", Gear::Shield),
    ("barding", Gear::Barding),
];

/// Endings that suggest a common weapon, and its name.
const KINDRED: [(&str, &str); 5] = [
    ("great axe, great blade, great hammer, greatsword", "great weapon"),
    ("spear", "thrusting spear"),
    ("bow", "warbow"),
    ("musket, rifle", "handgun"),
    ("armour value 3, armour value 2", "full plate armour"),
];

fn exactly(name: &str) -> Option<Gear> {
    let name = key(name);
    let is_it = |names: &str| names.split(", ").any(|it| key(it) == name);
    GEAR.iter().find(|(names, _)| is_it(names)).map(|&(_, gear)| gear)
}

/// What the choice is. A name such as `Elven longbow` gives the common weapon that it is played as.
fn gear(choice: &Choice) -> Option<(Gear, Option<&'static str>)> {
    let (outer, inner) = words::bracketed(&choice.name);
    if let Some(gear) = exactly(outer).or_else(|| exactly(inner?)).or_else(|| exactly(&choice.name))
    {
        return Some((gear, None));
    }
    let name = format!(" {}", key(outer));
    let ends = |names: &str| {
        choice.role == Role::Option
            && names.split(", ").any(|it| name.ends_with(&format!(" {}", key(it))))
    };
    let common = GEAR.iter().map(|&(names, _)| (names, names.split(", ").next().unwrap_or(names)));
    let (_, like) = common.chain(KINDRED).find(|(names, _)| ends(names))?;
    Some((exactly(like)?, Some(like)))
}

pub fn is_gear(choice: &Choice) -> bool {
    gear(choice).is_some()
}

/// Returns whether the choice is equipment that the unit now has.
pub fn take(choice: &Choice, draft: &mut Draft) -> bool {
    let Some((gear, like)) = gear(choice) else { return false };
    let (profile, models) = (&mut draft.profile, u32::from(draft.entry.models));
    let count = choice.count.unwrap_or(models).min(models);
    match gear {
        Gear::Melee(HandWeapon) | Gear::Suit(Armour::Unarmoured) if like.is_none() => return true,
        _ if count * 2 < models => return false,
        Gear::Melee(weapon) if weapon == HandWeapon || profile.weapons.contains(&weapon) => {}
        Gear::Melee(weapon) => profile.weapons.push(weapon),
        Gear::Missile(weapon)
            if weapon.profile().engine.is_some() != (profile.troop == TroopType::WarMachine) =>
        {
            return false;
        }
        Gear::Missile(weapon) if profile.missile.is_some_and(|first| first != weapon) => {
            if profile.troop == TroopType::WarMachine {
                return false;
            }
            if !profile.sidearms.contains(&weapon) {
                profile.sidearms.push(weapon);
            }
        }
        Gear::Missile(weapon) => profile.missile = Some(weapon),
        Gear::Suit(armour) if armour.value() < profile.armour.value() => profile.armour = armour,
        Gear::Suit(_) => {}
        Gear::Shield => profile.shield = true,
        Gear::Barding => profile.barding = true,
    }
    if let Some(like) = like {
        draft.stand_in(&choice.name, &format!("It is played as a common {like}. {}", choice.text));
    }
    if count < models {
        draft.stand_in(
            &choice.name,
            &format!("The list has it for {count} of {models} models, and here all do."),
        );
    }
    true
}

/// Gives a war machine with no weapon of ours the one that its name suggests.
pub fn arm_engine(unit: &ListedUnit, draft: &mut Draft) {
    if draft.profile.troop != TroopType::WarMachine || draft.profile.missile.is_some() {
        return;
    }
    let name = words::bracketed(&unit.name).0;
    if let Some(Gear::Missile(weapon)) = exactly(name) {
        draft.profile.missile = Some(weapon);
    } else if let Some(weapon) = engine(name) {
        draft.profile.missile = Some(weapon);
        draft.stand_in(
            "Its weapon",
            &format!("It is not one of ours, so its `missile` is a {weapon}."),
        );
    }
}

pub fn engine(name: &str) -> Option<MissileWeapon> {
    let engines = [
        ("bolt, ballista", BoltThrower),
        ("mortar", Mortar),
        ("organ, volley", OrganGun),
        ("flame", FireThrower),
        ("cannon, bombard, gun", Cannon),
        ("catapult, trebuchet, lobber, thrower, rocket, launcher", StoneThrower),
    ];
    words::pick(name, &engines)
}
