//! Which models of a unit can strike (COMBAT-WHO, TYPE-PRESS, COMBAT-SUPPORT, COMBAT-LOSSES).

use crate::{
    content::{Allowed, Officer, Special, Stat},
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
    /// Its rank and file as the round began.
    pub place: (u16, u16),
    pub enemy: Id,
    /// The other enemy units that are just as near.
    pub others: Vec<Id>,
    /// It meets a charge on its unit's front (WPN-MELEE).
    pub braced: bool,
    /// Its base, and as far beyond as it strikes across a wall.
    pub base: Shape,
    /// Whom it is fighting in a challenge.
    pub rival: Option<Id>,
    /// Which of its unit's `mixed` models it is, if it is one.
    pub kind: Option<u8>,
    /// Its unit's handlers strike beside it.
    pub is_handled: bool,
}

impl Fighter {
    fn at(place: &Place, enemy: Id, base: Shape) -> Self {
        Self {
            who: place.who,
            part: Part::Touching,
            place: (place.rank, place.file),
            enemy,
            others: Vec::new(),
            braced: false,
            base,
            rival: None,
            kind: None,
            is_handled: false,
        }
    }

    /// Two of the rank and file who have the same part against the same enemy.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_plain = |it: &Self| {
            it.rival.is_none()
                && !matches!(it.who, Who::Character(_) | Who::Officer(Officer::Champion))
        };
        is_plain(self)
            && is_plain(other)
            && (self.part, self.enemy, self.braced) == (other.part, other.enemy, other.braced)
            && self.others == other.others
            && (self.kind, self.is_handled) == (other.kind, other.is_handled)
    }

    /// The enemy units that it may strike, the usual one first.
    pub fn enemies(&self) -> impl Iterator<Item = Id> {
        std::iter::once(self.enemy).chain(self.others.iter().copied())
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
    supports_all_round: bool,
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

/// The character or champion in a place.
fn hero_at<'a>(table: &Table<'a>, unit: &'a Unit, place: &Place) -> Option<&'a Unit> {
    match place.who {
        Who::Character(id) => table.unit(id),
        Who::Officer(Officer::Champion) => Some(unit),
        Who::Officer(_) | Who::Trooper => Some(unit).filter(|it| it.profile.character),
    }
}

/// A character or champion who takes no part in the fight (CHAR-RETIRED).
pub(super) fn keeps_out(table: &Table, hero: &Unit) -> bool {
    hero.conditions.hides_from.is_some() || table.is_retired(hero)
}

/// Each model of a unit's fighting ranks, however far from the enemy: a character's own id, a
/// champion's regiment's, or nothing for the rank and file.
pub(super) fn fighting_rank(table: &Table, unit: &Unit) -> Vec<Option<Id>> {
    let ranks = Ranks::of(table, unit);
    let fronts = ranks.fronts(table, unit);
    let is_in_it = |place: &&Place| {
        let is_near = |front: &Front| ranks.row(place, front.face) <= ranks.presses.into();
        fronts.iter().any(|front| unit.placement.lodging.is_some() || is_near(front))
    };
    let heroes = ranks.places.iter().filter(is_in_it).map(|place| hero_at(table, unit, place));
    let present = heroes.filter(|hero| !hero.is_some_and(|it| keeps_out(table, it)));
    present.map(|hero| hero.map(|it| it.id)).collect()
}

pub(super) fn fighters(table: &Table, unit: &Unit) -> Vec<Fighter> {
    let ranks = Ranks::of(table, unit);
    let fronts = ranks.fronts(table, unit);
    let against_the_nearest = |place: &Place| {
        let hero = hero_at(table, unit, place);
        if hero.is_some_and(|hero| keeps_out(table, hero)) {
            return None;
        }
        if let Some(rival) = hero.and_then(|hero| table.status.rival(hero.id)) {
            let standing = |it: &&Unit| it.profile.character || it.has_officer(Officer::Champion);
            let enemy = table.body(table.unit(rival).filter(standing)?).id;
            let base = place.base(unit.placement.pose);
            return Some(Fighter { rival: Some(rival), ..Fighter::at(place, enemy, base) });
        }
        let open = fronts.iter().filter(|it| {
            it.enemy.formation.models > 1 || table.status.rival(it.enemy.id).is_none()
        });
        let mut near: Vec<_> = open.filter_map(|front| ranks.fighter(place, front)).collect();
        let favourite = hero.unwrap_or(unit).deeds.round.favours;
        near.sort_by_key(|(remoteness, it)| (*remoteness, favourite != Some(it.enemy)));
        let mut near = near.into_iter();
        let (least, fighter) = near.next()?;
        let others = near.filter(|(remoteness, _)| *remoteness == least).map(|(_, it)| it.enemy);
        Some(Fighter { others: others.collect(), ..fighter })
    };
    let mut fighters: Vec<_> = ranks.places.iter().filter_map(against_the_nearest).collect();
    if unit.placement.lodging.is_some()
        || fronts.iter().all(|front| front.enemy.placement.lodging.is_some())
    {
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
    for fighter in &mut fighters {
        fighter.braced = is_braced(table, unit, fighter);
    }
    if !unit.profile.mixed.is_empty() || unit.profile.handlers.is_some() {
        mingle(&ranks.unit, &mut fighters);
    }
    fighters
}

/// Mixed models take the places that strike hardest, and handlers the first of them
/// (SR-MOTLEY-CREW, SR-MONSTER-HANDLERS).
fn mingle(unit: &Unit, fighters: &mut [Fighter]) {
    let mut own: Vec<_> =
        fighters.iter_mut().filter(|it| !matches!(it.who, Who::Character(_))).collect();
    own.sort_by_key(|fighter| fighter.part != Part::Touching);
    if let Some(first) = own.iter_mut().find(|it| it.rival.is_none()) {
        first.is_handled = true;
    }
    let kinds =
        unit.mixed().zip(0..).flat_map(|((_, left), nth)| std::iter::repeat_n(nth, left.into()));
    let plain = own.into_iter().filter(|it| it.who != Who::Officer(Officer::Champion));
    plain.zip(kinds).for_each(|(fighter, kind)| fighter.kind = Some(kind));
}

/// It is noted as the blows begin, or a model whose charger had fallen would strike a second time.
fn is_braced(table: &Table, unit: &Unit, fighter: &Fighter) -> bool {
    let has_charged = |enemy: &Unit| {
        enemy.deeds.charged_into(unit.id)
            && unit
                .engagement
                .contacts
                .iter()
                .any(|it| (it.enemy, it.face) == (enemy.id, Face::Front))
    };
    match &unit.deeds.round.braced[..] {
        [] => fighter.enemies().filter_map(|id| table.unit(id)).any(has_charged),
        noted => noted.contains(&fighter.place),
    }
}

pub(super) fn as_round_began(unit: &Unit) -> Unit {
    unit.with_models(unit.formation.models + unit.deeds.round.slain)
}

impl Ranks {
    fn of(table: &Table, unit: &Unit) -> Self {
        let (unit, extra) = (as_round_began(unit), Special::FightInExtraRank);
        let charged = unit.deeds.charged.is_some();
        let reaches =
            unit.profile.melee(unit.deeds.round.weapon).edge(charged).rules.contains(&extra);
        Self {
            places: unit.places(),
            presses: unit.profile.troop.is_line_infantry()
                && unit.has_flanks()
                && !unit.is_column()
                && !charged,
            supports: reaches || table.has(&unit, extra),
            supports_all_round: table.can(&unit, Allowed::SupportAllRound),
            reach: table.stat(&unit, Stat::M).into(),
            unit,
        }
    }

    fn fronts<'a>(&self, table: &Table<'a>, unit: &Unit) -> Vec<Front<'a>> {
        let ours = self.unit.footprint();
        let fronts = unit.engagement.contacts.iter().filter_map(|contact| {
            let enemy = table.unit(contact.enemy)?;
            let tray = as_round_began(enemy).footprint();
            let face = if unit.has_flanks() { contact.face } else { ours.side_towards(&tray) };
            let (edge, gap) = (ours.edge(face).0, table.fighting_gap(unit, enemy));
            Some(Front { enemy, face, edge, tray, gap })
        });
        fronts.collect()
    }

    /// How many rows of models stand between one and a side of their tray.
    fn row(&self, place: &Place, face: Face) -> usize {
        if self.unit.is_a_lance() {
            return if place.is_outermost(&self.places) { 0 } else { usize::MAX };
        }
        let lines = if face.is_flank() { place.ranks() } else { place.files() };
        let rows = |line| self.places.iter().map(|other| screen(other, place, line, face)).sum();
        lines.map(rows).min().unwrap_or(0)
    }

    /// A model's part against one enemy, with its row and its gap in hundredths of an inch.
    fn fighter(&self, place: &Place, front: &Front) -> Option<((usize, u32), Fighter)> {
        let (face, supporting_row) = (front.face, 1 + usize::from(self.presses));
        let row = self.row(place, face);
        let supports = self.supports && (face == Face::Front || self.supports_all_round);
        let last_row = supporting_row - usize::from(!supports);
        if row > last_row && self.unit.placement.lodging.is_none() {
            return None;
        }
        let (base, enemy) = (place.base(self.unit.placement.pose), &front.tray.grown(front.gap));
        let closed_up = at_the_edge(&base, front);
        let part = match row {
            _ if self.unit.placement.lodging.is_some() => Part::Touching,
            0 if self.unit.is_lone() || self.unit.is_a_lance() || closed_up.touches(enemy) => {
                Part::Touching
            }
            _ if !base.within(self.reach, enemy) => return None,
            0 if front.enemy.is_a_lance() => Part::Touching,
            0 => Part::FightingRank,
            1 if self.presses => Part::Pressing,
            _ => Part::Supporting,
        };
        let gap = (closed_up.gap(enemy) * 100.0) as u32;
        let fighter = Fighter::at(place, front.enemy.id, base.grown(front.gap));
        Some(((row, gap), Fighter { part, ..fighter }))
    }
}

/// A base pushed out to one side of its tray, as the models of a short rank would be.
fn at_the_edge(base: &Shape, Front { edge, face, .. }: &Front) -> Shape {
    let depth = if face.is_flank() { base.size().x } else { base.size().y };
    base.shifted(edge.facing.forward() * -(edge.offset_of(base.centre()).y + depth / 2.0))
}

/// The rows that a model puts between another and one side, along one file or rank.
fn screen(model: &Place, other: &Place, line: u16, face: Face) -> usize {
    let (lines, rows) = if face.is_flank() {
        (model.ranks(), model.files())
    } else {
        (model.files(), model.ranks())
    };
    let is_nearer = match face {
        Face::Front => model.rank < other.rank,
        Face::Rear => model.rank > other.rank,
        Face::Left => model.file < other.file,
        Face::Right => model.file > other.file,
    };
    if is_nearer && lines.contains(&line) { rows.len() } else { 0 }
}
