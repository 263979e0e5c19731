//! Finding the effects in a file or a pack that cannot act where they stand.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use super::{
    Army, At, Book, Borne, Checked, Faction, ItemList, Kind, Lore, MiscastTable, Profile, all,
    amendment::Amendment,
    check::{each, idle, keyed},
    pack::Pack,
    source::{Origin, Source},
};

/// A line for each, with its file, its place and the reason. They do no harm, so content that has
/// them still loads. What cannot be read has none.
pub fn idle_effects(path: &Path) -> Vec<String> {
    let files = if path.is_dir() {
        Pack::open(path, Origin::Disk).map(|(pack, _)| pack.files)
    } else {
        Source::open(path).and_then(|source| Ok(vec![(source.kind()?, source)]))
    };
    let flaws = files.into_iter().flatten();
    let flaws = flaws.filter_map(|(kind, source)| source.locate(examine(kind, &source)?).err());
    flaws.flat_map(|flaw| flaw.messages()).collect()
}

fn examine(kind: Kind, source: &Source) -> Option<Checked> {
    match kind {
        Kind::Lore => source.peek().map(|lore: Lore| all(lore.all().map(idle::spell))),
        Kind::MiscastTable => {
            source.peek().map(|table: MiscastTable| idle::miscasts(&table.rows, &table.tables))
        }
        Kind::ItemList => source.peek().map(|list: ItemList| {
            all([keyed("item", &list.items, idle::item), idle::abilities(&list.abilities)])
        }),
        Kind::Faction => source.peek().map(|faction: Faction| {
            all([keyed("item", &faction.items, idle::item), idle::abilities(&faction.abilities)])
        }),
        Kind::Book => source.peek().map(|book: Book| {
            all([
                profiles(&book.profiles),
                keyed("item", &book.items, idle::item),
                idle::abilities(&book.abilities),
            ])
        }),
        Kind::Army => source
            .peek()
            .map(|army: Army| all([profiles(&army.profiles), idle::abilities(&army.abilities)])),
        Kind::Amendment => source.peek().map(|amendment: Amendment| {
            all([
                all(amendment.spells.values().map(idle::spell)),
                idle::miscasts(&amendment.rows, &amendment.tables),
                profiles(&amendment.profiles),
                keyed("item", &amendment.items, idle::item),
                idle::abilities(&amendment.abilities),
            ])
        }),
        Kind::Scenario | Kind::TerrainList | Kind::Lesson | Kind::Battle => None,
    }
}

fn profiles(profiles: &BTreeMap<String, Arc<Profile>>) -> Checked {
    keyed("profile", profiles, |profile| {
        let own = |borne: &Borne| borne.written().map_or(Ok(()), idle::ability);
        all([
            each("item", &profile.items, idle::item).via("items"),
            each("ability", &profile.abilities, own).via("abilities"),
        ])
    })
}
