//! What is in a unit's way, and what is under its feet.

use super::Table;
use crate::{
    content::{Allowed, Change, Forbidden, Going, Side, Special, Tag, Terrain, TerrainKind, Veil},
    geometry::{Shape, TOLERANCE, Vector},
    rules::{Id, Legal, Refusal, Unit, ensure, refusal, rule},
};

/// How far in from its edge a hill reaches its full height.
pub const HILL_SLOPE: f64 = 2.8;

/// A terrain feature, or one straight reach of a template.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub name: &'a str,
    pub shape: Shape,
    pub going: Going,
    pub kind: Option<TerrainKind>,
    pub veil: Veil,
}

impl Patch<'_> {
    pub fn is_water(&self) -> bool {
        matches!(self.kind, Some(TerrainKind::River | TerrainKind::Marsh))
    }

    /// TERR-LOW.
    pub fn is_low_obstacle(&self) -> bool {
        self.kind.is_some_and(TerrainKind::is_linear) && self.going < Going::Impassable
    }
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
    /// It passes through impassable terrain, though it cannot stop there.
    pub ethereal: bool,
}

impl<'a> Table<'a> {
    /// The reaches of every river and marsh.
    pub fn waters(&self) -> impl Iterator<Item = &Terrain> {
        let terrain = self.features.iter().map(|it| &it.terrain);
        terrain.filter(|it| it.is(Tag::River) || it.is(Tag::Swamp))
    }

    /// A building that is held is left out, since its garrison stands for it.
    pub fn patches(&self) -> impl Iterator<Item = Patch<'a>> {
        let quakes = self.grounds_with(&Change::Quakes);
        let free = self
            .features
            .iter()
            .filter(|it| !it.terrain.kind.is_building() || self.garrison(it.id).is_none());
        let features = free.map(|feature| &feature.terrain).map(move |terrain| {
            let (shape, going) = (terrain.shape(), terrain.going());
            let veil = match terrain.kind {
                _ if going == Going::Impassable && terrain.height() > 0.0 => Veil::Solid,
                TerrainKind::Wood | TerrainKind::Hill => Veil::Screen,
                _ => Veil::Clear,
            };
            let shaken = quakes.iter().any(|quake| quake.touches(&shape));
            let going = if shaken { going.max(Going::Dangerous) } else { going };
            Patch { name: &terrain.name, shape, going, kind: Some(terrain.kind), veil }
        });
        features.chain(self.templates.iter().flat_map(|template| {
            let name = self.lasting(template.id).map_or("", |lasting| &lasting.source.name);
            let (going, veil) = (template.going, template.veil);
            let is_a_grove =
                self.lasting(template.id).is_some_and(|it| it.changes.contains(&Change::Grove));
            template.form.shapes().into_iter().map(move |shape| Patch {
                name,
                shape,
                going,
                kind: is_a_grove.then_some(TerrainKind::Wood),
                veil,
            })
        }))
    }

    /// The ground under the templates whose effects have a change.
    pub fn grounds_with(&self, change: &Change) -> Vec<Shape> {
        let having = self
            .templates
            .iter()
            .filter(|it| self.lasting(it.id).is_some_and(|it| it.changes.contains(change)));
        having.flat_map(|template| template.form.shapes()).collect()
    }

    pub fn garrison(&self, building: Id) -> Option<&'a Unit> {
        self.bodies()
            .find(|unit| unit.placement.lodging.is_some_and(|lodging| lodging.building == building))
    }

    /// The ground that is not open to one unit, with its going for that unit (TYPE-CHARIOT).
    pub fn patches_for(&self, unit: &Unit) -> impl Iterator<Item = Patch<'a>> {
        let (chariot, ethereal) =
            (unit.profile.troop.is_chariot(), self.all_have(unit, Special::Ethereal));
        let crosses = self.can(unit, Allowed::CrossWalls);
        let trips = chariot || self.cannot(unit, Forbidden::KeepFooting);
        let hostile = self.lastings.iter().filter(|it| it.source.side != unit.side);
        let groves: Vec<_> = hostile
            .filter(|it| it.changes.contains(&Change::Grove))
            .filter_map(|it| self.template(it.id)?.form.shapes().pop())
            .collect();
        let judged = self.patches().map(move |patch| {
            let going = match patch.going {
                Going::Impassable => Going::Impassable,
                _ if ethereal => Going::Open,
                _ if crosses && patch.is_low_obstacle() => Going::Open,
                _ if chariot && patch.is_low_obstacle() => Going::Impassable,
                Going::Difficult if trips || groves.contains(&patch.shape) => Going::Dangerous,
                going => going,
            };
            Patch { going, ..patch }
        });
        let mires = self.mires(unit.side).filter(move |_| !ethereal);
        judged.chain(mires).filter(|patch| patch.going > Going::Open)
    }

    /// The ground that the enemy's templates make difficult for a side.
    fn mires(&self, side: Side) -> impl Iterator<Item = Patch<'a>> {
        let hostile = self.lastings.iter().filter(move |it| it.source.side != side);
        let mires = hostile.filter_map(|lasting| {
            let reach =
                |it: &Change| if let Change::Mires(inches) = it { Some(*inches) } else { None };
            Some((lasting, lasting.changes.iter().find_map(reach)?, self.template(lasting.id)?))
        });
        mires.flat_map(|(lasting, inches, template)| {
            template.form.shapes().into_iter().map(move |shape| Patch {
                name: &lasting.source.name,
                shape: shape.grown(inches.into()),
                going: Going::Difficult,
                kind: None,
                veil: Veil::Clear,
            })
        })
    }

    /// It wades, and water is the only rough ground that it has within some inches.
    pub fn wades(&self, unit: &Unit, reach: f64) -> bool {
        let slows = |it: Patch| {
            it.going < Going::Impassable
                && !it.is_water()
                && it.shape.within(reach, &unit.footprint())
        };
        self.can(unit, Allowed::Wade) && !self.patches_for(unit).any(slows)
    }

    pub fn shapes_of(&self, kind: TerrainKind) -> Vec<Shape> {
        let terrain = self.features.iter().map(|feature| &feature.terrain);
        let mut shapes: Vec<_> =
            terrain.filter(|it| it.kind == kind).map(|it| it.shape()).collect();
        if kind == TerrainKind::Wood {
            shapes.extend(self.grounds_with(&Change::Grove));
        }
        shapes
    }

    pub fn surroundings(&self, unit: &Unit) -> Surroundings<'a> {
        let others = self.bodies().filter(|other| other.id != unit.id).map(|other| Obstacle {
            name: &other.name,
            shape: other.footprint(),
            unit: Some(other),
            hostile: other.is_enemy_of(unit),
        });
        let (walls, rough): (Vec<_>, _) =
            self.patches_for(unit).partition(|patch| patch.going == Going::Impassable);
        let walls = walls.into_iter().map(|Patch { name, shape, .. }| Obstacle {
            name,
            shape,
            unit: None,
            hostile: false,
        });
        let (obstacles, ethereal) =
            (others.chain(walls).collect(), self.all_have(unit, Special::Ethereal));
        Surroundings { bounds: self.bounds(), obstacles, rough, ethereal }
    }

    /// Wholly on one hill (TERR-HILL).
    pub fn is_on_hill(&self, unit: &Unit) -> bool {
        let footprint = self.body(unit).footprint();
        unit.conditions.perched
            || self.shapes_of(TerrainKind::Hill).iter().any(|hill| hill.contains(&footprint))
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
        let bases = places.iter().map(|place| place.base(self.placement.pose));
        let inside = bases.filter(|base| areas.iter().any(|area| area.overlaps(base)));
        inside.count() as f64 / places.len().max(1) as f64
    }
}

impl Obstacle<'_> {
    pub fn refusal(&self) -> Refusal {
        let rule = if self.unit.is_some() { rule::MOVE_BASIC } else { rule::TERR_IMPASSABLE };
        refusal(rule, format!("Blocked by {}", self.name)).at(self.shape)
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

    /// What stops it from passing over this ground.
    pub fn barrier(&self, shape: &Shape) -> Option<&Obstacle<'a>> {
        self.barriers(shape).next()
    }

    pub fn barriers<'s>(&'s self, shape: &Shape) -> impl Iterator<Item = &'s Obstacle<'a>> {
        let solid = self.obstacles.iter().filter(|it| it.unit.is_some() || !self.ethereal);
        solid.filter(move |it| it.shape.overlaps(shape))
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
            let reason = format!("It must stay 1\" from {}", enemy.name);
            Err(refusal(rule::MOVE_1INCH, reason).at(enemy.shape))
        })
    }

    pub fn is_rough(&self, shape: &Shape) -> bool {
        self.rough.iter().any(|patch| patch.shape.overlaps(shape))
    }
}
