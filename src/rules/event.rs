//! Everything that can happen. Logs, animations and reports are made from these alone.

use serde::{Deserialize, Serialize};

use super::{
    Cast, Charge, Clock, Fate, Form, Id, Lasting, Modifier, Reaction, Roll, Template, Zone,
};
use crate::{
    content::{MissileWeapon, RuleId, Side},
    geometry::{Face, Pose},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub rule: RuleId,
    pub what: What,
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
    Blast {
        form: Form,
    },
    EffectBegan {
        effect: Box<Lasting>,
        template: Option<Template>,
    },
    EffectEnded {
        effect: Id,
        name: String,
    },
    TemplateMoved {
        effect: Id,
        form: Form,
    },
    /// Something worth a line in the log that changes no piece.
    Told {
        unit: Option<Id>,
        text: String,
    },
    /// The players withdrew this many answers, dice and all.
    TookBack {
        answers: u16,
    },
    Ended(Verdict),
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
