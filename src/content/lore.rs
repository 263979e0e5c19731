//! Lores and their spells.

use serde::{Deserialize, Serialize};

use super::{Effect, RuleId, TemplateForm, is_default};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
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
pub enum Range {
    /// The spell targets its wizard.
    Caster,
    Combat,
    Inches(f64),
}

/// Something that a spell's target must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Requirement {
    HasMoved,
    NotFleeing,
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
    pub effects: Vec<Effect>,
}

impl Tier {
    /// The template that the player aims, if the spell places one.
    pub fn template(&self) -> Option<TemplateForm> {
        self.effects.iter().find_map(|effect| match effect {
            Effect::Place { form: TemplateForm::AroundCaster(_), .. } => None,
            Effect::Place { form, .. } => Some(*form),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub id: RuleId,
    pub name: String,
    pub kind: SpellKind,
    /// The first gives the spell its colour.
    pub winds: Vec<Wind>,
    pub tiers: [Tier; 3],
}

impl Spell {
    /// Tiers are numbered from 1.
    pub fn tier(&self, number: u8) -> Option<&Tier> {
        self.tiers.get(usize::from(number).checked_sub(1)?)
    }

    pub fn wind(&self) -> Wind {
        self.winds.first().copied().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lore {
    #[serde(deserialize_with = "super::version::<{ super::VERSION }, _>")]
    pub version: u32,
    pub name: String,
    pub signature: Spell,
    /// The results of a D6, in order.
    pub spells: [Spell; 6],
}

impl Lore {
    pub fn all(&self) -> impl Iterator<Item = &Spell> {
        std::iter::once(&self.signature).chain(&self.spells)
    }
}
