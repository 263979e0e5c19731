//! The choices that systems put to a player, as battle files store them. Each holds all that is
//! needed to say what it risks.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Mishaps, RuleId},
    rules::{Answer, Cast, Casting, Formula, Id, Threat},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gambit {
    /// Throws so many dice for a spell, on these terms.
    Throw {
        cast: Cast,
        casting: Casting,
        dice: u8,
    },
    Boost {
        cast: Cast,
        boosts: Vec<Boost>,
    },
    /// By a wizard, or else by the army. With no `dice`, their number is settled next.
    Dispel {
        threat: Threat,
        by: Option<Id>,
        dice: Option<u8>,
    },
    Counter {
        threat: Threat,
        cast: Cast,
    },
    Scroll {
        threat: Threat,
        reader: Id,
    },
    /// The `knot` is an enemy weaver, or a lasting effect.
    Unbind {
        wizard: Id,
        knot: Id,
        dice: Option<u8>,
    },
    /// The same, with an item.
    Unravel {
        bearer: Id,
        knot: Id,
    },
    /// A spell that a mishap lets loose.
    Loose(Cast),
    /// Draws a protective circle.
    Circle {
        wizard: Id,
        formula: Formula,
    },
    /// Rolls the `nth` of a cast's dice again. They need this total.
    Reroll {
        wizard: Id,
        dice: Vec<u8>,
        nth: u8,
        needs: i16,
    },
    /// The row of a table that this total gives. Only battles of version 1 hold it.
    Inflict {
        table: Mishaps,
        total: u8,
    },
}

impl Gambit {
    /// The enemy spell that it answers.
    pub fn threat(&self) -> Option<&Threat> {
        match self {
            Self::Dispel { threat, .. }
            | Self::Counter { threat, .. }
            | Self::Scroll { threat, .. } => Some(threat),
            _ => None,
        }
    }
}

/// A way to reach beyond a caster's Magic Rating.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
pub enum Boost {
    Artifact,
    #[strum(to_string = "Ley line")]
    Ley,
    Intervention,
    Overchannel,
    Sacrifice,
    Warpstone,
}

impl Boost {
    pub fn rule(self) -> RuleId {
        match self {
            Self::Artifact => RuleId::new("RATE-ARTIFACT"),
            Self::Ley => RuleId::new("RATE-LEY"),
            Self::Intervention => RuleId::new("RATE-INTERVENTION"),
            Self::Overchannel => RuleId::new("RATE-OVERCHANNEL"),
            Self::Sacrifice => RuleId::new("RATE-SACRIFICE"),
            Self::Warpstone => RuleId::new("RATE-WARPSTONE"),
        }
    }
}

impl Gambit {
    /// How many dice it throws, where that is what is being chosen.
    pub fn dice(&self) -> Option<u8> {
        match *self {
            Self::Throw { dice, .. } => Some(dice),
            Self::Dispel { dice, .. } | Self::Unbind { dice, .. } => dice,
            _ => None,
        }
    }
}

impl From<Gambit> for Answer {
    fn from(gambit: Gambit) -> Self {
        Self::Gambit(Box::new(gambit))
    }
}

impl Answer {
    pub fn gambit(&self) -> Option<&Gambit> {
        if let Self::Gambit(gambit) = self { Some(gambit) } else { None }
    }
}

/// The gambits as the options of a choice that may be declined.
pub(super) fn or_decline(gambits: impl IntoIterator<Item = Gambit>) -> Vec<Answer> {
    std::iter::once(Answer::Done).chain(gambits.into_iter().map(Answer::from)).collect()
}
