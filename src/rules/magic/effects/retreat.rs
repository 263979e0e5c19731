//! Effects that send a unit back, or trip it up.

use super::Origin;
use crate::{
    content::Whom,
    geometry::Face,
    rules::{Impetus, Play, Retreat, Table, Unit, combat, movement},
};

/// It goes away from an enemy who caused this, or else from the nearest.
pub(super) fn retreat(play: &mut Play, origin: &Origin, on: Whom, how: Retreat) {
    for unit in origin.subjects(play, on) {
        let (table, bearer) = (play.table(), origin.wizard(play));
        let unit = table.body(&unit);
        let nearest = || Table::nearest(unit, table.enemies_of(unit.side));
        let threat = bearer.as_ref().filter(|it| it.is_enemy_of(unit)).or_else(nearest);
        let Some(threat) = threat.filter(|_| !unit.conditions.fleeing) else { continue };
        let (id, from, enemy) = (unit.id, threat.centre(), threat.id);
        play.note(id, |deeds| deeds.round.aftermath = None);
        movement::drive_off(play, id, how, from, Some(enemy));
    }
}

pub(super) fn retire(play: &mut Play, origin: &Origin) -> Option<()> {
    let (bearer, table) = (origin.wizard(play)?, play.table());
    let is_fighting = |host: &&Unit| host.has_flanks() && host.is_engaged();
    table.unit(bearer.company.host?).filter(is_fighting)?;
    let is_free = table.status.rival(bearer.id).is_none();
    is_free.then(|| combat::retire(play, bearer.id, "retires to the rear"))
}

pub(super) fn stumble(play: &mut Play, origin: &Origin, on: Whom) {
    for unit in origin.subjects(play, on) {
        let models = unit.frontage().min(unit.formation.models);
        movement::stumble(play, unit.id, models, &origin.source.name);
    }
}

/// Changes what its charge of this turn is worth.
pub(super) fn reckon_charge(
    play: &mut Play,
    origin: &Origin,
    on: Whom,
    words: &str,
    change: impl Fn(&Unit) -> Option<Impetus>,
) {
    for unit in origin.subjects(play, on) {
        let unit = play.table().body(&unit).clone();
        let charged = change(&unit);
        if charged != unit.deeds.charged {
            play.note(unit.id, |deeds| deeds.charged = charged);
            play.tell(origin.rule(), unit.id, words);
        }
    }
}

pub(super) fn disordered(unit: &Unit) -> Option<Impetus> {
    unit.deeds.charged.map(|it| Impetus { disordered: true, ..it })
}

pub(super) fn with_momentum(unit: &Unit) -> Option<Impetus> {
    let standing = |target| Impetus { target, face: Face::Front, inches: 0, disordered: false };
    unit.deeds.charged.or(unit.foe().map(standing))
}
