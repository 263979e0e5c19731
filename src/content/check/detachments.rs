//! The regiments that an army's detachments name (SR-DETACHMENT).

use super::named;
use crate::content::{At, Checked, Force, Muster, Special, TroopType, all, require};

pub fn detachments(force: &Force) -> Checked {
    all(force.units.iter().enumerate().map(|(index, unit)| {
        let checked = link(force, unit).via("detachment_of").via(index).via("units");
        checked.at(format_args!("unit {} ({})", index + 1, unit.name()))
    }))
}

fn link(force: &Force, unit: &Muster) -> Checked {
    let Some(name) = &unit.entry.detachment_of else { return Ok(()) };
    let regiment = &force.units[named(force, name)?];
    let is_troops =
        |it: &Muster| !it.profile.character && it.profile.troop != TroopType::WarMachine;
    require(
        is_troops(unit) && is_troops(regiment),
        "characters and war machines neither are detachments nor have them",
    )?;
    all([
        require(
            unit.profile.rules.contains(&Special::Detachment),
            "only a unit with the rule `Detachment` can be one",
        ),
        require(
            regiment.profile.rules.contains(&Special::RegimentalUnit),
            format_args!("{name} needs the rule `RegimentalUnit` to have detachments"),
        ),
        require(
            regiment.entry.detachment_of.is_none(),
            format_args!("{name} is a detachment, and so can have none"),
        ),
    ])
}
