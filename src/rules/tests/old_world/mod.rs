//! The built-in pack. Here, that its names hold together.

mod firing;
mod staging;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use crate::content::{Change, Faction, Library, MeleeWeapon, MissileWeapon, built_in};

fn factions() -> Vec<Faction> {
    Library::default().factions().unwrap().into_values().map(|it| Faction::clone(&it)).collect()
}

/// Its id, its name and what it does.
fn entries(faction: &Faction) -> impl Iterator<Item = (&String, &String, &[Change])> {
    let abilities = faction.abilities.iter().map(|(id, it)| (id, &it.name, &it.does[..]));
    let items = faction.items.iter().map(|(id, it)| (id, &it.name, &it.changes[..]));
    let weapons = faction.weapons.iter().map(|(id, it)| (id, &it.name, &it.does[..]));
    abilities.chain(items).chain(weapons)
}

#[test]
fn no_id_is_used_twice_and_none_hides_a_common_one() {
    let common = Library::default().stores(None).unwrap();
    let mut ids: Vec<_> = common.items.keys().chain(common.abilities.keys()).cloned().collect();
    let mut spells = BTreeMap::new();
    for faction in &factions() {
        for (id, _, does) in entries(faction) {
            ids.push(id.clone());
            let differs = std::cell::RefCell::new(&mut spells);
            let clashes = |change: &Change| {
                let Change::Binds(it) = change else { return false };
                let spell = &it.spell;
                *differs.borrow_mut().entry(spell.id.clone()).or_insert(spell.clone()) != *spell
            };
            assert!(!Change::any(does, &clashes), "{id} binds another spell of the same id");
        }
    }
    ids.sort();
    let twins: Vec<_> = ids.windows(2).filter(|it| it[0] == it[1]).map(|it| &it[0]).collect();
    assert!(twins.is_empty(), "{twins:?}");
}

#[test]
fn it_has_no_flavour_and_no_points() {
    for faction in factions() {
        let abilities = faction.abilities.iter().map(|(id, it)| (id, &it.text, it.points));
        for (id, text, points) in
            abilities.chain(faction.items.iter().map(|(id, it)| (id, &it.text, it.points)))
        {
            assert_eq!((text.as_str(), points), ("", 0), "{id}");
        }
    }
}

#[test]
fn every_name_that_a_condition_asks_for_is_one_that_exists() {
    use strum::IntoEnumIterator;
    let mut known = BTreeSet::new();
    for faction in factions() {
        known.extend(entries(&faction).map(|it| it.1.clone()));
        known.extend(faction.keywords.keys().chain([&faction.name]).cloned());
        known.extend(
            faction
                .outfits
                .keys()
                .flat_map(|it| [it.clone(), it.split(" (").next().unwrap().to_owned()]),
        );
    }
    let common = MeleeWeapon::iter().map(MeleeWeapon::profile);
    known.extend(
        common.chain(MissileWeapon::iter().map(MissileWeapon::profile)).map(|it| it.name.clone()),
    );
    let known: BTreeSet<_> = known.iter().map(|it| it.to_lowercase()).collect();
    let mut unknown = BTreeSet::new();
    for file in built_in::names("assets/packs/old-world", ".ron") {
        let text = built_in::text(&format!("assets/packs/old-world/{file}.ron"));
        for asking in ["Called(\"", "Using(\""] {
            let names =
                text.split(asking).skip(1).filter_map(|rest| Some(rest.split_once("\")")?.0));
            let names = names.map(|it| it.replace('\\', ""));
            unknown.extend(
                names.filter(|it| !known.contains(&it.to_lowercase())).map(|it| (file, it)),
            );
        }
    }
    assert!(unknown.is_empty(), "{unknown:?}");
}
