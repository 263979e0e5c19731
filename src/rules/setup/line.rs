//! The line of battle of an army that has no ready deployment (GAME-DRAW-UP).
//!
//! It is worked out from the army and the terrain alone, so every unit is given its place in the
//! same line, whatever the order in which they go down.

use std::cmp::Reverse;

use super::{detachments::ELBOW_ROOM, escorts, field::Field};
use crate::{
    content::Category,
    geometry::{Pose, Vector},
    rules::{Id, Table, Unit},
};

/// The inches between neighbours, when the table is crowded and when it is not.
const NARROWEST_GAP: f64 = 1.0;
const WIDEST_GAP: f64 = 2.0;
/// Troops whose missiles fly no further than this are there to fight.
const THROWN_RANGE: f64 = 12.0;

/// In order from the centre of the line to its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    LoneCharacter,
    Infantry,
    /// Monsters and chariots.
    Shock,
    Skirmishers,
    Shooters,
    Artillery,
    Cavalry,
}

impl Role {
    pub fn of(table: &Table, unit: &Unit) -> Self {
        let shoots = unit.profile.usual_missile().is_some_and(|it| it.range > THROWN_RANGE);
        match unit.profile.troop.category() {
            Category::WarMachine => Self::Artillery,
            Category::Monster | Category::Chariot => Self::Shock,
            Category::Cavalry => Self::Cavalry,
            Category::Infantry if unit.profile.character => Self::LoneCharacter,
            Category::Infantry if table.flight(unit).is_some() => Self::Cavalry,
            Category::Infantry if shoots => Self::Shooters,
            Category::Infantry if unit.skirmishes() => Self::Skirmishers,
            Category::Infantry => Self::Infantry,
        }
    }

    pub fn shoots(self) -> bool {
        matches!(self, Self::Shooters | Self::Artillery)
    }
}

/// A unit with its detachments beside it.
struct Block<'a> {
    unit: &'a Unit,
    role: Role,
    leads: bool,
    /// From left to right.
    members: Vec<&'a Unit>,
    size: Vector,
}

impl<'a> Block<'a> {
    fn of(table: &Table, unit: &'a Unit, bodies: &'a [Unit]) -> Self {
        let mut members = vec![unit];
        let is_ours = |it: &&Unit| table.regiment_of(it).is_some_and(|it| it.id == unit.id);
        for (nth, detachment) in bodies.iter().filter(is_ours).enumerate() {
            members.insert(if nth.is_multiple_of(2) { members.len() } else { 0 }, detachment);
        }
        let width: f64 = members.iter().map(|it| it.size().x + ELBOW_ROOM).sum();
        let depth = members.iter().map(|it| it.size().y).fold(0.0, f64::max);
        let leads = unit.party().any(|id| table.any_unit(id).is_some_and(|it| it.general));
        let size = Vector::new(width - ELBOW_ROOM, depth);
        Self { unit, role: Role::of(table, unit), leads, members, size }
    }

    /// How far to the right of the block's middle a member stands. A character's is its unit's.
    fn offset_of(&self, id: Id) -> Option<f64> {
        let nth = self.members.iter().position(|it| it.party().any(|member| member == id))?;
        let before: f64 = self.members[..nth].iter().map(|it| it.size().x + ELBOW_ROOM).sum();
        Some(before + (self.members[nth].size().x - self.size.x) / 2.0)
    }
}

/// The army that a unit was mustered with, if the scenario gives none of it a post.
pub(super) fn unposted_army<'a>(table: &Table<'a>, unit: &Unit) -> Option<Vec<&'a Unit>> {
    let musters = &table.scenario.force(unit.army)?.units;
    let army = table.units.iter().filter(|it| it.army == unit.army).take(musters.len());
    musters.iter().all(|it| it.post.is_none()).then(|| army.collect())
}

/// A unit's place, in the zone whose front edge has this middle.
pub(super) fn pose(table: &Table, unit: &Unit, middle: Pose) -> Option<Pose> {
    let bodies = escorts::bodies(table, &unposted_army(table, unit)?);
    let regiments = bodies.iter().filter(|it| table.regiment_of(it).is_none());
    let blocks = regiments.map(|it| Block::of(table, it, &bodies)).collect();
    let mut field = Field::new(table, middle);
    let lines = in_two_lines(blocks, field.width());
    for (line, is_reserve) in lines.iter().zip([false, true]) {
        for (block, across) in line.iter().zip(spread(line, field.width())) {
            let spot = field.claim(block.unit, block.role, block.size, across, is_reserve);
            if let Some(offset) = block.offset_of(unit.id) {
                return Some(Pose::new(middle.spot(spot + Vector::X * offset), middle.facing));
            }
        }
    }
    None
}

/// What the front has no room for stands behind it: the cheapest of those that do not shoot.
fn in_two_lines(mut blocks: Vec<Block>, width: f64) -> [Vec<Block>; 2] {
    blocks.sort_by_key(|it| (!it.leads, !it.role.shoots(), Reverse(it.unit.points)));
    let mut room = width;
    let (front, reserve) = blocks.into_iter().partition(|block: &Block| {
        let fits = block.size.x + NARROWEST_GAP <= room;
        room -= if fits { block.size.x + NARROWEST_GAP } else { 0.0 };
        fits
    });
    let mut lines: [Vec<Block>; 2] = [front, reserve];
    for line in &mut lines {
        line.sort_by_key(|it| (!it.leads, it.role, Reverse(it.unit.points)));
    }
    lines
}

/// How far right of the centre each belongs: the first on it, and each next on the shorter wing.
fn spread(line: &[Block], width: f64) -> Vec<f64> {
    let spare = width - line.iter().map(|it| it.size.x).sum::<f64>();
    let gap = (spare / (line.len() + 1) as f64).clamp(NARROWEST_GAP, WIDEST_GAP);
    let Some(centre) = line.first() else { return Vec::new() };
    let (mut left, mut right) = (centre.size.x / 2.0, centre.size.x / 2.0);
    let wings = line[1..].iter().map(|block| {
        let (wing, way) = if right <= left { (&mut right, 1.0) } else { (&mut left, -1.0) };
        *wing += gap + block.size.x;
        way * (*wing - block.size.x / 2.0)
    });
    std::iter::once(0.0).chain(wings).collect()
}
