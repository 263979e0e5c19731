//! The part of an ability that acts at a moment.

use serde::{Deserialize, Serialize};

use super::{Condition, Scope};
use crate::content::{Effect, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub at: Cue,
    /// Asked of its bearer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub given: Vec<Condition>,
    /// How often in a battle. The triggers of one ability draw on one count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<u8>,
    /// Its player may decline it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offer: bool,
    /// Its `Target`. By default that is the other party to the cue, or else the bearer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Option<Targets>,
    /// Asked of each target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Vec<Condition>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Vec<Effect>,
    /// The player picks one of these, which follows `then`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choose: Vec<Mode>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mode {
    pub name: String,
    pub then: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Targets {
    /// The player picks it.
    One(Scope),
    Each(Scope),
}

/// A moment at which an ability acts, or a reminder appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter)]
pub enum Cue {
    /// The armies are deployed, and the first turn has yet to be rolled for.
    Deployed,
    StartOfBattle,
    StartOfOwnTurn,
    StartOfAnyTurn,
    OwnCommand,
    AnyCommand,
    OwnShooting,
    StartOfCombat,
    EndOfOwnTurn,
    EndOfAnyTurn,
    /// An enemy has declared a charge at it, and it has yet to react.
    Threatened,
    /// Its charge has struck home.
    Charging,
    /// An enemy's has.
    Charged,
    /// Its combat is chosen.
    Fighting,
    Challenging,
    /// Its turn to strike has come, for the first time in this turn.
    Striking,
    /// Its weapon has misfired, and has no table but this.
    Misfiring,
    Winning,
    Losing,
    /// It has won, the losers have moved, and it has yet to go after them.
    Parting,
    /// It has moved, for any reason.
    Moving,
    /// Its `Foe` is the friendly unit or character that has just been destroyed.
    FriendLost,
    /// A batch of its rolls to hit has natural 1s.
    Fumbling,
    /// An enemy's at it has.
    Dodging,
    /// A batch of its rolls to hit has hit.
    Hitting,
    /// It has moved over an enemy in Remaining Moves.
    PassingOver,
    /// It has chosen a spell, and has yet to roll for it.
    Attempting,
    EnemyAttempting,
    /// Its roll to cast or to dispel has a natural double.
    Doubling,
    /// It is about to roll on the Winds' table of miscasts.
    Miscasting,
    /// A spell of its own has taken effect.
    Casting,
    /// An enemy has cast a spell, not irresistibly, which has yet to take effect.
    EnemyCasting,
    /// A batch of its hits has caused unsaved wounds.
    Wounding,
    Wounded,
    /// A batch of its hits has slain a model.
    Slaying,
    /// Its last model is slain. Unless hits did that, it has no foe.
    Slain,
}

impl Cue {
    /// It comes of an attack or of hits, which an ability may itself inflict.
    pub fn follows_hits(self) -> bool {
        use Cue::*;
        matches!(self, Wounding | Wounded | Slaying | Slain | Fumbling | Dodging | Hitting)
    }

    /// Whether another unit is party to it.
    pub fn has_a_foe(self) -> bool {
        use Cue::*;
        self.follows_hits()
            || matches!(
                self,
                EnemyCasting | EnemyAttempting | Threatened | Striking | Challenging | FriendLost
            )
            || matches!(self, Charging | Charged | Fighting | Winning | Losing | PassingOver)
    }
}

impl Targets {
    pub fn scope(self) -> Scope {
        let (Self::One(scope) | Self::Each(scope)) = self;
        scope
    }
}

impl Trigger {
    /// `then`, and the effects of each mode.
    pub fn lists(&self) -> impl Iterator<Item = &[Effect]> {
        std::iter::once(&self.then[..]).chain(self.choose.iter().map(|mode| &mode.then[..]))
    }

    /// What happens, in one of its modes if it has any.
    pub fn effects(&self, mode: u8) -> Vec<Effect> {
        let chosen = self.choose.get(usize::from(mode)).into_iter().flat_map(|mode| &mode.then);
        self.then.iter().chain(chosen).cloned().collect()
    }
}
