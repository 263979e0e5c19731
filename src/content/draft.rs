//! Armies and scenarios as their files have them, for an editor to change and write out again.
//!
//! While one is open, the paths in it are absolute, so that it can be saved in any folder.

use std::path::{self, Path};

use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::Serialize;

use super::{
    Army, ContentError, Flaw, Kind, Library, Scenario, ScenarioFile, Sound, all, require,
    source::{MOST_MEBIBYTES, Origin, Source},
};

pub trait Editable: Clone + PartialEq + Serialize {
    const KIND: Kind;
    /// The comment that its file opens with.
    const PREFACE: &str;

    fn name(&self) -> &str;

    /// The ids and paths by which it names other content.
    fn references(&mut self) -> impl Iterator<Item = (Kind, &mut String)>;

    /// Its file, for a folder.
    fn written(&self, folder: &Path) -> Sound<String> {
        let mut content = self.clone();
        content.references().for_each(|(_, name)| *name = seen_from(folder, name));
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let layout = PrettyConfig::new().depth_limit(3).escape_strings(false).new_line("\n");
        let ron = options.to_string_pretty(&content, layout).map_err(Flaw::new)?;
        let text = format!("// {}\n{ron}\n", Self::PREFACE);
        let too_large = format!("cannot be saved: larger than the limit of {MOST_MEBIBYTES} MiB");
        require(text.len() as u64 <= MOST_MEBIBYTES << 20, too_large).map(|()| text)
    }
}

impl Editable for Army {
    const KIND: Kind = Kind::Army;
    const PREFACE: &str = "Stat lines are (M, WS, BS, S, T, W, I, A, Ld).";

    fn name(&self) -> &str {
        &self.name
    }

    fn references(&mut self) -> impl Iterator<Item = (Kind, &mut String)> {
        let lores = self.units.iter_mut().flat_map(|entry| &mut entry.lore);
        self.book.iter_mut().map(|it| (Kind::Book, it)).chain(lores.map(|it| (Kind::Lore, it)))
    }
}

impl Editable for ScenarioFile {
    const KIND: Kind = Kind::Scenario;
    const PREFACE: &str = "Places are inches east and north of the table's centre.";

    fn name(&self) -> &str {
        &self.name
    }

    fn references(&mut self) -> impl Iterator<Item = (Kind, &mut String)> {
        [&mut self.red.army, &mut self.blue.army].map(|army| (Kind::Army, army)).into_iter()
    }
}

impl Library {
    /// An army that loads, by id or path.
    pub fn army_file(&self, name: &str) -> Result<Army, ContentError> {
        self.army(name)?;
        self.load(Kind::Army, name, |_, source| {
            source.load(Kind::Army, |army| self.anchored(army, source))
        })
    }

    /// A scenario that loads, by id or path. Its `scenery` is among its terrain.
    pub fn scenario_file(&self, name: &str) -> Result<ScenarioFile, ContentError> {
        let terms = self.scenario(name)?.terms;
        self.load(Kind::Scenario, name, |_, source| {
            source.load(Kind::Scenario, |file| {
                self.anchored(ScenarioFile { terms, scenery: Vec::new(), ..file }, source)
            })
        })
    }

    /// Checks a scenario that is not in a file.
    pub fn stage(&self, file: ScenarioFile) -> Sound<Scenario> {
        self.assemble(file, None)
    }

    fn anchored<T: Editable>(&self, mut content: T, source: &Source) -> Sound<T> {
        let anchor = |(kind, name): (Kind, &mut String)| {
            let found = self.find(kind, name, Some(source))?;
            *name = match found.origin {
                Origin::Disk => absolute(&found.path),
                Origin::BuiltIn | Origin::Pack(_) => found.id(),
            };
            Ok(())
        };
        all(content.references().map(anchor))?;
        Ok(content)
    }
}

/// The name, with a number after it if it is taken.
pub fn numbered(name: &str, gap: &str, taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|nth| format!("{name}{gap}{nth}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|it| !taken(it)).unwrap_or_default()
}

/// A name as a key, or as a file's name on any system.
pub fn slug(name: &str) -> String {
    let name: String = name.to_lowercase().replace(['\'', '’'], "").chars().take(50).collect();
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let slug = words.collect::<Vec<_>>().join("-");
    if slug.is_empty() { "unnamed".to_owned() } else { slug }
}

/// How an open army or scenario names a file.
pub fn absolute(path: &Path) -> String {
    let whole = path.canonicalize().or_else(|_| path::absolute(path));
    whole.as_deref().unwrap_or(path).display().to_string()
}

/// A path in or beside a folder is written from there, so that the two can be moved together.
fn seen_from(folder: &Path, name: &str) -> String {
    let folder = absolute(folder);
    let nearby = Path::new(&folder).ancestors().zip(["", "../"]).find_map(|(base, up)| {
        let rest = Path::new(name).strip_prefix(base).ok()?;
        Some(format!("{up}{}", rest.display()).replace('\\', "/"))
    });
    nearby.unwrap_or_else(|| name.to_owned())
}
