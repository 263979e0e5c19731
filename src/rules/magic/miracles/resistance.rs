//! A unit's one chance to be rid of a spell that reaches it (MIR-DISJUNCTION).

use super::{Rank, illusions, rank};
use crate::{
    content::{Effect, RuleId, Singular, Stat},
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

/// A side's own spells are welcome, unless it is their template that strikes.
pub(super) fn resists(play: &mut Play, origin: &Origin, unit: &Unit) -> Option<bool> {
    let (source, table) = (&origin.source, play.table());
    let (casting, body) = (source.casting?, table.body(unit).clone());
    let struck = origin.parent.is_some_and(|parent| table.template(parent).is_some());
    (body.side != source.side || struck).then_some(())?;
    let key = (source.wizard, casting.thrown.serial, body.id);
    let mut trials = table.status.ledger.trials.iter();
    if let Some(trial) = trials.find(|it| (it.wizard, it.serial, it.unit) == key) {
        return Some(trial.resisted);
    }
    let will = disjunction(&table, &body, &source.rule, casting.tier);
    let resisted = (!struck && illusions::misleads(play, &body))
        || will.is_some_and(|will| rank::passes(play, &body, DISJUNCTION, will));
    let trial = Trial { wizard: key.0, serial: key.1, unit: key.2, resisted };
    play.emit(DISJUNCTION, What::Reckoned(Reckoning::Trial(trial)));
    Some(resisted)
}
