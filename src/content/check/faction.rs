//! The limits on a faction's file.

use std::collections::BTreeMap;

use super::{
    HIGHEST_LEVEL, abilities, count_within, each, field_within, items, keyed, name, weapon,
};
use crate::content::{At, Checked, Faction, Outfit, all, require};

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
        keyed("outfit", &faction.outfits, outfit),
    ])
}

fn outfit(outfit: &Outfit) -> Checked {
    let names = |field: &str, names: &Vec<String>| {
        count_within(field, names.len(), 0..=100)?;
        each("name", names, |it| name(it)).at_field(field)
    };
    let table = |field: &str, table: &BTreeMap<String, Vec<String>>| {
        count_within(field, table.len(), 0..=100)?;
        all(table.iter().map(|(key, values)| name(key).at_field(field).and(names(field, values))))
    };
    let sides = outfit.base.iter().flat_map(|&(width, depth)| [width, depth]);
    all([
        all(sides.map(|side| field_within("base", side, 10..=200))),
        all(outfit.indexed.iter().chain(&outfit.lore).map(|it| name(it))),
        names("aliases", &outfit.aliases),
        names("gear", &outfit.gear),
        names("beasts", &outfit.beasts),
        names("rules", &outfit.rules),
        names("options", &outfit.options),
        names("champions", &outfit.champions),
        table("variants", &outfit.variants),
        table("replaced", &outfit.replaced),
        table("means", &outfit.means),
        field_within("handlers", outfit.handlers, 0..=20),
        field_within("wizard", outfit.wizard, 0..=HIGHEST_LEVEL),
    ])
}
