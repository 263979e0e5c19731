//! Which spells to know, how much to channel, and what to cast.

use super::{best, harm, worth};
use crate::{
    content::{Amount, Effect, RuleId, Side, SpellKind, Whom},
    geometry::Facing,
    odds,
    rules::{
        Aim, Answer, Ask, Cast, Form, Id, Table, Unit,
        damage::Defence,
        magic::{self, Occasion, winds::channelling_nerve},
    },
};

/// The share of a wizard's worth that a miscast costs, on average.
const MISCAST: f64 = 0.3;
/// What the first Channelling Point adds to a missile. Each further one adds less.
const A_POINT: f64 = 4.0;
/// The least that stopping an enemy spell is worth.
const A_COUNTER: f64 = 15.0;

fn usefulness(table: &Table, spell: &RuleId) -> f64 {
    table.scenario.spell(spell).map_or(0.0, |spell| match spell.kind {
        SpellKind::MagicMissile => 5.0,
        SpellKind::Counterspell => 4.0,
        SpellKind::Hex | SpellKind::Assailment => 3.0,
        SpellKind::Enchantment => 2.0,
        SpellKind::Formulation | SpellKind::Conveyance => 1.0,
    })
}

pub(super) fn swap_gain(table: &Table, wizard: Id, slot: u8, spell: &RuleId) -> f64 {
    let known = table.wizard(wizard).and_then(|wizard| wizard.spells.get(usize::from(slot)));
    known.map_or(0.0, |known| usefulness(table, spell) - usefulness(table, known))
}

pub(super) fn channel(table: &Table, wizards: &[Id]) -> Option<Answer> {
    let winds = table.status.winds;
    let wizards = wizards.iter().filter_map(|&id| table.unit(id).zip(table.wizard(id)));
    let free = wizards.filter(|(unit, _)| !table.body(unit).is_engaged());
    best(free.flat_map(|(unit, wizard)| {
        let nerve = channelling_nerve(table, unit);
        (1..=winds).map(move |amount| {
            let gamble = odds::channel(&nerve, wizard.level, winds, amount);
            let prize: f64 = (0..amount).map(|nth| A_POINT * 4.0 / f64::from(4 + nth)).sum();
            let gain = gamble.success * prize - gamble.miscast * MISCAST * worth(table, unit);
            (gain, Answer::Channel { wizard: unit.id, amount })
        })
    }))
}

pub(super) fn cast(table: &Table, ask: &Ask) -> Option<Answer> {
    let occasion = ask.occasion()?;
    // Points that are not spent by the Shooting phase mostly lapse.
    let early = matches!(occasion, Occasion::Conjuration | Occasion::Moves);
    let price = if early { A_POINT / 2.0 } else { 0.01 };
    let wizards = ask.wizards().iter().filter_map(|&id| table.unit(id).zip(table.wizard(id)));
    let casts = wizards.flat_map(|(unit, wizard)| {
        magic::casts(table, unit.id, occasion).flat_map(move |cast| {
            let prize = prize(table, unit, &cast, occasion);
            (0..=wizard.points).map(move |points| {
                let cast = Cast { points, ..cast.clone() };
                let gamble = odds::cast(table, &cast);
                let risk = gamble.miscast * MISCAST * worth(table, unit);
                (gamble.success * prize - risk - price * f64::from(points), Answer::Cast(cast))
            })
        })
    });
    best(casts)
}

fn effects<'a>(table: &Table<'a>, spell: &RuleId, tier: u8) -> &'a [Effect] {
    let tier = table.scenario.spell(spell).and_then(|spell| spell.tier(tier));
    tier.map_or(&[], |tier| &tier.effects)
}

/// What a spell is worth if it works.
fn prize(table: &Table, wizard: &Unit, cast: &Cast, occasion: Occasion) -> f64 {
    let total = |wizard, aim: &Aim, effects: &[Effect]| -> f64 {
        effects.iter().filter_map(|effect| effect_prize(table, wizard, aim, effect)).sum()
    };
    let Occasion::Counter(threat) = occasion else {
        return total(wizard, &cast.aim, effects(table, &cast.spell, cast.tier));
    };
    let theirs = effects(table, &threat.spell, threat.casting.tier);
    let menace = table.unit(threat.wizard).map_or(0.0, |enemy| total(enemy, &threat.aim, theirs));
    odds::dispel(threat) * (menace + A_COUNTER)
}

fn effect_prize(table: &Table, wizard: &Unit, aim: &Aim, effect: &Effect) -> Option<f64> {
    let target = match aim {
        Aim::Unit(id) => table.body(table.unit(*id)?),
        Aim::Template(form) => return Some(0.06 * menace(table, wizard.side, form)),
    };
    let nearest = Table::nearest(target, table.enemies_of(target.side))?;
    let gap = nearest.footprint().gap(&target.footprint());
    Some(match effect {
        Effect::Hits { on: Whom::Target, count, harm: Some(blow), .. } => {
            let hits = if let Amount::Dice(dice) = count { dice.mean() } else { 3.0 };
            harm(table, target, hits * odds::unsaved(&Defence::of(table, target, blow, false)))
        }
        Effect::Panic { leadership, .. } if !target.fleeing => {
            let mut nerve = table.nerve(target);
            nerve.leadership = nerve.leadership.saturating_add_signed(*leadership);
            0.25 * (1.0 - odds::nerve(&nerve)) * worth(table, target)
        }
        Effect::Modify { .. } if gap < 24.0 => 0.05 * worth(table, target),
        Effect::MoveAgain(_) if gap > 12.0 && target.profile.missile.is_none() => {
            0.04 * worth(table, target) * f64::from(!target.is_lone() && !target.fleeing)
        }
        _ => 0.0,
    })
}

/// The worth of the enemies close to a hazard, less that of the friends.
fn menace(table: &Table, side: Side, hazard: &Form) -> f64 {
    let stake = |unit: &Unit| {
        let closeness = (1.0 - hazard.gap(&unit.footprint()).max(0.0) / 8.0).max(0.0);
        closeness * worth(table, unit) * if unit.side == side { -1.0 } else { 1.0 }
    };
    table.bodies().map(stake).sum()
}

pub(super) fn slide(table: &Table, side: Side, effect: Id, distance: f64) -> Option<Answer> {
    let shape = table.template(effect)?.form.clone();
    let now = menace(table, side, &shape);
    best((0..8).map(|eighth| {
        let way = Facing::degrees(f64::from(eighth) * 45.0);
        (menace(table, side, &shape.shifted(way.forward() * distance)) - now, Answer::Slide(way))
    }))
}
