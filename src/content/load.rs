//! Loading content with all that it refers to. Each flaw is laid at the door of its own file.

use std::{collections::BTreeMap, path::Path};

use super::{
    Army, At, Book, Camp, FileError, Flaw, Force, Kind, Lore, MiscastTable, Muster, Scenario,
    ScenarioFile, Side, Sound, check, require, source::Source, unknown,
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

pub fn load_lore(name: &str) -> Result<Lore, ContentError> {
    lore(&find(Kind::Lore, name)?)
}

/// Checks a content file and all that it refers to. Returns a few words on what it holds.
pub fn check_file(path: &Path, kind: Kind) -> Result<String, ContentError> {
    let source = Source::File(path.to_owned());
    Ok(match kind {
        Kind::Scenario | Kind::Battle => scenario(&source)?.name,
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
    let (mut units, mut keys) = (Vec::new(), BTreeMap::new());
    for (mut entry, nth) in army.units.into_iter().zip(1..) {
        let profile = book.profiles.get(&entry.profile).cloned();
        let missing = || Flaw::new(unknown("profile", &entry.profile, book.profiles.keys()));
        let profile = source.blame(profile.ok_or_else(missing).at(format!("unit {nth}")))?;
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

fn lore(source: &Source) -> Result<Lore, FileError> {
    let lore = source.read(Kind::Lore)?;
    source.blame(check::lore(&lore)).map(|()| lore)
}

fn miscasts(source: &Source) -> Result<MiscastTable, FileError> {
    let table = source.read(Kind::MiscastTable)?;
    source.blame(check::miscasts(&table)).map(|()| table)
}
