//! The factions whose items, abilities and weapons an army may take.

use std::sync::Arc;

use bevy_egui::egui::Ui;

use super::ArmyEditor;
use crate::{
    app::{
        base::theme::{self, icon},
        panels::form,
    },
    content::Faction,
};

pub fn show(ui: &mut Ui, editor: &mut ArmyEditor) {
    let chosen = &editor.draft.now.factions;
    if editor.factions.is_empty() && chosen.is_empty() {
        return;
    }
    let own: Vec<_> = chosen.iter().filter(|it| *it != Faction::SHARED).cloned().collect();
    let shown = match (&own[..], chosen.is_empty()) {
        ([], true) => "None".to_owned(),
        ([], false) => Faction::SHARED.to_owned(),
        _ => own.join(", "),
    };
    let all = editor.factions.keys().map(|name| {
        let mark = if editor.draws_on(name) { icon::CHECK_SQUARE } else { icon::SQUARE };
        (format!("{name}  {mark}"), name.clone())
    });
    if let Some(name) = form::row(ui, "Factions", |ui| theme::list(ui, "Factions", &shown, all)) {
        if editor.draws_on(&name) { editor.drop_faction(&name) } else { editor.add_faction(name) }
    }
}

impl ArmyEditor {
    pub fn draws_on(&self, faction: &str) -> bool {
        self.draft.now.factions.iter().any(|it| it.eq_ignore_ascii_case(faction))
    }

    /// What the factions share comes with any of them.
    fn add_faction(&mut self, name: String) {
        for name in [Faction::SHARED.to_owned(), name] {
            if self.factions.contains_key(&name) && !self.draws_on(&name) {
                self.draft.now.factions.push(name);
            }
        }
    }

    /// What the units took from it becomes their own.
    fn drop_faction(&mut self, name: &str) {
        let Some(faction) = self.factions.get(name).map(Arc::clone) else { return };
        self.adopt_abilities(&faction.abilities);
        self.adopt_items(&faction.items);
        self.draft.now.factions.retain(|it| !it.eq_ignore_ascii_case(name));
    }
}
