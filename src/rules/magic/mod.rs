//! The hooks through which the base phases reach a magic system, and what all systems share.

pub(super) mod effects;
pub(super) mod lasting;
mod template;
pub mod winds;

use super::{Cast, Id, Legal, Play, Table, Threat};
use crate::content::{MagicSystem, Moment, Side};
pub use template::check_reshape;

/// A point of the turn at which spells may be cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion<'a> {
    Conjuration,
    Moves,
    Shooting,
    Combat,
    Counter(&'a Threat),
}

pub(super) fn open_battle(mut play: Play) {
    match play.scenario().terms.magic {
        MagicSystem::Winds => winds::open_battle(&mut play),
    }
}

pub(super) fn generate_spells(mut play: Play) {
    match play.scenario().terms.magic {
        MagicSystem::Winds => winds::generate_spells(&mut play),
    }
}

pub(super) fn start_turn(mut play: Play) {
    if play.active() == play.status().first {
        lasting::mark(&mut play, Moment::StartOfRound);
    }
    lasting::mark(&mut play, Moment::StartOfOwnTurn);
    lasting::mark(&mut play, Moment::StartOfAnyTurn);
}

pub(super) fn magic_phase(mut play: Play) {
    lasting::mark(&mut play, Moment::OwnWindsPhase);
    match play.scenario().terms.magic {
        MagicSystem::Winds => winds::begin_phase(&mut play),
    }
}

pub(super) fn end_turn(mut play: Play) {
    lasting::mark(&mut play, Moment::EndOfOwnTurn);
    lasting::mark(&mut play, Moment::EndOfAnyTurn);
    match play.scenario().terms.magic {
        MagicSystem::Winds => winds::end_turn(&mut play),
    }
}

pub(super) fn attempt(play: &mut Play, cast: Cast) {
    match play.scenario().terms.magic {
        MagicSystem::Winds => winds::attempt(play, cast, None),
    }
}

pub fn check(table: &Table, cast: &Cast, occasion: Occasion) -> Legal {
    match table.scenario.terms.magic {
        MagicSystem::Winds => winds::check_cast(table, cast, occasion),
    }
}

/// A wizard's legal casts, with no points spent. Templates are sampled.
pub fn casts<'a>(
    table: &'a Table,
    wizard: Id,
    occasion: Occasion<'a>,
) -> impl Iterator<Item = Cast> {
    match table.scenario.terms.magic {
        MagicSystem::Winds => winds::casts(table, wizard, occasion),
    }
}

/// A side's wizards that have something to cast.
pub fn casters(table: &Table, side: Side, occasion: Occasion) -> Vec<Id> {
    table.ids(|unit| unit.side == side && casts(table, unit.id, occasion).next().is_some())
}
