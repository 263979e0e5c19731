//! The spells of items and abilities: written out in them, or named in a lore.

use serde::{Deserialize, Serialize};

use super::{Kinds, wording};
use crate::content::{
    Allowed, Change, ChangeKind, Effect, Profile, Range, Requirement, RuleId, Spell, SpellKind,
    Tier, Wind, is_default,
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

/// A spell of a lore, which is cast as a bound spell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loan {
    pub lore: String,
    /// Its name.
    pub spell: String,
    #[serde(default)]
    pub power: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<u8>,
}

/// WIND-PICK.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picking {
    pub lores: Vec<String>,
    pub spells: Pick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    /// So many of any.
    Any(u8),
    Signatures(u8),
    /// One, which is rolled on a lore of the player's choice, or else that lore's signature.
    Rolled,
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
        let tier = Tier { value, range, text, needs, who: Vec::new(), effects };
        let tiers = [tier.clone(), tier.clone(), tier];
        let spell = Spell { id, name, kind, winds, aspects: Vec::new(), tiers, printed: None };
        Self { power, uses, spell }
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

impl Change {
    /// The lore that it draws on, and the names of the spells.
    pub fn spells_named(&self) -> Option<(&str, &[String])> {
        match self {
            Self::Teaches(lore, names) | Self::Knows(lore, names) => Some((lore, names)),
            Self::Casts(loan) => Some((&loan.lore, std::slice::from_ref(&loan.spell))),
            _ => None,
        }
    }

    pub fn is_a_bound_spell(&self) -> bool {
        matches!(self, Self::Binds(_) | Self::Casts(_))
    }
}

impl Kinds {
    pub const BOUND_SPELLS: Self = Self::of(&[ChangeKind::Binds, ChangeKind::Casts]);
}

fn gather<'a>(changes: &'a [Change], found: &mut Vec<&'a Change>) {
    for change in changes {
        found.push(change);
        gather(change.inner(), found);
    }
}

impl Profile {
    /// Those of its abilities and items, whatever their conditions.
    pub fn changes(&self) -> Vec<&Change> {
        let items = self.items.iter().map(|it| &it.changes);
        let mut found = Vec::new();
        self.abilities().map(|it| &it.does).chain(items).for_each(|it| gather(it, &mut found));
        found
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        let changes = self.changes().into_iter();
        changes.filter_map(|it| if let Change::Binds(it) = it { Some(&**it) } else { None })
    }

    /// The ids of the lores that its abilities and items draw on.
    pub fn lores(&self) -> Vec<&str> {
        let named = self.changes().into_iter().filter_map(|it| Some(it.spells_named()?.0));
        let picked = self.changes().into_iter().flat_map(|it| match it {
            Change::Picks(picking) => &picking.lores[..],
            _ => &[],
        });
        let named = named.chain(picked.map(String::as_str));
        named.chain(self.items.iter().filter_map(|it| Some(&it.bound_spell()?.lore[..]))).collect()
    }

    pub fn may_know_two_lores(&self) -> bool {
        self.changes().contains(&&Change::Can(Allowed::KnowTwoLores))
    }

    pub fn has_a_bound_spell(&self) -> bool {
        self.items.iter().any(|it| it.bound_spell().is_some())
            || self.kinds().borne.meets(Kinds::BOUND_SPELLS | Kinds::of(&[ChangeKind::Picks]))
    }
}
