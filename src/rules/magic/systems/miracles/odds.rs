//! The chances of weaving and unbinding, and of a backlash.

use super::{Knot, Miracles, Rank};
use crate::{
    probability::{D6, MOST_DICE, Spread},
    rules::{
        Cast, Gambit, Table,
        magic::system::odds::{Gamble, Odds, Query, Quote, if_bound},
    },
};

/// The backlash from which a caster is lost.
pub(super) const FATAL_BACKLASH: u8 = 12;

/// To gather so many successes in one roll, and to suffer any backlash.
pub fn weaving(rank: Rank, mana: u8, dice: u8) -> Gamble {
    let passed = Spread::of(dice.into(), f64::from(rank.will) / 6.0);
    Gamble { success: passed.at_least(mana.into()), miscast: backlash(rank, dice, 1) }
}

/// The chance of a backlash of this total or more.
pub fn backlash(rank: Rank, dice: u8, total: u8) -> f64 {
    let failed = Spread::of(dice.into(), 1.0 - f64::from(rank.will) / 6.0);
    let each = failed.chances().iter().zip(0..);
    each.map(|(chance, failed)| chance * D6.at_least(rank.loose(failed), total.into())).sum()
}

/// The chance that an enemy target resists a cast, if it may try.
pub(super) fn resisting(table: &Table, cast: &Cast) -> Option<f64> {
    let wizard = table.unit(cast.wizard)?;
    let enemy = table.unit(cast.aim.unit()?).filter(|target| target.is_enemy_of(wizard))?;
    Some(f64::from(super::disjunction(table, enemy, &cast.spell, cast.tier)?) / 6.0)
}

impl Odds for Miracles {
    fn cast_odds(&self, table: &Table, cast: &Cast) -> Option<Gamble> {
        if_bound(table, cast)
    }

    fn quote(&self, query: &Query) -> Result<Quote, String> {
        let rank = Rank::of_level(query.level).ok_or("a weaver has a --level of 1 or more")?;
        let dice = query.dice.unwrap_or(rank.mana_dice());
        Ok(Quote::with_dice(weaving(rank, query.value, dice), dice))
    }

    fn gambit_odds(&self, table: &Table, gambit: &Gambit) -> Option<Gamble> {
        match *gambit {
            Gambit::Throw { ref cast, casting, dice } => {
                let lacking = i16::from(casting.value) - casting.bonus - casting.thrown.total;
                Some(weaving(Rank::of(table, cast.wizard)?, lacking.max(0) as u8, dice))
            }
            Gambit::Unbind { wizard, knot, dice } => {
                let (rank, knot) = (Rank::of(table, wizard)?, Knot::find(table, knot)?);
                let pool = table.pool(table.unit(wizard)?.side).min(MOST_DICE);
                Some(weaving(rank, knot.strength, dice.unwrap_or(pool)))
            }
            _ => None,
        }
    }
}
