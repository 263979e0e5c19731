//! Moving the Winds Strength (WIND-STEER, WIND-DRIFT, WIND-CLAMP).

use super::Step;
use crate::{
    content::{Change, DiceExpr, Purpose},
    rules::{
        Action, ActionKind, Answer, Ask, Id, Play, Throw, Topic, What,
        magic::{
            channelling::{STEERS_ON, shift},
            repertoire::check_attuned,
        },
        rule,
    },
};

fn offer_steering(play: &mut Play, second: bool) {
    let side = if second { play.active().opponent() } else { play.active() };
    let table = play.table();
    let able = table.ids(|unit| {
        unit.side == side && check_attuned(&table, unit.id).is_ok_and(|(_, it)| it.level > 0)
    });
    let mut options: Vec<_> = able.into_iter().map(Answer::Steer).collect();
    // The usual answer differs: steering costs the active player a channeller, the other nothing.
    let question = if second {
        options.push(Answer::Done);
        "does a wizard steer the Winds?"
    } else {
        options.insert(0, Answer::Done);
        "does a wizard steer the Winds, instead of channelling?"
    };
    let ask = Ask::Choose { topic: Topic::Steer, about: None, options };
    play.ask(side, rule::WIND_STEER, question, ask);
}

pub(super) fn steer(play: &mut Play, second: bool, mut named: Vec<Id>, answer: Option<Answer>) {
    let Some(answer) = answer else { return offer_steering(play, second) };
    if let Answer::Steer(wizard) = answer {
        play.note_effort(wizard, |efforts| efforts.steered = true);
        play.emit(rule::WIND_STEER, What::Steering { wizard });
        named.push(wizard);
    }
    if !second {
        play.then(Step::Steer { second: true, named });
    } else if named.is_empty() {
        let throw = Throw::new(rule::WIND_DRIFT, Purpose::Drift, play.active())
            .basis("Nobody steers: D6-3");
        let by = throw.total(play, DiceExpr { bonus: -3, ..DiceExpr::d6(1) });
        shift(play, rule::WIND_DRIFT, by);
    } else {
        let roll = |id| {
            let (unit, level) = (play.unit(id)?, play.wizard(id)?.level);
            let throw = Throw::by(&unit, rule::WIND_STEER, Purpose::Steering)
                .basis(format!("Level {level}"));
            Some((id, throw.each(play, level.into(), STEERS_ON).count() as u8))
        };
        let rolls = named.into_iter().filter_map(roll).collect();
        play.then(Step::Assign { rolls, sum: 0 });
    }
}

pub(super) fn assign(play: &mut Play, rolls: &[(Id, u8)], sum: i8, answer: Option<Answer>) {
    let Some((&(wizard, successes), rest)) = rolls.split_first() else {
        return shift(play, rule::WIND_STEER, sum.into());
    };
    let Some(unit) = play.unit(wizard) else {
        return play.then(Step::Assign { rolls: rest.to_vec(), sum });
    };
    if let Some(Answer::Shift(by)) = answer {
        if successes > 0 {
            let play =
                &mut *play.begin(Action::new(ActionKind::Shift(by), rule::WIND_STEER).by(wizard));
            play.tell(rule::WIND_STEER, wizard, format!("steers the Winds by {by:+}"));
        }
        return play.then(Step::Assign { rolls: rest.to_vec(), sum: sum + by });
    }
    let (most, favoured) = (successes as i8, if unit.side == play.active() { -1 } else { 1 });
    let only_down = play.table().is_under(&unit, &Change::SteersOnlyDown);
    let shifts = (-most..=most).map(|by| by * favoured).filter(|&by| by <= 0 || !only_down);
    let options = shifts.map(Answer::Shift).collect();
    let question = format!("which way does {} steer the Winds?", unit.name);
    play.offer(&unit, (Topic::Shift, rule::WIND_STEER), question, options);
}
