//! How hard to try, and what to stop, under the systems other than the Winds.

use super::{super::worth, A_COUNTER, A_FROG, A_SCROLL, Appraisal, counter_prize};
use crate::{
    computer::Caution,
    content::{Effect, MagicSystem, Mishap, Sequel, Side, Singular, SpellKind, Stat},
    odds::{self, systems},
    rules::{
        Cast, Count, Gambit, Id, Table, Threat, Unit,
        magic::{
            self,
            miracles::{self, Knot, Rank},
            rating::{self, Boost, Test},
        },
    },
};

/// What a die would be worth if it were kept for another spell, in a pool and in a weaver's.
const A_DIE: (f64, f64) = (1.5, 0.3);
/// A spell left half woven is worth this share of its prize.
const A_START: f64 = 0.3;
/// What a fated dispel, or a caster's one dispel of the turn, might yet be wanted for.
const A_DISPEL: f64 = 2.0;

/// The gain of the best way to make a cast, if there is a choice of ways.
pub(super) fn best_effort(
    table: &Table,
    caution: Caution,
    wizard: &Unit,
    cast: &Cast,
    prize: f64,
) -> Option<f64> {
    let efforts = magic::efforts(table, cast);
    efforts.iter().filter_map(|it| effort(table, caution, wizard, it, prize)).reduce(f64::max)
}

/// What a gambit is worth to a side, where declining is worth nothing.
pub(super) fn gain(table: &Table, caution: Caution, side: Side, gambit: &Gambit) -> Option<f64> {
    match gambit {
        Gambit::Throw { cast, .. } | Gambit::Boost { cast, .. } => {
            let wizard = table.unit(cast.wizard)?;
            let counters = table.scenario.spell(&cast.spell)?.kind == SpellKind::Counterspell;
            let prize = if counters { A_COUNTER } else { value(table, cast)?.abs() };
            effort(table, caution, wizard, gambit, prize)
        }
        Gambit::Dispel { threat, by, dice } => {
            let chance = systems::gambit(table, gambit)?.success;
            let risk =
                by.and_then(|id| risk(table, caution, table.unit(id)?, gambit)).unwrap_or(0.0);
            let price = dice.map_or(A_DISPEL, |dice| A_DIE.0 * f64::from(dice));
            // A fated dispel reaches anywhere, so a wizard who is as good goes first.
            Some(chance * menace(table, threat) - risk - price - 0.01 * f64::from(by.is_none()))
        }
        Gambit::Counter { threat, cast } => {
            let wizard = table.unit(cast.wizard)?;
            let prize =
                counter_prize(table, &Appraisal::of(table, wizard, &cast.formula())?, threat)?;
            best_effort(table, caution, wizard, cast, prize)
                .or(Some(odds::cast(table, cast).success * prize))
        }
        Gambit::Scroll { threat, .. } => {
            let (caster, level) = (table.unit(threat.wizard)?, table.wizard(threat.wizard)?.level);
            Some(odds::on_a_die(Some(level + 1)) * A_FROG * worth(table, caster) - A_SCROLL)
        }
        Gambit::Unbind { wizard, knot, dice } => {
            let Some(dice) = *dice else { return unbinding(table, caution, side, *wizard, *knot) };
            let prize = systems::gambit(table, gambit)?.success * A_COUNTER;
            Some(
                prize
                    - risk(table, caution, table.unit(*wizard)?, gambit)?
                    - A_DIE.1 * f64::from(dice),
            )
        }
        Gambit::Unravel { knot, .. } => Some(f64::from(Knot::find(table, *knot)?.strength) - 1.5),
        Gambit::Loose(cast) => Some(
            value(table, cast)? * if table.unit(cast.wizard)?.side == side { 1.0 } else { -1.0 },
        ),
        Gambit::Circle { formula, .. } => {
            let is_missile = table.scenario.spell(&formula.spell)?.kind == SpellKind::MagicMissile;
            Some(f64::from(formula.tier) * if is_missile { 2.0 } else { 0.5 })
        }
        Gambit::Reroll { dice, nth, needs, .. } => {
            let [again, kept] = [Some(*nth), None].map(|nth| systems::mending(dice, nth, *needs));
            Some(again.success - kept.success - 0.3 * (again.miscast - kept.miscast))
        }
        Gambit::Inflict { table, total } => Some(direness(table.table().row((*total).into()))),
    }
}

fn value(table: &Table, cast: &Cast) -> Option<f64> {
    Some(Appraisal::of(table, table.unit(cast.wizard)?, &cast.formula())?.value(&cast.aim))
}

fn menace(table: &Table, threat: &Threat) -> f64 {
    let cast = threat.formula().cast(threat.wizard, threat.aim.clone());
    value(table, &cast).unwrap_or(0.0).max(0.0) + A_COUNTER / 2.0
}

fn unbinding(table: &Table, caution: Caution, side: Side, wizard: Id, knot: Id) -> Option<f64> {
    let each = (1..=table.pool(side).min(12)).map(|dice| Gambit::Unbind {
        wizard,
        knot,
        dice: Some(dice),
    });
    each.filter_map(|gambit| gain(table, caution, side, &gambit)).reduce(f64::max)
}

fn effort(
    table: &Table,
    caution: Caution,
    wizard: &Unit,
    gambit: &Gambit,
    prize: f64,
) -> Option<f64> {
    let success = systems::gambit(table, gambit)?.success;
    let (prize, price) = match (gambit, table.scenario.terms.magic) {
        (Gambit::Throw { cast, dice, .. }, MagicSystem::Miracles) => {
            let enemy = cast.aim.unit().and_then(|id| table.unit(id));
            let enemy = enemy.filter(|unit| unit.is_enemy_of(wizard));
            let will =
                enemy.and_then(|it| miracles::disjunction(table, it, &cast.spell, cast.tier));
            let holds = 1.0 - f64::from(will.unwrap_or(0)) / 6.0;
            let begun = A_START * f64::from((*dice).min(6)) / 6.0;
            (prize * holds * (success + (1.0 - success) * begun), A_DIE.1 * f64::from(*dice))
        }
        (Gambit::Boost { boosts, .. }, _) => {
            (prize * success, boosts.iter().map(|&boost| price(table, wizard, boost)).sum())
        }
        (_, MagicSystem::Curse) => (prize * success, 0.0),
        _ => (prize * success, A_DIE.0 * f64::from(gambit.dice()?)),
    };
    Some(prize - price - risk(table, caution, wizard, gambit)?)
}

/// What the mishaps of a roll are likely to cost.
fn risk(table: &Table, caution: Caution, wizard: &Unit, gambit: &Gambit) -> Option<f64> {
    let miscast = systems::gambit(table, gambit)?.miscast;
    let share = match (gambit, table.scenario.terms.magic) {
        (_, MagicSystem::Miracles) => {
            let from =
                |total| Some(systems::backlash(Rank::of(table, wizard.id)?, gambit.dice()?, total));
            0.01 * miscast + 0.1 * from(7)? + 1.5 * from(12)?
        }
        (Gambit::Boost { cast, boosts }, _) => {
            miscast * 0.1 * f64::from(Test::of(table, cast, boosts)?.step().clamp(0, 5))
        }
        (_, MagicSystem::Curse) => miscast * 0.05,
        _ => miscast * Caution::Careful.dread(),
    };
    Some(share * worth(table, wizard) * caution.dread() / Caution::Careful.dread())
}

fn price(table: &Table, wizard: &Unit, boost: Boost) -> f64 {
    let rating = rating::study(table, wizard.id).map_or(0, |study| rating::magic_rating(&study));
    let points = boost.corruption(table.caster(wizard.id).divine, rating + 2);
    let (held, most) = (table.count(wizard.id, Count::Corruption), wizard.profile.stats[Stat::Ld]);
    let share = match boost {
        _ if held.saturating_add(points) > most - most.min(2) && points > 0 => 1.0,
        Boost::Overchannel => 0.3,
        Boost::Sacrifice => 0.2,
        _ => 0.001 + 0.01 * f64::from(points),
    };
    share * worth(table, wizard)
}

fn direness(row: &Mishap) -> f64 {
    let weights = row.effects.iter().map(|effect| match effect {
        Effect::Singular(Singular::Void) => 20.0,
        Effect::Singular(Singular::Harm(dice)) => f64::from(dice.0) * f64::from(dice.1) / 2.0,
        Effect::Singular(_) => 2.0,
        _ => 1.5,
    });
    weights.sum::<f64>() + f64::from(row.spell != Sequel::Unchanged)
}
