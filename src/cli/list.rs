//! `list`: what is built in, and what packs add.

use std::{process::ExitCode, sync::Arc};

use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::{
    args::{Shelf, misuse},
    output::{Outcome, say},
};
use crate::{
    content::{Ability, Faction, Flaw, Kind, Library, MagicSystem, Spell, sentences, slug},
    import::{self, Coverage},
    lesson::{self, Listing},
    report::{equipment, json::word},
};

struct Item {
    /// Has at least `id` and `name`.
    fields: Value,
    summary: String,
}

pub fn run(shelf: Shelf, faction: Option<&str>, json: bool, library: &Library) -> Outcome {
    if faction.is_some() && !matches!(shelf, Shelf::Items | Shelf::Abilities) {
        misuse("list", "--faction goes with `items` or `abilities`");
    }
    let faction = faction.map(|name| faction_named(name, library)).transpose()?;
    let items: Vec<Item> = match shelf {
        Shelf::Scenarios => {
            library.ids(Kind::Scenario).iter().map(|id| scenario(id, library)).collect()
        }
        Shelf::Armies => library.ids(Kind::Army).iter().map(|id| army(id, library)).collect(),
        Shelf::Books => library.ids(Kind::Book).iter().map(|id| book(id, library)).collect(),
        Shelf::Items => magic_items(faction.as_deref(), library),
        Shelf::Abilities => abilities(faction.as_deref(), library),
        Shelf::Factions => factions(library),
        Shelf::Lores => library.ids(Kind::Lore).iter().map(|id| lore(id, library)).collect(),
        Shelf::Magic => Ok(MagicSystem::iter().map(magic).collect()),
        Shelf::Spells => spells(library),
        Shelf::Lessons => Ok(lesson::list(library)?.into_iter().map(lesson).collect()),
    }?;
    if json {
        say(items.into_iter().map(|item| item.fields).collect::<Value>())?;
        return Ok(ExitCode::SUCCESS);
    }
    let cell = |item: &Item, key| item.fields[key].as_str().unwrap_or_default().to_owned();
    let widest = |key| items.iter().map(|item| cell(item, key).chars().count()).max().unwrap_or(0);
    let (ids, names) = (widest("id"), widest("name"));
    for item in &items {
        say(format!("{:ids$}  {:names$}  {}", cell(item, "id"), cell(item, "name"), item.summary))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn scenario(id: &str, library: &Library) -> Outcome<Item> {
    let scenario = library.scenario(id)?;
    let fields = json!({
        "id": id, "name": scenario.name, "description": scenario.description,
        "points": { "red": scenario.red.points(), "blue": scenario.blue.points() },
    });
    Ok(Item { fields, summary: scenario.description })
}

fn army(id: &str, library: &Library) -> Outcome<Item> {
    let army = library.army(id)?;
    let units = army.units.iter().map(
        |unit| json!({ "name": unit.name(), "models": unit.entry.models, "points": unit.points() }),
    );
    let units: Value = units.collect();
    let fields = json!({ "id": id, "name": army.name, "points": army.points(), "units": units });
    Ok(Item { fields, summary: format!("{} points, {} units", army.points(), army.units.len()) })
}

fn book(id: &str, library: &Library) -> Outcome<Item> {
    let book = library.stores(Some(id)).map_err(|flaw| flaw.in_file(id))?.book;
    let profiles: Vec<_> = book.profiles.into_keys().collect();
    let fields = json!({ "id": id, "name": book.name, "profiles": profiles });
    Ok(Item { fields, summary: profiles.join(", ") })
}

/// By its name or its id, or by words that only one has.
fn faction_named(name: &str, library: &Library) -> Outcome<Arc<Faction>> {
    let factions = library.factions().map_err(|flaw| flaw.in_file("the factions"))?;
    let (sought, id) = (slug(name), |it: &Faction| slug(&it.name));
    let like: Vec<_> = factions.values().filter(|it| id(it).contains(&sought)).collect();
    let found = like.iter().find(|it| id(it) == sought || like.len() == 1);
    let unknown = || match library.has_old_world() {
        true => Flaw::unknown("faction", name, factions.keys()),
        false => Flaw::new(format!("there is no faction `{name}`: the old-world pack is off")),
    };
    Ok(Arc::clone(found.ok_or_else(|| unknown().in_file("--faction"))?))
}

/// A faction's, or else the common ones.
fn magic_items(faction: Option<&Faction>, library: &Library) -> Outcome<Vec<Item>> {
    let items = faction.map_or_else(|| library.items(), |it| Ok(it.items.clone()));
    let listed =
        items.map_err(|flaw| flaw.in_file("the item lists"))?.into_iter().map(|(id, item)| {
            let text = equipment::item(&item);
            let fields =
                json!({ "id": id, "name": item.name, "points": item.points, "text": text });
            Item { fields, summary: priced(item.points, &text) }
        });
    Ok(listed.collect())
}

/// The built-in pack gives no costs.
fn priced(points: u16, text: &str) -> String {
    if points == 0 { text.to_owned() } else { format!("{points} points. {text}") }
}

/// A faction's, or else the common ones and then each book's.
fn abilities(faction: Option<&Faction>, library: &Library) -> Outcome<Vec<Item>> {
    if let Some(faction) = faction {
        let listed = faction.abilities.iter().map(|(id, it)| Item {
            summary: priced(it.points, &sentences(&it.does).join(" ")),
            ..ability(id, None, it)
        });
        return Ok(listed.collect());
    }
    let common = library.stores(None).map_err(|flaw| flaw.in_file("the item lists"))?.abilities;
    let mut items: Vec<_> = common.iter().map(|(id, it)| ability(id, None, it)).collect();
    for name in library.ids(Kind::Book) {
        let book = library.stores(Some(&name)).map_err(|flaw| flaw.in_file(&name))?.book;
        items.extend(book.abilities.iter().map(|(id, it)| ability(id, Some(&name), it)));
    }
    Ok(items)
}

fn ability(id: &str, book: Option<&str>, ability: &Ability) -> Item {
    let Ability { name, text, points, does } = ability;
    let does = sentences(does).join(" ");
    let fields = json!({ "id": id, "name": name, "book": book, "points": points, "text": text, "does": does });
    Item { fields, summary: format!("{points} points ({}). {does}", book.unwrap_or("any army")) }
}

/// With how many of each one's units are automated.
fn factions(library: &Library) -> Outcome<Vec<Item>> {
    let listed = |Coverage { faction, units, automated, missing, partial }| {
        let fields = json!({
            "id": slug(&faction), "name": faction, "units": units, "automated": automated,
            "missing": missing, "partial": partial,
        });
        let summary = format!(
            "{automated} of {units} units have all their standard rules and weapons automated"
        );
        Item { fields, summary }
    };
    let factions = import::coverage(library).map_err(|flaw| flaw.in_file("the factions"))?;
    Ok(factions.into_iter().map(listed).collect())
}

fn lore(id: &str, library: &Library) -> Outcome<Item> {
    let lore = library.lore(id)?;
    let spells: Vec<_> = lore.all().map(|spell| spell.id.as_str()).collect();
    let fields = json!({ "id": id, "name": lore.name, "spells": spells });
    Ok(Item { fields, summary: spells.join(", ") })
}

fn magic(system: MagicSystem) -> Item {
    let (name, description) = (system.name(), system.description());
    let fields = json!({ "id": system.to_string(), "name": name, "description": description });
    Item { fields, summary: description.to_owned() }
}

fn spells(library: &Library) -> Outcome<Vec<Item>> {
    let mut items = Vec::new();
    for id in library.ids(Kind::Lore) {
        items.extend(library.lore(&id)?.all().map(|it| spell(&id, it)));
    }
    Ok(items)
}

fn spell(lore: &str, spell: &Spell) -> Item {
    let tiers =
        spell.tiers.each_ref().map(|tier| json!({ "value": tier.value, "text": tier.text }));
    let printed = spell.in_print().map(|it| {
        let [tier, ..] = &it.tiers;
        json!({
            "id": it.id, "name": it.name, "kind": word(it.kind), "value": tier.value - 1,
            "text": tier.text,
        })
    });
    let fields = json!({
        "id": spell.id, "name": spell.name, "lore": lore, "kind": word(spell.kind), "tiers": tiers,
        "printed": printed,
    });
    let values = spell.tiers.each_ref().map(|tier| format!("{}+", tier.value));
    Item { fields, summary: format!("{}, cast on {} ({lore})", spell.kind, values.join(" / ")) }
}

fn lesson(listing: Listing) -> Item {
    let fields = json!({
        "id": listing.id, "name": listing.title, "subject": listing.subject.to_string(),
        "description": listing.summary, "rules": listing.rules,
    });
    Item { fields, summary: listing.summary }
}
