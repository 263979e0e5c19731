//! Where each unit goes: the best of a few moves, judged by the charges it offers and invites.

use std::collections::BTreeMap;

use super::{best, is_a_shooter, is_frail, melee, units};
use crate::{
    geometry::{Face, Facing, Pose, Shape},
    odds,
    rules::{
        Answer, Ask, Deed, Id, Leg, Table, Unit,
        charge::ChargeRoll,
        movement::{Mover, Pace, Route},
        shooting,
    },
};

/// The points for each inch closer to where a unit wants to be, and each degree it faces better.
const AN_INCH: f64 = 3.0;
const A_DEGREE: f64 = 0.3;
/// Each inch by which a regiment runs further ahead of the line than `LEAD` costs this much.
const OUT_OF_LINE: f64 = 2.0;
const LEAD: f64 = 4.0;
/// The enemy moves first, so a charge on offer counts for less than one invited.
const OPPORTUNITY: f64 = 0.5;
/// A wizard keeps within the range of most missiles.
const SPELL_RANGE: f64 = 20.0;

/// A move, and how much better it leaves a unit than standing still would.
pub struct Stride {
    pub answer: Answer,
    pub end: Pose,
    pub gain: f64,
    /// The part of the gain that comes from the charges that it invites or escapes.
    pub safety: f64,
}

/// The next unit's move, or none once all are content.
pub(super) fn order(table: &Table, ask: &Ask) -> Option<Answer> {
    marching_order(table, ask).into_iter().find_map(|unit| {
        best(strides(table, unit, ask.pace()?).into_iter().map(|it| (it.gain, it.answer)))
    })
}

/// Regiments go before characters. Those that have let another go first are asked again last.
pub fn marching_order<'a>(table: &Table<'a>, ask: &Ask) -> Vec<&'a Unit> {
    let place = |unit: &Unit| (is_frail(unit), unit.id);
    let gone = table.bodies_of(table.status.clock.side).filter(|unit| {
        unit.deeds.has(Deed::Moved) && !unit.deeds.has(Deed::DeclaredCharge) && !unit.fleeing
    });
    let last = gone.map(place).max();
    let mut movers: Vec<_> = units(table, ask).filter(|unit| unit.host.is_none()).collect();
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
        let detour =
            12 * u8::from(enemy.fleeing) + 8 * u8::from(is_frail(enemy)) + 3 * u8::from(aside);
        (1.0 / (1.0 + tray.gap(&enemy.footprint()) + f64::from(detour)), enemy)
    }))
}

pub fn strides(table: &Table, unit: &Unit, pace: Pace) -> Vec<Stride> {
    let shooter = is_a_shooter(table, unit);
    let content = unit.is_war_machine()
        || unit.lodging.is_some()
        || (shooter && shooting::orders(table, unit).next().is_some());
    let Some(quarry) = quarry(table, unit).filter(|_| !content) else { return Vec::new() };
    let gap = unit.footprint().gap(&quarry.footprint());
    // A march forfeits shooting and magic missiles.
    let casts = table.party(unit).any(|member| table.wizard(member.id).is_some());
    let range = unit
        .profile
        .missile
        .filter(|_| shooter)
        .map(|it| it.range())
        .or(casts.then_some(SPELL_RANGE));
    let walks = range.is_some_and(|range| gap < range + f64::from(table.pace(unit)));
    let pace = if walks && pace == Pace::Free { Pace::Walk } else { pace };
    let mover = Mover::new(table, unit, pace).hasty();
    let shy = shooter || (casts && is_frail(unit));
    let mut outlook = Outlook::new(table, unit, quarry, range.filter(|_| shy));
    let (hope, peril) = outlook.rate(unit.pose);
    let options = wishes(&mover, quarry).into_iter();
    let routes = options.filter_map(|legs| mover.clip(&legs));
    let stride = |(legs, route): (_, Route)| {
        let (end, answer) = (route.end(), Answer::Move { unit: unit.id, legs });
        let (new_hope, new_peril) = outlook.rate(end);
        let safety = peril - new_peril;
        Stride { answer, end, gain: new_hope - hope + safety - 1.0, safety }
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
    let turn = unit.pose.facing.turn_to(facing);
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

/// A unit as a charger or a target, with what is slow to work out.
#[derive(Clone, Copy)]
struct Piece<'a> {
    unit: &'a Unit,
    tray: Shape,
    reach: f64,
    roll: ChargeRoll,
}

impl<'a> Piece<'a> {
    fn of(table: &Table, unit: &'a Unit) -> Self {
        let (reach, roll) = (table.charge_reach(unit), ChargeRoll::of(table, unit, false));
        Self { unit, tray: unit.footprint(), reach, roll }
    }
}

/// How good it would be for one unit to stand in one place or another.
struct Outlook<'a> {
    table: &'a Table<'a>,
    own: Piece<'a>,
    enemies: Vec<Piece<'a>>,
    goal: Shape,
    /// The friends that a frail unit would keep near.
    shelters: Vec<Shape>,
    /// The range at which it would rather stay than fight.
    range: Option<f64>,
    /// How far the nearest other fighting regiment is from the quarry.
    line: Option<f64>,
    /// By charger, target and face: staging a melee is slow.
    melees: BTreeMap<(Id, Id, Face), f64>,
}

impl<'a> Outlook<'a> {
    fn new(table: &'a Table<'a>, unit: &'a Unit, quarry: &Unit, range: Option<f64>) -> Self {
        let goal = quarry.footprint();
        let sturdy = || table.bodies_of(unit.side).filter(|it| it.id != unit.id && !is_frail(it));
        let fellows = sturdy().filter(|it| !it.fleeing && !is_a_shooter(table, it));
        let enemies = table.enemies_of(unit.side).filter(|enemy| !enemy.fleeing);
        Self {
            table,
            own: Piece::of(table, unit),
            enemies: enemies.map(|enemy| Piece::of(table, enemy)).collect(),
            goal,
            shelters: sturdy().filter(|_| is_frail(unit)).map(Unit::footprint).collect(),
            range,
            line: fellows.map(|it| it.footprint().gap(&goal)).reduce(f64::min),
            melees: BTreeMap::new(),
        }
    }

    /// What it has to hope for there, and what to fear.
    fn rate(&mut self, pose: Pose) -> (f64, f64) {
        let (unit, goal) = (self.own.unit, self.goal);
        let tray = unit.footprint_at(pose, unit.files);
        let gap = tray.gap(&goal);
        let mut rating = -AN_INCH * (gap - self.range.map_or(0.0, |it| it * 0.8)).max(0.0);
        if is_frail(unit) {
            let shelter = self.shelters.iter().map(|friend| friend.gap(&tray)).reduce(f64::min);
            rating -= AN_INCH * 2.0 * (shelter.unwrap_or(0.0) - 2.5).max(0.0);
        } else {
            let askew = pose.facing.turn_to(Facing::along(goal.centre() - tray.centre())).abs();
            rating -= A_DEGREE * (askew - 10.0).max(0.0);
            rating -= OUT_OF_LINE * self.line.map_or(0.0, |line| (line - gap - LEAD).max(0.0));
        }
        let (own, mut opportunity, mut peril) = (Piece { tray, ..self.own }, 0.0_f64, 0.0);
        for nth in 0..self.enemies.len() {
            let enemy = self.enemies[nth];
            if !enemy.unit.is_engaged() {
                peril += self.charge(&enemy, &own);
            }
            if self.range.is_none() {
                opportunity = opportunity.max(self.charge(&own, &enemy));
            }
        }
        (rating + OPPORTUNITY * opportunity, peril)
    }

    /// What one unit stands to gain by charging another, obstacles aside.
    fn charge(&mut self, charger: &Piece, target: &Piece) -> f64 {
        let (table, Piece { unit, tray, reach, roll }) = (self.table, *charger);
        let ahead = |&spot: &_| tray.arc_of(spot) == Face::Front;
        let sees = || unit.skirmishes() || target.tray.corners().iter().any(ahead);
        if unit.is_war_machine() || !tray.within(reach, &target.tray) || !sees() {
            return 0.0;
        }
        let face = target.tray.arc_of(tray.centre());
        let staged = self.melees.entry((unit.id, target.unit.id, face));
        let gain = *staged.or_insert_with(|| melee::gain(table, unit, target.unit, face));
        if gain > 0.0 { odds::charge(roll, tray.gap(&target.tray)) * gain } else { 0.0 }
    }
}
