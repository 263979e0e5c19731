//! Everything that a player can say, and why it may be refused.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Aftermath, Form, Id, Zone};
use crate::{
    content::{MeleeWeapon, RuleId, Side, Stat},
    geometry::{Facing, Pose},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// Do nothing, or nothing more.
    Done,
    /// Replaces one of a wizard's spells.
    Swap {
        wizard: Id,
        slot: u8,
        spell: RuleId,
    },
    Zone(Zone),
    DeploysFirst(Side),
    Deploy {
        unit: Id,
        pose: Pose,
        files: u16,
    },
    DeployIn {
        character: Id,
        host: Id,
    },
    /// Sets out all that the side has left, as the scenario suggests.
    DeployTheRest,
    Steer(Id),
    Shift(i8),
    Channel {
        wizard: Id,
        amount: u8,
    },
    Cast(Cast),
    /// Ends a Remains in Play spell, at any prompt of its side's turn.
    Release(Id),
    Slide(Facing),
    Reshape(Form),
    Trade(Stat),
    Charge {
        unit: Id,
        target: Id,
    },
    React(Reaction),
    Move {
        unit: Id,
        legs: Vec<Leg>,
    },
    /// `rapid` fires Multiple Shots.
    Shoot {
        unit: Id,
        target: Id,
        rapid: bool,
    },
    /// Picks the melee that this unit is in.
    Fight(Id),
    Wield(MeleeWeapon),
    SingleOut(Id),
    Aftermath(Aftermath),
    /// At any prompt.
    Concede(Side),
    /// At any prompt: answers were withdrawn after dice had been seen, so the dice change.
    TakeBack {
        answers: u16,
        seed: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reaction {
    Hold,
    StandAndShoot(Id),
    Flee,
}

/// One part of a move. Distances are inches and angles degrees, both positive to the right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Leg {
    Advance(f64),
    Wheel(f64),
    /// In quarter turns.
    Turn(i8),
    Back(f64),
    Sidestep(f64),
    /// To this many files.
    Redress(u16),
    Reform {
        facing: Facing,
        files: u16,
    },
    /// The free pivot of open order.
    Pivot(f64),
    /// A character's move in any direction.
    Roam(Pose),
    Join(Id),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    pub wizard: Id,
    pub spell: RuleId,
    pub tier: u8,
    pub aim: Aim,
    /// Channelling Points spent.
    pub points: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    /// A unit; the wizard for a spell of range Self; the enemy wizard for a counterspell.
    Unit(Id),
    Template(Form),
}

impl Aim {
    pub fn unit(self) -> Option<Id> {
        if let Self::Unit(id) = self { Some(id) } else { None }
    }
}

/// Why an answer is not allowed. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason} ({rule})")]
pub struct Refusal {
    pub rule: RuleId,
    pub reason: Cow<'static, str>,
}

pub type Legal<T = ()> = Result<T, Refusal>;

pub(super) fn refusal(rule: RuleId, reason: impl Into<Cow<'static, str>>) -> Refusal {
    Refusal { rule, reason: reason.into() }
}

pub(super) fn ensure(allowed: bool, rule: RuleId, reason: &'static str) -> Legal {
    if allowed { Ok(()) } else { Err(refusal(rule, reason)) }
}
