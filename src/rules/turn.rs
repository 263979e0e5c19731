//! The order of play (TURN-SEQ): one schedule for each sub-phase.

use bevy_ecs::{
    prelude::*,
    schedule::{ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor},
    system::ScheduleSystem,
};
use strum::IntoEnumIterator;

use super::{
    Action, ActionKind, Clock, Condition, Deeds, Goal, Id, Modifier, PhaseDeeds, Play, Reading,
    Status, Throw, ability,
    board::{Setting, View},
    charge, combat, index, magic, movement, rule, settle, setup, shooting, special, strategy,
    victory,
};
use crate::content::{Cue, HouseRule, Purpose, Side, SubPhase};

/// The first round after which a battle of random length may end.
const DUSK: u8 = 5;

/// Does a sub-phase's upkeep and queues its work.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Begin(pub SubPhase);

/// Ends a sub-phase.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Advance;

pub fn add_schedules(world: &mut World) {
    use SubPhase::*;
    let opening =
        world.resource::<Setting>().0.terms.opening.map_or(StartOfTurn, |it| it.sub_phase);
    let mut add = |label, systems: ScheduleConfigs<ScheduleSystem>| {
        let is_first = move |status: Res<Status>| label == opening && status.clock.turn == 1;
        add_schedule(world, Begin(label), (open_play().run_if(is_first), systems).chain());
    };
    add(Muster, magic::open_battle.into_configs());
    add(SpellGeneration, magic::generate_spells.into_configs());
    add(Deployment, setup::begin.into_configs());
    add(
        StartOfTurn,
        (
            forget_last_turn,
            lapse_conditions,
            take_stock(),
            magic::start_turn,
            special::test_stupidity,
            movement::roll_for_ambushers,
            cue(Cue::StartOfOwnTurn),
            cue(Cue::StartOfAnyTurn),
        )
            .chain(),
    );
    add(Winds, (take_stock(), magic::magic_phase).chain());
    add(
        Command,
        (take_stock(), magic::command, cue(Cue::OwnCommand), cue(Cue::AnyCommand)).chain(),
    );
    add(Conjuration, strategy::begin_conjuration.into_configs());
    add(Rally, strategy::begin_rally.into_configs());
    add(
        DeclareCharges,
        (take_stock(), magic::declare_charges, special::compel_charges, charge::begin_declaring)
            .chain(),
    );
    add(ChargeMoves, charge::begin_moving.into_configs());
    add(CompulsoryMoves, (magic::charges_moved, movement::begin_compulsory).chain());
    add(RemainingMoves, movement::begin_remaining.into_configs());
    add(Shooting, (take_stock(), cue(Cue::OwnShooting), shooting::begin).chain());
    add(Combat, (take_stock(), cue(Cue::StartOfCombat), combat::begin).chain());
    let cues = (cue(Cue::EndOfOwnTurn), cue(Cue::EndOfAnyTurn)).chain();
    add(EndOfTurn, (take_stock(), charge::disperse, cues, magic::end_turn).chain());
    // An opening may begin in the middle of a phase.
    let deploying = |status: Res<Status>| status.clock.sub_phase == Deployment;
    add_schedule(world, Advance, (take_stock().run_if(deploying), advance).chain());
    add_schedule(world, settle::Settle, settle::systems());
}

fn open_play() -> ScheduleConfigs<ScheduleSystem> {
    (magic::begin_play, cue(Cue::StartOfBattle)).chain()
}

fn cue(at: Cue) -> ScheduleConfigs<ScheduleSystem> {
    let everyone = matches!(
        at,
        Cue::StartOfBattle
            | Cue::StartOfAnyTurn
            | Cue::EndOfAnyTurn
            | Cue::AnyCommand
            | Cue::StartOfCombat
    );
    (move |mut play: Play| ability::cue_side(&mut play, at, everyone)).into_configs()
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
fn advance(mut play: Play) {
    let (scenario, first, now) = (play.scenario(), play.status().first, play.status().clock);
    let next = match now.sub_phase {
        SubPhase::Deployment => {
            let opening = scenario.terms.opening;
            let sub_phase = opening.map_or(SubPhase::StartOfTurn, |opening| opening.sub_phase);
            Clock { turn: 1, round: 1, side: first, sub_phase }
        }
        SubPhase::EndOfTurn => {
            let daemons =
                play.table().units.iter().any(|it| it.side == Side::Neutral && !it.is_gone());
            let side = match now.side {
                Side::Neutral => first,
                second if second != first && daemons => Side::Neutral,
                player => player.opponent(),
            };
            if victory::an_army_is_gone(&play.table())
                || (side == first && is_the_last(&mut play, now.round))
            {
                return victory::declare(&mut play);
            }
            let round = now.round.saturating_add((side == first).into());
            Clock { turn: now.turn + 1, round, side, sub_phase: SubPhase::StartOfTurn }
        }
        current => {
            let sub_phase = SubPhase::iter().find(|&next| next > current).unwrap_or(current);
            Clock { sub_phase, ..now }
        }
    };
    play.begin_sub_phase(next);
}

/// Whether the battle ends with this round (GAME-LENGTH).
fn is_the_last(play: &mut Play, round: u8) -> bool {
    let scenario = play.scenario();
    if !scenario.plays(HouseRule::RandomLength) {
        return round >= scenario.terms.rounds;
    }
    let play = &mut *play.begin(Action::new(ActionKind::Verdict, rule::GAME_LENGTH));
    let throw = Throw::new(rule::GAME_LENGTH, Purpose::GameLength, play.status().first)
        .basis("On 10 or more the battle ends")
        .adding(&[Modifier::new(round, "The round", rule::GAME_LENGTH)]);
    round >= DUSK
        && throw
            .test(play, (1, Reading::Sum), Goal::AtLeast(10), |roll| roll.score >= 10)
            .succeeded()
}

fn forget_last_turn(mut units: Query<&mut Deeds>) {
    units.iter_mut().for_each(|mut deeds| *deeds = deeds.next_turn());
}

fn lapse_conditions(mut play: Play) {
    for id in play.table().ids(|_| true) {
        for condition in Condition::FRESH_TURN {
            play.set_condition(rule::TURN_SEQ, id, condition);
        }
    }
}

fn take_stock() -> ScheduleConfigs<ScheduleSystem> {
    (count_heads, index::refresh::<Deeds>).chain()
}

/// Notes each unit's size as a phase begins, for panic (PANIC-CAUSE).
fn count_heads(view: View, mut units: Query<(&Id, &mut Deeds)>) {
    let table = view.table();
    for (&id, mut deeds) in &mut units {
        let Some(unit) = table.any_unit(id) else { continue };
        let (models_at_start, strength_at_start) = (unit.formation.models, table.strength(unit));
        deeds.phase = PhaseDeeds { models_at_start, strength_at_start, ..PhaseDeeds::default() };
    }
}
