//! The bar over the army builder and the battlefield editor: files, undo, and the way back.

use std::path::Path;

use bevy_egui::egui::{self, Align, Key, Layout, Modifiers, RichText, Ui};

use super::draft::{Draft, FileEntry};
use crate::{
    app::base::theme::{self, BRASS, GAP, LARGE, icon},
    content::Editable,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Save,
    New,
    /// An id or a path.
    Open(String),
    Import,
    Leave,
}

#[derive(Default)]
pub struct Toolbar {
    pub entries: Vec<FileEntry>,
    /// It would lose changes, so the player is being asked.
    waiting: Option<Action>,
}

impl Toolbar {
    /// For an action from elsewhere, such as a dropped file.
    pub fn request(&mut self, action: Action) {
        self.waiting = Some(action);
    }

    /// Returns what is to be done, in order. If one fails, the rest must be dropped.
    pub fn show<T: Editable>(
        &mut self,
        ui: &mut Ui,
        title: &str,
        draft: &mut Draft<T>,
        extras: impl FnOnce(&mut Ui) -> Option<Action>,
    ) -> Vec<Action> {
        let panel = egui::Panel::top("toolbar").frame(theme::panel().inner_margin(GAP));
        let row = |ui: &mut Ui| ui.horizontal(|ui| self.buttons(ui, title, draft, extras)).inner;
        match panel.resizable(false).show(ui, row).inner {
            Some(Action::Save) => return vec![Action::Save],
            action => self.waiting = action.or(self.waiting.take()),
        }
        match &self.waiting {
            Some(_) if draft.has_changes() => self.ask(ui.ctx(), draft.now.name()),
            _ => self.waiting.take().into_iter().collect(),
        }
    }

    fn buttons<T: Editable>(
        &self,
        ui: &mut Ui,
        title: &str,
        draft: &mut Draft<T>,
        extras: impl FnOnce(&mut Ui) -> Option<Action>,
    ) -> Option<Action> {
        let mut action = theme::button(ui, "Menu").clicked().then_some(Action::Leave);
        ui.label(RichText::new(title).size(LARGE).color(BRASS));
        ui.add_space(GAP);
        action = theme::button(ui, "New").clicked().then_some(Action::New).or(action);
        let titles = self.entries.iter().map(|it| (it.title.clone(), &it.name));
        let opened =
            ui.allocate_ui([80.0, 24.0].into(), |ui| theme::list(ui, "Open", "Open", titles));
        action = opened.inner.cloned().map(Action::Open).or(extras(ui)).or(action);
        ui.separator();

        let typing = ui.ctx().egui_wants_keyboard_input();
        let pressed = |ui: &Ui, modifiers, key| ui.input_mut(|it| it.consume_key(modifiers, key));
        let (command, shifted) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let redo = !typing && (pressed(ui, shifted, Key::Z) || pressed(ui, command, Key::Y));
        let undo = !typing && pressed(ui, command, Key::Z);
        let tool = |ui: &mut Ui, able, icon, name| {
            ui.add_enabled_ui(able, |ui| theme::tool(ui, false, icon, name).clicked()).inner
        };
        if tool(ui, draft.can_undo(), icon::ARROW_U_UP_LEFT, "Undo") || undo {
            draft.undo();
        }
        if tool(ui, draft.can_redo(), icon::ARROW_U_UP_RIGHT, "Redo") || redo {
            draft.redo();
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let copy = draft.file().is_some() && theme::button(ui, "Save a copy").clicked();
            if copy {
                draft.detach();
            }
            let save = theme::chip(ui, draft.has_changes(), "Save").clicked();
            if save || copy || pressed(ui, command, Key::S) {
                action = Some(Action::Save);
            }
            save_status(ui, draft);
        });
        action
    }

    fn ask(&mut self, context: &egui::Context, name: &str) -> Vec<Action> {
        let modal = egui::Modal::new("unsaved".into()).frame(theme::dialog());
        let asked = modal.show(context, |ui| {
            ui.set_width(400.0);
            ui.heading("Save your changes?");
            ui.label(format!("{name} has changes that are not saved."));
            ui.add_space(GAP);
            let answers = [(true, "Save them"), (false, "Discard them"), (false, "Keep working")];
            let row = |ui: &mut Ui| answers.map(|(lit, it)| theme::chip(ui, lit, it).clicked());
            ui.horizontal(row).inner
        });
        let [save, discard, stay] = asked.inner;
        let action = self.waiting.take_if(|_| save || discard || stay || asked.should_close());
        let saving = save.then_some(Action::Save);
        saving.into_iter().chain(action.filter(|_| save || discard)).collect()
    }
}

fn save_status<T: Editable>(ui: &mut Ui, draft: &Draft<T>) {
    let label = |text: String| egui::Label::new(theme::faded(text)).truncate();
    match draft.file() {
        _ if draft.has_changes() => _ = ui.add(label("Not saved".into())),
        Some(path) => {
            let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
            let saved = match draft.backup() {
                Some(backup) => format!("Saved. Your comments are kept in {}", name(backup)),
                None => format!("Saved as {}", name(path)),
            };
            ui.add(label(saved)).on_hover_text(path.display().to_string());
        }
        None => {}
    }
}
