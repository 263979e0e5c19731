//! Looking names up among the factions' abilities, items, weapons and units.

use std::{collections::BTreeMap, sync::Arc};

use super::words;
use crate::content::{Ability, Checked, Faction, Item, Library, Outfit, OutfitKind, Weapon, slug};

pub struct Pack {
    /// The last has no name, and holds the items of every item list.
    shelves: Vec<Shelf>,
}

/// A faction with its names indexed by `words::tight`.
pub struct Shelf {
    pub faction: Arc<Faction>,
    ids: BTreeMap<String, Vec<String>>,
    /// The names of outfits, each with whether it was reached by an alias.
    units: BTreeMap<String, Vec<(String, bool)>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Known<'a> {
    pub faction: &'a str,
    pub id: &'a str,
    pub what: What<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum What<'a> {
    Ability(&'a Ability),
    Item(&'a Item),
    Weapon(&'a Weapon),
}

#[derive(Clone, Copy, Debug)]
pub struct KnownUnit<'a> {
    pub faction: &'a str,
    pub name: &'a str,
    pub outfit: &'a Outfit,
    pub by_alias: bool,
}

impl Pack {
    pub fn open(library: &Library) -> Checked<Self> {
        let common = Arc::new(Faction { items: library.items()?, ..Faction::default() });
        let factions = library.factions()?.into_values().chain([common]);
        Ok(Self { shelves: factions.map(Shelf::of).collect() })
    }

    pub fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        self.shelves.iter()
    }

    pub fn factions(&self) -> impl Iterator<Item = &Faction> {
        self.shelves().map(|it| &*it.faction).filter(|it| !it.name.is_empty())
    }

    pub fn shelf(&self, faction: &str) -> Option<&Shelf> {
        self.shelves().find(|it| it.faction.name == faction)
    }

    pub fn units_called(&self, name: &str) -> Vec<KnownUnit<'_>> {
        let key = words::tight(words::bracketed(name).0);
        self.shelves().flat_map(|shelf| shelf.units(&key)).collect()
    }

    /// The unit of this name that best fits some factions, the likeliest first, and its rivals if
    /// nothing chose between them.
    pub fn unit(
        &self,
        name: &str,
        homes: &[&str],
        is_ridden: bool,
    ) -> Option<(KnownUnit<'_>, Vec<KnownUnit<'_>>)> {
        let rank = |unit: &KnownUnit| {
            let home = homes.iter().position(|home| *home == unit.faction);
            let misfits = (unit.outfit.kind == OutfitKind::Mount) != is_ridden;
            let is_loose = words::plain(unit.name) != words::plain(words::bracketed(name).0);
            (home.unwrap_or(homes.len()), misfits, unit.by_alias, is_loose)
        };
        let mut units = self.units_called(name);
        units.retain(|it| !is_ridden || it.outfit.kind != OutfitKind::Character);
        units.sort_by_key(rank);
        let (best, others) = units.split_first()?;
        let differs = |it: &&KnownUnit| it.indexed() != best.indexed();
        let is_a_rival =
            |it: &&KnownUnit| !homes.contains(&best.faction) && rank(it).1 == rank(best).1;
        Some((*best, others.iter().filter(is_a_rival).filter(differs).copied().collect()))
    }

    /// The unit that has this entry of the index.
    pub fn unit_indexed_as(&self, name: &str, homes: &[&str]) -> Option<KnownUnit<'_>> {
        let name = words::plain(name);
        let all = self.shelves().flat_map(Shelf::every_unit);
        all.filter(|it| it.indexed() == name).min_by_key(|it| !homes.contains(&it.faction))
    }

    /// Those that any faction gives to a unit or mount of one of these names.
    pub fn keywords(&self, names: &[String], homes: &[&str]) -> Vec<String> {
        let near =
            self.factions().filter(|it| it.name == Faction::SHARED || homes.contains(&&*it.name));
        let given = near.flat_map(|it| &it.keywords);
        let fitting = given.filter(|(_, units)| units.iter().any(|it| words::among(it, names)));
        fitting.map(|(keyword, _)| keyword.clone()).collect()
    }

    /// A faction's name or a keyword, as the pack spells it.
    pub fn keyword(&self, name: &str) -> Option<&str> {
        let mut all =
            self.factions().flat_map(|it| [&it.name].into_iter().chain(it.keywords.keys()));
        all.find(|it| words::same(it, name)).map(String::as_str)
    }
}

impl Shelf {
    fn of(faction: Arc<Faction>) -> Self {
        let abilities = faction.abilities.iter().map(|(id, it)| (it.name.as_str(), id));
        let items = faction.items.iter().map(|(id, it)| (it.name.as_str(), id));
        // `Polearm` stands for each of its profiles.
        let weapons = faction.weapons.iter();
        let weapons =
            weapons.flat_map(|(id, it)| [(&*it.name, id), (words::bracketed(&it.name).0, id)]);
        let aliases = faction.aliases.iter().map(|(alias, id)| (alias.as_str(), id));
        let mut ids = BTreeMap::<_, Vec<String>>::new();
        for (name, id) in abilities.chain(items).chain(weapons).chain(aliases) {
            let known = ids.entry(words::tight(&words::with_tags(name))).or_default();
            if !known.contains(id) {
                known.push(id.clone());
            }
        }
        let mut units = BTreeMap::<_, Vec<_>>::new();
        for (name, outfit) in &faction.outfits {
            let aliases = outfit.aliases.iter().map(|alias| (alias.as_str(), true));
            for (called, by_alias) in [(words::bracketed(name).0, false)].into_iter().chain(aliases)
            {
                units.entry(words::tight(called)).or_default().push((name.clone(), by_alias));
            }
        }
        Self { faction, ids, units }
    }

    /// All that it has under a name. Of two abilities with one name, say, the one whose id has the
    /// unit's name in it is taken.
    pub fn entries(&self, name: &str, unit: &str) -> Vec<Known<'_>> {
        let ids = self.ids.get(&words::tight(name)).into_iter().flatten();
        let mut found: Vec<_> = ids.flat_map(|id| self.by_id(id)).collect();
        let profiles = found.iter().filter_map(|it| match it.what {
            What::Weapon(weapon) if !words::same(&weapon.name, name) => {
                self.ids.get(&words::tight(words::bracketed(&weapon.name).0))
            }
            _ => None,
        });
        let profiles: Vec<_> = profiles.flatten().flat_map(|id| self.by_id(id)).collect();
        found.extend(profiles);
        found.sort_by_key(|it| !it.id.contains(&slug(unit)));
        let mut distinct: Vec<Known> = Vec::new();
        for known in found {
            if !distinct.iter().any(|it| it.what.is_like(known.what)) {
                distinct.push(known);
            }
        }
        distinct
    }

    /// The name of the one entry that differs from this by a slip of the pen, and in no figure.
    pub fn nearest(&self, name: &str) -> Option<&str> {
        const NEAR: f64 = 0.87;
        let name = words::tight(name);
        let figures = |name: &str| name.replace(|it: char| !it.is_ascii_digit(), "");
        let is_near = |key: &str| {
            strsim::normalized_damerau_levenshtein(key, &name) >= NEAR
                && figures(key) == figures(&name)
        };
        let mut near = self.ids.iter().filter(|(key, _)| is_near(key));
        let (_, ids) = near.next().filter(|_| near.next().is_none())?;
        Some(self.by_id(ids.first()?).next()?.what.name())
    }

    /// Whether it has a rule of this name with values, so that one value cannot stand for another.
    pub fn has_values_for(&self, stem: &str) -> bool {
        let mut names = self.faction.abilities.values().map(|it| words::bracketed(&it.name));
        names.any(|(outer, value)| value.is_some() && words::same(outer, stem))
    }

    fn by_id<'a>(&'a self, id: &'a str) -> impl Iterator<Item = Known<'a>> {
        let faction = &*self.faction;
        let kinds = [
            faction.abilities.get(id).map(|it| What::Ability(it)),
            faction.items.get(id).map(What::Item),
            faction.weapons.get(id).map(What::Weapon),
        ];
        kinds.into_iter().flatten().map(move |what| Known { faction: &faction.name, id, what })
    }

    fn units(&self, key: &str) -> Vec<KnownUnit<'_>> {
        let named = self.units.get(key).into_iter().flatten();
        named.map(|(name, by_alias)| self.known_unit(name, *by_alias)).collect()
    }

    pub fn every_unit(&self) -> impl Iterator<Item = KnownUnit<'_>> {
        self.faction.outfits.keys().map(|name| self.known_unit(name, false))
    }

    fn known_unit<'a>(&'a self, name: &'a str, by_alias: bool) -> KnownUnit<'a> {
        let (faction, outfit) = (&self.faction.name, &self.faction.outfits[name]);
        KnownUnit { faction, name: words::bracketed(name).0, outfit, by_alias }
    }
}

impl<'a> What<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::Ability(ability) => &ability.name,
            Self::Item(item) => &item.name,
            Self::Weapon(weapon) => &weapon.name,
        }
    }

    /// Whether no part of it is left to the players.
    pub fn is_automated(self) -> bool {
        let changes = match self {
            Self::Ability(ability) => &ability.does,
            Self::Item(item) => &item.changes,
            Self::Weapon(weapon) => &weapon.does,
        };
        changes.iter().all(|change| change.note("").is_none())
    }

    fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
            && self.name() == other.name()
    }
}

impl Outfit {
    /// What an option is only a name for.
    pub(super) fn meaning_of(&self, name: &str) -> Option<&[String]> {
        let stem = words::bracketed(name).0;
        self.means.iter().find(|(option, _)| words::same(option, stem)).map(|(_, names)| &names[..])
    }
}

impl KnownUnit<'_> {
    /// The plain name of its entry in the index.
    pub fn indexed(&self) -> String {
        words::plain(self.outfit.indexed.as_deref().unwrap_or(self.name))
    }

    pub fn is_called(&self, name: &str) -> bool {
        words::same(self.name, name) || words::among(name, &self.outfit.aliases)
    }
}
