//! The vocabulary in which spells and miscasts are written. A list of effects is a sequence.

use serde::{Deserialize, Serialize};

use super::{DiceExpr, Going, Harm, Kin, RuleId, Special, Stat, is_default};

/// Whom an effect falls on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Whom {
    Target,
    /// The wizard alone.
    Caster,
    /// The unit that the wizard has joined, or the wizard when alone.
    CastersUnit,
    /// The same, or else the nearest friendly unit within the spell's longest range.
    CastersUnitOrNearest,
    EveryWizard,
    /// Every unit within a rolled distance of the wizard.
    Within(DiceExpr),
    Everyone,
}

/// How many hits or wounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Amount {
    Dice(DiceExpr),
    WindsStrength,
    /// One for each of the victim's files, up to a limit.
    PerFile(u8),
    /// The points by which the test just taken was failed.
    FailedBy,
    /// The points by which a roll exceeds the victim's Leadership.
    OverLeadership(DiceExpr),
}

/// A point in the game at which an effect ends or acts. "Own" is the caster's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    StartOfRound,
    StartOfAnyTurn,
    StartOfOwnTurn,
    OwnWindsPhase,
    EndOfAnyTurn,
    /// Never the turn in which the effect began.
    EndOfOwnTurn,
    /// When a later spell of the caster's has been resolved.
    AfterCasting,
}

/// How long an effect lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Until {
    Next(Moment),
    RemainsInPlay,
    EndOfGame,
}

/// What a lasting effect does while it lasts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Add(Stat, i8),
    Halve(Stat),
    /// Every characteristic but Wounds is 1, and equipment does nothing.
    Frog,
    Grant(Special),
    /// Added to casting rolls.
    Casting(i8),
    CannotCast,
    /// Added to ward save rolls.
    WardRolls(i8),
    /// The caster's side re-rolls these dice when shooting at the unit.
    DrawsShots(Reroll),
    /// The unit's natural 1s to hit with missiles strike itself.
    ShotsRebound,
    /// The next miscast is not rolled: its wizard is removed, and this effect ends.
    ClaimsNextMiscast,
    /// The Winds Strength is rolled afresh when this effect ends.
    Becalmed,
    On(Moment, Vec<Effect>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reroll {
    Ones,
    Misses,
}

/// A template's form and where it goes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TemplateForm {
    /// A line up to this long, where the player aims it.
    Line(f64),
    /// A disc of this diameter, where the player aims it.
    Round(f64),
    /// The ground within this distance of the wizard's spot.
    AroundCaster(f64),
}

/// The extra move that a conveyance grants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Haste {
    /// Up to the unit's Movement.
    Walk,
    /// In full, a march included.
    March,
    /// A charge, a flee move or an ordinary move, which must be made.
    Step,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// Automatic hits. With no `harm`, the victim is hit with its own combat profile.
    Hits {
        on: Whom,
        count: Amount,
        #[serde(default)]
        harm: Option<Harm>,
        /// Follows once if any wound was caused, with the wounded unit as its target.
        #[serde(default, skip_serializing_if = "is_default")]
        if_wounded: Vec<Effect>,
    },
    /// A hit on the models under a round template centred on the wizard.
    Blast {
        diameter: f64,
        harm: Harm,
    },
    /// Wounds with no roll and no save.
    Wounds {
        on: Whom,
        count: Amount,
    },
    Remove(Whom),
    Test {
        on: Whom,
        against: Stat,
        #[serde(default, skip_serializing_if = "is_default")]
        pass: Vec<Effect>,
        #[serde(default, skip_serializing_if = "is_default")]
        fail: Vec<Effect>,
    },
    Panic {
        on: Whom,
        #[serde(default, skip_serializing_if = "is_default")]
        leadership: i8,
        /// A unit that would pass automatically tests too, and gives ground if it fails.
        #[serde(default, skip_serializing_if = "is_default")]
        shakes_the_fearless: bool,
    },
    Modify {
        on: Whom,
        changes: Vec<Change>,
        until: Until,
    },
    Place {
        form: TemplateForm,
        going: Going,
        until: Until,
        #[serde(default, skip_serializing_if = "is_default")]
        changes: Vec<Change>,
    },
    /// The caster may move this effect's template, or reshape a line up to `longest`. Each unit
    /// that it sweeps over is the target of `strike`.
    Slide {
        distance: DiceExpr,
        longest: f64,
        strike: Vec<Effect>,
    },
    MoveAgain(Haste),
    /// Rolls on a table. A result with no row is rolled again.
    Roll {
        dice: DiceExpr,
        rows: Vec<Row>,
    },
    /// The caster's player picks a characteristic to lose a point, the opponent another to gain one.
    TradeStats,
    IfKin {
        kin: Kin,
        then: Vec<Effect>,
        #[serde(default, skip_serializing_if = "is_default")]
        otherwise: Vec<Effect>,
    },
    /// A further roll on the miscast table.
    Miscast,
    /// One named result of the miscast table.
    MiscastResult(u8),
    /// Changes the Winds Strength, within its limits.
    Winds(i8),
    /// The countered wizard rolls the casting roll again and keeps the lower result.
    Dispel,
    /// Ends the lasting effect that set this off.
    End,
    /// One of these lines, picked at random, goes into the log.
    Describe(Vec<String>),
}

/// One row of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    /// The totals that give it.
    pub on: Vec<u8>,
    /// By default, the rule of whatever rolled on the table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<RuleId>,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

/// The D66 table of miscasts. A result with no row is rolled again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MiscastTable {
    #[serde(deserialize_with = "super::version::<{ super::VERSION }, _>")]
    pub version: u32,
    pub rows: Vec<Row>,
}
