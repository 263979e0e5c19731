//! What a character can ride (CHAR-MOUNT).

use serde::{Deserialize, Serialize};

use super::{
    Armour, Borne, MeleeWeapon, MissileWeapon, NamedStats, Part, Profile, Special, Stat, Stats,
    Steed, TroopType, Weapon, is_default,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mount {
    pub name: String,
    pub troop: TroopType,
    pub base: (u16, u16),
    pub points: u16,
    /// The beast's. Its Toughness and Wounds are added to its rider's.
    pub stats: Stats,
    /// How many of them pull a chariot, if more than one.
    #[serde(default)]
    pub beasts: Option<u8>,
    /// A chariot's body.
    #[serde(default)]
    pub machine: Option<NamedStats>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crew: Option<Crew>,
    /// They are the beast's, unless they are `by: Crew`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arms: Vec<Weapon>,
    /// A monster's or chariot's.
    #[serde(default)]
    pub armour: Armour,
    #[serde(default)]
    pub barding: bool,
    #[serde(default)]
    pub rules: Vec<Special>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Borne>,
    #[serde(default)]
    pub steed: Steed,
}

/// Some models with a line and weapons of their own: a chariot's crew, handlers, or part of a unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crew {
    pub name: String,
    pub models: u8,
    pub stats: Stats,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: MeleeWeapon,
    #[serde(default, skip_serializing_if = "is_default")]
    pub missile: Option<MissileWeapon>,
}

impl Profile {
    pub fn can_take_a_mount(&self) -> bool {
        self.character && self.mount.is_none() && self.machine.is_none()
    }

    /// The one model that a character and a mount make.
    pub fn riding(mut self, mount: &Mount) -> Self {
        let mut beast = NamedStats { name: mount.name.clone(), stats: mount.stats };
        for stat in [Stat::T, Stat::W] {
            self.stats[stat] =
                self.stats[stat].saturating_add(std::mem::take(&mut beast.stats[stat]));
        }
        self.machine = mount.machine.clone().map(|mut chariot| {
            chariot.stats[Stat::T] = chariot.stats[Stat::T].max(self.stats[Stat::T]);
            chariot.stats[Stat::W] = chariot.stats[Stat::W].saturating_add(self.stats[Stat::W]);
            chariot
        });
        if !mount.troop.is_infantry_or_cavalry() {
            self.mount_armour = mount.armour;
        }
        self.rules.extend(&mount.rules);
        self.abilities.extend_from_slice(&mount.abilities);
        self.arms.extend(mount.arms.iter().map(|weapon| {
            let by = if weapon.by == Part::Rider { Part::Mount } else { weapon.by };
            Weapon { by, ..weapon.clone() }
        }));
        self.figure.steed = mount.steed;
        Self {
            troop: mount.troop,
            base: mount.base,
            points: self.points.saturating_add(mount.points),
            mount: Some(beast),
            team: mount.beasts.map(|beasts| (1, beasts)),
            crew: mount.crew.clone(),
            barding: mount.barding,
            ..self
        }
    }
}
