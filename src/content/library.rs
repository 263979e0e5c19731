//! All the content that has an id: what is built in, and what packs add or replace.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{
    At, Checked, FileError, Flaw, Kind, all, both,
    composition::warnings,
    pack::Pack,
    place::Step,
    source::{Origin, Source},
    unknown,
};

/// The default has only the built-in pack. A later pack's content replaces an earlier one's of the same id.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub(super) packs: Vec<Pack>,
    without_old_world: bool,
}

/// What a check found in a valid file.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// A few words on what it holds.
    pub holds: String,
    /// What is allowed, but may not be meant.
    pub warnings: Vec<String>,
}

impl From<String> for Finding {
    fn from(holds: String) -> Self {
        Self { holds, warnings: Vec::new() }
    }
}

impl Library {
    /// The library with each of these packs that loads, and what is wrong with the others.
    pub fn with_packs(folders: &[PathBuf]) -> (Self, Vec<(PathBuf, FileError)>) {
        let mut library = Self::default();
        let broken = folders.iter().filter_map(|it| Some((it.clone(), library.add(it).err()?)));
        let broken = broken.collect();
        (library, broken)
    }

    /// With the built-in `old-world` pack on or off.
    pub fn with_old_world(self, on: bool) -> Self {
        Self { without_old_world: !on, ..self }
    }

    pub fn has_old_world(&self) -> bool {
        !self.without_old_world
    }

    /// The folders of the packs in use, in order.
    pub fn packs(&self) -> impl Iterator<Item = &Path> {
        self.packs.iter().map(|pack| pack.folder.as_path())
    }

    /// Takes in a pack whole, or not at all, and returns how many files it has. It is refused if
    /// it is flawed, or breaks what was there before, so whatever the library lists will load.
    pub fn add(&mut self, folder: &Path) -> Result<usize, FileError> {
        let (library, files) = self.with(folder).map_err(|flaw| flaw.in_file(folder.display()))?;
        *self = library;
        Ok(files)
    }

    /// With one pack, whose files are checked only as they are loaded. That is much quicker.
    #[cfg(test)]
    pub fn unexamined(folder: &Path) -> Self {
        Self { packs: vec![Pack::open(folder, Origin::Pack(0)).unwrap().0], ..Self::default() }
    }

    fn with(&self, folder: &Path) -> Checked<(Self, usize)> {
        let mut library = self.clone();
        if let Ok(real) = folder.canonicalize()
            && let Some(pack) =
                self.packs.iter().find(|it| it.folder.canonicalize().is_ok_and(|it| it == real))
        {
            return Ok((library, pack.files.len()));
        }
        let (pack, opened) = Pack::open(folder, Origin::Pack(self.packs.len()))?;
        library.packs.push(pack.clone());
        let own = pack.files.iter().map(|(kind, source)| library.examine(*kind, source).map(drop));
        both(opened, all(own))?;
        let users = [Kind::Army, Kind::Scenario]
            .into_iter()
            .flat_map(|kind| self.ids(kind).into_iter().map(move |id| (kind, id)));
        let kept = all(users
            .map(|(kind, id)| library.examine(kind, &library.find(kind, &id, None)?).map(drop)));
        let breaks = || Err(Flaw::new("it changes what other content relies on, as follows"));
        kept.or_else(|flaw| all([breaks(), Err(flaw)]))?;
        Ok((library, pack.files.len()))
    }

    /// The built-in ids come first.
    pub fn ids(&self, kind: Kind) -> Vec<String> {
        let mut ids: Vec<_> = kind.ids().into_iter().map(str::to_owned).collect();
        let added = self.packs.iter().flat_map(|pack| pack.of(kind)).map(Source::id);
        let added: BTreeSet<_> = added.filter(|id| !ids.contains(id)).collect();
        ids.extend(added);
        ids
    }

    /// Checks a content file and all that it refers to.
    pub fn check(&self, path: &Path, kind: Kind) -> Result<Finding, FileError> {
        let finding = Source::open(path).and_then(|source| self.examine(kind, &source));
        finding.map_err(|flaw| flaw.in_file(path.display()))
    }

    fn examine(&self, kind: Kind, source: &Source) -> Checked<Finding> {
        Ok(match kind {
            Kind::Scenario | Kind::Battle => {
                let scenario = self.read_scenario(source)?;
                let forces = [("red", &scenario.red), ("blue", &scenario.blue)].into_iter();
                let warnings = forces.flat_map(|(side, force)| {
                    warnings(force).into_iter().map(move |it| format!("{side}: {it}"))
                });
                let size = if scenario.has_room() { "" } else { CRAMPED };
                Finding { holds: format!("{}{size}", scenario.name), warnings: warnings.collect() }
            }
            Kind::Army => {
                let force = self.read_army(source, &mut Default::default())?;
                let holds = format!("{}, {} points", force.name, force.points());
                let figures = force.units.iter().filter_map(|it| it.profile.figure_file.as_ref());
                let missing: BTreeSet<_> = figures.filter(|file| !file.is_file()).collect();
                let missing =
                    missing.iter().map(|it| format!("there is no figure {}", it.display()));
                Finding { holds, warnings: warnings(&force).into_iter().chain(missing).collect() }
            }
            Kind::Lesson => source.locate(Err(Flaw::new("a pack cannot hold a lesson")))?,
            Kind::Book => self.read_book(source)?.name.into(),
            Kind::ItemList => format!("{} items", self.read_item_list(source)?.len()).into(),
            Kind::Faction => self.read_faction(source)?.name.into(),
            Kind::Lore => self.read_lore(source)?.name.into(),
            Kind::MiscastTable => format!("{} rows", self.read_miscasts(source)?.rows.len()).into(),
            Kind::TerrainList => format!("{} pieces", self.read_terrain_list(source)?.len()).into(),
            Kind::Amendment => format!("changes {}", self.try_amendment(source)?).into(),
        })
    }

    /// An id, or else a path from the file that gives it.
    pub(super) fn find(&self, kind: Kind, name: &str, from: Option<&Source>) -> Checked<Source> {
        let packed = self.packs.iter().rev().find_map(|pack| pack.by_id(kind, name)).cloned();
        if let Some(source) = packed.or_else(|| Source::built_in(kind, name)) {
            return Ok(source);
        }
        let relative = name.replace('\\', "/");
        let folder = from.and_then(|source| source.path.parent()).unwrap_or(Path::new(""));
        let path = folder.join(&relative);
        let used = || Step::Name(name.to_owned());
        let found = match from.map(|source| (source, source.origin)) {
            Some((from, Origin::Pack(nth))) => {
                self.packs[nth].by_path(from, &relative).via(used())?.cloned()
            }
            _ if !name.is_empty() && path.exists() => Some(Source::open(&path)?),
            _ => None,
        };
        found
            .ok_or_else(|| {
                Flaw::new(if relative.contains(['.', '/']) {
                    format!("there is no {kind} file at {}", path.display())
                } else {
                    unknown(&kind.to_string(), name, self.ids(kind))
                })
            })
            .via(used())
    }
}

const CRAMPED: &str = "; its table is small for armies of that size";
