//! Effects that last: beginning them, waking them at their moments, and ending them.

use super::{
    channelling,
    effects::{self, Origin},
};
use crate::{
    content::{Change, Going, Moment, RuleId, Side, Stat, Until, Veil},
    rules::{
        Action, ActionKind, Aim, Bearers, Cast, Form, Id, Lasting, Legal, Play, Table, Template,
        Unit, What, ensure, rule,
    },
};

/// What an effect does, and for how long.
pub(super) type Terms = (Vec<Change>, Until);

pub(super) fn begin(play: &mut Play, origin: &Origin, on: Bearers, terms: Terms) {
    start(play, origin, on, terms, None);
}

pub(super) fn place(play: &mut Play, origin: &Origin, ground: (Form, Going, Veil), terms: Terms) {
    start(play, origin, Bearers::Ground, terms, Some(ground));
}

fn start(
    play: &mut Play,
    origin: &Origin,
    on: Bearers,
    (changes, until): Terms,
    ground: Option<(Form, Going, Veil)>,
) {
    // Effects that wake would multiply if they could begin others that do.
    if origin.parent.is_some() && changes.iter().any(|it| matches!(it, Change::On(..))) {
        return;
    }
    let (source, table) = (origin.source.clone(), play.table());
    let selves = table.selves(source.wizard);
    let is_held = |it: &&Lasting| it.until == until && selves.contains(&it.source.wizard);
    let held = table.lastings.iter().find(is_held).map(|it| it.id);
    let displaces = until == Until::RemainsInPlay && !table.magic().keeps_to_the_book();
    if let Some(held) = held.filter(|_| displaces) {
        end(play, rule::WIND_REMAINS, held);
    }
    let (id, since, parent) = (play.fresh_id(), play.status().clock.turn, origin.parent);
    let effect = Box::new(Lasting { id, source, on, changes, until, since, parent });
    let template = ground.map(|(form, going, veil)| Template { id, form, going, veil });
    let origin = Origin { parent: Some(id), ..origin.clone() };
    wake(play, &effect, &origin, Moment::Beginning);
    play.emit(origin.source.rule, What::EffectBegan { effect, template });
}

pub(in crate::rules) fn end(play: &mut Play, rule: RuleId, id: Id) {
    let table = play.table();
    let Some(lasting) = table.lasting(id).cloned() else { return };
    let origin = origin_of(&table, &lasting).outliving(&table);
    let play = &mut *play.begin(lasting.action(ActionKind::Expiry(id)));
    take_back_wounds(play, &lasting);
    play.emit(rule, What::EffectEnded { effect: id, name: lasting.source.name.clone() });
    spare_a_last_wound(play, &lasting);
    if lasting.changes.contains(&Change::Becalmed) {
        channelling::roll_strength(play);
    }
    wake(play, &lasting, &origin, Moment::Ending);
}

/// Whether a side may end one of its spells in play now.
pub(in crate::rules) fn check_release(table: &Table, side: Side, effect: Id) -> Legal {
    let is_own = |it: &Lasting| it.until == Until::RemainsInPlay && it.source.side == side;
    let timely = side == table.status.clock.side || table.magic().keeps_to_the_book();
    let allowed = timely && table.lasting(effect).is_some_and(is_own);
    ensure(allowed, rule::WIND_REMAINS, "A spell in play is released in its own side's turn")
}

/// A spell in play ends as soon as its wizard attempts it again (WIND-REMAINS).
pub(super) fn end_for_recasting(play: &mut Play, cast: &Cast) {
    let table = play.table();
    let selves = table.selves(cast.wizard);
    let earlier = table.lastings.iter().filter(|it| {
        it.until == Until::RemainsInPlay
            && it.source.rule == cast.spell
            && selves.contains(&it.source.wizard)
    });
    for id in earlier.map(|it| it.id).collect::<Vec<_>>() {
        end(play, rule::WIND_REMAINS, id);
    }
}

/// Ends an effect for some of those that it is on.
pub(super) fn lift_from(play: &mut Play, rule: RuleId, id: Id, freed: &[Id]) {
    let Some(lasting) = play.table().lasting(id).cloned() else { return };
    end(play, rule, id);
    let others: Vec<_> =
        lasting.units().iter().copied().filter(|unit| !freed.contains(unit)).collect();
    if !others.is_empty() {
        let effect =
            Box::new(Lasting { id: play.fresh_id(), on: Bearers::Units(others), ..lasting });
        play.emit(effect.source.rule.clone(), What::EffectBegan { effect, template: None });
    }
}

/// Wounds return to what they were before the loan, unless they are already lower.
fn take_back_wounds(play: &mut Play, lasting: &Lasting) {
    let bearer = lasting.units().first().and_then(|&id| play.any_unit(id));
    let Some(unit) = bearer.filter(|unit| !unit.is_gone()) else { return };
    for change in &lasting.changes {
        if let Change::Borrowed { wounds, hurt } = *change {
            let hurt = hurt.max(unit.wounds.hurt.saturating_sub(wounds));
            let restored = What::Restored { unit: unit.id, models: unit.formation.models, hurt };
            if hurt != unit.wounds.hurt {
                play.emit(lasting.source.rule.clone(), restored);
            }
        }
    }
}

/// CORE-STATS.
fn spare_a_last_wound(play: &mut Play, ended: &Lasting) {
    if !ended.changes.iter().any(|it| matches!(it, Change::Add(Stat::W, 1..))) {
        return;
    }
    for unit in play.table().ids(|unit| unit.is_on_table() && unit.wounds.hurt > 0) {
        let Some(unit) = play.unit(unit) else { continue };
        let hurt = play.table().stat(&unit, Stat::W).saturating_sub(1);
        if unit.wounds.hurt > hurt {
            play.emit(
                rule::CORE_STATS,
                What::Restored { unit: unit.id, models: unit.formation.models, hurt },
            );
        }
    }
}

/// Ends the effects that last until a moment of the turn, and wakes those that act at it.
pub(super) fn mark(play: &mut Play, moment: Moment) {
    let clock = play.status().clock;
    mark_where(play, moment, |table, lasting| {
        let own = turn_of(table, lasting.source.side) == clock.side;
        match moment {
            Moment::StartOfOwnTurn
            | Moment::OwnWindsPhase
            | Moment::OwnCharges
            | Moment::EndOfOwnMoves => own,
            Moment::EndOfOwnTurn => own && lasting.since != clock.turn,
            Moment::StartOfTargetsTurn => {
                let mut targets = lasting.units().iter().filter_map(|&id| table.any_unit(id));
                targets.any(|unit| unit.side == clock.side)
            }
            _ => true,
        }
    });
}

/// Once the daemons are gone they have no turn, so their effects keep time by the next player's.
fn turn_of(table: &Table, side: Side) -> Side {
    let is_over = side == Side::Neutral
        && table.status.clock.side != side
        && table.units.iter().all(|unit| unit.side != side || unit.is_gone());
    if is_over { table.status.first } else { side }
}

pub(super) fn mark_where(
    play: &mut Play,
    moment: Moment,
    concerned: impl Fn(&Table, &Lasting) -> bool,
) {
    let table = play.table();
    let lastings = table.lastings.iter().filter(|it| concerned(&table, it));
    let (over, others): (Vec<_>, Vec<_>) =
        lastings.cloned().partition(|it| it.until == Until::Next(moment));
    // Newest first, so that loans of Wounds unwind in order.
    for lasting in over.into_iter().rev() {
        end(play, lasting.source.rule, lasting.id);
    }
    for lasting in others.iter().filter(|it| it.acts_at(moment).next().is_some()) {
        let origin = origin_of(&play.table(), lasting);
        wake(
            &mut play.begin(lasting.action(ActionKind::Effect(lasting.id))),
            lasting,
            &origin,
            moment,
        );
    }
}

impl Lasting {
    pub(super) fn strike_at(&self, unit: Id) -> Action {
        self.action(ActionKind::Effect(self.id)).on(unit)
    }

    fn action(&self, kind: ActionKind) -> Action {
        let bearer = if let [unit] = self.units() { Some(*unit) } else { None };
        Action::new(kind, self.source.rule.clone()).by(self.source.wizard).on(bearer)
    }
}

pub(super) fn origin_of(table: &Table, lasting: &Lasting) -> Origin {
    let mut source = lasting.source.clone();
    source.wizard = table.presence(source.wizard).map_or(source.wizard, |wizard| wizard.id);
    let aim = lasting.units().first().copied().map(Aim::Unit);
    Origin { parent: Some(lasting.id), ..Origin::new(source, aim) }
}

fn wake(play: &mut Play, lasting: &Lasting, origin: &Origin, moment: Moment) {
    for effects in lasting.acts_at(moment) {
        effects::queue(play, origin, effects);
    }
}

/// The effects on a unit that make a change.
pub(super) fn causing(table: &Table, unit: &Unit, change: &Change) -> Vec<Id> {
    table.effects_on(unit).filter(|it| it.changes.contains(change)).map(|it| it.id).collect()
}

/// Ends what has lost its wizard (WIND-REMAINS), its template, or all that it was on.
pub(super) fn end_orphans(play: &mut Play) {
    let table = play.table();
    let orphans = table.lastings.iter().filter_map(|it| Some((orphaned(&table, it)?, it.id)));
    for (rule, id) in orphans.collect::<Vec<_>>() {
        end(play, rule, id);
    }
}

/// The rule by which an effect is over before its time.
fn orphaned(table: &Table, lasting: &Lasting) -> Option<RuleId> {
    let units = || lasting.units().iter().filter_map(|&id| table.any_unit(id));
    let is_over = match lasting.until {
        Until::RemainsInPlay if table.presence(lasting.source.wizard).is_none() => {
            return Some(rule::WIND_REMAINS);
        }
        Until::OutFromUnder => {
            let template = lasting.parent.and_then(|parent| table.template(parent));
            template.is_none_or(|it| !units().any(|unit| it.form.touches(&unit.footprint())))
        }
        _ => false,
    };
    let deserted = matches!(lasting.on, Bearers::Units(_))
        && units().all(Unit::is_gone)
        && !lasting.changes.iter().any(|it| matches!(it, Change::Bounty(_)));
    (is_over || deserted).then(|| lasting.source.rule.clone())
}
