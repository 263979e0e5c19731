//! Which spells to know, how much to channel, and what to cast.

mod appraisal;
mod attempts;
mod budget;
mod choices;
mod gambits;
mod learning;
mod steering;
mod templates;
#[cfg(test)]
mod tests;
mod variety;

use appraisal::Appraisal;
use attempts::{Prospect, prospects, prospects_after_moving};
use budget::Budget;
pub(super) use choices::pick;
pub(super) use templates::{flow, fly, slide};

use super::{best, worth};
use crate::{
    computer::Caution,
    content::{Effect, SpellKind},
    odds,
    rules::{
        Answer, Ask, Id, Table, Threat, Unit,
        magic::{
            self,
            nexus::{self, Nexus},
            scroll,
        },
    },
};

/// The share of a wizard's worth that being turned into a frog costs.
const A_FROG: f64 = 0.3;
/// What the first Channelling Point adds to a spell. Each further one adds less.
const A_POINT: f64 = 4.0;
/// A scroll is kept for a caster who is likely to lose more than this by it.
const A_SCROLL: f64 = 15.0;

pub(super) fn knows_a_missile(table: &Table, unit: &Unit) -> bool {
    magic::repertoire(table, unit.id).iter().any(|spell| spell.kind == SpellKind::MagicMissile)
}

/// Whether a wizard has a spell of their own turn to spend points on.
fn has_a_use_for_points(table: &Table, wizard: &Unit) -> bool {
    let engaged = table.body(wizard).is_engaged();
    let mut kinds = magic::repertoire(table, wizard.id).into_iter().map(|spell| spell.kind);
    !wizard.conditions.stupefied
        && kinds.any(|kind| {
            kind != SpellKind::Counterspell && engaged == (kind == SpellKind::Assailment)
        })
}

/// What so many Channelling Points are worth.
fn points_value(points: u8) -> f64 {
    (0..points).map(|nth| A_POINT * 4.0 / f64::from(4 + nth)).sum()
}

/// The points that nexi give a wizard who channels, where these can pay for one of their spells.
fn nexus_points(table: &Table, wizard: &Unit) -> u8 {
    let (spells, mut nexi) = (magic::repertoire(table, wizard.id), nexus::nexi_near(table, wizard));
    nexi.retain(|nexus| spells.iter().any(|spell| nexus.feeds(spell)));
    nexi.len().min(10) as u8 * Nexus::POINTS
}

pub(super) fn channel(table: &Table, wizards: &[Id], caution: Caution) -> Option<Answer> {
    let wizards = wizards.iter().filter_map(|&id| table.unit(id));
    best(wizards.filter(|unit| has_a_use_for_points(table, unit)).flat_map(|unit| {
        let (sure, prize) = (nexus_points(table, unit), points_value);
        (u8::from(sure == 0)..=table.status.winds).map(move |amount| {
            let gamble = odds::channelling(table, unit, amount);
            let gain = prize(sure) + gamble.success * (prize(sure + amount) - prize(sure));
            let risk = gamble.miscast * caution.miscast_cost() * worth(table, unit);
            (gain - risk, Answer::Channel { wizard: unit.id, amount })
        })
    }))
}

pub(super) fn cast(table: &Table, ask: &Ask, caution: Caution) -> Option<Answer> {
    let (occasion, budget) = (ask.occasion()?, Budget::new(table, caution));
    let wizards = ask.wizards().iter().filter_map(|&id| table.unit(id));
    let spells = wizards.clone().flat_map(|wizard| prospects(table, caution, wizard, occasion));
    let casts = spells.flat_map(|Prospect { wizard, spell, ways }| {
        let forgone = budget.for_spell(wizard, &spell.id);
        ways.into_iter().map(move |(cast, effort)| (forgone.net(effort), Answer::Cast(cast)))
    });
    let scrolls = wizards.filter_map(|unit| {
        let threat =
            occasion.threat().filter(|it| scroll::check_scroll(table, unit.id, it).is_ok())?;
        Some((scroll_gain(table, threat)?, Answer::ReadScroll(unit.id)))
    });
    best(casts.chain(scrolls))
}

fn scroll_gain(table: &Table, threat: &Threat) -> Option<f64> {
    let (caster, level) = (table.unit(threat.wizard)?, table.wizard(threat.wizard)?.level);
    Some(odds::on_a_die(Some(level + 1)) * A_FROG * worth(table, caster) - A_SCROLL)
}

/// What the wizards of a unit give up in the Shooting phase if it marches or charges.
pub(super) fn forgone_spells(table: &Table, unit: &Unit) -> f64 {
    let wizards = table.party(unit).filter(|member| table.wizard(member.id).is_some());
    let each = wizards.map(|wizard| {
        let spells = prospects_after_moving(table, Caution::default(), wizard);
        spells.iter().map(Prospect::best).fold(0.0, f64::max)
    });
    each.sum()
}

/// The first of some effects, or of those within them, that holds what is wanted.
fn find<'a, T>(
    effects: impl IntoIterator<Item = &'a Effect>,
    wanted: &dyn Fn(&'a Effect) -> Option<T>,
) -> Option<T> {
    let mut pending: Vec<_> = effects.into_iter().collect();
    pending.reverse();
    while let Some(effect) = pending.pop() {
        if let Some(found) = wanted(effect) {
            return Some(found);
        }
        pending.extend(effect.branches().into_iter().flatten().rev());
    }
    None
}
