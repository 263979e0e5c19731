//! What the rules remember about a unit. None of it shows on the table, so it needs no events.

use serde::{Deserialize, Serialize};

use super::Id;
use crate::{
    content::{MeleeWeapon, is_default},
    geometry::{Face, Point},
    rules::Retreat,
};

/// Forgotten at the start of each turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Deeds {
    #[serde(skip_serializing_if = "is_default")]
    pub marks: Vec<Deed>,
    #[serde(skip_serializing_if = "is_default")]
    pub charged: Option<Impetus>,
    /// The enemies besides its target that its charge would touch, and so is declared against.
    #[serde(skip_serializing_if = "is_default")]
    pub also_charged: Vec<Id>,
    /// A pursuit that met an enemy, which counts as next turn's charge.
    #[serde(skip_serializing_if = "is_default")]
    pub pursued_into: Option<Impetus>,
    /// The charger that it went to meet, and how many inches it covered.
    #[serde(skip_serializing_if = "is_default")]
    pub counter_charge: Option<(Id, u8)>,
    /// The inches that it rolled for its Random Movement.
    #[serde(skip_serializing_if = "is_default")]
    pub strays: Option<u8>,
    /// What it, or a character in it, has shot at.
    #[serde(skip_serializing_if = "is_default")]
    pub shot_at: Option<Id>,
    /// Wounds lost that count towards combat result.
    #[serde(skip_serializing_if = "is_default")]
    pub bloodied: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub round: Round,
    pub phase: PhaseDeeds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Moved,
    /// It has no move left to make in Remaining Moves.
    Halted,
    Marched,
    /// It failed its march test, or has only now come on to the table.
    CannotMarch,
    Rallied,
    DeclaredCharge,
    MustCharge,
    TestedImpetuous,
    /// Its charge met an enemy that it was not meant for.
    Blundered,
    Shot,
    Breathed,
    Conveyed,
    TestedFear,
    Afraid,
    Fought,
    FoughtLastTurn,
    FollowedUp,
    FollowedUpLastTurn,
    Pursued,
    /// It caught a unit that fell back from it, so their combat goes on.
    CaughtUp,
    CaughtUpLastTurn,
    Fled,
    FiredAndFled,
    /// The flight that it is about to make is a feint.
    Feigning,
    /// It flew, although it is faster on foot.
    TookWing,
    /// By the shock of a First Charge.
    Disrupted,
}

/// What a charge that struck home is worth in the fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impetus {
    pub target: Id,
    pub face: Face,
    /// Whole inches moved.
    pub inches: u8,
    pub disordered: bool,
}

/// Forgotten after each round of combat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Round {
    pub weapon: MeleeWeapon,
    pub slain: u16,
    /// The enemy characters, and the regiments whose champions, its models strike where they touch.
    pub singles_out: Vec<Id>,
    /// The enemy that is struck by those of its models that touch two.
    pub favours: Option<Id>,
    /// It has been asked whom it strikes.
    #[serde(skip_serializing_if = "is_default")]
    pub aimed: bool,
    /// Its player shares out its attacks among all whom they can reach.
    #[serde(skip_serializing_if = "is_default")]
    pub divides: bool,
    /// The character, or the regiment whose champion, its impacts or stomps are directed at.
    #[serde(skip_serializing_if = "is_default")]
    pub crushes: Option<Id>,
    /// The rank and file of each of its models that met a charge on its front.
    #[serde(skip_serializing_if = "is_default")]
    pub braced: Vec<(u16, u16)>,
    /// A character who was one too many for the fighting rank.
    #[serde(skip_serializing_if = "is_default")]
    pub retired: bool,
    /// The wounds that it dealt in a challenge beyond those needed.
    pub overkill: u16,
    pub retreat: Option<Retreat>,
    pub aftermath: Option<Aftermath>,
    pub gave_ground: Option<Point>,
}

/// What a winner does once the losers have moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aftermath {
    FollowUp(Id),
    Pursue(Id),
    Overrun,
    Restrain,
}

/// Forgotten at the start of each phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PhaseDeeds {
    pub models_at_start: u16,
    pub strength_at_start: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub tested_panic: bool,
    /// It has done so since the last spell or miscast began.
    #[serde(skip_serializing_if = "is_default")]
    pub tested_since_magic: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub moved: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub fled: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub cast_bound: bool,
    /// Models have fallen since the battle last settled.
    #[serde(skip_serializing_if = "is_default")]
    pub fresh_losses: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub harmed_by: Option<Id>,
}

/// What outlasts a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Temper {
    /// Only an effect with this id or a later one can make it frenzied.
    #[serde(skip_serializing_if = "is_default")]
    pub lost_frenzy: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub stupefied: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub has_charged: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub has_lost_a_combat: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub used_shieldwall: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub used_scroll: bool,
    /// It scouted or made a Vanguard move, and cannot charge in the first round.
    #[serde(skip_serializing_if = "is_default")]
    pub ranged_ahead: bool,
    /// The illusion that it is fleeing from.
    #[serde(skip_serializing_if = "is_default")]
    pub fooled_by: Option<Id>,
    /// The challenger whom this character, or this regiment's champion, is hiding from.
    #[serde(skip_serializing_if = "is_default")]
    pub skulks_from: Option<Id>,
    /// A war machine cannot fire until this round is over.
    #[serde(skip_serializing_if = "is_default")]
    pub jammed_until: u8,
    /// It stays off the table until this player turn is over.
    #[serde(skip_serializing_if = "is_default")]
    pub away_until: u16,
    /// It was set down on top of impassable terrain.
    #[serde(skip_serializing_if = "is_default")]
    pub perched: bool,
    /// Its next roll is the average.
    #[serde(skip_serializing_if = "is_default")]
    pub rolls_average: bool,
    /// A fallen mirror image that has been found real or false.
    #[serde(skip_serializing_if = "is_default")]
    pub unmasked: bool,
}

impl Deeds {
    pub fn has(&self, deed: Deed) -> bool {
        self.marks.contains(&deed)
    }

    pub fn mark(&mut self, deed: Deed) {
        self.phase.moved |= deed == Deed::Moved;
        if !self.has(deed) {
            self.marks.push(deed);
        }
    }

    pub fn unmark(&mut self, deed: Deed) {
        self.marks.retain(|&mark| mark != deed);
    }

    /// Whether it struck home this turn, in a charge against this enemy.
    pub fn charged_into(&self, enemy: Id) -> bool {
        self.charged.is_some_and(|it| it.target == enemy || self.also_charged.contains(&enemy))
    }

    pub fn next_turn(&self) -> Self {
        let carried = [
            (Deed::Fought, Deed::FoughtLastTurn),
            (Deed::FollowedUp, Deed::FollowedUpLastTurn),
            (Deed::CaughtUp, Deed::CaughtUpLastTurn),
        ];
        let marks = carried.into_iter().filter(|&(done, _)| self.has(done)).map(|(_, kept)| kept);
        Self { marks: marks.collect(), charged: self.pursued_into, ..Self::default() }
    }
}
