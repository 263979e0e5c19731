//! Troops that chariots see past and drive through (SR-CHARIOT-RUNNERS).

use crate::{
    content::Special,
    rules::{Gait, Id, Play, Surroundings, Table, Unit, What, rule},
};

impl<'a> Table<'a> {
    /// Whether a unit is a chariot, and the other its friends who run with chariots.
    pub(in crate::rules) fn has_as_runners(&self, chariot: &Unit, other: &Unit) -> bool {
        chariot.profile.troop.is_chariot()
            && !other.is_enemy_of(chariot)
            && self.most_have(other, Special::ChariotRunners)
    }

    fn makes_way(&self, other: &Unit, chariot: &Unit) -> bool {
        self.has_as_runners(chariot, other)
            && other.skirmishes()
            && !other.is_engaged()
            && !self.is_pinned(other)
    }

    /// What is in the way of a move or a charge. Whatever else is left where it ends steps aside.
    pub(in crate::rules) fn surroundings_under_way(&self, unit: &Unit) -> Surroundings<'a> {
        let mut around = self.surroundings(unit);
        if unit.profile.troop.is_chariot() {
            around.obstacles.retain(|it| !it.unit.is_some_and(|other| self.makes_way(other, unit)));
        }
        around
    }
}

/// Nudges aside the runners that a chariot has stopped on.
pub(super) fn step_aside(play: &mut Play, id: Id) {
    let table = play.table();
    let Some(chariot) = table.unit(id).filter(|it| it.profile.troop.is_chariot()) else { return };
    let tray = chariot.footprint();
    let under = table.bodies_of(chariot.side).filter(|it| {
        it.id != id && it.footprint().overlaps(&tray) && table.has_as_runners(chariot, it)
    });
    for runners in under.cloned().collect::<Vec<_>>() {
        let from = runners.placement.pose;
        let Some(to) = play.table().nearest_room(&runners, from) else { continue };
        let (unit, gait, files) = (runners.id, Gait::CloseUp, runners.formation.files);
        let moved = What::Moved { unit, gait, path: vec![from, to], files, distance: 0.0 };
        play.emit(rule::SR_CHARIOT_RUNNERS, moved);
    }
}
