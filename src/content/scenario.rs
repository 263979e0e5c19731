//! A scenario: the table, the armies and the terms of the battle.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Book, Force, Livery, Lore, MagicSystem, MiscastTable, Omens, PlacedPiece, Post, Profile,
    Purpose, RuleId, Side, Spell, SubPhase, Terrain, is_default,
};

/// How strongly the Winds can blow (WIND-ERA).
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
)]
#[strum(ascii_case_insensitive)]
pub enum Era {
    Limited,
    #[default]
    Flowing,
    Great,
}

/// A house rule, which departs from a default of the rules.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum HouseRule {
    /// `channel_leadership`: wizards channel on the general's or their unit's Leadership.
    LentLeadership,
    /// Only a spell aimed at a wizard or their unit can be countered.
    CounterOnlyWhenTargeted,
    /// `force_miscasts`: Irresistible Force brings no miscast.
    SafeForce,
    /// `own_nexus`: a level 4 wizard is a nexus for themselves too.
    OwnNexus,
    /// `nexus_risk`: nexus points add dice to Loss of Control.
    RiskyNexi,
    /// `hindrance`: that miscast has no effect.
    HarmlessHindrance,
    /// `hindrance`: that miscast is rolled again.
    RerolledHindrance,
    /// Infantry may hold buildings (TERR-BUILDING).
    Garrisons,
    /// From the fifth round, a die decides whether the battle goes on (GAME-LENGTH).
    RandomLength,
    /// `book_level`: by the book, wizards add their full level and attempt any number of spells.
    FullLevel,
}

/// Starts a battle in mid-turn, with both armies at their ready deployment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    /// Whose turn it is. That side plays first in every round.
    pub side: Side,
    pub sub_phase: SubPhase,
    pub winds: u8,
    /// A result of the miscast table that befalls that side's first wizard as play begins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub miscast: Option<u8>,
}

/// Everything in a scenario but its armies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terms {
    /// Width and depth in inches.
    pub table: (f64, f64),
    /// How far each deployment zone ends from the centre line.
    pub zone_gap: f64,
    pub rounds: u8,
    pub magic: MagicSystem,
    pub era: Era,
    #[serde(skip_serializing_if = "is_default")]
    pub house_rules: Vec<HouseRule>,
    pub terrain: Vec<Terrain>,
    /// The whole table is a nexus of Azyr.
    #[serde(skip_serializing_if = "is_default")]
    pub mountains: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub omens: Omens,
    #[serde(skip_serializing_if = "is_default")]
    pub opening: Option<Opening>,
    /// The first dice rolled for each purpose. Later ones are random.
    #[serde(skip_serializing_if = "is_default")]
    pub pinned: BTreeMap<Purpose, Vec<u8>>,
    /// The spells that a side may not cast, so that a playtest can find their worth.
    #[serde(skip_serializing_if = "is_default")]
    pub withheld: Vec<(Side, RuleId)>,
}

impl Terms {
    /// Changes the system of magic. Pinned faces that its dice lack become their highest.
    pub fn adopt(&mut self, magic: MagicSystem) {
        self.magic = magic;
        for (&purpose, faces) in &mut self.pinned {
            faces.iter_mut().for_each(|face| *face = magic.highest_face(purpose).min(*face));
        }
    }
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            table: (72.0, 48.0),
            zone_gap: 12.0,
            rounds: 6,
            magic: MagicSystem::default(),
            era: Era::default(),
            house_rules: Vec::new(),
            terrain: Vec::new(),
            mountains: false,
            omens: Omens::default(),
            opening: None,
            pinned: BTreeMap::new(),
            withheld: Vec::new(),
        }
    }
}

/// A scenario as it is written, naming its armies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScenarioFile {
    #[serde(deserialize_with = "super::version::<{ super::VERSION }, _>")]
    pub version: u32,
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub terms: Terms,
    /// Pieces from the packs' terrain lists, besides the terrain of `terms`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scenery: Vec<PlacedPiece>,
    pub red: Camp,
    pub blue: Camp,
}

/// One side of a scenario file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camp {
    /// A built-in army's id, or a path from this file's folder.
    pub army: String,
    /// The ready deployment by unit name, with red in the south and blue in the north.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ready: BTreeMap<String, Post>,
}

/// A scenario with all the content that it uses, so that a battle file stands alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub name: String,
    pub description: String,
    pub terms: Terms,
    pub red: Force,
    pub blue: Force,
    /// By the names that the armies' entries give them.
    pub lores: BTreeMap<String, Lore>,
    pub miscasts: MiscastTable,
    /// What the miscasts can summon.
    pub daemons: Book,
}

impl Scenario {
    pub fn force(&self, side: Side) -> Option<&Force> {
        match side {
            Side::Red => Some(&self.red),
            Side::Blue => Some(&self.blue),
            Side::Neutral => None,
        }
    }

    pub fn livery(&self, army: Side) -> Livery {
        self.force(army).map_or(self.daemons.livery, |force| force.livery)
    }

    /// Whether the table is as large as armies of this size need (GAME-TABLE).
    pub fn has_room(&self) -> bool {
        let (width, depth) = match self.red.points().max(self.blue.points()) {
            ..=1000 => (44.0, 30.0),
            1001..=3000 => (60.0, 44.0),
            _ => (90.0, 44.0),
        };
        self.terms.table.0 >= width && self.terms.table.1 >= depth
    }

    /// As the battle's system of magic plays it.
    pub fn spell(&self, id: &RuleId) -> Option<&Spell> {
        let played = |spell| Spell::under(spell, self.terms.magic);
        let spells = self.lores.values().flat_map(Lore::all);
        let mut spells =
            spells.flat_map(|spell| std::iter::once(played(spell)).chain(spell.forms()));
        let bound = || {
            let units = self.red.units.iter().chain(&self.blue.units);
            let mut all = units.flat_map(|unit| unit.profile.bindings()).map(|it| &it.spell);
            all.find(|spell| spell.id == *id)
        };
        spells.find(|spell| spell.id == *id).or_else(|| MagicSystem::own_spell(id)).or_else(bound)
    }

    /// What is played when an army or an item asks for a spell by this id.
    pub fn spell_for(&self, id: &RuleId) -> Option<&Spell> {
        self.spell(id).map(|spell| spell.under(self.terms.magic))
    }

    /// Nothing for a spell that is cast in only one way.
    pub fn tier_named(&self, spell: &RuleId, tier: u8) -> Option<String> {
        (!self.spell(spell).is_some_and(Spell::has_one_tier)).then(|| format!("tier {tier}"))
    }

    pub fn spell_named(&self, lore: &str, name: &str) -> Option<&Spell> {
        self.lores.get(lore)?.named(name, self.terms.magic)
    }

    /// A unit that a spell of a lore conjures.
    pub fn conjured(&self, spell: &RuleId, key: &str) -> Option<&Arc<Profile>> {
        let mut lores: Vec<_> = self.lores.values().collect();
        // Two lores may use one key.
        lores.sort_by_key(|lore| !lore.all().flat_map(Spell::forms).any(|it| it.id == *spell));
        lores.into_iter().find_map(|lore| lore.conjures.get(key))
    }

    pub fn plays(&self, house_rule: HouseRule) -> bool {
        self.terms.house_rules.contains(&house_rule)
    }
}
