//! Bodyguards, who take hits that are meant for another (ABILITY-GUARD).

use super::{Hits, strike};
use crate::{
    content::{Change, Purpose, words},
    rules::{Clash, Influence, Play, Table, Throw, Unit, rule},
};

fn guards<'a>(table: &Table<'a>, unit: &'a Unit) -> Vec<Influence<'a>> {
    table.influences(unit, Change::Guarded(1).kind(), |it| matches!(it, Change::Guarded(_)))
}

/// Returns the hits that are left for the victim.
pub(super) fn intercept<'a>(play: &mut Play, victim: &Unit, hits: &Hits<'a>) -> Hits<'a> {
    let clash = Clash { by: hits.by, on: victim, attack: Some(hits.attack), harm: Some(hits.harm) };
    let table = play.table().during(&clash);
    let is_guarded = |unit| {
        let clash = Clash { on: unit, ..clash };
        !guards(&table.during(&clash), unit).is_empty()
    };
    // One who is guarded guards nobody, or a hit could be passed round for ever.
    let guard = guards(&table, victim).iter().find_map(|it| {
        let guard = table.unit(it.lender?).filter(|guard| guard.id != victim.id)?;
        let &Change::Guarded(needs) = it.change else { return None };
        (victim.profile.character && !(guard.profile.character && is_guarded(guard)))
            .then(|| (guard.clone(), needs, it.cause.name().to_owned()))
    });
    let Some((guard, needs, name)) = guard.filter(|_| table.status.rival(victim.id).is_none())
    else {
        return hits.clone();
    };
    let throw = Throw::by(&guard, rule::ABILITY_GUARD, Purpose::LookOutSir).basis(name);
    let taken = if needs > 1 { throw.each(play, hits.count, needs).count() } else { hits.count };
    let poisoned = hits.poisoned.min(taken);
    if taken > 0 {
        let text = format!("takes {} for {}", words::count(taken, "hit"), victim.name);
        play.tell(rule::ABILITY_GUARD, guard.id, text);
        strike(play, guard.id, &Hits { count: taken, poisoned, ..hits.clone() });
    }
    Hits { count: hits.count - taken, poisoned: hits.poisoned - poisoned, ..hits.clone() }
}
