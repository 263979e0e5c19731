//! How good a place is for a unit, judged by the charges that it offers and invites.

use std::collections::BTreeMap;

use super::{is_a_shooter, is_frail, melee};
use crate::{
    content::Going,
    geometry::{Face, Facing, Pose, Shape},
    odds,
    rules::{Id, Table, Unit, charge::ChargeRoll},
};

/// The points for each inch closer to where a unit wants to be, and each degree it faces better.
const AN_INCH: f64 = 3.0;
const A_DEGREE: f64 = 0.3;
/// How much more an inch is worth to a fighting unit in each round, up to the fourth.
const IMPATIENCE: f64 = 0.4;
/// Each inch by which a regiment runs further ahead of the line than `LEAD` costs this much.
const OUT_OF_LINE: f64 = 4.0;
const LEAD: f64 = 2.0;
/// Each inch beyond the general's command range costs this much, up to `OUT_OF_EARSHOT`.
const UNLED: f64 = 4.0;
const OUT_OF_EARSHOT: f64 = 6.0;
/// What it costs a regiment to stop in ground that disorders it.
const DISORDERED: f64 = 25.0;
/// An enemy that is this much beyond reaching a unit may yet be drawn to it.
const TEMPTATION: f64 = 4.0;
/// Each inch by which a frail unit is nearer to an enemy than `SAFE_DISTANCE` costs this much.
const EXPOSED: f64 = 5.0;
const SAFE_DISTANCE: f64 = 10.0;
/// The enemy moves first, so a charge on offer counts for less than one invited.
const OPPORTUNITY: f64 = 0.5;
/// An enemy can charge only one unit. Each other within its reach draws this much of its attention.
const DISTRACTION: f64 = 0.5;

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
pub(super) struct Outlook<'a> {
    table: &'a Table<'a>,
    own: Piece<'a>,
    /// Each with the share of its attention that this unit would have.
    enemies: Vec<(Piece<'a>, f64)>,
    goal: Shape,
    /// The friends that a frail unit would keep near.
    shelters: Vec<Shape>,
    /// The range at which it would rather stay than fight.
    range: Option<f64>,
    /// How far the foremost third of the other fighting regiments are from the enemy.
    line: Option<f64>,
    /// The general's unit and command range, if that is another unit.
    command: Option<(Shape, f64)>,
    rough: Vec<Shape>,
    /// By charger, target and face: staging a melee is slow.
    melees: BTreeMap<(Id, Id, Face), f64>,
}

impl<'a> Outlook<'a> {
    pub fn new(table: &'a Table<'a>, unit: &'a Unit, quarry: &Unit, range: Option<f64>) -> Self {
        let sturdy = || table.bodies_of(unit.side).filter(|it| it.id != unit.id && !is_frail(it));
        let fellows = sturdy().filter(|it| !it.conditions.fleeing && !is_a_shooter(table, it));
        let fellows: Vec<_> = fellows.map(Unit::footprint).collect();
        let enemies =
            table.enemies_of(unit.side).filter(|enemy| !enemy.conditions.fleeing).map(|enemy| {
                let piece = Piece::of(table, enemy);
                let tempting =
                    fellows.iter().filter(|it| piece.tray.within(piece.reach + TEMPTATION, it));
                let others = if is_frail(unit) { 0 } else { tempting.count() };
                (piece, 1.0 / (1.0 + DISTRACTION * others as f64))
            });
        let enemies: Vec<_> = enemies.collect();
        let mut gaps: Vec<_> = fellows.iter().filter_map(|it| nearest(&enemies, it)).collect();
        gaps.sort_by(f64::total_cmp);
        let others = table.bodies_of(unit.side).filter(|it| it.id != unit.id);
        let general = others.flat_map(|it| table.party(it)).find(|it| it.general);
        let rough = table.patches_for(unit).filter(|it| it.going < Going::Impassable);
        Self {
            table,
            own: Piece::of(table, unit),
            enemies,
            goal: quarry.footprint(),
            shelters: sturdy().filter(|_| is_frail(unit)).map(Unit::footprint).collect(),
            range,
            line: gaps.get(gaps.len() / 3).copied(),
            command: general.map(|it| (table.body(it).footprint(), table.command_range(it))),
            rough: rough.filter(|_| !unit.skirmishes()).map(|it| it.shape).collect(),
            melees: BTreeMap::new(),
        }
    }

    /// What it has to hope for there, and what to fear.
    pub fn rate(&mut self, pose: Pose) -> (f64, f64) {
        let (unit, goal) = (self.own.unit, self.goal);
        let tray = unit.footprint_at(pose, unit.formation.files);
        let gap = tray.gap(&goal);
        let waited = self.table.status.clock.round.clamp(1, 4) - 1;
        let haste = if self.range.is_none() { 1.0 + IMPATIENCE * f64::from(waited) } else { 1.0 };
        let mut rating = -AN_INCH * haste * (gap - self.range.map_or(0.0, |it| it * 0.8)).max(0.0);
        if is_frail(unit) {
            let shelter = self.shelters.iter().map(|friend| friend.gap(&tray)).reduce(f64::min);
            rating -= AN_INCH * 2.0 * (shelter.unwrap_or(0.0) - 2.5).max(0.0);
            rating -= EXPOSED
                * nearest(&self.enemies, &tray).map_or(0.0, |it| (SAFE_DISTANCE - it).max(0.0));
        } else {
            let askew = pose.facing.turn_to(Facing::along(goal.centre() - tray.centre())).abs();
            rating -= A_DEGREE * (askew - 10.0).max(0.0);
            rating -=
                OUT_OF_LINE * haste * self.line.map_or(0.0, |line| (line - gap - LEAD).max(0.0));
        }
        if let Some((general, range)) = &self.command {
            rating -= UNLED * (tray.gap(general) - range).clamp(0.0, OUT_OF_EARSHOT);
        }
        if self.rough.iter().any(|it| it.overlaps(&tray)) {
            rating -= DISORDERED;
        }
        let (own, mut opportunity, mut peril) = (Piece { tray, ..self.own }, 0.0_f64, 0.0);
        for nth in 0..self.enemies.len() {
            let (enemy, attention) = self.enemies[nth];
            if !enemy.unit.is_engaged() {
                peril += attention * self.charge(&enemy, &own);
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

fn nearest(enemies: &[(Piece, f64)], tray: &Shape) -> Option<f64> {
    enemies.iter().map(|(enemy, _)| enemy.tray.gap(tray)).reduce(f64::min)
}
