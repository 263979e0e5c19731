//! What a character can ride (CHAR-MOUNT).

use serde::{Deserialize, Serialize};

use super::{Armour, NamedStats, Profile, Special, Stat, Stats, Steed, TroopType};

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
    /// A monster's or chariot's.
    #[serde(default)]
    pub armour: Armour,
    #[serde(default)]
    pub barding: bool,
    #[serde(default)]
    pub rules: Vec<Special>,
    #[serde(default)]
    pub steed: Steed,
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
        let mut rules = mount.rules.clone();
        if !mount.troop.is_infantry_or_cavalry() {
            let own = self.armour.value() - u8::from(self.shield);
            if mount.armour.value().saturating_sub(hide(&rules)) < own {
                (self.armour, self.shield) = (mount.armour, false);
            } else {
                rules.retain(|rule| !matches!(rule, Special::ArmouredHide(_)));
            }
        }
        self.rules.extend(rules);
        self.figure.steed = mount.steed;
        Self {
            troop: mount.troop,
            base: mount.base,
            points: self.points.saturating_add(mount.points),
            mount: Some(beast),
            team: mount.beasts.map(|beasts| (1, beasts)),
            barding: mount.barding,
            ..self
        }
    }
}

fn hide(rules: &[Special]) -> u8 {
    let layers =
        rules.iter().map(|rule| if let Special::ArmouredHide(by) = rule { *by } else { 0 });
    layers.fold(0, u8::saturating_add)
}
