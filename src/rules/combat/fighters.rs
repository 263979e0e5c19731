//! Which models of a unit can strike (COMBAT-WHO, TYPE-PRESS, COMBAT-SUPPORT, COMBAT-LOSSES).

use crate::{
    content::{Officer, Special, Stat},
    geometry::{Face, Pose, Shape},
    rules::{Id, Place, Table, Unit, Who},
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
    /// Its base, and as far beyond as it strikes across a wall.
    pub base: Shape,
    /// Whom it is fighting in a challenge.
    pub rival: Option<Id>,
}

impl Fighter {
    /// Two of the rank and file who have the same part against the same enemy.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_plain = |it: &Self| {
            it.rival.is_none()
                && !matches!(it.who, Who::Character(_) | Who::Officer(Officer::Champion))
        };
        is_plain(self) && is_plain(other) && (self.part, self.enemy) == (other.part, other.enemy)
    }

    /// The character that it is, or else its unit.
    pub fn member<'a>(&self, table: &Table<'a>, unit: &'a Unit) -> Option<&'a Unit> {
        if let Who::Character(id) = self.who { table.unit(id) } else { Some(unit) }
    }
}

/// The models that fight for a building on each side (TERR-BUILDING).
const AT_THE_DOOR: usize = 5;

/// A unit's ranks as the round began, since those that replace the slain do not strike.
struct Ranks {
    unit: Unit,
    places: Vec<Place>,
    presses: bool,
    supports: bool,
    reach: f64,
}

/// One enemy, as it stood when the round began.
struct Front<'a> {
    enemy: &'a Unit,
    /// The unit's own side that it is on.
    face: Face,
    /// The middle of that side.
    edge: Pose,
    tray: Shape,
    gap: f64,
}

pub(super) fn fighters(table: &Table, unit: &Unit) -> Vec<Fighter> {
    let ranks = Ranks::of(table, unit);
    let fronts = unit.contacts.iter().filter_map(|contact| {
        let enemy = table.unit(contact.enemy)?;
        let tray = as_round_began(enemy).footprint();
        let face = if unit.has_flanks() {
            contact.face
        } else {
            ranks.unit.footprint().side_towards(&tray)
        };
        let edge = ranks.unit.footprint().edge(face).0;
        Some(Front { enemy, face, edge, tray, gap: table.fighting_gap(unit, enemy) })
    });
    let fronts: Vec<_> = fronts.collect();
    let against_the_nearest = |place: &Place| {
        let hero = match place.who {
            Who::Character(id) => table.unit(id),
            Who::Officer(Officer::Champion) => Some(unit),
            _ => Some(unit).filter(|it| it.profile.character),
        };
        if hero.is_some_and(|hero| hero.temper.skulks_from.is_some()) {
            return None;
        }
        if let Some(rival) = hero.and_then(|hero| table.status.rival(hero.id)) {
            let standing = |it: &&Unit| it.profile.character || it.has_officer(Officer::Champion);
            let enemy = table.body(table.unit(rival).filter(standing)?).id;
            return Some(Fighter {
                who: place.who,
                part: Part::Touching,
                enemy,
                base: place.base(unit.pose),
                rival: Some(rival),
            });
        }
        let open = fronts
            .iter()
            .filter(|it| it.enemy.models > 1 || table.status.rival(it.enemy.id).is_none());
        open.filter_map(|front| ranks.fighter(place, front))
            .min_by_key(|(remoteness, it)| {
                (*remoteness, unit.deeds.round.favours != Some(it.enemy))
            })
            .map(|(_, it)| it)
    };
    let mut fighters: Vec<_> = ranks.places.iter().filter_map(against_the_nearest).collect();
    if unit.lodging.is_some() || fronts.iter().all(|front| front.enemy.lodging.is_some()) {
        fighters.retain(|fighter| fighter.part <= Part::Touching);
        fighters.sort_by_key(|fighter| (fighter.rival.is_none(), fighter.part != Part::Touching));
        fighters.truncate(AT_THE_DOOR);
    }
    fighters.sort_by_key(|fighter| fighter.part);
    let mut slain = unit.deeds.round.slain;
    fighters.retain(|fighter| {
        let spared = fighter.rival.is_some()
            || matches!(fighter.who, Who::Character(_) | Who::Officer(Officer::Champion));
        let falls = slain > 0 && !spared;
        slain -= u16::from(falls);
        !falls
    });
    fighters
}

pub(super) fn as_round_began(unit: &Unit) -> Unit {
    unit.with_models(unit.models + unit.deeds.round.slain)
}

impl Ranks {
    fn of(table: &Table, unit: &Unit) -> Self {
        let (unit, extra) = (as_round_began(unit), Special::FightInExtraRank);
        let charged = unit.deeds.charged.is_some();
        let edge = unit.deeds.round.weapon.edge(charged);
        Self {
            places: unit.places(),
            presses: unit.profile.troop.is_line_infantry()
                && unit.has_flanks()
                && !unit.is_column()
                && !charged,
            supports: table.has(&unit, extra) || edge.rules.contains(&extra),
            reach: table.stat(&unit, Stat::M).into(),
            unit,
        }
    }

    /// A model's part against one enemy, with its row and its gap in hundredths of an inch.
    fn fighter(&self, place: &Place, front: &Front) -> Option<((usize, u32), Fighter)> {
        let (face, supporting_row) = (front.face, 1 + usize::from(self.presses));
        let row = self.places.iter().filter(|other| screens(other, place, face)).count();
        let last_row = supporting_row - usize::from(!self.supports || face != Face::Front);
        if row > last_row && self.unit.lodging.is_none() {
            return None;
        }
        let (base, enemy) = (place.base(self.unit.pose), &front.tray.grown(front.gap));
        let closed_up = at_the_edge(&base, front);
        let part = match row {
            _ if self.unit.lodging.is_some() => Part::Touching,
            0 if self.unit.is_lone() || closed_up.touches(enemy) => Part::Touching,
            _ if !base.within(self.reach, enemy) => return None,
            0 => Part::FightingRank,
            1 if self.presses => Part::Pressing,
            _ => Part::Supporting,
        };
        let gap = (closed_up.gap(enemy) * 100.0) as u32;
        Some((
            (row, gap),
            Fighter {
                who: place.who,
                part,
                enemy: front.enemy.id,
                base: base.grown(front.gap),
                rival: None,
            },
        ))
    }
}

/// A base pushed out to one side of its tray, as the models of a short rank would be.
fn at_the_edge(base: &Shape, Front { edge, face, .. }: &Front) -> Shape {
    let depth = if face.is_flank() { base.size().x } else { base.size().y };
    base.shifted(edge.facing.forward() * -(edge.offset_of(base.centre()).y + depth / 2.0))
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
