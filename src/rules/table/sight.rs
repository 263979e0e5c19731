//! Vision arcs, line of sight and cover (LOS-ARCS, LOS-SIGHT, LOS-COVER).

use super::Table;
use crate::{
    content::{Allowed, Category, Change, Forbidden, Special, TerrainKind, TroopType, Veil},
    geometry::{Face, Shape, Vector},
    rules::{Clash, Legal, Refusal, Unit, Who, ensure, refusal, rule},
};

const SHELTER: f64 = 3.0;
const THROUGH_MIST: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    Open,
    Partial,
    Full,
}

/// The view from one unit to another.
pub struct Sight {
    all_round: bool,
    /// The middle of each model of the target, or spots all over a single model.
    parts: Vec<Vector>,
    /// Spots along the target's edge, any one of which is enough to see it.
    outline: Vec<Vector>,
    solid: Vec<Shape>,
    /// Woods and hills, which block only a line that neither starts nor ends in them.
    screens: Vec<Shape>,
    /// The other models of a character's unit, which block sight and give no cover.
    comrades: Vec<Shape>,
    /// Low obstacles, which block nothing. Those nearer the target hide what is behind them.
    parapets: Vec<Shape>,
    /// The others give partial cover at most.
    fences: Vec<Shape>,
    /// The target's cover from anywhere, at the least and at the most.
    cover: (Cover, Cover),
}

impl Unit {
    /// It shoots and casts in every direction.
    pub fn sees_all_round(&self) -> bool {
        let has_a_howdah = self.profile.troop == TroopType::Behemoth
            && self.profile.rules.contains(&Special::Howdah);
        !self.has_flanks()
            || self.profile.troop.is_chariot()
            || self.is_war_machine()
            || has_a_howdah
    }
}

impl Table<'_> {
    pub fn sight(&self, viewer: &Unit, target: &Unit) -> Sight {
        let (seen, large) = (target.footprint(), self.has(target, Special::LargeTarget));
        let woods = self.shapes_of(TerrainKind::Wood);
        let is_wooded = |spot: &&Vector| woods.iter().any(|wood| wood.gap_to(**spot) < 0.0);
        let mostly = |spots: Vec<Vector>| spots.iter().filter(is_wooded).count() * 2 > spots.len();
        let sheltered = self.is_under(target, &Change::InCover)
            || (target.share_in(&woods) > 0.5 && (target.slots() > 1 || mostly(spots_over(&seen))));
        let cover = match target.placement.lodging {
            _ if large && self.is_under(target, &Change::InCover) => {
                (Cover::Partial, Cover::Partial)
            }
            _ if large => (Cover::Open, Cover::Open),
            Some(_) => (Cover::Full, Cover::Full),
            None => (if sheltered { Cover::Partial } else { Cover::Open }, Cover::Full),
        };
        let body = self.body(target);
        let mut view = self.view(viewer, &seen, Some(target));
        let places = target.places();
        if places.len() == 1 && target.profile.troop.category() != Category::Infantry {
            view.fences.append(&mut view.parapets);
        }
        let in_the_ranks = target.company.host.is_some() && body.placement.lodging.is_none();
        if in_the_ranks && target.is_enemy_of(viewer) && !self.overlooks(viewer, Some(target), body)
        {
            let others = body.places().into_iter().filter(|it| it.who != Who::Character(target.id));
            view.comrades = others.map(|place| place.base(body.placement.pose)).collect();
        }
        Sight {
            parts: match places.len() {
                1 => spots_over(&seen),
                _ => places.iter().map(|place| target.placement.pose.spot(place.offset)).collect(),
            },
            outline: if self.is_under(target, &Change::Unseen) {
                Vec::new()
            } else {
                spots_round(&seen)
            },
            cover,
            ..view
        }
    }

    /// Whether a unit can see a spot on the ground.
    pub fn sees_spot(&self, viewer: &Unit, spot: Vector) -> bool {
        let holder = self.bodies().find(|unit| unit.footprint().gap_to(spot) < 0.0);
        let sight =
            Sight { outline: vec![spot], ..self.view(viewer, &Shape::disc(spot, 0.0), holder) };
        viewer.lookouts().iter().any(|base| sight.from(base))
    }

    /// All that lies between a unit and some ground, on which `target` may stand.
    fn view(&self, viewer: &Unit, seen: &Shape, target: Option<&Unit>) -> Sight {
        let body = self.body(viewer);
        let breadth = body.size().length().max(seen.size().length());
        let corridor = Shape::line(body.centre(), seen.centre(), breadth);
        let ends = || [Some(body), target.map(|it| self.body(it))].into_iter().flatten();
        let mut solid = Vec::new();
        for other in self.bodies().filter(|other| ends().all(|end| end.id != other.id)) {
            let tray = other.footprint();
            if !tray.touches(&corridor) {
                continue;
            }
            let overlooked = self.overlooks(viewer, target, other);
            if other.placement.lodging.is_some()
                || self.is_under(other, &Change::Unseen)
                || !(overlooked || other.skirmishes())
            {
                solid.push(tray);
            } else if !overlooked {
                solid.extend(other.places().iter().map(|place| place.base(other.placement.pose)));
            }
        }
        let (mut screens, mut low) = (Vec::new(), Vec::<Shape>::new());
        for patch in self.patches().filter(|patch| patch.shape.touches(&corridor)) {
            let stood_on = ends()
                .any(|unit| unit.conditions.perched && patch.shape.gap_to(unit.centre()) < 0.0);
            match patch.veil {
                Veil::Solid if !stood_on => solid.push(patch.shape),
                Veil::Screen => screens.push(patch.shape),
                _ if patch.is_low_obstacle() && !patch.shape.within(0.5, &body.footprint()) => {
                    low.push(patch.shape)
                }
                _ => {}
            }
        }
        let is_waived = viewer.deeds.phase.waived;
        if is_waived {
            (solid, screens) = Default::default();
        }
        let all_round = is_waived || viewer.sees_all_round() || body.sees_all_round();
        let tray = body.footprint();
        let (parapets, fences) = low.into_iter().partition(|wall| wall.gap(seen) < wall.gap(&tray));
        Sight {
            all_round,
            parts: Vec::new(),
            outline: Vec::new(),
            solid,
            screens,
            comrades: Vec::new(),
            parapets,
            fences,
            cover: (Cover::Open, Cover::Full),
        }
    }

    /// Whether sight passes over a unit that stands in the way (TERR-HILL, SR-LARGE-TARGET).
    fn overlooks(&self, viewer: &Unit, target: Option<&Unit>, other: &Unit) -> bool {
        let body = self.body(viewer);
        let ends = || [Some(body), target].into_iter().flatten();
        let is_large = |unit: &Unit| self.has(unit, Special::LargeTarget);
        if other.profile.troop == TroopType::Swarm
            || body.placement.lodging.is_some()
            || self.has_as_runners(body, other)
            || (ends().any(is_large) && !is_large(other))
        {
            return true;
        }
        let is_lower = |hill: &Shape| {
            let from_the_top = |unit: &Unit| unit.centre().distance(hill.centre());
            hill.contains(&body.footprint()) && from_the_top(body) < from_the_top(other)
        };
        ends().any(|unit| self.is_on_hill(unit)) && {
            let (hills, tray) = (self.shapes_of(TerrainKind::Hill), other.footprint());
            hills.iter().filter(|hill| hill.overlaps(&tray)).all(is_lower)
        }
    }

    /// Whether any of a shape lies where a unit can shoot and cast.
    pub fn faces(&self, viewer: &Unit, shape: &Shape) -> bool {
        viewer.deeds.phase.waived
            || viewer.sees_all_round()
            || self.body(viewer).sees_all_round()
            || viewer.has_ahead(shape)
    }

    /// Whether a target can be picked out, from its mists and from the troops near it.
    pub fn check_exposed(&self, viewer: &Unit, target: &Unit) -> Legal {
        if viewer.deeds.phase.waived {
            return Ok(());
        }
        let (ours, theirs) = (viewer.footprint(), target.footprint());
        let misted = self.grounds_with(&Change::Mist).iter().any(|mist| mist.overlaps(&theirs));
        let lost = misted && !ours.within(THROUGH_MIST, &theirs);
        ensure(!lost, rule::MIR_MISTS, "In the mists it can be picked only from within 16\"")?;
        let clash = Clash::between(viewer, target);
        let is_hidden = self.during(&clash).cannot(target, Forbidden::BeTargeted);
        ensure(!is_hidden, rule::ABILITY_USE, "A rule of its own keeps it from being picked")?;
        ensure(
            !self.is_shielded(viewer, target) || self.can(viewer, Allowed::PickOut),
            rule::CHAR_LONE,
            "A unit within 3\" of the character is a nearer target",
        )
    }

    /// A lone character close to troops of its kind is shielded by any unit as close to it that
    /// is a nearer target (CHAR-LONE).
    pub fn is_shielded(&self, viewer: &Unit, target: &Unit) -> bool {
        if !(target.is_lone() && target.skirmishes()) {
            return false;
        }
        let (ours, theirs) = (viewer.footprint(), target.footprint());
        let mut close = self.bodies_of(target.side).filter(|unit| {
            unit.profile.troop != TroopType::Swarm && unit.footprint().within(SHELTER, &theirs)
        });
        let is_nearer = |unit: &Unit| {
            ours.gap(&unit.footprint()) < ours.gap(&theirs)
                && !unit.is_engaged()
                && self.check_sees(viewer, unit).is_ok()
        };
        close.clone().any(|unit| !unit.conditions.fleeing && self.escorts(unit, target))
            && close.any(is_nearer)
    }

    pub fn check_sees(&self, viewer: &Unit, target: &Unit) -> Legal {
        let in_arc = self.faces(viewer, &target.footprint());
        ensure(in_arc, rule::LOS_ARCS, "The target is outside the vision arc")?;
        let sight = self.sight(viewer, target);
        let seen = viewer.lookouts().iter().any(|base| sight.from(base));
        if seen { Ok(()) } else { Err(self.why_unseen(viewer, target, &sight)) }
    }

    /// Names the nearest thing on the line between them that stops the eye.
    fn why_unseen(&self, viewer: &Unit, target: &Unit, sight: &Sight) -> Refusal {
        let (eye, mark) = (viewer.centre(), target.centre());
        let line = Shape::line(eye, mark, 0.0);
        let is_between = |it: &&Shape| it.gap_to(eye) > 0.0 && it.gap_to(mark) > 0.0;
        let hiding = sight.solid.iter().chain(&sight.screens).filter(is_between);
        let nearest = hiding
            .filter(|it| it.touches(&line))
            .min_by(|a, b| a.gap_to(eye).total_cmp(&b.gap_to(eye)));
        let named = nearest.and_then(|shape| {
            let patch =
                || self.patches().find(|it| it.shape == *shape).map(|it| (it.name, it.shape));
            let bodies = self.bodies().map(|it| (&*it.name, it.footprint()));
            patch().or_else(|| bodies.into_iter().find(|it| it.1.gap_to(shape.centre()) < 0.0))
        });
        match named {
            Some((name, shape)) => {
                refusal(rule::LOS_SIGHT, format!("The line of sight is blocked by {name}"))
                    .at(shape)
            }
            None => refusal(rule::LOS_SIGHT, "There is no line of sight"),
        }
    }
}

impl Unit {
    /// Whether any of a shape lies in its front arc.
    pub fn has_ahead(&self, shape: &Shape) -> bool {
        let footprint = self.footprint();
        spots_round(shape).into_iter().any(|spot| footprint.arc_of(spot) == Face::Front)
    }

    /// The bases of the models that look out: the front rank, or all of a loose unit.
    pub fn lookouts(&self) -> Vec<Shape> {
        let places =
            self.places().into_iter().filter(|place| place.rank == 0 || !self.has_flanks());
        places.map(|place| place.base(self.placement.pose)).collect()
    }
}

impl Sight {
    /// Whether a model on this base sees the target.
    pub fn from(&self, base: &Shape) -> bool {
        let eye = self.eye(base);
        self.outline.iter().any(|&spot| {
            (self.all_round || base.arc_of(spot) == Face::Front)
                && self.is_open(eye, spot)
                && !crosses(&self.comrades, eye, spot)
        })
    }

    /// How much of the target is hidden from a model on this base.
    pub fn cover_from(&self, base: &Shape) -> Cover {
        let eye = self.eye(base);
        let is_hidden =
            |&&part: &&Vector| !self.is_open(eye, part) || crosses(&self.parapets, eye, part);
        let cover = match self.parts.iter().filter(is_hidden).count() {
            hidden if hidden * 2 > self.parts.len() => Cover::Full,
            0 if !self.parts.iter().any(|&part| crosses(&self.fences, eye, part)) => Cover::Open,
            _ => Cover::Partial,
        };
        cover.clamp(self.cover.0, self.cover.1)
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

fn crosses(shapes: &[Shape], eye: Vector, spot: Vector) -> bool {
    shapes.iter().any(|shape| shape.overlaps(&Shape::line(eye, spot, 0.0)))
}

/// The middles of the sixteen equal parts of a base.
fn spots_over(base: &Shape) -> Vec<Vector> {
    const SHARES: [f64; 4] = [-0.375, -0.125, 0.125, 0.375];
    let offsets = SHARES.into_iter().flat_map(|x| SHARES.map(|y| Vector::new(x, y)));
    offsets.map(|offset| base.spot(offset * base.size())).collect()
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
