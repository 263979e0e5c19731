//! The chances of casting and dispelling on D10s, and of a Curse or a god's Wrath.

use super::{Curse, casting_modifier, mishap_tables, modifiers, spell::is_disturbed};
use crate::{
    probability::D10,
    rules::{
        Cast, Casting, Gambit, Modifier, Table,
        magic::system::odds::{Gamble, Odds, Query, Quote, if_bound, reaches_on_two_dice},
    },
};

/// To roll this total on D10s, and to bring any Curse or Wrath.
pub fn on_d10s(dice: u8, total: i16, divine: bool) -> Gamble {
    let spared = (0..dice).map(|nth| f64::from(10_u8.saturating_sub(if divine { 1 } else { nth })));
    let spared: f64 = spared.map(|faces| faces / 10.0).product();
    Gamble { success: D10.at_least(dice, total), miscast: 1.0 - spared }
}

/// What some D10s come to once the `nth` has been rolled again, or as they lie.
pub fn after_reroll(dice: &[u8], nth: Option<u8>, needs: i16) -> Gamble {
    let throws = (1..=10).map(|face| {
        let each = dice.iter().zip(0..).map(|(&die, at)| if nth == Some(at) { face } else { die });
        each.collect::<Vec<u8>>()
    });
    let share = |wanted: &dyn Fn(&[u8]) -> bool| {
        throws.clone().filter(|dice| wanted(dice)).count() as f64 / 10.0
    };
    Gamble {
        success: share(&|dice| dice.iter().copied().map(i16::from).sum::<i16>() >= needs),
        miscast: share(&|dice| !mishap_tables(dice, false).is_empty()),
    }
}

impl Odds for Curse {
    fn cast_odds(&self, table: &Table, cast: &Cast) -> Option<Gamble> {
        if_bound(table, cast)
    }

    fn quote(&self, query: &Query) -> Result<Quote, String> {
        let needs = i16::from(query.value) - casting_modifier(query.leadership);
        let dice = query.dice_within(query.level..=query.level + 2, query.level)?;
        Ok(Quote::with_dice(on_d10s(dice, needs, query.divine), dice))
    }

    fn gambit_odds(&self, table: &Table, gambit: &Gambit) -> Option<Gamble> {
        Some(match *gambit {
            Gambit::Throw { casting, .. } if casting.value == 0 => Gamble::safe(1.0),
            Gambit::Throw { ref cast, casting, dice } => {
                let wizard = table.unit(cast.wizard)?;
                let needs = i16::from(casting.value) - casting.bonus;
                let gamble = on_d10s(dice, needs, table.caster(wizard.id).divine);
                let disturbed = is_disturbed(table, wizard);
                let focused = if disturbed { table.own_nerve(wizard).chance() } else { 1.0 };
                Gamble { success: gamble.success * focused, ..gamble }
            }
            Gambit::Dispel { ref threat, by, dice } => {
                let wizard = table.unit(by?)?;
                let bonus = Modifier::sum(&modifiers(table, wizard, None));
                let dice = dice.unwrap_or(*super::dice(table, wizard, &threat.formula()).end());
                let needs = threat.casting.thrown.total + 1 - bonus;
                on_d10s(dice, needs, table.caster(wizard.id).divine)
            }
            Gambit::Reroll { ref dice, nth, needs, .. } => after_reroll(dice, Some(nth), needs),
            _ => return None,
        })
    }

    fn second_roll_odds(&self, casting: Casting) -> f64 {
        match casting.thrown.dice {
            0 => 1.0,
            _ if casting.bound => reaches_on_two_dice(casting),
            dice => D10.at_least(dice, i16::from(casting.value) - casting.bonus),
        }
    }
}
