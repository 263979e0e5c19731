//! What the battle is waiting for.

use serde::{Deserialize, Serialize};

use super::{Aim, Answer, Casting, Id, setup::Site};
use crate::content::{DiceExpr, Haste, RuleId, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub side: Side,
    pub rule: RuleId,
    pub question: String,
    pub ask: Ask,
}

/// The kind of answer wanted, and the pieces that can give one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ask {
    /// One of a few answers. The first is the usual one.
    Choose {
        topic: Topic,
        about: Option<Id>,
        options: Vec<Answer>,
    },
    /// Setting a unit down, before the battle or during it.
    Deploy {
        units: Vec<Id>,
        site: Site,
    },
    Channel {
        wizards: Vec<Id>,
    },
    /// Enchantments and hexes.
    Conjure {
        wizards: Vec<Id>,
    },
    Charge {
        units: Vec<Id>,
    },
    Move {
        units: Vec<Id>,
        wizards: Vec<Id>,
    },
    Reform {
        unit: Id,
    },
    MoveAgain {
        unit: Id,
        haste: Haste,
    },
    Shoot {
        units: Vec<Id>,
        wizards: Vec<Id>,
    },
    /// A wizard's turn to strike in a melee.
    Assail {
        wizard: Id,
    },
    Counter {
        threat: Threat,
        wizards: Vec<Id>,
    },
    Slide {
        effect: Id,
        distance: DiceExpr,
        longest: f64,
    },
    /// A template's flight to a spot.
    Fly {
        effect: Id,
        most: f64,
    },
    /// A line for the log, which the players may rewrite.
    Describe {
        suggested: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    Spells,
    Zone,
    DeploysFirst,
    Steer,
    Shift,
    Trade,
    Reaction,
    Redirect,
    /// What a detachment does for its charged regiment. `Agree` declares a supporting charge.
    Support,
    Melee,
    Weapon,
    SingleOut,
    Aftermath,
    Redress,
    Swiftstride,
    Station,
    Challenge,
    Accept,
    Disgrace,
    Stubborn,
    RerollBreak,
    Shieldwall,
    /// For the Blessing, at the cost of the first turn.
    Pray,
    Topple,
    /// A second roll that is nearly always taken, or nearly always declined.
    Reroll,
    MultipleShots,
    /// An Evasive unit may fall back before it is shot at.
    Evade,
    /// Which of two enemies is struck by the models that touch both.
    Foe,
    /// How many of some attacks go to one of their targets.
    Divide,
    /// Where a character stands in its unit's front rank.
    File,
    /// Which of too many characters leaves a fighting rank.
    Retire,
    /// The free turn before following up.
    FaceAbout,
    Dodge,
    /// Which of several units goes first.
    Order,
    /// Leaving a building after a combat, or taking one.
    Building,
    /// Vanguard skirmishers may go on without their characters.
    LeaveBehind,
    /// Points for a spell that must be cast.
    Compelled,
    /// The target of an enemy's spell, or of one that has been redirected.
    Retarget,
    Drift,
    Swoop,
    /// The unit that a fanatic is sent at.
    Aim,
    /// The one model that an effect falls on. `Done` picks a trooper.
    Victim,
    /// Which of several units an effect falls on.
    Target,
    /// Which characteristic an effect changes.
    Alter,
    /// A question that is answered yes or no.
    Whether,
    Lightning,
    /// Which model takes a hit.
    Assign,
    Suffer,
    Bargain,
    Learn,
    /// How many dice to take from a pool.
    Dice,
    Boost,
    /// Who answers an enemy spell, and how.
    Dispel,
    Unbind,
    /// A spell that a mishap lets loose.
    Loose,
    Circle,
    /// The die that a protective circle rolls again.
    Mend,
    Glamour,
    Mists,
    Succumb,
    /// Whether to use an ability, and how.
    Ability,
    /// A rule that is not automated. `Agree` dismisses it for good.
    Reminder,
}

/// A spell that may be countered: one just cast, or one that remains in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threat {
    pub wizard: Id,
    pub spell: RuleId,
    pub aim: Aim,
    pub casting: Casting,
    pub in_play: Option<Id>,
}

impl Ask {
    /// The units that can act other than by casting.
    pub fn units(&self) -> &[Id] {
        match self {
            Self::Deploy { units, .. }
            | Self::Charge { units }
            | Self::Move { units, .. }
            | Self::Shoot { units, .. } => units,
            Self::Reform { unit } | Self::MoveAgain { unit, .. } => std::slice::from_ref(unit),
            _ => &[],
        }
    }

    /// The enemy spell that an answer may stop.
    pub fn threat(&self) -> Option<&Threat> {
        match self {
            Self::Counter { threat, .. } => Some(threat),
            Self::Choose { options, .. } => options.iter().find_map(|it| it.gambit()?.threat()),
            _ => None,
        }
    }

    pub fn wizards(&self) -> &[Id] {
        match self {
            Self::Channel { wizards }
            | Self::Conjure { wizards }
            | Self::Move { wizards, .. }
            | Self::Shoot { wizards, .. }
            | Self::Counter { wizards, .. } => wizards,
            Self::Assail { wizard } => std::slice::from_ref(wizard),
            _ => &[],
        }
    }

    /// With nobody to act or nothing to choose, a question is not put.
    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Choose { options, .. } => options.is_empty(),
            Self::Slide { .. } | Self::Fly { .. } | Self::Describe { .. } => false,
            _ => self.units().is_empty() && self.wizards().is_empty(),
        }
    }
}
