//! Armies and scenarios as their files have them, for an editor to change and write out again.
//!
//! While one is open, the paths in it are absolute, so that it can be saved in any folder.

use std::{
    path::{self, Path, PathBuf},
    sync::Arc,
};

use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::Serialize;

use super::{
    Army, Checked, Entry, FileError, Flaw, Kind, LJOSALFAR, Library, Scenario, ScenarioFile,
    require,
    source::{MOST_MEBIBYTES, Origin, Source},
};

pub trait Editable: Clone + PartialEq + Serialize {
    const KIND: Kind;
    /// The comment that its file opens with.
    const PREFACE: &str;

    fn name(&self) -> &str;

    /// Rewrites each id or path by which it names other content.
    fn rewrite_references(&mut self, rewrite: impl FnMut(Kind, &str) -> Checked<String>)
    -> Checked;

    /// Rewrites the path of each figure of the player's own.
    fn rewrite_figure_paths(&mut self, _rewrite: impl Fn(&Path) -> PathBuf) {}

    /// Its file, for a folder.
    fn written(&self, folder: &Path) -> Checked<String> {
        let mut content = self.clone();
        content.rewrite_references(|_, name| Ok(relative_to(folder, name)))?;
        content
            .rewrite_figure_paths(|file| relative_to(folder, &file.display().to_string()).into());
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

    fn rewrite_references(
        &mut self,
        mut rewrite: impl FnMut(Kind, &str) -> Checked<String>,
    ) -> Checked {
        self.book = self.book.as_deref().map(|name| rewrite(Kind::Book, name)).transpose()?;
        for Entry { lore, second_lore, caster, .. } in &mut self.units {
            let mut circles: Vec<_> = std::mem::take(&mut caster.circles).into_iter().collect();
            let lists = circles.iter_mut().map(|(list, _)| list).filter(|it| *it != LJOSALFAR);
            let studied = caster.study.iter_mut().flat_map(|it| &mut it.lores);
            for name in lore
                .iter_mut()
                .chain(second_lore.iter_mut().map(|it| &mut it.lore))
                .chain(lists)
                .chain(studied.map(|it| &mut it.lore))
            {
                *name = rewrite(Kind::Lore, name)?;
            }
            caster.circles.extend(circles);
        }
        Ok(())
    }

    fn rewrite_figure_paths(&mut self, rewrite: impl Fn(&Path) -> PathBuf) {
        for profile in self.profiles.values_mut() {
            Arc::make_mut(profile).figure_file = profile.figure_file.as_deref().map(&rewrite);
        }
    }
}

impl Editable for ScenarioFile {
    const KIND: Kind = Kind::Scenario;
    const PREFACE: &str = "Places are inches east and north of the table's centre.";

    fn name(&self) -> &str {
        &self.name
    }

    fn rewrite_references(
        &mut self,
        mut rewrite: impl FnMut(Kind, &str) -> Checked<String>,
    ) -> Checked {
        for camp in [&mut self.red, &mut self.blue] {
            camp.army = rewrite(Kind::Army, &camp.army)?;
        }
        Ok(())
    }
}

impl Library {
    /// An army that loads, by id or path.
    pub fn army_file(&self, name: &str) -> Result<Army, FileError> {
        self.army(name)?;
        self.load(Kind::Army, name, |_, source| {
            source.load(Kind::Army, |mut army: Army| {
                self.find_figures(source, &mut army.profiles)?;
                self.with_absolute_paths(army, source)
            })
        })
    }

    /// A scenario that loads, by id or path. Its `scenery` is among its terrain.
    pub fn scenario_file(&self, name: &str) -> Result<ScenarioFile, FileError> {
        let terms = self.scenario(name)?.terms;
        self.load(Kind::Scenario, name, |_, source| {
            source.load(Kind::Scenario, |file| {
                self.with_absolute_paths(
                    ScenarioFile { terms, scenery: Vec::new(), ..file },
                    source,
                )
            })
        })
    }

    /// Checks a scenario that is not in a file.
    pub fn build_scenario(&self, file: ScenarioFile) -> Checked<Scenario> {
        self.assemble(file, None)
    }

    fn with_absolute_paths<T: Editable>(&self, mut content: T, source: &Source) -> Checked<T> {
        content.rewrite_references(|kind, name| {
            let found = self.find(kind, name, Some(source))?;
            Ok(match found.origin {
                Origin::Disk => absolute(&found.path),
                Origin::BuiltIn | Origin::Pack(_) => found.id(),
            })
        })?;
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
fn relative_to(folder: &Path, name: &str) -> String {
    let folder = absolute(folder);
    let nearby = Path::new(&folder).ancestors().zip(["", "../"]).find_map(|(base, up)| {
        let rest = Path::new(name).strip_prefix(base).ok()?;
        Some(format!("{up}{}", rest.display()).replace('\\', "/"))
    });
    nearby.unwrap_or_else(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_army_saved_in_another_folder_keeps_its_figures_and_its_circles() {
        let home = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|it| home.path().join(it));
        [&old, &new].iter().for_each(|folder| fs::create_dir(folder).unwrap());
        fs::copy("assets/packs/tides/tides.ron", old.join("own.ron")).unwrap();
        fs::write(old.join("seer.glb"), "").unwrap();
        let army = r#"(version: 1, name: "Fen", book: "marchlands",
            profiles: {"seer": (name: "Seer", points: 90, troop: RegularInfantry, base: (25, 25),
                stats: (4, 3, 3, 3, 3, 2, 3, 1, 8), character: true, wizard: 2, figure_file: "seer.glb")},
            units: [(profile: "seer", general: true, lore: "own.ron", caster: (circles: {"own.ron": 2}))])"#;
        fs::write(old.join("fen.ron"), army).unwrap();

        let library = Library::default();
        let text =
            library.army_file(&absolute(&old.join("fen.ron"))).unwrap().written(&new).unwrap();
        assert!(text.contains("\"../old/seer.glb\""), "{text}");
        fs::write(new.join("fen.ron"), text).unwrap();
        let seer = library.army(&absolute(&new.join("fen.ron"))).unwrap().units.remove(0);
        assert!(seer.profile.figure_file.as_ref().unwrap().is_file());
        assert_eq!(seer.entry.caster.circles, [("../old/own.ron".to_owned(), 2)].into());
    }
}
