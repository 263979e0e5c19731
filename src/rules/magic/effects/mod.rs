//! Carries out the vocabulary in which spells and miscasts are written.

mod origin;
mod trade;

use bevy_ecs::prelude::*;
pub use origin::{Origin, USUAL_RANGE};
use serde::{Deserialize, Serialize};
use trade::trade;

use super::{lasting, template, winds};
use crate::{
    content::{Amount, DiceExpr, Effect, Harm, Purpose, Row, Stat, TemplateForm, Whom},
    rules::{
        Aim, Answer, Ask, Bearers, Form, Modifier, Play, Source, Table, Unit, What,
        agenda::Task,
        damage::{Hits, lose_wounds, remove_as_casualty, shower},
        movement, panic,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Work(Box<(Origin, Effect)>),
    /// The second half of a trade of characteristics.
    Raise {
        source: Box<Source>,
        lowered: Stat,
    },
}

pub(super) fn queue(play: &mut Play, origin: &Origin, effects: &[Effect]) {
    for effect in effects {
        play.then(Step::Work(Box::new((origin.clone(), effect.clone()))));
    }
}

pub fn resolve(In((step, answer)): Task<Step>, mut play: Play) {
    match step {
        Step::Work(work) => {
            let (origin, effect) = *work;
            if origin.lasting.is_none_or(|id| play.table().lasting(id).is_some()) {
                work_out(&mut play, &origin, effect, answer);
            }
        }
        Step::Raise { source, lowered } => trade(&mut play, &source, Some(lowered), answer),
    }
}

fn work_out(play: &mut Play, origin: &Origin, effect: Effect, answer: Option<Answer>) {
    let source = &origin.source;
    let (rule, wizard) = (source.rule.clone(), play.unit(source.wizard));
    match effect {
        Effect::Hits { on, count, harm, if_wounded } => {
            hit(play, origin, on, count, harm.as_ref(), &if_wounded);
        }
        Effect::Blast { diameter, harm } => {
            let Some(wizard) = wizard else { return };
            template::blast(play, &wizard, diameter, &harm);
        }
        Effect::Wounds { on, count } => {
            for unit in origin.subjects(play, on) {
                let wounds = origin.amount(play, count, &unit);
                lose_wounds(play, unit.id, wounds, rule.clone(), None);
            }
        }
        Effect::Remove(on) => {
            for unit in origin.subjects(play, on) {
                remove_as_casualty(play, &unit, rule.clone());
            }
        }
        Effect::Test { on, against, pass, fail } => {
            for unit in origin.subjects(play, on) {
                test(play, origin, &unit, against, &pass, &fail);
            }
        }
        Effect::Panic { on, leadership, shakes_the_fearless } => {
            for unit in origin.subjects(play, on) {
                let modifier = Modifier::new(leadership, &source.name, rule.clone());
                let cause = panic::Cause::Magic { modifier, shakes_the_fearless };
                play.then(panic::Test { unit: unit.id, cause, from: None });
            }
        }
        Effect::Modify { on, changes, until } => {
            let Some(on) = bearers(play, origin, on) else { return };
            lasting::begin(play, source, on, (changes, until), None);
        }
        Effect::Place { form, going, until, changes } => {
            let form = match (form, origin.aim, wizard) {
                (TemplateForm::AroundCaster(radius), _, Some(wizard)) => {
                    Form::Disc { centre: wizard.centre().into(), diameter: radius * 2.0 }
                }
                (_, Some(Aim::Template(form)), _) => form,
                _ => return,
            };
            lasting::begin(play, source, Bearers::Ground, (changes, until), Some((form, going)));
        }
        Effect::Slide { distance, longest, strike } => {
            let Some((effect, wizard)) = origin.lasting.zip(wizard) else { return };
            match answer {
                None => {
                    let ask = Ask::Slide { effect, distance, longest };
                    let question = format!("move or reshape the {}?", source.name);
                    play.ask(wizard.player, rule, question, ask);
                }
                Some(Answer::Slide(way)) => template::slide(play, origin, way, distance, &strike),
                Some(Answer::Reshape(form)) => {
                    play.emit(rule, What::TemplateMoved { effect, form })
                }
                Some(_) => {}
            }
        }
        Effect::MoveAgain(haste) => {
            for unit in origin.subjects(play, Whom::Target) {
                play.then(movement::Step::Again { unit: unit.id, haste });
            }
        }
        // A miscast's remaining results are dropped with its wizard (WIND-EDGE-CHAIN).
        Effect::Roll { .. } if source.casting.is_none() && wizard.is_none() => {}
        Effect::Roll { dice, rows } => roll_on(play, origin, dice, &rows),
        Effect::TradeStats => trade(play, source, None, answer),
        Effect::IfKin { kin, then, otherwise } => {
            let is_kin = wizard.is_some_and(|wizard| wizard.profile.kin == kin);
            queue(play, origin, if is_kin { &then } else { &otherwise });
        }
        Effect::Miscast => winds::roll_miscast(play, origin),
        Effect::MiscastResult(result) => {
            winds::suffer(play, origin, result);
        }
        Effect::Winds(by) => winds::shift(play, rule, by.into()),
        Effect::Dispel => winds::dispel(play, origin),
        Effect::End => {
            let Some(effect) = origin.lasting else { return };
            lasting::end(play, rule, effect);
        }
        Effect::Describe(lines) => {
            let Some(text) = origin.throw(Purpose::RandomChoice).pick(play, lines) else { return };
            play.emit(rule, What::Told { unit: None, text });
        }
    }
}

fn bearers(play: &mut Play, origin: &Origin, whom: Whom) -> Option<Bearers> {
    if whom == Whom::Everyone {
        return Some(Bearers::Everyone);
    }
    let mut units: Vec<_> = origin.subjects(play, whom).iter().map(|unit| unit.id).collect();
    // The wizard keeps the effect on leaving the unit.
    if whom == Whom::CastersUnit && units.iter().any(|&unit| unit != origin.source.wizard) {
        units.push(origin.source.wizard);
    }
    (!units.is_empty()).then_some(Bearers::Units(units))
}

fn test(
    play: &mut Play,
    origin: &Origin,
    unit: &Unit,
    stat: Stat,
    pass: &[Effect],
    fail: &[Effect],
) {
    let rule = origin.source.rule.clone();
    let roll = match stat {
        Stat::Ld => play.table().own_nerve(unit).test(play, unit, rule, Purpose::LeadershipTest),
        _ => play.test_stat(unit, rule, stat),
    };
    let failed_by = roll.count().saturating_sub(play.table().stat(unit, stat).into());
    let origin = Origin { failed_by, ..origin.at(unit.id) };
    queue(play, &origin, if roll.succeeded() { pass } else { fail });
}

fn hit(
    play: &mut Play,
    origin: &Origin,
    on: Whom,
    count: Amount,
    harm: Option<&Harm>,
    if_wounded: &[Effect],
) {
    let wizard = play.unit(origin.source.wizard);
    let mut wounded = None;
    for unit in origin.subjects(play, on) {
        let harm = &harm.cloned().unwrap_or_else(|| own_blow(&play.table(), &unit));
        let count = origin.amount(play, count, &unit);
        let by = wizard.as_ref().filter(|wizard| wizard.is_enemy_of(&unit));
        if shower(play, unit.id, &Hits { count, poisoned: 0, harm, by, melee: false }) > 0 {
            wounded = Some(unit.id);
        }
    }
    if let Some(unit) = wounded {
        queue(play, &origin.at(unit), if_wounded);
    }
}

/// A trooper's hit with the unit's first weapon.
fn own_blow(table: &Table, unit: &Unit) -> Harm {
    let edge = unit.profile.weapons.first().copied().unwrap_or_default().edge(false);
    let strength = table.stat(unit, Stat::S).saturating_add(edge.strength);
    Harm { strength, ap: edge.ap, rules: edge.rules.to_vec() }
}

fn roll_on(play: &mut Play, origin: &Origin, dice: DiceExpr, rows: &[Row]) {
    let row_for = |total| rows.iter().find(|row| row.on.iter().any(|&on| i16::from(on) == total));
    let roll = |_| row_for(origin.throw(Purpose::Outcome).total(play, dice));
    let Some(row) = (0..winds::MOST_TABLE_ROLLS).find_map(roll) else { return };
    let mut origin = origin.clone();
    origin.source.rule = row.id.clone().unwrap_or(origin.source.rule);
    origin.source.name.clone_from(&row.name);
    play.tell(origin.source.rule.clone(), origin.source.wizard, &row.name);
    queue(play, &origin, &row.effects);
}
