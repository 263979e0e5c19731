//! Terrain that crawls away from a wizard (MISCAST-41).

use super::{Origin, Work, then};
use crate::{
    content::{DiceExpr, Going, Purpose, Special},
    geometry::{Pose, Shape, TOLERANCE, Vector, outwards},
    rules::{
        Feature, Gait, Id, Play, Table, Unit, What, Who,
        movement::{part_from_enemies, stumble},
    },
};

/// A crawling feature is checked for what it meets at steps of this many inches.
const STEP: f64 = 0.2;
/// How far a unit will go to get out of the way.
const WIDEST_STEP: f64 = 12.0;

/// Queues each feature in range, the farthest first.
pub(super) fn stir(play: &mut Play, origin: &Origin, distance: DiceExpr) -> Option<()> {
    let (base, table) = (origin.wizard(play)?.footprint(), play.table());
    let gaps = table.features.iter().map(|it| (it.terrain.shape().gap(&base), &it.terrain.name));
    let mut near: Vec<_> = gaps.filter(|&(gap, _)| gap <= origin.reach.range + TOLERANCE).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut names: Vec<String> = Vec::new();
    for (_, name) in near {
        names.extend((!names.contains(name)).then(|| name.clone()));
    }
    for feature in names.into_iter().rev() {
        then(play, origin, Work::Crawl { feature, distance });
    }
    Some(())
}

/// The pieces of one feature, and the way that they are going.
struct Crawler<'a> {
    name: &'a str,
    shapes: Vec<Shape>,
    way: Vector,
}

impl Crawler<'_> {
    fn overlaps(&self, shape: &Shape, inches: f64) -> bool {
        self.shapes.iter().any(|piece| piece.shifted(self.way * inches).overlaps(shape))
    }

    /// How far it has gone when it first runs over a shape, if it does within `most`.
    fn meets(&self, shape: &Shape, most: f64) -> Option<f64> {
        steps(most).find(|&inches| self.overlaps(shape, inches))
    }

    /// It stops at the table's edge, and at any feature that it was clear of.
    fn room(&self, table: &Table, most: f64) -> f64 {
        let (bounds, rim) = (table.bounds(), self.shapes.iter().flat_map(|it| it.outline(4)));
        let overhang = |inches: f64| {
            rim.clone().map(|spot| bounds.gap_to(spot + self.way * inches)).fold(0.0, f64::max)
        };
        let others = table.features.iter().filter(|it| it.terrain.name != self.name);
        let others: Vec<_> =
            others.map(|it| it.terrain.shape()).filter(|it| !self.overlaps(it, 0.0)).collect();
        let allowed = overhang(0.0) + TOLERANCE;
        let is_free = |&inches: &f64| {
            overhang(inches) <= allowed && !others.iter().any(|it| self.overlaps(it, inches))
        };
        steps(most).take_while(is_free).last().unwrap_or(0.0)
    }

    fn going_for(&self, table: &Table, unit: &Unit) -> Going {
        let own = table.patches_for(unit).filter(|it| it.kind.is_some() && it.name == self.name);
        own.map(|patch| patch.going).max().unwrap_or_default()
    }

    /// The nearest place for a unit that is clear of the feature's whole path.
    fn refuge(&self, table: &Table, unit: &Unit, inches: f64) -> Option<Pose> {
        let (around, tray) = (table.surroundings(unit), unit.footprint());
        let is_safe =
            |moved: Shape| around.has_room(&moved) && self.meets(&moved, inches).is_none();
        let by = outwards(WIDEST_STEP, 0.25).find(|&by| is_safe(tray.shifted(by)))?;
        (unit.placement.lodging.is_none() && !table.is_pinned(unit))
            .then(|| unit.placement.pose.shifted(by))
    }

    /// Moves the units that cannot be passed through out of the way. Returns how far the feature
    /// gets, since it stops at one that cannot move.
    fn plough(&self, play: &mut Play, origin: &Origin, mut inches: f64) -> f64 {
        let table = play.table();
        let solid = table.bodies().filter(|unit| self.going_for(&table, unit) == Going::Impassable);
        let in_the_way = solid.filter_map(|unit| {
            let (tray, ghostly) = (unit.footprint(), table.all_have(unit, Special::Ethereal));
            let met = self.meets(&tray, inches)?;
            (!ghostly || self.overlaps(&tray, inches)).then(|| (met, unit.clone()))
        });
        let mut in_the_way: Vec<_> = in_the_way.collect();
        in_the_way.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (met, unit) in in_the_way {
            let Some(pose) = self.refuge(&play.table(), &unit, inches) else {
                inches = (met - STEP).max(0.0);
                break;
            };
            let distance = unit.placement.pose.at.vector().distance(pose.at.vector());
            let (path, gait, files) =
                (vec![unit.placement.pose, pose], Gait::Pushed, unit.formation.files);
            play.emit(origin.rule(), What::Moved { unit: unit.id, gait, path, files, distance });
            part_from_enemies(play, unit.id, |_, _| true);
            self.endanger(play, models(&unit, |_| true));
        }
        // Stopping short must not leave it on an Ethereal unit that it would have passed.
        let table = play.table();
        let solid = table.bodies().filter(|unit| self.going_for(&table, unit) == Going::Impassable);
        let trays: Vec<_> = solid.map(Unit::footprint).collect();
        let free = steps(inches).filter(|&at| !trays.iter().any(|tray| self.overlaps(tray, at)));
        free.last().unwrap_or(0.0)
    }

    fn endanger(&self, play: &mut Play, models: Vec<(Id, u16)>) {
        for (id, count) in models.into_iter().filter(|&(_, count)| count > 0) {
            stumble(play, id, count, self.name);
        }
    }
}

fn steps(most: f64) -> impl Iterator<Item = f64> {
    (1..=(most / STEP - TOLERANCE).ceil() as u32).map(move |step| most.min(f64::from(step) * STEP))
}

/// How many troopers, and which characters, have bases that pass a test.
fn models(unit: &Unit, wanted: impl Fn(&Shape) -> bool) -> Vec<(Id, u16)> {
    let mut models = vec![(unit.id, 0)];
    for place in unit.places().into_iter().filter(|place| wanted(&place.base(unit.placement.pose)))
    {
        match place.who {
            Who::Character(id) => models.push((id, 1)),
            _ => models[0].1 += 1,
        }
    }
    models
}

pub(super) fn crawl(
    play: &mut Play,
    origin: &Origin,
    name: &str,
    distance: DiceExpr,
) -> Option<()> {
    let (wizard, table) = (play.any_unit(origin.source.wizard)?, play.table());
    let pieces = table.features.iter().filter(|it| it.terrain.name == name);
    let pieces: Vec<Feature> = pieces.cloned().collect();
    let shapes: Vec<_> = pieces.iter().map(|it| it.terrain.shape()).collect();
    let middle = shapes.iter().map(Shape::centre).sum::<Vector>() / shapes.len().max(1) as f64;
    let crawler = Crawler { name, shapes, way: (middle - wizard.centre()).normalize_or(Vector::Y) };
    let tenants =
        table.bodies().filter(|it| it.conditions.perched || it.placement.lodging.is_some());
    if tenants.chain([&wizard]).any(|unit| crawler.overlaps(&unit.footprint(), 0.0)) {
        play.emit(origin.rule(), What::Told { unit: None, text: format!("{name} stays put") });
        return Some(());
    }
    let rolled = origin.throw(Purpose::Distance).basis(name).total(play, distance).into();
    let inches = crawler.room(&play.table(), rolled);
    let inches = crawler.plough(play, origin, inches);
    let table = play.table();
    let imperilled = table.bodies().filter(|it| crawler.going_for(&table, it) == Going::Dangerous);
    let crossed =
        imperilled.flat_map(|it| models(it, |base| crawler.meets(base, inches).is_some()));
    let crossed = crossed.collect();
    for mut piece in pieces.into_iter().filter(|_| inches > 0.0) {
        piece.terrain.at = (piece.terrain.at.vector() + crawler.way * inches).into();
        play.emit(origin.rule(), What::TerrainPlaced(Box::new(piece)));
    }
    crawler.endanger(play, crossed);
    Some(())
}
