//! The state of the battle as a whole.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Id, Ledger};
use crate::{
    content::{Side, SubPhase},
    geometry::{Face, Facing},
    rules::{Tally, Verdict},
};

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub clock: Clock,
    /// Who plays first in each round.
    pub first: Side,
    pub red_zone: Zone,
    /// The Winds Strength.
    pub winds: u8,
    pub ledger: Ledger,
    pub next_id: u16,
    /// Declared and not yet moved.
    pub charges: Vec<Charge>,
    /// The challenges being fought. A regiment's id stands for its champion.
    pub duels: Vec<[Id; 2]>,
    /// The units whose standards have been captured.
    pub trophies: Vec<Id>,
    /// The units whose abilities or items reach other units, so that no others are searched.
    pub radiant: Vec<Id>,
    /// An entry for each use of a limited ability, and for each reminder that is dismissed.
    pub spent: Vec<(Id, String)>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    /// Player turns begun so far; none during set-up.
    pub turn: u16,
    pub round: u8,
    pub side: Side,
    pub sub_phase: SubPhase,
}

/// A long edge of the table, and the deployment zone along it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Zone {
    #[default]
    South,
    North,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charge {
    pub unit: Id,
    pub target: Id,
    /// The side of the target that it will strike.
    pub face: Face,
}

impl Zone {
    pub fn opposite(self) -> Self {
        if self == Self::South { Self::North } else { Self::South }
    }

    /// Towards the enemy.
    pub fn facing(self) -> Facing {
        if self == Self::South { Facing::NORTH } else { Facing::SOUTH }
    }
}

impl Status {
    /// The other player; for the daemons, the one whose turn follows theirs (WIND-EDGE-DAEMONS).
    pub fn opponent(&self, side: Side) -> Side {
        if side == Side::Neutral { self.first } else { side.opponent() }
    }

    /// Whom a character or a champion is fighting in a challenge.
    pub fn rival(&self, duellist: Id) -> Option<Id> {
        self.duels.iter().find_map(|&[one, other]| {
            (one == duellist).then_some(other).or((other == duellist).then_some(one))
        })
    }

    /// It has declared a charge, and has yet to move.
    pub fn is_charging(&self, unit: Id) -> bool {
        self.charges.iter().any(|charge| charge.unit == unit)
    }

    /// How often a unit has used an ability.
    pub fn uses(&self, unit: Id, name: &str) -> usize {
        self.spent.iter().filter(|(user, used)| *user == unit && used == name).count()
    }

    pub fn zone(&self, side: Side) -> Zone {
        if side == Side::Red { self.red_zone } else { self.red_zone.opposite() }
    }
}

impl Verdict {
    pub fn tally(&self, side: Side) -> Option<&Tally> {
        self.tallies.iter().find(|tally| tally.side == side)
    }
}
