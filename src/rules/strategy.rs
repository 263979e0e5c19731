//! The Strategy phase: conjuration and rallying.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Action, ActionKind, Answer, Ask, Deed, Id, Modifier, Nerve, Play, Table, Unit,
    agenda::{Agenda, Task},
    board::View,
    magic::{self, Occasion},
    movement,
    order::Duty,
    rule,
};
use crate::content::{Purpose, Rolling};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Conjure,
    Rally(Id),
}

pub(super) fn begin_conjuration(mut play: Play) {
    magic::compel(&mut play, Occasion::Conjuration, None);
    play.then(Step::Conjure);
}

pub(super) fn begin_rally(view: View, mut agenda: ResMut<Agenda>) {
    let table = view.table();
    let mut fleeing: Vec<_> =
        table.bodies_of(table.status.clock.side).filter(|unit| unit.conditions.fleeing).collect();
    // Those who steady the others are of use only once they have rallied themselves.
    fleeing.sort_by_key(|unit| !table.holds_a_commander(unit));
    let fleeing: Vec<_> = fleeing.iter().map(|unit| unit.id).collect();
    Duty::Rally.assign(&mut agenda, fleeing, Step::Rally);
}

pub(super) fn resolve(In(task): Task<Step>, mut play: Play) {
    let side = play.active();
    match task {
        (Step::Conjure, None) => {
            let wizards = magic::casters(&play.table(), side, Occasion::Conjuration);
            play.ask(
                side,
                rule::WIND_DECLARE,
                "cast enchantments and hexes",
                Ask::Conjure { wizards },
            );
        }
        (Step::Conjure, Some(Answer::Cast(cast))) => {
            magic::attempt(&mut play, cast);
            play.then(Step::Conjure);
        }
        (Step::Conjure, Some(_)) => {}
        (Step::Rally(id), _) => {
            let Some(unit) = play.unit(id).filter(|unit| unit.conditions.fleeing) else { return };
            let play = &mut *play.begin(Action::new(ActionKind::Rally, rule::RALLY_TEST).by(id));
            let table = play.table();
            let nerve = rallying_nerve(&table, &unit);
            let undeceived =
                unit.conditions.fooled_by.is_some_and(|it| table.lasting(it).is_none());
            if undeceived {
                play.tell(rule::RALLY_TEST, id, "it was only an illusion");
            }
            if undeceived
                || nerve.test(play, &unit, rule::RALLY_TEST, Purpose::RallyTest).succeeded()
            {
                play.mark(&unit, Deed::Rallied);
                play.mark(&unit, Deed::Moved);
                movement::rally(play, id, rule::RALLY_EFFECT);
            }
        }
    }
}

/// RALLY-TEST.
pub fn rallying_nerve(table: &Table, unit: &Unit) -> Nerve {
    let nerve = table.nerve_for(unit, Rolling::Rally).heartened(unit);
    let penalty = if unit.formation.models * 4 < unit.mustered {
        let to_two = 2 - i16::from(nerve.leadership) - Modifier::sum(&nerve.modifiers);
        Some((to_two, "Under a quarter left: only a double 1"))
    } else {
        (unit.formation.models * 2 < unit.mustered).then_some((-1, "Under half its models left"))
    };
    nerve.with(penalty.map(|(value, reason)| Modifier::new(value, reason, rule::RALLY_TEST)))
}
