//! Unfinished work, kept as data so that a battle can be copied at any prompt.

use std::{collections::VecDeque, sync::Arc};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Action, ActionId, Answer, Ask, Prompt, ability, charge, combat, magic, movement, order, panic,
    setup, shooting, strategy, timber,
};
use crate::content::{RuleId, Side};

/// A step's input: the step, and the answer if it has asked its question already.
pub type Task<S> = In<(S, Option<Answer>)>;

/// Declares the kinds of step, each with the system that resolves it.
macro_rules! steps {
    ($($kind:ident($step:ty) => $system:path,)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Step {
            $($kind($step),)*
        }

        $(impl From<$step> for Step {
            fn from(step: $step) -> Self {
                Self::$kind(step)
            }
        })*

        impl Step {
            pub fn resolve(self, world: &mut World, answer: Option<Answer>) {
                match self {
                    $(Self::$kind(step) => world.run_system_cached_with($system, (step, answer)).map(drop).ok(),)*
                }
                .expect("a battle's world has every resource that its systems use");
            }
        }
    };
}

steps! {
    SetUp(setup::Step) => setup::resolve,
    Order(order::Queue) => order::resolve,
    Strategy(strategy::Step) => strategy::resolve,
    Charge(charge::Step) => charge::resolve,
    Movement(movement::Step) => movement::resolve,
    Shooting(shooting::Step) => shooting::resolve,
    Combat(combat::Step) => combat::resolve,
    Ability(ability::Step) => ability::resolve,
    Panic(panic::Test) => panic::resolve,
    Fall(timber::Fall) => timber::resolve,
    Effect(magic::effects::Step) => magic::effects::resolve,
    System(magic::systems::Step) => magic::systems::resolve,
    Course(magic::course::Step) => magic::course::resolve,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agenda {
    /// Each with the action that queued it. While there is a prompt, the first is what asked.
    steps: VecDeque<(Step, Arc<Action>)>,
    /// Queued by the running system. They go ahead of older work, in this order.
    fresh: Vec<(Step, Arc<Action>)>,
    pub prompt: Option<Prompt>,
    /// What new events and steps belong to.
    pub action: Arc<Action>,
    sub_phase: Arc<Action>,
    last_id: ActionId,
}

impl Agenda {
    /// As the sub-phase with this id begins.
    pub fn at(sub_phase: ActionId) -> Self {
        let action = Arc::new(Action::sub_phase(sub_phase));
        Self { sub_phase: action.clone(), action, last_id: sub_phase, ..Self::default() }
    }

    pub fn last_id(&self) -> ActionId {
        self.last_id
    }

    fn fresh_id(&mut self) -> ActionId {
        self.last_id.0 += 1;
        self.last_id
    }

    /// Numbers an action, and makes it a child of the current one.
    pub fn adopt(&mut self, action: Action) -> Arc<Action> {
        Arc::new(Action { id: self.fresh_id(), parent: Some(self.action.clone()), ..action })
    }

    /// Whether the current action is this rule's doing, at any remove.
    pub fn comes_of(&self, rule: &RuleId) -> bool {
        self.action.lineage().any(|action| action.source == *rule)
    }

    pub fn begin_sub_phase(&mut self) {
        self.sub_phase = Arc::new(Action::sub_phase(self.fresh_id()));
        self.leave_action();
    }

    /// What comes next is no part of the last step's action.
    pub fn leave_action(&mut self) {
        self.action = self.sub_phase.clone();
    }

    pub fn then(&mut self, step: impl Into<Step>) {
        self.fresh.push((step.into(), self.action.clone()));
    }

    /// Sets the prompt, unless there is nothing to choose from.
    pub fn ask(&mut self, side: Side, rule: RuleId, question: impl Into<String>, ask: Ask) {
        if !ask.is_empty() {
            self.prompt = Some(Prompt { side, rule, question: question.into(), ask });
        }
    }

    /// Takes the next step, and goes back into its action.
    pub fn pop(&mut self) -> Option<Step> {
        self.commit();
        let (step, action) = self.steps.pop_front()?;
        self.action = action;
        Some(step)
    }

    /// Puts back the step that was just taken.
    pub fn put_first(&mut self, step: Step) {
        self.commit();
        self.steps.push_front((step, self.action.clone()));
    }

    pub fn commit(&mut self) {
        for step in self.fresh.drain(..).rev() {
            self.steps.push_front(step);
        }
    }
}
