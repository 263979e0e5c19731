//! What one faction's units can have, under the names that army lists use.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use serde::{Deserialize, Serialize};

use super::{
    Abilities, Checked, Flaw, Item, Kind, Library, Outfit, Weapon, both, check, gather, is_default,
    source::Source,
};

/// Several files may name one faction, and each adds to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faction {
    #[serde(deserialize_with = "super::version::<{ super::VERSION }, _>")]
    pub version: u32,
    #[serde(rename = "faction")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Abilities,
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: BTreeMap<String, Item>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: BTreeMap<String, Weapon>,
    /// Other names that lists have for those, each with the id that it stands for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: BTreeMap<String, String>,
    /// Names for `Called`, each with the units and mounts that an import gives it to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keywords: BTreeMap<String, Vec<String>>,
    /// What its units and mounts come with, by their names. What follows a name in brackets only
    /// tells it from a namesake.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outfits: BTreeMap<String, Outfit>,
}

/// By their names.
pub type Factions = BTreeMap<String, Arc<Faction>>;

/// Read once, and only if an army or an import asks for it.
static OLD_WORLD: LazyLock<Checked<Factions>> = LazyLock::new(|| {
    let ids = Kind::Faction.ids().into_iter();
    let files = ids.filter_map(|id| Source::built_in(Kind::Faction, id));
    gather(files.map(|it| read(&it))).map(|files| merged(Factions::new(), files))
});

impl Faction {
    /// What the armies of the published game share. An import always names it.
    pub const SHARED: &str = "Old World";

    pub fn has(&self, id: &str) -> bool {
        self.abilities.contains_key(id)
            || self.items.contains_key(id)
            || self.weapons.contains_key(id)
    }

    fn absorb(&mut self, later: Self) {
        let Self { version, name, abilities, items, weapons, aliases, keywords, outfits } = later;
        (self.version, self.name) = (version, name);
        self.abilities.extend(abilities);
        self.items.extend(items);
        self.weapons.extend(weapons);
        self.aliases.extend(aliases);
        self.outfits.extend(outfits);
        for (keyword, units) in keywords {
            self.keywords.entry(keyword).or_default().extend(units);
        }
    }
}

impl Library {
    /// Those of the built-in `old-world` pack, if it is on, with what other packs add to them.
    pub fn factions(&self) -> Checked<Factions> {
        let built_in = if self.has_old_world() { OLD_WORLD.clone()? } else { Factions::new() };
        Ok(merged(built_in, gather(self.packed(Kind::Faction).map(read))?))
    }

    /// Those that an army names.
    pub(super) fn factions_named(&self, names: &[String]) -> Checked<Vec<Arc<Faction>>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let known = self.factions()?;
        gather(names.iter().map(|name| {
            let mut same = known.values().filter(|it| it.name.eq_ignore_ascii_case(name));
            same.next().cloned().ok_or_else(|| {
                if self.has_old_world() {
                    Flaw::unknown("faction", name, known.keys())
                } else {
                    Flaw::new(format!("there is no faction `{name}`: the old-world pack is off"))
                }
            })
        }))
    }

    /// One file, with the spells that its items bind looked up.
    pub(super) fn read_faction(&self, source: &Source) -> Checked<Faction> {
        source.load(Kind::Faction, |faction: Faction| {
            both(check::faction(&faction), self.check_bindings(&faction.items)).map(|_| faction)
        })
    }
}

fn read(source: &Source) -> Checked<Faction> {
    source.load(Kind::Faction, |faction: Faction| check::faction(&faction).map(|()| faction))
}

fn merged(mut factions: Factions, files: Vec<Faction>) -> Factions {
    for file in files {
        Arc::make_mut(factions.entry(file.name.clone()).or_default()).absorb(file);
    }
    factions
}
