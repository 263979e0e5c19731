//! The rolls that abilities can sway, and the ways in which they can.

use serde::{Deserialize, Serialize};

use crate::content::Change;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::EnumCount,
)]
pub enum Rolling {
    ToHit,
    ToWound,
    ArmourSave,
    WardSave,
    Regeneration,
    DangerousTerrain,
    LookOutSir,
    /// To arrive.
    Ambush,
    /// Every Leadership test, which a Break test is not.
    Leadership,
    Panic,
    Fear,
    Terror,
    Rally,
    March,
    Restraint,
    Stupidity,
    Impetuous,
    Break,
    Charge,
    Flee,
    Pursuit,
    /// An artillery die, which fails by misfiring.
    Artillery,
    Casting,
}

/// The dice that are rolled again. Of a total, `Misses` is a failure or a roll under the average.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Reroll {
    Ones,
    #[serde(alias = "Failures")]
    Misses,
    Sixes,
    Successes,
}

impl Reroll {
    /// Whether it takes a die that shows this face, and had to show `needs`.
    pub fn takes(self, face: u8, needs: u8) -> bool {
        match self {
            Self::Ones => face == 1 && needs > 1,
            Self::Misses => face < needs,
            Self::Sixes => face == 6 && needs > 1,
            Self::Successes => face >= needs && needs > 1,
        }
    }
}

impl Rolling {
    /// Whether what is said of this kind of roll is said of the other.
    pub fn covers(self, other: Self) -> bool {
        self == other || (self == Self::Leadership && other.is_a_test())
    }

    /// Each die succeeds or fails by itself.
    pub fn is_of_single_dice(self) -> bool {
        use Rolling::*;
        matches!(self, ToHit | ToWound | ArmourSave | WardSave | Regeneration | DangerousTerrain)
            || matches!(self, LookOutSir | Ambush)
    }

    pub fn is_a_test(self) -> bool {
        use Rolling::*;
        matches!(
            self,
            Leadership | Panic | Fear | Terror | Rally | March | Restraint | Stupidity | Impetuous
        )
    }

    /// Nothing sways it but a re-roll of limited use.
    pub fn is_only_rolled_again(self) -> bool {
        matches!(self, Self::Artillery | Self::Casting)
    }

    /// Whether the rules can play this change to this roll.
    pub fn allows(self, change: &Change) -> bool {
        let (single, test) = (self.is_of_single_dice(), self.is_a_test());
        let runs = matches!(self, Self::Flee | Self::Pursuit);
        match change {
            _ if self.is_only_rolled_again() => matches!(change, Change::Reroll(_, Reroll::Misses)),
            Change::Reroll(_, Reroll::Ones) => single || runs || self == Self::Charge,
            Change::Reroll(_, Reroll::Sixes) | Change::Needs(..) | Change::AtWorst(..) => single,
            Change::Reroll(_, Reroll::Successes) | Change::Passes(_) | Change::Fails(_) => {
                single || test
            }
            Change::Critical(..) => matches!(self, Self::ToHit | Self::ToWound),
            Change::Unmodified(_) => single,
            Change::BestOf(_) | Change::WorstOf(_) => test || runs,
            Change::Dice(..) => runs,
            Change::Surge(..) => runs || self == Self::Charge,
            Change::Unhindered(_) => single || test || self == Self::Break,
            _ => true,
        }
    }
}

impl Change {
    /// The roll that it sways.
    pub fn rolling(&self) -> Option<Rolling> {
        match *self {
            Self::Bonus(roll, _)
            | Self::Surge(roll, _)
            | Self::Reroll(roll, _)
            | Self::Needs(roll, _)
            | Self::AtWorst(roll, _)
            | Self::Critical(roll, _)
            | Self::Unmodified(roll)
            | Self::Passes(roll)
            | Self::Fails(roll)
            | Self::BestOf(roll)
            | Self::WorstOf(roll)
            | Self::Dice(roll, _)
            | Self::Unhindered(roll) => Some(roll),
            Self::ToHit(_) => Some(Rolling::ToHit),
            Self::WardRolls(_) => Some(Rolling::WardSave),
            _ => None,
        }
    }
}
