//! The chances of casting and dispelling with dice from a pool.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{Edition, Fall, Limit};
use crate::{
    probability::MOST_DICE,
    rules::{
        Cast, Casting, Gambit, Table,
        magic::{
            course,
            system::odds::{Gamble, Odds, Query, Quote, best},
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

/// The chance that so many D6 fall in a certain way.
pub fn falling(dice: u8, wanted: impl Fn(Fall) -> bool) -> f64 {
    let falls = FALLS[usize::from(dice.min(MOST_DICE))].iter();
    falls.filter(|(fall, _)| wanted(**fall)).map(|(_, chance)| chance).sum()
}

pub fn from_a_pool(edition: &Edition, casting: Casting, dice: u8) -> Gamble {
    Gamble {
        success: falling(dice, |fall| edition.outcome(casting, fall).succeeds()),
        miscast: falling(dice, |fall| edition.miscasts(casting, fall)),
    }
}

pub(super) fn dispelling(edition: &Edition, level: u8, dice: u8, total: i16) -> f64 {
    falling(dice, |fall| edition.dispels(fall, edition.bonus(level).into(), total))
}

impl Odds for Edition {
    /// A bound spell that takes no dice needs no roll.
    fn cast_odds(&self, table: &Table, cast: &Cast) -> Option<Gamble> {
        course::casting(table, cast)?.0.bound.then_some(Gamble::safe(1.0))
    }

    fn quote(&self, query: &Query) -> Result<Quote, String> {
        let (casting, most) = (query.casting(self.bonus(query.level)), self.most_dice(query.level));
        let with = |dice| from_a_pool(self, casting, dice);
        if query.dice.is_none() && self.limit == Limit::Rolled {
            let best = self.best_odds(&(1..=most).map(with).collect::<Vec<_>>());
            return Ok(Quote::with_dice(best, "the best number that a D6 allows"));
        }
        let dice = query.dice_within(1..=most, most)?;
        Ok(Quote::with_dice(with(dice), dice))
    }

    fn gambit_odds(&self, table: &Table, gambit: &Gambit) -> Option<Gamble> {
        match *gambit {
            Gambit::Throw { casting, dice, .. } => Some(from_a_pool(self, casting, dice)),
            Gambit::Dispel { ref threat, by, dice } => {
                let (level, total) =
                    (by.map_or(0, |id| table.level(id)), threat.casting.thrown.total);
                let with = |dice| Gamble::safe(dispelling(self, level, dice, total));
                let side = table.status.opponent(table.unit(threat.wizard)?.side);
                let pool = table.pool(side).min(MOST_DICE);
                let best = || self.best_odds(&(1..=pool).map(with).collect::<Vec<_>>());
                Some(dice.map_or_else(best, with))
            }
            _ => None,
        }
    }

    /// The chances are for one die upwards. If a D6 has yet to limit the dice, this is the mean
    /// over that die.
    fn best_odds(&self, efforts: &[Gamble]) -> Gamble {
        if self.limit != Limit::Rolled {
            return best(efforts);
        }
        let each = (1..=6).map(|limit| best(&efforts[..efforts.len().min(limit)]));
        each.fold(Gamble::default(), |sum, best| Gamble {
            success: sum.success + best.success / 6.0,
            miscast: sum.miscast + best.miscast / 6.0,
        })
    }

    fn second_roll_odds(&self, casting: Casting) -> f64 {
        match casting.thrown.dice {
            0 => 1.0,
            dice => falling(dice, |fall| self.reaches(casting, fall)),
        }
    }
}
