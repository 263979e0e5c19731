//! What the winners do (PURSUE-RESTRAIN, PURSUE-FOLLOW, PURSUE-MOVE, PURSUE-CONTACT).

use super::{engage_all_touched, is_unfought, melees};
use crate::{
    content::{Purpose, Special},
    geometry::{Facing, Pose, Shape, TOLERANCE, farthest},
    rules::{
        Aftermath, Answer, Deed, Gait, Id, Play, Reading, Surroundings, Topic, Unit, What,
        charge::{self, Charger},
        movement::{self, run_distance, travel},
        rule,
    },
};

pub(super) fn intend(play: &mut Play, id: Id, options: &[Aftermath], answer: Option<Answer>) {
    let Some(unit) = play.unit(id).filter(|unit| !unit.deeds.has(Deed::Pursued)) else { return };
    let Some(Answer::Aftermath(mut choice)) = answer else {
        let restraint =
            (!play.table().most_have(&unit, Special::Frenzy)).then_some(Aftermath::Restrain);
        let options = options.iter().copied().chain(restraint).map(Answer::Aftermath).collect();
        let question = format!("{} won the combat. What now?", unit.name);
        return play.offer(&unit, (Topic::Aftermath, rule::PURSUE_RESTRAIN), question, options);
    };
    if choice == Aftermath::Restrain
        && !play.holds_nerve(&unit, rule::PURSUE_RESTRAIN, Purpose::RestraintTest)
    {
        choice = options.first().copied().unwrap_or(choice);
    }
    play.note(id, |deeds| deeds.round.aftermath = Some(choice));
}

pub(super) fn follow(play: &mut Play, id: Id) {
    let Some(unit) = play.unit(id).filter(|unit| !unit.is_engaged()) else { return };
    match unit.deeds.round.aftermath {
        Some(Aftermath::Restrain) => play.then(movement::Step::Reform(id)),
        Some(Aftermath::FollowUp(enemy)) => follow_up(play, &unit, enemy),
        Some(Aftermath::Pursue(quarry)) => {
            let towards =
                play.table().any_unit(quarry).map(|it| Facing::along(it.centre() - unit.centre()));
            pursue(play, &unit, towards.unwrap_or(unit.pose.facing));
        }
        Some(Aftermath::Overrun) => pursue(play, &unit, unit.pose.facing),
        None => {}
    }
}

fn follow_up(play: &mut Play, unit: &Unit, enemy: Id) {
    let Some(enemy) = play.unit(enemy) else { return };
    let Some(given) = enemy.deeds.round.gave_ground else { return };
    let table = play.table();
    let around = table.surroundings(unit);
    let (here, there) = unit.footprint().nearest_spots(&enemy.footprint());
    let fits = |&pose: &Pose| around.is_clear(&unit.footprint_at(pose, unit.files));
    let Some(pose) =
        [given.vector(), there - here].map(|by| unit.pose.shifted(by)).into_iter().find(fits)
    else {
        return play.tell(rule::PURSUE_FOLLOW, unit.id, "has no room to follow up");
    };
    let distance = pose.at.vector().distance(unit.pose.at.vector());
    travel(
        play,
        unit,
        (rule::PURSUE_FOLLOW, Gait::FollowUp),
        vec![unit.pose, pose],
        unit.files,
        distance,
    );
    play.mark(unit, Deed::FollowedUp);
    engage_all_touched(play, unit.id, &rule::PURSUE_FOLLOW);
}

fn pursue(play: &mut Play, unit: &Unit, towards: Facing) {
    let overruns = unit.deeds.round.aftermath == Some(Aftermath::Overrun);
    let rule = if overruns { rule::PURSUE_OVERRUN } else { rule::PURSUE_MOVE };
    let rolled = run_distance(play, unit, (rule.clone(), Purpose::Pursuit), Reading::Sum);
    play.mark(unit, Deed::Pursued);
    let table = play.table();
    let around = table.surroundings(unit);
    let (start, mut distance) = run(unit, &around, towards, rolled);
    let tray = |distance| unit.footprint_at(start.advanced(distance), unit.files);
    let front = Shape::leading_edge(start.advanced(distance), unit.size().x);
    let met = table
        .enemies_of(unit.side)
        .find(|it| distance < rolled && it.footprint().touches(&front))
        .cloned();
    let is_off = !around.bounds.contains(&tray(distance));
    if met.is_none() && !is_off {
        let mut shorter =
            (0..=(distance * 10.0) as u32).map(|step| distance - f64::from(step) / 10.0);
        distance = shorter.find(|&it| around.has_room(&tray(it))).unwrap_or(distance);
    }
    let charge = met.as_ref().filter(|enemy| !enemy.fleeing && !is_off).and_then(|enemy| {
        let face = enemy.footprint().arc_of(start.at.vector());
        let approach =
            Charger::new(&table, unit, enemy, face).collide(vec![unit.pose, start], distance)?;
        let fights_now =
            melees(&table).iter().any(|it| it.contains(&enemy.id) && is_unfought(&table, it));
        Some((enemy, face, approach, fights_now))
    });

    if let Some((enemy, face, approach, fights_now)) = charge {
        let impetus = charge::strike_home(
            play,
            unit,
            enemy,
            face,
            approach,
            (rule::PURSUE_CONTACT, Gait::Pursue),
        );
        return play.note(unit.id, |deeds| {
            *if fights_now { &mut deeds.charged } else { &mut deeds.pursued_into } = Some(impetus);
        });
    }
    let path = vec![unit.pose, start, start.advanced(distance)];
    travel(play, unit, (rule.clone(), Gait::Pursue), path, unit.files, distance);
    if is_off {
        play.emit(rule::PURSUE_CONTACT, What::LeftTheTable { unit: unit.id });
    }
    match met {
        Some(quarry) if quarry.fleeing => charge::run_down(play, unit.id, quarry.id, rule),
        _ => engage_all_touched(play, unit.id, &rule::PURSUE_CONTACT),
    }
}

/// Pivots as far towards the quarry as leaves room, and finds how far it then runs.
fn run(unit: &Unit, around: &Surroundings, towards: Facing, rolled: f64) -> (Pose, f64) {
    let turn = unit.pose.facing.turn_to(towards);
    let attempt = |tenths: u8| {
        let start = unit.pivoted(turn * f64::from(tenths) / 10.0);
        let lane = |distance: f64| Shape::behind(start, unit.size().x, -distance);
        let free = farthest(rolled, |distance| around.blocker(&lane(distance)).is_none());
        let distance = if free < rolled { (free - TOLERANCE).max(0.0) } else { rolled };
        let tray = unit.footprint_at(start.advanced(distance), unit.files);
        around.blocker(&tray).is_none().then_some((start, distance))
    };
    (0..=10).rev().find_map(attempt).unwrap_or((unit.pose, 0.0))
}
