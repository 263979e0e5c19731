//! Which spells to know, how much to channel, and what to cast.

mod appraisal;
mod choices;
mod gambits;
mod miracles;
mod steering;
mod templates;
#[cfg(test)]
mod tests;

use appraisal::Appraisal;
pub(super) use choices::pick;
pub(super) use templates::{flow, fly, slide};

use super::{best, worth};
use crate::{
    computer::Caution,
    content::{Effect, Misdirection, RuleId, SpellKind},
    odds,
    rules::{
        Aim, Answer, Ask, Cast, Id, Table, Threat, Unit,
        magic::{self, Occasion, winds},
    },
};

/// The share of a wizard's worth that being turned into a frog costs.
const A_FROG: f64 = 0.3;
/// What the first Channelling Point adds to a spell. Each further one adds less.
const A_POINT: f64 = 4.0;
/// The least that stopping an enemy spell is worth.
const A_COUNTER: f64 = 15.0;
/// A scroll is kept for a caster who is likely to lose more than this by it.
const A_SCROLL: f64 = 15.0;

fn usefulness(table: &Table, spell: &RuleId) -> f64 {
    table.scenario.spell(spell).map_or(0.0, |spell| match spell.kind {
        SpellKind::MagicMissile => 5.0,
        SpellKind::Counterspell => 4.0,
        // It falls on friends too.
        SpellKind::Hex if spell.tiers[1].range.is_targetless() => 1.5,
        SpellKind::Hex | SpellKind::Formulation => 3.0,
        SpellKind::Enchantment => 2.0,
        SpellKind::Assailment | SpellKind::Conveyance => 1.0,
    })
}

fn swap_gain(table: &Table, wizard: Id, slot: u8, spell: &RuleId) -> f64 {
    let known = table.wizard(wizard).and_then(|wizard| wizard.spells.get(usize::from(slot)));
    usefulness(table, spell) - known.map_or(0.0, |known| usefulness(table, known))
}

pub(super) fn knows_a_missile(table: &Table, unit: &Unit) -> bool {
    magic::repertoire(table, unit.id).iter().any(|spell| spell.kind == SpellKind::MagicMissile)
}

/// Whether a wizard has a spell of their own turn to spend points on.
fn has_a_use_for_points(table: &Table, wizard: &Unit) -> bool {
    let engaged = table.body(wizard).is_engaged();
    let mut kinds = magic::repertoire(table, wizard.id).into_iter().map(|spell| spell.kind);
    !wizard.temper.stupefied
        && kinds.any(|kind| {
            kind != SpellKind::Counterspell && engaged == (kind == SpellKind::Assailment)
        })
}

pub(super) fn channel(table: &Table, wizards: &[Id], caution: Caution) -> Option<Answer> {
    let prize = |points: u8| (0..points).map(|nth| A_POINT * 4.0 / f64::from(4 + nth)).sum::<f64>();
    let wizards = wizards.iter().filter_map(|&id| table.unit(id));
    best(wizards.filter(|unit| has_a_use_for_points(table, unit)).flat_map(|unit| {
        let (spells, mut nexi) = (magic::repertoire(table, unit.id), winds::nexi_near(table, unit));
        nexi.retain(|nexus| spells.iter().any(|spell| nexus.feeds(spell)));
        let sure = nexi.len().min(10) as u8 * winds::Nexus::POINTS;
        (u8::from(sure == 0)..=table.status.winds).map(move |amount| {
            let gamble = odds::channelling(table, unit, amount);
            let gain = prize(sure) + gamble.success * (prize(sure + amount) - prize(sure));
            let risk = gamble.miscast * caution.dread() * worth(table, unit);
            (gain - risk, Answer::Channel { wizard: unit.id, amount })
        })
    }))
}

pub(super) fn cast(table: &Table, ask: &Ask, caution: Caution) -> Option<Answer> {
    let occasion = ask.occasion()?;
    let wizards = ask.wizards().iter().filter_map(|&id| table.unit(id));
    let casts = wizards.clone().flat_map(|unit| {
        magic::casts(table, unit.id, occasion).flat_map(move |cast| {
            let prize = prize(table, unit, &cast, occasion);
            let most = magic::most_points(table, &cast, occasion);
            (0..=most).filter(move |_| prize > 0.0).map(move |points| {
                let cast = Cast { points, ..cast.clone() };
                (gain(table, unit, &cast, prize, occasion, caution), Answer::Cast(cast))
            })
        })
    });
    let scrolls = wizards.filter_map(|unit| {
        let threat =
            occasion.threat().filter(|it| winds::check_scroll(table, unit.id, it).is_ok())?;
        let (caster, level) = (table.unit(threat.wizard)?, table.wizard(threat.wizard)?.level);
        let loss = odds::on_a_die(Some(level + 1)) * A_FROG * worth(table, caster);
        Some((loss - A_SCROLL, Answer::ReadScroll(unit.id)))
    });
    best(casts.chain(scrolls))
}

fn gain(
    table: &Table,
    wizard: &Unit,
    cast: &Cast,
    prize: f64,
    occasion: Occasion,
    caution: Caution,
) -> f64 {
    if let Some(gain) = gambits::best_effort(table, caution, wizard, cast, prize) {
        return gain;
    }
    // Points that are not spent by the Shooting phase mostly lapse.
    let early = matches!(occasion, Occasion::Conjuration | Occasion::Moves)
        && knows_a_missile(table, wizard);
    let price = if early { A_POINT / 2.0 } else { 0.01 };
    let gamble = odds::cast(table, cast);
    let risk = gamble.miscast * caution.dread() * worth(table, wizard);
    gamble.success * prize - risk - price * f64::from(cast.points)
}

/// What a spell is worth to its caster if it works.
fn prize(table: &Table, wizard: &Unit, cast: &Cast, occasion: Occasion) -> f64 {
    let Some(own) = Appraisal::of(table, wizard, &cast.formula()) else { return 0.0 };
    match occasion.threat() {
        Some(threat) => counter_prize(table, &own, threat).unwrap_or(0.0),
        None => own.gain(&cast.aim),
    }
}

fn counter_prize(table: &Table, counter: &Appraisal, threat: &Threat) -> Option<f64> {
    let theirs = Appraisal::of(table, table.unit(threat.wizard)?, &threat.formula())?;
    let menace = theirs.value(&threat.aim).max(0.0);
    let prizes = counter.tier.effects.iter().map(|effect| match effect {
        Effect::Dispel => odds::systems::second_roll_fails(table, threat) * (menace + A_COUNTER),
        Effect::Redirect(how) => {
            let others = winds::diversions(table, threat, counter.wizard, counter.range(), *how);
            let values = others.into_iter().map(|id| theirs.value(&Aim::Unit(id)));
            let pick = if *how == Misdirection::ByCaster { f64::max } else { f64::min };
            menace - values.reduce(pick).unwrap_or(menace)
        }
        _ => 0.0,
    });
    Some(prizes.sum())
}
