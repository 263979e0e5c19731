//! Setting a unit down: deploying it, bringing it on, or moving it as the referee.

use super::InputState;
use crate::{
    geometry::{Pose, outwards},
    rules::{
        Answer, Ask, Battle, Table, Unit,
        referee::Act,
        setup::{self, Site},
    },
};

/// A ghost that is put this near to legal ground settles on it.
const PULL: f64 = 2.0;

impl InputState {
    pub(super) fn suggest_a_place(&mut self, table: &Table, unit: &Unit, site: Site) {
        // With no room for it as it is, a narrower or a wider front may yet fit.
        let pose = setup::suggested_pose(table, unit, site).unwrap_or(unit.placement.pose);
        self.draft = Some(Answer::Deploy { unit: unit.id, pose, files: unit.formation.files });
    }

    pub(super) fn set_down(&mut self, battle: &Battle, unit: &Unit, pose: Pose, files: u16) {
        let (table, id) = (battle.table(), unit.id);
        self.draft = match (self.draft.take(), battle.prompt().map(|prompt| &prompt.ask)) {
            (Some(Answer::Referee(Act::Add { side, mut muster, .. })), _) => {
                muster.entry.files = files;
                Some(Answer::Referee(Act::Add { side, muster, pose }))
            }
            _ if self.refereeing => Some(Answer::Referee(Act::Place { unit: id, pose, files })),
            (_, Some(Ask::Deploy { site, .. })) => table.any_unit(id).map(|unit| Answer::Deploy {
                unit: id,
                pose: settled(&table, unit, *site, pose, files),
                files,
            }),
            (draft, _) => draft,
        };
    }
}

fn settled(table: &Table, unit: &Unit, site: Site, mut pose: Pose, files: u16) -> Pose {
    let within = match site {
        Site::Edge { .. } => return setup::at_the_edge(table, unit, files, pose.at.vector()),
        Site::Zone => setup::zone_shape(table, unit.side),
        Site::Scouting
        | Site::Near { .. }
        | Site::Beside { .. }
        | Site::Flow { .. }
        | Site::Leap { .. }
        | Site::Glamour => table.bounds(),
    };
    for corner in 0..4 {
        let corner = unit.footprint_at(pose, files).corners()[corner];
        pose = pose.shifted(within.nearest(corner) - corner);
    }
    let around = table.surroundings(unit);
    let is_legal = |pose: &Pose| {
        let tray = unit.footprint_at(*pose, files);
        site.check(table, unit, &tray).is_ok() && around.has_room(&tray)
    };
    outwards(PULL, 0.25).map(|by| pose.shifted(by)).find(is_legal).unwrap_or(pose)
}
