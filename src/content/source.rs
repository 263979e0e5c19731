//! One file of content, where it came from, and which kind it is.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor},
};

use super::{
    Checked, FileError, Flaw, both, built_in, file::parse_leniently, parse, plain_punctuation,
    read_text,
};

pub(super) const MOST_MEBIBYTES: u64 = 1;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Scenario,
    Army,
    Book,
    #[strum(to_string = "item list")]
    ItemList,
    Faction,
    Lore,
    #[strum(to_string = "miscast table")]
    MiscastTable,
    #[strum(to_string = "terrain list")]
    TerrainList,
    Amendment,
    Lesson,
    Battle,
}

impl Kind {
    /// The ids of the built-in content of this kind.
    pub fn ids(self) -> Vec<&'static str> {
        self.folder().map_or_else(Vec::new, |folder| built_in::names(folder, ".ron"))
    }

    /// What a file's name or, failing that, its fields say that it is.
    pub fn of(path: &Path) -> Result<Self, FileError> {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("battle")) {
            return Ok(Self::Battle);
        }
        let kind = Source::open(path).and_then(|source| source.kind());
        kind.map_err(|flaw| flaw.in_file(path.display()))
    }

    /// Where the built-in files of this kind are.
    fn folder(self) -> Option<&'static str> {
        match self {
            Self::Scenario => Some("scenarios"),
            Self::Army => Some("assets/armies"),
            Self::Book => Some("assets/books"),
            Self::ItemList => Some("assets/items"),
            Self::Faction => Some("assets/packs/old-world"),
            Self::Lore => Some("assets/lores"),
            Self::MiscastTable => Some("assets/tables"),
            Self::TerrainList | Self::Amendment | Self::Lesson | Self::Battle => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub origin: Origin,
    /// A built-in file's is its id.
    pub path: PathBuf,
    text: Arc<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    BuiltIn,
    /// The pack with this place in the library.
    Pack(usize),
    Disk,
}

impl Source {
    pub fn built_in(kind: Kind, id: &str) -> Option<Self> {
        let folder = kind.folder().filter(|_| kind.ids().contains(&id))?;
        let text = built_in::text(&format!("{folder}/{id}.ron"));
        Some(Self { origin: Origin::BuiltIn, path: id.into(), text: text.into() })
    }

    pub fn open(path: &Path) -> Checked<Self> {
        let text = read_text(path, MOST_MEBIBYTES).map_err(|it| it.with_file(path.display()))?;
        // Curly quotes are kept where they are a name's own, and do no harm.
        let straight = plain_punctuation(&text);
        let reads = |text: &str| parse::<IgnoredAny>(text).is_ok();
        let pasted = straight != text && !reads(&text) && reads(&straight);
        let text = if pasted { straight } else { text };
        Ok(Self { origin: Origin::Disk, path: path.to_owned(), text: text.into() })
    }

    /// The name by which a pack's other files refer to it.
    pub fn id(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn kind(&self) -> Checked<Kind> {
        let unrecognised = || {
            Flaw::new(
                "its fields are not those of a scenario, army, book, lore, miscast table, item \
                 list, faction, terrain list, amendment or lesson",
            )
        };
        self.locate(
            parse::<KindGuess>(&self.text).and_then(|guess| guess.0.ok_or_else(unrecognised)),
        )
    }

    /// Reads the file and makes something of it. A misspelt name does not hide other faults.
    pub fn load<T: DeserializeOwned, U>(
        &self,
        kind: Kind,
        make: impl FnOnce(T) -> Checked<U>,
    ) -> Checked<U> {
        let (value, spelling) = parse_leniently(&self.text);
        if let Some(other) = spelling.is_err().then(|| self.kind().ok()).flatten()
            && other != kind
        {
            let cause = format!("the wrong kind of file: expected {kind}, found {other}");
            return self.locate(Err(Flaw::new(cause)));
        }
        self.locate(match value {
            Some(value) => both(spelling, make(value)).map(|((), made)| made),
            None => spelling.and(Err(Flaw::new("cannot be read"))),
        })
    }

    /// The file as it was probably meant, if it can be read at all.
    pub fn peek<T: DeserializeOwned>(&self) -> Option<T> {
        parse_leniently(&self.text).0
    }

    /// Gives each fault that has no file yet this one, and its line in it.
    pub fn locate<T>(&self, outcome: Checked<T>) -> Checked<T> {
        outcome.map_err(|flaw| flaw.with_lines(&self.text).with_file(self.path.display()))
    }
}

/// A file's kind, judged by the names of its fields.
struct KindGuess(Option<Kind>);

impl<'de> Deserialize<'de> for KindGuess {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Self(None))
    }
}

impl<'de> Visitor<'de> for KindGuess {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields in round brackets, such as `(version: 2, name: ...)`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        const DISTINCTIVE: [(Kind, &[&str]); 11] = [
            (Kind::Lesson, &["steps"]),
            (Kind::Faction, &["faction"]),
            (Kind::Amendment, &["amends"]),
            (Kind::Battle, &["answers", "checkpoints"]),
            (Kind::Scenario, &["terms", "red", "blue"]),
            (Kind::Army, &["book", "units"]),
            (Kind::Book, &["profiles"]),
            (Kind::Lore, &["signature", "spells"]),
            (Kind::MiscastTable, &["rows"]),
            (Kind::ItemList, &["items", "abilities"]),
            (Kind::TerrainList, &["pieces"]),
        ];
        let mut names = Vec::<String>::new();
        while let Some((name, IgnoredAny)) = fields.next_entry()? {
            names.push(name);
        }
        let has_any =
            |distinctive: &[&str]| names.iter().any(|name| distinctive.contains(&name.as_str()));
        Ok(Self(
            DISTINCTIVE
                .into_iter()
                .find(|(_, distinctive)| has_any(distinctive))
                .map(|(kind, _)| kind),
        ))
    }
}
