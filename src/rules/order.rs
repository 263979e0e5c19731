//! Work that a player does unit by unit, in an order of their choosing (TURN-ORDER).

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Answer, Ask, Id, Topic,
    agenda::{Agenda, Step, Task},
    board::View,
};
use crate::content::RuleId;

pub(super) const TURN_ORDER: RuleId = RuleId::new("TURN-ORDER");

/// What each of the units has to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Duty {
    Rally,
    Charge,
    Stray,
    Pursue,
    Panic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Queue {
    duty: Duty,
    /// Each unit with its step, in the usual order.
    waiting: Vec<(Id, Step)>,
}

impl Duty {
    fn verb(self) -> &'static str {
        match self {
            Self::Rally => "tries to rally",
            Self::Charge => "makes its charge move",
            Self::Stray => "makes its random move",
            Self::Pursue => "pursues",
            Self::Panic => "tests for panic",
        }
    }

    /// Queues a step for each of one player's units.
    pub(super) fn assign<S: Into<Step>>(
        self,
        agenda: &mut Agenda,
        units: impl IntoIterator<Item = Id>,
        step: impl Fn(Id) -> S,
    ) {
        let waiting: Vec<_> = units.into_iter().map(|id| (id, step(id).into())).collect();
        if !waiting.is_empty() {
            agenda.then(Queue { duty: self, waiting });
        }
    }
}

pub(super) fn resolve(
    In((mut queue, answer)): Task<Queue>,
    view: View,
    mut agenda: ResMut<Agenda>,
) {
    let table = view.table();
    queue.waiting.retain(|&(id, _)| table.unit(id).is_some());
    let player = queue.waiting.first().and_then(|&(id, _)| table.unit(id)).map(|unit| unit.player);
    match (answer, player) {
        (Some(Answer::Pick(next)), _) => {
            for (_, step) in queue.waiting.extract_if(.., |(id, _)| *id == next) {
                agenda.then(step);
            }
            agenda.then(queue);
        }
        (None, Some(player)) if queue.waiting.len() > 1 => {
            let units = || queue.waiting.iter().map(|&(id, _)| id);
            let names: Vec<_> = units().map(|id| table.name(id)).collect();
            let question = format!("who {} next: {}?", queue.duty.verb(), names.join(", "));
            let options = std::iter::once(Answer::Done).chain(units().map(Answer::Pick)).collect();
            let ask = Ask::Choose { topic: Topic::Order, about: None, options };
            agenda.ask(player, TURN_ORDER, question, ask);
        }
        _ => queue.waiting.into_iter().for_each(|(_, step)| agenda.then(step)),
    }
}
