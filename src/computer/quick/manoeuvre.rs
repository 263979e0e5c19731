//! Where each unit goes: the best of a few moves.

use std::cell::LazyCell;

use super::{
    best, is_a_shooter, is_frail,
    outlook::Outlook,
    spells::{self, knows_a_missile},
    units,
};
use crate::{
    geometry::{Facing, Pose},
    rules::{
        Answer, Ask, Deed, Id, Leg, Table, Unit,
        movement::{Mover, Pace, Route},
        shooting,
    },
};

/// A wizard keeps within the range of most missiles.
const SPELL_RANGE: f64 = 20.0;

/// A move, and how much better it leaves a unit than standing still would.
pub struct MoveOption {
    pub answer: Answer,
    pub end: Pose,
    pub gain: f64,
    /// The part of the gain that comes from the charges that it invites or escapes.
    pub safety: f64,
}

/// The next unit's move, or none once all are content.
pub(super) fn order(table: &Table, ask: &Ask) -> Option<Answer> {
    marching_order(table, ask).into_iter().find_map(|unit| {
        best(move_options(table, unit, ask.pace()?).into_iter().map(|it| (it.gain, it.answer)))
    })
}

/// Regiments go before characters. Those that have let another go first are asked again last.
pub fn marching_order<'a>(table: &Table<'a>, ask: &Ask) -> Vec<&'a Unit> {
    let place = |unit: &Unit| (is_frail(unit), unit.id);
    let gone = table.bodies_of(table.status.clock.side).filter(|unit| {
        unit.deeds.has(Deed::Moved) && !unit.conditions.declared_charge && !unit.conditions.fleeing
    });
    let last = gone.map(place).max();
    let mut movers: Vec<_> = units(table, ask).filter(|unit| unit.company.host.is_none()).collect();
    movers.sort_by_key(|unit| (Some(place(unit)) < last, place(unit)));
    movers
}

pub(super) fn face_the_enemy(table: &Table, id: Id) -> Option<Answer> {
    let unit = table.unit(id)?;
    let facing = Facing::along(quarry(table, unit)?.centre() - unit.centre());
    Some(Answer::Move { unit: id, legs: vec![Leg::Reform { facing, files: unit.frontage() }] })
}

/// The nearest enemy, counting those that are fleeing, alone or behind it as further off.
fn quarry<'a>(table: &Table<'a>, unit: &Unit) -> Option<&'a Unit> {
    let tray = unit.footprint();
    best(table.enemies_of(unit.side).map(|enemy| {
        let aside = !table.faces(unit, &enemy.footprint());
        let detour = 12 * u8::from(enemy.conditions.fleeing)
            + 8 * u8::from(is_frail(enemy))
            + 3 * u8::from(aside);
        (1.0 / (1.0 + tray.gap(&enemy.footprint()) + f64::from(detour)), enemy)
    }))
}

pub fn move_options(table: &Table, unit: &Unit, pace: Pace) -> Vec<MoveOption> {
    let shooter = is_a_shooter(table, unit);
    let content = unit.is_war_machine()
        || unit.placement.lodging.is_some()
        || (shooter && shooting::orders(table, unit).next().is_some());
    let Some(quarry) = quarry(table, unit).filter(|_| !content) else { return Vec::new() };
    let gap = unit.footprint().gap(&quarry.footprint());
    // A march forfeits shooting and magic missiles.
    let casts = table.party(unit).any(|member| table.wizard(member.id).is_some());
    let range = unit
        .profile
        .usual_missile()
        .filter(|_| shooter)
        .map(|it| it.range)
        .or(casts.then_some(SPELL_RANGE));
    let fires = shooter || table.party(unit).any(|member| knows_a_missile(table, member));
    let walks = fires && range.is_some_and(|range| gap < range + f64::from(table.pace(unit)));
    let pace = if walks && pace == Pace::Free { Pace::Walk } else { pace };
    let mover = Mover::new(table, unit, pace).hasty();
    let shy = shooter || (casts && is_frail(unit));
    let mut outlook = Outlook::new(table, unit, quarry, range.filter(|_| shy));
    let (hope, peril) = outlook.rate(unit.placement.pose);
    let options = wishes(&mover, quarry).into_iter();
    let routes = options.filter_map(|legs| mover.clip(&legs));
    let forgone_spells = LazyCell::new(|| spells::forgone_spells(table, unit));
    let stride = |(legs, route): (_, Route)| {
        let (end, answer) = (route.end(), Answer::Move { unit: unit.id, legs });
        let (new_hope, new_peril) = outlook.rate(end);
        let safety = peril - new_peril;
        let forgone = if route.marches { *forgone_spells } else { 0.0 };
        MoveOption { answer, end, gain: new_hope - hope + safety - forgone - 1.0, safety }
    };
    routes.map(stride).collect()
}

/// Moves worth weighing, which may yet be cut short.
fn wishes(mover: &Mover, quarry: &Unit) -> Vec<Vec<Leg>> {
    let (unit, limit) = (mover.unit, mover.limit());
    let facing = Facing::along(quarry.centre() - unit.centre());
    if unit.roams() {
        let ways = (0..8).map(|eighth| facing.turned(f64::from(eighth) * 45.0).forward());
        let steps = ways.flat_map(|way| [way * limit, way * limit / 2.0]);
        let to = |step| {
            vec![Leg::Roam(Pose::new(unit.centre() + step, facing).advanced(unit.size().y / 2.0))]
        };
        return steps.map(to).collect();
    }
    let turn = unit.placement.pose.facing.turn_to(facing);
    let wheels = [0.0, turn, turn / 2.0, 25.0, -25.0, 50.0, -50.0].into_iter();
    let swings = wheels.flat_map(|degrees| {
        let left = (limit - degrees.abs().to_radians() * unit.size().x).max(0.0);
        [1.0, 0.5, 0.0].map(|share| vec![Leg::Wheel(degrees), Leg::Advance(left * share)])
    });
    let files = unit.frontage();
    let others = [
        Leg::Reform { facing, files },
        Leg::Back(limit),
        Leg::Sidestep(limit),
        Leg::Sidestep(-limit),
    ];
    let direct = mover.plan(quarry.centre(), None).map(|(legs, _)| legs);
    swings.chain(others.map(|leg| vec![leg])).chain(direct).collect()
}
