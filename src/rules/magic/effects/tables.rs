//! Effects that pick other effects: by a roll, a condition or a player's choice.

use super::{Origin, Work, queue, then};
use crate::{
    content::{Condition, DiceExpr, Effect, Purpose, Row},
    rules::{Answer, Ask, Play, Subject, Table, Topic, What},
};

/// The rolls on lesser tables that one wizard's turn or miscast can lead to (WIND-EDGE-CHAIN).
const MOST_ROLLS: u8 = 200;

/// Counts a roll. A miscast's remaining results are dropped with its wizard (WIND-EDGE-CHAIN).
pub(super) fn may_roll(play: &mut Play, origin: &Origin) -> bool {
    // An ability's tables lead to no others.
    if origin.source.is_an_ability() {
        return true;
    }
    let (id, is_miscast) = (origin.source.wizard, origin.source.casting.is_none());
    play.note_effort(id, |efforts| efforts.lesser_rolls = efforts.lesser_rolls.saturating_add(1));
    play.wizard(id).is_some_and(|wizard| wizard.efforts.lesser_rolls <= MOST_ROLLS)
        && !(is_miscast && origin.parent.is_none() && origin.wizard(play).is_none())
}

pub(super) fn row_for(rows: &[Row], total: i16) -> Option<&Row> {
    rows.iter().find(|row| row.on.iter().any(|&on| i16::from(on) == total))
}

/// A row that leads to daemons is about them, and any other about the wizard.
fn summons(effect: &Effect) -> bool {
    matches!(effect, Effect::Summon(..) | Effect::Host { .. } | Effect::RollOn(_))
        || effect.branches().into_iter().flatten().any(summons)
}

pub(super) fn take(play: &mut Play, origin: &Origin, row: &Row) {
    let mut origin = origin.clone();
    let id = row.id.clone().filter(|_| !origin.source.is_an_ability());
    origin.source.rule = id.unwrap_or(origin.source.rule);
    origin.source.name = match origin.source.is_an_ability() {
        true => format!("{} ({})", origin.source.name, row.name),
        false => row.name.clone(),
    };
    if !row.text.is_empty() {
        origin.source.text.clone_from(&row.text);
    }
    let unit = (!row.effects.iter().any(summons)).then_some(origin.source.wizard);
    play.emit(origin.rule(), What::Told { unit, text: row.name.clone() });
    queue(play, &origin, &row.effects);
}

pub(super) fn roll(play: &mut Play, origin: &Origin, dice: DiceExpr, rows: &[Row]) -> Option<()> {
    while may_roll(play, origin) {
        if let Some(row) = row_for(rows, origin.throw(Purpose::Outcome).total(play, dice)) {
            take(play, origin, row);
            return Some(());
        }
    }
    None
}

pub(super) fn roll_on(play: &mut Play, origin: &Origin, table: &str) -> Option<()> {
    let scenario = play.scenario();
    roll(play, origin, DiceExpr::d6(1), scenario.miscasts.tables.get(table)?)
}

pub(super) fn holds(table: &Table, origin: &Origin, condition: &Condition) -> bool {
    let target = origin.aim.as_ref().and_then(|aim| table.any_unit(aim.unit()?));
    let holds = |wizard| table.holds(condition, Subject::facing(wizard, target));
    match condition {
        Condition::Doubled => origin.doubled,
        Condition::Spare(least) => origin.spare >= *least,
        Condition::Possessed => origin.possesses,
        _ => table.any_unit(origin.source.wizard).is_some_and(holds),
    }
}

pub(super) fn by_aspect(play: &mut Play, origin: &Origin, lists: &[Vec<Effect>]) -> Option<()> {
    let (scenario, mut origin) = (play.scenario(), origin.clone());
    let nth = usize::from(origin.source.casting?.aspect);
    let aspect = scenario.spell(&origin.source.rule).and_then(|spell| spell.aspects.get(nth));
    origin.source.rule = aspect.map_or(origin.source.rule, |aspect| aspect.id.clone());
    queue(play, &origin, lists.get(nth)?);
    Some(())
}

pub(super) fn offer(
    play: &mut Play,
    origin: &Origin,
    question: String,
    effects: &[Effect],
    answer: Option<Answer>,
) -> Option<()> {
    let wizard = origin.wizard(play)?;
    match answer {
        None => {
            let options = vec![Answer::Done, Answer::Agree];
            let topic = if origin.source.is_boundless() { Topic::Bargain } else { Topic::Whether };
            play.offer_to(origin.player, &wizard, (topic, origin.rule()), question, options);
        }
        Some(Answer::Agree) => queue(play, origin, effects),
        Some(_) => play.tell(origin.rule(), wizard.id, "refuses the offer"),
    }
    Some(())
}

pub(super) fn suggest(play: &mut Play, origin: &Origin, lines: Vec<String>) -> Option<()> {
    let line = origin.throw(Purpose::RandomChoice).pick(play, lines)?;
    then(play, origin, Work::Describe(line));
    Some(())
}

pub(super) fn describe(
    play: &mut Play,
    origin: &Origin,
    suggested: String,
    answer: Option<Answer>,
) -> Option<()> {
    let told = |text| What::Told { unit: None, text };
    match answer {
        None => {
            play.ask(origin.player, origin.rule(), "what happens?", Ask::Describe { suggested })
        }
        Some(Answer::Describe(text)) => play.emit(origin.rule(), told(text)),
        Some(_) => play.emit(origin.rule(), told(suggested)),
    }
    Some(())
}
