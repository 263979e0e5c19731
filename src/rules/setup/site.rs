//! The ground on which a unit may be set down, before the battle or during it.

use serde::{Deserialize, Serialize};

use super::{detachments, placing::posted_pose};
use crate::{
    content::{RuleId, Side, TerrainKind},
    geometry::{Face, Facing, Pose, Shape, TOLERANCE, Vector, outwards},
    rules::{Id, Legal, Table, Unit, ensure, refusal, rule},
};

/// How far back a character who leaps is put, unless the player says otherwise.
const SAFETY: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Site {
    Zone,
    Scouting,
    /// With its rear on a table edge, over `clear` inches from enemies.
    Edge {
        clear: f64,
    },
    /// Near a unit or a template.
    Near {
        of: Id,
        within: f64,
    },
    /// Wholly within some inches of a friend, and over `clear` inches from enemies.
    Beside {
        of: Id,
        within: f64,
        clear: f64,
    },
    /// Near where it stands, distance along water aside (ELEM-FLOW).
    Flow {
        within: f64,
        clear: f64,
        /// Instead, wholly inside another such feature.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        between: Option<TerrainKind>,
    },
    /// Within some inches of where it stands, and over `clear` inches from enemies.
    Leap {
        within: f64,
        clear: f64,
        wholly: bool,
    },
    /// Touching its own footprint, and facing the same way (MIR-GLAMOUR).
    Glamour,
}

impl Site {
    /// Whether the unit is on the table already, and so may stay where it is.
    pub fn is_a_move(self) -> bool {
        matches!(self, Self::Flow { .. } | Self::Leap { .. } | Self::Glamour)
    }

    /// It must be over this many inches from every enemy.
    pub fn clearance(self) -> f64 {
        match self {
            Self::Scouting => 12.0,
            Self::Edge { clear }
            | Self::Leap { clear, .. }
            | Self::Beside { clear, .. }
            | Self::Flow { clear, .. } => clear,
            Self::Zone | Self::Near { .. } | Self::Glamour => 0.0,
        }
    }

    fn rule(self) -> RuleId {
        match self {
            Self::Zone => rule::GAME_ZONES,
            Self::Scouting => rule::SR_SCOUTS,
            Self::Edge { .. } => rule::MOVE_RESERVE,
            Self::Beside { .. } => rule::WIND_CONJURE,
            Self::Near { .. } => rule::MISCAST_VEIL_HOST,
            Self::Flow { .. } => rule::ELEM_FLOW,
            Self::Leap { .. } => RuleId::new("WIND-LEAP"),
            Self::Glamour => RuleId::new("MIR-GLAMOUR"),
        }
    }

    /// Whether a unit may stand here, leaving aside what is in the way.
    pub fn check(self, table: &Table, unit: &Unit, tray: &Shape) -> Legal {
        let (inside, reason) = match self {
            // A battle that opens in mid-turn has no zones.
            Self::Zone => (
                table.scenario.terms.opening.is_some()
                    || zone_shape(table, unit.side).contains(tray),
                "It must stand wholly in its deployment zone",
            ),
            Self::Scouting => (true, ""),
            Self::Edge { .. } => {
                (backs_on_an_edge(table, tray), "Its rear must be on an edge of the table")
            }
            Self::Near { of, within } => (
                rift(table, of).is_some_and(|it| it.within(within, tray)),
                "That is too far from the rift",
            ),
            Self::Beside { of, within, .. } => (
                rift(table, of).is_some_and(|it| {
                    tray.corners().iter().all(|&corner| it.gap_to(corner) <= within)
                }),
                "It must be wholly within reach of whoever calls it",
            ),
            Self::Flow { between: Some(kind), .. } => (
                table
                    .shapes_of(kind)
                    .iter()
                    .any(|it| it.contains(tray) && !it.touches(&unit.footprint())),
                "It must stand wholly within another such feature",
            ),
            Self::Flow { within, .. } => (
                dry_distance(table, unit.centre(), tray.centre()) <= within + TOLERANCE,
                "That is too far to flow",
            ),
            Self::Leap { within, wholly, .. } => {
                let from = unit.footprint();
                let is_near = match wholly {
                    true => tray.corners().iter().all(|&it| from.gap_to(it) <= within + TOLERANCE),
                    false => from.within(within, tray),
                };
                (is_near, "That is too far")
            }
            Self::Glamour => (
                tray.touches(&unit.footprint())
                    && Facing::along(tray.forward()) == unit.placement.pose.facing,
                "It must touch its old place, and face the same way",
            ),
        };
        ensure(inside, self.rule(), reason)?;
        let clear = self.clearance();
        match table
            .enemies_of(unit.side)
            .find(|enemy| clear > 0.0 && enemy.footprint().within(clear, tray))
        {
            Some(enemy) => {
                Err(refusal(self.rule(), format!("It must be over {clear}\" from {}", enemy.name)))
            }
            None => Ok(()),
        }
    }
}

/// GAME-ZONES.
pub fn zone_shape(table: &Table, side: Side) -> Shape {
    let terms = &table.scenario.terms;
    let (width, depth) = terms.table;
    let front = Pose::new(Vector::ZERO, table.status.zone(side).facing()).advanced(-terms.zone_gap);
    Shape::behind(front, width, depth / 2.0 - terms.zone_gap)
}

/// The ground that `Site::Near` is measured from.
pub fn rift(table: &Table, of: Id) -> Option<Shape> {
    table.any_unit(of).map(Unit::footprint).or_else(|| table.template(of)?.form.shapes().pop())
}

fn backs_on_an_edge(table: &Table, tray: &Shape) -> bool {
    let [.., right, left] = tray.corners();
    let on = |edge: Pose| {
        [left, right].iter().all(|&corner| edge.offset_of(corner).y.abs() <= TOLERANCE)
    };
    Face::ALL.into_iter().any(|face| on(table.bounds().edge(face).0))
}

/// The shortest way between two spots, where a stretch along one river or marsh costs nothing.
fn dry_distance(table: &Table, from: Vector, to: Vector) -> f64 {
    let pairs = table.waters().flat_map(|one| {
        table.waters().filter(|other| other.name == one.name).map(move |other| (one, other))
    });
    let by_water = pairs
        .map(|(one, other)| one.shape().gap_to(from).max(0.0) + other.shape().gap_to(to).max(0.0));
    by_water.fold(from.distance(to), f64::min)
}

/// Facing inwards, with its rear on the table edge that is nearest to a spot.
pub fn at_the_edge(table: &Table, unit: &Unit, files: u16, spot: Vector) -> Pose {
    let edges = Face::ALL.map(|face| table.bounds().edge(face));
    let beyond = |edge: &(Pose, f64)| edge.0.offset_of(spot).y;
    let (edge, length) =
        edges.into_iter().max_by(|a, b| beyond(a).total_cmp(&beyond(b))).unwrap_or(edges[0]);
    let size = unit.size_in(files);
    let most = ((length - size.x) / 2.0).max(0.0);
    let rear = edge.spot(Vector::X * edge.offset_of(spot).x.clamp(-most, most));
    Pose::new(rear, edge.facing.turned(180.0)).advanced(size.y)
}

/// Of a unit that is being set down.
pub fn check_frontage(unit: &Unit, files: u16) -> Legal {
    let widths = unit.company.guests.len().max(1) as u16..=unit.slots().max(unit.formation.files);
    ensure(widths.contains(&files), rule::FORM_CLOSE, "It cannot be that many files wide")
}

pub fn check_deploy(table: &Table, unit: &Unit, site: Site, pose: Pose, files: u16) -> Legal {
    check_frontage(unit, files)?;
    let keeps_its_shape = !site.is_a_move() || files == unit.formation.files;
    ensure(keeps_its_shape, site.rule(), "It keeps its frontage")?;
    let tray = unit.footprint_at(pose, files);
    let deepest = unit.size().y.max(2.0 * f64::from(table.pace(unit)));
    let walks_on = !matches!(site, Site::Edge { .. }) || tray.size().y <= deepest + TOLERANCE;
    ensure(walks_on, rule::MOVE_RESERVE, "No model may come on further than twice its Movement")?;
    site.check(table, unit, &tray)?;
    detachments::check_beside(table, unit, site, &tray)?;
    let around = table.surroundings(unit);
    around.check_clear(&tray)?;
    // A step aside need not take it an inch from those who have charged it.
    around
        .without(|id| {
            unit.engagement.contacts.iter().any(|it| it.enemy == id) && site == Site::Glamour
        })
        .check_room(&tray)
}

/// A legal place that a player might well choose, if there is any.
pub fn suggested_pose(table: &Table, unit: &Unit, site: Site) -> Option<Pose> {
    detachments::pose_beside(table, unit, site).or_else(|| pose_apart(table, unit, site))
}

fn pose_apart(table: &Table, unit: &Unit, site: Site) -> Option<Pose> {
    let around = table.surroundings(unit);
    let legal = |pose: &Pose| {
        let tray = unit.footprint_at(*pose, unit.formation.files);
        around.has_room(&tray) && site.check(table, unit, &tray).is_ok()
    };
    let centred = |centre: Vector, facing| Pose::new(centre, facing).advanced(unit.size().y / 2.0);
    let (width, depth) = table.scenario.terms.table;
    match site {
        Site::Zone => {
            let (wanted, forward) =
                (posted_pose(table, unit), table.status.zone(unit.side).facing().forward());
            let sideways = (1..=(width * 4.0) as i32).map(|step| {
                Vector::X * f64::from(step / 2 * if step % 2 == 0 { 1 } else { -1 }) / 2.0
            });
            let rows = (0..(depth / 2.0) as i32).chain((-(depth / 2.0) as i32..0).rev());
            let rows =
                rows.flat_map(|row| sideways.clone().map(move |by| by - forward * f64::from(row)));
            outwards(2.0, 0.25).chain(rows).map(|by| wanted.shifted(by)).find(legal)
        }
        Site::Scouting => {
            let wanted = posted_pose(table, unit).advanced(site.clearance() / 2.0);
            outwards(width, 1.0).map(|by| wanted.shifted(by)).find(legal)
        }
        Site::Edge { .. } => {
            let enemies = table.enemies_of(unit.side);
            let prey =
                enemies.min_by_key(|it| table.strength(it)).map_or(Vector::ZERO, Unit::centre);
            let rim = Face::ALL.into_iter().flat_map(|face| {
                let (edge, length) = table.bounds().edge(face);
                (0..=length as u16)
                    .map(move |inch| edge.spot(Vector::X * (f64::from(inch) - length / 2.0)))
            });
            let poses =
                rim.map(|spot| at_the_edge(table, unit, unit.formation.files, spot)).filter(legal);
            poses.min_by(|a, b| {
                a.at.vector().distance(prey).total_cmp(&b.at.vector().distance(prey))
            })
        }
        // As near to the enemy as it can be, and facing them.
        Site::Beside { of, within, .. } => {
            let rift = rift(table, of)?;
            let foes = table.enemies_of(unit.side).map(Unit::centre);
            let away = |spot: &Vector| spot.distance(rift.centre());
            let foe = foes.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or_default();
            let spots =
                outwards(within + rift.size().length() / 2.0, 0.5).map(|by| rift.centre() + by);
            let mut spots: Vec<_> = spots.collect();
            spots.sort_by(|a, b| a.distance(foe).total_cmp(&b.distance(foe)));
            spots.into_iter().map(|spot| centred(spot, Facing::along(foe - spot))).find(legal)
        }
        Site::Leap { within, .. } => {
            let ahead = if unit.profile.character { -within.min(SAFETY) } else { within };
            let wanted = unit.placement.pose.advanced(ahead);
            outwards(2.0 * within, 1.0).map(|by| wanted.shifted(by)).find(legal)
        }
        Site::Near { of, within } => {
            let rift = rift(table, of)?;
            let reach = within + (rift.size().length() + unit.size().length()) / 2.0;
            let stances = |by: Vector| {
                [180.0, 90.0]
                    .map(|turn| centred(rift.centre() + by, Facing::along(by).turned(turn)))
            };
            outwards(reach, 0.5).flat_map(stances).find(legal)
        }
        Site::Glamour => {
            let wanted = unit.placement.pose.advanced(-unit.size().y);
            outwards(2.0 * unit.size().length(), 0.5).map(|by| wanted.shifted(by)).find(legal)
        }
        Site::Flow { within, .. } => {
            let wanted = unit.placement.pose.advanced(within);
            outwards(2.0 * within, 1.0).map(|by| wanted.shifted(by)).find(legal)
        }
    }
}

impl Table<'_> {
    /// The nearest place to `wanted` that is on the table, clear, and an inch from every enemy.
    pub fn nearest_room(&self, unit: &Unit, wanted: Pose) -> Option<Pose> {
        let (around, half) = (self.surroundings(unit), self.bounds().size() / 2.0);
        let wanted = Pose::new(wanted.at.vector().clamp(-half, half), wanted.facing);
        let offsets = outwards(6.0, 0.25).chain(outwards(2.0 * half.length(), 1.0));
        offsets
            .map(|by| wanted.shifted(by))
            .find(|&pose| around.has_room(&unit.footprint_at(pose, unit.formation.files)))
    }
}
