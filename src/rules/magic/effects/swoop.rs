//! An illusion's charge, which terrifies its target and vanishes on arrival (ILLU-DRAGON).

use super::{Origin, Work, lasting, nerve::is_fearsome, sweep, then};
use crate::{
    content::{Change, Effect, Purpose},
    geometry::{Facing, TOLERANCE},
    rules::{
        Answer, Ask, Condition, Form, Goal, Modifier, Play, Retreat, Topic, Unit,
        charge::ChargeRoll, magic::passage, movement, rule, special,
    },
};

fn terms(movement: u8) -> ChargeRoll {
    ChargeRoll { movement, swift: true, ..ChargeRoll::default() }
}

pub(super) fn swoop(
    play: &mut Play,
    origin: &Origin,
    movement: u8,
    strike: Vec<Effect>,
    answer: Option<Answer>,
) -> Option<()> {
    let table = play.table();
    let form = table.template(origin.parent?)?.form.clone();
    match answer {
        None => {
            let reach = terms(movement).reach() + TOLERANCE;
            let prey = table.enemies_of(origin.source.side);
            let prey = prey.filter(|enemy| {
                form.gap(&enemy.footprint()) <= reach && !table.is_under(enemy, &Change::Unseen)
            });
            let options = std::iter::once(Answer::Done).chain(prey.map(|it| Answer::Pick(it.id)));
            let ask = Ask::Choose {
                topic: Topic::Swoop,
                about: origin.parent,
                options: options.collect(),
            };
            let question = format!("does the {} charge?", origin.source.name);
            play.ask(origin.player, origin.rule(), question, ask);
        }
        Some(Answer::Pick(target)) => {
            let target = play.unit(target)?;
            play.tell(origin.rule(), target.id, format!("charged by the {}", origin.source.name));
            react(play, origin, &target, &form);
            then(play, &origin.at(target.id), Work::Dive { movement, strike });
        }
        Some(_) => {}
    }
    Some(())
}

/// There is nothing to shoot at or to meet, so the target holds unless it runs in Terror.
fn react(play: &mut Play, origin: &Origin, unit: &Unit, form: &Form) {
    let table = play.table();
    let rooted = unit.is_engaged()
        || unit.conditions.stupefied
        || unit.placement.lodging.is_some()
        || table.is_pinned(unit);
    let unmoved = rooted || special::is_fearless(&table, unit) || is_fearsome(&table, unit);
    if !unit.conditions.fleeing {
        if unmoved || play.holds_nerve(unit, rule::SR_TERROR, Purpose::TerrorTest) {
            return;
        }
        play.set_condition(origin.rule(), unit.id, Condition::FooledBy(origin.parent));
    }
    movement::drive_off(play, unit.id, Retreat::Flee, form.centre(), None);
}

pub(super) fn dive(
    play: &mut Play,
    origin: &Origin,
    movement: u8,
    strike: &[Effect],
) -> Option<()> {
    let form = origin.form(&play.table())?;
    let target = play.any_unit(origin.aim.as_ref()?.unit()?)?;
    let (tray, from) = (target.footprint(), form.centre());
    let (way, gap) = (Facing::along(tray.nearest(from) - from), form.gap(&tray).max(0.0));
    let (needed, present) = (ChargeRoll::needed(gap), target.is_on_table());
    let roll = origin
        .throw(Purpose::ChargeRange)
        .basis("The higher of two dice, and a third for Swiftstride")
        .adding(&[Modifier::new(movement, "Fly", rule::CHARGE_ROLL)])
        .test(play, terms(movement).dice(), Goal::AtLeast(needed), |it| {
            present && it.score >= needed
        });
    if !roll.succeeded() {
        let escaped = target.conditions.fleeing || !present;
        let inches = roll.score - if escaped { 0 } else { movement.into() };
        play.tell(
            rule::WIND_EDGE_DRAGON,
            target.id,
            format!("the {} falls short", origin.source.name),
        );
        return sweep::carry(play, origin, (way, inches.into()), false, strike);
    }
    let mut arrival = passage(&play.table(), &form, way, gap, true);
    arrival.struck.retain(|&unit| unit != target.id);
    sweep::follow(play, origin, way, arrival, strike);
    play.tell(origin.rule(), target.id, format!("the {} bursts like a bubble", origin.source.name));
    lasting::end(play, origin.rule(), origin.parent?);
    Some(())
}
