//! Carries out the vocabulary in which spells and miscasts are written.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{lasting, template, winds};
use crate::{
    content::{
        Amount, Change, DiceExpr, Effect, Harm, Purpose, Row, Stat, TemplateForm, Until, Whom,
    },
    rules::{
        Aim, Answer, Ask, Bearers, Fate, Form, Id, Modifier, Play, Source, Table, Template, Threat,
        Throw, Topic, Unit, What,
        agenda::Task,
        damage::{Hits, lose_wounds, shower},
        movement, panic,
        settle::destroy,
    },
};

/// The range of a spell that has none in inches, where an effect needs one (MISCAST-NO-SPELL).
pub(super) const USUAL_RANGE: f64 = 12.0;

/// What set an effect off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub source: Source,
    pub aim: Option<Aim>,
    /// The lasting effect that woke.
    pub lasting: Option<Id>,
    /// What a counterspell was cast against.
    pub threat: Option<Threat>,
    /// The spell's longest range.
    pub range: f64,
    /// By how much the last test was failed.
    pub failed_by: u16,
}

impl Origin {
    pub fn new(source: Source, aim: Option<Aim>) -> Self {
        Self { source, aim, lasting: None, threat: None, range: USUAL_RANGE, failed_by: 0 }
    }

    fn throw(&self, purpose: Purpose) -> Throw {
        Throw::new(self.source.rule.clone(), purpose, self.source.side).basis(&self.source.name)
    }

    fn at(&self, unit: Id) -> Self {
        Self { aim: Some(Aim::Unit(unit)), ..self.clone() }
    }
}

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
            // A miscast's remaining results are dropped with its wizard (WIND-EDGE-CHAIN).
            let orphaned =
                origin.source.casting.is_none() && play.unit(origin.source.wizard).is_none();
            let ended = origin.lasting.is_some_and(|id| play.table().lasting(id).is_none());
            if !orphaned && !ended {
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
            hit(play, origin, on, count, harm.as_ref(), &if_wounded)
        }
        Effect::Blast { diameter, harm } => {
            if let Some(wizard) = wizard {
                template::blast(play, &wizard, diameter, &harm);
            }
        }
        Effect::Wounds { on, count } => {
            for unit in subjects(play, origin, on) {
                let wounds = amount(play, origin, count, &unit);
                lose_wounds(play, unit.id, wounds, rule.clone(), None);
            }
        }
        Effect::Remove(on) => {
            for unit in subjects(play, origin, on) {
                destroy(play, unit.id, rule.clone(), Fate::Taken);
            }
        }
        Effect::Test { on, against, pass, fail } => {
            for unit in subjects(play, origin, on) {
                let nerve = play.table().own_nerve(&unit);
                let roll = match against {
                    Stat::Ld => nerve.test(play, &unit, rule.clone(), Purpose::LeadershipTest),
                    stat => play.test_stat(&unit, rule.clone(), stat),
                };
                let failed_by =
                    (roll.score - i16::from(play.table().stat(&unit, against))).max(0) as u16;
                queue(
                    play,
                    &Origin { failed_by, ..origin.at(unit.id) },
                    if roll.succeeded() { &pass } else { &fail },
                );
            }
        }
        Effect::Panic { on, leadership, shakes_the_fearless } => {
            for unit in subjects(play, origin, on) {
                let modifier = Modifier::new(leadership, &source.name, rule.clone());
                let cause = panic::Cause::Magic { modifier, shakes_the_fearless };
                play.then(panic::Test { unit: unit.id, cause, from: None });
            }
        }
        Effect::Modify { on: Whom::Everyone, changes, until } => {
            lasting::begin(play, source, Bearers::Everyone, (changes, until), |_| None);
        }
        Effect::Modify { on, changes, until } => {
            let units: Vec<_> = subjects(play, origin, on).iter().map(|unit| unit.id).collect();
            if !units.is_empty() {
                lasting::begin(play, source, Bearers::Units(units), (changes, until), |_| None);
            }
        }
        Effect::Place { form, going, until, changes } => {
            let form = match (form, origin.aim, wizard) {
                (TemplateForm::AroundCaster(radius), _, Some(wizard)) => {
                    Form::Disc { centre: wizard.centre().into(), diameter: radius * 2.0 }
                }
                (_, Some(Aim::Template(form)), _) => form,
                _ => return,
            };
            lasting::begin(play, source, Bearers::Ground, (changes, until), |id| {
                Some(Template { id, form, going })
            });
        }
        Effect::Slide { distance, longest, strike } => {
            let Some((effect, wizard)) = origin.lasting.zip(wizard) else { return };
            match answer {
                None => {
                    let question = format!("move or reshape the {}?", source.name);
                    play.ask(
                        wizard.player,
                        rule,
                        question,
                        Ask::Slide { effect, distance, longest },
                    );
                }
                Some(Answer::Slide(way)) => template::slide(play, origin, way, distance, &strike),
                Some(Answer::Reshape(form)) => {
                    play.emit(rule, What::TemplateMoved { effect, form })
                }
                Some(_) => {}
            }
        }
        Effect::MoveAgain(haste) => {
            for unit in subjects(play, origin, Whom::Target) {
                play.then(movement::Step::Again { unit: unit.id, haste });
            }
        }
        Effect::Roll { dice, rows } => roll_on(play, origin, dice, &rows),
        Effect::TradeStats => trade(play, source, None, answer),
        Effect::IfKin { kin, then, otherwise } => {
            queue(
                play,
                origin,
                if wizard.is_some_and(|it| it.profile.kin == kin) { &then } else { &otherwise },
            );
        }
        Effect::Miscast => winds::roll_miscast(play, origin),
        Effect::MiscastResult(result) => drop(winds::suffer(play, origin, result)),
        Effect::Winds(by) => winds::shift(play, rule, by.into()),
        Effect::Dispel => winds::dispel(play, origin),
        Effect::End => {
            origin.lasting.into_iter().for_each(|id| lasting::end(play, rule.clone(), id))
        }
        Effect::Describe(lines) => {
            if let Some(text) = origin.throw(Purpose::RandomChoice).pick(play, lines) {
                play.emit(rule, What::Told { unit: None, text });
            }
        }
    }
}

fn subjects(play: &mut Play, origin: &Origin, whom: Whom) -> Vec<Unit> {
    let within = if let Whom::Within(dice) = whom {
        origin.throw(Purpose::Distance).total(play, dice)
    } else {
        0
    };
    let table = play.table();
    let wizard = table.unit(origin.source.wizard);
    let near = |unit: &Unit, range| {
        wizard.is_some_and(|it| it.footprint().within(range, &unit.footprint()))
    };
    let units: Vec<_> = match whom {
        Whom::Target => {
            origin.aim.and_then(Aim::unit).and_then(|id| table.unit(id)).into_iter().collect()
        }
        Whom::Caster => wizard.into_iter().collect(),
        Whom::CastersUnitOrNearest if wizard.is_some_and(Unit::is_lone) => {
            let friends = table.bodies_of(origin.source.side);
            let friends =
                friends.filter(|it| it.id != origin.source.wizard && near(it, origin.range));
            wizard.and_then(|wizard| Table::nearest(wizard, friends)).into_iter().collect()
        }
        Whom::CastersUnit | Whom::CastersUnitOrNearest => {
            wizard.map(|it| table.body(it)).into_iter().collect()
        }
        Whom::EveryWizard => {
            table.wizards.iter().filter_map(|wizard| table.unit(wizard.id)).collect()
        }
        Whom::Within(_) => table.bodies().filter(|unit| near(unit, within.into())).collect(),
        Whom::Everyone => table.bodies().collect(),
    };
    units.into_iter().cloned().collect()
}

fn amount(play: &mut Play, origin: &Origin, amount: Amount, victim: &Unit) -> u16 {
    match amount {
        Amount::Dice(dice) => origin.throw(Purpose::NumberOfHits).total(play, dice).max(0) as u16,
        Amount::WindsStrength => play.status().winds.into(),
        Amount::PerFile(most) => victim.frontage().min(most.into()),
        Amount::FailedBy => origin.failed_by,
        Amount::OverLeadership(dice) => {
            let leadership = play.table().own_nerve(victim).leadership;
            let less =
                Modifier::new(-i16::from(leadership), "Leadership", origin.source.rule.clone());
            origin.throw(Purpose::NumberOfHits).adding(&[less]).total(play, dice).max(0) as u16
        }
    }
}

fn hit(
    play: &mut Play,
    origin: &Origin,
    on: Whom,
    count: Amount,
    harm: Option<&Harm>,
    then: &[Effect],
) {
    let wizard = play.unit(origin.source.wizard);
    let mut wounded = None;
    for unit in subjects(play, origin, on) {
        let edge = unit.profile.weapons.first().copied().unwrap_or_default().edge(false);
        let strength = play.table().stat(&unit, Stat::S) + edge.strength;
        let own = Harm { strength, ap: edge.ap, rules: edge.rules.to_vec() };
        let count = amount(play, origin, count, &unit);
        let by = wizard.as_ref().filter(|wizard| wizard.is_enemy_of(&unit));
        if shower(
            play,
            unit.id,
            &Hits { count, poisoned: 0, harm: harm.unwrap_or(&own), by, melee: false },
        ) > 0
        {
            wounded = Some(unit.id);
        }
    }
    if let Some(unit) = wounded {
        queue(play, &origin.at(unit), then);
    }
}

fn roll_on(play: &mut Play, origin: &Origin, dice: DiceExpr, rows: &[Row]) {
    let mut totals =
        (0..winds::MOST_TABLE_ROLLS).map(|_| origin.throw(Purpose::Outcome).total(play, dice));
    let row = totals
        .find_map(|total| rows.iter().find(|row| row.on.iter().any(|&on| i16::from(on) == total)));
    let Some(row) = row else { return };
    let mut origin = origin.clone();
    origin.source.rule = row.id.clone().unwrap_or(origin.source.rule);
    origin.source.name.clone_from(&row.name);
    play.tell(origin.source.rule.clone(), origin.source.wizard, &row.name);
    queue(play, &origin, &row.effects);
}

/// The wizard's player lowers one characteristic; then the opponent raises another.
fn trade(play: &mut Play, source: &Source, lowered: Option<Stat>, answer: Option<Answer>) {
    let Some(wizard) = play.unit(source.wizard) else { return };
    match (answer, lowered) {
        (Some(Answer::Trade(lowered)), None) => {
            play.then(Step::Raise { source: Box::new(source.clone()), lowered })
        }
        (Some(Answer::Trade(raised)), Some(lowered)) => {
            let changes = vec![Change::Add(lowered, -1), Change::Add(raised, 1)];
            lasting::begin(
                play,
                source,
                Bearers::Units(vec![wizard.id]),
                (changes, Until::EndOfGame),
                |_| None,
            );
        }
        _ => {
            let (side, verb) = if lowered.is_some() {
                (wizard.player.opponent(), "gains")
            } else {
                (wizard.player, "loses")
            };
            let stats = Stat::iter().filter(|&stat| Some(stat) != lowered && stat != Stat::W);
            let ask = Ask::Choose {
                topic: Topic::Trade,
                about: Some(wizard.id),
                options: stats.map(Answer::Trade).collect(),
            };
            play.ask(
                side,
                source.rule.clone(),
                format!("{} {verb} a point of which characteristic?", wizard.name),
                ask,
            );
        }
    }
}
