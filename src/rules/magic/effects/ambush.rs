//! Bringing ambushers on beside whoever calls them (SR-AMBUSHERS).

use super::Origin;
use crate::{
    content::Condition,
    rules::{
        Answer, Ask, Deed, Play, What, Whereabouts, rule,
        setup::{Site, suggested_pose, withdraw_detachments},
    },
};

pub(super) fn raise(
    play: &mut Play,
    origin: &Origin,
    who: &Condition,
    (within, clear): (f64, f64),
    answer: Option<Answer>,
) -> Option<()> {
    let (bearer, table) = (origin.wizard(play)?, play.table());
    let site = Site::Beside { of: bearer.id, within, clear };
    let place = |id| {
        let unit = table.any_unit(id)?;
        Some((id, suggested_pose(&table, unit, site)?, unit.formation.files))
    };
    let places: Vec<_> = table.ambushers(bearer.side, who).into_iter().filter_map(place).collect();
    let (id, pose, files) = match (answer, places.first()) {
        (Some(Answer::Deploy { unit, pose, files }), _) => (unit, pose, files),
        (_, None) => {
            play.tell(rule::SR_AMBUSHERS, bearer.id, "nobody has room to come");
            return None;
        }
        (Some(_), Some(&place)) => place,
        (None, _) => {
            let question = format!("bring one unit on within {within}\" of {}", bearer.name);
            let units = places.iter().map(|it| it.0).collect();
            play.ask(origin.player, rule::SR_AMBUSHERS, question, Ask::Deploy { units, site });
            return Some(());
        }
    };
    play.emit(rule::SR_AMBUSHERS, What::Deployed { unit: id, pose, files });
    let unit = play.unit(id)?;
    withdraw_detachments(play, &unit, Whereabouts::Arriving);
    play.mark(&unit, Deed::Moved);
    play.mark(&unit, Deed::Surfaced);
    Some(())
}
