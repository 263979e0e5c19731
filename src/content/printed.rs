//! A spell as the published game prints it, which `book` magic plays (MAGIC-KNOWN).

use serde::{Deserialize, Serialize};

use super::{
    Aspect, Condition, Effect, Range, Requirement, RuleId, Spell, SpellKind, Tier, Wind, is_default,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Printed {
    written: Written,
    pub spell: Spell,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Written {
    /// It is that tier, at one less to cast.
    Tier(u8),
    /// What is left out is the tiered spell's.
    Apart {
        #[serde(default, skip_serializing_if = "is_default")]
        id: Option<RuleId>,
        #[serde(default, skip_serializing_if = "is_default")]
        name: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        kind: Option<SpellKind>,
        /// Its place in the printed lore, where the signature's is 0.
        #[serde(default, skip_serializing_if = "is_default")]
        place: Option<u8>,
        value: u8,
        range: Range,
        text: String,
        #[serde(default, skip_serializing_if = "is_default")]
        needs: Vec<Requirement>,
        #[serde(default, skip_serializing_if = "is_default")]
        who: Vec<Condition>,
        effects: Vec<Effect>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Spell", deny_unknown_fields)]
pub(super) struct WrittenSpell {
    id: RuleId,
    name: String,
    kind: SpellKind,
    #[serde(default, skip_serializing_if = "is_default")]
    winds: Vec<Wind>,
    #[serde(default, skip_serializing_if = "is_default")]
    aspects: Vec<Aspect>,
    tiers: [Tier; 3],
    #[serde(default, skip_serializing_if = "is_default")]
    printed: Option<Written>,
}

impl Printed {
    fn of(tiered: &Spell, written: Written) -> Result<Self, String> {
        let mut spell = tiered.clone();
        let tier = match written.clone() {
            Written::Tier(nth) => {
                tiered.tier(nth).ok_or(format!("`printed` names tier {nth}, of three"))?.clone()
            }
            Written::Apart { id, name, kind, value, range, text, needs, who, effects, .. } => {
                spell.id = id.unwrap_or(spell.id);
                spell.name = name.unwrap_or(spell.name);
                spell.kind = kind.unwrap_or(spell.kind);
                spell.winds = tiered.winds(0).to_vec();
                spell.aspects.clear();
                Tier { value: value.saturating_add(1), range, text, needs, who, effects }
            }
        };
        spell.tiers = [tier.clone(), tier.clone(), tier];
        Ok(Self { written, spell })
    }

    pub fn place(&self) -> Option<u8> {
        if let Written::Apart { place, .. } = self.written { place } else { None }
    }

    /// The tier that it is the same as, if any.
    pub fn tier(&self) -> Option<u8> {
        if let Written::Tier(nth) = self.written { Some(nth) } else { None }
    }
}

impl TryFrom<WrittenSpell> for Spell {
    type Error = String;

    fn try_from(written: WrittenSpell) -> Result<Self, String> {
        let WrittenSpell { id, name, kind, winds, aspects, tiers, printed } = written;
        let spell = Self { id, name, kind, winds, aspects, tiers, printed: None };
        let printed = printed.map(|it| Printed::of(&spell, it)).transpose()?;
        Ok(Self { printed: printed.map(Box::new), ..spell })
    }
}

impl From<Spell> for WrittenSpell {
    fn from(Spell { id, name, kind, winds, aspects, tiers, printed }: Spell) -> Self {
        Self { id, name, kind, winds, aspects, tiers, printed: printed.map(|it| it.written) }
    }
}
