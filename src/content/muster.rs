//! Turning an army list into a force, by looking up its profiles, mounts, items and lores.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Army, At, Book, Entry, Flaw, Force, Item, Kind, Library, Lore, Muster, Profile, Sound, all,
    both, check, gather, require, source::Source, unknown,
};

/// By the names that wizards' entries give them.
pub(super) type Lores = BTreeMap<String, Lore>;

impl Library {
    /// Checks an army that is not in a file.
    pub fn muster(&self, army: Army) -> Sound<Force> {
        self.raise(army, None, &mut Lores::new())
    }

    pub(super) fn read_army(&self, source: &Source, lores: &mut Lores) -> Sound<Force> {
        source.load(Kind::Army, |army| self.raise(army, Some(source), lores))
    }

    fn raise(&self, army: Army, source: Option<&Source>, lores: &mut Lores) -> Sound<Force> {
        check::army_size(army.units.len())?;
        let book = army.book.as_ref().map_or(Ok(Book::default()), |name| {
            self.read_book(&self.find(Kind::Book, name, source).at("book")?)
        });
        let (mut book, mut items) = both(book, self.items())?;
        let own = check::keyed("profile", &army.profiles, |it| check::profile(it));
        book.profiles.extend(army.profiles);
        items.append(&mut book.items);
        let livery = army.livery.or(army.book.map(|_| book.livery));
        let livery = livery.ok_or_else(|| Flaw::new("an army needs a `book` or a `livery`"));

        let mut staff = Staff { library: self, source, book, items, lores, keys: BTreeMap::new() };
        let units = army.units.into_iter().zip(1..).map(|(entry, nth)| staff.unit(entry, nth));
        let units: Vec<_> = units.collect();
        let entries = units.iter().map(|unit| unit.as_ref().ok().and_then(Option::as_ref));
        let leaders = entries.collect::<Option<Vec<_>>>().map_or(Ok(()), check::leaders);
        let units = units.into_iter().zip(1..).filter_map(|(unit, nth)| {
            let checked = |unit: Muster| check::nth_unit(nth, &unit, lores).map(|()| unit);
            unit.transpose().map(|unit| unit.and_then(checked))
        });
        let whole = all([check::name(&army.name).at("name"), own]);
        let ((((), livery), units), ()) = both(both(both(whole, livery), gather(units)), leaders)?;
        Ok(Force { name: army.name, livery, limit: army.limit, units })
    }
}

/// All that an army's entries can name.
struct Staff<'a> {
    library: &'a Library,
    source: Option<&'a Source>,
    book: Book,
    items: BTreeMap<String, Item>,
    lores: &'a mut Lores,
    /// The keys in `lores` of the lores that this army has named.
    keys: BTreeMap<String, String>,
}

impl Staff<'_> {
    /// None if its profile is flawed, which is told once and not for every unit.
    fn unit(&mut self, mut entry: Entry, nth: usize) -> Sound<Option<Muster>> {
        let place = format!("unit {nth}");
        if self.book.profiles.get(&entry.profile).is_some_and(|it| check::profile(it).is_err()) {
            return Ok(None);
        }
        let lore = entry.lore.take().map(|name| self.shelve(&name)).transpose();
        let (profile, lore) = both(self.equip(&entry), lore).at(&place)?;
        let bound = profile.items.iter().filter_map(Item::bound_spell);
        all(bound.map(|bound| self.shelve(&bound.lore).map(drop))).at(&place)?;
        Ok(Some(Muster { entry: Entry { lore, ..entry }, profile: Arc::new(profile), post: None }))
    }

    /// An entry's profile, with its mount and its items.
    fn equip(&self, entry: &Entry) -> Sound<Profile> {
        let profile = look_up("profile", &entry.profile, &self.book.profiles);
        let mount = entry.mount.as_ref().map(|key| look_up("mount", key, &self.book.mounts));
        let items = gather(entry.items.iter().map(|key| look_up("item", key, &self.items)));
        let ((profile, mount), items) = both(both(profile, mount.transpose()), items)?;
        let mut profile = Profile::clone(profile);
        if let Some(mount) = mount {
            let afoot = profile.character && profile.mount.is_none();
            require(afoot, "only a character on foot takes a `mount`")?;
            profile = profile.riding(mount);
        }
        profile.items.extend(items.into_iter().cloned());
        Ok(profile)
    }

    /// Returns the lore's key. Armies in different folders may give two lores the same path.
    fn shelve(&mut self, name: &str) -> Sound<String> {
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

fn look_up<'a, T>(what: &str, key: &str, known: &'a BTreeMap<String, T>) -> Sound<&'a T> {
    known.get(key).ok_or_else(|| Flaw::new(unknown(what, key, known.keys())))
}
