//! Everything that can happen. Logs, animations and reports are made from these alone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Action, Cast, Charge, Clock, Condition, Fate, Feature, Form, Formula, Id, Lasting, Lodging,
    Modifier, Reaction, Reckoning, Roll, Template, Unit, Well, Whereabouts, Wizard, Zone,
};
use crate::{
    content::{FormationKind, MissileWeapon, RuleId, Side},
    geometry::{Face, Point, Pose},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub rule: RuleId,
    pub what: What,
    pub action: Arc<Action>,
}

impl Event {
    /// One that is made up for show, and belongs to no battle.
    pub fn new(rule: RuleId, what: What) -> Self {
        Self { rule, what, action: Arc::default() }
    }
}

#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum What {
    Began(Clock),
    Roll(Roll),
    ZoneChosen {
        side: Side,
        zone: Zone,
    },
    Deployed {
        unit: Id,
        pose: Pose,
        files: u16,
    },
    FirstTurn {
        side: Side,
    },
    Joined {
        character: Id,
        host: Id,
    },
    Parted {
        character: Id,
        host: Id,
    },
    /// The path runs from where the unit stood to where it stands.
    Moved {
        unit: Id,
        gait: Gait,
        path: Vec<Pose>,
        files: u16,
        distance: f64,
    },
    LeftTheTable {
        unit: Id,
    },
    /// It is kept off the table for now.
    Withdrew {
        unit: Id,
        to: Whereabouts,
    },
    /// A new piece, which has yet to be deployed.
    Summoned {
        unit: Box<Unit>,
        wizard: Option<Box<Wizard>>,
    },
    Formed {
        unit: Id,
        formation: FormationKind,
        closed_up: bool,
    },
    /// Skirmishers have changed their distance from each other.
    Spread {
        unit: Id,
        spacing: super::Spacing,
    },
    /// It entered a building, or left one.
    Lodged {
        unit: Id,
        lodging: Option<Lodging>,
        pose: Pose,
    },
    /// A character moved within its unit.
    Stationed {
        character: Id,
        station: Face,
        /// Its new place in the front rank, if it has chosen one.
        #[serde(default, skip_serializing_if = "crate::content::is_default")]
        file: Option<i16>,
    },
    /// A feature was added or moved.
    TerrainPlaced(Box<Feature>),
    TerrainRemoved {
        feature: Id,
    },
    ChargeDeclared(Charge),
    Reacted {
        unit: Id,
        reaction: Reaction,
    },
    ChargeEnded {
        unit: Id,
        target: Id,
        outcome: ChargeOutcome,
    },
    /// `face` is the enemy's side that is touched, and `with` the unit's own.
    Engaged {
        unit: Id,
        enemy: Id,
        face: Face,
        with: Face,
    },
    Disengaged {
        unit: Id,
        enemy: Id,
    },
    Shot {
        unit: Id,
        target: Id,
        weapon: MissileWeapon,
        shots: u16,
    },
    /// A war machine fired at a spot.
    Bombarded {
        unit: Id,
        weapon: MissileWeapon,
        at: Point,
    },
    /// Here and in a duel, a regiment's id stands for its champion.
    Challenged {
        challenger: Id,
    },
    DuelBegan([Id; 2]),
    DuelEnded([Id; 2]),
    MeleeBegan {
        units: Vec<Id>,
    },
    Struck {
        unit: Id,
        target: Id,
        by: String,
        attacks: u16,
        initiative: u8,
    },
    /// `models` and `hurt` are what the unit is left with.
    Wounded {
        unit: Id,
        wounds: u16,
        slain: u16,
        models: u16,
        hurt: u8,
    },
    ChampionWounded {
        unit: Id,
        wounds: u16,
        slain: bool,
        hurt: u8,
    },
    /// `dented` is all that the war machine has lost.
    Dented {
        unit: Id,
        wounds: u16,
        dented: u8,
    },
    /// Wounds or models were given back.
    Restored {
        unit: Id,
        models: u16,
        hurt: u8,
    },
    MeleeDecided {
        tallies: Vec<Tally>,
        winner: Option<Side>,
    },
    BreakTested {
        unit: Id,
        outcome: Retreat,
    },
    Panicked {
        unit: Id,
    },
    Fled {
        unit: Id,
    },
    Rallied {
        unit: Id,
    },
    Became {
        unit: Id,
        condition: Condition,
    },
    Destroyed {
        unit: Id,
        fate: Fate,
    },
    StandardCaptured {
        unit: Id,
    },
    Learned {
        wizard: Id,
        spells: Vec<RuleId>,
    },
    Steering {
        wizard: Id,
    },
    Winds {
        from: u8,
        to: u8,
    },
    Channelled {
        wizard: Id,
        points: u8,
    },
    PointsLapsed {
        wizard: Id,
        points: u8,
    },
    /// The points that a wizard now has.
    Holds {
        wizard: Id,
        points: u8,
        wells: Vec<Well>,
    },
    /// The spell that a wizard must attempt in every turn.
    Compelled {
        wizard: Id,
        spell: Option<Formula>,
    },
    Enlightened {
        wizard: Id,
        level: u8,
    },
    /// Under a system of magic other than the Winds.
    Reckoned(Reckoning),
    CastDeclared(Cast),
    CastDecided {
        wizard: Id,
        spell: RuleId,
        outcome: CastOutcome,
    },
    /// The spell takes effect.
    SpellReleased(Cast),
    Countered {
        wizard: Id,
        spell: RuleId,
    },
    Miscast {
        wizard: Id,
        name: String,
        text: String,
    },
    /// The models under this template are about to be hit.
    Blast {
        form: Form,
        burst: Burst,
    },
    EffectBegan {
        effect: Box<Lasting>,
        template: Option<Template>,
    },
    EffectEnded {
        effect: Id,
        name: String,
    },
    EffectMoved {
        effect: Id,
        to: Id,
    },
    TemplateMoved {
        effect: Id,
        form: Form,
    },
    /// An ability acts. The text says what it does.
    Invoked {
        unit: Id,
        name: String,
        text: String,
        target: Option<Id>,
    },
    /// One use of an ability is gone, or a reminder is dismissed.
    Spent {
        unit: Id,
        name: String,
    },
    /// Something worth a line in the log that changes no piece.
    Told {
        unit: Option<Id>,
        text: String,
    },
    /// What the referee did or wrote.
    Refereed {
        text: String,
    },
    /// The players withdrew this many answers, dice and all.
    TookBack {
        answers: u16,
    },
    Ended(Verdict),
}

impl What {
    /// It changes a card, and has no sentence or animation of its own.
    pub fn is_silent(&self) -> bool {
        matches!(
            self,
            Self::Became { .. } | Self::Compelled { .. } | Self::Spent { .. } | Self::Spread { .. }
        )
    }

    pub fn loss(&self) -> Option<Loss> {
        match *self {
            Self::Wounded { unit, slain, wounds, .. } => Some(Loss { unit, slain, wounds }),
            Self::ChampionWounded { unit, slain, wounds, .. } => {
                Some(Loss { unit, slain: slain.into(), wounds })
            }
            Self::Dented { unit, wounds, .. } => Some(Loss { unit, slain: 0, wounds }),
            _ => None,
        }
    }
}

/// The models and the wounds that a unit has lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    pub unit: Id,
    pub slain: u16,
    pub wounds: u16,
}

impl Loss {
    /// Counts it in a list that has one loss for each unit.
    pub fn add_to(self, losses: &mut Vec<Self>) {
        match losses.iter_mut().find(|earlier| earlier.unit == self.unit) {
            Some(earlier) => {
                earlier.slain = earlier.slain.saturating_add(self.slain);
                earlier.wounds = earlier.wounds.saturating_add(self.wounds);
            }
            None => losses.push(self),
        }
    }
}

/// Why a unit moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    Move,
    March,
    Reform,
    Charge,
    FailedCharge,
    Flee,
    FallBack,
    GiveGround,
    FollowUp,
    Pursue,
    /// A nudge that keeps a melee in contact.
    CloseUp,
    /// Shoved by a spell or by moving ground.
    Pushed,
    /// Lifted by magic, and set down elsewhere.
    Blink,
    /// Put there by the referee.
    Placed,
}

impl Gait {
    /// Even a flyer makes such a move on the ground (MOVE-FLY).
    pub fn is_on_foot(self) -> bool {
        matches!(self, Self::Pursue | Self::FollowUp | Self::GiveGround)
    }
}

/// What makes a blast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Burst {
    Miscast,
    Stone,
    Ball,
    Breath,
    /// A fire thrower's.
    Column,
    /// A fire spirit's pulse.
    Scorch,
    Lightning,
    /// One that a spell lays on its target.
    Spell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChargeOutcome {
    StruckHome,
    Disordered,
    RanDown,
    Failed,
}

/// The three results of a break test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Retreat {
    GiveGround,
    FallBack,
    Flee,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CastOutcome {
    Failed,
    Cast,
    Mishap,
    IrresistibleForce,
}

/// One side's combat result or victory points, item by item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub side: Side,
    pub items: Vec<Modifier>,
}

impl Tally {
    pub fn total(&self) -> i32 {
        self.items.iter().map(|item| i32::from(item.value)).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub margin: Margin,
    pub tallies: Vec<Tally>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Margin {
    Draw,
    Victory,
    Crushing,
    Conceded,
}
