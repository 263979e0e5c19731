//! Carrying out a legal move, and a rally.

use super::{
    Mover, Pace, Step,
    hazards::{self, travel},
};
use crate::{
    content::{Cue, Purpose, RuleId},
    geometry::{Face, Pose, Shape},
    rules::{
        Action, ActionKind, Condition, Deed, Gait, Id, Leg, Lodging, Play, Table, Unit, What,
        ability, combat, rule,
    },
};

/// Returns false if a march was refused, which leaves the unit its ordinary move.
pub(super) fn make_move(play: &mut Play, id: Id, legs: &[Leg], pace: Pace) -> bool {
    let Some(mut unit) = play.unit(id) else { return true };
    let table = play.table();
    let mover = Mover::new(&table, &unit, pace);
    let Ok(route) = mover.route(legs) else { return true };
    let test = mover.march_test().filter(|_| route.marches && !route.takes_wing);
    let (rule, gait) = match legs {
        [Leg::Reform { .. } | Leg::Adopt { .. }] => (rule::MOVE_REFORM, Gait::Reform),
        _ if route.marches => (rule::MOVE_MARCH, Gait::March),
        _ => (rule::MOVE_BASIC, Gait::Move),
    };
    let play = &mut *play.begin(Action::new(ActionKind::Move, rule.clone()).by(id));
    if route.takes_wing {
        unit.conditions.took_wing = true;
    }
    if route.marches {
        play.set_party(rule::MOVE_MARCH, &unit, Condition::Marched(true));
    }
    if let Some(nerve) = test
        && !nerve.test(play, &unit, rule::MOVE_SIGHTED, Purpose::MarchTest).succeeded()
    {
        play.mark(&unit, Deed::CannotMarch);
        play.tell(rule::MOVE_SIGHTED, id, "will not march so near the enemy");
        return false;
    }
    if let Some(host) = unit.company.host {
        play.emit(rule::CHAR_LEAVE, What::Parted { character: id, host });
    }
    if pace != Pace::Reform {
        play.mark(&unit, Deed::Moved);
        play.mark(&unit, Deed::Halted);
    }
    if route.formation != unit.formation.kind {
        play.emit(
            rule::MOVE_REFORM,
            What::Formed { unit: id, formation: route.formation, closed_up: false },
        );
    }
    if route.spacing != unit.formation.spacing {
        play.emit(rule::FORM_SKIRMISH, What::Spread { unit: id, spacing: route.spacing });
    }
    if unit.placement.lodging.is_some() {
        play.emit(rule::TERR_BUILDING, What::Lodged { unit: id, lodging: None, pose: route.end() });
        return true;
    }
    let formed = route.formed(&unit);
    if pace == Pace::Free {
        for enemy in passed_over(&play.table(), &formed, &route.path) {
            ability::cue_party(play, Cue::PassingOver, &formed, Some(enemy));
        }
    }
    travel(play, &formed, (rule, gait), route.path, route.cost);
    if legs.iter().any(|leg| matches!(leg, Leg::Turn(_) | Leg::Reform { .. } | Leg::Adopt { .. })) {
        formed.company.guests.iter().for_each(|guest| combat::line_up(play, guest.id));
    }
    if let Some(building) = route.enters.filter(|_| play.unit(id).is_some())
        && let Some(walls) = play.table().feature(building).map(|it| it.terrain.shape())
    {
        let lodging = Some(Lodging { building, size: walls.size().into() });
        play.emit(
            rule::TERR_BUILDING,
            What::Lodged { unit: id, lodging, pose: walls.edge(Face::Front).0 },
        );
    }
    if let Some(host) = route.joins.and_then(|host| play.unit(host))
        && play.unit(id).is_some()
    {
        play.emit(rule::CHAR_JOIN, What::Joined { character: id, host: host.id });
        play.mark(&host, Deed::Halted);
        combat::line_up(play, id);
    }
    true
}

/// The unit stops running and turns about, and its player may reform it.
pub(in crate::rules) fn rally(play: &mut Play, id: Id, rule: RuleId) {
    let Some(unit) = play.unit(id) else { return };
    play.emit(rule.clone(), What::Rallied { unit: id });
    play.set_condition(rule.clone(), id, Condition::FooledBy(None));
    if unit.placement.lodging.is_some() {
        return;
    }
    let about = hazards::eased(&play.table(), &unit, unit.pivoted(180.0));
    let (path, files) = (vec![unit.placement.pose, about], unit.formation.files);
    play.emit(rule, What::Moved { unit: id, gait: Gait::Reform, path, files, distance: 0.0 });
    play.then(Step::Reform(id));
}

/// The enemies that lie under a unit's path.
fn passed_over(table: &Table, unit: &Unit, path: &[Pose]) -> Vec<Id> {
    let tracks = path.windows(2).map(|pair| {
        let [from, to] = [pair[0], pair[1]].map(|pose| unit.with_pose(pose).centre());
        Shape::line(from, to, unit.size().min_element())
    });
    let tracks: Vec<_> = tracks.take_while(|_| table.flies(unit)).collect();
    let is_under = |enemy: &&Unit| tracks.iter().any(|track| track.overlaps(&enemy.footprint()));
    table.enemies_of(unit.side).filter(is_under).map(|enemy| enemy.id).collect()
}
