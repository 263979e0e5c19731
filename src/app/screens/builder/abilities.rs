//! The column beside the page of rules: a unit's abilities, and those that it could be given.

use bevy_egui::egui::{RichText, TextEdit, Ui};

use super::{
    army::{ArmyEditor, Sheet},
    catalogue,
};
use crate::{
    app::{
        base::theme::{self, BRASS, SMALL, icon},
        panels::{
            form,
            layout::scrolling,
            picker::{self, Choice},
        },
    },
    content::{Abilities, Ability, Borne, sentences},
};

/// Each is shown with its words, so more than this would be slow to draw and to read.
const MOST_SHOWN: usize = 40;

/// `sought` is what has been typed to narrow the offer.
pub fn show(ui: &mut Ui, editor: &mut ArmyEditor, sought: &mut String) {
    let Some(before) = editor.sheet() else { return };
    let mut sheet = before.clone();
    scrolling(ui, ("abilities", editor.selected), |ui| {
        borne(ui, editor, &mut sheet);
        ui.separator();
        offered(ui, editor, &mut sheet, sought);
    });
    if sheet != before {
        editor.put_back(sheet);
    }
}

fn borne(ui: &mut Ui, editor: &ArmyEditor, Sheet { entry, profile }: &mut Sheet) {
    theme::section(ui, "Its abilities");
    if entry.abilities.is_empty() && profile.abilities.is_empty() {
        ui.label(theme::faded("It has none of its own."));
    }
    let written =
        |ui: &mut Ui, it: &Ability| form::removable_row(ui, &it.name, |ui| describe(ui, it));
    let named =
        |ui: &mut Ui, key: &str| match editor.stores.ability(&editor.draft.now.abilities, key) {
            Ok(ability) => written(ui, ability),
            Err(_) => {
                form::removable_row(ui, key, |ui| form::fault(ui, format!("No pack has {key} now")))
            }
        };
    profile.abilities.retain(|borne| match borne {
        Borne::Named(key) => !named(ui, key),
        Borne::Written(ability) => !written(ui, ability),
    });
    entry.abilities.retain(|key| !named(ui, key));
}

fn offered(ui: &mut Ui, editor: &ArmyEditor, sheet: &mut Sheet, sought: &mut String) {
    theme::section(ui, "Give it an ability");
    let own = &editor.draft.now.abilities;
    let written: Vec<_> = own.iter().map(|(key, it)| catalogue::ability(key, it)).collect();
    let stocked = editor.catalogue.abilities.iter().filter(|it| !own.contains_key(&it.key));
    if written.is_empty() && editor.catalogue.abilities.is_empty() {
        ui.label(theme::faded("Neither this army, its book nor its factions have abilities."));
        return;
    }
    let field = TextEdit::singleline(sought).hint_text("Search").desired_width(f32::INFINITY);
    theme::field(ui, "Search the abilities", field);
    let unit = editor.muster(&sheet.entry).ok();
    let is_new = |choice: &&Choice| {
        unit.iter().flat_map(|it| it.profile.abilities()).all(|own| own.name != choice.title)
    };
    let found = picker::matching(written.iter().chain(stocked).filter(is_new), sought);
    for Choice { key, .. } in found.iter().take(MOST_SHOWN) {
        let Ok(ability) = editor.stores.ability(own, key) else { continue };
        ui.horizontal(|ui| {
            if theme::tool(ui, false, icon::PLUS, &format!("Give it {}", ability.name)).clicked() {
                sheet.entry.abilities.push(key.clone());
            }
            describe(ui, ability);
        });
    }
    match found.len() {
        0 => _ = ui.label(theme::faded("Nothing fits.")),
        1..=MOST_SHOWN => {}
        all => _ = ui.label(theme::faded(format!("Search to see the other {}.", all - MOST_SHOWN))),
    }
}

fn describe(ui: &mut Ui, ability: &Ability) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let points = match ability.points {
            0 => String::new(),
            points => format!(" · {points} points"),
        };
        let name = ui.label(RichText::new(format!("{}{points}", ability.name)).color(BRASS));
        if !ability.text.is_empty() {
            name.on_hover_text(&ability.text);
        }
        ui.label(RichText::new(sentences(&ability.does).join(" ")).size(SMALL));
    });
}

impl ArmyEditor {
    /// Makes those of these that its units have the army's own, so that they outlive their source.
    pub fn adopt_abilities(&mut self, abilities: &Abilities) {
        let force = self.force();
        let is_borne = |ability: &Ability| {
            force.units.iter().flat_map(|unit| unit.profile.abilities()).any(|it| it == ability)
        };
        for (key, ability) in abilities.iter().filter(|(_, it)| is_borne(it)) {
            self.draft.now.abilities.entry(key.clone()).or_insert_with(|| ability.clone());
        }
    }
}
