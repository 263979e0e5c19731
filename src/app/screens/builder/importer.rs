//! Bringing in another program's army list: from a file, dropped on the window, or pasted.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use bevy_egui::egui::{self, RichText, ScrollArea, TextEdit, Ui};
use egui_file_dialog::{DialogState, FileDialog};

use crate::{
    app::{
        base::theme::{self, BRASS, GAP, GOOD, LARGE, SMALL, icon},
        panels::form,
    },
    content::{self, Army, FileError, Flaw, Library},
    import::{self, Import, Index, MOST_MEBIBYTES},
    record,
};

/// The import dialog.
pub struct Importer {
    home: PathBuf,
    index: Index,
    pasted: String,
    /// The last list and its name, to be read again if an index arrives.
    list: Option<(String, Vec<u8>)>,
    import: Option<Import>,
    trouble: Option<FileError>,
    browser: FileDialog,
    /// The browser is open for the index, and not for a list.
    seeks_index: bool,
}

pub enum Outcome {
    Keep(Box<Army>),
    Cancel,
}

impl Importer {
    pub fn new(home: &Path) -> Self {
        let kept = home.join(Index::FILE);
        let index = kept.exists().then(|| Index::open(&kept)).transpose();
        let user = directories::UserDirs::new();
        let downloads = user.as_ref().and_then(|it| it.download_dir()).unwrap_or(Path::new("."));
        let browser = FileDialog::new().initial_directory(downloads.to_owned());
        Self {
            home: home.to_owned(),
            trouble: index.as_ref().err().cloned(),
            index: index.ok().flatten().unwrap_or_default(),
            pasted: String::new(),
            list: None,
            import: None,
            browser: browser.anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]),
            seeks_index: false,
        }
    }

    pub fn take_text(&mut self, text: String, library: &Library) {
        self.list = Some(("The pasted text".to_owned(), text.clone().into_bytes()));
        self.pasted = text;
        self.read(library);
    }

    /// A list, or the index of stat lines.
    pub fn take_file(&mut self, path: &Path, library: &Library) {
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
                .map_err(|error| Flaw::new(format!("cannot be kept for next time: {error}")))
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

    pub fn show(&mut self, context: &egui::Context, library: &Library) -> Option<Outcome> {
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
            match &self.import {
                Some(import) => summary(ui, import, room.y - 300.0),
                None => self.sources(ui, library),
            }
            if self.import.as_ref().is_none_or(|import| import.wants_an_index) {
                self.index_line(ui);
            }
            self.trouble.iter().for_each(|error| form::fault(ui, error));
            ui.add_space(GAP);
            ui.horizontal(|ui| self.closing_buttons(ui)).inner
        });
        let closed = modal.should_close().then_some(Outcome::Cancel);
        modal.inner.or(closed)
    }

    fn sources(&mut self, ui: &mut Ui, library: &Library) {
        ui.heading("Import an army list");
        ui.label(theme::faded(
            "Old World Builder's JSON, text or Markdown; New Recruit's JSON; BattleScribe's .ros \
             or .rosz.",
        ));
        ui.horizontal(|ui| {
            if theme::button(ui, "Choose a file").clicked() {
                self.browser.pick_file();
            }
            ui.label("or drop one on this window, or paste the list here:");
        });
        ScrollArea::vertical().max_height(170.0).show(ui, |ui| {
            let field = TextEdit::multiline(&mut self.pasted).desired_rows(8);
            theme::field(ui, "The list's text", field.desired_width(f32::INFINITY));
        });
        let read = |ui: &mut Ui| theme::button(ui, "Read the text").clicked();
        if ui.add_enabled_ui(!self.pasted.trim().is_empty(), read).inner {
            self.take_text(self.pasted.clone(), library);
        }
    }

    fn index_line(&mut self, ui: &mut Ui) {
        theme::section(ui, "Stat lines");
        if self.index.is_empty() {
            let needed = format!(
                "Old World Builder's lists have no stat lines, so they are made up until you \
                 supply its {}, which is then remembered. Get it from {}.",
                Index::FILE,
                Index::WHERE_TO_GET_IT
            );
            ui.add(egui::Label::new(RichText::new(needed).size(SMALL)).selectable(true));
        } else {
            let kept = format!("{} {} is remembered.", icon::CHECK, Index::FILE);
            ui.label(RichText::new(kept).size(SMALL).color(GOOD));
        }
        if theme::button(ui, "Choose the stat lines' file").clicked() {
            self.seeks_index = true;
            self.browser.pick_file();
        }
    }

    fn closing_buttons(&mut self, ui: &mut Ui) -> Option<Outcome> {
        if let Some(import) = &self.import {
            if theme::action(ui, Some(BRASS), "Keep this army", "").clicked() {
                return Some(Outcome::Keep(Box::new(import.army.clone())));
            }
            if theme::action(ui, None, "Try another list", "").clicked() {
                (self.list, self.import) = (None, None);
            }
        }
        theme::action(ui, None, "Cancel", "").clicked().then_some(Outcome::Cancel)
    }
}

fn summary(ui: &mut Ui, import: &Import, height: f32) {
    ui.label(RichText::new(import.headline()).size(LARGE).color(BRASS));
    ui.label(theme::faded(format!("Read as {}.", import.format)));
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            for unit in &import.force.units {
                let line = format!("{} {} · {}", unit.entry.models, unit.name(), unit.points());
                theme::tag(ui, RichText::new(line).size(SMALL));
            }
        });
        for (title, items) in import.summary() {
            theme::section(ui, &format!("{title} ({})", items.len()));
            items.into_iter().for_each(|item| _ = ui.label(RichText::new(item).size(SMALL)));
        }
    });
}
