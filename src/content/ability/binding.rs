//! A spell that belongs to no lore, and is written out in its item or ability.

use serde::{Deserialize, Serialize};

use super::{Kinds, wording};
use crate::content::{
    Change, ChangeKind, Effect, Profile, Range, Requirement, RuleId, Spell, SpellKind, Tier, Wind,
    is_default,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Binding {
    /// Its Power Level.
    pub power: u8,
    /// How often it may be attempted in a battle, if that is limited.
    pub uses: Option<u8>,
    /// Its three tiers are alike, so that every system of magic finds the one that it plays.
    pub spell: Spell,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: RuleId,
    name: String,
    kind: SpellKind,
    #[serde(default, skip_serializing_if = "is_default")]
    winds: Vec<Wind>,
    /// Its casting value under `book`, where a tier is cast on one less than under the Winds.
    value: u8,
    range: Range,
    #[serde(default)]
    power: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    uses: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    needs: Vec<Requirement>,
    effects: Vec<Effect>,
}

impl From<Written> for Binding {
    fn from(written: Written) -> Self {
        let Written { id, name, kind, winds, value, range, power, uses, needs, effects } = written;
        let (text, value) = (wording::sentence(&effects), value.saturating_add(1));
        let tier = Tier { value, range, text, needs, effects };
        let tiers = [tier.clone(), tier.clone(), tier];
        Self { power, uses, spell: Spell { id, name, kind, winds, aspects: Vec::new(), tiers } }
    }
}

impl From<Binding> for Written {
    fn from(Binding { power, uses, spell }: Binding) -> Self {
        let Spell { id, name, kind, winds, tiers: [tier, ..], .. } = spell;
        let Tier { value, range, needs, effects, .. } = tier;
        Self {
            id,
            name,
            kind,
            winds,
            value: value.saturating_sub(1),
            range,
            power,
            uses,
            needs,
            effects,
        }
    }
}

fn gather<'a>(changes: &'a [Change], found: &mut Vec<&'a Binding>) {
    for change in changes {
        match change {
            Change::Binds(binding) | Change::Teaches(binding) => found.push(binding),
            _ => gather(change.inner(), found),
        }
    }
}

impl Profile {
    /// Those of its abilities and items, whatever their conditions.
    pub fn bindings(&self) -> Vec<&Binding> {
        let items = self.items.iter().map(|it| &it.changes);
        let mut found = Vec::new();
        self.abilities().map(|it| &it.does).chain(items).for_each(|it| gather(it, &mut found));
        found
    }

    pub fn has_a_bound_spell(&self) -> bool {
        self.items.iter().any(|it| it.bound_spell().is_some())
            || self.kinds().borne.meets(Kinds::of(&[ChangeKind::Binds]))
    }
}
