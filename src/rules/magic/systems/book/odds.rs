//! The chances of casting and dispelling on two dice.

use super::{Book, Dispel, bonus};
use crate::{
    probability::chance,
    rules::{
        Cast, Gambit, Table,
        magic::{
            course,
            system::odds::{Gamble, Odds, Query, Quote, on_two_dice},
        },
    },
};

impl Odds for Book {
    fn cast_odds(&self, table: &Table, cast: &Cast) -> Option<Gamble> {
        Some(on_two_dice(course::casting(table, cast)?.0, true))
    }

    fn quote(&self, query: &Query) -> Result<Quote, String> {
        query.dice_within(2..=2, 2)?;
        Ok(on_two_dice(query.casting(bonus(query.level, false)), true).into())
    }

    fn gambit_odds(&self, table: &Table, gambit: &Gambit) -> Option<Gamble> {
        let Gambit::Dispel { threat, by, .. } = gambit else { return None };
        let dispel = Dispel::of(table, threat, *by);
        Some(Gamble {
            success: chance(2, |dice| dispel.stops(dice)),
            miscast: chance(2, |dice| dispel.miscasts(dice)),
        })
    }
}
