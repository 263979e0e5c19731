//! Finding a piece of content, built in or on disk, and telling which kind it is.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor},
};

use super::{FileError, Flaw, Sound, parse, read_text, unknown};

const MOST_MEBIBYTES: u64 = 1;

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
static ASSETS: [(Kind, Dir); 5] = [
    (Kind::Army, include_dir!("$CARGO_MANIFEST_DIR/assets/armies")),
    (Kind::Book, include_dir!("$CARGO_MANIFEST_DIR/assets/books")),
    (Kind::Hoard, include_dir!("$CARGO_MANIFEST_DIR/assets/items")),
    (Kind::Lore, include_dir!("$CARGO_MANIFEST_DIR/assets/lores")),
    (Kind::MiscastTable, include_dir!("$CARGO_MANIFEST_DIR/assets/tables")),
];

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Scenario,
    Army,
    Book,
    #[strum(to_string = "item list")]
    Hoard,
    Lore,
    #[strum(to_string = "miscast table")]
    MiscastTable,
    Battle,
}

impl Kind {
    /// The ids of the built-in content of this kind.
    pub fn ids(self) -> Vec<&'static str> {
        self.built_in().map(|(id, _)| id).collect()
    }

    /// What a file's name or, failing that, its fields say that it is.
    pub fn of(path: &Path) -> Result<Self, FileError> {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("battle")) {
            return Ok(Self::Battle);
        }
        let kind = read_text(path, MOST_MEBIBYTES).and_then(|text| Self::of_text(&text));
        kind.map_err(|flaw| flaw.in_file(path.display()))
    }

    fn of_text(text: &str) -> Sound<Self> {
        parse::<Guess>(text)?.0.ok_or_else(|| {
            Flaw::new("its fields are not those of a scenario, army, book, lore or miscast table")
        })
    }

    fn built_in(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let folders = ASSETS.iter().map(|(kind, folder)| (*kind, folder));
        let folders = folders.chain([(Self::Scenario, &SCENARIOS)]);
        let files = folders.filter(move |(kind, _)| *kind == self).flat_map(|(_, it)| it.files());
        files.filter_map(|file| {
            Some((file.path().to_str()?.strip_suffix(".ron")?, file.contents_utf8()?))
        })
    }
}

/// Where a piece of content is.
#[derive(Clone, Debug)]
pub(super) enum Source {
    BuiltIn { id: &'static str, text: &'static str },
    File(PathBuf),
}

impl Source {
    /// A built-in id, or else a path from `folder`.
    pub fn find(kind: Kind, name: &str, folder: &Path) -> Sound<Self> {
        if let Some((id, text)) = kind.built_in().find(|(id, _)| *id == name) {
            return Ok(Self::BuiltIn { id, text });
        }
        match folder.join(name) {
            path if !name.is_empty() && path.exists() => Ok(Self::File(path)),
            path if name.contains(['.', '/', '\\']) => {
                Err(Flaw::new(format!("there is no {kind} file at {}", path.display())))
            }
            _ => Err(Flaw::new(unknown(&kind.to_string(), name, kind.ids()))),
        }
    }

    /// Finds what this file refers to.
    pub fn refer(&self, kind: Kind, name: &str) -> Sound<Self> {
        let folder = if let Self::File(path) = self { path.parent() } else { None };
        Self::find(kind, name, folder.unwrap_or(Path::new("")))
    }

    pub fn read<T: DeserializeOwned>(&self, kind: Kind) -> Result<T, FileError> {
        let text = match self {
            Self::BuiltIn { text, .. } => (*text).to_owned(),
            Self::File(path) => self.blame(read_text(path, MOST_MEBIBYTES))?,
        };
        self.blame(parse(&text).map_err(|flaw| match Kind::of_text(&text) {
            Ok(other) if other != kind => {
                Flaw::new(format!("the wrong kind of file: expected {kind}, found {other}"))
            }
            _ => flaw,
        }))
    }

    pub fn blame<T>(&self, outcome: Sound<T>) -> Result<T, FileError> {
        outcome.map_err(|flaw| flaw.in_file(self))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn { id, .. } => f.write_str(id),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// The kind that a file's first telling field belongs to.
struct Guess(Option<Kind>);

impl<'de> Deserialize<'de> for Guess {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Self(None))
    }
}

impl<'de> Visitor<'de> for Guess {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields in round brackets, such as `(version: 1, name: ...)`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        let mut items = false;
        while let Some((field, IgnoredAny)) = fields.next_entry::<String, _>()? {
            self.0 = self.0.or(match field.as_str() {
                "terms" | "red" | "blue" => Some(Kind::Scenario),
                "book" | "units" => Some(Kind::Army),
                "profiles" => Some(Kind::Book),
                "signature" | "spells" => Some(Kind::Lore),
                "rows" => Some(Kind::MiscastTable),
                "answers" | "checkpoints" => Some(Kind::Battle),
                _ => None,
            });
            // A book may have items too.
            items |= field == "items";
        }
        self.0 = self.0.or(items.then_some(Kind::Hoard));
        Ok(self)
    }
}
