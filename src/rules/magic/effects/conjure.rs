//! New units that a spell calls up (WIND-CONJURE).

use super::{
    Origin, Work,
    limits::room_for_a_piece,
    summon::{fitted, is_spent, most_models},
    then,
};
use crate::{
    content::{Amount, Purpose, Side},
    rules::{
        Answer, Ask, Deed, Id, Play, What, rule,
        setup::{Site, suggested_pose},
    },
};

/// MOVE-1INCH.
const CLEAR: f64 = 1.0;

pub(super) struct Conjuring {
    pub count: Amount,
    pub within: f64,
    pub from_target: bool,
    pub wild: bool,
}

impl Conjuring {
    pub fn begin(self, play: &mut Play, origin: &Origin, key: &str) -> Option<()> {
        let profile = play.scenario().conjured(&origin.source.rule, key)?.clone();
        let wizard = origin.wizard(play).filter(|_| !is_spent(play, origin))?;
        room_for_a_piece(play, origin)?;
        let of = if self.from_target { origin.aim.as_ref()?.unit()? } else { wizard.id };
        let site = Site::Beside { of, within: self.within, clear: CLEAR };
        let models = origin.count(play, Purpose::NumberOfDaemons, self.count, &wizard);
        let models = Some(models.min(most_models(&profile))).filter(|&it| it > 0)?;
        play.note_effort(wizard.id, |efforts| efforts.summoned += 1);
        let side = if self.wild { Side::Neutral } else { wizard.side };
        let unit = fitted(&play.table(), (side, &profile), models, site);
        let placed = unit.as_ref().map_or(0, |unit| unit.formation.models);
        if placed < models {
            let text = format!("There is room for {placed} of the {models} {}", profile.name);
            play.emit(rule::WIND_CONJURE, What::Told { unit: None, text });
        }
        let unit = unit?;
        then(play, origin, Work::Appear { unit: unit.id, site });
        play.summon(origin.rule(), unit, None);
        Some(())
    }
}

pub(super) fn appear(
    play: &mut Play,
    origin: &Origin,
    id: Id,
    site: Site,
    answer: Option<Answer>,
) -> Option<()> {
    let unit = play.any_unit(id)?;
    let suggested = || Some((suggested_pose(&play.table(), &unit, site)?, unit.formation.files));
    let (pose, files) = match answer {
        Some(Answer::Deploy { pose, files, .. }) => (pose, files),
        Some(_) => suggested()?,
        None => {
            let side =
                if unit.side == Side::Neutral { origin.opponent(play) } else { origin.player };
            let question = format!("place the {}", unit.name);
            play.ask(side, rule::WIND_CONJURE, question, Ask::Deploy { units: vec![id], site });
            return Some(());
        }
    };
    play.emit(origin.rule(), What::Deployed { unit: id, pose, files });
    play.mark(&play.unit(id)?, Deed::Surfaced);
    Some(())
}
