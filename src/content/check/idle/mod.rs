//! Effects and changes that cannot act where they stand. `check` names them; loading allows them.

mod changes;
mod effects;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use changes::Bearer;
use effects::{Situation, Target};

use super::{each, keyed};
use crate::content::{
    Abilities, Ability, At, Change, Checked, Cue, Item, Range, Requirement, Row, Spell, SpellKind,
    TemplateForm, Tier, all, require,
};

pub fn spell(spell: &Spell) -> Checked {
    let tiers = spell.each_tier(|tier| {
        let is_its_own = spell.tiers.contains(tier);
        let spell = spell.in_print().filter(|_| !is_its_own).unwrap_or(spell);
        all([
            require(!tier.effects.is_empty(), "it has no `effects`, and so does nothing")
                .via("effects"),
            castable(spell.kind, tier),
            situation(spell, tier).effects(&tier.effects).via("effects"),
        ])
    });
    tiers.at_id("spell", &spell.id)
}

pub fn miscasts(rows: &[Row], tables: &BTreeMap<String, Vec<Row>>) -> Checked {
    let shared = Situation { unknown: true, ..Situation::default() };
    all([
        Situation::default().rows(rows).via("rows"),
        keyed("table", tables, |rows| shared.rows(rows)),
    ])
}

pub fn item(item: &Item) -> Checked {
    each("change", &item.changes, borne).via("changes")
}

pub fn abilities(abilities: &Abilities) -> Checked {
    all(abilities.iter().map(|(key, it)| ability(it).at_key("ability", key))).via("abilities")
}

pub fn ability(ability: &Ability) -> Checked {
    each("change", &ability.does, borne).via("does")
}

/// Whether a change can act on an item or in an ability.
pub fn can_be_borne(change: &Change) -> Checked {
    Bearer::Item.bears(change)
}

fn borne(change: &Change) -> Checked {
    can_be_borne(change)?;
    if let Change::Binds(binding) = change {
        return spell(&binding.spell);
    }
    let Change::When(trigger) = change else { return all(change.inner().iter().map(borne)) };
    let follows_hits = trigger.at.follows_hits();
    let situation = Situation {
        target: Target::Unit,
        follows_hits,
        is_slain: trigger.at == Cue::Slain,
        ..Situation::default()
    };
    let modes = each("mode", &trigger.choose, |mode| situation.effects(&mode.then).via("then"));
    all([situation.effects(&trigger.then).via("then"), modes.via("choose")]).via(0)
}

fn situation(spell: &Spell, tier: &Tier) -> Situation {
    let counters = spell.kind == SpellKind::Counterspell;
    let hostile =
        matches!(spell.kind, SpellKind::Hex | SpellKind::MagicMissile | SpellKind::Assailment);
    let aimed = tier.template().filter(|_| !counters);
    let target = match tier.range {
        _ if aimed.is_some() => Target::Nobody,
        Range::Around(_) | Range::Caster if hostile => Target::OwnWizard,
        _ => Target::Unit,
    };
    Situation {
        target,
        aimed,
        counters,
        aspects: Some(spell.aspects.len()),
        ..Situation::default()
    }
}

/// Whether a wizard could ever have a legal aim for it.
fn castable(kind: SpellKind, tier: &Tier) -> Checked {
    let needs = |need| tier.needs.contains(&need);
    let never = |cause: &str, holds: bool| require(!holds, format!("it is never cast: {cause}"));
    match (kind, tier.template()) {
        (SpellKind::Counterspell, _) => Ok(()),
        (_, Some(form)) => never(
            "a `Line` is drawn at least 1\" long",
            matches!(form, TemplateForm::Line(longest) if longest < 1.0),
        ),
        _ if tier.is_targetless() => Ok(()),
        _ => all([
            never(
                "it `needs` a target that both has and has not moved",
                needs(Requirement::HasMoved) && needs(Requirement::HasNotMoved),
            ),
            never(
                "its kind is cast on friends, and the range `Combat` reaches only enemies",
                tier.range == Range::Combat
                    && matches!(kind, SpellKind::Enchantment | SpellKind::Conveyance),
            ),
            never(
                "a wizard in combat casts only an `Assailment`, or what `needs: [EngagedOrNot]`",
                tier.range == Range::Combat
                    && kind != SpellKind::Assailment
                    && !needs(Requirement::EngagedOrNot),
            ),
        ]),
    }
}
