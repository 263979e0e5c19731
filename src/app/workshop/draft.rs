//! An army or a scenario that is being worked on, with its undo history and its file.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Context, util::undoer::Undoer};

use crate::{
    content::{Editable, FileError, Kind, Library, absolute, numbered, slug},
    record,
};

pub struct Draft<T> {
    pub now: T,
    /// As it was opened or last saved.
    kept: T,
    /// Only a file of the player's own folder is ever saved over.
    file: Option<PathBuf>,
    history: Undoer<T>,
}

impl<T: Editable> Draft<T> {
    pub fn new(content: T) -> Self {
        let mut history = Undoer::default();
        history.add_undo(&content);
        Self { now: content.clone(), kept: content, file: None, history }
    }

    /// What was read from an id or a path.
    pub fn opened(content: T, name: &str, home: &Path) -> Self {
        let own = own_files(T::KIND, home).contains(&absolute(name.as_ref()));
        Self { file: own.then(|| name.into()), ..Self::new(content) }
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn has_changes(&self) -> bool {
        self.now != self.kept
    }

    /// Makes one step of history from each click, drag or spell of typing, once it is over.
    pub fn note(&mut self, context: &Context) {
        self.history.feed_state(0.0, &self.now);
        if !context.input(|input| input.pointer.any_down()) && !context.egui_wants_keyboard_input() {
            self.history.add_undo(&self.now);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.has_undo(&self.now)
    }

    pub fn can_redo(&self) -> bool {
        self.history.has_redo(&self.now)
    }

    pub fn undo(&mut self) {
        if let Some(before) = self.history.undo(&self.now) {
            self.now = before.clone();
        }
    }

    pub fn redo(&mut self) {
        if let Some(after) = self.history.redo(&self.now) {
            self.now = after.clone();
        }
    }

    /// In its own file, or else in a new one that is named after it.
    pub fn save(&mut self, home: &Path) -> Result<(), FileError> {
        let path = self.file.clone().unwrap_or_else(|| {
            let path = |stem: &str| folder(T::KIND, home).join(format!("{stem}.ron"));
            path(&numbered(&slug(self.now.name()), "-", |stem| path(stem).exists()))
        });
        record::save_content(&self.now, &path)?;
        (self.kept, self.file) = (self.now.clone(), Some(path));
        Ok(())
    }

    /// The next save makes a new file.
    pub fn detach(&mut self) {
        self.file = None;
    }
}

/// Something that can be opened.
pub struct Shelved {
    pub title: String,
    /// Its id or path.
    pub name: String,
}

/// The player's own armies or scenarios, and then the library's. One that does not load is listed
/// by its file's name, and says why when it is opened.
pub fn shelved(kind: Kind, library: &Library, home: &Path) -> Vec<Shelved> {
    let title = |name: &str| match kind {
        Kind::Army => library.army(name).map(|it| format!("{}, {} points", it.name, it.points())),
        _ => library.scenario(name).map(|it| it.name),
    };
    let own = own_files(kind, home).into_iter().map(|name| {
        let file = Path::new(&name).file_name().unwrap_or_default().display().to_string();
        Shelved { title: title(&name).map_or(file.clone(), |it| format!("{it} ({file})")), name }
    });
    let ids = library.ids(kind).into_iter();
    own.chain(ids.filter_map(|name| Some(Shelved { title: title(&name).ok()?, name }))).collect()
}

fn folder(kind: Kind, home: &Path) -> PathBuf {
    home.join(if kind == Kind::Army { "armies" } else { "scenarios" })
}

fn own_files(kind: Kind, home: &Path) -> Vec<String> {
    let is_ron = |it: &&PathBuf| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
    record::kept_in(&folder(kind, home)).iter().filter(is_ron).map(|it| absolute(it)).collect()
}
