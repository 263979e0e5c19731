//! What the builder offers an army, put into words once so that a search of it is quick.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    app::panels::picker::Choice,
    content::{Ability, ArmyOptions, Change, Faction, Weapon, sentences},
    report::equipment,
};

#[derive(Default)]
pub struct Catalogue {
    pub items: Vec<Choice>,
    pub abilities: Vec<Choice>,
    pub weapons: Vec<Choice>,
    /// What the keys of `weapons` stand for.
    pub arms: BTreeMap<String, Weapon>,
    /// The names by which the factions' rules tell units apart.
    pub keywords: Vec<Choice>,
}

impl Catalogue {
    pub fn new(stores: &ArmyOptions, factions: &[&Arc<Faction>]) -> Self {
        let arms: BTreeMap<_, _> = factions.iter().flat_map(|it| it.weapons.clone()).collect();
        let items = stores.items.iter().map(|(key, item)| {
            Choice::new(key, priced(&item.name, item.points), equipment::item(item))
        });
        let weapons =
            arms.iter().map(|(key, it)| Choice::new(key, it.name.clone(), equipment::weapon(it)));
        let is_for_play = |it: &Ability| it.does.iter().any(|change| *change != Change::ForLists);
        let abilities = stores.abilities.iter().filter(|(_, it)| is_for_play(it));
        let peoples = factions.iter().map(|it| &it.name).filter(|name| *name != Faction::SHARED);
        let mut keywords: Vec<_> =
            peoples.chain(factions.iter().flat_map(|it| it.keywords.keys())).collect();
        keywords.sort();
        keywords.dedup();
        let keywords = keywords.into_iter().map(|it| Choice::new(it, it.clone(), String::new()));
        Self {
            items: items.collect(),
            abilities: abilities.map(|(key, it)| ability(key, it)).collect(),
            weapons: weapons.collect(),
            keywords: keywords.collect(),
            arms,
        }
    }
}

pub fn ability(key: &str, ability: &Ability) -> Choice {
    Choice::new(key, ability.name.clone(), sentences(&ability.does).join(" "))
}

/// The built-in pack gives no costs.
fn priced(name: &str, points: u16) -> String {
    if points == 0 { name.to_owned() } else { format!("{name} · {points}") }
}
