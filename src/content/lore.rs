//! Lores and their spells.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Condition, Effect, MagicSystem, Printed, Profile, RuleId, is_default, printed};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
)]
pub enum Wind {
    Aqshy,
    Shyish,
    Ghur,
    Chamon,
    Hysh,
    Ulgu,
    Ghyran,
    Azyr,
    Dhar,
    Qhaysh,
    #[default]
    Chaos,
    Waaagh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "title_case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum SpellKind {
    Enchantment,
    Hex,
    Conveyance,
    MagicMissile,
    Formulation,
    Assailment,
    Counterspell,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum Range {
    /// The spell targets its wizard.
    Caster,
    Combat,
    Inches(f64),
    /// It has no one target, and works within this distance of its wizard.
    Around(f64),
    /// At any distance. It is aimed at a unit if its effects fall on a `Target`.
    WholeTable,
}

impl Range {
    /// Whether the spell is aimed at its own wizard.
    pub fn is_targetless(self) -> bool {
        matches!(self, Self::Caster | Self::Around(_) | Self::WholeTable)
    }

    pub fn inches(self) -> Option<f64> {
        match self {
            Self::Inches(inches) | Self::Around(inches) => Some(inches),
            Self::WholeTable => Some(2.0 * super::check::MOST_INCHES),
            Self::Caster | Self::Combat => None,
        }
    }
}

/// Something that a spell's target must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Requirement {
    HasMoved,
    HasNotMoved,
    NotFleeing,
    /// Or has one. The spell falls on that character alone, whatever screens them.
    Character,
    /// As for a Magic Missile.
    InSight,
    /// Lifts the usual limit: the spell may be cast into combat.
    IntoCombat,
    /// The same, and it may be cast from combat too.
    EngagedOrNot,
}

/// A spell at one of its three levels of difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// The casting number.
    pub value: u8,
    pub range: Range,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Vec<Requirement>,
    /// Asked of its target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Vec<Condition>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "printed::WrittenSpell", into = "printed::WrittenSpell")]
pub struct Spell {
    pub id: RuleId,
    pub name: String,
    pub kind: SpellKind,
    /// The first gives the spell its colour.
    pub winds: Vec<Wind>,
    /// The forms that its caster chooses from, if it has several.
    pub aspects: Vec<Aspect>,
    pub tiers: [Tier; 3],
    pub printed: Option<Box<Printed>>,
}

/// One form of a spell, such as the element of a spirit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aspect {
    pub id: RuleId,
    pub name: String,
    pub winds: Vec<Wind>,
    pub text: String,
}

impl Spell {
    /// What a system of magic plays in its place.
    pub fn under(&self, system: MagicSystem) -> &Self {
        self.in_print().filter(|_| system.plays_the_printed()).unwrap_or(self)
    }

    pub fn in_print(&self) -> Option<&Self> {
        self.printed.as_ref().map(|printed| &printed.spell)
    }

    /// Itself, and then its printed form.
    pub fn forms(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.in_print())
    }

    /// Its tiers are alike, so that every system of magic finds the one that it plays.
    pub fn has_one_tier(&self) -> bool {
        self.tiers.iter().all(|tier| *tier == self.tiers[0])
    }

    /// Tiers are numbered from 1.
    pub fn tier(&self, number: u8) -> Option<&Tier> {
        self.tiers.get(usize::from(number).checked_sub(1)?)
    }

    pub fn winds(&self, aspect: u8) -> &[Wind] {
        self.aspects.get(usize::from(aspect)).map_or(&self.winds, |aspect| &aspect.winds)
    }

    pub fn wind(&self, aspect: u8) -> Wind {
        self.winds(aspect).first().copied().unwrap_or_default()
    }

    /// The winds of all its aspects.
    pub fn every_wind(&self) -> impl Iterator<Item = Wind> {
        self.winds.iter().chain(self.aspects.iter().flat_map(|aspect| &aspect.winds)).copied()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lore {
    #[serde(deserialize_with = "super::version::<{ super::VERSION }, _>")]
    pub version: u32,
    pub name: String,
    /// A short lore has none. It is no wizard's own, and its spells are taught by abilities.
    #[serde(default, skip_serializing_if = "is_default")]
    pub signature: Option<Spell>,
    /// In a full lore, the results of a D6 in order.
    #[serde(with = "super::tuple")]
    pub spells: Vec<Spell>,
    /// The units that its spells can `Conjure`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conjures: BTreeMap<String, Arc<Profile>>,
}

/// A full lore as a system of magic plays it.
pub struct Roster<'a> {
    pub signature: &'a Spell,
    /// By the face of a D6.
    pub faces: [&'a Spell; 6],
}

impl Lore {
    pub fn all(&self) -> impl Iterator<Item = &Spell> {
        self.signature.iter().chain(&self.spells)
    }

    pub fn forget_the_printed(&mut self) {
        self.signature.iter_mut().chain(&mut self.spells).for_each(|spell| spell.printed = None);
    }

    pub fn is_full(&self) -> bool {
        self.signature.is_some()
    }

    /// Its spells as a system plays them, from the signature on.
    pub fn under(&self, system: MagicSystem) -> Vec<&Spell> {
        let mut spells: Vec<_> = self.all().zip(0..).collect();
        if system.plays_the_printed() {
            spells.sort_by_key(|(spell, nth)| {
                spell.printed.as_ref().and_then(|it| it.place()).unwrap_or(*nth)
            });
        }
        spells.into_iter().map(|(spell, _)| spell.under(system)).collect()
    }

    pub fn roster(&self, system: MagicSystem) -> Option<Roster<'_>> {
        let [signature, faces @ ..] = <[_; 7]>::try_from(self.under(system)).ok()?;
        self.is_full().then_some(Roster { signature, faces })
    }

    /// A printed spell that has a name of its own is played as printed under every system.
    pub fn named(&self, name: &str, system: MagicSystem) -> Option<&Spell> {
        let mut forms = self.all().flat_map(Spell::forms);
        forms.find(|it| it.name.eq_ignore_ascii_case(name)).map(|it| it.under(system))
    }
}
