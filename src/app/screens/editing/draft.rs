//! An army or a scenario that is being worked on, with its undo history and its file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy_egui::egui::{Context, util::undoer::Undoer};

use crate::{
    content::{Editable, FileError, Kind, Library, absolute, numbered, slug},
    record::{self, own_files, own_folder},
};

pub struct Draft<T> {
    pub now: T,
    /// As it was opened or last saved.
    kept: T,
    /// Only a file of the player's own folder is ever saved over.
    file: Option<PathBuf>,
    /// Where its file is kept as it was, if the last save dropped comments.
    backup: Option<PathBuf>,
    history: Undoer<T>,
}

impl<T: Editable> Draft<T> {
    pub fn new(content: T) -> Self {
        let mut history = Undoer::default();
        history.add_undo(&content);
        Self { now: content.clone(), kept: content, file: None, backup: None, history }
    }

    /// What was read from an id or a path.
    pub fn opened(content: T, name: &str, home: &Path) -> Self {
        let own = own_files(T::KIND, home).contains(&absolute(name.as_ref()));
        Self { file: own.then(|| name.into()), ..Self::new(content) }
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn backup(&self) -> Option<&Path> {
        self.backup.as_deref()
    }

    pub fn has_changes(&self) -> bool {
        self.now != self.kept
    }

    /// Makes one step of history from each click, drag or run of typing, once it is over.
    pub fn note(&mut self, context: &Context) {
        self.history.feed_state(0.0, &self.now);
        if !context.input(|input| input.pointer.any_down()) && !context.egui_wants_keyboard_input()
        {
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
            let path = |stem: &str| own_folder(T::KIND, home).join(format!("{stem}.ron"));
            path(&numbered(&slug(self.now.name()), "-", |stem| path(stem).exists()))
        });
        self.backup = self.has_comments(&path).then(|| record::back_up(&path)).transpose()?;
        record::save_content(&self.now, &path)?;
        (self.kept, self.file) = (self.now.clone(), Some(path));
        Ok(())
    }

    /// Whether a file has comments that were written by hand. A save keeps none.
    fn has_comments(&self, path: &Path) -> bool {
        let ours = self.kept.written(path.parent().unwrap_or(path)).unwrap_or_default();
        let is_foreign_comment = |line: &str| {
            (line.contains("//") || line.contains("/*")) && !ours.contains(line.trim())
        };
        fs::read(path).is_ok_and(|it| String::from_utf8_lossy(&it).lines().any(is_foreign_comment))
    }

    /// The next save makes a new file.
    pub fn detach(&mut self) {
        self.file = None;
    }
}

/// Something that can be opened.
pub struct FileEntry {
    pub title: String,
    /// Its id or path.
    pub name: String,
}

/// The player's own armies or scenarios, and then the library's. One that does not load is listed
/// by its file's name, and says why when it is opened.
pub fn entries(kind: Kind, library: &Library, home: &Path) -> Vec<FileEntry> {
    let title = |name: &str| match kind {
        Kind::Army => library.army(name).map(|it| format!("{}, {} points", it.name, it.points())),
        _ => library.scenario(name).map(|it| it.name),
    };
    let own = own_files(kind, home).into_iter().map(|name| {
        let file = Path::new(&name).file_name().unwrap_or_default().display().to_string();
        FileEntry { title: title(&name).map_or(file.clone(), |it| format!("{it} ({file})")), name }
    });
    let ids = library.ids(kind).into_iter();
    own.chain(ids.filter_map(|name| Some(FileEntry { title: title(&name).ok()?, name }))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_that_would_drop_comments_keeps_the_old_file() {
        let home = tempfile::tempdir().unwrap();
        let path = own_folder(Kind::Army, home.path()).join("mine.ron");
        let text = r#"(version: 1, name: "Mine // yours", book: "marchlands",
            units: [(profile: "spearmen", models: 20)]) // Paint these next."#;
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        let name = absolute(&path);
        let army = Library::default().army_file(&name).unwrap();
        let mut draft = Draft::opened(army, &name, home.path());

        draft.save(home.path()).unwrap();
        assert_eq!(fs::read_to_string(draft.backup().unwrap()).unwrap(), text);
        draft.now.name = "Ours".to_owned();
        draft.save(home.path()).unwrap();
        assert_eq!(draft.backup(), None);
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 2);
    }
}
