//! Cannonballs (WM-CANNON).

use super::{
    Fire,
    artillery::{INCHES, artillery_die, enriched, fire},
    check_may_shoot, check_safe, first_under,
};
use crate::{
    content::{Category, DiceExpr, Going, Harm, Purpose, Stat, TerrainKind},
    geometry::{Shape, TOLERANCE, Vector, farthest},
    rules::{
        Action, ActionKind, Burst, Form, Id, Legal, Play, Table, Throw, Unit,
        damage::{Hits, shower},
        ensure, rule,
        template::{Blast, Covered},
    },
};

const LONGEST: f64 = INCHES[4];
/// How far short of a unit a cannon is aimed, best first, for the ball flies on and bounces.
const LEADS: [f64; 3] = [7.0, 3.5, 0.0];
/// The hit of the masonry that a ball knocks on to a garrison (TERR-BUILDING).
const RUBBLE: Harm = Harm { strength: 4, ap: -1, rules: Vec::new() };

/// All the ground that a cannonball aimed at a spot could touch.
pub(super) fn longest_track(table: &Table, unit: &Unit, spot: Vector) -> Legal<Form> {
    let weapon = check_may_shoot(table, unit, Fire::Aimed)?;
    let distance = unit.footprint().gap_to(spot);
    ensure(
        distance > 0.0 && distance <= table.range_of(unit, weapon),
        rule::WM_CANNON,
        "That spot is out of range",
    )?;
    ensure(table.bounds().gap_to(spot) <= 0.0, rule::WM_CANNON, "That spot is off the table")?;
    let way = (spot - unit.centre()).normalize_or(Vector::Y);
    let track =
        Form::Line([INCHES[0], 2.0 * LONGEST].map(|inches| (spot + way * inches).into()).into());
    check_safe(table, unit, &track, rule::WM_CANNON)?;
    ensure(table.sees_spot(unit, spot), rule::WM_CANNON, "The crew cannot see that spot")
        .map(|()| track)
}

/// Legal spots from which a ball could hit an enemy, best first. They are in line with its middle,
/// or failing that with one of its ends.
pub(super) fn spots_for(table: &Table, cannon: &Unit, enemy: &Unit) -> Vec<Vector> {
    let (tray, muzzle) = (enemy.footprint(), cannon.footprint());
    let range = cannon.profile.usual_missile().map_or(0.0, |weapon| table.range_of(cannon, weapon));
    if enemy.is_engaged() || !muzzle.within(range + 2.0 * LONGEST, &tray) {
        return Vec::new();
    }
    let could_hit = |&spot: &Vector| {
        let way = (spot - cannon.centre()).normalize_or(Vector::Y);
        let hits = |flight: f64| table.bounce(cannon, spot + way * flight, way, LONGEST).0;
        longest_track(table, cannon, spot).is_ok()
            && INCHES.into_iter().flat_map(hits).any(|model| model.unit == enemy.id)
    };
    let short_of = |mark: Vector| {
        let spots = LEADS.map(|lead| {
            let too_far = muzzle.gap_to(mark) - range + 2.0 * TOLERANCE;
            mark.move_towards(cannon.centre(), lead.max(too_far))
        });
        let mut spots: Vec<_> = spots.into_iter().filter(could_hit).collect();
        spots.dedup();
        spots
    };
    let across = (tray.centre() - cannon.centre()).perp();
    let mut corners = tray.corners().map(|corner| corner.move_towards(tray.centre(), 0.5));
    corners.sort_by(|a, b| across.dot(*a).total_cmp(&across.dot(*b)));
    let mut lines = [tray.centre(), corners[0], corners[3]].into_iter().map(short_of);
    lines.find(|spots| !spots.is_empty()).unwrap_or_default()
}

pub(super) fn fire_ball(play: &mut Play, id: Id, spot: Vector) {
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let track = longest_track(&table, &unit, spot).ok();
    let target = track.and_then(|track| first_under(&table, &unit, &track));
    let play = &mut *play.begin(Action::new(ActionKind::Volley, rule::WM_CANNON).by(id).on(target));
    let Some((weapon, flight)) = fire(play, &unit, spot, "Inches beyond the spot") else { return };
    let bounce = Throw::by(&unit, rule::WM_CANNON, Purpose::Artillery).basis("Inches of bounce");
    let bounce = artillery_die(play, &unit, bounce);
    let table = play.table();
    let way = (spot - unit.centre()).normalize_or(Vector::Y);
    let landing = spot + way * f64::from(flight);
    let (hit, rest) = table.bounce(&unit, landing, way, bounce.unwrap_or(0).into());
    let harm = enriched(&table, &unit, weapon.harm(table.stat(&unit, Stat::S)));
    let is_housed =
        |model: &Covered| table.unit(model.unit).is_some_and(|it| it.placement.lodging.is_some());
    let (housed, hit): (Vec<_>, Vec<_>) = hit.into_iter().partition(is_housed);
    let form = Form::Line(vec![landing.into(), rest.into()]);
    Blast { form, burst: Burst::Ball, spell: None, harm: &harm, central: None, by: Some(&unit) }
        .hit(play, &hit);
    if let Some(garrison) = housed.first().map(|model| model.unit) {
        let throw = Throw::by(&unit, rule::TERR_BUILDING, Purpose::NumberOfHits);
        let count = throw.basis("Falling masonry").total(play, DiceExpr::d3(0)) as u16;
        shower(play, garrison, &Hits::shots(count, &RUBBLE, &unit));
    }
}

impl Table<'_> {
    /// The models that a cannonball hits as it bounces along `way`, and where it comes to rest.
    /// One model stands for a garrison whose building it strikes.
    pub fn bounce(
        &self,
        cannon: &Unit,
        landing: Vector,
        way: Vector,
        most: f64,
    ) -> (Vec<Covered>, Vector) {
        let track = |inches: f64| Shape::line(landing, landing + way * inches, 0.0);
        let banks = self
            .patches()
            .filter(|it| it.going == Going::Impassable || it.kind == Some(TerrainKind::Hill));
        let solid = self.bodies().filter(|it| {
            it.placement.lodging.is_some() || it.profile.troop.category() == Category::Monster
        });
        let stops: Vec<_> = banks.map(|it| it.shape).chain(solid.map(Unit::footprint)).collect();
        let inches =
            farthest(most, |inches| !stops.iter().any(|stop| stop.overlaps(&track(inches))));
        let (track, mut hit) = (track(inches), Vec::new());
        for unit in self.bodies().filter(|unit| unit.footprint().touches(&track)) {
            let is_landed_on = unit.footprint().gap_to(landing) <= TOLERANCE;
            if !is_landed_on && self.is_shielded(cannon, unit) {
                continue;
            }
            let from_a_flank = unit.footprint().arc_of(cannon.centre()).is_flank();
            let (mut places, mut rows) = (unit.places(), Vec::new());
            places.sort_by(|a, b| {
                way.dot(unit.placement.pose.spot(a.offset))
                    .total_cmp(&way.dot(unit.placement.pose.spot(b.offset)))
            });
            if unit.placement.lodging.is_some() {
                places.truncate(1);
            }
            for place in places {
                let (base, row) = (
                    place.base(unit.placement.pose),
                    if from_a_flank { place.file } else { place.rank },
                );
                let in_the_way = base.touches(&track) || unit.placement.lodging.is_some();
                if in_the_way && (unit.skirmishes() || !rows.contains(&row)) {
                    rows.push(row);
                    hit.push(Covered { unit: unit.id, place, base, wholly: true, central: false });
                }
            }
        }
        (hit, landing + way * inches)
    }
}
