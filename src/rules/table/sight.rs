//! Vision arcs, line of sight and cover (LOS-ARCS, LOS-SIGHT, LOS-COVER).

use super::Table;
use crate::{
    content::{Going, TerrainKind},
    geometry::{Face, Shape, Vector},
    rules::{Legal, Unit, ensure, rule},
};

const SHELTER: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    Open,
    Partial,
    Full,
}

/// The view from one unit to another.
pub struct Sight {
    all_round: bool,
    /// The middle of each model of the target.
    models: Vec<Vector>,
    /// Spots along the target's edge, any one of which is enough to see it.
    outline: Vec<Vector>,
    solid: Vec<Shape>,
    /// Woods and hills, which block only a line that neither starts nor ends in them.
    screens: Vec<Shape>,
    wooded: bool,
}

impl Table<'_> {
    pub fn sight(&self, viewer: &Unit, target: &Unit) -> Sight {
        let (body, seen) = (self.body(viewer), target.footprint());
        let breadth = body.size().length().max(seen.size().length());
        let corridor = Shape::line(body.centre(), seen.centre(), breadth);
        let raised = self.is_on_hill(body) || self.is_on_hill(target);
        let hills = self.shapes_of(TerrainKind::Hill);
        let units = self.bodies().filter(|other| other.id != body.id && other.id != target.id);
        let units = units.map(Unit::footprint);
        let units = units.filter(|unit| !raised || hills.iter().any(|hill| hill.overlaps(unit)));
        let walls = self.patches().filter(|patch| patch.going == Going::Impassable);
        let solid = units.chain(walls.map(|patch| patch.shape));
        let woods = self.shapes_of(TerrainKind::Wood);
        Sight {
            all_round: viewer.is_lone(),
            models: target.places().iter().map(|place| target.pose.spot(place.offset)).collect(),
            outline: spots_round(&seen),
            solid: solid.filter(|shape| shape.touches(&corridor)).collect(),
            wooded: target.share_in(&woods) > 0.5,
            screens: woods
                .iter()
                .chain(&hills)
                .filter(|it| it.touches(&corridor))
                .copied()
                .collect(),
        }
    }

    /// Whether any of a shape lies in a unit's vision arc.
    pub fn faces(&self, viewer: &Unit, shape: &Shape) -> bool {
        let footprint = viewer.footprint();
        viewer.is_lone()
            || spots_round(shape).into_iter().any(|spot| footprint.arc_of(spot) == Face::Front)
    }

    /// A lone character close to a friendly unit can be picked only as the nearest target.
    pub fn check_exposed(&self, viewer: &Unit, target: &Unit) -> Legal {
        let (ours, theirs) = (viewer.footprint(), target.footprint());
        let shelters = |unit: &Unit| {
            !unit.fleeing && self.escorts(unit, target) && unit.footprint().within(SHELTER, &theirs)
        };
        let nearer = |unit: &Unit| {
            ours.gap(&unit.footprint()) < ours.gap(&theirs) && self.check_sees(viewer, unit).is_ok()
        };
        let hidden = target.is_lone()
            && self.bodies_of(target.side).any(shelters)
            && self.enemies_of(viewer.side).any(nearer);
        ensure(
            !hidden,
            rule::CHAR_LONE,
            "A character close to its troops can be picked only as the nearest target",
        )
    }

    pub fn check_sees(&self, viewer: &Unit, target: &Unit) -> Legal {
        let in_arc = self.faces(viewer, &target.footprint());
        ensure(in_arc, rule::LOS_ARCS, "The target is outside the vision arc")?;
        let sight = self.sight(viewer, target);
        let mut front = viewer.places().into_iter().filter(|place| place.rank == 0);
        let seen = front.any(|place| sight.from(&place.base(viewer.pose)));
        ensure(seen, rule::LOS_SIGHT, "There is no line of sight")
    }
}

impl Sight {
    /// Whether a model on this base sees the target.
    pub fn from(&self, base: &Shape) -> bool {
        let eye = self.eye(base);
        self.outline.iter().any(|&spot| {
            (self.all_round || base.arc_of(spot) == Face::Front) && self.is_open(eye, spot)
        })
    }

    /// How much of the target is hidden from a model on this base.
    pub fn cover_from(&self, base: &Shape) -> Cover {
        let eye = self.eye(base);
        let hidden = self.models.iter().filter(|&&model| !self.is_open(eye, model)).count();
        match hidden {
            _ if hidden * 2 > self.models.len() => Cover::Full,
            0 if !self.wooded => Cover::Open,
            _ => Cover::Partial,
        }
    }

    fn eye(&self, base: &Shape) -> Vector {
        if self.all_round { base.centre() } else { base.spot(Vector::Y * base.size().y / 2.0) }
    }

    fn is_open(&self, eye: Vector, spot: Vector) -> bool {
        let line = Shape::line(eye, spot, 0.0);
        let screens =
            self.screens.iter().filter(|it| it.gap_to(eye) > 0.0 && it.gap_to(spot) > 0.0);
        !self.solid.iter().chain(screens).any(|shape| shape.overlaps(&line))
    }
}

/// Spots on a shape's edge, about half an inch apart.
fn spots_round(shape: &Shape) -> Vec<Vector> {
    let corners = shape.corners();
    let sides = (0..4).flat_map(|side| {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        let steps = ((from.distance(to) * 2.0) as u32).clamp(1, 24);
        (0..steps).map(move |step| from.lerp(to, f64::from(step) / f64::from(steps)))
    });
    sides.collect()
}
