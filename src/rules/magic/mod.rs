//! The hooks through which the base phases reach a magic system, and what all systems share.

pub(super) mod effects;
mod formulation;
pub(super) mod lasting;
mod questions;
pub mod winds;

use bevy_ecs::{prelude::*, schedule::ScheduleConfigs, system::ScheduleSystem};
pub use effects::Reach;
pub use formulation::{Passage, passage};
pub(super) use questions::{answers, check_answer};

use super::{Cast, Id, Lasting, Legal, Play, Table, Threat, Unit};
use crate::content::{MagicSystem, Moment, Side, SpellKind};

/// A point of the turn at which spells may be cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion<'a> {
    Conjuration,
    Moves,
    Shooting,
    Combat,
    Counter(&'a Threat),
}

impl<'a> Occasion<'a> {
    /// When a type of spell is cast. A counterspell has no occasion without a threat.
    pub fn of(kind: SpellKind, threat: Option<&'a Threat>) -> Option<Self> {
        match kind {
            SpellKind::Enchantment | SpellKind::Hex => Some(Self::Conjuration),
            SpellKind::Conveyance => Some(Self::Moves),
            SpellKind::MagicMissile | SpellKind::Formulation => Some(Self::Shooting),
            SpellKind::Assailment => Some(Self::Combat),
            SpellKind::Counterspell => threat.map(Self::Counter),
        }
    }

    pub fn threat(self) -> Option<&'a Threat> {
        if let Self::Counter(threat) = self { Some(threat) } else { None }
    }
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

/// The armies are deployed, and the first turn is about to begin.
pub(super) fn begin_play(mut play: Play) {
    match play.scenario().terms.magic {
        MagicSystem::Winds => winds::begin_play(&mut play),
    }
}

pub(super) fn start_turn(mut play: Play) {
    if play.active() == play.status().first {
        lasting::mark(&mut play, Moment::StartOfRound);
    }
    for moment in [Moment::StartOfOwnTurn, Moment::StartOfTargetsTurn, Moment::StartOfAnyTurn] {
        lasting::mark(&mut play, moment);
    }
}

/// The daemons' turn has none (WIND-EDGE-DAEMONS).
pub(super) fn magic_phase(mut play: Play) {
    lasting::mark(&mut play, Moment::OwnWindsPhase);
    match play.scenario().terms.magic {
        _ if play.active() == Side::Neutral => {}
        MagicSystem::Winds => winds::begin_phase(&mut play),
    }
}

pub(super) fn command(mut play: Play) {
    lasting::mark(&mut play, Moment::AnyCommand);
}

pub(super) fn declare_charges(mut play: Play) {
    lasting::mark(&mut play, Moment::OwnCharges);
}

pub(super) fn end_of_moves(play: &mut Play) {
    match play.scenario().terms.magic {
        MagicSystem::Winds => winds::compel_after_moves(play),
    }
    lasting::mark(play, Moment::EndOfOwnMoves);
}

pub(super) fn end_turn(mut play: Play) {
    lasting::mark(&mut play, Moment::EndOfOwnTurn);
    lasting::mark(&mut play, Moment::EndOfAnyTurn);
    match play.scenario().terms.magic {
        MagicSystem::Winds => play.then(winds::Step::Lapse),
    }
}

/// What follows from the deaths and moves of the last step.
pub(super) fn settle() -> ScheduleConfigs<ScheduleSystem> {
    let fallen_image = |units: Query<&Unit>| units.iter().any(effects::mirror::is_untested);
    (
        effects::mirror::unmask.run_if(fallen_image),
        lasting::end_orphans.run_if(any_with_component::<Lasting>),
    )
        .chain()
}

/// Queues the spells that must be attempted now, by one wizard or by all of the active side.
pub(super) fn compel(play: &mut Play, occasion: Occasion, wizard: Option<Id>) {
    match play.scenario().terms.magic {
        MagicSystem::Winds => winds::compel(play, occasion, wizard),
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
