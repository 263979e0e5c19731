//! Bringing in another program's army list: from a file, dropped on the window, or pasted.

mod download;
mod summary;
#[cfg(test)]
mod tests;
mod upgrade;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use bevy_egui::egui::{self, Color32, Event, Key, RichText, ScrollArea, TextEdit, Ui};
use download::Downloader;
use egui_file_dialog::{DialogState, FileDialog};
pub use upgrade::offer_upgrade;

use crate::{
    app::{
        base::theme::{self, BAD, GAP, GOOD, SMALL, icon},
        panels::form,
    },
    content::{self, Army, FileError, Flaw, Library},
    import::{self, Import, Index, MOST_MEBIBYTES, download::Download},
    record,
};

/// The import dialog.
pub struct Importer {
    home: PathBuf,
    index: Index,
    downloader: Downloader,
    has_downloaded: bool,
    pasted: String,
    /// The last list and its name, to be read again if an index arrives.
    list: Option<(String, Vec<u8>)>,
    import: Option<Import>,
    trouble: Option<FileError>,
    browser: FileDialog,
    /// The browser is open for the index, and not for a list.
    seeks_index: bool,
}

/// A list that was dropped or pasted.
pub enum Offer {
    File(PathBuf),
    Text(String),
}

pub enum Outcome {
    /// With the place of the use that was chosen.
    Keep(Box<Army>, usize),
    Cancel,
}

impl Importer {
    pub fn new(home: &Path) -> Self {
        let user = directories::UserDirs::new();
        let downloads = user.as_ref().and_then(|it| it.download_dir()).unwrap_or(Path::new("."));
        let browser = FileDialog::new().initial_directory(downloads.to_owned());
        let mut importer = Self {
            home: home.to_owned(),
            trouble: None,
            index: Index::default(),
            downloader: Downloader::new(Download::usual()),
            has_downloaded: false,
            pasted: String::new(),
            list: None,
            import: None,
            browser: browser.anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]),
            seeks_index: false,
        };
        importer.trouble = importer.open_index().err();
        importer
    }

    /// The one in the data folder, if it has one.
    fn open_index(&mut self) -> Result<(), FileError> {
        let kept = self.home.join(Index::FILE);
        if kept.exists() {
            self.index = Index::open(&kept)?;
        }
        Ok(())
    }

    pub fn take(&mut self, offer: Offer, library: &Library) {
        match offer {
            Offer::File(path) => self.take_file(&path, library),
            Offer::Text(text) => self.take_text(text, library),
        }
    }

    fn take_text(&mut self, text: String, library: &Library) {
        self.list = Some(("The pasted text".to_owned(), text.clone().into_bytes()));
        self.pasted = text;
        self.read(library);
    }

    /// A list, or the index of stat lines.
    fn take_file(&mut self, path: &Path, library: &Library) {
        let seeks_index = std::mem::take(&mut self.seeks_index);
        let taken = content::read_file(path, MOST_MEBIBYTES).and_then(|bytes| {
            match Index::read(&bytes) {
                Ok(index) => self.index = index,
                Err(flaw) if seeks_index => return Err(flaw),
                Err(_) => {
                    self.list = Some((path.display().to_string(), bytes));
                    return Ok(());
                }
            }
            record::replace_file(&self.home.join(Index::FILE), |file| file.write_all(&bytes))
                .map_err(|error| Flaw::new(format!("cannot be kept for next time: {error}")))?;
            // Again, for the builder's other files that may be beside it there.
            self.open_index().map_err(Flaw::new)
        });
        self.read(library);
        if let Err(flaw) = taken {
            self.trouble = Some(flaw.in_file(path.display()));
        }
    }

    fn read(&mut self, library: &Library) {
        let read = self.list.as_ref().map(|(name, bytes)| {
            import::import(bytes, &self.index, library).map_err(|flaw| flaw.in_file(name))
        });
        (self.import, self.trouble) = match read.transpose() {
            Ok(import) => (import, None),
            Err(error) => (None, Some(error)),
        };
    }

    /// `uses` are the buttons that take the army, each with its colour.
    pub fn show(
        &mut self,
        context: &egui::Context,
        library: &Library,
        uses: &[(&str, Color32)],
    ) -> Option<Outcome> {
        if self.downloader.has_arrived() {
            match self.open_index() {
                Ok(()) => self.read(library),
                Err(error) => self.trouble = Some(error),
            }
            self.has_downloaded = true;
        }
        if *self.browser.state() == DialogState::Open {
            self.browser.update(context);
            match self.browser.take_picked() {
                Some(path) => self.take_file(&path, library),
                None => self.seeks_index &= *self.browser.state() == DialogState::Open,
            }
            return None;
        }
        let room = context.viewport_rect().size();
        let modal = egui::Modal::new("import".into()).frame(theme::dialog()).show(context, |ui| {
            ui.set_width((room.x - 120.0).min(720.0));
            let wants_an_index = self.import.as_ref().is_none_or(|it| it.wants_an_index);
            let shows_index = wants_an_index || self.has_downloaded;
            let height = room.y - if shows_index { 420.0 } else { 260.0 };
            match &self.import {
                Some(import) => summary::show(ui, import, height.max(80.0)),
                None => self.sources(ui, library),
            }
            self.trouble.iter().for_each(|error| form::fault(ui, error));
            if shows_index {
                self.stat_lines(ui);
            }
            ui.add_space(GAP);
            ui.horizontal(|ui| self.closing_buttons(ui, uses)).inner
        });
        let closed = modal.should_close().then_some(Outcome::Cancel);
        modal.inner.or(closed)
    }

    fn sources(&mut self, ui: &mut Ui, library: &Library) {
        ui.heading("Import an army list");
        ui.label(theme::faded(
            "From Old World Builder, New Recruit, Battle Builder or BattleScribe, as a file or as text.",
        ));
        ui.horizontal(|ui| {
            if theme::button(ui, "Choose a file").clicked() {
                self.browser.pick_file();
            }
            ui.label("or drop one on this window, or paste the list here:");
        });
        ScrollArea::vertical().id_salt("text").max_height(130.0).show(ui, |ui| {
            let field = TextEdit::multiline(&mut self.pasted).desired_rows(6);
            theme::field(ui, "The list's text", field.desired_width(f32::INFINITY));
        });
        let read = |ui: &mut Ui| theme::button(ui, "Read the text").clicked();
        if ui.add_enabled_ui(!self.pasted.trim().is_empty(), read).inner {
            self.take_text(self.pasted.clone(), library);
        }
    }

    fn stat_lines(&mut self, ui: &mut Ui) {
        theme::section(ui, "Stat lines");
        let is_missing = self.index.is_empty();
        let status = match (is_missing, &self.import) {
            (true, Some(_)) => RichText::new(
                "This list has no stat lines, so they are made up. Old World Builder's public \
                 data has the real ones.",
            )
            .color(BAD),
            (true, None) => RichText::new(
                "Most lists have no stat lines. Old World Builder's public data has them, and is \
                 needed only once.",
            ),
            (false, _) => {
                let kept = "Old World Builder's stat lines are in your data folder.";
                RichText::new(format!("{} {kept}", icon::CHECK)).color(GOOD)
            }
        };
        ui.label(status.size(SMALL));
        ui.horizontal(|ui| {
            let label = if is_missing { "Download the stat lines" } else { "Download them again" };
            self.downloader.button(ui, label, is_missing, &self.home);
            if theme::button(ui, "Choose the stat lines' file").clicked() {
                self.seeks_index = true;
                self.browser.pick_file();
            }
        });
        self.downloader.describe(ui);
        self.downloader.failure(ui);
    }

    fn closing_buttons(&mut self, ui: &mut Ui, uses: &[(&str, Color32)]) -> Option<Outcome> {
        if let Some(import) = &self.import {
            for (nth, &(label, colour)) in uses.iter().enumerate() {
                if theme::action(ui, Some(colour), label, "").clicked() {
                    return Some(Outcome::Keep(Box::new(import.army.clone()), nth));
                }
            }
            if theme::action(ui, None, "Try another list", "").clicked() {
                (self.list, self.import) = (None, None);
            }
        }
        theme::action(ui, None, "Cancel", "").clicked().then_some(Outcome::Cancel)
    }
}

/// Text that was pasted with no field to take it. `bevy_egui` reports it as typed, beside the keys.
pub fn pasted(context: &egui::Context) -> Option<Offer> {
    let is_the_shortcut = |event: &Event| matches!(event, Event::Key { key: Key::V, pressed: true, modifiers, .. } if modifiers.command);
    let text = |event: &Event| match event {
        Event::Text(text) => Some(Offer::Text(text.clone())),
        _ => None,
    };
    let pasted = context.input(|input| {
        input
            .events
            .iter()
            .rev()
            .find_map(text)
            .filter(|_| input.events.iter().any(is_the_shortcut))
    });
    pasted.filter(|_| !context.text_edit_focused())
}
