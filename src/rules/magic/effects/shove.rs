//! Moving a spell's target.

use super::{Origin, queue};
use crate::{
    content::{Change, DiceExpr, Effect, Haste, Purpose, TerrainKind},
    geometry::{Shape, TOLERANCE, Vector},
    rules::{
        Answer, Ask, Condition, Deed, Gait, Id, Play, Table, Unit, What,
        movement::{self, part_from_enemies, travel},
        rule,
        setup::Site,
    },
};

/// A pushed unit is checked for what it meets at steps of this many inches.
const STEP: f64 = 0.05;

pub(super) fn move_again(play: &mut Play, origin: &Origin, haste: Haste) -> Option<()> {
    let unit = origin.target_body(play)?.id;
    play.then(movement::Step::Again { unit, haste, player: origin.player });
    Some(())
}

/// What stops a push short.
#[derive(Clone, Copy)]
enum Stop {
    TableEdge,
    Ground,
    /// Or the inch round it, if it is an enemy.
    Unit(Id),
}

/// How far a unit is pushed, and what stops it.
fn skid(table: &Table, unit: &Unit, way: Vector, most: f64) -> (f64, Option<Stop>) {
    let (around, tray) = (table.surroundings(unit), unit.footprint());
    // An enemy that is within an inch already stops it only from coming nearer.
    let recedes = |id| {
        let other = table.unit(id).map(Unit::footprint);
        other.is_some_and(|it| {
            it.within(1.0, &tray) && it.gap(&tray.shifted(way * STEP)) > it.gap(&tray) - TOLERANCE
        })
    };
    let distant = around.clone().without(recedes);
    let stands_in =
        |name| around.rough.iter().any(|it| it.name == name && it.shape.overlaps(&tray));
    let rough: Vec<_> =
        around.rough.iter().filter(|it| it.kind.is_some() && !stands_in(it.name)).collect();
    let stop = |moved: &Shape| match around.blocker(moved) {
        _ if !around.bounds.contains(moved) => Some(Stop::TableEdge),
        Some(blocker) => Some(blocker.unit.map_or(Stop::Ground, |unit| Stop::Unit(unit.id))),
        None => match distant.crowder(moved).and_then(|enemy| enemy.unit) {
            Some(enemy) => Some(Stop::Unit(enemy.id)),
            None => rough.iter().any(|it| it.shape.overlaps(moved)).then_some(Stop::Ground),
        },
    };
    let mut steps = (0..(most / STEP).round() as u32).map(|step| f64::from(step) * STEP);
    let stopped =
        steps.find_map(|gone| Some((gone, Some(stop(&tray.shifted(way * (gone + STEP)))?))));
    stopped.unwrap_or((most, None))
}

pub(super) fn push(
    play: &mut Play,
    origin: &Origin,
    dice: DiceExpr,
    collision: &[Effect],
) -> Option<()> {
    let unit = origin.target_body(play)?;
    let way = match origin.heading {
        Some(heading) => heading.forward(),
        None => {
            let from = play.any_unit(origin.source.wizard)?.centre();
            (unit.centre() - from).normalize_or(-unit.placement.pose.facing.forward())
        }
    };
    if unit.placement.lodging.is_some() || unit.conditions.perched || play.table().is_pinned(&unit)
    {
        play.tell(rule::WIND_EDGE_PINNED, unit.id, "is held fast");
        return Some(());
    }
    let most = origin.throw(Purpose::Distance).total(play, dice).max(0).into();
    let (inches, stop) = skid(&play.table(), &unit, way, most);
    if inches > 0.0 {
        let path = vec![unit.placement.pose, unit.placement.pose.shifted(way * inches)];
        travel(play, &unit, (origin.rule(), Gait::Pushed), path, inches);
        part_from_enemies(play, unit.id, |unit, enemy| {
            !unit.footprint().touches(&enemy.footprint())
        });
    }
    match stop? {
        Stop::TableEdge => play.tell(rule::WIND_EDGE_PINNED, unit.id, "stops at the table's edge"),
        Stop::Ground => {
            play.tell(origin.rule(), unit.id, "is brought up short");
            queue(play, origin, collision);
        }
        Stop::Unit(other) => {
            let text = format!("is hurled into {}", play.table().name(other));
            play.tell(origin.rule(), unit.id, text);
            queue(play, origin, collision);
            queue(play, &origin.at(other), collision);
        }
    }
    Some(())
}

pub(super) fn flow(
    play: &mut Play,
    origin: &Origin,
    (within, clear, between): (f64, f64, Option<TerrainKind>),
    answer: Option<Answer>,
) -> Option<()> {
    let unit = origin.target_body(play).filter(|unit| !unit.is_engaged())?;
    let target = origin.target(play)?;
    let is_outside =
        |kind| !play.table().shapes_of(kind).iter().any(|it| it.contains(&target.footprint()));
    match answer {
        None if between.is_some_and(is_outside) => {
            play.tell(origin.rule(), target.id, "is not wholly within such ground");
        }
        None if between.is_some() && target.id != unit.id => {
            let mut own = origin.clone();
            own.source.wizard = target.id;
            super::displace::expel(play, &own)?;
            let site = Site::Flow { within, clear, between };
            super::then(play, origin, super::Work::Flow(site));
        }
        _ => set_down(play, origin, Site::Flow { within, clear, between }, answer)?,
    }
    Some(())
}

pub(super) fn set_down(
    play: &mut Play,
    origin: &Origin,
    site: Site,
    answer: Option<Answer>,
) -> Option<()> {
    let unit = origin.target_body(play)?;
    match answer {
        None if unit.placement.lodging.is_some() => {
            play.tell(rule::TERR_BUILDING, unit.id, "stays behind its walls");
        }
        None if unit.conditions.stupefied || play.table().is_under(&unit, &Change::CannotMove) => {
            play.tell(rule::WIND_EDGE_PINNED, unit.id, "is held fast");
        }
        None => {
            let question = match site {
                Site::Flow { within, between: None, .. } => {
                    format!("set {} down within {within}\"", unit.name)
                }
                _ => format!("set {} down", unit.name),
            };
            let ask = Ask::Deploy { units: vec![unit.id], site };
            play.ask(origin.player, origin.rule(), question, ask);
        }
        Some(Answer::Deploy { pose, files, .. }) => {
            let distance = unit.centre().distance(unit.footprint_at(pose, files).centre());
            let (path, gait) = (vec![unit.placement.pose, pose], Gait::Blink);
            play.emit(origin.rule(), What::Moved { unit: unit.id, gait, path, files, distance });
            play.set_condition(origin.rule(), unit.id, Condition::Perched(false));
            play.mark(&unit, Deed::Moved);
            play.mark(&unit, Deed::Halted);
        }
        Some(_) => {}
    }
    Some(())
}
