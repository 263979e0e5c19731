//! Tests, panic and rallying.

use super::{Origin, queue};
use crate::{
    content::{Amount, Effect, Flight, Officer, Purpose, Special, Stat, Whom},
    geometry::Face,
    rules::{
        Goal, Id, Modifier, Place, Play, Roll, Table, Unit, Who,
        panic::{Cause, Test},
        special, strategy,
    },
};

pub(super) fn test(
    play: &mut Play,
    origin: &Origin,
    on: Whom,
    against: (Stat, bool),
    (pass, fail): (&[Effect], &[Effect]),
) {
    for unit in origin.subjects(play, on) {
        let roll = roll(play, origin, &unit, against, on == Whom::Caster);
        let score = match roll.goal {
            Some(Goal::AtMost(needs)) => (roll.score - needs).max(0) as u16,
            _ => 0,
        };
        let doubled = matches!(roll.dice[..], [one, other] if one == other);
        // A bearer tests in order to act on its target.
        let keeps_its_aim = on == Whom::Caster && origin.source.is_an_ability();
        let origin = Origin {
            score,
            doubled,
            ..if keeps_its_aim { origin.clone() } else { origin.at(unit.id) }
        };
        queue(play, &origin, if roll.succeeded() { pass } else { fail });
    }
}

/// A wizard's struggle with their own magic is fought `alone`, on their own Leadership.
fn roll(play: &mut Play, origin: &Origin, unit: &Unit, against: (Stat, bool), alone: bool) -> Roll {
    let (table, rule) = (play.table(), origin.rule());
    if let Some(model) = origin.model_of(unit).filter(|_| against.0 != Stat::Ld) {
        let line = unit.champion().filter(|_| model.is_champion).map(|it| &it.stats);
        let value =
            table.stat_in(unit, line.unwrap_or(unit.profile.line_for(against.0)), against.0);
        return play.test_value(unit, rule, against.0, value);
    }
    match against {
        (Stat::Ld, false) => {
            let nerve = match alone {
                true if origin.source.is_an_ability() => table.unaided_nerve(unit),
                true => table.own_nerve(unit),
                false => table.nerve(unit),
            };
            nerve.test(play, unit, rule, Purpose::LeadershipTest)
        }
        (stat, false) => play.test_stat(unit, rule, stat),
        (stat, true) => {
            let lowest = table.party(unit).map(|member| table.stat(member, stat)).min();
            play.test_value(unit, rule, stat, lowest.unwrap_or(0))
        }
    }
}

/// With a test for each file, each model of the fighting rank takes its own, and its own harm.
pub(super) fn tests(
    play: &mut Play,
    origin: &Origin,
    (on, count): (Whom, Amount),
    against: Stat,
    fail: &[Effect],
) {
    for unit in origin.subjects(play, on) {
        let batches = match count {
            Amount::PerFile(most) => {
                let models = fighting_rank(&play.table(), origin, &unit).into_iter();
                models.take(most.into()).map(|who| (origin.at_model(&unit, who), 1)).collect()
            }
            _ => vec![(origin.at(unit.id), origin.amount(play, count, &unit))],
        };
        for (origin, count) in batches {
            let Some(tested) = origin.target(play) else { continue };
            let failed =
                |_: &u16| !roll(play, &origin, &tested, (against, false), false).succeeded();
            let wounds = (0..count).filter(failed).count() as u16;
            if wounds > 0 {
                queue(play, &Origin { wounds, ..origin }, fail);
            }
        }
    }
}

/// The models along the side that meets the wizard. A duellist has only its rival.
fn fighting_rank(table: &Table, origin: &Origin, unit: &Unit) -> Vec<Who> {
    let wizard = origin.source.wizard;
    if let Some(rival) = table.status.rival(wizard).and_then(|id| table.unit(id)) {
        let champion = Who::Officer(Officer::Champion);
        return vec![if rival.profile.character { Who::Character(rival.id) } else { champion }];
    }
    let foe = table.unit(wizard).map(|it| table.body(it).id);
    let contact = unit.engagement.contacts.iter().find(|it| Some(it.enemy) == foe);
    let edge = unit.footprint().edge(contact.map_or(Face::Front, |it| it.face)).0;
    let is_outermost = |place: &Place| {
        edge.offset_of(unit.placement.pose.spot(place.offset)).y > -0.6 * place.size.max_element()
    };
    unit.places().into_iter().filter(is_outermost).map(|place| place.who).collect()
}

pub(super) fn rouse(play: &mut Play, origin: &Origin, on: Whom) {
    for unit in origin.subjects(play, on).iter().filter(|it| it.conditions.stupefied) {
        special::test_wits(play, &play.table().body(unit).clone());
    }
}

/// The terms of a Panic test that magic causes.
#[derive(Clone, Copy, Default)]
pub(super) struct Scare {
    pub leadership: i8,
    pub shakes_the_fearless: bool,
    pub flight: Flight,
}

fn alarm(play: &mut Play, origin: &Origin, unit: Id, scare: Scare) {
    let Scare { leadership, shakes_the_fearless, flight } = scare;
    let modifier = Modifier::new(leadership, &origin.source.name, origin.rule());
    // A unit that the spell has just wounded runs from its wizard, as from any who shoot it.
    let wounder = Some(origin.source.wizard).filter(|_| origin.wounds > 0);
    let from = origin.parent.filter(|_| flight == Flight::FromTemplate).or(wounder);
    let cause = Cause::Magic { modifier, shakes_the_fearless, routs: flight == Flight::Headlong };
    play.then(Test { unit, cause, from });
}

pub(super) fn panic(play: &mut Play, origin: &Origin, on: Whom, scare: Scare) {
    for unit in origin.subjects(play, on) {
        alarm(play, origin, unit.company.host.unwrap_or(unit.id), scare);
    }
}

pub(super) fn rally(play: &mut Play, origin: &Origin, on: Whom) {
    for unit in origin.subjects(play, on) {
        play.then(strategy::Step::Rally(unit.company.host.unwrap_or(unit.id)));
    }
}

pub(super) fn is_fearsome(table: &Table, unit: &Unit) -> bool {
    table.most_have(unit, Special::Fear) || table.most_have(unit, Special::Terror)
}

pub(super) fn haunt(play: &mut Play, origin: &Origin, on: Whom) {
    for unit in origin.subjects(play, on) {
        let unit = play.table().body(&unit).clone();
        match origin.parent {
            _ if is_fearsome(&play.table(), &unit) => {
                play.tell(origin.rule(), unit.id, "too fearsome to be fooled");
            }
            Some(effect) => {
                let cause = Cause::Illusion { effect, name: origin.source.name.clone() };
                play.then(Test { unit: unit.id, cause, from: None });
            }
            None => alarm(play, origin, unit.id, Scare::default()),
        }
    }
}

pub(super) fn dismay(play: &mut Play, origin: &Origin) -> Option<()> {
    let (wizard, table) = (origin.wizard(play)?, play.table());
    let friends = table.bodies_of(wizard.side).filter(|unit| unit.id != wizard.id);
    let watchers = friends.filter(|unit| table.check_sees(unit, &wizard).is_ok());
    for unit in watchers.map(|unit| unit.id).collect::<Vec<_>>() {
        alarm(play, origin, unit, Scare::default());
    }
    Some(())
}
