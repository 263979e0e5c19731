//! Everything that a player can say, and why it may be refused.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    Aftermath, Form, Formula, Gambit, Id, Invocation, Spacing, Whereabouts, Zone,
    referee::Act,
    shooting::{Declared, Fire},
};
use crate::{
    content::{FormationKind, MeleeWeapon, RuleId, Side, Stat},
    geometry::{Face, Facing, Point, Pose, Shape},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// Do nothing, or nothing more.
    Done,
    /// Take up what is offered.
    Agree,
    /// One of several units.
    Pick(Id),
    /// Replaces one of a wizard's spells, or adds one after the last.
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
    /// Keeps a unit back from deployment, `Scouting` or `InAmbush`.
    HoldBack {
        unit: Id,
        to: Whereabouts,
    },
    /// The formation that a unit will deploy in.
    Adopt {
        unit: Id,
        formation: FormationKind,
    },
    /// Sets out all that the side has left, in its turns, as the scenario suggests.
    DeployTheRest,
    Steer(Id),
    Shift(i8),
    Channel {
        wizard: Id,
        amount: u8,
    },
    Cast(Cast),
    Gambit(Box<Gambit>),
    Invoke(Box<Invocation>),
    /// Ends a Remains in Play spell, at any prompt of its side's turn.
    Release(Id),
    Slide(Facing),
    Reshape(Form),
    Fly(Point),
    /// This wizard reads a Scroll of Transmogrification.
    ReadScroll(Id),
    /// One of two results of the miscast table.
    Suffer(u8),
    /// The players' own words for what happened.
    Describe(String),
    Trade(Stat),
    Charge {
        unit: Id,
        target: Id,
    },
    /// A charge by a way of the player's choosing.
    PlacedCharge {
        unit: Id,
        target: Id,
        way: Way,
    },
    React(Reaction),
    Move {
        unit: Id,
        legs: Vec<Leg>,
    },
    Shoot {
        unit: Id,
        target: Id,
        fire: Fire,
    },
    /// Picks one of several missile weapons, for a shot that has been declared.
    ShootWith(Declared),
    /// Aims a cannon, a fire thrower or a breath weapon.
    FireAt {
        unit: Id,
        spot: Point,
    },
    /// Picks the melee that this unit is in.
    Fight(Id),
    Wield(MeleeWeapon),
    /// An enemy character, or a regiment for its champion.
    SingleOut(Id),
    /// How many attacks go to the target that is asked about.
    Attacks(u16),
    /// A character's place in the front rank, in files to the right of the middle.
    File(i16),
    /// Who issues a challenge, accepts one, or is sent to the rear for refusing.
    Nominate(Id),
    /// A side of a unit: where a character stands, or where a monster falls.
    Side(Face),
    Aftermath(Aftermath),
    /// At any prompt.
    Concede(Side),
    /// At any prompt.
    Referee(Act),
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
    FireAndFlee(Id),
    CounterCharge(Id),
}

/// How a charger comes at its target: it advances so many inches, wheels to a facing, and runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    pub lead: u8,
    pub facing: Facing,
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
    /// A reform into another formation.
    Adopt {
        formation: FormationKind,
        facing: Facing,
        files: u16,
    },
    /// The free pivot of open order or a lumbering model.
    Pivot(f64),
    /// A skirmisher's move in any direction.
    Roam(Pose),
    /// Skirmishers end their move so far apart.
    Spread(Spacing),
    Join(Id),
    /// Garrisons a building.
    Enter(Id),
    /// Comes out of a building on this side.
    Leave(Face),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    pub wizard: Id,
    pub spell: RuleId,
    pub tier: u8,
    /// Which of its forms, if the spell has several.
    #[serde(default, skip_serializing_if = "crate::content::is_default")]
    pub aspect: u8,
    pub aim: Aim,
    /// Channelling Points spent.
    pub points: u8,
}

impl Answer {
    /// The unit or wizard that it gives an order to.
    pub fn actor(&self) -> Option<Id> {
        match *self {
            Self::Charge { unit, .. }
            | Self::Adopt { unit, .. }
            | Self::Deploy { unit, .. }
            | Self::DeployIn { character: unit, .. }
            | Self::HoldBack { unit, .. }
            | Self::PlacedCharge { unit, .. }
            | Self::Fight(unit)
            | Self::FireAt { unit, .. }
            | Self::Move { unit, .. }
            | Self::Shoot { unit, .. } => Some(unit),
            Self::Cast(Cast { wizard, .. }) | Self::Channel { wizard, .. } => Some(wizard),
            _ => None,
        }
    }

    /// The charger, its target, and any way that is chosen.
    pub fn charge(&self) -> Option<(Id, Id, Option<Way>)> {
        match *self {
            Self::Charge { unit, target } => Some((unit, target, None)),
            Self::PlacedCharge { unit, target, way } => Some((unit, target, Some(way))),
            _ => None,
        }
    }
}

impl Cast {
    pub fn formula(&self) -> Formula {
        Formula { spell: self.spell.clone(), tier: self.tier, aspect: self.aspect }
    }
}

impl Formula {
    /// With no points spent.
    pub fn cast(&self, wizard: Id, aim: Aim) -> Cast {
        Cast {
            wizard,
            spell: self.spell.clone(),
            tier: self.tier,
            aspect: self.aspect,
            aim,
            points: 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    /// A unit; the wizard for a spell of range Self; the enemy wizard for a counterspell.
    Unit(Id),
    Template(Form),
}

impl Aim {
    pub fn unit(&self) -> Option<Id> {
        if let Self::Unit(id) = self { Some(*id) } else { None }
    }
}

/// Why an answer is not allowed. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason} ({rule})")]
pub struct Refusal {
    pub rule: RuleId,
    pub reason: Cow<'static, str>,
    /// The ground of whatever is in the way.
    pub obstacle: Option<Box<Shape>>,
}

impl Refusal {
    pub(super) fn at(self, obstacle: Shape) -> Self {
        Self { obstacle: Some(Box::new(obstacle)), ..self }
    }
}

pub type Legal<T = ()> = Result<T, Refusal>;

pub(super) fn refusal(rule: RuleId, reason: impl Into<Cow<'static, str>>) -> Refusal {
    Refusal { rule, reason: reason.into(), obstacle: None }
}

pub(super) fn ensure(allowed: bool, rule: RuleId, reason: &'static str) -> Legal {
    if allowed { Ok(()) } else { Err(refusal(rule, reason)) }
}
