//! Filling the pools (POOL-TURN).

use super::{Edition, Supply};
use crate::{
    content::{Kin, Purpose, RuleId, Side},
    rules::{Play, Reading, Table, Throw},
};

const CHANNEL: RuleId = RuleId::new("POOL-8-CHANNEL");
const CHANNELS_ON: u8 = 6;

pub(super) fn fill(play: &mut Play, edition: &Edition) {
    let (active, other) = (play.active(), play.active().opponent());
    let (power, dispel) = match edition.supply {
        Supply::Levels => (power_dice(&play.table(), active), dispel_dice(&play.table(), other)),
        Supply::Winds(count) => {
            let throw = Throw::new(edition.rules.power_dice.clone(), Purpose::PowerDice, active);
            let throw = throw.basis("All the dice give power, and the higher half dispel dice");
            let dice = throw.roll(play, count.into(), Reading::Sum).dice;
            let (power, dispel) = blown(&dice);
            let (ours, theirs) = (channel(play, active), channel(play, other));
            (
                capped(count, power.saturating_add(ours)),
                capped(count, dispel.saturating_add(theirs)),
            )
        }
    };
    play.set_pool(edition.rules.power_dice.clone(), active, power);
    play.set_pool(edition.rules.dispel_dice.clone(), other, dispel);
}

/// The power dice and the dispel dice that a roll for the winds gives.
pub fn blown(dice: &[u8]) -> (u8, u8) {
    let mut sorted = dice.to_vec();
    sorted.sort_unstable();
    (sorted.iter().sum(), sorted[sorted.len() / 2..].iter().sum())
}

/// A pool holds no more than the dice for the winds can show (POOL-8-DICE).
pub fn capped(winds: u8, dice: u8) -> u8 {
    dice.min(winds * 6)
}

fn channel(play: &mut Play, side: Side) -> u8 {
    let wizards = play.steady_wizards(side).len() as u16;
    let throw = Throw::new(CHANNEL, Purpose::Channelling, side).basis("A die for each wizard");
    throw.each(play, wizards, CHANNELS_ON).count() as u8
}

fn power_dice(table: &Table, side: Side) -> u8 {
    table.steady_wizards(side).fold(2, |dice, (_, wizard)| dice.saturating_add(wizard.level))
}

fn dispel_dice(table: &Table, side: Side) -> u8 {
    let own = || table.units.iter().filter(|unit| unit.side == side);
    let dwarfs = own().any(|unit| unit.general && unit.profile.kin == Kin::Dwarf);
    let smiths = own()
        .filter(|it| it.is_on_table() && !it.conditions.fleeing && table.caster(it.id).runesmith);
    let base = (if dwarfs { 4_u8 } else { 2 }).saturating_add(smiths.count() as u8);
    let wizards = table.steady_wizards(side);
    wizards.fold(base, |dice, (_, wizard)| dice.saturating_add(wizard.level.div_ceil(2)))
}
