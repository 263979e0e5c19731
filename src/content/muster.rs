//! Turning an army list into a force, by looking up its profiles, mounts, items and lores.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Abilities, Ability, Army, At, Book, Borne, Caster, Checked, Entry, Flaw, Force, Item, Kind,
    LESSER_LORE, Library, Lore, Muster, Profile, RuleId, Section, Special, Study, all, both, check,
    gather, require, source::Source,
};

/// By the names that wizards' entries give them.
pub type Lores = BTreeMap<String, Lore>;

/// The profiles, mounts, items and abilities that an army's entries can name.
#[derive(Clone, Debug, Default)]
pub struct ArmyOptions {
    pub book: Book,
    /// The book's own, its factions', and the common ones.
    pub items: BTreeMap<String, Item>,
    pub abilities: Abilities,
}

type Profiles = BTreeMap<String, Arc<Profile>>;

impl ArmyOptions {
    /// An army's `own` profiles come before the book's.
    pub fn profile<'a>(&'a self, own: &'a Profiles, key: &str) -> Checked<&'a Arc<Profile>> {
        let keys = || own.keys().chain(self.book.profiles.keys());
        let found = own.get(key).or(self.book.profiles.get(key));
        found.ok_or_else(|| Flaw::unknown("profile", key, keys()))
    }

    /// An army's `own` abilities come first here too.
    pub fn ability<'a>(&'a self, own: &'a Abilities, key: &str) -> Checked<&'a Arc<Ability>> {
        let found = own.get(key).or(self.abilities.get(key));
        found.ok_or_else(|| Flaw::unknown("ability", key, own.keys().chain(self.abilities.keys())))
    }

    /// The same list, with those that are only named written out.
    pub fn write_out(&self, own: &Abilities, borne: &[Borne]) -> Checked<Vec<Borne>> {
        let written = borne.iter().map(|borne| match borne {
            Borne::Named(key) => self.ability(own, key).cloned().map(Borne::Written),
            Borne::Written(_) => Ok(borne.clone()),
        });
        gather(written).via("abilities")
    }

    /// An entry with its profile, mount, items and abilities.
    pub fn equip(
        &self,
        (own, abilities): (&Profiles, &Abilities),
        entry: &Entry,
    ) -> Checked<Muster> {
        let profile = self.profile(own, &entry.profile);
        let mount = entry.mount.as_ref().map(|key| look_up("mount", key, &self.book.mounts));
        let items = gather(entry.items.iter().map(|key| look_up("item", key, &self.items)));
        let ((profile, mount), items) = both(both(profile, mount.transpose()), items)?;
        let mut profile = Profile::clone(profile);
        if let Some(mount) = mount {
            require(profile.can_take_a_mount(), "only a character on foot takes a `mount`")
                .via("mount")?;
            profile = profile.riding(mount);
        }
        // SR-MERCENARIES.
        let is_hired = profile.section == Some(Section::Mercenaries);
        if is_hired && !profile.is_mercenary() && profile.rules.len() < check::MOST_RULES {
            profile.rules.push(Special::Mercenaries);
        }
        profile.items.extend(items.into_iter().cloned());
        profile.abilities.extend(entry.abilities.iter().cloned().map(Borne::Named));
        profile.abilities = self.write_out(abilities, &profile.abilities)?;
        Ok(Muster { entry: entry.clone(), profile: Arc::new(profile), post: None })
    }
}

impl Library {
    /// For an army with this book, or with none.
    pub fn stores(&self, book: Option<&str>) -> Checked<ArmyOptions> {
        self.stores_from(book, &[], None)
    }

    /// For an army with its book and its factions.
    pub fn stores_for(&self, army: &Army) -> Checked<ArmyOptions> {
        self.stores_from(army.book.as_deref(), &army.factions, None)
    }

    fn stores_from(
        &self,
        book: Option<&str>,
        factions: &[String],
        source: Option<&Source>,
    ) -> Checked<ArmyOptions> {
        let book = book.map_or(Ok(Book::default()), |name| {
            self.read_book(&self.find(Kind::Book, name, source).at_field("book")?)
        });
        let (book, (mut items, mut abilities)) = both(book, self.common())?;
        for faction in self.factions_named(factions).at_field("factions")? {
            items.extend(faction.items.clone());
            abilities.extend(faction.abilities.clone());
        }
        items.extend(book.items.clone());
        abilities.extend(book.abilities.clone());
        Ok(ArmyOptions { book, items, abilities })
    }

    /// Checks an army that is not in a file.
    pub fn muster(&self, army: &Army) -> Checked<Force> {
        self.build_force(army, None, &mut Lores::new())
    }

    pub(super) fn read_army(&self, source: &Source, lores: &mut Lores) -> Checked<Force> {
        source.load(Kind::Army, |mut army: Army| {
            let figures = self.find_figures(source, &mut army.profiles);
            both(figures, self.build_force(&army, Some(source), lores)).map(|((), force)| force)
        })
    }

    fn build_force(
        &self,
        army: &Army,
        source: Option<&Source>,
        lores: &mut Lores,
    ) -> Checked<Force> {
        check::army_size(army.units.len())?;
        let stores = self.stores_from(army.book.as_deref(), &army.factions, source)?;
        let is_sound = |it: &Profile| {
            check::profile(it).and(stores.write_out(&army.abilities, &it.abilities).map(drop))
        };
        let profiles = check::keyed("profile", &army.profiles, |it| is_sound(it));
        // Every unit that bore a flawed ability would repeat its fault.
        let own = match check::abilities(&army.abilities) {
            Ok(()) => profiles,
            flawed => return all([profiles, flawed]).map(|()| Force::default()),
        };
        let livery = army.livery.or(army.book.as_ref().map(|_| stores.book.livery));
        let livery = livery.ok_or_else(|| Flaw::new("an army needs a `book` or a `livery`"));

        let mut lookup =
            EntryLookup { library: self, source, stores, lores, keys: BTreeMap::new() };
        let units =
            army.units.iter().enumerate().map(|(index, entry)| {
                lookup.unit(army, entry).at_index("unit", index).via("units")
            });
        let units: Vec<_> = units.collect();
        let entries = units.iter().map(|unit| unit.as_ref().ok().and_then(Option::as_ref));
        let leaders = entries.collect::<Option<Vec<_>>>().map_or(Ok(()), check::leaders);
        let units = units.into_iter().enumerate().filter_map(|(index, unit)| {
            let checked = |unit: Muster| check::unit_at(index, &unit, lores).map(|()| unit);
            unit.transpose().map(|unit| unit.and_then(checked))
        });
        let whole = all([check::name(&army.name).at_field("name"), own]);
        let ((((), livery), units), ()) = both(both(both(whole, livery), gather(units)), leaders)?;
        let force = Force { name: army.name.clone(), livery, limit: army.limit, units };
        check::detachments(&force).map(|()| force)
    }
}

/// Looks up the entries of one army.
struct EntryLookup<'a> {
    library: &'a Library,
    source: Option<&'a Source>,
    stores: ArmyOptions,
    lores: &'a mut Lores,
    /// The keys in `lores` of the lores that this army has named.
    keys: BTreeMap<String, String>,
}

impl EntryLookup<'_> {
    /// None if its profile is flawed, which is reported once and not for every unit.
    fn unit(&mut self, army: &Army, entry: &Entry) -> Checked<Option<Muster>> {
        let is_flawed = |it: &Arc<Profile>| {
            check::profile(it).is_err()
                || self.stores.write_out(&army.abilities, &it.abilities).is_err()
        };
        if army.profiles.get(&entry.profile).is_some_and(is_flawed) {
            return Ok(None);
        }
        let lore = entry.lore.as_ref().map(|name| self.add_lore(name)).transpose();
        let equipped = self.stores.equip((&army.profiles, &army.abilities), entry);
        let (mut unit, lore) = both(equipped, lore)?;
        all(unit.profile.lores().into_iter().map(|id| self.add_lore(id).map(drop)))?;
        all(self.borrowed(&entry.caster).into_iter().map(|id| self.add_lore(id).map(drop)))?;
        if let Some(second) = &mut unit.entry.second_lore {
            second.lore = self.add_lore(&second.lore).via("second_lore")?;
        }
        unit.entry.lore = lore;
        Ok(Some(unit))
    }

    /// The built-in lores that a caster draws on under the other systems of magic.
    fn borrowed(&self, caster: &Caster) -> Vec<&'static str> {
        let has = |id: &str, spell: &RuleId| {
            self.library.lore(id).is_ok_and(|lore| lore.all().any(|it| it.id == *spell))
        };
        let is_studied = |id: &str, study: &Study| {
            id == LESSER_LORE
                || study.lores.iter().any(|it| it.lore == id)
                || study.petty.iter().chain(&study.ingredients).any(|spell| has(id, spell))
        };
        let mut ids = Kind::Lore.ids();
        ids.retain(|id| {
            caster.circles.contains_key(*id) || caster.study.iter().any(|it| is_studied(id, it))
        });
        ids
    }

    /// Returns the lore's key. Armies in different folders may give two lores the same path.
    fn add_lore(&mut self, name: &str) -> Checked<String> {
        if let Some(key) = self.keys.get(name) {
            return Ok(key.clone());
        }
        let lore = self.library.read_lore(&self.library.find(Kind::Lore, name, self.source)?)?;
        let mut key = name.to_owned();
        while self.lores.get(&key).is_some_and(|other| *other != lore) {
            key.push('+');
        }
        self.lores.insert(key.clone(), lore);
        self.keys.insert(name.to_owned(), key.clone());
        let most = check::MOST_LORES;
        require(self.lores.len() <= most, format!("a battle can use at most {most} lores"))?;
        Ok(key)
    }
}

fn look_up<'a, T>(what: &str, key: &str, known: &'a BTreeMap<String, T>) -> Checked<&'a T> {
    known.get(key).ok_or_else(|| Flaw::unknown(what, key, known.keys()))
}
