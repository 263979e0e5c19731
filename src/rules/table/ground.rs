//! What is in a unit's way, and what is under its feet.

use super::Table;
use crate::{
    content::{Going, TerrainKind},
    geometry::{Shape, TOLERANCE, Vector},
    rules::{Id, Legal, Refusal, Unit, ensure, refusal, rule},
};

/// How far in from its edge a hill reaches its full height.
const HILL_SLOPE: f64 = 2.8;

/// A terrain feature or a template.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub name: &'a str,
    pub shape: Shape,
    pub going: Going,
    pub kind: Option<TerrainKind>,
}

#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    pub name: &'a str,
    pub shape: Shape,
    /// Otherwise it is impassable terrain.
    pub unit: Option<&'a Unit>,
    pub hostile: bool,
}

/// All that one unit must reckon with as it moves.
#[derive(Clone)]
pub struct Surroundings<'a> {
    pub bounds: Shape,
    pub obstacles: Vec<Obstacle<'a>>,
    /// Difficult and dangerous ground.
    pub rough: Vec<Patch<'a>>,
}

impl<'a> Table<'a> {
    pub fn patches(&self) -> impl Iterator<Item = Patch<'a>> {
        let features = self.features.iter().map(|feature| &feature.terrain).map(|terrain| Patch {
            name: &terrain.name,
            shape: terrain.shape(),
            going: terrain.going(),
            kind: Some(terrain.kind),
        });
        features.chain(self.templates.iter().map(|template| Patch {
            name: self.lasting(template.id).map_or("", |lasting| &lasting.source.name),
            shape: template.form.shape(),
            going: template.going,
            kind: None,
        }))
    }

    pub fn shapes_of(&self, kind: TerrainKind) -> Vec<Shape> {
        self.patches().filter(|patch| patch.kind == Some(kind)).map(|patch| patch.shape).collect()
    }

    pub fn surroundings(&self, unit: &Unit) -> Surroundings<'a> {
        let others = self.bodies().filter(|other| other.id != unit.id).map(|other| Obstacle {
            name: &other.name,
            shape: other.footprint(),
            unit: Some(other),
            hostile: other.is_enemy_of(unit),
        });
        let (walls, rough): (Vec<_>, _) = self
            .patches()
            .filter(|patch| patch.going > Going::Open)
            .partition(|patch| patch.going == Going::Impassable);
        let walls = walls.into_iter().map(|Patch { name, shape, .. }| Obstacle {
            name,
            shape,
            unit: None,
            hostile: false,
        });
        Surroundings { bounds: self.bounds(), obstacles: others.chain(walls).collect(), rough }
    }

    /// Wholly on one hill (TERR-HILL).
    pub fn is_on_hill(&self, unit: &Unit) -> bool {
        let footprint = self.body(unit).footprint();
        self.shapes_of(TerrainKind::Hill).iter().any(|hill| hill.contains(&footprint))
    }

    /// From 0 on the flat to 1 on a hilltop.
    pub fn elevation(&self, spot: Vector) -> f64 {
        let hills = self.shapes_of(TerrainKind::Hill).into_iter();
        hills.map(|hill| -hill.gap_to(spot) / HILL_SLOPE).fold(0.0, f64::max).min(1.0)
    }
}

impl Unit {
    /// The share of its models whose bases are at least partly in any of these areas.
    pub fn share_in(&self, areas: &[Shape]) -> f64 {
        let footprint = self.footprint();
        if !areas.iter().any(|area| area.overlaps(&footprint)) {
            return 0.0;
        }
        let places = self.places();
        let bases = places.iter().map(|place| place.base(self.pose));
        let inside = bases.filter(|base| areas.iter().any(|area| area.overlaps(base)));
        inside.count() as f64 / places.len().max(1) as f64
    }
}

impl Obstacle<'_> {
    pub fn refusal(&self) -> Refusal {
        let rule = if self.unit.is_some() { rule::MOVE_BASIC } else { rule::TERR_IMPASSABLE };
        refusal(rule, format!("Blocked by {}", self.name))
    }
}

impl<'a> Surroundings<'a> {
    pub fn without(mut self, ignored: impl Fn(Id) -> bool) -> Self {
        self.obstacles.retain(|obstacle| !obstacle.unit.is_some_and(|unit| ignored(unit.id)));
        self
    }

    pub fn blocker(&self, shape: &Shape) -> Option<&Obstacle<'a>> {
        self.obstacles.iter().find(|obstacle| obstacle.shape.overlaps(shape))
    }

    /// On the table, and overlapping nothing.
    pub fn is_clear(&self, shape: &Shape) -> bool {
        self.bounds.contains(shape) && self.blocker(shape).is_none()
    }

    /// An enemy less than an inch away (MOVE-1INCH).
    pub fn crowder(&self, shape: &Shape) -> Option<&Obstacle<'a>> {
        let near = |it: &&Obstacle| it.hostile && it.shape.within(1.0 - 2.0 * TOLERANCE, shape);
        self.obstacles.iter().find(near)
    }

    /// Clear, and an inch from every enemy.
    pub fn has_room(&self, shape: &Shape) -> bool {
        self.is_clear(shape) && self.crowder(shape).is_none()
    }

    pub fn check_clear(&self, shape: &Shape) -> Legal {
        ensure(self.bounds.contains(shape), rule::MOVE_BASIC, "That leaves the table")?;
        self.blocker(shape).map_or(Ok(()), |blocker| Err(blocker.refusal()))
    }

    pub fn check_room(&self, shape: &Shape) -> Legal {
        self.check_clear(shape)?;
        self.crowder(shape).map_or(Ok(()), |enemy| {
            Err(refusal(rule::MOVE_1INCH, format!("It must stay 1\" from {}", enemy.name)))
        })
    }

    pub fn is_rough(&self, shape: &Shape) -> bool {
        self.rough.iter().any(|patch| patch.shape.overlaps(shape))
    }
}
