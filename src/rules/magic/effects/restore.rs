//! Healing the hurt and raising the fallen (ABILITY-RESTORE).

use super::Origin;
use crate::{
    content::{Amount, Purpose, Stat, Whom},
    geometry::Face,
    rules::{Count, Play, Table, Unit, What},
};

pub(super) fn restore(play: &mut Play, origin: &Origin, on: Whom, count: Amount) {
    for unit in origin.subjects(play, on) {
        let mut wounds = origin.count(play, Purpose::Healing, count, &unit);
        let characters = unit.company.guests.iter().map(|guest| guest.id);
        for id in characters.chain([unit.id]) {
            let Some(member) = play.unit(id) else { continue };
            let (models, hurt, used) = mended(&play.table(), &member, wounds);
            if used > 0 {
                play.emit(origin.rule(), What::Restored { unit: id, models, hurt });
                wounds -= used;
            }
        }
    }
}

/// Its models and its lost wounds once it has regained up to so many, and how many that takes.
fn mended(table: &Table, unit: &Unit, wounds: u16) -> (u16, u8, u16) {
    let (each, seared) =
        (table.stat(unit, Stat::W).max(1), table.count(unit.id, Count::SearedWounds));
    let (mut models, mut hurt, mut used) = (unit.formation.models, unit.wounds.hurt, 0);
    while used < wounds {
        if hurt > seared {
            hurt -= 1;
        } else if hurt == 0 && models < unit.mustered && has_room(table, unit, models + 1) {
            (models, hurt) = (models + 1, each - 1);
        } else {
            break;
        }
        used += 1;
    }
    (models, hurt, used)
}

/// The fallen rise at the rear, so none does where that is fought over or has no room.
fn has_room(table: &Table, unit: &Unit, models: u16) -> bool {
    let grown = unit.with_models(models);
    let is_beset = unit.engagement.contacts.iter().any(|contact| contact.face != Face::Front);
    grown.size() == unit.size()
        || (!is_beset && table.surroundings(unit).check_clear(&grown.footprint()).is_ok())
}
