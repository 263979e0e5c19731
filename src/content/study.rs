//! A caster built with experience points, for the Magic Rating system (RATE-BUDGET).

use serde::{Deserialize, Serialize};

use super::{RuleId, Spell, Wind, is_default};

pub const XP_PER_LEVEL: u32 = 500;
const FOCUS_XP: u32 = 100;
const ARTIFACT_XP: u32 = 200;
const DOSE_XP: u32 = 25;
const USUAL_DOSES: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Study {
    /// The Magic Rating.
    pub rating: u8,
    pub hedge: bool,
    pub lores: Vec<Discipline>,
    pub petty: Vec<RuleId>,
    /// Each is +10 to the skill with which petty and lesser spells are cast.
    pub petty_advances: u8,
    pub lesser: Vec<RuleId>,
    pub colour: Option<Wind>,
    pub language: Option<String>,
    pub chosen: bool,
    pub focus: bool,
    /// The spells whose ingredients it carries.
    pub ingredients: Vec<RuleId>,
    /// Doses.
    pub warpstone: u8,
}

/// One lore that a caster has studied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Discipline {
    /// The caster's own `lore`, or a built-in id.
    pub lore: String,
    /// The first two for each point of Magic Rating are free.
    pub spells: Vec<RuleId>,
    /// Each is +10 to its skill.
    #[serde(default, skip_serializing_if = "is_default")]
    pub advances: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dark: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub artifact: Option<Artifact>,
}

/// RATE-ARTIFACT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Artifact {
    Optional,
    AlwaysOn,
}

/// The Magic Rating that a printed casting number needs (RATE-LADDER).
pub fn spell_rating(printed: u8) -> u8 {
    printed.saturating_sub(6).div_ceil(2).clamp(1, 5)
}

impl Spell {
    /// That of its easiest tier (RATE-LADDER).
    pub fn rating(&self) -> u8 {
        spell_rating(self.tiers[0].value)
    }
}

impl Wind {
    /// The eight that have colleges.
    pub const COLOURS: [Self; 8] = [
        Self::Aqshy,
        Self::Chamon,
        Self::Ghur,
        Self::Hysh,
        Self::Azyr,
        Self::Ulgu,
        Self::Ghyran,
        Self::Shyish,
    ];

    /// Its colour, its college and its lore, if it has them (RATE-COLOUR).
    pub fn college(self) -> Option<[&'static str; 3]> {
        Some(match self {
            Self::Aqshy => ["red", "Bright", "Fire"],
            Self::Chamon => ["yellow", "Gold", "Metal"],
            Self::Ghur => ["brown", "Amber", "Beasts"],
            Self::Hysh => ["white", "Light", "Light"],
            Self::Azyr => ["blue", "Celestial", "Heavens"],
            Self::Ulgu => ["grey", "Grey", "Shadow"],
            Self::Ghyran => ["green", "Jade", "Life"],
            Self::Shyish => ["purple", "Amethyst", "Death"],
            Self::Dhar | Self::Qhaysh | Self::Chaos | Self::Waaagh => return None,
        })
    }
}

impl Study {
    /// RATE-MR.
    pub fn highest_rating(level: u8, divine: bool) -> u8 {
        level + u8::from(!divine)
    }

    /// The best rating and skill that the level allows, and gear with what is left. The spells
    /// are those `wanted`, or else the easiest of the lore.
    pub fn usual(
        level: u8,
        divine: bool,
        (key, lore): (&str, &[&Spell]),
        wanted: &[RuleId],
    ) -> Self {
        let rating = Self::highest_rating(level, divine);
        let mut known: Vec<_> = lore
            .iter()
            .copied()
            .filter(|it| wanted.is_empty() || wanted.contains(&it.id))
            .collect();
        known.sort_by_key(|spell| spell.rating());
        known.truncate(if wanted.is_empty() { usize::from(rating) * 2 } else { usize::MAX });
        let petty = known.iter().filter(|spell| spell.rating() == 1).take(rating.into());
        let listed = |wind: &Wind| known.iter().filter(|it| it.winds.contains(wind)).count();
        let discipline = Discipline {
            lore: key.to_owned(),
            spells: known.iter().map(|spell| spell.id.clone()).collect(),
            advances: level.saturating_sub(1),
            ..Discipline::default()
        };
        let mut study = Self {
            rating,
            lores: vec![discipline],
            petty: petty.map(|spell| spell.id.clone()).collect(),
            colour: Wind::COLOURS.into_iter().rev().max_by_key(listed).filter(|_| !divine),
            focus: !divine,
            ..Self::default()
        };
        let rated = |id: &RuleId| lore.iter().find(|it| it.id == *id).map_or(1, |it| it.rating());
        let mut left = (XP_PER_LEVEL * u32::from(level)).saturating_sub(study.xp(divine, rated));
        if left >= ARTIFACT_XP {
            (study.lores[0].artifact, left) = (Some(Artifact::Optional), left - ARTIFACT_XP);
        }
        study.warpstone = if divine { 0 } else { (left / DOSE_XP).min(USUAL_DOSES) as u8 };
        study
    }

    /// What it costs, given the rating of each spell.
    pub fn xp(&self, divine: bool, rated: impl Fn(&RuleId) -> u8) -> u32 {
        let rating = u32::from(self.rating);
        let ratings = |spells: &[RuleId], free: u32| -> u32 {
            spells.iter().skip(free as usize).map(|spell| u32::from(rated(spell))).sum()
        };
        let steps: u32 = (if divine { 1 } else { 2 }..=rating).sum();
        let lores = self.lores.iter().zip(1..).map(|(lore, nth): (_, u32)| {
            let lore_and_skill = if nth > 1 { nth + 1 } else { 0 };
            100 * (lore_and_skill + u32::from(lore.advances) + ratings(&lore.spells, rating * 2))
                + ARTIFACT_XP * u32::from(lore.artifact.is_some())
        });
        let petty = (self.petty.len() as u32).saturating_sub(rating);
        100 * (steps + petty + u32::from(self.petty_advances) + ratings(&self.lesser, 0))
            + lores.sum::<u32>()
            + 500 * u32::from(self.chosen)
            + FOCUS_XP * u32::from(self.focus)
            + 50 * self.ingredients.len() as u32
            + DOSE_XP * u32::from(self.warpstone)
    }

    pub fn discipline(&self, spell: &RuleId) -> Option<&Discipline> {
        self.lores.iter().find(|lore| lore.spells.contains(spell))
    }

    /// A spell may come more than once.
    pub fn spells(&self) -> impl Iterator<Item = &RuleId> {
        self.lores.iter().flat_map(|lore| &lore.spells).chain(&self.petty).chain(&self.lesser)
    }
}
