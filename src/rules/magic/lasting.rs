//! Effects that last: beginning them, waking them at their moments, and ending them.

use super::{
    effects::{self, Origin},
    winds,
};
use crate::{
    content::{Change, Going, Moment, RuleId, Until},
    rules::{Aim, Bearers, Form, Id, Lasting, Play, Source, Template, What, rule},
};

pub(super) fn begin(
    play: &mut Play,
    source: &Source,
    on: Bearers,
    (changes, until): (Vec<Change>, Until),
    ground: Option<(Form, Going)>,
) {
    let (id, since) = (Id(play.status().next_id), play.status().clock.turn);
    let lastings = play.table().lastings;
    let is_repeat =
        |it: &&Lasting| it.source.rule == source.rule && it.on == on && it.since == since;
    if source.casting.is_some() && ground.is_none() && lastings.iter().any(is_repeat) {
        let text = format!("{} does not stack", source.name);
        return play.tell(rule::WIND_STACK, source.wizard, text);
    }
    let mut own = lastings.iter().filter(|it| it.source.wizard == source.wizard);
    let held = own.find(|it| it.until == Until::RemainsInPlay).map(|it| it.id);
    if let Some(held) = held.filter(|_| until == Until::RemainsInPlay) {
        end(play, rule::WIND_REMAINS, held);
    }
    let effect = Box::new(Lasting { id, source: source.clone(), on, changes, until, since });
    let template = ground.map(|(form, going)| Template { id, form, going });
    play.emit(source.rule.clone(), What::EffectBegan { effect, template });
}

pub fn end(play: &mut Play, rule: RuleId, id: Id) {
    let Some(lasting) = play.table().lasting(id).cloned() else { return };
    play.emit(rule, What::EffectEnded { effect: id, name: lasting.source.name });
    if lasting.changes.contains(&Change::Becalmed) {
        winds::roll_strength(play);
    }
}

/// Ends the effects that last until a moment of the turn, and wakes those that act at it.
pub(super) fn mark(play: &mut Play, moment: Moment) {
    let clock = play.status().clock;
    mark_where(play, moment, |lasting| match moment {
        Moment::StartOfOwnTurn | Moment::OwnWindsPhase => lasting.source.side == clock.side,
        Moment::EndOfOwnTurn => lasting.source.side == clock.side && lasting.since != clock.turn,
        _ => true,
    });
}

pub(super) fn mark_where(play: &mut Play, moment: Moment, concerned: impl Fn(&Lasting) -> bool) {
    let lastings: Vec<_> =
        play.table().lastings.into_iter().filter(|it| concerned(it)).cloned().collect();
    for lasting in lastings {
        if lasting.until == Until::Next(moment) {
            end(play, lasting.source.rule, lasting.id);
            continue;
        }
        let aim = if let Bearers::Units(units) = &lasting.on {
            units.first().copied().map(Aim::Unit)
        } else {
            None
        };
        let origin = Origin { lasting: Some(lasting.id), ..Origin::new(lasting.source, aim) };
        for change in &lasting.changes {
            if let Change::On(at, effects) = change
                && *at == moment
            {
                effects::queue(play, &origin, effects);
            }
        }
    }
}

/// Ends what has lost its wizard (WIND-REMAINS), or all that it was on.
pub fn end_orphans(mut play: Play) {
    let table = play.table();
    let is_gone = |id| table.any_unit(id).is_none_or(|unit| unit.is_gone());
    let orphans = table.lastings.iter().filter(|lasting| {
        (lasting.until == Until::RemainsInPlay && table.unit(lasting.source.wizard).is_none())
            || matches!(&lasting.on, Bearers::Units(units) if units.iter().all(|&id| is_gone(id)))
    });
    for id in orphans.map(|lasting| lasting.id).collect::<Vec<_>>() {
        end(&mut play, rule::WIND_REMAINS, id);
    }
}
