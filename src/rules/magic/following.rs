//! Lasting effects that go wherever their wizard does (WIND-SELF, MISCAST-16).

use crate::{
    content::{Change, Effect, Range, Whom},
    rules::{Lasting, Play, Table, What},
};

/// A template is left alone until its wizard is this many inches from its centre.
const SLACK: f64 = 0.1;

pub(super) fn follow_wizards(play: &mut Play) {
    let table = play.table();
    let moves = table.lastings.iter().filter_map(|lasting| {
        let what = change_of_unit(&table, lasting).or_else(|| change_of_place(&table, lasting))?;
        Some((lasting.source.rule.clone(), what))
    });
    for (rule, what) in moves.collect::<Vec<_>>() {
        play.emit(rule, what);
    }
}

fn change_of_unit(table: &Table, lasting: &Lasting) -> Option<What> {
    let source = &lasting.source;
    let wizard = table.any_unit(source.wizard).filter(|wizard| !wizard.is_gone())?;
    let to =
        wizard.company.host.filter(|_| wizard.conditions.hides_from.is_none()).unwrap_or(wizard.id);
    (*lasting.units().first()? != to).then_some(())?;
    let tier = table.scenario.spell(&source.rule)?.tier(source.casting?.tier)?;
    // Where the spell has laid the same on several units, each keeps its own.
    let is_a_twin = |it: &Lasting| {
        it.id != lasting.id
            && (&it.source, &it.changes, it.since) == (source, &lasting.changes, lasting.since)
    };
    let follows = tier.range == Range::Caster
        && lays_on_its_unit(&tier.effects, &lasting.changes)
        && !table.lastings.iter().any(is_a_twin);
    follows.then_some(What::EffectMoved { effect: lasting.id, to })
}

fn lays_on_its_unit(effects: &[Effect], laid: &[Change]) -> bool {
    effects.iter().any(|effect| match effect {
        Effect::Modify { on: Whom::CastersUnit, changes, .. } => changes == laid,
        other => other.branches().into_iter().any(|branch| lays_on_its_unit(branch, laid)),
    })
}

fn change_of_place(table: &Table, lasting: &Lasting) -> Option<What> {
    let glows = lasting.source.casting.is_none() && lasting.changes.contains(&Change::Witchlight);
    let form = &table.template(lasting.id).filter(|_| glows)?.form;
    let spot = table.presence(lasting.source.wizard)?.centre();
    (form.centre().distance(spot) > SLACK)
        .then(|| What::TemplateMoved { effect: lasting.id, form: form.centred_on(spot) })
}
