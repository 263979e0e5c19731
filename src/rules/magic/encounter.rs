//! What templates do to the units that move through them, or stop near them (MAGIC-VORTEX).

use super::{
    effects::{Origin, queue},
    formulation::nearest_clear,
    lasting,
};
use crate::{
    content::{Change, Moment},
    geometry::Shape,
    rules::{Play, Unit, What, rule},
};

/// The ground that a move has covered.
pub struct Track<'a> {
    /// Whether it went through a shape on foot.
    pub trod: &'a dyn Fn(&Shape) -> bool,
    /// Or in the air, where a spell reaches it too.
    pub passed: &'a dyn Fn(&Shape) -> bool,
}

pub(in crate::rules) fn after_a_move(play: &mut Play, unit: &Unit, track: Track) {
    let Some(tray) = play.unit(unit.id).map(|it| it.footprint()) else { return };
    let table = play.table();
    let templates = table.templates.iter().filter_map(|template| {
        let lasting = table.lasting(template.id)?;
        let origin = lasting::origin_of(&table, lasting).outliving(&table).at(unit.id);
        Some((template.clone(), lasting.clone(), origin))
    });
    for (template, lasting, origin) in templates.collect::<Vec<(_, _, Origin)>>() {
        let shapes = template.form.shapes();
        // A unit that it has itself pushed or routed is not struck again, which might never end.
        let is_its_doing = play.agenda().comes_of(&lasting.source.rule);
        for change in lasting.changes.iter().filter(|_| !is_its_doing) {
            let Change::On(moment, effects) = change else { continue };
            let has_come = match *moment {
                Moment::Crossed => shapes.iter().any(track.passed),
                Moment::Neared(inches) => shapes.iter().any(|it| it.within(inches.into(), &tray)),
                _ => false,
            };
            if has_come {
                queue(&mut play.begin(lasting.strike_at(unit.id)), &origin, effects);
            }
        }
        // A fanatic strikes too, and gets out from under the unit.
        if let Some(whirl) = lasting.whirl().filter(|_| shapes.iter().any(track.trod)) {
            queue(play, &origin, &[whirl.strike()]);
            let clear = nearest_clear(&play.table(), &template.form);
            if let Some(form) = clear.filter(|it| *it != template.form) {
                play.emit(rule::SR_FANATIC, What::TemplateMoved { effect: template.id, form });
            }
        }
    }
}
