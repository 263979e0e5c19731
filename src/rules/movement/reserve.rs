//! Coming on to the table (MOVE-RESERVE, SR-AMBUSHERS).

use super::Step;
use crate::{
    content::{Purpose, Rolling, Side, Special},
    geometry::Pose,
    rules::{
        Action, ActionKind, Answer, Ask, Condition, Deed, Id, Play, Test, Throw, Unit, What,
        Whereabouts, rule,
        setup::{Site, at_the_edge, awaits_its_regiment, suggested_pose, withdraw_detachments},
    },
};

const FIRST_AMBUSH: u8 = 2;
const CERTAIN_AMBUSH: u8 = 5;
const AMBUSH_CLEARANCE: f64 = 8.0;

pub(in crate::rules) fn roll_for_ambushers(mut play: Play) {
    let side = play.active();
    call_ambushers(&mut play, side);
}

pub(in crate::rules) fn call_ambushers(play: &mut Play, side: Side) {
    let clock = play.status().clock;
    let hidden =
        |unit: &Unit| unit.side == side && unit.placement.whereabouts == Whereabouts::InAmbush;
    let table = play.table();
    let rolls = |unit: &Unit| hidden(unit) && !awaits_its_regiment(&table, unit);
    for id in table.ids(|unit| clock.round >= FIRST_AMBUSH && rolls(unit)) {
        let Some(unit) = play.any_unit(id) else { continue };
        let play = &mut *play.begin(Action::test(Test::Ambush, rule::SR_AMBUSHERS).by(id));
        let throw = Throw::by(&unit, rule::SR_AMBUSHERS, Purpose::Ambush);
        let sway = play.table().sway(&unit, Rolling::Ambush);
        if clock.round >= CERTAIN_AMBUSH
            || sway.each(play, throw, 1, sway.needs(4).min(7)).passed > 0
        {
            play.emit(rule::SR_AMBUSHERS, What::Withdrew { unit: id, to: Whereabouts::Arriving });
            withdraw_detachments(play, &unit, Whereabouts::Arriving);
        }
    }
}

pub(super) fn call_up(play: &mut Play) {
    let clock = play.status().clock;
    let due = |unit: &Unit| {
        matches!(unit.placement.whereabouts, Whereabouts::InReserve | Whereabouts::Arriving)
            && unit.side == clock.side
            && unit.company.host.is_none()
            && clock.turn > unit.conditions.away_until
    };
    let table = play.table();
    let mut units = table.ids(due);
    units.sort_by_key(|&id| table.any_unit(id).and_then(|it| table.regiment_of(it)).is_some());
    for id in units {
        play.then(Step::Arrive(id));
    }
}

/// With no room anywhere, a unit waits another turn.
pub(super) fn arrive(play: &mut Play, id: Id, answer: Option<Answer>) {
    let Some(unit) = play.any_unit(id) else { return };
    let table = play.table();
    if unit.placement.whereabouts == Whereabouts::Arriving && awaits_its_regiment(&table, &unit) {
        return;
    }
    let ambushes = table
        .regiment_of(&unit)
        .into_iter()
        .chain([&unit])
        .any(|it| table.has(it, Special::Ambushers));
    let site = Site::Edge { clear: if ambushes { AMBUSH_CLEARANCE } else { 1.0 } };
    let place = match (unit.placement.whereabouts, answer) {
        (Whereabouts::Arriving, Some(Answer::Deploy { pose, files, .. })) => Some((pose, files)),
        (Whereabouts::Arriving, Some(_)) => {
            suggested_pose(&table, &unit, site).map(|pose| (pose, unit.formation.files))
        }
        (Whereabouts::Arriving, None) if suggested_pose(&table, &unit, site).is_some() => {
            let question = format!("bring {} on at any edge of the table", unit.name);
            return play.ask(
                unit.player,
                rule::MOVE_RESERVE,
                question,
                Ask::Deploy { units: vec![id], site },
            );
        }
        (Whereabouts::InReserve, _) => {
            where_it_left(play, &unit).map(|pose| (pose, unit.formation.files))
        }
        _ => None,
    };
    if let Some((pose, files)) = place {
        let play = &mut *play.begin(Action::new(ActionKind::Deployment, rule::MOVE_RESERVE).by(id));
        play.emit(rule::MOVE_RESERVE, What::Deployed { unit: id, pose, files });
        play.set_condition(rule::MOVE_RESERVE, id, Condition::Perched(false));
        play.mark(&unit, Deed::Moved);
        play.mark(&unit, Deed::CannotMarch);
    }
}

/// The nearest free place along the edge by which it left.
fn where_it_left(play: &Play, unit: &Unit) -> Option<Pose> {
    let table = play.table();
    let (around, entry) = (
        table.surroundings(unit),
        at_the_edge(&table, unit, unit.formation.files, unit.placement.pose.at.vector()),
    );
    let steps =
        (0..(around.bounds.size().max_element() * 2.0) as i32).flat_map(|step| [step, -step]);
    let mut poses = steps.map(|step| entry.shifted(entry.facing.right() * f64::from(step) / 2.0));
    poses.find(|&pose| around.has_room(&unit.footprint_at(pose, unit.formation.files)))
}
