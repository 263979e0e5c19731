//! The ready deployment: where the scenario would put each unit.

use super::{Site, escorts, line, suggested_pose, withdraw_detachments};
use crate::{
    content::{Post, RuleId, Special},
    geometry::{Pose, Vector},
    rules::{
        Action, ActionKind, Fate, Id, Legal, Play, Refusal, Table, Unit, What, Whereabouts, Zone,
        ensure, movement, rule,
    },
};

pub fn check_deploy_in(table: &Table, character: &Unit, host: &Unit) -> Legal {
    movement::check_company(table, character, host)?;
    let tray = host.joined_by(character).footprint();
    let scouts = character.placement.whereabouts == Whereabouts::Scouting;
    (if scouts { Site::Scouting } else { Site::Zone }).check(table, host, &tray)?;
    table.surroundings(host).check_room(&tray)
}

pub fn check_hold_back(table: &Table, unit: &Unit, to: Whereabouts) -> Legal {
    let is_detached = table.regiment_of(unit).is_some_and(Unit::is_on_table);
    ensure(!is_detached, rule::SR_DETACHMENT, "It deploys with its regiment")?;
    match to {
        Whereabouts::Scouting => {
            ensure(table.has(unit, Special::Scouts), rule::SR_SCOUTS, "Only Scouts deploy last")
        }
        _ => {
            let waits = to == Whereabouts::InAmbush && table.has(unit, Special::Ambushers);
            ensure(waits, rule::SR_AMBUSHERS, "Only Ambushers wait off the table")
        }
    }
}

fn post<'a>(table: &Table<'a>, unit: &Unit) -> Option<&'a Post> {
    let nth =
        table.units.iter().filter(|other| other.army == unit.army && other.id < unit.id).count();
    table.scenario.force(unit.army)?.units.get(nth)?.post.as_ref()
}

pub(super) fn is_posted(table: &Table, unit: &Unit) -> bool {
    matches!(post(table, unit), Some(Post::At(_))) || line::unposted_army(table, unit).is_some()
}

/// Its post, or else a place in the line: fighters in the middle, and the swift on the wings.
pub(super) fn posted_pose(table: &Table, unit: &Unit) -> Pose {
    let terms = &table.scenario.terms;
    let middle =
        Pose::new(Vector::ZERO, table.status.zone(unit.side).facing()).advanced(-terms.zone_gap);
    if let Some(pose) = line::pose(table, unit, middle) {
        return pose;
    }
    let wing = Vector::X * terms.table.0 * if unit.id.0.is_multiple_of(2) { 0.1 } else { -0.1 };
    match post(table, unit) {
        Some(Post::At(pose)) if table.status.red_zone == Zone::South => *pose,
        Some(Post::At(pose)) => Pose::new(-pose.at.vector(), pose.facing.turned(180.0)),
        _ if unit.is_war_machine() => middle.shifted(wing * 3.5).advanced(-3.0),
        _ if table.pace(unit) > 6 => middle.shifted(wing * 2.5),
        _ if unit.profile.usual_missile().is_some() => middle.shifted(wing * 1.5),
        _ => middle,
    }
}

/// The unit that the line of battle has it in or, if that one will not do now, the next best.
fn host_in_the_line(table: &Table, character: &Unit, army: &[&Unit]) -> Option<Id> {
    let bodies = escorts::bodies(table, army);
    let planned = bodies.iter().find(|it| it.party().skip(1).any(|id| id == character.id))?;
    let hosts = table.bodies_of(character.side);
    let hosts = hosts.filter(|host| check_deploy_in(table, character, host).is_ok());
    let as_planned = hosts.clone().map(|host| host.id).find(|&id| id == planned.id);
    as_planned.or_else(|| escorts::best_host(table, character, None, hosts))
}

/// A character with no post leads the first fighting regiment of its own kind that has none.
fn posted_host(table: &Table, character: &Unit) -> Option<Id> {
    if let Some(army) = line::unposted_army(table, character) {
        return host_in_the_line(table, character, &army);
    }
    let posted = |host: &&Unit| match post(table, character) {
        Some(post) => matches!(post, Post::With(name) if **name == *host.name),
        None => {
            host.company.guests.is_empty()
                && host.profile.base == character.profile.base
                && table.escorts(host, character)
        }
    };
    let mut hosts = table.bodies_of(character.side).filter(posted);
    hosts.find(|host| check_deploy_in(table, character, host).is_ok()).map(|host| host.id)
}

/// Why a character may not stand with the unit that the scenario gives it.
fn refused_post(table: &Table, character: &Unit) -> Option<(RuleId, String)> {
    let Some(Post::With(name)) = post(table, character) else { return None };
    let host = table.bodies_of(character.side).find(|host| **name == *host.name)?;
    let Refusal { rule, reason, .. } = check_deploy_in(table, character, host).err()?;
    Some((rule, format!("{} cannot deploy with {name}. {reason}", character.name)))
}

pub(super) fn place_as_suggested(play: &mut Play, id: Id, site: Site) {
    let table = play.table();
    let Some(unit) = table.any_unit(id) else { return };
    let (rule, what) = if site == Site::Zone && post(&table, unit) == Some(&Post::InAmbush) {
        (rule::SR_AMBUSHERS, What::Withdrew { unit: id, to: Whereabouts::InAmbush })
    } else if let Some(host) = posted_host(&table, unit).filter(|_| site == Site::Zone) {
        (rule::CHAR_JOIN, What::Joined { character: id, host })
    } else if let Some(pose) =
        suggested_pose(&table, unit, site).or_else(|| suggested_pose(&table, unit, Site::Zone))
    {
        (rule::GAME_DEPLOY, What::Deployed { unit: id, pose, files: unit.formation.files })
    } else {
        (rule::GAME_DEPLOY, What::Destroyed { unit: id, fate: Fate::NoRoom })
    };
    let refused = refused_post(&table, unit).filter(|_| matches!(what, What::Deployed { .. }));
    let play = &mut *play.begin(Action::new(ActionKind::Deployment, rule.clone()).by(id));
    set_down(play, id, rule, what);
    if let Some((rule, text)) = refused {
        play.emit(rule, What::Told { unit: None, text });
    }
}

/// Emits what becomes of a unit in deployment. If it is held back, so are its detachments.
pub(super) fn set_down(play: &mut Play, id: Id, rule: RuleId, what: What) {
    if let (&What::Withdrew { to, .. }, Some(unit)) = (&what, play.any_unit(id)) {
        play.emit(rule, what);
        withdraw_detachments(play, &unit, to);
    } else {
        play.emit(rule, what);
    }
}
