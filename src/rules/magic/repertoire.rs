//! Which spells a wizard can cast, and when (WIND-WHO, WIND-TIERS, WIND-BOUND).

use super::{compulsion::compulsion, scroll::is_frog_item};
use crate::{
    content::{
        Change, ChangeKind, Effect, Item, Kinds, Range, Requirement, RuleId, Scenario, Spell,
        SpellKind, Tier,
    },
    rules::{Cast, Cause, Id, Legal, Table, Unit, Wizard, ensure, magic::Occasion, refusal, rule},
};

/// The tiers at which a model has a spell.
pub fn tiers(table: &Table, wizard: Id, spell: &Spell) -> Vec<u8> {
    let system = table.magic();
    let mut tiers: Vec<_> =
        (1..=3).filter(|&tier| system.check_tier(table, wizard, spell, tier).is_ok()).collect();
    tiers.dedup_by_key(|&mut tier| spell.tier(tier));
    tiers
}

/// The spell of a `Binds` or a `Casts`.
pub(super) struct Bound<'a> {
    pub spell: &'a Spell,
    power: u8,
    pub uses: Option<u8>,
}

impl<'a> Bound<'a> {
    pub fn of(scenario: &'a Scenario, change: &'a Change) -> Option<Self> {
        match change {
            Change::Binds(it) => Some(Self { spell: &it.spell, power: it.power, uses: it.uses }),
            Change::Casts(it) => {
                let spell = scenario.spell_named(&it.lore, &it.spell)?;
                Some(Self { spell, power: it.power, uses: it.uses })
            }
            _ => None,
        }
    }
}

/// The spells of a model's own items and abilities, each with its Power Level.
fn bound_spells<'a>(table: &Table<'a>, unit: &'a Unit) -> Vec<(&'a RuleId, Option<u8>)> {
    let items = unit.profile.items.iter().filter(|it| !table.is_unmade(unit, it));
    let items = items.filter_map(Item::bound_spell);
    let items = items.filter_map(|it| Some((&table.scenario.spell_for(&it.spell)?.id, it.power)));
    let mut spells: Vec<_> = items.collect();
    if !unit.kinds.borne.meets(Kinds::BOUND_SPELLS) {
        return spells;
    }
    let mut found = table.influences(unit, Kinds::BOUND_SPELLS, Change::is_a_bound_spell);
    if !unit.profile.character {
        found.extend(table.champions_influences(unit, Change::is_a_bound_spell));
    }
    // A banner is at work on all in its unit, but only its bearer casts from it.
    found.retain(|it| !matches!(it.cause, Cause::Item(item) if !unit.profile.items.contains(item)));
    // One that is spent in this turn is refused as attempted, and so needs no hiding.
    let is_left = |it: &Bound| {
        let is_fresh =
            table.wizard(unit.id).is_some_and(|own| own.efforts.attempted.contains(&it.spell.id));
        is_fresh
            || it.uses.is_none_or(|uses| table.status.uses(unit.id, &it.spell.name) < uses.into())
    };
    let held = found.iter().filter_map(|it| Bound::of(table.scenario, it.change));
    spells.extend(held.filter(is_left).map(|it| (&it.spell.id, Some(it.power))));
    spells
}

fn is_withheld(table: &Table, unit: &Unit, spell: &RuleId) -> bool {
    table.scenario.terms.withheld.iter().any(|(side, id)| *side == unit.army && id == spell)
}

/// What a spell is cast with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// A wizard's own level.
    Wizard(u8),
    /// An item, and its Power Level if it has one.
    Bound(Option<u8>),
}

/// The spells that a model knows, and then those of its items.
pub fn repertoire<'a>(table: &Table<'a>, id: Id) -> Vec<&'a Spell> {
    let Some((unit, wizard)) = table.any_unit(id).zip(table.wizard(id)) else { return Vec::new() };
    let mut ids: Vec<_> = wizard.spells.iter().collect();
    for (spell, _) in bound_spells(table, unit) {
        ids.extend((!ids.contains(&spell)).then_some(spell));
    }
    ids.retain(|id| !is_withheld(table, unit, id));
    ids.into_iter().filter_map(|id| table.scenario.spell(id)).collect()
}

/// What a model's next attempt at a spell is made with: a wizard's own skill, and then an item.
pub fn power(table: &Table, id: Id, spell: &RuleId) -> Legal<Power> {
    let unknown = || refusal(rule::WIND_GENERATE, "The wizard does not know that spell");
    let (unit, wizard) = table.any_unit(id).zip(table.wizard(id)).ok_or_else(unknown)?;
    let own = wizard.spells.contains(spell).then(|| match wizard.level {
        // WIND-PICK.
        0 => {
            let level =
                |it: &Change| if let Change::Power(level) = it { Some(*level) } else { None };
            Power::Bound(Some(
                table.values(unit, ChangeKind::Power, level).into_iter().max().unwrap_or(0),
            ))
        }
        level => Power::Wizard(level),
    });
    let bound = bound_spells(table, unit).into_iter().filter(|it| it.0 == spell);
    let bound = bound.map(|(_, level)| Power::Bound(level));
    let repeats = matches!(own, Some(Power::Wizard(_))) && table.magic().repeats(table, id, spell);
    let attempts = wizard.efforts.attempted.iter().filter(|&it| it == spell && !repeats).count();
    own.into_iter().chain(bound).nth(attempts).ok_or_else(|| match attempts {
        0 => unknown(),
        _ => refusal(rule::WIND_WHO, "It has been attempted this turn"),
    })
}

/// The most Channelling Points that may be spent on a cast.
pub fn most_points(table: &Table, cast: &Cast, occasion: Occasion) -> u8 {
    let fixed = matches!(power(table, cast.wizard, &cast.spell), Ok(Power::Bound(Some(_))));
    let unaided = fixed || occasion.threat().is_some_and(|threat| threat.in_play.is_none());
    let means = table.wizard(cast.wizard).zip(table.scenario.spell(&cast.spell));
    means.filter(|_| !unaided).map_or(0, |(it, spell)| it.points_for(spell.winds(cast.aspect)))
}

/// Whether a player may have a wizard attempt a spell now, whatever its target.
pub fn check_spell<'a>(
    table: &Table<'a>,
    id: Id,
    spell: &RuleId,
    tier: u8,
    occasion: Occasion,
) -> Legal<(&'a Spell, &'a Tier)> {
    let terms = check_able(table, id, spell, tier, occasion)?;
    let compelled = compulsion(table, id).is_some_and(|formula| formula.spell == *spell)
        && matches!(power(table, id, spell), Ok(Power::Wizard(_)));
    ensure(!compelled, rule::MISCAST_35, "The wizard casts it unbidden, and not to order")?;
    Ok(terms)
}

/// The same, for a spell that may be forced on the wizard.
pub(super) fn check_able<'a>(
    table: &Table<'a>,
    id: Id,
    spell: &RuleId,
    tier: u8,
    occasion: Occasion,
) -> Legal<(&'a Spell, &'a Tier)> {
    let (unit, _) = check_attuned(table, id)?;
    ensure(!is_withheld(table, unit, spell), rule::WIND_WHO, "The scenario withholds that spell")?;
    let bound = matches!(power(table, id, spell)?, Power::Bound(_));
    let spell = table
        .scenario
        .spell(spell)
        .ok_or(refusal(rule::WIND_GENERATE, "There is no such spell"))?;
    let system = table.magic();
    let terms = spell.tier(tier).ok_or(refusal(rule::WIND_TIERS, "There is no such tier"))?;
    system.check_tier(table, id, spell, tier)?;
    check_timing(spell.kind, occasion)?;
    check_lucid(table, unit)?;
    let spent = bound && unit.deeds.phase.cast_bound;
    ensure(!spent, rule::WIND_BOUND, "A model casts one bound spell a phase")?;
    let croaks = bound && is_frog_item(table, unit, &spell.id);
    ensure(!croaks, rule::SR_TRANSMOGRIFY, "The item is a frog")?;
    check_free(table, unit, spell.kind, terms)?;
    if let Occasion::Counter(threat) = occasion {
        let strong_enough = tier >= threat.casting.tier || !terms.effects.contains(&Effect::Dispel);
        let reason = "It works only on a spell of the same or a lower tier";
        ensure(strong_enough, spell.id.clone(), reason)?;
    }
    system.check_spell(table, unit, (spell, tier), occasion)?;
    Ok((spell, terms))
}

/// Whether a wizard's fighting, charging and marching leave them free for a spell.
pub(super) fn check_free(table: &Table, wizard: &Unit, kind: SpellKind, tier: &Tier) -> Legal {
    let free = !table.body(wizard).is_engaged()
        || kind == SpellKind::Assailment
        || tier.range == Range::Caster
        || tier.needs.contains(&Requirement::EngagedOrNot);
    ensure(free, rule::WIND_WHO, "The wizard is in combat")?;
    let shoots = matches!(kind, SpellKind::MagicMissile | SpellKind::Formulation);
    let marched = shoots && wizard.conditions.marched;
    ensure(!marched, rule::MOVE_MARCH, "The wizard marched this turn")?;
    let charged = (shoots || kind == SpellKind::Conveyance) && wizard.conditions.declared_charge;
    ensure(!charged, rule::WIND_WHO, "The wizard charged this turn")
}

/// Whether a wizard, or the bearer of a bound spell, can touch magic at all.
pub(super) fn check_attuned<'a>(table: &Table<'a>, id: Id) -> Legal<(&'a Unit, &'a Wizard)> {
    let wizard = table.wizard(id).ok_or(refusal(rule::WIND_LEVEL, "That is no wizard"))?;
    let unit = table.named(id)?;
    ensure(!unit.conditions.fleeing, rule::WIND_WHO, "The wizard is fleeing")?;
    ensure(!table.is_frog(unit), rule::WIND_WHO, "The wizard is a frog")?;
    Ok((unit, wizard))
}

pub(super) fn check_lucid(table: &Table, wizard: &Unit) -> Legal {
    ensure(!wizard.conditions.stupefied, rule::SR_STUPIDITY, "The wizard is in a stupor")?;
    let mut effects = table.effects_on(wizard);
    match effects.find(|effect| effect.changes.contains(&Change::CannotCast)) {
        Some(bar) => Err(refusal(bar.source.rule.clone(), "The wizard can cast no more")),
        None => Ok(()),
    }
}

fn check_timing(kind: SpellKind, occasion: Occasion) -> Legal {
    let (rule, reason) = match kind {
        SpellKind::Enchantment => (rule::WIND_ENCHANTMENT, "It is cast in Conjuration"),
        SpellKind::Hex => (rule::WIND_HEX, "It is cast in Conjuration"),
        SpellKind::Conveyance => (rule::WIND_CONVEYANCE, "It is cast in Remaining Moves"),
        SpellKind::MagicMissile => (rule::WIND_MISSILE, "It is cast in the Shooting phase"),
        SpellKind::Formulation => (rule::WIND_FORMULATION, "It is cast in the Shooting phase"),
        SpellKind::Assailment => (rule::WIND_ASSAILMENT, "It is cast in combat"),
        SpellKind::Counterspell => (rule::WIND_COUNTER, "It answers an enemy spell"),
    };
    ensure(Occasion::of(kind, occasion.threat()) == Some(occasion), rule, reason)
}
