//! The chances of a casting roll.

use super::{Winds, cast::casting};
use crate::{
    content::HouseRule,
    rules::{
        Cast, Casting, Table,
        magic::system::odds::{Gamble, Odds, Query, Quote, on_two_dice},
    },
};

impl Odds for Winds {
    fn cast_odds(&self, table: &Table, cast: &Cast) -> Option<Gamble> {
        Some(on_two_dice(casting(table, cast)?, table.scenario.plays(HouseRule::SafeForce)))
    }

    fn quote(&self, query: &Query) -> Result<Quote, String> {
        if query.dice.is_some_and(|dice| dice != 2) {
            return Err("the Winds always cast with two dice; spend --points instead".to_owned());
        }
        Ok(on_two_dice(query.casting(query.level + query.points), false).into())
    }

    fn second_roll_odds(&self, casting: Casting) -> f64 {
        on_two_dice(casting, false).success
    }
}
