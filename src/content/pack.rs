//! A homebrew pack: a folder of RON files. It is read whole when it is opened, and its files can
//! name only each other and ids, so it can reach nothing outside its folder.

use std::{
    ffi::OsStr,
    fs,
    path::{Component, Path, PathBuf},
};

use super::{
    Checked, Flaw, Kind,
    file::unreadable,
    gather, require,
    source::{Origin, Source},
};

const MOST_FILES: usize = 200;
/// Files and folders of any kind. It stops the search early if a home folder is named by mistake.
const MOST_ENTRIES: usize = 5000;
const DEEPEST: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Pack {
    pub folder: PathBuf,
    pub files: Vec<(Kind, Source)>,
}

impl Pack {
    /// Reads the files that can be read, and says what is wrong with the others.
    pub fn open(folder: &Path, origin: Origin) -> Checked<(Self, Checked)> {
        let mut pack = Self { folder: folder.to_owned(), files: Vec::new() };
        let paths = ron_files(folder)?;
        require(!paths.is_empty(), "the pack has no .ron file in it")?;
        require(paths.len() <= MOST_FILES, format!("a pack has at most {MOST_FILES} .ron files"))?;
        let outcomes: Vec<_> = paths.iter().map(|path| pack.take(path, origin)).collect();
        Ok((pack, gather(outcomes).map(drop)))
    }

    fn take(&mut self, path: &Path, origin: Origin) -> Checked {
        let inside = self.folder.canonicalize().map_err(unreadable)?;
        let stays =
            path.canonicalize().is_ok_and(|real| real.starts_with(inside) && real.is_file());
        require(stays, "not a plain file inside the pack; copy it into the pack's folder")
            .map_err(|flaw| flaw.with_file(path.display()))?;
        let mut source = Source::open(path)?;
        source.origin = origin;
        let kind = source.kind()?;
        if let Some(twin) = self.by_id(kind, &source.id()).filter(|_| kind != Kind::Amendment) {
            let cause = format!("{} has the same id; rename one", twin.path.display());
            return source.locate(Err(Flaw::new(cause)));
        }
        self.files.push((kind, source));
        Ok(())
    }

    pub fn of(&self, kind: Kind) -> impl Iterator<Item = &Source> {
        self.files.iter().filter(move |(other, _)| *other == kind).map(|(_, source)| source)
    }

    pub fn by_id(&self, kind: Kind, id: &str) -> Option<&Source> {
        self.of(kind).find(|source| source.id() == id)
    }

    /// The file that one of the pack's files names by a path.
    pub fn by_path(&self, from: &Source, name: &str) -> Checked<Option<&Source>> {
        let outside = || Flaw::new(format!("`{name}` is outside the pack; copy it into the pack"));
        let mut path = from.path.strip_prefix(&self.folder).map_err(|_| outside())?.to_owned();
        path.pop();
        for step in Path::new(name).components() {
            match step {
                Component::Normal(step) => path.push(step),
                Component::CurDir => {}
                Component::ParentDir if path.pop() => {}
                _ => return Err(outside()),
            }
        }
        let path = self.folder.join(path);
        Ok(self.files.iter().map(|(_, source)| source).find(|source| source.path == path))
    }
}

pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

pub(super) fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
}

/// In order of name. Hidden files are skipped, and links to folders are not followed.
fn ron_files(folder: &Path) -> Checked<Vec<PathBuf>> {
    let (mut waiting, mut files, mut seen) = (vec![(folder.to_owned(), 0)], Vec::new(), 0);
    while let Some((folder, depth)) = waiting.pop() {
        require(depth <= DEEPEST, format!("a pack's folders nest at most {DEEPEST} deep"))?;
        for entry in fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            seen += 1;
            require(seen <= MOST_ENTRIES, format_args!("a pack has at most {MOST_ENTRIES} files"))?;
            let path = entry.path();
            if is_hidden(&entry.file_name()) {
                continue;
            } else if entry.file_type().map_err(unreadable)?.is_dir() {
                waiting.push((path, depth + 1));
            } else if is_ron(&path) {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}
