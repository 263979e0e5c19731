//! Old World Builder's own synonyms and translations, if the player keeps its files beside the index.

use std::{collections::BTreeMap, path::Path};

use serde_json::Value;

use super::{BUILDER_FILES, MOST_MEBIBYTES, read, words};
use crate::content::{At, Checked, read_text};

/// English names, by the `words::plain` of their translations.
pub type Names = BTreeMap<String, String>;

#[derive(Debug, Default)]
pub struct Glossary {
    units: Vec<GlossaryUnit>,
    /// Every name in the files. Translators differ, so a unit's own come first.
    pub names: Names,
}

#[derive(Debug)]
pub struct GlossaryUnit {
    /// The builder's id for its faction.
    army: String,
    pub english: String,
    translated: Vec<String>,
    pub names: Names,
}

/// The text of one of `BUILDER_FILES`, if it is there.
fn kept(folder: &Path, path: &str) -> Checked<Option<String>> {
    let file = folder.join(file_name(path));
    file.exists().then(|| read_text(&file, MOST_MEBIBYTES)).transpose().at(file.display())
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The lines `name: "value",` of a script, with `None` for each other line.
fn fields(script: &str) -> impl Iterator<Item = Option<(&str, &str)>> {
    script.lines().map(|line| {
        let (name, value) = line.trim().trim_end_matches(',').split_once(": \"")?;
        Some((name.trim_matches('"'), value.strip_suffix('"')?))
    })
}

/// By the `words::tight` of each name.
pub fn synonyms(folder: &Path) -> Checked<BTreeMap<String, String>> {
    let script = kept(folder, BUILDER_FILES[0])?.unwrap_or_default();
    let table = script.split_once("synonyms = {").map_or("", |(_, table)| table);
    Ok(fields(table).flatten().map(|(name, same)| (words::tight(name), same.to_owned())).collect())
}

impl Glossary {
    pub fn open(folder: &Path) -> Checked<Self> {
        let mut glossary = Self::default();
        for path in &BUILDER_FILES[1..] {
            let Some(text) = kept(folder, path)? else { continue };
            match file_name(path).strip_suffix(".json") {
                Some(army) => {
                    let entries = read::json(&text).at(folder.join(file_name(path)).display())?;
                    glossary.add_file(army, &entries);
                }
                None => glossary.add_script(&text),
            }
        }
        Ok(glossary)
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The unit of this name, in this faction if it has one.
    pub fn unit(&self, name: &str, faction: &str) -> Option<&GlossaryUnit> {
        let name = words::plain(name);
        let namesakes = self.units.iter().filter(|unit| unit.translated.contains(&name));
        namesakes.min_by_key(|unit| !words::has(faction, &unit.army))
    }

    fn add_file(&mut self, army: &str, entries: &Value) {
        collect(entries, &mut self.names);
        let sections = entries.as_object().into_iter().flat_map(|it| it.values());
        let units = sections.filter_map(Value::as_array).flatten();
        for unit in units.filter(|it| it.get("equipment").is_some()) {
            let Some(english) = unit["name_en"].as_str() else { continue };
            let mut names = Names::new();
            // Not its own name, which a translator may have given to its weapon too.
            collect_within(unit, &mut names);
            let translated = translations(unit).chain([english]).map(words::plain).collect();
            let (army, english) = (army.to_owned(), english.to_owned());
            self.units.push(GlossaryUnit { army, english, translated, names });
        }
    }

    /// Each run of `name_xx` lines is one thing's names.
    fn add_script(&mut self, script: &str) {
        let lines: Vec<_> = fields(script).collect();
        for run in lines.split(Option::is_none) {
            let thing = run.iter().flatten().map(|&(name, value)| (name.to_owned(), value.into()));
            collect(&Value::Object(thing.collect()), &mut self.names);
        }
    }
}

fn translations(thing: &Value) -> impl Iterator<Item = &str> {
    let fields = thing.as_object().into_iter().flatten();
    let others = fields.filter(|(key, _)| key.starts_with("name_") && *key != "name_en");
    others.filter_map(|(_, name)| name.as_str())
}

/// Adds the names of a thing and of all within it.
fn collect(thing: &Value, names: &mut Names) {
    if let Some(english) = thing["name_en"].as_str() {
        translations(thing).filter(|it| *it != english).for_each(|it| pair(it, english, names));
    }
    collect_within(thing, names);
}

fn collect_within(thing: &Value, names: &mut Names) {
    match thing {
        Value::Array(items) => items.iter().for_each(|it| collect(it, names)),
        Value::Object(fields) => {
            let inner = fields.iter().filter(|(key, it)| *key != "notes" && !it.is_string());
            inner.for_each(|(_, it)| collect(it, names));
        }
        _ => {}
    }
}

/// One name may be several things, which a list prints apart. If the translation has another
/// number of them they cannot be paired, unless it has only one.
fn pair(foreign: &str, english: &str, names: &mut Names) {
    let (pieces, meanings) = (words::split(foreign, ','), words::split(english, ','));
    for (nth, piece) in pieces.iter().enumerate() {
        if pieces.len() == meanings.len() {
            names.entry(words::plain(piece)).or_insert_with(|| meanings[nth].to_owned());
        } else if pieces.len() == 1 {
            names.entry(words::plain(piece)).or_insert_with(|| english.to_owned());
        }
    }
}
