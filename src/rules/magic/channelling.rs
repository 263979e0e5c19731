//! The Winds Strength and the terms of channelling, for a system that `channels`.

use super::{
    nexus::{Nexus, nexi_near},
    repertoire::check_attuned,
};
use crate::{
    content::{Change, DiceExpr, Era, HouseRule, Purpose, RuleId},
    rules::{Id, Legal, Nerve, Play, Table, Throw, Unit, What, ensure, rule},
};

/// A steering die that shows this or more moves the Winds by 1.
pub const STEERS_ON: u8 = 5;

/// The Strength for each total of 2D6.
fn strengths(era: Era) -> [u8; 11] {
    match era {
        Era::Limited => [0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4],
        Era::Flowing => [0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6],
        Era::Great => [0, 1, 3, 3, 5, 5, 7, 7, 8, 8, 9],
    }
}

pub fn top_strength(era: Era) -> u8 {
    strengths(era)[10]
}

pub(super) fn roll_strength(play: &mut Play) {
    let era = play.scenario().terms.era;
    let throw = Throw::new(rule::WIND_ERA, Purpose::WindsStrength, play.active())
        .basis(format!("{era} Magic"));
    let to = strengths(era)[throw.total(play, DiceExpr::d6(2)) as usize - 2];
    play.emit(rule::WIND_ERA, What::Winds { from: play.status().winds, to });
}

pub(super) fn shift(play: &mut Play, rule: RuleId, by: i16) {
    let (from, top) = (play.status().winds, top_strength(play.scenario().terms.era));
    play.emit(rule, What::Winds { from, to: (i16::from(from) + by).clamp(0, top.into()) as u8 });
}

pub fn check_channel(table: &Table, id: Id, amount: u8) -> Legal {
    let (unit, wizard) = check_attuned(table, id)?;
    let own_turn = unit.side == table.status.clock.side;
    ensure(wizard.level > 0, rule::WIND_LEVEL, "That is no wizard")?;
    ensure(own_turn, rule::WIND_CHANNEL, "It is not this wizard's turn")?;
    ensure(!table.is_under(unit, &Change::CannotCast), rule::WIND_WHO, "The wizard cannot cast")?;
    ensure(!wizard.efforts.steered, rule::WIND_CHANNEL, "The wizard steered this turn")?;
    ensure(!wizard.efforts.channelled, rule::WIND_CHANNEL, "The wizard has channelled this turn")?;
    ensure(
        amount <= table.status.winds,
        rule::WIND_CHANNEL,
        "That is more than the Winds Strength",
    )?;
    let fruitful = amount > 0 || !nexi_near(table, unit).is_empty();
    ensure(fruitful, rule::WIND_EDGE_CALM, "Away from a nexus, name at least 1")
}

pub fn nerve(table: &Table, wizard: &Unit) -> Nerve {
    if table.scenario.plays(HouseRule::LentLeadership) {
        Nerve { reroll: None, ..table.nerve(wizard) }
    } else {
        table.own_nerve(wizard)
    }
}

/// The roll for Loss of Control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    pub dice: u16,
    /// A die counts if it shows this or less.
    pub up_to: u8,
    /// So many that count are a miscast.
    pub level: u8,
}

/// What a wizard rolls after failing to channel an amount.
pub fn control(table: &Table, wizard: &Unit, amount: u8) -> Control {
    let risky = table.scenario.plays(HouseRule::RiskyNexi);
    let nexi = if risky { nexi_near(table, wizard).len() as u16 } else { 0 };
    let lit =
        table.grounds_with(&Change::Witchlight).iter().any(|it| it.touches(&wizard.footprint()));
    Control {
        dice: u16::from(amount) + u16::from(table.status.winds) + nexi * u16::from(Nexus::POINTS),
        up_to: 1 + u8::from(lit),
        level: table.wizard(wizard.id).map_or(1, |wizard| wizard.level),
    }
}
