//! A file of a pack that changes part of a lore, a book or a miscast table, and leaves the rest.

use std::{collections::BTreeMap, sync::Arc};

use serde::Deserialize;

use super::{
    Abilities, At, Book, Checked, Flaw, Item, Kind, Lore, MiscastTable, Mount, Profile, Row, Spell,
    all,
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Amendment {
    #[serde(rename = "version", deserialize_with = "super::version::<{ super::VERSION }, _>")]
    _version: u32,
    /// The id of what it changes.
    pub amends: String,
    /// By the ids of the spells whose places they take.
    #[serde(default)]
    pub spells: BTreeMap<String, Spell>,
    #[serde(default)]
    conjures: BTreeMap<String, Arc<Profile>>,
    #[serde(default)]
    pub profiles: BTreeMap<String, Arc<Profile>>,
    #[serde(default)]
    mounts: BTreeMap<String, Mount>,
    #[serde(default)]
    pub items: BTreeMap<String, Item>,
    #[serde(default)]
    pub abilities: Abilities,
    /// Each takes the results that it is `on` from the rows that had them.
    #[serde(default)]
    pub rows: Vec<Row>,
    #[serde(default)]
    pub tables: BTreeMap<String, Vec<Row>>,
}

impl Amendment {
    /// The kind of thing that it changes.
    pub fn kind(&self) -> Checked<Kind> {
        let book =
            self.profiles.len() + self.mounts.len() + self.items.len() + self.abilities.len();
        match (self.spells.len(), book, self.rows.len() + self.tables.len()) {
            (1.., 0, 0) => Ok(Kind::Lore),
            (0, 1.., 0) => Ok(Kind::Book),
            (0, 0, 1..) => Ok(Kind::MiscastTable),
            _ => Err(Flaw::new(
                "an amendment changes one thing: a lore's spells; a book's profiles, mounts, items \
                 and abilities; or a miscast table's rows and tables",
            )),
        }
    }

    pub fn lore(self, lore: &mut Lore) -> Checked {
        let ids: Vec<_> = lore.all().map(|spell| spell.id.to_string()).collect();
        let mut places: Vec<_> = lore.signature.iter_mut().chain(&mut lore.spells).collect();
        lore.conjures.extend(self.conjures);
        let replaced = self.spells.into_iter().map(|(id, spell)| {
            let nth = ids.iter().position(|other| *other == id);
            *places[nth.ok_or_else(|| Flaw::unknown("spell", &id, &ids))?] = spell;
            Ok(())
        });
        all(replaced).at_field("spells")
    }

    pub fn book(self, book: &mut Book) {
        book.profiles.extend(self.profiles);
        book.mounts.extend(self.mounts);
        book.items.extend(self.items);
        book.abilities.extend(self.abilities);
    }

    /// Its own rows come first, so that a check numbers them as its file does.
    pub fn miscasts(self, table: &mut MiscastTable) {
        for row in &mut table.rows {
            row.on.retain(|result| self.rows.iter().all(|new| !new.on.contains(result)));
        }
        table.rows.retain(|row| !row.on.is_empty());
        table.rows.splice(0..0, self.rows);
        table.tables.extend(self.tables);
    }
}
