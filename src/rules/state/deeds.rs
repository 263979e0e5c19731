//! What the rules remember about a unit. No card shows it, so it needs no events.

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use super::Id;
use crate::rules::Way;
use crate::{
    content::MeleeWeapon,
    geometry::{Face, Point},
    rules::Retreat,
};

/// Forgotten at the start of each turn.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Deeds {
    pub marks: Vec<Deed>,
    pub charged: Option<Impetus>,
    /// The enemies besides its target that its charge would touch, and so is declared against.
    pub also_charged: Vec<Id>,
    /// The way that its player has chosen for its charge.
    pub way: Option<Way>,
    /// A pursuit that met an enemy, which counts as next turn's charge.
    pub pursued_into: Option<Impetus>,
    /// The charger that it went to meet, and how many inches it covered.
    pub counter_charge: Option<(Id, u8)>,
    /// The inches that it rolled for its Random Movement.
    pub strays: Option<u8>,
    /// What it, or a character in it, has shot at.
    pub shot_at: Option<Id>,
    /// Wounds lost that count towards combat result.
    pub bloodied: u16,
    pub round: Round,
    pub phase: PhaseDeeds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Moved,
    /// It has no move left to make in Remaining Moves.
    Halted,
    /// It failed its march test, or has only now come on to the table.
    CannotMarch,
    /// Its charge of this turn was a pursuit or an overrun.
    PursuedIn,
    Rallied,
    TestedImpetuous,
    /// Its charge met an enemy that it was not meant for.
    Blundered,
    Shot,
    Breathed,
    Conveyed,
    TestedFear,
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
    /// It has taken the re-roll that it has once in a turn.
    Rerolled,
    /// The hits that slew it have set off its last act.
    Avenged,
    /// Its turn to strike has come.
    Struck,
    /// It has been called on to the table in this turn, and cannot charge.
    Surfaced,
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Round {
    pub weapon: MeleeWeapon,
    pub slain: u16,
    /// The enemy characters, and the regiments whose champions, its models strike where they touch.
    pub singles_out: Vec<Id>,
    /// The enemy that is struck by those of its models that touch two.
    pub favours: Option<Id>,
    /// It has been asked whom it strikes.
    pub aimed: bool,
    /// Its player shares out its attacks among all whom they can reach.
    pub divides: bool,
    /// The character, or the regiment whose champion, its impacts or stomps are directed at.
    pub crushes: Option<Id>,
    /// The rank and file of each of its models that met a charge on its front.
    pub braced: Vec<(u16, u16)>,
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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PhaseDeeds {
    pub models_at_start: u16,
    pub strength_at_start: u16,
    pub tested_panic: bool,
    /// It has done so since the last spell or miscast began.
    pub tested_since_magic: bool,
    pub moved: bool,
    pub fled: bool,
    pub cast_bound: bool,
    /// Models have fallen since the battle last settled.
    pub fresh_losses: bool,
    pub harmed_by: Option<Id>,
    /// The referee lets it charge, shoot and cast whatever it can see, and whatever it has done.
    pub waived: bool,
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
        let marks = marks.chain(self.pursued_into.map(|_| Deed::PursuedIn));
        Self { marks: marks.collect(), charged: self.pursued_into, ..Self::default() }
    }
}
