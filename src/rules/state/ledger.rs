//! What a system of magic keeps track of: pools, counts and held spells.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Deserializer, Serialize, de};
use strum::IntoEnumIterator;

use super::{Casting, Id};
use crate::{
    content::{MagicSystem, RuleId, Side, is_default},
    rules::Cast,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ledger {
    /// The dice that each side has left this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub pools: BTreeMap<Side, u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub counts: BTreeMap<(Id, Count), u8>,
    /// By wizard.
    #[serde(skip_serializing_if = "is_default")]
    pub held: BTreeMap<Id, Held>,
    #[serde(skip_serializing_if = "is_default")]
    pub trials: Vec<Trial>,
}

/// Something that is counted for a unit, or for a lasting effect.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[strum(serialize_all = "title_case")]
pub enum Count {
    Stress,
    Images,
    /// The successes gathered against a spell.
    Unbinding,
    /// An item that unbinds has been used.
    ItemSpent,
    HalfActions,
    Fatigue,
    LastingFatigue,
    Corruption,
    Warpstone,
    /// A priest has called on their god.
    Prayers,
    /// The caster has kept still long enough to tap a ley line.
    Settled,
    Harm,
    Insanity,
    Runes,
    FatePoints,
    Gold,
    /// The caster or their unit has lost a Wound.
    Disturbed,
    TurnsLeft,
    /// The Wounds lost to overchannelling, which no magic heals.
    SearedWounds,
    /// The exotic part of this one of a caster's ingredients is gone.
    #[strum(to_string = "Ingredient Used")]
    Ingredient(u8),
    /// A lasting effect has made a frog of this one of its bearer's items.
    #[strum(to_string = "Item is a Frog")]
    Frog(u8),
    #[strum(to_string = "{0}")]
    Own(#[serde(deserialize_with = "Counter::by_name")] &'static Counter),
}

/// A count that a system declares in its own folder, and lists in its `counters`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Counter {
    /// As cards show it and files store it. No two systems may share one.
    pub name: &'static str,
    #[serde(skip)]
    pub rule: RuleId,
}

impl Counter {
    fn by_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'static Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let mut counters = MagicSystem::iter().flat_map(|system| system.counters());
        let unknown = || de::Error::custom(format!("no system of magic counts `{name}`"));
        counters.find(|counter| counter.name == name).copied().ok_or_else(unknown)
    }
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A spell that is carried over to a later turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Held {
    pub cast: Cast,
    /// Its `thrown.total` is the mana woven so far, or the total that was rolled.
    pub casting: Casting,
    /// The player turn in which it was last worked on.
    pub turn: u16,
    /// Its target has been seen.
    pub sighted: bool,
}

/// Whether one casting of a spell takes hold on one unit, which is settled once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    pub wizard: Id,
    pub serial: u16,
    pub unit: Id,
    pub resisted: bool,
}

/// The dice behind a casting, where a system needs them again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thrown {
    pub dice: u8,
    /// What a dispel is measured against.
    pub total: i16,
    /// Tells it from the wizard's other castings.
    pub serial: u16,
}

/// A change to the ledger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reckoning {
    Pool { side: Side, dice: u8 },
    Count { of: Id, count: Count, value: u8 },
    Held { wizard: Id, spell: Option<Box<Held>> },
    Trial(Trial),
}

impl Ledger {
    pub fn enter(&mut self, reckoning: &Reckoning) {
        match *reckoning {
            Reckoning::Pool { side, dice } => {
                put(&mut self.pools, side, (dice > 0).then_some(dice))
            }
            Reckoning::Count { of, count, value } => {
                put(&mut self.counts, (of, count), (value > 0).then_some(value));
            }
            Reckoning::Held { wizard, ref spell } => {
                put(&mut self.held, wizard, spell.as_deref().cloned());
            }
            Reckoning::Trial(trial) => self.trials.push(trial),
        }
    }
}

fn put<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: Option<V>) {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    };
}

impl Count {
    /// Where the manual explains it.
    pub fn rule(self) -> RuleId {
        match self {
            Self::Stress => RuleId::new("MIR-STRESS"),
            Self::Images => RuleId::new("MIR-MIRRORS"),
            Self::Unbinding => RuleId::new("MIR-ACTIVE"),
            Self::ItemSpent => RuleId::new("MIR-ITEM"),
            Self::HalfActions => RuleId::new("RATE-ACTIONS"),
            Self::Fatigue => RuleId::new("RATE-DOUBLE"),
            Self::LastingFatigue | Self::SearedWounds => RuleId::new("RATE-OVERCHANNEL"),
            Self::Corruption => RuleId::new("RATE-CP"),
            Self::Warpstone => RuleId::new("RATE-WARPSTONE"),
            Self::Prayers => RuleId::new("RATE-INTERVENTION"),
            Self::Settled => RuleId::new("RATE-LEY"),
            Self::Ingredient(_) => RuleId::new("RATE-INGREDIENT"),
            Self::Frog(_) => RuleId::new("SR-TRANSMOGRIFY"),
            Self::Harm => RuleId::new("CURSE-HARM"),
            Self::Insanity => RuleId::new("CURSE-INSANITY"),
            Self::Runes => RuleId::new("CURSE-CATA-71"),
            Self::FatePoints => RuleId::new("CURSE-CATA-81"),
            Self::Gold => RuleId::new("CURSE-CIRCLE"),
            Self::Disturbed => RuleId::new("CURSE-CONCENTRATE"),
            Self::TurnsLeft => RuleId::new("CURSE-TIME"),
            Self::Own(counter) => counter.rule.clone(),
        }
    }

    /// For a card. Some counts are so or not so, and have no number worth showing.
    pub fn label(self, value: u8) -> String {
        match self {
            Self::Prayers => "Has prayed".to_owned(),
            Self::ItemSpent
            | Self::Settled
            | Self::Disturbed
            | Self::Ingredient(_)
            | Self::Frog(_) => self.to_string(),
            _ => format!("{self} {value}"),
        }
    }
}
