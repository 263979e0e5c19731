//! Reading content, built in or from files.

mod file;

use std::{collections::BTreeMap, path::Path};

pub use file::*;
use include_dir::{Dir, include_dir};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::{Army, Book, Camp, Force, Lore, Muster, Scenario, ScenarioFile};

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
static ARMIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/armies");
static BOOKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/books");
static LORES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lores");
static TABLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/tables");

#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ContentError {
    file: String,
    cause: String,
}

/// The ids of the built-in scenarios.
pub fn scenario_ids() -> Vec<&'static str> {
    SCENARIOS.files().filter_map(|file| file.path().file_stem()?.to_str()).collect()
}

/// Loads a scenario by built-in id or path, with all that it refers to.
pub fn load_scenario(name: &str) -> Result<Scenario, ContentError> {
    let file: ScenarioFile = read(&SCENARIOS, name)?;
    let mut lores = BTreeMap::new();
    Ok(Scenario {
        red: force(&file.red, &mut lores)?,
        blue: force(&file.blue, &mut lores)?,
        name: file.name,
        description: file.description,
        terms: file.terms,
        lores,
        miscasts: read(&TABLES, "winds-miscasts")?,
    })
}

fn force(camp: &Camp, lores: &mut BTreeMap<String, Lore>) -> Result<Force, ContentError> {
    let army: Army = read(&ARMIES, &camp.army)?;
    let book: Book = read(&BOOKS, &army.book)?;
    let mut units = Vec::new();
    for entry in army.units {
        let profile = book.profiles.get(&entry.profile).cloned().ok_or_else(|| ContentError {
            file: camp.army.clone(),
            cause: format!("unknown profile `{}`", entry.profile),
        })?;
        if let Some(lore) = &entry.lore {
            lores.insert(lore.clone(), read(&LORES, lore)?);
        }
        let mut muster = Muster { entry, profile, post: None };
        muster.post = camp.ready.get(muster.name()).cloned();
        units.push(muster);
    }
    Ok(Force { name: army.name, livery: army.livery.unwrap_or(book.livery), units })
}

fn read<T: DeserializeOwned>(built_in: &Dir, name: &str) -> Result<T, ContentError> {
    let fail = |cause: String| ContentError { file: name.to_owned(), cause };
    let text = match built_in.get_file(format!("{name}.ron")).and_then(|file| file.contents_utf8())
    {
        Some(text) => text.to_owned(),
        None => {
            std::fs::read_to_string(Path::new(name)).map_err(|error| fail(error.to_string()))?
        }
    };
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(&text).map_err(|error| fail(error.to_string()))
}
