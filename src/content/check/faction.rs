//! The limits on a faction's file.

use super::{abilities, each, items, keyed, name, weapon};
use crate::content::{At, Checked, Faction, all, require};

pub fn faction(faction: &Faction) -> Checked {
    let aliases = faction.aliases.iter().map(|(alias, id)| {
        let known = require(faction.has(id), format_args!("this file has no `{id}`"));
        name(alias).and(known).at_key("alias", alias)
    });
    all([
        name(&faction.name).via("faction"),
        abilities(&faction.abilities),
        items(&faction.items),
        keyed("weapon", &faction.weapons, weapon::weapon),
        all(aliases).via("aliases"),
        keyed("keyword", &faction.keywords, |units| each("unit", units, |unit| name(unit))),
    ])
}
