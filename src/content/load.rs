//! Loading content with all that it refers to. Each flaw is laid at the door of its own file.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use super::{
    Army, At, Book, Camp, Entry, FileError, Flaw, Force, Hoard, Item, Kind, Lore, MiscastTable,
    Muster, Profile, Scenario, ScenarioFile, Side, Sound, check, require, source::Source, unknown,
};

pub type ContentError = FileError;

/// By the names that wizards' entries give them.
type Lores = BTreeMap<String, Lore>;

/// The ids of the built-in scenarios.
pub fn scenario_ids() -> Vec<&'static str> {
    Kind::Scenario.ids()
}

/// Loads a scenario by built-in id or path, with all that it refers to.
pub fn load_scenario(name: &str) -> Result<Scenario, ContentError> {
    scenario(&find(Kind::Scenario, name)?)
}

pub fn load_army(name: &str) -> Result<Force, ContentError> {
    army(&find(Kind::Army, name)?, &mut Lores::new())
}

pub fn load_book(name: &str) -> Result<Book, ContentError> {
    book(&find(Kind::Book, name)?)
}

impl Scenario {
    /// Gives a side another army, if it fits the table. That army has no ready deployment.
    pub fn with_army(mut self, side: Side, name: &str) -> Result<Self, ContentError> {
        let source = find(Kind::Army, name)?;
        let force = army(&source, &mut self.lores)?;
        *if side == Side::Red { &mut self.red } else { &mut self.blue } = force;
        source.blame(check::scenario(&self)).map(|()| self)
    }
}

pub fn load_lore(name: &str) -> Result<Lore, ContentError> {
    lore(&find(Kind::Lore, name)?)
}

/// Checks a content file and all that it refers to. Returns a few words on what it holds.
pub fn check_file(path: &Path, kind: Kind) -> Result<String, ContentError> {
    let source = Source::File(path.to_owned());
    Ok(match kind {
        Kind::Scenario | Kind::Battle => match scenario(&source)? {
            roomy if roomy.has_room() => roomy.name,
            cramped => format!("{}; its table is small for armies of that size", cramped.name),
        },
        Kind::Hoard => format!("{} items", hoard(&source)?.items.len()),
        Kind::Army => {
            let force = army(&source, &mut Lores::new())?;
            format!("{}, {} points", force.name, force.points())
        }
        Kind::Book => book(&source)?.name,
        Kind::Lore => lore(&source)?.name,
        Kind::MiscastTable => format!("{} rows", miscasts(&source)?.rows.len()),
    })
}

fn find(kind: Kind, name: &str) -> Result<Source, FileError> {
    Source::find(kind, name, Path::new("")).map_err(|flaw| flaw.in_file(name))
}

fn scenario(source: &Source) -> Result<Scenario, FileError> {
    let file: ScenarioFile = source.read(Kind::Scenario)?;
    let mut lores = Lores::new();
    let mut force = |side: Side, camp: &Camp| {
        let side = side.to_string().to_lowercase();
        let found = source.blame(source.refer(Kind::Army, &camp.army).at("army").at(&side))?;
        let mut force = army(&found, &mut lores)?;
        source.blame(post(&mut force, camp).at("ready").at(&side)).map(|()| force)
    };
    let scenario = Scenario {
        red: force(Side::Red, &file.red)?,
        blue: force(Side::Blue, &file.blue)?,
        name: file.name,
        description: file.description,
        terms: file.terms,
        lores,
        miscasts: miscasts(&find(Kind::MiscastTable, "winds-miscasts")?)?,
        daemons: load_book("daemons")?,
    };
    source.blame(check::scenario(&scenario)).map(|()| scenario)
}

fn post(force: &mut Force, camp: &Camp) -> Sound {
    for (name, post) in &camp.ready {
        let nth = check::named(force, name)?;
        force.units[nth].post = Some(post.clone());
    }
    Ok(())
}

fn army(source: &Source, lores: &mut Lores) -> Result<Force, FileError> {
    let army: Army = source.read(Kind::Army)?;
    source.blame(check::army_size(army.units.len()))?;
    let book = book(&source.blame(source.refer(Kind::Book, &army.book).at("book"))?)?;
    let common = hoard(&find(Kind::Hoard, "common")?)?;
    let (mut units, mut keys) = (Vec::new(), BTreeMap::new());
    for (mut entry, nth) in army.units.into_iter().zip(1..) {
        let profile = source.blame(equip(&entry, &book, &common).at(format!("unit {nth}")))?;
        for bound in profile.items.iter().filter_map(Item::bound_spell) {
            let found =
                source.blame(source.refer(Kind::Lore, &bound.lore).at(format!("unit {nth}")))?;
            source.blame(shelve(lores, lore(&found)?, &bound.lore))?;
        }
        if let Some(name) = entry.lore.take() {
            if !keys.contains_key(&name) {
                let found =
                    source.blame(source.refer(Kind::Lore, &name).at(format!("unit {nth}")))?;
                let key = shelve(lores, lore(&found)?, &name);
                keys.insert(name.clone(), source.blame(key.at(format!("unit {nth}")))?);
            }
            entry.lore = keys.get(&name).cloned();
        }
        units.push(Muster { entry, profile, post: None });
    }
    let force = Force { name: army.name, livery: army.livery.unwrap_or(book.livery), units };
    source.blame(check::force(&force, lores)).map(|()| force)
}

/// An entry's profile, with its mount and its items.
fn equip(entry: &Entry, book: &Book, common: &Hoard) -> Sound<Arc<Profile>> {
    let missing = || Flaw::new(unknown("profile", &entry.profile, book.profiles.keys()));
    let mut profile = Profile::clone(book.profiles.get(&entry.profile).ok_or_else(missing)?);
    if let Some(key) = &entry.mount {
        require(
            profile.character && profile.mount.is_none(),
            "only a character on foot takes a `mount`",
        )?;
        let missing = || Flaw::new(unknown("mount", key, book.mounts.keys()));
        profile = profile.riding(book.mounts.get(key).ok_or_else(missing)?);
    }
    for key in &entry.items {
        let missing =
            || Flaw::new(unknown("item", key, book.items.keys().chain(common.items.keys())));
        profile
            .items
            .push(book.items.get(key).or(common.items.get(key)).ok_or_else(missing)?.clone());
    }
    Ok(Arc::new(profile))
}

/// Returns the lore's key. Armies in different folders may give two lores the same path.
fn shelve(lores: &mut Lores, lore: Lore, name: &str) -> Sound<String> {
    let mut key = name.to_owned();
    while lores.get(&key).is_some_and(|other| *other != lore) {
        key.push('+');
    }
    lores.insert(key.clone(), lore);
    let most = check::MOST_LORES;
    require(lores.len() <= most, format!("a battle can use at most {most} lores")).map(|()| key)
}

fn book(source: &Source) -> Result<Book, FileError> {
    let book = source.read(Kind::Book)?;
    source.blame(check::book(&book)).map(|()| book)
}

fn hoard(source: &Source) -> Result<Hoard, FileError> {
    let hoard: Hoard = source.read(Kind::Hoard)?;
    source.blame(check::items(&hoard.items)).map(|()| hoard)
}

fn lore(source: &Source) -> Result<Lore, FileError> {
    let lore = source.read(Kind::Lore)?;
    source.blame(check::lore(&lore)).map(|()| lore)
}

fn miscasts(source: &Source) -> Result<MiscastTable, FileError> {
    let table = source.read(Kind::MiscastTable)?;
    source.blame(check::miscasts(&table)).map(|()| table)
}
