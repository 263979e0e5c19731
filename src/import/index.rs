//! Old World Builder's index of rules, which has the stat lines that its lists lack. The player
//! supplies it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde_json::Value;

use super::{
    MOST_MEBIBYTES,
    glossary::{self, Glossary},
    read,
    stat_line::{StatLine, troop_type},
    words,
};
use crate::content::{Checked, FileError, Flaw, TroopType, decode, read_file, require};

/// The default is empty.
#[derive(Clone, Debug, Default)]
pub struct Index {
    profiles: Vec<IndexedProfile>,
    lores: Vec<String>,
    /// Where the builder's other files may be.
    folder: Option<PathBuf>,
    synonyms: BTreeMap<String, String>,
}

#[derive(Clone, Debug)]
pub(super) struct IndexedProfile {
    pub name: String,
    key: String,
    pub troop: Option<TroopType>,
    pub lines: Vec<StatLine>,
}

pub(super) struct Match<'a> {
    pub profile: &'a IndexedProfile,
    /// The name was not quite the same.
    pub guessed: bool,
    /// Others that fit as well, for all that is known.
    pub rivals: Vec<&'a IndexedProfile>,
}

impl Index {
    pub const FILE: &str = "rules-index-export.json";
    pub const WHERE_TO_GET_IT: &str =
        "github.com/nthiebes/old-world-builder, in src/components/rules-index";

    /// With those of `BUILDER_FILES` that are in its folder.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let index = read_file(path, MOST_MEBIBYTES).and_then(|bytes| Self::read(&bytes));
        let folder = path.with_file_name("");
        let index = index.and_then(|index| {
            Ok(Self { synonyms: glossary::synonyms(&folder)?, folder: Some(folder), ..index })
        });
        index.map_err(|flaw| flaw.in_file(path.display()))
    }

    pub fn read(bytes: &[u8]) -> Checked<Self> {
        let strange = format!("it has no stat lines, so it is not {}", Self::FILE);
        let Value::Object(entries) = read::json(&decode(bytes)?)? else {
            return Err(Flaw::new(strange));
        };
        let mut index = Self::default();
        for (name, entry) in &entries {
            let (key, lines) = (words::key(name), lines(&entry["stats"]));
            if !lines.is_empty() {
                let troop = entry["troopType"].as_str().and_then(troop_type);
                index.profiles.push(IndexedProfile { name: words::plain(name), key, troop, lines });
            } else if entry["url"].as_str().is_some_and(|url| url.contains("lores-of-magic")) {
                index.lores.push(key);
            }
        }
        require(!index.is_empty(), strange).map(|()| index)
    }

    pub fn is_empty(&self) -> bool {
        self.profiles.is_empty()
    }

    /// It is large, and so is read only for a list that needs it.
    pub(super) fn glossary(&self) -> Checked<Glossary> {
        self.folder.as_deref().map_or_else(|| Ok(Glossary::default()), Glossary::open)
    }

    /// The name under which the builder looks this one up.
    pub(super) fn synonym(&self, name: &str) -> Option<&str> {
        self.synonyms.get(&words::tight(words::bracketed(name).0)).map(String::as_str)
    }

    /// By its plain name.
    pub(super) fn entry(&self, name: &str) -> Option<&IndexedProfile> {
        self.profiles.iter().find(|profile| profile.name == name)
    }

    pub(super) fn has_a_namesake(&self, name: &str) -> bool {
        !self.namesakes(name).is_empty()
    }

    /// Those that have this name, with or without further words to tell them apart.
    pub(super) fn namesakes(&self, name: &str) -> Vec<&IndexedProfile> {
        let key = words::key(words::bracketed(name).0);
        let fits = |it: &&IndexedProfile| {
            further_words(it, &key)
                .is_some_and(|further| further.is_empty() || words::key(&it.lines[0].name) == key)
        };
        self.profiles.iter().filter(fits).collect()
    }

    pub(super) fn has_lore(&self, name: &str) -> bool {
        self.lores.contains(&words::key(name))
    }

    /// The profile of this name. The index tells namesakes apart by further words, such as a
    /// faction or `mount`, and the one whose words are in the name's tags or the context is taken.
    pub(super) fn exactly(&self, name: &str, context: &str) -> Option<&IndexedProfile> {
        // A `{renegade}` tag only says that there is such a variant.
        let tags = words::tags(name).replace("renegade", "");
        let context = words::key(&format!("{tags} {context}"));
        let name = words::plain(words::bracketed(name).0);
        // Dwarfs are dwarfen, and elves elven.
        let akin = |word: &str| {
            context.split(' ').any(|it| it.get(..4).unwrap_or(it) == word.get(..4).unwrap_or(word))
        };
        let (key, rules_name) =
            (words::key(&name), |it: &IndexedProfile| it.name.starts_with(&name));
        let fitting = self.profiles.iter().filter_map(|profile| {
            let further = further_words(profile, &key)?;
            further.iter().all(|word| akin(word)).then_some((profile, further.len()))
        });
        let exact = |profile: &IndexedProfile| (profile.name == name, rules_name(profile));
        fitting.max_by_key(|&(profile, further)| (further, exact(profile))).map(|(it, _)| it)
    }

    /// Failing an exact match: a synonym, a name in brackets, the name of a first stat line, a
    /// namesake, the longest name within this one, or a near spelling.
    pub(super) fn find(&self, name: &str, context: &str) -> Option<Match<'_>> {
        const NEAR: f64 = 0.85;
        let (key, inner) = (words::key(words::bracketed(name).0), words::bracketed(name).1);
        let (all, padded) = (|| self.profiles.iter(), format!(" {} ", words::key(name)));
        // A faction's name may come first too, as in `Empire Engineer`.
        let ending = format!(" {key}");
        let prefixed = || all().filter_map(|it| Some((it, it.key.strip_suffix(&ending)?)));
        let own = prefixed().find(|(_, prefix)| words::has(context, prefix)).map(|it| it.0);
        let exact = own
            .or_else(|| self.exactly(name, context))
            .or_else(|| self.exactly(self.synonym(name)?, context))
            .or_else(|| self.exactly(inner?, context));
        if let Some(profile) = exact {
            let has_a_faction =
                words::key(context).split(' ').any(|it| !matches!(it, "" | "mount"));
            let rivals = prefixed().map(|it| it.0).filter(|_| !has_a_faction).collect();
            return Some(Match { profile, guessed: false, rivals });
        }
        if let [profile, rivals @ ..] = &self.namesakes(name)[..] {
            return Some(Match { profile, guessed: rivals.is_empty(), rivals: rivals.to_vec() });
        }
        let likeness = |it: &IndexedProfile| strsim::normalized_levenshtein(&it.key, &key);
        let guess = all()
            .find(|it| words::key(&it.lines[0].name) == key)
            .or_else(|| all().find(|it| further_words(it, &key).is_some()))
            .or_else(|| {
                all()
                    .filter(|it| padded.contains(&format!(" {} ", it.key)))
                    .max_by_key(|it| it.key.len())
            })
            .or_else(|| {
                all()
                    .filter(|it| likeness(it) >= NEAR)
                    .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            });
        guess.map(|profile| Match { profile, guessed: true, rivals: Vec::new() })
    }

    /// The profile whose first stat line is this one.
    pub(super) fn with_line(&self, line: &StatLine) -> Option<&IndexedProfile> {
        let key = words::key(&line.name);
        let same = |first: &StatLine| first.cells == line.cells && words::key(&first.name) == key;
        self.profiles.iter().find(|profile| same(&profile.lines[0]))
    }
}

/// The words of a profile's name that follow a key, if it begins with that.
fn further_words<'a>(profile: &'a IndexedProfile, key: &str) -> Option<Vec<&'a str>> {
    let rest = profile.key.strip_prefix(key).filter(|_| !key.is_empty())?;
    (rest.is_empty() || rest.starts_with(' ')).then(|| rest.split_whitespace().collect())
}

/// Rows with a `Name` and a key for each characteristic.
pub(super) fn lines(rows: &Value) -> Vec<StatLine> {
    let text = |cell: &Value| cell.as_str().map_or_else(|| cell.to_string(), str::to_owned);
    let line =
        |row: &Value| Some(StatLine::named(row["Name"].as_str()?, |stat| row.get(stat).map(text)));
    rows.as_array().into_iter().flatten().filter_map(line).collect()
}
