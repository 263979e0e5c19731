//! The order of play (TURN-SEQ): one schedule for each sub-phase.

use bevy_ecs::{
    prelude::*,
    schedule::{ScheduleLabel, SingleThreadedExecutor},
    system::ScheduleSystem,
};
use strum::IntoEnumIterator;

use super::{
    Clock, PhaseDeeds, Play, What, charge, combat, magic, movement, rule, settle, setup, shooting,
    special, strategy, victory,
};
use crate::content::SubPhase;

/// Does a sub-phase's upkeep and queues its work.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Begin(pub SubPhase);

pub fn add_schedules(world: &mut World) {
    use SubPhase::*;
    let mut add = |label, systems| add_schedule(world, Begin(label), systems);
    add(Muster, magic::open_battle.into_configs());
    add(SpellGeneration, magic::generate_spells.into_configs());
    add(Deployment, setup::begin.into_configs());
    add(
        StartOfTurn,
        (forget_last_turn, take_stock, magic::start_turn, special::test_stupidity).chain(),
    );
    add(Winds, (take_stock, magic::magic_phase).chain());
    add(Command, take_stock.into_configs());
    add(Conjuration, strategy::begin_conjuration.into_configs());
    add(Rally, strategy::begin_rally.into_configs());
    add(DeclareCharges, (take_stock, special::compel_charges, charge::begin_declaring).chain());
    add(ChargeMoves, charge::begin_moving.into_configs());
    add(CompulsoryMoves, movement::begin_compulsory.into_configs());
    add(RemainingMoves, movement::begin_remaining.into_configs());
    add(Shooting, (take_stock, shooting::begin).chain());
    add(Combat, (take_stock, combat::begin).chain());
    add(EndOfTurn, (take_stock, magic::end_turn).chain());
    add_schedule(world, settle::Settle, settle::systems());
}

fn add_schedule<M>(
    world: &mut World,
    label: impl ScheduleLabel,
    systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems);
    world.add_schedule(schedule);
}

/// Moves the clock on, or ends the battle.
pub fn advance(mut play: Play) {
    let (scenario, first, now) = (play.scenario(), play.status().first, play.status().clock);
    let next = match now.sub_phase {
        SubPhase::Deployment => {
            let opening = scenario.terms.opening;
            let sub_phase = opening.map_or(SubPhase::StartOfTurn, |opening| opening.sub_phase);
            Clock { turn: 1, round: 1, side: first, sub_phase }
        }
        SubPhase::EndOfTurn => {
            let side = now.side.opponent();
            let round = now.round.saturating_add((side == first).into());
            if round > scenario.terms.rounds || victory::an_army_is_gone(&play.table()) {
                return victory::declare(&mut play);
            }
            Clock { turn: now.turn + 1, round, side, sub_phase: SubPhase::StartOfTurn }
        }
        current => {
            let sub_phase = SubPhase::iter().find(|&next| next > current).unwrap_or(current);
            Clock { sub_phase, ..now }
        }
    };
    if now.sub_phase == SubPhase::Deployment {
        // An opening may begin in the middle of a phase.
        count_heads(&mut play);
    }
    play.emit(rule::TURN_SEQ, What::Began(next));
}

fn forget_last_turn(mut play: Play) {
    for id in play.table().ids(|_| true) {
        play.note(id, |deeds| *deeds = deeds.next_turn());
    }
}

/// Notes each unit's size as a phase begins, for panic (PANIC-CAUSE).
fn take_stock(mut play: Play) {
    count_heads(&mut play);
}

fn count_heads(play: &mut Play) {
    let table = play.table();
    let sizes: Vec<_> =
        table.units.iter().map(|unit| (unit.id, unit.models, table.strength(unit))).collect();
    for (id, models_at_start, strength_at_start) in sizes {
        let phase = PhaseDeeds { models_at_start, strength_at_start, ..PhaseDeeds::default() };
        play.note(id, |deeds| deeds.phase = phase);
    }
}
