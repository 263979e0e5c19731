//! The move before the battle (SR-VANGUARD).

use super::{Pace, Step, making::make_move, offer_walk};
use crate::{
    content::Special,
    geometry::outwards,
    rules::{
        Action, ActionKind, Answer, Condition, Gait, Id, Play, Table, Topic, Unit, What, rule,
        setup::zone_shape,
    },
};

/// How far from its place a character that is left behind may be stood.
const STEP_OUT: f64 = 12.0;

/// Whether a unit may make a Vanguard move. Scouts have ranged ahead already.
pub(in crate::rules) fn is_in_the_van(table: &Table, unit: &Unit) -> bool {
    !unit.conditions.ranged_ahead
        && table.has(unit, Special::Vanguard)
        && (unit.skirmishes() || table.all_have(unit, Special::Vanguard))
}

pub(super) fn advance(play: &mut Play, id: Id, answer: Option<Answer>) {
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let laggards = table.party(&unit).filter(|member| !table.has(member, Special::Vanguard));
    let laggards: Vec<_> = laggards.map(|member| member.id).collect();
    match answer {
        None if laggards.is_empty() => {
            offer_walk(play, id, rule::SR_VANGUARD, "may make a Vanguard move")
        }
        None => {
            let names: Vec<_> = laggards.iter().map(|&id| table.name(id)).collect();
            let question =
                format!("{} may make a Vanguard move without {}", unit.name, names.join(" and "));
            play.propose(&unit, (Topic::LeaveBehind, rule::SR_VANGUARD), question, false);
        }
        Some(Answer::Agree) => {
            if laggards.into_iter().all(|character| step_out(play, character, id).is_some()) {
                play.then(Step::Vanguard(id));
            }
        }
        Some(Answer::Move { legs, .. }) => {
            make_move(play, id, &legs, Pace::Walk);
            play.set_party(rule::SR_VANGUARD, &unit, Condition::RangedAhead(true));
        }
        Some(_) => {}
    }
}

/// To the nearest clear place in its zone, if there is one.
fn step_out(play: &mut Play, id: Id, host: Id) -> Option<()> {
    let (table, character) = (play.table(), play.unit(id)?);
    let (around, zone) = (table.surroundings(&character), zone_shape(&table, character.side));
    let pose =
        outwards(STEP_OUT, 0.25).map(|by| character.placement.pose.shifted(by)).find(|&pose| {
            let base = character.footprint_at(pose, 1);
            zone.contains(&base) && around.has_room(&base)
        })?;
    let play = &mut *play.begin(Action::new(ActionKind::Move, rule::SR_VANGUARD).by(id));
    play.emit(rule::SR_VANGUARD, What::Parted { character: id, host });
    let (gait, path) = (Gait::CloseUp, vec![character.placement.pose, pose]);
    play.emit(rule::SR_VANGUARD, What::Moved { unit: id, gait, path, files: 1, distance: 0.0 });
    Some(())
}
