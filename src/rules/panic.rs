//! Panic (PANIC-CAUSE, PANIC-EXEMPT, PANIC-FAIL).

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Action, ActionKind, Clash, Condition, Id, Modifier, Nerve, Play, Retreat, Table, Unit, What,
    agenda::Task, movement, order::Duty, rule, special,
};
use crate::content::{Alarm, Phase, Purpose, Rolling, Special, SubPhase, TroopType};

const SPREAD: f64 = 6.0;
const ALARMING_STRENGTH: u16 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    pub unit: Id,
    pub cause: Cause,
    /// The enemy or the template to run from, if not the nearest enemy.
    pub from: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    HeavyLosses,
    /// What befell this friend.
    Friend(Alarm, Id),
    Magic {
        modifier: Modifier,
        shakes_the_fearless: bool,
        /// It flees, where it would have fallen back.
        routs: bool,
    },
    /// Its victim rallies once this lasting effect is gone.
    Illusion {
        effect: Id,
        name: String,
    },
}

impl Cause {
    /// With the abilities that depend on why a unit tests, and on whose account.
    fn nerve(&self, table: &Table, unit: &Unit) -> Nerve {
        let (alarm, friend) = match *self {
            Self::HeavyLosses => (Some(Alarm::HeavyLosses), None),
            Self::Friend(alarm, friend) => (Some(alarm), table.any_unit(friend)),
            Self::Magic { .. } | Self::Illusion { .. } => (None, None),
        };
        let clash = friend.map(|friend| Clash::between(unit, friend));
        let table = clash.as_ref().map_or(*table, |clash| table.during(clash)).alarmed(alarm);
        let remarks = Some(table.remarks(unit, Rolling::Panic));
        Nerve { remarks, ..table.nerve_for(unit, Rolling::Panic) }
    }

    fn text(&self) -> &str {
        match self {
            Self::HeavyLosses | Self::Friend(Alarm::HeavyLosses, _) => {
                "over a quarter of its models lost"
            }
            Self::Friend(Alarm::FriendDestroyed, _) => "friends destroyed within 6\"",
            Self::Friend(Alarm::FriendBeaten, _) => "friends beaten within 6\"",
            Self::Friend(Alarm::FledThrough, _) => "friends fled through it",
            Self::Magic { modifier, .. } => &modifier.reason,
            Self::Illusion { name, .. } => name,
        }
    }
}

/// Alarms the friends near a unit that has been destroyed or beaten.
pub fn spread(play: &mut Play, unit: &Unit, why: Alarm) {
    if unit.deeds.phase.strength_at_start < ALARMING_STRENGTH
        || unit.profile.troop == TroopType::Swarm
    {
        return;
    }
    let (table, footprint) = (play.table(), unit.footprint());
    let friends = table.bodies_of(unit.side).filter(|friend| friend.id != unit.id);
    let near = friends.filter(|friend| friend.footprint().within(SPREAD, &footprint));
    // SR-LEVIES.
    let are_levies = |unit| table.most_have(unit, Special::Levies);
    let was_expected = why == Alarm::FriendBeaten
        && unit.deeds.round.retreat == Some(Retreat::Flee)
        && are_levies(unit);
    let near = near.filter(|&friend| !was_expected || are_levies(friend));
    let near = near.map(|friend| friend.id).collect();
    alarm(play, near, &Cause::Friend(why, unit.id));
}

/// Tests several units of one side. The order matters only where a commander may run.
pub fn alarm(play: &mut Play, mut units: Vec<Id>, cause: &Cause) {
    let table = play.table();
    let tests = |unit: &Unit| {
        !(unit.deeds.phase.tested_panic
            || is_busy(&table, unit)
            || special::is_fearless(&table, unit))
    };
    units.retain(|&id| table.unit(id).is_some_and(tests));
    let commands = |&id: &Id| table.unit(id).is_some_and(|unit| table.holds_a_commander(unit));
    units.sort_by_key(commands);
    let test = |unit| Test { unit, cause: cause.clone(), from: None };
    if units.iter().any(commands) {
        Duty::Panic.assign(play.agenda(), units, test);
    } else {
        units.into_iter().for_each(|unit| play.then(test(unit)));
    }
}

pub fn note_losses(mut play: Play) {
    let in_combat = play.status().clock.sub_phase.phase() == Phase::Combat;
    for id in play.table().ids(|unit| unit.deeds.phase.fresh_losses) {
        play.note(id, |deeds| deeds.phase.fresh_losses = false);
        let Some(unit) = play.unit(id) else { continue };
        let (phase, guests) = (unit.deeds.phase, unit.company.guests.len() as u16);
        let lost = phase.models_at_start.saturating_sub(unit.formation.models);
        // PANIC-EXEMPT, for a charge that has just ended.
        let charged = play.status().clock.sub_phase == SubPhase::ChargeMoves
            && unit.conditions.declared_charge;
        if !in_combat && !charged && lost * 4 > phase.models_at_start + guests {
            let test = Test { unit: id, cause: Cause::HeavyLosses, from: phase.harmed_by };
            play.following_harm_to(id).then(test);
        }
    }
}

/// Each spell or miscast may test a unit afresh, but only once (WIND-EDGE-PANIC).
pub fn brace_for_magic(play: &mut Play) {
    for id in play.table().ids(|unit| unit.deeds.phase.tested_since_magic) {
        play.note(id, |deeds| deeds.phase.tested_since_magic = false);
    }
}

/// PANIC-EXEMPT.
fn is_busy(table: &Table, unit: &Unit) -> bool {
    unit.conditions.fleeing || unit.is_engaged() || table.status.is_charging(unit.id)
}

pub fn resolve(In((test, _)): Task<Test>, mut play: Play) {
    let Some(unit) = play.unit(test.unit).filter(|unit| unit.company.host.is_none()) else {
        return;
    };
    let table = play.table();
    let (modifier, forced) = match &test.cause {
        Cause::Magic { modifier, shakes_the_fearless, .. } => {
            (Some(modifier.clone()), *shakes_the_fearless)
        }
        _ => (None, false),
    };
    let mut nerve = test.cause.nerve(&table, &unit).with(modifier);
    let is_exempt = forced && nerve.sway.settled.take_if(|passes| *passes).is_some();
    let fearless = is_exempt || special::is_fearless(&table, &unit);
    let phase = unit.deeds.phase;
    let magical = matches!(test.cause, Cause::Magic { .. } | Cause::Illusion { .. });
    let tested = if magical { phase.tested_since_magic } else { phase.tested_panic };
    if is_busy(&table, &unit) || tested || (fearless && !forced) {
        let excuse = match (unit.conditions.fleeing, unit.is_engaged()) {
            (true, _) => "fleeing already",
            (_, true) => "in combat",
            _ if fearless => "fearless",
            _ => "charging",
        };
        if magical && !tested {
            play.tell(rule::PANIC_CAUSE, unit.id, format!("{excuse}, so takes no Panic test"));
        }
        return;
    }
    let named = test.from.and_then(|id| table.unit(id)).filter(|it| it.is_enemy_of(&unit));
    let steady = table.enemies_of(unit.side).filter(|enemy| !enemy.conditions.fleeing);
    let threat = named.or_else(|| Table::nearest(&unit, steady));
    let (from, enemy) = match test.from.and_then(|id| table.template(id)) {
        Some(template) => (template.form.centre(), None),
        None => {
            (threat.map_or(unit.placement.pose.at.vector(), Unit::centre), threat.map(|it| it.id))
        }
    };
    nerve.basis = format!("{}; {}", nerve.basis, test.cause.text());

    let play = &mut *play.begin(Action::new(ActionKind::Panic, rule::PANIC_CAUSE).by(unit.id));
    // One that could not fail does not spare it a later one.
    if nerve.sway.settled != Some(true) {
        play.note(unit.id, |deeds| {
            deeds.phase.tested_panic = true;
            deeds.phase.tested_since_magic = true;
        });
    }
    if nerve.test(play, &unit, rule::PANIC_CAUSE, Purpose::PanicTest).succeeded() {
        return;
    }
    play.emit(rule::PANIC_FAIL, What::Panicked { unit: unit.id });
    let routs = matches!(test.cause, Cause::Magic { routs: true, .. });
    let how = match (fearless, !routs && unit.formation.models * 2 > unit.mustered) {
        (true, _) => Retreat::GiveGround,
        (false, true) => Retreat::FallBack,
        (false, false) => Retreat::Flee,
    };
    if let (Cause::Illusion { effect, .. }, Retreat::Flee) = (&test.cause, how) {
        play.set_condition(rule::PANIC_FAIL, unit.id, Condition::FooledBy(Some(*effect)));
    }
    movement::drive_off(play, unit.id, how, from, enemy);
}
