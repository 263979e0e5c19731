//! The common weapons (WPN-MELEE, WPN-MISSILE), and those that a profile carries (WPN-OWN).

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{Item, Part, Profile, Weapon, built_in, parse};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumIter,
    strum::EnumDiscriminants,
)]
pub enum MeleeWeapon {
    #[default]
    HandWeapon,
    TwoHandWeapons,
    GreatWeapon,
    Halberd,
    Flail,
    MorningStar,
    Whip,
    Lance,
    CavalrySpear,
    ThrustingSpear,
    ThrowingSpear,
    /// A place in its wielder's `arms`. Answers name one so, and content does not.
    #[strum(disabled)]
    Own(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter)]
pub enum MissileWeapon {
    Shortbow,
    Warbow,
    Longbow,
    Crossbow,
    RepeaterCrossbow,
    RepeaterHandbow,
    BraceOfRepeaterHandbows,
    Handgun,
    RepeaterHandgun,
    Pistol,
    BraceOfPistols,
    RepeaterPistol,
    Sling,
    Javelin,
    ThrowingAxe,
    ThrowingWeapons,
    BoltThrower,
    RepeaterBoltThrower,
    Cannon,
    GreatCannon,
    StoneThrower,
    Mortar,
    OrganGun,
    FireThrower,
}

/// Each list is in the order of its enum.
#[derive(Deserialize)]
struct Armoury {
    melee: Vec<(MeleeWeapon, Weapon)>,
    missile: Vec<(MissileWeapon, Weapon)>,
}

static ARMOURY: LazyLock<Armoury> = LazyLock::new(|| {
    let mut all: Armoury =
        parse(built_in::text("assets/rules/weapons.ron")).expect("the common weapons are valid");
    assert!(
        all.melee.iter().map(|it| it.0).eq(MeleeWeapon::iter())
            && all.missile.iter().map(|it| it.0).eq(MissileWeapon::iter()),
        "the common weapons are all listed, in order"
    );
    all.missile.iter_mut().for_each(|(common, weapon)| weapon.looks_like = Some(*common));
    all
});

impl MeleeWeapon {
    /// Only its wielder's profile knows an `Own`, which is a hand weapon here.
    pub fn profile(self) -> &'static Weapon {
        let melee = &ARMOURY.melee;
        &melee.get(MeleeWeaponDiscriminants::from(self) as usize).unwrap_or(&melee[0]).1
    }
}

impl MissileWeapon {
    pub fn profile(self) -> &'static Weapon {
        &ARMOURY.missile[self as usize].1
    }
}

impl fmt::Display for MeleeWeapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.profile().name)
    }
}

impl fmt::Display for MissileWeapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.profile().name)
    }
}

impl Profile {
    pub fn melee(&self, weapon: MeleeWeapon) -> &Weapon {
        match weapon {
            MeleeWeapon::Own(nth) => self.arms.get(usize::from(nth)).unwrap_or(weapon.profile()),
            common => common.profile(),
        }
    }

    /// The melee weapons in `arms` that one part of the model has, each with its place there.
    pub fn own_melee(&self, part: Part) -> impl Iterator<Item = (u8, &Weapon)> {
        (0..=u8::MAX).zip(&self.arms).filter(move |(_, it)| part.is(it.by) && it.is_for_melee())
    }

    /// What its rider may choose to fight with, besides a hand weapon.
    pub fn melee_weapons(&self) -> Vec<MeleeWeapon> {
        let own = self.own_melee(Part::Rider).filter(|(_, weapon)| weapon.attacks.is_none());
        let mut weapons: Vec<_> = own.map(|(nth, _)| MeleeWeapon::Own(nth)).collect();
        weapons.extend(&self.weapons);
        for weapon in self.missiles().filter_map(|missile| missile.in_combat) {
            if !weapons.contains(&weapon) {
                weapons.push(weapon);
            }
        }
        weapons
    }

    /// What one part of the model fights with, when its rider has made this choice.
    pub fn wielded(&self, part: Part, chosen: MeleeWeapon) -> &Weapon {
        let common = match part {
            Part::Rider => return self.melee(chosen),
            Part::Champion => {
                let magic = self.items.iter().find_map(Item::weapon).map(|it| it.like.profile());
                let own = self
                    .arms
                    .iter()
                    .find(|it| it.by == part && it.is_for_melee() && it.attacks.is_none());
                return magic.or(own).unwrap_or(self.melee(chosen));
            }
            Part::Crew => self.crew.as_ref().map(|crew| crew.weapon),
            Part::Mount => None,
        };
        let own = self.own_melee(part).map(|it| it.1).find(|weapon| weapon.attacks.is_none());
        own.unwrap_or(common.unwrap_or_default().profile())
    }

    /// Its champion has a weapon or an item that its troopers do not.
    pub fn champion_is_equipped(&self) -> bool {
        self.arms.iter().any(|weapon| weapon.by == Part::Champion)
            || self.items.iter().any(|item| item.kind != super::ItemKind::Banner)
    }

    /// Its rider's missile weapons, the usual one first.
    pub fn missiles(&self) -> impl Iterator<Item = &Weapon> {
        let common =
            self.missile.iter().chain(&self.sidearms).map(|it| -> &Weapon { it.profile() });
        let magic = self.items.iter().filter_map(Item::missile).filter(|_| self.character);
        let own = |fixed| self.own_missiles(Part::Rider).filter(move |it| it.fixed == fixed);
        magic.chain(own(true)).chain(common).chain(own(false))
    }

    pub fn usual_missile(&self) -> Option<&Weapon> {
        self.missiles().next()
    }

    pub fn breath(&self) -> Option<&Weapon> {
        self.arms.iter().find(|weapon| weapon.breath)
    }

    pub fn crew_missiles(&self) -> impl Iterator<Item = &Weapon> {
        let common = self.crew.iter().filter_map(|crew| crew.missile);
        let own = |fixed| self.own_missiles(Part::Crew).filter(move |it| it.fixed == fixed);
        own(true).chain(common.map(|it| -> &Weapon { it.profile() })).chain(own(false))
    }

    /// Those that a regiment's champion has and its troopers do not.
    pub fn champion_missiles(&self) -> impl Iterator<Item = &Weapon> {
        let magic = self.items.iter().filter_map(Item::missile).filter(|_| !self.character);
        magic.chain(self.own_missiles(Part::Champion))
    }

    /// Its riders', its crew's and its champion's.
    pub fn all_missiles(&self) -> impl Iterator<Item = &Weapon> {
        self.missiles().chain(self.crew_missiles()).chain(self.champion_missiles())
    }

    /// One of the missile weapons of one part of the model, by its place among them.
    pub fn fired(&self, part: Part, nth: u8) -> Option<&Weapon> {
        if part == Part::Crew && self.crew.is_some() {
            self.crew_missiles().nth(nth.into())
        } else if part == Part::Champion && self.champion_missiles().next().is_some() {
            self.champion_missiles().nth(nth.into())
        } else {
            self.missiles().nth(nth.into())
        }
    }

    fn own_missiles(&self, part: Part) -> impl Iterator<Item = &Weapon> {
        self.arms.iter().filter(move |it| it.by == part && it.is_a_missile())
    }
}
