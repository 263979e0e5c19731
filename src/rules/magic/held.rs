//! Spells that are carried over to a later turn: half woven, or delayed by a god.

use super::{
    Occasion,
    course::{is_lucid, spell_name},
    repertoire::check_free,
    targets::Aiming,
};
use crate::{
    content::{Requirement, RuleId},
    rules::{Cast, Id, Legal, Play, Table, refusal, rule},
};

/// The wizards of the active side whose held spells are cast on this occasion. One that needs a
/// unit to have moved comes `late`, when all have.
pub(super) fn due(table: &Table, occasion: Occasion, only: Option<Id>, late: bool) -> Vec<Id> {
    let clock = table.status.clock;
    let is_due = |id| {
        let held = table.held(id).filter(|held| held.turn < clock.turn)?;
        let aiming = Aiming::new(table, id, &held.cast.formula())?;
        let waits = aiming.tier.needs.contains(&Requirement::HasMoved);
        Some(Occasion::of(aiming.spell.kind, None) == Some(occasion) && waits == late)
    };
    table.ids(|unit| {
        unit.side == clock.side
            && only.is_none_or(|id| id == unit.id)
            && is_due(unit.id) == Some(true)
    })
}

/// Whether its wizard is in a state to go on with it, as they would have to be to begin it.
pub(super) fn can_go_on(table: &Table, cast: &Cast) -> bool {
    Aiming::new(table, cast.wizard, &cast.formula()).is_some_and(|it| {
        is_lucid(table, it.wizard) && check_free(table, it.wizard, it.spell.kind, it.tier).is_ok()
    })
}

/// Whether the target that was named is still a legal one.
pub(super) fn check_target(table: &Table, cast: &Cast) -> Legal {
    let lost = || refusal(rule::WIND_TARGET, "The spell has lost its wizard");
    let aiming = Aiming::new(table, cast.wizard, &cast.formula()).ok_or_else(lost)?;
    aiming.check(&cast.aim, Occasion::of(aiming.spell.kind, None).ok_or_else(lost)?)
}

pub(super) fn lose(play: &mut Play, rule: RuleId, wizard: Id, how: &str) {
    let table = play.table();
    let Some(name) = table.held(wizard).map(|held| spell_name(&table, &held.cast.spell)) else {
        return;
    };
    play.tell(rule.clone(), wizard, format!("{name} {how}"));
    play.hold(rule, wizard, None);
}

/// Ends those whose wizards have fled or fallen, and when a turn `ends`, those that their side
/// has not worked on in it.
pub(super) fn lapse(play: &mut Play, rule: &RuleId, ends: bool) {
    let (table, clock) = (play.table(), play.status().clock);
    let lapsed = table.status.ledger.held.iter().filter(|&(&id, held)| {
        let steady = table.unit(id).filter(|wizard| !wizard.conditions.fleeing);
        steady.is_none_or(|wizard| ends && wizard.side == clock.side && held.turn < clock.turn)
    });
    for wizard in lapsed.map(|(&id, _)| id).collect::<Vec<_>>() {
        lose(play, rule.clone(), wizard, "lapses");
    }
}
