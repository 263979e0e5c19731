//! Weapons and armour, by their names.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{Draft, Holder, identify::Origin, meaning::Meaning};
use crate::{
    content::{
        Armour, Crew,
        MeleeWeapon::{self, *},
        MissileWeapon::{self, *},
        Part, TroopType, Weapon,
    },
    import::{
        list::{ListedUnit, Role},
        pack::{Known, What},
        words::{self, key},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gear {
    Melee(MeleeWeapon),
    Missile(MissileWeapon),
    Suit(Armour),
    Shield,
    Barding,
}

/// The first name of each is ours. A name comes before any that it ends with.
const GEAR: [(&str, Gear); 41] = [
    (
        "two hand weapons, additional hand weapon, two hand weapons/additional hand weapon",
        Gear::Melee(TwoHandWeapons),
    ),
    ("hand weapon, claws and fangs", Gear::Melee(HandWeapon)),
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
    ("light armour", Gear::Suit(Armour::LightArmour)),
    ("heavy armour", Gear::Suit(Armour::HeavyArmour)),
    ("full plate armour, full plate", Gear::Suit(Armour::FullPlate)),
    ("shield", Gear::Shield),
    ("barding", Gear::Barding),
];

/// Endings that suggest a common weapon, and its name.
const KINDRED: [(&str, &str); 4] = [
    ("great axe, great blade, great hammer, greatsword", "great weapon"),
    ("spear", "thrusting spear"),
    ("bow", "warbow"),
    ("musket, rifle", "handgun"),
];

pub fn exactly(name: &str) -> Option<Gear> {
    static BY_NAME: LazyLock<BTreeMap<String, Gear>> = LazyLock::new(|| {
        let named = |&(names, gear): &(&'static str, Gear)| {
            names.split(", ").map(move |it| (words::tight(it), gear))
        };
        GEAR.iter().flat_map(named).collect()
    });
    BY_NAME.get(&words::tight(name)).copied()
}

/// The common gear that a name such as `Elven longbow` suggests, and what that is called.
pub fn kindred(name: &str) -> Option<(Gear, &'static str)> {
    let name = format!(" {}", key(words::bracketed(name).0));
    let ends = |names: &str| names.split(", ").any(|it| name.ends_with(&format!(" {}", key(it))));
    let common = GEAR.iter().map(|&(names, _)| (names, names.split(", ").next().unwrap_or(names)));
    let (_, like) = common.chain(KINDRED).find(|(names, _)| ends(names))?;
    Some((exactly(like)?, like))
}

/// From `4+`, or `Armour Value: 4+`.
pub fn armour_value(name: &str) -> Option<u8> {
    let key = key(name);
    let figure = key.strip_prefix("armour value ").or(key.strip_prefix("armour save "));
    let figure = figure.and_then(|it| it.split(' ').find_map(|word| word.parse().ok()));
    figure.or_else(|| name.trim().strip_suffix('+')?.parse().ok()).filter(|it| (2..=6).contains(it))
}

/// Returns whether the holder has it now. It has a name, and perhaps is for only some `models`.
pub fn take(
    gear: Gear,
    holder: Holder,
    (name, models): (&str, Option<u32>),
    draft: &mut Draft,
) -> bool {
    let profile = &draft.profile;
    let is_ridden =
        profile.character && !draft.promoted && matches!(holder, Holder::Mount | Holder::Crew);
    let is_the_units = match gear {
        Gear::Melee(weapon) => profile.weapons.contains(&weapon),
        Gear::Missile(weapon) => {
            profile.missile == Some(weapon) || profile.sidearms.contains(&weapon)
        }
        Gear::Suit(armour) => armour.value() >= profile.armour.value(),
        Gear::Shield => profile.shield,
        Gear::Barding => profile.barding,
    };
    match (gear, holder) {
        (Gear::Melee(HandWeapon), _) => true,
        (Gear::Melee(weapon), _) => wield(weapon, holder, models, draft),
        (_, Holder::Absent) => !profile.character,
        (Gear::Missile(weapon), Holder::Crew) => draft.try_to(|profile| match &mut profile.crew {
            Some(crew)
                if crew.missile.is_none_or(|it| it == weapon)
                    && weapon.profile().engine.is_none() =>
            {
                crew.missile = Some(weapon);
            }
            _ => profile.arms.push(Weapon { by: Part::Crew, ..weapon.profile().clone() }),
        }),
        (Gear::Missile(weapon), Holder::Champion) if !is_the_units => {
            arm(weapon.profile(), holder, draft)
        }
        (_, Holder::Champion) | (Gear::Missile(_), Holder::Handlers | Holder::Mixed(_)) => {
            is_the_units
        }
        // They are struck as the rest of the unit is.
        (_, Holder::Handlers | Holder::Mixed(_)) => true,
        (Gear::Shield, _) if is_ridden => true,
        (Gear::Suit(armour), _) if is_ridden => draft.try_to(|profile| {
            if !profile.troop.is_infantry_or_cavalry()
                && armour.value() < profile.mount_armour.value()
            {
                profile.mount_armour = armour;
            }
        }),
        _ if is_the_units => true,
        _ if !draft.is_for_most(name, models) => false,
        (Gear::Missile(weapon), _) => shoot(weapon, draft),
        (Gear::Suit(armour), _) => draft.try_to(|profile| profile.armour = armour),
        (Gear::Shield, _) => draft.try_to(|profile| profile.shield = true),
        (Gear::Barding, _) => draft.try_to(|profile| profile.barding = true),
    }
}

fn wield(weapon: MeleeWeapon, holder: Holder, models: Option<u32>, draft: &mut Draft) -> bool {
    let profile = &mut draft.profile;
    let fellows = match (holder, models) {
        (Holder::Unit | Holder::Champion, _) if profile.weapons.contains(&weapon) => return true,
        (Holder::Unit, Some(models)) => {
            draft.some_wield.push((weapon, models as u16));
            return true;
        }
        (Holder::Unit, None) => return draft.try_to(|profile| profile.weapons.push(weapon)),
        (Holder::Champion | Holder::Mount, _) => return arm(weapon.profile(), holder, draft),
        (Holder::Absent, _) => return !profile.character,
        (Holder::Crew, _) => profile.crew.as_mut(),
        (Holder::Handlers, _) => profile.handlers.as_mut(),
        (Holder::Mixed(nth), _) => profile.mixed.get_mut(nth),
    };
    let free = fellows.filter(|it| it.weapon == HandWeapon || it.weapon == weapon);
    free.map(|fellows| fellows.weapon = weapon).is_some()
}

fn shoot(weapon: MissileWeapon, draft: &mut Draft) -> bool {
    // A war machine's crew do not leave it to shoot.
    let is_small = weapon.profile().engine.is_none();
    !(is_small && draft.profile.troop == TroopType::WarMachine)
        && draft.try_to(|profile| match profile.missile {
            Some(_) => profile.sidearms.push(weapon),
            None => profile.missile = Some(weapon),
        })
}

/// Copies a weapon to its `arms`. Returns whether it has it now.
pub fn arm(weapon: &Weapon, holder: Holder, draft: &mut Draft) -> bool {
    let profile = &draft.profile;
    let by = match holder.part() {
        // A mount does not shoot, so whoever rides it does.
        Some(Part::Mount)
            if weapon.is_a_missile() && profile.crew.is_some() && profile.character =>
        {
            Part::Crew
        }
        Some(Part::Mount) if weapon.is_a_missile() || profile.mount.is_none() => Part::Rider,
        Some(part) => part,
        None => return holder == Holder::Absent && !profile.character,
    };
    if profile.arms.iter().any(|it| {
        it.name == weapon.name && (it.by == by || (by, it.by) == (Part::Champion, Part::Rider))
    }) {
        return true;
    }
    let weapon = Weapon { by, ..weapon.clone() };
    if draft.try_to(|profile| profile.arms.push(weapon.clone())) {
        return true;
    }
    // A stone thrower or a cannon must be its only missile weapon, and matters more than bows.
    let small: Vec<_> =
        draft.profile.missile.iter().chain(&draft.profile.sidearms).copied().collect();
    let is_alone = weapon.engine.is_some()
        && draft.try_to(|profile| {
            (profile.missile, profile.sidearms) = (None, Vec::new());
            profile.arms.push(weapon.clone());
        });
    for small in small.into_iter().filter(|_| is_alone) {
        draft.remind(&small.to_string(), &format!("It cannot be shot beside the {}.", weapon.name));
    }
    is_alone
}

/// Where soldiers have different weapons, the commonest is the unit's and the rest are `mixed`.
pub fn share_out(draft: &mut Draft) {
    let mut kinds = std::mem::take(&mut draft.some_wield);
    let armed: u32 = kinds.iter().map(|it| u32::from(it.1)).sum();
    kinds.push((HandWeapon, draft.soldiers().saturating_sub(armed) as u16));
    kinds.sort_by_key(|it| std::cmp::Reverse(it.1));
    for (nth, (weapon, models)) in kinds.into_iter().filter(|it| it.1 > 0).enumerate() {
        let is_the_units = weapon == HandWeapon || draft.profile.weapons.contains(&weapon);
        if nth == 0 {
            draft.profile.weapons.extend(Some(weapon).filter(|_| !is_the_units));
        } else if draft.has_room_for(models.into()) {
            let name = words::clipped(&format!("{} ({weapon})", draft.profile.name), 80);
            let kind = Crew {
                name,
                models: models as u8,
                stats: draft.profile.stats,
                weapon,
                missile: None,
            };
            draft.profile.mixed.push(kind);
        } else {
            draft.remind(&weapon.to_string(), &format!("{models} of them."));
        }
    }
}

/// Gives a war machine that has no weapon the one of its own name, or one that the name suggests.
pub fn arm_engine(unit: &ListedUnit, origin: &Origin, draft: &mut Draft) {
    if draft.profile.troop != TroopType::WarMachine || draft.profile.usual_missile().is_some() {
        return;
    }
    let name = words::bracketed(&unit.name).0;
    let reading = origin.vocabulary.read(name, Role::Rule);
    let mut is_armed = false;
    for meaning in reading.into_iter().flat_map(|it| it.meanings) {
        is_armed |= match meaning {
            Meaning::Gear(Gear::Missile(weapon)) => shoot(weapon, draft),
            Meaning::Packed(Known { what: What::Weapon(weapon), .. }) => {
                arm(weapon, Holder::Unit, draft)
            }
            _ => false,
        };
    }
    if let Some(weapon) = engine(name).filter(|_| !is_armed) {
        draft.profile.missile = Some(weapon);
        let text = format!("It is not one of ours, so its `missile` is a {weapon}.");
        draft.stand_in("Its weapon", &text);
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
