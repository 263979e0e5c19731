//! Deployment and ordinary moves, which are told as a whole and not one by one.

use std::collections::BTreeMap;

use super::{Line, Teller, number};
use crate::{
    content::{Phase, Side, Terrain, TerrainKind},
    geometry::Face,
    report::account::party,
    rules::{Gait, Id, Table, Unit, What, Whereabouts},
};

/// More than this many are counted, not named.
const MOST_NAMED: usize = 4;
/// A shorter move, in inches, is a shuffle.
const STRIDE: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Manner {
    Marched,
    Advanced,
    /// This enemy.
    Outflanked(Id),
    /// This feature.
    Entered(Id),
    Sidled,
    Withdrew,
    Shuffled,
}

impl Teller<'_> {
    pub(super) fn manoeuvre(&self, at: usize) -> Option<Line> {
        let deploying = self.after.status.clock.turn == 0;
        Some(match &self.events[at].what {
            What::ZoneChosen { side, zone } => {
                Line::new(1, format!("{side} took the {zone} side of the field"))
            }
            What::FirstTurn { side } => Line::new(2, format!("{side} had the first turn")),
            What::Deployed { unit, .. } if deploying => {
                self.battle_line(at, self.after.any_unit(*unit)?.army)?
            }
            What::Deployed { unit, .. } if self.after.any_unit(*unit)?.image_of.is_none() => {
                Line::new(20, format!("{} came on to the field", self.the(unit)))
            }
            What::Withdrew { unit, to: Whereabouts::InAmbush } => {
                Line::new(1, format!("{} lay in ambush", self.the(unit)))
            }
            What::Joined { character, host } => {
                let mut guests = vec![*character];
                guests.extend(self.take_all(at, |what| match what {
                    What::Joined { character, host: other } if other == host => Some(*character),
                    _ => None,
                }));
                let verb = self.voice.one_of(["joined", "went with", "took post with"]);
                Line::new(1, format!("{} {verb} {}", self.all(&guests), self.the(host)))
            }
            What::Lodged { unit, lodging: Some(lodging), .. } => {
                let building = landmark(&self.after.feature(lodging.building)?.terrain);
                Line::new(10, format!("{} garrisoned {building}", self.the(unit)))
            }
            What::Moved { gait: Gait::Move | Gait::March, .. }
                if self.after.status.clock.sub_phase.phase() != Phase::Combat =>
            {
                self.moves(at)?
            }
            What::Moved { unit, gait: Gait::Blink, .. } => {
                Line::new(20, format!("{} vanished, to reappear elsewhere", self.the(unit)))
            }
            _ => return None,
        })
    }

    pub(super) fn some(&self, units: &[Id]) -> String {
        if units.len() <= MOST_NAMED {
            return self.all(units);
        }
        let (named, others) = units.split_at(MOST_NAMED - 1);
        let named: Vec<_> = named.iter().map(|unit| self.the(unit)).collect();
        format!("{} and {} other units", named.join(", "), number(others.len() as u16))
    }

    fn battle_line(&self, at: usize, army: Side) -> Option<Line> {
        let is_ours = |id: &Id| self.after.any_unit(*id).is_some_and(|unit| unit.army == army);
        while self.takes(at, |what| matches!(what, What::Deployed { unit, .. } if is_ours(unit))) {}
        let (right, sixth) = (
            self.after.status.zone(army).facing().right(),
            self.after.scenario.terms.table.0 / 6.0,
        );
        let mut units: Vec<_> = self.after.bodies_of(army).collect();
        units.sort_by_key(|unit| std::cmp::Reverse(unit.points));
        let wings =
            [(1, "in the centre"), (0, "on the left"), (2, "on the right")].map(|(wing, place)| {
                let wing_of = |unit: &Unit| {
                    [-sixth, sixth].iter().filter(|&&edge| unit.centre().dot(right) > edge).count()
                };
                let units: Vec<_> =
                    units.iter().filter(|unit| wing_of(unit) == wing).map(|unit| unit.id).collect();
                (!units.is_empty()).then(|| format!("{} {place}", self.some(&units)))
            });
        let wings: Vec<_> = wings.into_iter().flatten().collect();
        let verb = self.voice.one_of(["drew up with", "deployed with"]);
        (!wings.is_empty())
            .then(|| Line::new(5, format!("{} {verb} {}", party(army), wings.join("; "))))
    }

    /// All the moves that one side made in the same manner as this one.
    fn moves(&self, at: usize) -> Option<Line> {
        let mut manners = BTreeMap::new();
        for nth in (at..self.events.len()).filter(|&nth| !self.told[nth].get()) {
            if let What::Moved { unit, gait: gait @ (Gait::Move | Gait::March), path, .. } =
                &self.events[nth].what
            {
                let mut moved = self.after.any_unit(*unit)?.clone();
                moved.placement.pose = *path.first()?;
                let start = moved.clone();
                moved.placement.pose = *path.last()?;
                manners.insert(nth, (*unit, moved.side, self.manner(&start, &moved, *gait)));
            }
        }
        let &(_, side, manner) = manners.get(&at)?;
        let mut units = Vec::new();
        for (nth, (unit, ..)) in
            manners.into_iter().filter(|(_, it)| (it.1, it.2) == (side, manner))
        {
            self.told[nth].set(true);
            // A character who ends in a unit is told of as joining it.
            if !units.contains(&unit) && self.after.any_unit(unit)?.company.host.is_none() {
                units.push(unit);
            }
        }
        let (weight, deed) = match manner {
            _ if units.is_empty() => return None,
            Manner::Marched => (
                4,
                self.voice
                    .one_of([
                        "marched forward",
                        "came on at the double",
                        "hurried towards the enemy",
                        "pressed forward at a march",
                    ])
                    .to_owned(),
            ),
            Manner::Advanced => (
                3,
                self.voice
                    .one_of(["advanced", "moved up", "closed on the enemy", "went forward"])
                    .to_owned(),
            ),
            Manner::Outflanked(enemy) => {
                let verb = self.voice.one_of(["worked round the flank of", "moved to outflank"]);
                (10, format!("{verb} {}", self.the(&enemy)))
            }
            Manner::Entered(feature) => {
                let terrain = &self.after.feature(feature)?.terrain;
                let verb = match terrain.kind {
                    TerrainKind::Hill => "climbed",
                    TerrainKind::River | TerrainKind::Marsh => "waded into",
                    TerrainKind::Bridge => "moved on to",
                    _ => self.voice.one_of(["pushed into", "entered"]),
                };
                (4, format!("{verb} {}", landmark(terrain)))
            }
            Manner::Sidled => (
                2,
                self.voice.one_of(["moved across the field", "shifted along the line"]).to_owned(),
            ),
            Manner::Withdrew => (
                3,
                self.voice
                    .one_of(["drew back", "backed away", "gave the enemy more room"])
                    .to_owned(),
            ),
            Manner::Shuffled => {
                (1, self.voice.one_of(["adjusted position", "shuffled into place"]).to_owned())
            }
        };
        Some(Line::new(weight, format!("{} {deed}", self.some(&units))))
    }

    fn manner(&self, start: &Unit, end: &Unit, gait: Gait) -> Manner {
        let way = end.centre() - start.centre();
        let nearest = |unit| Table::nearest(unit, self.before.enemies_of(end.side));
        let flanks = |unit: &Unit, enemy: &Unit| {
            let (ours, theirs) = (unit.footprint(), enemy.footprint());
            enemy.has_flanks()
                && !enemy.is_singular()
                && ours.within(10.0, &theirs)
                && theirs.arc_of(unit.centre()) != Face::Front
                && ours.arc_of(enemy.centre()) == Face::Front
        };
        let holds = |terrain: &Terrain, unit: &Unit| terrain.shape().gap_to(unit.centre()) <= 0.0;
        let entered = self.after.features.iter().find(|it| {
            !it.terrain.kind.is_linear() && holds(&it.terrain, end) && !holds(&it.terrain, start)
        });
        let approach = nearest(start).map_or(0.0, |it| {
            (it.centre() - start.centre()).normalize_or_zero().dot(way.normalize_or_zero())
        });
        match (nearest(end).filter(|enemy| flanks(end, enemy) && !flanks(start, enemy)), entered) {
            _ if way.length() < STRIDE => Manner::Shuffled,
            (Some(enemy), _) => Manner::Outflanked(enemy.id),
            (_, Some(feature)) => Manner::Entered(feature.id),
            _ if approach < -0.4 => Manner::Withdrew,
            _ if approach < 0.3 => Manner::Sidled,
            _ if gait == Gait::March => Manner::Marched,
            _ => Manner::Advanced,
        }
    }
}

/// A feature's name, in a sentence.
pub(super) fn landmark(terrain: &Terrain) -> String {
    terrain
        .name
        .strip_prefix("The ")
        .map_or_else(|| terrain.name.clone(), |name| format!("the {name}"))
}
