//! The strong player's thinking, done off the frame's thread: for its own side, or as a suggestion.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::BrokeDown;
use crate::{
    computer::{Advice, Caution, advise, choice_seed},
    record::{Breakdown, Match, guarded},
};

/// About the question now being asked. It is forgotten when that changes.
#[derive(Resource, Default)]
pub enum Advisor {
    #[default]
    Idle,
    Thinking(Task<Result<Option<Advice>, Breakdown>>),
    Ready(Box<Advice>),
}

impl Advisor {
    pub fn seek(&mut self, played: &Match, caution: Caution) {
        if matches!(self, Self::Idle) {
            let (copy, record) = (played.battle().imagined(), played.record());
            let seed = choice_seed(record.seed(), record.answers());
            let thought = async move { guarded(|| advise(&copy, caution, seed)) };
            *self = Self::Thinking(AsyncComputeTaskPool::get().spawn(thought));
        }
    }

    pub fn advice(&self) -> Option<&Advice> {
        if let Self::Ready(advice) = self { Some(advice) } else { None }
    }
}

pub(super) fn listen(
    mut advisor: ResMut<Advisor>,
    mut commands: Commands,
    mut redraw: MessageWriter<bevy::window::RequestRedraw>,
) {
    let Advisor::Thinking(thought) = &mut *advisor else { return };
    redraw.write(bevy::window::RequestRedraw);
    if let Some(advice) = check_ready(thought) {
        let advice = advice.unwrap_or_else(|breakdown| {
            commands.trigger(BrokeDown(breakdown));
            None
        });
        *advisor = advice.map(Box::new).map_or(Advisor::Idle, Advisor::Ready);
    }
}
