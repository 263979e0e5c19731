//! How many turns a lasting effect has to work in.

use crate::{
    content::{Moment, Side, Until},
    rules::Table,
};

/// Each turn of an effect that may be ended counts this much of the one before.
const FRAGILE: f64 = 0.65;
/// The same for one that cannot be, since its unit may yet be lost or out of the fight.
const PERMANENT: f64 = 0.75;
/// What an effect does as it ends is some way off.
const AN_ENDING: f64 = 0.5;

/// The turns from this one on, of which the later count for less.
#[derive(Clone, Copy)]
pub struct Span {
    /// The caster's side.
    side: Side,
    own: f64,
    enemy: f64,
    is_own_turn: bool,
}

impl Span {
    pub fn of(table: &Table, side: Side, until: Until) -> Self {
        let (clock, rounds) = (table.status.clock, table.scenario.terms.rounds);
        let (is_own_turn, opens_the_round) = (clock.side == side, clock.side == table.status.first);
        let left =
            2 * u16::from(rounds.saturating_sub(clock.round)) + 1 + u16::from(opens_the_round);
        let (turns, fade) = match until {
            Until::Next(Moment::StartOfOwnTurn | Moment::OwnWindsPhase) => {
                (1 + u16::from(is_own_turn), 1.0)
            }
            Until::Next(Moment::EndOfOwnTurn) => (2 + u16::from(is_own_turn), 1.0),
            Until::Next(Moment::StartOfRound) => (1 + u16::from(opens_the_round), 1.0),
            Until::Next(
                Moment::StartOfAnyTurn
                | Moment::StartOfTargetsTurn
                | Moment::AnyCommand
                | Moment::OwnCharges
                | Moment::AnyCompulsoryMoves
                | Moment::EndOfOwnMoves
                | Moment::EndOfAnyTurn
                | Moment::EndOfAttempt
                | Moment::AfterCasting,
            ) => (1, 1.0),
            Until::OutFromUnder => (2, 1.0),
            Until::RemainsInPlay | Until::Unbound => (left, FRAGILE),
            Until::EndOfGame
            | Until::Next(
                Moment::Beginning | Moment::Ending | Moment::Crossed | Moment::Neared(_),
            ) => (left, PERMANENT),
        };
        let (mut span, mut weight) = (Self { side, own: 0.0, enemy: 0.0, is_own_turn }, 1.0);
        for nth in 0..turns.min(left) {
            weight *= if nth > 1 { fade } else { 1.0 };
            *if (nth % 2 == 0) == is_own_turn { &mut span.own } else { &mut span.enemy } += weight;
        }
        span
    }

    pub fn turns(self) -> f64 {
        self.own + self.enemy
    }

    pub fn turns_of(self, side: Side) -> f64 {
        if side == self.side { self.own } else { self.enemy }
    }

    /// The turns in which a side is charged and shot at.
    pub fn turns_against(self, side: Side) -> f64 {
        self.turns() - self.turns_of(side)
    }

    /// How often a moment is yet to come, for an effect on a unit of the `bearer` side.
    pub fn wakings(self, moment: Moment, bearer: Side, in_play: bool) -> f64 {
        let starts =
            |side| self.turns_of(side) - f64::from((side == self.side) == self.is_own_turn);
        match moment {
            // Ending it early does not stop what it does as it ends.
            Moment::Beginning | Moment::Ending if in_play => 0.0,
            Moment::Beginning | Moment::Crossed | Moment::Neared(_) => 1.0,
            Moment::Ending => AN_ENDING,
            Moment::StartOfRound => (self.turns() - 1.0) / 2.0,
            Moment::StartOfAnyTurn | Moment::AnyCommand => self.turns() - 1.0,
            Moment::StartOfOwnTurn
            | Moment::OwnWindsPhase
            | Moment::OwnCharges
            | Moment::EndOfOwnTurn => starts(self.side),
            Moment::StartOfTargetsTurn => starts(bearer),
            Moment::EndOfOwnMoves | Moment::EndOfAttempt | Moment::AfterCasting => self.own,
            Moment::AnyCompulsoryMoves | Moment::EndOfAnyTurn => self.turns(),
        }
    }
}
