//! The states that a unit is in. Its card shows them, so each changes by an event.

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use super::Id;

/// Declares each condition as a field of [`Conditions`] and as a variant of [`Condition`].
macro_rules! conditions {
    ($($(#[$doc:meta])* $variant:ident($field:ident: $value:ty),)*) => {
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
        pub struct Conditions {
            /// It has events of its own, and is shared by the characters in a unit.
            pub fleeing: bool,
            $($(#[$doc])* pub $field: $value,)*
        }

        /// One of a unit's conditions, with its value.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Condition {
            $($variant($value),)*
        }

        impl Conditions {
            pub fn set(&mut self, condition: Condition) {
                match condition {
                    $(Condition::$variant(value) => self.$field = value,)*
                }
            }

            pub fn has(&self, condition: Condition) -> bool {
                match condition {
                    $(Condition::$variant(value) => self.$field == value,)*
                }
            }

            pub fn all(self) -> impl Iterator<Item = Condition> {
                [$(Condition::$variant(self.$field),)*].into_iter()
            }
        }
    };
}

conditions! {
    MustCharge(must_charge: bool),
    DeclaredCharge(declared_charge: bool),
    Marched(marched: bool),
    Afraid(afraid: bool),
    /// By the shock of a First Charge, or by terrain that baulked its own.
    Disrupted(disrupted: bool),
    /// It flew, although it is faster on foot.
    TookWing(took_wing: bool),
    /// A character who was one too many for the fighting rank, in this round of combat.
    Retired(retired: bool),
    /// Only an effect with this id or a later one can make it frenzied.
    LostFrenzy(lost_frenzy: Option<Id>),
    LostHandlers(lost_handlers: u8),
    Stupefied(stupefied: bool),
    HasCharged(has_charged: bool),
    HasLostACombat(has_lost_a_combat: bool),
    UsedShieldwall(used_shieldwall: bool),
    /// A trooper has stepped forward for a challenge, and is told apart as a champion is.
    StandIn(stand_in: bool),
    /// SR-BLESSED.
    Blessed(blessed: bool),
    UsedScroll(used_scroll: bool),
    /// It scouted or made a Vanguard move, and cannot charge in the first round.
    RangedAhead(ranged_ahead: bool),
    /// The illusion that it is fleeing from.
    FooledBy(fooled_by: Option<Id>),
    /// The challenger whom this character, or this regiment's champion, is hiding from.
    HidesFrom(hides_from: Option<Id>),
    /// A war machine cannot fire until this round is over.
    JammedUntil(jammed_until: u8),
    /// It stays off the table until this player turn is over.
    AwayUntil(away_until: u16),
    /// It was set down on top of impassable terrain.
    Perched(perched: bool),
    /// Its next roll is the average.
    RollsAverage(rolls_average: bool),
    /// A fallen mirror image that has been found real or false.
    Unmasked(unmasked: bool),
}

impl Condition {
    /// What every unit returns to as a turn starts.
    pub const FRESH_TURN: [Self; 7] = [
        Self::MustCharge(false),
        Self::DeclaredCharge(false),
        Self::Marched(false),
        Self::Afraid(false),
        Self::Disrupted(false),
        Self::TookWing(false),
        Self::Retired(false),
    ];
}
