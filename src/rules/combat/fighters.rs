//! Which models of a unit can strike (COMBAT-WHO, TYPE-PRESS, COMBAT-SUPPORT, COMBAT-LOSSES).

use crate::{
    content::{Officer, Special, Stat},
    geometry::{Face, Shape},
    rules::{Contact, Id, Place, Table, Unit, Who},
};

/// How a model takes part, in the order in which casualties are taken from the attackers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    FightingRank,
    Touching,
    Pressing,
    Supporting,
}

/// One model that can strike.
pub(super) struct Fighter {
    pub who: Who,
    pub part: Part,
    pub enemy: Id,
    pub base: Shape,
}

/// A unit's ranks as the round began, since those that replace the slain do not strike.
struct Ranks {
    unit: Unit,
    places: Vec<Place>,
    presses: bool,
    supports: bool,
    reach: f64,
}

pub(super) fn fighters(table: &Table, unit: &Unit) -> Vec<Fighter> {
    let ranks = Ranks::of(table, unit);
    let tray_of = |enemy| table.unit(enemy).map(|enemy| as_round_began(enemy).footprint());
    let enemies: Vec<_> =
        unit.contacts.iter().filter_map(|it| Some((it, tray_of(it.enemy)?))).collect();
    let against_the_nearest = |place| {
        let options = enemies.iter().filter_map(|(it, tray)| ranks.fighter(place, it, tray));
        options.min_by_key(|(remoteness, _)| *remoteness).map(|(_, fighter)| fighter)
    };
    let mut fighters: Vec<_> = ranks.places.iter().filter_map(against_the_nearest).collect();
    fighters.sort_by_key(|fighter| fighter.part);
    let mut slain = unit.deeds.round.slain;
    fighters.retain(|fighter| {
        let spared = matches!(fighter.who, Who::Character(_) | Who::Officer(Officer::Champion));
        let falls = slain > 0 && !spared;
        slain -= u16::from(falls);
        !falls
    });
    fighters
}

fn as_round_began(unit: &Unit) -> Unit {
    unit.with_models(unit.models + unit.deeds.round.slain)
}

impl Ranks {
    fn of(table: &Table, unit: &Unit) -> Self {
        let (unit, extra) = (as_round_began(unit), Special::FightInExtraRank);
        let charged = unit.deeds.charged.is_some();
        let edge = unit.deeds.round.weapon.edge(charged);
        Self {
            places: unit.places(),
            presses: unit.profile.troop.is_line_infantry() && !unit.is_column() && !charged,
            supports: table.has(&unit, extra) || edge.rules.contains(&extra),
            reach: table.stat(&unit, Stat::M).into(),
            unit,
        }
    }

    /// A model's part against one enemy, with its row and its gap in hundredths of an inch.
    fn fighter(
        &self,
        place: &Place,
        contact: &Contact,
        enemy: &Shape,
    ) -> Option<((usize, u32), Fighter)> {
        let (base, face) = (place.base(self.unit.pose), contact.face);
        let row = self.places.iter().filter(|other| screens(other, place, face)).count();
        let closed_up = self.at_the_edge(&base, face);
        let supporting_row = 1 + usize::from(self.presses);
        let part = match row {
            0 if self.unit.is_lone() || closed_up.touches(enemy) => Part::Touching,
            _ if !base.within(self.reach, enemy) => return None,
            0 => Part::FightingRank,
            1 if self.presses => Part::Pressing,
            _ if self.supports && face == Face::Front && row == supporting_row => Part::Supporting,
            _ => return None,
        };
        let gap = (closed_up.gap(enemy) * 100.0) as u32;
        Some(((row, gap), Fighter { who: place.who, part, enemy: contact.enemy, base }))
    }

    /// A base pushed out to one side of its tray, as the models of a short rank would be.
    fn at_the_edge(&self, base: &Shape, face: Face) -> Shape {
        let edge = self.unit.footprint().edge(face).0;
        base.shifted(edge.facing.forward() * -edge.offset_of(base.edge(face).0.at.vector()).y)
    }
}

/// Whether a model stands between another and one side of their tray.
fn screens(model: &Place, other: &Place, face: Face) -> bool {
    match face {
        Face::Front => model.file == other.file && model.rank < other.rank,
        Face::Rear => model.file == other.file && model.rank > other.rank,
        Face::Left => model.rank == other.rank && model.file < other.file,
        Face::Right => model.rank == other.rank && model.file > other.file,
    }
}
