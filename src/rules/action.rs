//! Why an event happened: the charge, volley, cast or combat that it is part of.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Id, Retreat, rule};
use crate::content::RuleId;

/// One thing that is done, with all the events that come of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Action {
    pub id: ActionId,
    /// The action that set it off. Only a sub-phase has none.
    pub parent: Option<Arc<Action>>,
    pub kind: ActionKind,
    /// The unit that does it.
    pub actor: Option<Id>,
    /// The unit that it is aimed at, or the enemy that forces it.
    pub target: Option<Id>,
    /// The rule, spell or row of a table that it follows.
    pub source: RuleId,
}

/// Rises through a battle. An action that comes to nothing leaves a gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ActionId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum ActionKind {
    /// Its own events are upkeep that nobody does.
    SubPhase,
    RollOff,
    /// The choice of zones, or of the first turn.
    SetUp,
    Deployment,
    Test(Test),
    Rally,

    Declaration,
    Reaction,
    Charge,
    Move,
    /// The roll for a unit's Random Movement.
    RandomMove,
    Retreat(Retreat),
    DangerousTerrain,
    /// Fleeing through an enemy.
    Peril,

    Volley,

    /// One round of one melee.
    Combat,
    Challenge,
    /// The attacks, impacts or stomps of some models on one target.
    Blows,
    Result,
    Crumbling,
    Instability,
    BreakTest,
    FollowUp,
    Pursuit,
    Overrun,
    Panic,
    /// A slain monster topples.
    Fall,

    /// An ability is used.
    Ability,
    Learning,
    /// The Winds are rolled for, or the pools filled.
    Power,
    Steering,
    /// One wizard's share of the steering.
    Shift(i8),
    Channelling,
    Cast,
    /// The chance to end a spell in play, which is its source.
    Contest,
    /// These three answer the cast or the contest that is their parent.
    Counter,
    Dispel,
    Scroll,
    /// A roll on a table of miscasts.
    Mishap,
    /// The row of the table that befalls a wizard.
    Miscast,
    /// This lasting effect acts.
    Effect(Id),
    /// This lasting effect ends.
    Expiry(Id),

    Referee,
    TakeBack,
    Verdict,
}

/// What a test that stands by itself is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Fear,
    Terror,
    Stupidity,
    Impetuous,
    Redirect,
    Restraint,
    Reform,
    Dodge,
    Ambush,
    /// Whether a fallen mirror image was the wizard.
    Image,
    /// To draw a protective circle.
    Circle,
}

impl Action {
    /// It gets its id and its parent when it begins.
    pub fn new(kind: ActionKind, source: RuleId) -> Self {
        Self { id: ActionId::default(), parent: None, kind, actor: None, target: None, source }
    }

    pub fn sub_phase(id: ActionId) -> Self {
        Self { id, ..Self::new(ActionKind::SubPhase, rule::TURN_SEQ) }
    }

    pub fn test(test: Test, source: RuleId) -> Self {
        Self::new(ActionKind::Test(test), source)
    }

    pub fn by(self, actor: impl Into<Option<Id>>) -> Self {
        Self { actor: actor.into(), ..self }
    }

    pub fn on(self, target: impl Into<Option<Id>>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// Itself, its parent, and so on up to its sub-phase.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |action| action.parent.as_deref())
    }

    /// Whether it is that action, or came of it.
    pub fn is_within(&self, other: &Self) -> bool {
        self.lineage().any(|action| action.id == other.id)
    }

    /// Whose doing the losses in it are.
    pub fn culprit(&self) -> Option<Id> {
        use ActionKind::*;
        match self.kind {
            Volley | Blows | Charge | Pursuit | Overrun | Fall | Cast | Counter | Scroll
            | Ability | Miscast | Effect(_) | Expiry(_) => self.actor,
            Retreat(_) | Peril | Crumbling | Instability | BreakTest => self.target,
            SubPhase | RollOff | SetUp | Deployment | Test(_) | Rally | Declaration | Reaction
            | Move | RandomMove | DangerousTerrain | Combat | Challenge | Result | FollowUp
            | Panic | Learning | Power | Steering | Shift(_) | Channelling | Contest | Dispel
            | Mishap | Referee | TakeBack | Verdict => None,
        }
    }
}

/// The first sub-phase of a battle.
impl Default for Action {
    fn default() -> Self {
        Self::sub_phase(ActionId::default())
    }
}
