//! The chances of a test of Channelling.

use super::{Rating, Test, difficulty, holds_on, skill};
use crate::{
    content::spell_rating,
    rules::{
        Boost, Cast, Casting, Gambit, Table,
        magic::system::odds::{Gamble, Odds, Query, Quote, if_bound, reaches_on_two_dice},
    },
};

/// A botch is its miscast.
pub fn of_skill(test: &Test) -> Gamble {
    let verdicts = || (1..=100).map(|face| test.verdict(face));
    Gamble {
        success: verdicts().filter(|verdict| verdict.casts).count() as f64 / 100.0,
        miscast: verdicts().filter(|verdict| verdict.botches).count() as f64 / 100.0,
    }
}

impl Odds for Rating {
    fn cast_odds(&self, table: &Table, cast: &Cast) -> Option<Gamble> {
        if_bound(table, cast)
    }

    fn quote(&self, query: &Query) -> Result<Quote, String> {
        query.dice_within(1..=1, 1)?;
        let needed = if query.value > 5 { spell_rating(query.value) } else { query.value };
        let modifiers = vec![difficulty(needed, false)];
        let skill = skill(query.leadership, query.level - 1);
        Ok(of_skill(&Test { skill, modifiers, ..Test::default() }).into())
    }

    fn gambit_odds(&self, table: &Table, gambit: &Gambit) -> Option<Gamble> {
        let Gambit::Boost { cast, boosts } = gambit else { return None };
        let test = Test::of(table, cast, boosts)?;
        let prays = test.divine && boosts.contains(&Boost::Intervention);
        let heard = if prays { table.own_nerve(table.unit(cast.wizard)?).chance() } else { 1.0 };
        let Gamble { success, miscast } = of_skill(&test);
        Some(Gamble { success: success * heard, miscast: miscast * heard })
    }

    fn second_roll_odds(&self, casting: Casting) -> f64 {
        match casting.thrown.dice {
            0 => 1.0,
            _ if casting.bound => reaches_on_two_dice(casting),
            _ => f64::from(holds_on(casting)) / 100.0,
        }
    }
}
