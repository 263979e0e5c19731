//! Where a unit may be deployed, and where the scenario would put it.

use super::waiting;
use crate::{
    content::{Post, Side},
    geometry::{Pose, Shape, Vector, outwards},
    rules::{Fate, Legal, Play, Table, Unit, What, Zone, ensure, movement, rule},
};

/// GAME-ZONES.
pub fn zone_shape(table: &Table, side: Side) -> Shape {
    let terms = &table.scenario.terms;
    let (width, depth) = terms.table;
    let front = Pose::new(Vector::ZERO, table.status.zone(side).facing()).advanced(-terms.zone_gap);
    Shape::behind(front, width, depth / 2.0 - terms.zone_gap)
}

pub fn check_deploy(table: &Table, unit: &Unit, pose: Pose, files: u16) -> Legal {
    ensure(
        (1..=unit.models).contains(&files),
        rule::FORM_CLOSE,
        "It cannot be that many files wide",
    )?;
    check_in_zone(table, unit, &unit.footprint_at(pose, files))
}

pub fn check_deploy_in(table: &Table, character: &Unit, host: &Unit) -> Legal {
    movement::check_company(table, character, host)?;
    check_in_zone(table, host, &host.joined_by(character).footprint())
}

fn check_in_zone(table: &Table, unit: &Unit, footprint: &Shape) -> Legal {
    // A battle that opens in mid-turn has no zones.
    let inside =
        table.scenario.terms.opening.is_some() || zone_shape(table, unit.side).contains(footprint);
    ensure(inside, rule::GAME_ZONES, "It must stand wholly in its deployment zone")?;
    table.surroundings(unit).check_room(footprint)
}

fn post<'a>(table: &Table<'a>, unit: &Unit) -> Option<&'a Post> {
    let nth =
        table.units.iter().filter(|other| other.army == unit.army && other.id < unit.id).count();
    table.scenario.force(unit.army)?.units.get(nth)?.post.as_ref()
}

/// The legal place that is nearest to the unit's post, or to the middle of the zone's front.
pub fn suggested_pose(table: &Table, unit: &Unit) -> Option<Pose> {
    let (terms, zone) = (&table.scenario.terms, table.status.zone(unit.side));
    let wanted = match post(table, unit) {
        Some(Post::At(pose)) if table.status.red_zone == Zone::South => *pose,
        Some(Post::At(pose)) => Pose::new(-pose.at.vector(), pose.facing.turned(180.0)),
        _ => Pose::new(Vector::ZERO, zone.facing()).advanced(-terms.zone_gap),
    };
    let (area, around) = (zone_shape(table, unit.side), table.surroundings(unit));
    let sideways = (1..=(terms.table.0 * 4.0) as i32)
        .map(|step| Vector::X * f64::from(step / 2 * if step % 2 == 0 { 1 } else { -1 }) / 2.0);
    let rows = (0..(terms.table.1 / 2.0) as i32).flat_map(|row| {
        sideways.clone().map(move |by| by - zone.facing().forward() * f64::from(row))
    });
    outwards(2.0, 0.25).chain(rows).map(|by| wanted.shifted(by)).find(|&pose| {
        let footprint = unit.footprint_at(pose, unit.files);
        (terms.opening.is_some() || area.contains(&footprint)) && around.has_room(&footprint)
    })
}

pub(super) fn deploy_the_rest(play: &mut Play, side: Side) {
    for id in [false, true].map(|characters| waiting(&play.table(), side, characters)).concat() {
        let table = play.table();
        let Some(unit) = table.any_unit(id) else { continue };
        let host = table.bodies().find(|host| {
            matches!(post(&table, unit), Some(Post::With(name)) if **name == *host.name)
                && check_deploy_in(&table, unit, host).is_ok()
        });
        let (rule, what) = if let Some(host) = host {
            (rule::CHAR_JOIN, What::Joined { character: id, host: host.id })
        } else if let Some(pose) = suggested_pose(&table, unit) {
            (rule::GAME_DEPLOY, What::Deployed { unit: id, pose, files: unit.files })
        } else {
            (rule::GAME_DEPLOY, What::Destroyed { unit: id, fate: Fate::FledTheField })
        };
        play.emit(rule, what);
    }
}
