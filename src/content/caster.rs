//! What a character is under the systems of magic that ask for more than a level and a lore.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Study, is_default};

/// The list of spells that only the mana weavers have.
pub const LJOSALFAR: &str = "ljosalfar";

/// The lore whose first tiers are the lesser spells of Magic Rating.
pub const LESSER_LORE: &str = "battle-magic";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Caster {
    /// A priest, who risks a god's wrath instead of Tzeentch's Curse (RATE-SEVERITY, CURSE-TYPE).
    #[serde(skip_serializing_if = "is_default")]
    pub divine: bool,
    /// MIR-FEY.
    #[serde(skip_serializing_if = "is_default")]
    pub fey: bool,
    /// POOL-6-DISPEL-DICE.
    #[serde(skip_serializing_if = "is_default")]
    pub runesmith: bool,
    /// CURSE-CATA-81.
    #[serde(skip_serializing_if = "is_default")]
    pub fate_points: u8,
    /// How many circles it has of each list (MIR-CIRCLES).
    #[serde(skip_serializing_if = "is_default")]
    pub circles: BTreeMap<String, u8>,
    /// How its experience is spent (RATE-BUDGET).
    #[serde(skip_serializing_if = "is_default")]
    pub study: Option<Study>,
}

impl Caster {
    /// Unless its army says otherwise, a fey caster's circles are Ljósálfar, and any other's are
    /// of its lore.
    pub fn circles_of(&self, list: &str, lore: &str, level: u8) -> u8 {
        match self.circles.get(list) {
            Some(&circles) => circles.min(level),
            None if self.circles.is_empty() && list == if self.fey { LJOSALFAR } else { lore } => {
                level
            }
            None => 0,
        }
    }
}
