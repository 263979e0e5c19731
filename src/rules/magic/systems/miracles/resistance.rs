//! A unit's one chance to be rid of a spell that reaches it (MIR-DISJUNCTION).

use super::{Rank, mirrors, rank};
use crate::{
    content::{Effect, Range, RuleId, Singular, SpellKind, Stat},
    rules::{Play, Reckoning, Table, Trial, Unit, What, magic::effects::Origin},
};

const DISJUNCTION: RuleId = RuleId::new("MIR-DISJUNCTION");

fn is_aimed_at_will(effects: &[Effect]) -> bool {
    effects.iter().any(|effect| match effect {
        Effect::Panic { .. }
        | Effect::Haunt(_)
        | Effect::Test { against: Stat::Ld, .. }
        | Effect::Singular(Singular::Hubris | Singular::Sleep) => true,
        _ => effect.branches().into_iter().any(is_aimed_at_will),
    })
}

/// The Will on which a unit would test against a spell, if it may: its lowest, or a caster's.
pub fn disjunction(table: &Table, unit: &Unit, spell: &RuleId, tier: u8) -> Option<u8> {
    let terms = table.scenario.spell(spell).and_then(|spell| spell.tier(tier));
    let party = table.party(unit);
    let lowest = party.clone().map(|member| rank::will(table, member)).min();
    let casters = party.filter_map(|member| Rank::of(table, member.id)).map(|rank| rank.will);
    casters.chain(lowest).max().filter(|_| !terms.is_some_and(|it| is_aimed_at_will(&it.effects)))
}

/// A side's own spells are welcome, but for a template that strikes or a hex on all around.
pub(super) fn resists(play: &mut Play, origin: &Origin, unit: &Unit) -> Option<bool> {
    let (source, table) = (&origin.source, play.table());
    let (casting, body) = (source.casting?, table.body(unit).clone());
    let struck = origin.parent.is_some_and(|parent| table.template(parent).is_some());
    let spell = table.scenario.spell(&source.rule);
    let tier = spell.and_then(|spell| spell.tier(casting.tier));
    let sweeping =
        tier.is_some_and(|tier| matches!(tier.range, Range::Around(_) | Range::WholeTable));
    let baleful = sweeping && spell.is_some_and(|spell| spell.kind == SpellKind::Hex);
    (body.side != source.side || struck || baleful).then_some(())?;
    let settled = table.trial(source, &body);
    let will = disjunction(&table, &body, &source.rule, casting.tier);
    if struck {
        mirrors::shatter(play, &body);
    }
    if settled.is_some() {
        return settled;
    }
    let resisted = (!struck && !sweeping && mirrors::misleads(play, &body))
        || will.is_some_and(|will| rank::passes(play, &body, DISJUNCTION, will));
    let trial =
        Trial { wizard: source.wizard, serial: casting.thrown.serial, unit: body.id, resisted };
    play.emit(DISJUNCTION, What::Reckoned(Reckoning::Trial(trial)));
    Some(resisted)
}

/// Each unit tests against a spell that covers an area when it first comes under it.
pub(super) fn test_newcomers(play: &mut Play) {
    let (table, mut newcomers) = (play.table(), Vec::new());
    for lasting in table.lastings.iter().filter(|it| it.source.casting.is_some()) {
        let Some(zone) = table.zone(lasting) else { continue };
        let untested = table.bodies().filter(|unit| {
            table.trial(&lasting.source, unit).is_none() && zone.touches(&unit.footprint())
        });
        newcomers.extend(untested.map(|unit| (lasting.source.clone(), unit.clone())));
    }
    for (source, unit) in newcomers {
        resists(play, &Origin::new(source, None), &unit);
    }
}
