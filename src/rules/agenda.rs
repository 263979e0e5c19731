//! Unfinished work, kept as data so that a battle can be copied at any prompt.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Answer, Prompt, charge, combat, magic, movement, order, panic, setup, shooting, strategy,
    timber,
};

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
    Panic(panic::Test) => panic::resolve,
    Fall(timber::Fall) => timber::resolve,
    Effect(magic::effects::Step) => magic::effects::resolve,
    Winds(magic::winds::Step) => magic::winds::resolve,
    Course(magic::course::Step) => magic::course::resolve,
    Pool(magic::pool::Step) => magic::pool::resolve,
    Miracles(magic::miracles::Step) => magic::miracles::resolve,
    Rating(magic::rating::Step) => magic::rating::resolve,
    Curse(magic::curse::Step) => magic::curse::resolve,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agenda {
    /// While there is a prompt, the first of these is the step that asked.
    steps: VecDeque<Step>,
    /// Queued by the running system. They go ahead of older work, in this order.
    fresh: Vec<Step>,
    pub prompt: Option<Prompt>,
}

impl Agenda {
    pub fn queue(&mut self, step: Step) {
        self.fresh.push(step);
    }

    pub fn pop(&mut self) -> Option<Step> {
        self.commit();
        self.steps.pop_front()
    }

    pub fn put_first(&mut self, step: Step) {
        self.commit();
        self.steps.push_front(step);
    }

    pub fn commit(&mut self) {
        for step in self.fresh.drain(..).rev() {
            self.steps.push_front(step);
        }
    }
}
