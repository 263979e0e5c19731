//! The chances of casting and dispelling under the systems other than the Winds. A cast counts as
//! a success on its own roll: a mishap that rescues or spoils it afterwards is left out.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{Gamble, Spread, chance, magic::gamble, nerve};
use crate::{
    content::{DiceExpr, MagicSystem},
    rules::{
        Cast, Casting, Gambit, Id, Modifier, Table, Threat,
        magic::{
            self, book,
            course::{self, MOST_DICE},
            curse,
            miracles::{Knot, Rank},
            pool::{Edition, Fall, Limit},
            rating::{self, Boost, Test},
        },
    },
};

/// For each number of D6, the chance of each way that they can fall.
static FALLS: LazyLock<Vec<BTreeMap<Fall, f64>>> = LazyLock::new(|| {
    let one_more = |falls: &BTreeMap<Fall, f64>| {
        let mut next = BTreeMap::<Fall, f64>::new();
        for (fall, chance) in falls {
            (1..=6).for_each(|face| *next.entry(fall.and(face)).or_default() += chance / 6.0);
        }
        Some(next)
    };
    let none = BTreeMap::from([(Fall::default(), 1.0)]);
    std::iter::successors(Some(none), one_more).take(usize::from(MOST_DICE) + 1).collect()
});
static D6_TOTALS: LazyLock<Vec<Spread>> = LazyLock::new(|| totals(6));
static D10_TOTALS: LazyLock<Vec<Spread>> = LazyLock::new(|| totals(10));

/// For each number of dice, the spread of their total.
fn totals(sides: u8) -> Vec<Spread> {
    let die = Spread::of_roll(DiceExpr { count: 1, sides, bonus: 0 });
    let sums = std::iter::successors(Some(Spread::of(0, 0.0)), |sum| Some(sum.plus(&die)));
    sums.take(usize::from(MOST_DICE) + 1).collect()
}

fn at_least(totals: &[Spread], dice: u8, total: i16) -> f64 {
    totals[usize::from(dice.min(MOST_DICE))].at_least(total.max(0) as usize)
}

/// The chance that so many D6 fall in a certain way.
pub fn falling(dice: u8, wanted: impl Fn(Fall) -> bool) -> f64 {
    let falls = FALLS[usize::from(dice.min(MOST_DICE))].iter();
    falls.filter(|(fall, _)| wanted(**fall)).map(|(_, chance)| chance).sum()
}

/// Two dice, by the book or from an item.
pub fn on_two_dice(casting: Casting) -> Gamble {
    gamble(casting, true)
}

pub fn from_a_pool(edition: &Edition, casting: Casting, dice: u8) -> Gamble {
    Gamble {
        success: falling(dice, |fall| edition.outcome(casting, fall).succeeds()),
        miscast: falling(dice, |fall| edition.miscasts(casting, fall)),
    }
}

/// To gather so many successes in one roll, and to suffer any backlash.
pub fn weaving(rank: Rank, mana: u8, dice: u8) -> Gamble {
    let passed = Spread::of(dice.into(), f64::from(rank.will) / 6.0);
    Gamble { success: passed.at_least(mana.into()), miscast: backlash(rank, dice, 1) }
}

/// The chance of a backlash of this total or more.
pub fn backlash(rank: Rank, dice: u8, total: u8) -> f64 {
    let failed = Spread::of(dice.into(), 1.0 - f64::from(rank.will) / 6.0);
    let each = failed.chances().iter().zip(0..);
    each.map(|(chance, failed)| chance * at_least(&D6_TOTALS, rank.loose(failed), total.into()))
        .sum()
}

/// A botch is its miscast.
pub fn of_skill(test: &Test) -> Gamble {
    let verdicts = || (1..=100).map(|face| test.verdict(face));
    Gamble {
        success: verdicts().filter(|it| it.casts).count() as f64 / 100.0,
        miscast: verdicts().filter(|it| it.botches).count() as f64 / 100.0,
    }
}

/// To roll this total on D10s, and to bring any Curse or Wrath.
pub fn on_d10s(dice: u8, total: i16, divine: bool) -> Gamble {
    let spared = (0..dice).map(|nth| f64::from(10_u8.saturating_sub(if divine { 1 } else { nth })));
    let spared: f64 = spared.map(|faces| faces / 10.0).product();
    Gamble { success: at_least(&D10_TOTALS, dice, total), miscast: 1.0 - spared }
}

/// The best of some chances, which are for one die upwards. If a D6 has yet to limit the dice,
/// its mean over that die.
pub fn best_of(gambles: &[Gamble], limited: bool) -> Gamble {
    let best = |gambles: &[Gamble]| {
        let better =
            |best: Gamble, it: Gamble| if it.success > best.success + 1e-12 { it } else { best };
        gambles.iter().copied().reduce(better).unwrap_or_default()
    };
    if !limited {
        return best(gambles);
    }
    let each = (1..=6).map(|limit| best(&gambles[..gambles.len().min(limit)]));
    each.fold(Gamble::default(), |sum, it| Gamble {
        success: sum.success + it.success / 6.0,
        miscast: sum.miscast + it.miscast / 6.0,
    })
}

fn edition(table: &Table) -> Option<&'static Edition> {
    Edition::of(table.scenario.terms.magic)
}

fn is_limited(table: &Table) -> bool {
    edition(table).is_some_and(|edition| edition.limit == Limit::Rolled)
}

/// With the effort that gives the best chance.
pub(super) fn cast(table: &Table, cast: &Cast) -> Option<Gamble> {
    let efforts = magic::efforts(table, cast);
    if efforts.is_empty() {
        let (casting, _) = course::casting(table, cast)?;
        let needs_no_roll = casting.bound && edition(table).is_some();
        let has_dice = casting.bound || table.scenario.terms.magic == MagicSystem::Book;
        return match needs_no_roll {
            true => Some(Gamble { success: 1.0, miscast: 0.0 }),
            false => has_dice.then(|| on_two_dice(casting)),
        };
    }
    let gambles: Vec<_> = efforts.iter().filter_map(|effort| gambit(table, effort)).collect();
    Some(best_of(&gambles, is_limited(table)))
}

/// Nothing for a choice that throws no dice.
pub fn gambit(table: &Table, gambit: &Gambit) -> Option<Gamble> {
    match *gambit {
        Gambit::Throw { ref cast, dice, casting } => throw(table, cast, casting, dice),
        Gambit::Boost { ref cast, ref boosts } => {
            let test = Test::of(table, cast, boosts)?;
            let prays = test.divine && boosts.contains(&Boost::Intervention);
            let heard = if prays { nerve(&table.own_nerve(table.unit(cast.wizard)?)) } else { 1.0 };
            let Gamble { success, miscast } = of_skill(&test);
            Some(Gamble { success: success * heard, miscast: miscast * heard })
        }
        Gambit::Dispel { ref threat, by, dice } => dispel(table, threat, by, dice),
        Gambit::Counter { ref cast, .. } => self::cast(table, cast),
        Gambit::Unbind { wizard, knot, dice } => {
            let (rank, knot) = (Rank::of(table, wizard)?, Knot::find(table, knot)?);
            let pool = table.pool(table.unit(wizard)?.side).min(MOST_DICE);
            Some(weaving(rank, knot.strength, dice.unwrap_or(pool)))
        }
        Gambit::Reroll { ref dice, nth, needs, .. } => Some(mending(dice, Some(nth), needs)),
        _ => None,
    }
}

fn throw(table: &Table, cast: &Cast, casting: Casting, dice: u8) -> Option<Gamble> {
    let (wizard, needs) = (table.unit(cast.wizard)?, i16::from(casting.value) - casting.bonus);
    match table.scenario.terms.magic {
        MagicSystem::Miracles => {
            let lacking = (needs - casting.thrown.total).max(0) as u8;
            Some(weaving(Rank::of(table, wizard.id)?, lacking, dice))
        }
        MagicSystem::Curse if casting.value == 0 => Some(Gamble { success: 1.0, miscast: 0.0 }),
        MagicSystem::Curse => {
            let gamble = on_d10s(dice, needs, table.caster(wizard.id).divine);
            let disturbed = curse::is_disturbed(table, wizard);
            let focused = if disturbed { nerve(&table.own_nerve(wizard)) } else { 1.0 };
            Some(Gamble { success: gamble.success * focused, ..gamble })
        }
        _ => Some(from_a_pool(edition(table)?, casting, dice)),
    }
}

fn dispel(table: &Table, threat: &Threat, by: Option<Id>, dice: Option<u8>) -> Option<Gamble> {
    let (total, level) = (threat.casting.thrown.total, by.and_then(|id| table.wizard(id)));
    let level = level.map_or(0, |wizard| wizard.level);
    match table.scenario.terms.magic {
        MagicSystem::Book => {
            let dispel = book::Dispel::of(table, threat, by);
            let success = chance(2, |dice| dispel.stops(dice));
            Some(Gamble { success, miscast: chance(2, |dice| dispel.miscasts(dice)) })
        }
        MagicSystem::Curse => {
            let wizard = table.unit(by?)?;
            let bonus = Modifier::sum(&curse::modifiers(table, wizard));
            let dice = dice.unwrap_or(*curse::dice(table, wizard, &threat.formula()).end());
            Some(on_d10s(dice, total + 1 - bonus, table.caster(wizard.id).divine))
        }
        _ => {
            let (edition, side) = (edition(table)?, table.unit(threat.wizard)?.side);
            let with = |dice| Gamble {
                success: falling(dice, |it| {
                    edition.dispels(it, edition.bonus(level).into(), total)
                }),
                miscast: 0.0,
            };
            let pool = table.pool(table.status.opponent(side)).min(MOST_DICE);
            let best = || best_of(&(1..=pool).map(with).collect::<Vec<_>>(), is_limited(table));
            Some(dice.map_or_else(best, with))
        }
    }
}

/// What some D10s come to once the `nth` has been rolled again, or as they lie.
pub fn mending(dice: &[u8], nth: Option<u8>, needs: i16) -> Gamble {
    let throws = (1..=10).map(|face| {
        let each = dice.iter().zip(0..).map(|(&die, at)| if nth == Some(at) { face } else { die });
        each.collect::<Vec<u8>>()
    });
    let share = |wanted: &dyn Fn(&Vec<u8>) -> bool| {
        throws.clone().filter(|it| wanted(it)).count() as f64 / 10.0
    };
    Gamble {
        success: share(&|dice| dice.iter().copied().map(i16::from).sum::<i16>() >= needs),
        miscast: share(&|dice| !curse::portents(dice, false).is_empty()),
    }
}

/// The chance that a spell fails when a counterspell makes its wizard roll again.
pub fn second_roll_fails(table: &Table, threat: &Threat) -> f64 {
    let (casting, dice) = (threat.casting, threat.casting.thrown.dice);
    1.0 - match (table.scenario.terms.magic, edition(table)) {
        (MagicSystem::Winds, _) => return super::dispel(threat),
        _ if dice == 0 => 1.0,
        (_, Some(edition)) => falling(dice, |fall| edition.reaches(casting, fall)),
        _ if casting.bound => on_two_dice(casting).success,
        (MagicSystem::Rating, _) => f64::from(rating::holds_on(casting)) / 100.0,
        _ => at_least(&D10_TOTALS, dice, i16::from(casting.value) - casting.bonus),
    }
}
