//! A unit that is snatched away, or a character even from a unit or a combat (WIND-LEAP).

use super::{Origin, Work, displace::pluck, then};
use crate::{
    content::{DiceExpr, Purpose},
    rules::{Answer, Ask, Deed, Gait, Play, What, damage::wound_outright, rule, setup::Site},
};

pub(super) fn leap(
    play: &mut Play,
    origin: &Origin,
    (dice, clear, wholly): (DiceExpr, f64, bool),
    tumbles: bool,
) -> Option<()> {
    let unit = origin.target(play)?;
    let is_stuck =
        unit.is_engaged() || unit.placement.lodging.is_some() || play.table().is_pinned(&unit);
    if is_stuck && !unit.profile.character {
        play.tell(rule::WIND_EDGE_PINNED, unit.id, "is held fast");
        return None;
    }
    let within = origin.throw(Purpose::Distance).total(play, dice);
    let site = Site::Leap { within: within.into(), clear, wholly };
    let hurts = tumbles && dice.count > 0 && within == dice.span().0;
    then(play, origin, Work::Land { site, hurts });
    Some(())
}

pub(super) fn land(
    play: &mut Play,
    origin: &Origin,
    (site, hurts): (Site, bool),
    answer: Option<Answer>,
) -> Option<()> {
    let unit = origin.target(play)?;
    match (answer, site) {
        (None, Site::Leap { within, .. }) => {
            let question = format!("set {} down within {within}\"", unit.name);
            play.ask(
                origin.player,
                origin.rule(),
                question,
                Ask::Deploy { units: vec![unit.id], site },
            );
        }
        (Some(Answer::Deploy { pose, files, .. }), _) => {
            let distance = unit.centre().distance(unit.footprint_at(pose, files).centre());
            let (path, gait) = (vec![unit.placement.pose, pose], Gait::Blink);
            let unit = pluck(play, &unit, &origin.source.rule)?;
            play.emit(origin.rule(), What::Moved { unit: unit.id, gait, path, files, distance });
            play.mark(&unit, Deed::Moved);
            play.mark(&unit, Deed::Halted);
            if hurts {
                play.tell(origin.rule(), unit.id, "lands badly");
                wound_outright(play, unit.id, 1, origin.rule(), None);
            }
        }
        _ => {}
    }
    Some(())
}
