//! Drawing on the Winds (WIND-CHANNEL, WIND-CONTROL).

use super::Step;
use crate::{
    content::{HouseRule, Purpose},
    rules::{
        Ask, Goal, Id, Legal, Nerve, Play, Reading, Table, Throw, Unit, What, Wizard, ensure,
        magic::effects::USUAL_RANGE, refusal, rule,
    },
};

/// Whether a wizard can touch the Winds at all.
pub(super) fn check_attuned<'a>(table: &Table<'a>, id: Id) -> Legal<(&'a Unit, &'a Wizard)> {
    let wizard = table.wizard(id).ok_or(refusal(rule::WIND_LEVEL, "That is no wizard"))?;
    let unit = table.named(id)?;
    ensure(!unit.fleeing, rule::WIND_WHO, "The wizard is fleeing")?;
    ensure(!table.is_frog(unit), rule::WIND_WHO, "The wizard is a frog")?;
    Ok((unit, wizard))
}

pub fn check_channel(table: &Table, id: Id, amount: u8) -> Legal {
    let (unit, wizard) = check_attuned(table, id)?;
    ensure(
        unit.side == table.status.clock.side,
        rule::WIND_CHANNEL,
        "It is not this wizard's turn",
    )?;
    ensure(!wizard.efforts.steered, rule::WIND_CHANNEL, "The wizard steered this turn")?;
    ensure(!wizard.efforts.channelled, rule::WIND_CHANNEL, "The wizard has channelled this turn")?;
    let available = (1..=table.status.winds).contains(&amount);
    ensure(available, rule::WIND_CHANNEL, "Name an amount from 1 to the Winds Strength")
}

pub fn channelling_nerve(table: &Table, wizard: &Unit) -> Nerve {
    if table.scenario.plays(HouseRule::LentLeadership) {
        table.nerve(wizard)
    } else {
        table.own_nerve(wizard)
    }
}

pub(super) fn offer(play: &mut Play) {
    let table = play.table();
    let wizards = table.ids(|unit| check_channel(&table, unit.id, 1).is_ok());
    play.ask(play.active(), rule::WIND_CHANNEL, "channel the Winds", Ask::Channel { wizards });
}

pub(super) fn channel(play: &mut Play, id: Id, amount: u8) {
    let Some((unit, wizard)) = play.unit(id).zip(play.wizard(id)) else { return };
    play.note_effort(id, |efforts| efforts.channelled = true);
    play.tell(rule::WIND_CHANNEL, id, format!("reaches for {amount} from the Winds"));
    let nerve = channelling_nerve(&play.table(), &unit);
    if nerve.test(play, &unit, rule::WIND_CHANNEL, Purpose::Channelling).succeeded() {
        return play.emit(rule::WIND_CHANNEL, What::Channelled { wizard: id, points: amount });
    }
    let (winds, level) = (play.status().winds, i16::from(wizard.level));
    let dice = (u16::from(amount + winds), Reading::EachUpTo(1));
    let roll = Throw::by(&unit, rule::WIND_CONTROL, Purpose::LossOfControl)
        .basis(format!("{amount} attempted + Winds {winds}; {level} or more 1s is a miscast"))
        .test(play, dice, Goal::AtMost(level - 1), |roll| roll.score < level);
    if !roll.succeeded() {
        play.then(Step::Miscast { wizard: id, range: USUAL_RANGE });
    }
}
