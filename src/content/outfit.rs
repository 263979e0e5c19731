//! What a faction's unit comes with, which army lists may leave unsaid.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Section, TroopType};

/// Everything in it is a name as lists write it, and an import looks each up as it does a list's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outfit {
    pub kind: OutfitKind,
    pub troop: Option<TroopType>,
    /// Width and depth in millimetres.
    pub base: Option<(u16, u16)>,
    /// For a list that has no headings.
    pub section: Option<Section>,
    /// Other names for the unit, or for one of its models.
    pub aliases: Vec<String>,
    /// Its name in the index of stat lines, if that differs.
    pub indexed: Option<String>,
    /// Weapons and armour, and whatever else it has unless it chooses otherwise.
    pub gear: Vec<String>,
    /// The weapons of the beast that carries or pulls it, whether standard or not.
    pub beasts: Vec<String>,
    /// For a list that names no special rules.
    pub rules: Vec<String>,
    /// Its rules in an army whose name has these words, such as `Renegade`.
    pub variants: BTreeMap<String, Vec<String>>,
    /// What the whole unit or mount can buy, as opposed to its champion or its rider.
    pub options: Vec<String>,
    /// Gear and rules that are given up for any of these options.
    pub replaced: BTreeMap<String, Vec<String>>,
    /// Options that are only a name for other gear and rules.
    pub means: BTreeMap<String, Vec<String>>,
    /// The titles of its champions.
    pub champions: Vec<String>,
    /// How many handlers it has if the list does not say.
    pub handlers: u8,
    /// Its level as a wizard, and its lore, if the list gives none.
    pub wizard: u8,
    pub lore: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OutfitKind {
    #[default]
    Troops,
    Character,
    /// It is only ever ridden. Troops, such as a chariot, may be ridden too.
    Mount,
}
